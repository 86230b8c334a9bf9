//! Input that did not reach its element is an error, and input that did is never one.

use serde_json::{Value, json};
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

const CONTROLS: &str = r#"<button id=b onclick="n++">Add</button><input id=f aria-label=Name><input id=c type=checkbox aria-label=Gift>
    <select id=s aria-label=Size><option>S<option>M<option>L</select><input id=r type=range aria-label=Seats><p id=p>Shelf</p>
    <div id=box role=region aria-label=Log style="height:60px;overflow:auto"><div style="height:900px">Rows</div></div><script>n = 0</script>"#;

fn every_action() -> Vec<(&'static str, Value)> {
    vec![
        ("click", json!(["role=button"])),
        ("hover", json!(["text=Shelf"])),
        ("check", json!(["role=checkbox"])),
        ("select", json!(["role=combobox", "L"])),
        ("fill", json!(["role=slider", "70"])),
        ("type", json!(["ab", {"selector": "role=textbox"}])),
        ("press", json!(["c"])),
        ("drag", json!(["role=button", "text=Shelf"])),
        ("scroll", json!(["down", "role=region"])),
        ("mouse click", json!([20, 200])),
        ("mouse hover", json!([30, 200])),
        ("mouse scroll", json!([40, 200, 0, 50])),
        ("mouse drag", json!([50, 200, 90, 200])),
    ]
}

#[tokio::test]
async fn swallowed_input_is_an_error_for_every_action() {
    let t = Tester::on(CONTROLS).await;
    let mut protocol = t.protocol().await;
    protocol.call("Input.setIgnoreInputEvents", json!({ "ignore": true })).await;
    for (name, args) in every_action() {
        assert_has!(
            t.fails(Code::NotActionable, name, args).await.message,
            "did not reach the page"
        );
    }
    let state = "[n, f.value, c.checked, s.value, r.value, box.scrollTop]";
    assert_eq!(t.eval(state).await, json!([0, "", false, "S", "50", 0]));
    protocol.call("Input.setIgnoreInputEvents", json!({ "ignore": false })).await;
    t.text("click", "#b").await;
    assert_eq!(t.eval("n").await, 1);
}

#[tokio::test]
async fn input_that_arrives_is_no_error_wherever_it_goes() {
    let t = Tester::start().await;
    let stopper = |how: &str| {
        format!("<script>for (const type of 'pointerover pointermove mousemove pointerdown mousedown pointerup mouseup click wheel keydown keyup beforeinput input change'.split(' '))
            addEventListener(type, e => e.{how}(), true)</script>{CONTROLS}")
    };
    t.site.add("/inner", CONTROLS);
    let framed = |attributes: &str| {
        format!("<iframe {attributes} style='width:900px;height:400px'></iframe>")
    };
    let pages = [
        stopper("stopPropagation"),
        stopper("stopImmediatePropagation"),
        framed("src={own}/inner"),
        framed("src={other}/inner"),
        framed("src={own}/inner sandbox"),
        format!("<div><template shadowrootmode=closed>{CONTROLS}</template></div>"),
    ];
    for page in pages {
        t.show(&page).await;
        for (name, args) in every_action() {
            t.run(name, args).await.unwrap_or_else(|error| panic!("{name}: {error:?} on {page}"));
        }
        let shown = t.text("snapshot", ()).await;
        for state in ["= \"abc\"", "checked", "= \"L\"", "= \"70\""] {
            assert_has!(shown, state);
        }
    }
}

#[tokio::test]
async fn input_that_takes_its_target_away_is_no_error() {
    let t = Tester::start().await;
    let effects = [
        "this.remove()",
        "this.replaceWith(this.cloneNode())",
        "location = '/next'",
        "alert(1)",
        "document.write('gone')",
    ];
    let actions = [
        ("onpointerover", "hover", json!(["#x"])),
        ("onclick", "click", json!(["#x"])),
        ("onkeydown", "press", json!(["a", {"selector": "#x"}])),
        ("oninput", "fill", json!(["#x", "a"])),
    ];
    for effect in effects {
        for (handler, name, args) in &actions {
            t.text("mouse hover", json!([600, 400])).await;
            t.show(&format!(r#"<input id=x {handler}="if (sessionStorage.heard) return; sessionStorage.heard = event.isTrusted; {effect}"><script>sessionStorage.clear()</script>"#)).await;
            if t.text(name, args.clone()).await.contains("dialog accept") {
                t.text("dialog accept", ()).await;
            }
            assert_eq!(t.eval("sessionStorage.heard").await, "true", "{name} with {effect}");
        }
    }
}

#[tokio::test]
async fn input_that_the_document_cannot_see_is_no_error() {
    let t = Tester::on(r#"<select id=s><option>a<option>b</select>
        <div id=wrap style="width:200px"><iframe style="width:200px" srcdoc="<html onclick='parent.hit = true' style='height:100%'>"></iframe></div>"#).await;
    t.text("click", "#wrap").await;
    t.text("press", "a").await;
    t.text("click", "#s").await;
    t.text("press", "ArrowDown").await;
    t.text("press", "Enter").await;
    assert_eq!(t.eval("[hit, s.value]").await, json!([true, "b"]));
}

/// Each generated page logs the trusted events that its controls get, and does nothing else.
#[tokio::test]
async fn on_generated_pages_a_success_means_that_the_element_got_trusted_events() {
    let t = Tester::start().await;
    let (mut succeeded, mut refused) = (0, 0);
    for seed in 1..=6 {
        t.show(&format!("<body><script>{}generate({seed})</script>", include_str!("arrival.js")))
            .await;
        for step in t.eval("steps").await.as_array().unwrap() {
            t.eval("heard.length = 0").await;
            let result = t.run(step["command"].as_str().unwrap(), step["args"].clone()).await;
            let heard = t.eval("heard").await;
            let arrived = heard.as_array().unwrap().contains(&step["proof"]);
            assert_eq!(result.is_ok(), arrived, "seed {seed}, {step}: {result:?}, heard {heard}");
            assert_eq!(arrived, step["reachable"] == true, "seed {seed}, {step}: {result:?}");
            *(if arrived { &mut succeeded } else { &mut refused }) += 1;
        }
    }
    assert!(succeeded > 30 && refused > 0, "{succeeded} succeeded and {refused} were refused");
}
