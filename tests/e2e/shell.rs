//! The page as a filesystem: listings, the working directory, and what is extracted.

use serde_json::{Value, json};
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

const SHOP: &str = "<title>Shop</title><nav><a href=/a>Home</a><a href='b?x=(1)'>Say [hi]</a></nav>
    <main><h1>Basket</h1>
    <div><div><button>One</button><button>Two</button><button id=third>Three</button></div></div>
    <form><input aria-label=Coupon value=SPRING><input type=password aria-label=Pin value=hunter2>
    <button type=button>送信</button></form></main>";
const LIST: &str = "<main><ul id=list><li><a href=#a>A</a><button>Drop A</button>
    <li id=b><a href=#b>B</a><button>Drop B</button></li></ul>
    <button onclick='document.title=1'>Drop all</button></main>";

fn column(rows: &Value, key: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn a_listing_has_names_roles_paths_labels_and_refs() {
    let t = Tester::on(SHOP).await;
    let root = t.json("fs ls", ()).await;
    assert_eq!(
        (&root["path"], &root["entries"][1]),
        (
            &json!("/"),
            &json!({"name": "main", "role": "landmark", "path": "/main", "label": "", "children": 3})
        )
    );
    assert_eq!(
        t.text("fs ls", json!(["main/form", {"long": true}])).await,
        "NAME        ROLE     PATH                   REF  LABEL\n\
         textbox[0]  textbox  /main/form/textbox[0]  @e6  \"Coupon\" = \"SPRING\"\n\
         textbox[1]  textbox  /main/form/textbox[1]  @e7  \"Pin\" = \"••••\" password\n\
         button[0]   button   /main/form/button[0]   @e8  \"送信\""
    );
    let options = json!({"recursive": true, "type": "button", "offset": 1, "limit": 2});
    let buttons = t.json("fs ls", options).await;
    assert_eq!(column(&buttons["entries"], "label"), ["Two", "Three"]);
    assert_eq!(buttons["next"], "fs ls / --recursive --type button --limit 2 --offset 3");
    assert_eq!(t.text("fs ls", json!({"type": "landmark", "count": true})).await, "2");
    assert_eq!(
        t.text("fs tree", json!(["/main", {"maxDepth": 0}])).await,
        "/main\n  heading[0] \"Basket\" h1\n  div[0]/\n  form/"
    );
    assert_eq!(
        t.text("fs cat", "nav/a[0]").await,
        format!(
            "path: /navigation/link[0]\nrole: link\ntag: a\nref: @e1\nlabel: \"Home\"\nurl: {}\ntext:\n  Home",
            t.site.url("/a")
        )
    );
    assert!(!t.json("fs cat", "main/form/Pin").await.to_string().contains("hunter2"));
}

#[tokio::test]
async fn roles_tags_labels_refs_and_targets_all_name_an_entry() {
    let t = Tester::on(SHOP).await;
    t.text("fs cd", "/main/form").await;
    for (given, path) in [
        ("/main/div[0]/button[2]", "/main/div[0]/button[2]"),
        ("../div/three", "/main/div[0]/button[2]"),
        ("@e3/../button[2]", "/main/div[0]/button[2]"),
        ("css=#third", "/main/div[0]/button[2]"),
        ("css=main > div", "/main/div[0]"),
        ("css=body", "/"),
        ("input[0]", "/main/form/textbox[0]"),
        ("./送信/", "/main/form/button[0]"),
        ("/nav/Say [hi]", "/navigation/link[1]"),
        ("../../../main/h1", "/main/heading[0]"),
        ("@e2", "/navigation/link[1]"),
    ] {
        assert_eq!(t.json("fs cat", given).await["path"], path, "{given}");
    }
    t.text("act type", json!(["Coupon", "10"])).await;
    assert_eq!(t.text("get", json!(["value", "./input[0]"])).await, "SPRING10");
    assert_eq!(t.text("get", json!(["text", "@e3/../button[1]"])).await, "Two");
}

#[tokio::test]
async fn a_search_covers_labels_roles_and_values_in_any_case() {
    let t = Tester::on(&format!("{SHOP}<p>{}needle", "hay ".repeat(200))).await;
    for (command, args, paths) in [
        ("fs grep", json!(["spring"]), &["/main/form/textbox[0]"][..]),
        ("fs grep", json!(["BUTTON", "/main/form"]), &["/main/form/button[0]"]),
        (
            "fs grep",
            json!(["/^T(wo|hree)$/"]),
            &["/main/div[0]/button[1]", "/main/div[0]/button[2]"],
        ),
        ("fs grep", json!(["hunter2"]), &[]),
        ("fs find", json!(["/main", {"type": "h1"}]), &["/main/heading[0]"]),
        ("fs find", json!(["o", {"type": "link"}]), &["/navigation/link[0]"]),
    ] {
        assert_eq!(column(&t.json(command, args).await["matches"], "path"), paths);
    }
    assert_has!(t.text("fs grep", "NEEDLE").await, "hay needle\"");
}

#[tokio::test]
async fn a_missing_path_is_not_an_empty_listing() {
    let t = Tester::on(SHOP).await;
    assert_eq!(t.json("fs ls", "/main/h1").await["entries"], json!([]));
    assert_eq!(t.text("fs ls", "/main/h1").await, "no entries");
    let error = t.fails(Code::NotFound, "fs ls", "/main/from").await;
    assert_has!(error.message, "/main has no \"from\"; the nearest are:\n  /main/form form");
    let error = t.fails(Code::NotFound, "fs cd", "/main/div[0]/button[3]").await;
    assert_has!(error.message, "/main/div[0]/button[2] button \"Three\"");
    assert_has!(t.fails(Code::NotFound, "fs cat", "/Coupon").await.hint, "/main/form/textbox[0]");
    assert_has!(t.fails(Code::Ambiguous, "fs cat", "/nav/a").await.message, "/navigation/link[1]");
    t.fails(Code::NotFound, "fs ls", "/main[99999999999999999999999]").await;
    for path in ["/main[-1]", "/main[x]", "/main[", "/main[]", "/main[0]x", "/[0]", "/main[1.5]"] {
        assert_has!(t.fails(Code::InvalidInput, "act click", path).await.message, "bad index");
    }
    for pattern in ["/(/", "/a{2,1}/", ""] {
        t.fails(Code::InvalidInput, "fs grep", pattern).await;
    }
    assert_eq!(t.text("fs pwd", ()).await, "/");
}

#[tokio::test]
async fn the_working_directory_follows_its_element_and_outlives_it() {
    let t = Tester::on(LIST).await;
    assert_eq!(
        t.json("fs cd", "main/ul/li[1]").await,
        json!({"path": "/main/list[0]/listitem[1]"})
    );
    t.eval("list.prepend(b); 0").await;
    assert_eq!(t.json("fs pwd", ()).await, json!({"path": "/main/list[0]/listitem[0]"}));
    assert_eq!(column(&t.json("fs ls", ()).await["entries"], "label"), ["B", "Drop B"]);

    t.eval("list.remove()").await;
    // From the parent, this path would name "Drop all".
    assert_has!(t.fails(Code::NotFound, "act click", "button[0]").await.hint, "fs cd /main");
    assert_eq!(t.eval("document.title").await, "");
    let notice = "the working directory /main/list[0]/listitem[0] is gone; now in /main";
    assert_has!(t.fails(Code::NotFound, "fs cat", "B").await.message, notice);
    let listing = t.json("fs ls", ()).await;
    assert_eq!((&listing["path"], &listing["notice"]), (&json!("/main"), &json!(notice)));
    assert_eq!(t.json("fs pwd", ()).await, json!({"path": "/main"}));
}

#[tokio::test]
async fn after_a_navigation_no_listing_shows_the_old_page() {
    let t = Tester::start().await;
    let new = t.site.add("/new", "<main><h1>New</h1><p>Page</main>");
    let old = t.site.add("/old", "<main><h1>Old</h1><a href=/new>Go</a></main>");
    let by_itself = format!("setTimeout(() => location = '{new}'); 0");
    for (command, args) in
        [("act click", "Go"), ("open", &new), ("page open", &new), ("eval", &by_itself)]
    {
        t.text("page open", &*old).await;
        t.text("fs cd", "main").await;
        t.text("fs ls", ()).await;
        t.text(command, args).await;
        while t.json("tab list", ()).await["tabs"][0]["url"] != new {}
        t.eval("new Promise(done => document.readyState == 'complete' ? done() : onload = () => done())").await;
        let listing = t.json("fs ls", json!({"recursive": true})).await;
        assert_eq!(column(&listing["entries"], "label"), ["", "New", "Page"], "{command}");
    }
    t.text("fs cd", "main").await;
    t.text("page open", format!("{new}#part")).await;
    assert_eq!(t.text("fs pwd", ()).await, "/");
}

#[tokio::test]
async fn following_the_folds_gives_everything_within_the_budget() {
    let row =
        |n: usize| format!("<tr><td><a href=/{n}>Row {n} 😀</a><td>{}", "word ".repeat(n % 9));
    let t = Tester::on(&format!(
        "<table><tr><th>A<th>B{}</table>",
        (0..60).map(row).collect::<String>()
    ))
    .await;
    for (command, options, key) in [
        ("fs ls", json!({"recursive": true, "long": true}), "entries"),
        ("fs tree", json!({}), "entries"),
        ("fs grep", json!({"pattern": "row"}), "matches"),
        ("fs table", json!({}), "rows"),
        ("fs table", json!({"format": "json"}), "rows"),
        ("fs links", json!({"format": "csv"}), "links"),
        ("fs cat", json!({}), "text"),
    ] {
        let parts = |result: &Value| match &result[key] {
            Value::String(text) => text.chars().map(|c| json!(c)).collect(),
            list => list.as_array().unwrap().clone(),
        };
        let (mut all, mut offset, mut folds) = (Vec::new(), Some(0), 0);
        while let Some(from) = offset {
            let part =
                t.run(command, json!([options, {"budget": 400, "offset": from}])).await.unwrap();
            assert!(part.text.encode_utf16().count() <= 400, "{}", part.text);
            all.extend(parts(&part.json));
            let next = part.json["next"].as_str().inspect(|next| assert_has!(part.text, next));
            offset = next.map(|next| next.rsplit_once(" --offset ").unwrap().1.parse().unwrap());
            folds += 1;
        }
        let whole = t.json(command, json!([options, {"full": true}])).await;
        assert!(folds > 2 && whole["count"] == all.len(), "{command}");
        assert_eq!(all, parts(&whole), "{command}");
    }
}

#[tokio::test]
async fn tables_and_links_are_extracted_in_three_formats() {
    let t = Tester::on(&format!(
        r#"{SHOP}<table><thead><tr><th rowspan=2>Item<th colspan=2>2024<tr><th>In<th>Out
        <tbody><tr><td rowspan=0>a|b<td>=1+1<td><input value=typed><tr hidden><td>no
        <tr><td colspan=2>say "x", y<tfoot><tr><th>Sum<td><table><tr><td>inner</table></table>
        <div role=grid><div role=row><span role=gridcell>1</span><span role=gridcell></span></div></div>"#
    ))
    .await;
    assert_has!(t.fails(Code::Ambiguous, "fs table", ()).await.message, "holds 2 tables");
    t.fails(Code::NotFound, "fs table", "/main").await;
    let table = t.json("fs table", "/table/row[2]/cell[0]").await;
    assert_eq!(table["headers"], json!(["Item", "2024 / In", "2024 / Out"]));
    let said = "say \"x\", y";
    assert_eq!(
        table["rows"],
        json!([["a|b", "=1+1", "typed"], ["a|b", said, said], ["Sum", "inner", ""]])
    );
    let written =
        async |command, path, format| t.text(command, json!([path, {"format": format}])).await;
    assert_has!(
        written("fs table", "table", "markdown").await,
        "| --- | --- | --- |\n| a\\|b | =1+1 | typed |\n"
    );
    assert_has!(
        written("fs table", "table", "csv").await,
        "Out\na|b,'=1+1,typed\na|b,\"say \"\"x\"\", y\","
    );
    assert_eq!(written("fs table", "grid", "markdown").await, "|  |  |\n| --- | --- |\n| 1 |  |");
    assert_eq!(written("fs table", "grid", "json").await, "[\n[\"1\",\"\"]]");

    let links = t.json("fs links", "nav").await["links"].take();
    assert_eq!(column(&links, "url"), [t.site.url("/a"), t.site.url("/b?x=(1)")]);
    assert_eq!(written("fs links", "nav", "json").await.parse::<Value>().unwrap(), links);
    assert_eq!(written("fs links", "main", "json").await, "[]");
    assert_has!(
        written("fs links", "nav", "markdown").await,
        format!("- [Say \\[hi\\]]({}) @e2", t.site.url("/b?x=%281%29"))
    );

    t.show(&format!(
        "<table><tr><td colspan=1000 rowspan=0>{}{}",
        "x".repeat(9000),
        "<tr><td>y".repeat(50)
    ))
    .await;
    t.fails(Code::LimitExceeded, "fs table", ()).await;
}
