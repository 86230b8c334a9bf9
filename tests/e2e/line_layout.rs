//! How many lines a control, a run of new refs and a table's row take.

use serde_json::json;
use tabhand_tests::Tester;

use crate::assert_has;

/// A page with one component, whose parts of the classes `click` and `hover` listen for those.
fn component(attributes: &str, inside: &str) -> String {
    format!(
        "<x-button {attributes}>Save</x-button><script>
        customElements.define('x-button', class extends HTMLElement {{ connectedCallback() {{
            const root = this.attachShadow({{mode: 'open'}});
            root.innerHTML = `{inside}`;
            this.addEventListener('click', () => window.clicked = true);
            for (const it of root.querySelectorAll('.click')) it.onpointerdown = () => {{}};
            for (const it of root.querySelectorAll('.hover')) it.onpointerenter = () => {{}};
        }} }})</script>"
    )
}

#[tokio::test]
async fn a_web_component_that_is_one_button_is_one_line() {
    let t = Tester::start().await;
    for (attributes, inside, states) in [
        (
            "",
            "<div class=click><button><b class=click><slot></slot></b><i class=hover></i></button></div>",
            "",
        ),
        (
            "style=cursor:pointer",
            "<span class=hover></span><button><slot class=click></slot></button>",
            "",
        ),
        ("aria-label=Save tabindex=0", "<button><slot></slot></button>", ""),
        ("role=button aria-pressed=true", "<button><slot></slot></button>", " pressed"),
        ("role=button", "<span class=hover><slot></slot></span>", ""),
    ] {
        let text = t.show(&component(attributes, inside)).await;
        let reference = text.split(' ').find(|word| word.starts_with("@e")).unwrap();
        assert_eq!(text, format!("button \"Save\" {reference}{states}"), "{inside}");
        t.text("click", reference).await;
        assert_eq!(t.eval("window.clicked").await, true);
    }
    // A second thing to click keeps its ref.
    for (attributes, inside) in [
        ("", "<button><slot></slot></button><i class='click arrow'></i>"),
        ("role=button", "<slot></slot><i class='click arrow'></i>"),
    ] {
        assert_has!(t.show(&component(attributes, inside)).await, "hint:\"click arrow\" @e");
    }
}

#[tokio::test]
async fn an_icon_fonts_glyphs_are_no_part_of_a_name() {
    let t = Tester::start().await;
    for (page, start) in [
        ("<button><i class=glyph></i> Save</button>", "button \"Save\" @e"),
        ("<button title=Delete><i class=glyph></i></button>", "button \"Delete\" @e"),
        ("<button><i class=icon-bin>&#xe872;</i></button>", "button hint:\"icon-bin\" @e"),
        ("<a href=# aria-label='&#xf0001;'>Next &#xf0001; page</a>", "link \"Next page\" @e"),
        ("<p><i class=glyph></i> Three new</p>", "paragraph \"Three new\""),
    ] {
        let style = "<style>.glyph::before { content: '\\f0c7' }</style>";
        let text = t.show(&format!("{style}{page}")).await;
        assert!(text.starts_with(start) && text.is_ascii(), "{text}");
    }
}

#[tokio::test]
async fn rows_that_are_rebuilt_equal_give_one_line() {
    let rows: String = (1..=25)
        .map(|n| format!("<li>Row {n} <button onclick='hit = {n}'>Edit</button>"))
        .collect();
    let t = Tester::on(&format!("<ul id=list>{rows}</ul><p id=note>Old")).await;
    t.eval("list.innerHTML = list.innerHTML; note.textContent = 'New'").await;
    let diff = t.json("diff", ()).await;
    assert_eq!(
        diff["text"],
        "~ 25 rebuilt equal, button \"Edit\" @e26 to button \"Edit\" @e50 (were @e1 to @e25)\n~ paragraph \"New\" (was \"Old\")"
    );
    assert_eq!(diff["changes"][6]["was"], "@e7");
    t.text("click", "@e32").await;
    assert_eq!(t.eval("hit").await, 7);

    // A change in the middle has a line of its own.
    t.eval("list.innerHTML = list.innerHTML; list.children[9].lastChild.disabled = true").await;
    let diff = t.text("diff", ()).await;
    assert!(diff.starts_with("~ 9 rebuilt equal"), "{diff}");
    assert_has!(diff, " disabled");
    assert_has!(diff, "\n~ 15 rebuilt equal");
}

#[tokio::test]
async fn a_long_table_has_a_line_for_each_row_before_any_is_folded() {
    let t = Tester::start().await;
    let row = |n| {
        format!(
            "<tr><td>City {n}<td><td>{n}<td><a href=#>Edit</a> <button onclick='hit = {n}'>Drop</button>"
        )
    };
    let table = |count| format!("<table>{}</table>", (1..=count).map(row).collect::<String>());
    let whole = t.show(&table(150)).await;
    assert_eq!(whole.lines().count(), 151, "{whole}");
    assert_has!(
        whole,
        "\n  row | \"City 7\" | \"\" | \"7\" | link \"Edit\" @e13, button \"Drop\" @e14\n"
    );
    let snapshot = t.json("snapshot", ()).await;
    assert_eq!(snapshot["truncated"], false);
    assert_eq!(snapshot["nodes"], json!(t.nodes().await));
    t.text("click", "@e300").await;
    assert_eq!(t.eval("hit").await, 150);
    assert_has!(t.show(&table(3)).await, "row\n    cell \"City 1\"");

    // Folds lead from whole row to whole row.
    let mut text = t.show(&table(600)).await;
    let mut cities = Vec::new();
    loop {
        let rows = text.lines().filter(|line| line.trim_start().starts_with("row | "));
        cities.extend(rows.map(|line| line.split('"').nth(1).unwrap().to_owned()));
        let Some((_, offset)) = text.rsplit_once("snapshot --offset ") else { break };
        text = t.text("snapshot", json!({"offset": offset.parse::<u32>().unwrap()})).await;
        assert!(text.chars().count() <= 12_000);
    }
    assert_eq!(cities, (1..=600).map(|n| format!("City {n}")).collect::<Vec<_>>());

    let row = "<div role=row aria-selected=true><b role=rowheader>Oslo</b><div role=gridcell><input aria-label=Count value=3></div></div>";
    let grid = t.show(&format!("<div role=grid>{}</div>", row.repeat(300))).await;
    assert_has!(grid, "row selected | rowheader \"Oslo\" | textbox \"Count\" @e");
}

#[tokio::test]
async fn a_row_that_is_rebuilt_equal_is_named_by_its_first_words() {
    let cells =
        ["N7", "Desk", "Lyon", "101"].map(|it| format!("<p role=gridcell onclick=0>{it}")).concat();
    let t =
        Tester::on(&format!("<div role=grid id=grid><div role=row tabindex=0>{cells}</div></div>"))
            .await;
    t.eval("grid.innerHTML = grid.innerHTML").await;
    assert_has!(t.text("diff", ()).await, "(\"N7\") to gridcell \"101\"");
}
