//! No text that is drawn goes missing, and what can't be read is said to be missing.

use axum::routing::any;
use serde_json::json;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn text_is_left_out_only_where_it_gave_the_name() {
    let t = Tester::start().await;
    for (page, lines) in [
        (
            "<table><caption>Sales in Oslo 2026</caption><tr><td>Oslo<td>20<td>7</table>",
            "table \"Sales in Oslo 2026\"\n  row\n    cell \"Oslo\"\n    cell \"20\"\n    cell \"7\"",
        ),
        (
            "<fieldset><legend>To Oslo</legend><p>Oslo</p>To</fieldset>",
            "group \"To Oslo\"\n  paragraph \"Oslo\"\n  text \"To\"",
        ),
        (
            "<label>Oslo <input aria-label='Oslo office'></label>",
            "text \"Oslo\"\ntextbox \"Oslo office\"",
        ),
        ("<label>Oslo <input aria-label=Oslo></label>", "textbox \"Oslo\""),
        (
            "<nav aria-label=Oslo>Oslo<p>Map</nav>",
            "navigation \"Oslo\"\n  text \"Oslo\"\n  paragraph \"Map\"",
        ),
        ("<a href=#>Oslo 20 <span aria-hidden=true>2</span></a>", "link \"Oslo 20\"\n  text \"2\""),
    ] {
        assert_eq!(unnumbered(&t.show(page).await), lines);
    }
}

fn unnumbered(text: &str) -> String {
    let line = |line: &str| {
        line.split(' ').filter(|word| !word.starts_with("@e")).collect::<Vec<_>>().join(" ")
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[tokio::test]
async fn rows_are_listed_in_the_order_seen() {
    let t = Tester::start().await;
    for (list, row) in [
        ("position:relative", "position:absolute;transform:translateY(calc(var(--at) * 20px))"),
        ("position:relative", "position:absolute;top:calc(var(--at) * 20px)"),
        ("position:relative", "position:absolute;left:calc(var(--at) * 90px)"),
        ("", "height:20px;translate:0 calc((var(--at) - sibling-index()) * 20px)"),
        ("display:flex;flex-direction:column", "order:var(--at)"),
        ("display:flex;flex-direction:column-reverse", "order:calc(0 - var(--at))"),
        ("display:grid", "grid-row:var(--at)"),
    ] {
        t.show(&format!(
            "<style>ul {{ {list} }} li {{ {row} }}</style><button onclick=\"a.style.setProperty('--at', 1); c.style.setProperty('--at', 3)\">Sort</button>
            <ul><li id=a style=--at:3>A<li style=--at:2>B<li id=c style=--at:1>C</ul>{}",
            "<i></i>".repeat(400)
        ))
        .await;
        assert_eq!(t.text("get", json!(["text", "ul"])).await, "C\nB\nA", "{row}");
        assert_has!(t.text("click", "button").await, "moved to");
        assert_has!(t.text("snapshot", ()).await, "\"A\"\n  listitem \"B\"\n  listitem \"C\"");
    }
}

#[tokio::test]
async fn a_part_of_a_long_list_says_how_long_the_list_is() {
    let t = Tester::start().await;
    let shown = t.show("<div role=grid aria-rowcount=500><div role=row aria-rowindex=9>Nine</div><div role=row aria-rowindex=8>Eight</div></div>
        <ul><li aria-setsize=40>One</ul><table aria-rowcount=-1><tr><td>a</table><table aria-rowcount=1><tr><td>b</table>").await;
    assert_has!(shown, "grid 2 of 500\n  row \"Eight\"\n  row \"Nine\"\nlist 1 of 40\n");
    assert_has!(shown, "table 1 of more\n");
    assert_has!(shown, "table\n");
}

#[tokio::test]
async fn counters_and_markers_are_shown_and_follow_the_page() {
    let t = Tester::start().await;
    let shown = t.show(r#"<style>body { counter-reset: part picked } h2 { counter-increment: part } h2::before { content: counter(part, upper-roman) ". " }
        :checked { counter-increment: picked } p::after { content: counter(picked, decimal-leading-zero) }
        ul { counter-reset: at } ul > li { counter-increment: at } ul > li::marker { content: counters(at, ".") }</style>
        <h2>Aims</h2><h2 hidden>Draft</h2><h2>Means</h2><input type=checkbox><p>Picked: </p>
        <ul><li>a<ul><li>b</ul></ul><ol start=7><li>c<li value=2>d</ol><ol type=A><li>e</ol>"#).await;
    for part in [
        "\"I. Aims\"",
        "\"II. Means\"",
        "Picked: 00",
        "\"b\" = \"1.1\"",
        "\"c\" = \"7.\"",
        "\"d\"\n",
        "\"e\" = \"A.\"",
    ] {
        assert_has!(shown, part);
    }
    assert_has!(t.text("click", "input").await, "\"Picked: 01\"");
}

#[tokio::test]
async fn an_editor_that_draws_its_own_lines_shows_them() {
    let t = Tester::start().await;
    let shown = t.show(r#"<div style="position:relative;height:60px;overflow:hidden">
        <div style="overflow:hidden;width:3px;height:0"><textarea aria-label=Code style="position:absolute"></textarea></div>
        <div aria-hidden=true><div style="position:absolute;top:20px">return&nbsp;b</div><div style="position:absolute;top:0"><b>let</b>&nbsp;b</div></div>
        <pre aria-hidden=true style="position:absolute;top:-50000px">xxxxxxxxxx</pre></div>"#).await;
    assert_eq!(shown, "textbox \"Code\" @e1 multiline\ntext \"let b\"\ntext \"return b\"");
}

#[tokio::test]
async fn a_closed_shadow_root_is_found_however_late_it_is_attached() {
    let t = Tester::start().await;
    for (host, content) in [
        ("<div id=host>Early</div>", "Later"),
        ("<p>A <span id=host></span></p>", "Later"),
        ("<div id=host><b>Early</b></div>", "<slot></slot><i style=position:absolute>Later</i>"),
        ("<x-y id=host style='display:block;height:50px'></x-y>", "<p>Later"),
    ] {
        for padding in [0, 2000] {
            t.show(&format!("{host}{}", "<div>Row</div>".repeat(padding))).await;
            t.eval(&format!(
                "void (host.attachShadow({{mode: 'closed'}}).innerHTML = '{content}')"
            ))
            .await;
            assert_has!(t.text("diff", ()).await, "Later");
        }
    }
}

#[tokio::test]
async fn a_pdf_says_what_it_is_and_how_to_get_it() {
    let t = Tester::start().await;
    let pdf = "%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
        3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj\ntrailer<</Root 1 0 R>>";
    let url = t.site.route("/bill.pdf", any(([("content-type", "application/pdf")], pdf)));
    let shown = t.text("open", url.as_str()).await;
    assert_has!(shown, "\ndocument \"PDF\" hint:\"to get the file: eval '");
    t.eval(shown.split('\'').nth(1).unwrap()).await;
    let saved = loop {
        let events = t.json("diff", ()).await["events"].take();
        if let Some(path) = events[0]["path"].as_str() {
            break path.to_owned();
        }
    };
    assert_eq!(std::fs::read_to_string(saved).unwrap(), pdf);
}
