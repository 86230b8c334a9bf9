//! Naming an element by its words as they are typed, by what it holds, and inside another.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

const LOG: &str =
    "<script>addEventListener('click', e => top.postMessage(e.composedPath()[0].id, '*'));
    hits = []; addEventListener('message', e => hits.push(e.data))</script>";

/// The id of what a click on `target` lands on, in whichever frame.
async fn hit(t: &Tester, target: &str) -> String {
    t.text("click", target).await;
    let id = t.eval("while (!hits.length) await new Promise(done => setTimeout(done, 10)); return hits.pop()").await;
    id.as_str().unwrap().to_owned()
}

#[tokio::test]
async fn words_match_as_a_person_would_type_them() {
    let t = Tester::start().await;
    for (html, typed) in [
        ("Donau&shy;dampf&shy;schiff", "Donaudampfschiff"),
        ("Pay&nbsp;10&#x202f;000&nbsp; kr", "Pay 10 000 kr"),
        ("&#xfeff;Check&#x200b;out&#x2060; now&#x200e;", "Checkout now"),
        ("Don&rsquo;t e&#x2011;mail Cafe&#x301;", "Don't e-mail Café"),
    ] {
        t.show(&format!("{LOG}<ul><li><button id=b>{html}</button><li>Other</ul><select id=s><option>No<option value=v>{html}</select>")).await;
        for target in [
            format!("text={typed}"),
            format!("text=\"{typed}\""),
            format!("role=button[name=\"{typed}\"]"),
            format!("role=listitem[has-text=\"{typed}\"] >> button"),
            format!("/list/listitem[0]/{typed}"),
        ] {
            assert_eq!(hit(&t, &target).await, "b", "{target}");
        }
        t.text("wait", json!(["text", typed, { "timeout": 5000 }])).await;
        assert_has!(t.text("snapshot", json!({ "filter": typed })).await, "button");
        assert_has!(t.text("fs grep", typed).await, "button");
        assert_has!(t.text("fs grep", format!("/^{typed}$/")).await, "button");
        t.text("select", json!(["#s", typed])).await;
        assert_eq!(t.eval("s.value").await, "v");
    }
}

#[tokio::test]
async fn the_one_visible_match_is_found_among_many() {
    let t = Tester::start().await;
    for hidden in ["<p hidden>x</p>", "<p style=visibility:hidden>x</p>", "<p></p>"] {
        t.show(&format!("<main>{}<p id=last>Here</p></main>", hidden.repeat(450))).await;
        for target in ["p", "//p", "main >> p"] {
            t.text("wait", json!(["selector", target, { "timeout": 10000 }])).await;
            assert_eq!(t.json("get", json!(["count", target])).await["count"], 451);
        }
        t.fails(
            Code::Timeout,
            "wait",
            json!(["selector", "p", { "state": "hidden", "timeout": 500 }]),
        )
        .await;
    }
}

#[tokio::test]
async fn a_target_is_found_inside_a_scope() {
    let t = Tester::start().await;
    t.site
        .add("/inner", &format!("{LOG}<form><button type=button id=framed>Delete</button></form>"));
    t.show(&format!(
        r#"{LOG}<table><tr><td>Oslo<td><button id=oslo>Delete</button><tr><td>Rome<td><button id=rome>Delete</button>
        <tr><td><input value=Riga><td><button id=riga>Delete</button>
        <tr><td><table><tr><td>Bern<td><button id=bern>Delete</button><tr><td>Lima<td><button>Delete</button></table></table>
        <section aria-label=Pane><iframe src="{{other}}/inner"></iframe></section>
        <div id=host><template shadowrootmode=open><p><button id=shaded>Delete</button></p><aside><slot></slot></aside></template><a id=slotted href=#>Link</a></div>
        <nav><a id=crumb href=#>Home >> Shoes</a><p>Home <b id=bold>!</b></p><a id=titled href=# title="a >> b">T</a></nav>
        <ol>{}<li><i id=late>Late</i></ol>"#,
        "<li>Row".repeat(300)
    ))
    .await;
    for (target, id) in [
        (r#"role=row[has-text="Oslo"] >> role=button[name="Delete"]"#, "oslo"),
        ("role=row[has-text=rome]>>text=Delete", "rome"),
        ("role=row[has-text=Riga] >> button", "riga"),
        ("role=row[has-text=Bern] >> //button", "bern"),
        ("//tr[td='Rome'] >> .//button", "rome"),
        ("/table/row[1] >> /cell[1]/button", "rome"),
        ("tr >> @e2", "rome"),
        ("@e2 >> text=Delete", "rome"),
        ("text=Oslo >> xpath=.. >> td >> button", "oslo"),
        ("iframe >> button", "framed"),
        ("role=region[name=Pane] >> form >> //button", "framed"),
        ("section >> role=button", "framed"),
        ("#host >> p > button", "shaded"),
        ("#host >> //button", "shaded"),
        ("#host >> aside >> a", "slotted"),
        ("text=Home >> Shoes", "crumb"),
        ("nav >> text=Home >> Shoes", "crumb"),
        (r#"a[title="a >> b"]"#, "titled"),
        ("nav >> p >> text=Home >> b", "bold"),
        ("li >> i", "late"),
    ] {
        assert_eq!(hit(&t, target).await, id, "{target}");
    }
    t.fails(Code::Ambiguous, "click", "role=row >> text=Delete").await;
    t.fails(Code::NotFound, "click", "nav >> @e1").await;
    t.fails(Code::NotFound, "click", "text=Home >> 50% off").await;
    t.fails(Code::InvalidInput, "click", "nav >> a[").await;
    assert_eq!(
        t.json("get", json!(["count", "role=row[has-text=Paris] >> button"])).await["count"],
        0
    );
}

#[tokio::test]
async fn an_attribute_is_read_and_a_password_is_not() {
    let t = Tester::on("<a href=/next data-empty>Next</a><input type=password value=hunter2 data-copy='is hunter2' name=pw>").await;
    for (target, name, expected) in [
        ("text=Next", "href", json!("/next")),
        ("text=Next", "data-empty", json!("")),
        ("text=Next", "title", json!(null)),
        ("input", "name", json!("pw")),
        ("input", "VALUE", json!("••••")),
        ("input", "data-copy", json!("••••")),
    ] {
        assert_eq!(
            t.json("get", json!(["attr", target, { "name": name }])).await,
            json!({ "attr": expected })
        );
    }
    t.eval("document.querySelector('input').type = 'text'").await;
    assert_eq!(t.text("get", json!(["attr", "input", { "name": "value" }])).await, "••••");
    t.fails(Code::Usage, "get", json!(["attr", "a"])).await;
    t.fails(Code::Usage, "get", json!(["text", "a", { "name": "href" }])).await;
}

#[tokio::test]
async fn focus_moves_the_focus_and_clicks_nothing() {
    let t = Tester::on(&format!(
        "{LOG}<label>Town <input id=town onfocus='tip.hidden = false'></label><p id=tip hidden>Where you live</p>
        <div id=pane tabindex=0><input></div><button id=go><b>Go</b></button><button disabled>Off</button><h1>Plain</h1>"
    ))
    .await;
    assert_has!(t.text("focus", "text=Town").await, "Where you live");
    t.text("type", "Oslo").await;
    assert_eq!(t.eval("town.value").await, "Oslo");
    for (target, id) in [("#pane", "pane"), ("text=Go", "go")] {
        t.text("focus", target).await;
        assert_eq!(t.eval("document.activeElement.id").await, id);
    }
    t.fails(Code::NotActionable, "focus", "text=Off").await;
    t.fails(Code::NotActionable, "focus", "h1").await;
    assert_eq!(t.eval("hits").await, json!([]));
}

#[tokio::test]
async fn a_drag_goes_by_a_distance() {
    let t = Tester::start().await;
    let follow = "<script>n.onpointerdown = down => { n.setPointerCapture(1);
        n.onpointerup = up => moved = [up.clientX - down.clientX, up.clientY - down.clientY, up.isTrusted].map(Math.round) }</script>";
    for (node, by, moved) in [
        ("<div id=n style='margin:200px;width:40px'>Node</div>", "120,-35", [120, -35, 1]),
        (
            "<div id=n style='margin:3000px 400px;width:2px;height:300px'></div>",
            "-250,0",
            [-250, 0, 1],
        ),
        ("<svg><circle id=n cx=50 cy=50 r=9 /></svg>", "2,1", [2, 1, 1]),
    ] {
        t.show(&format!("{node}{follow}")).await;
        t.text("drag", json!(["#n", { "by": by }])).await;
        assert_eq!(t.eval("moved").await, json!(moved));
    }
    // The node lies over the middle of the board that it is dropped on.
    t.show(&format!("<div id=board style='position:absolute;left:0;top:0;width:200px;height:200px'></div>
        <div id=n style='position:absolute;left:90px;top:90px;width:40px;height:40px'></div>{follow}")).await;
    t.text("drag", json!(["#n", "#board"])).await;
    assert_eq!(t.eval("moved.map(it => Math.abs(it) <= 12)").await, json!([true, true, true]));
    t.fails(Code::Usage, "drag", "#n").await;
    t.fails(Code::Usage, "drag", json!(["#n", "svg", { "by": "1,1" }])).await;
    t.fails(Code::InvalidInput, "drag", json!(["#n", { "by": "1" }])).await;
}
