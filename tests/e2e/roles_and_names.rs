//! Roles, names and states, by each rule that gives one.

use serde_json::json;
use tabhand_tests::Tester;

use crate::assert_has;

/// The role and the name in Chrome's own tree of the element `#it`.
async fn in_chrome(t: &Tester) -> [String; 2] {
    let mut protocol = t.protocol().await;
    let found = protocol.call("Runtime.evaluate", json!({"expression": "it"})).await;
    let only = json!({"objectId": found["result"]["objectId"], "fetchRelatives": false});
    let tree = protocol.call("Accessibility.getPartialAXTree", only).await;
    let word = |key: &str| tree["nodes"][0][key]["value"].as_str().unwrap_or_default().to_owned();
    [word("role"), word("name").trim_matches(' ').to_owned()]
}

async fn first_line(t: &Tester) -> [String; 2] {
    let snapshot = t.json("snapshot", "#it").await;
    ["role", "name"].map(|key| snapshot["nodes"][0][key].as_str().unwrap_or_default().to_owned())
}

#[tokio::test]
async fn an_element_has_the_role_that_chrome_gives_it() {
    let t = Tester::start().await;
    for (page, role) in [
        ("<p>Very <em id=it>hot</em> tea", "emphasis"),
        ("<p>Run <code id=it>ls</code>", "code"),
        ("<p>Due <time id=it>today</time>", "time"),
        ("<p>A <dfn id=it>ref</dfn> is a number", "term"),
        ("<address id=it>Oslo</address>", "group"),
        ("<details id=it open><summary>More</summary>Text</details>", "group"),
        ("One<hr id=it>Two", "separator"),
        ("<progress id=it></progress>", "progressbar"),
        ("<article><header id=it>By Ada</header></article>", "sectionheader"),
        ("<table><caption id=it>Sales</caption><tr><th>City<tr><td>Oslo</table>", "caption"),
        ("<table><thead id=it><tr><th>City<tbody><tr><td>Oslo</table>", "rowgroup"),
        ("<div id=it role=directory><div role=listitem>Oslo</div></div>", "list"),
        ("<div id=it role='region note'>Unnamed</div>", "note"),
        ("<main id=it role=form>Unnamed</main>", "main"),
        ("<h2 id=it role=presentation tabindex=-1>Prices</h2>", "heading"),
        ("<ul id=it role=none aria-label=Cities><li>Oslo</ul>", "list"),
        ("<a id=it href=# role=treeitem>No tree</a>", "link"),
        ("<div role=tree><a id=it href=# role=treeitem>Leaf</a></div>", "treeitem"),
    ] {
        t.show(page).await;
        assert_eq!(first_line(&t).await[0], role, "{page}");
        assert_eq!(in_chrome(&t).await[0], role, "{page}");
    }
}

#[tokio::test]
async fn an_element_has_the_name_that_chrome_gives_it() {
    let t = Tester::start().await;
    let around = |field| format!("<label><input id=it type=checkbox>Keep {field} days</label>");
    for (page, name) in [
        (around("<span role=combobox tabindex=0 aria-label=Count>7</span>"), "Keep 7 days"),
        (around("<i role=slider aria-valuenow=7 aria-label=Count>|</i>"), "Keep 7 days"),
        (
            around("<b role=listbox><i role=option>1</i><i role=option aria-selected=true>7</i></b>"),
            "Keep 7 days",
        ),
        ("<p>The <abbr id=it title='World Wide Web'>WWW</abbr>".into(), "World Wide Web"),
        ("<details id=it title=Help><summary>More</summary></details>".into(), "Help"),
        ("<button id=it aria-label='&nbsp;Go'>x</button>".into(), "\u{a0}Go"),
        ("<h2 id=it><a href=# aria-labelledby=b>1</a> to <b id=b>Oslo</b></h2>".into(), "Oslo to"),
        ("<h2 id=it aria-owns=b>Trips to </h2><p>Map</p><b id=b>Oslo</b>".into(), "Trips to Oslo"),
        (
            "<a id=it href=#><span><template shadowrootmode=open><slot aria-label=No></slot></template>Yes</span></a>".into(),
            "Yes",
        ),
    ] {
        t.show(&page).await;
        assert_eq!(first_line(&t).await[1], name, "{page}");
        assert_eq!(in_chrome(&t).await[1], name, "{page}");
    }
}

#[tokio::test]
async fn markup_gets_a_line_only_when_it_is_asked_for() {
    let t = Tester::start().await;
    let page = "<p>Very <em>hot</em> tea, <time title=Noon>now</time><hr><article><aside>Aside</aside></article><img alt='' title=Line width=9 height=9><p hidden><code>ls</code>";
    assert_eq!(t.show(page).await, "paragraph \"Very hot tea, now\"\narticle \"Aside\"");
    assert!(t.text("snapshot", "css=em").await.ends_with("\nemphasis \"hot\""));
    assert!(t.text("snapshot", "css=time").await.ends_with("\ntime \"Noon\"\n  text \"now\""));
    assert!(!t.text("snapshot", "css=code").await.contains("\ncode"));
    let path = t.json("snapshot", "css=em").await["nodes"][0]["path"].take();
    assert_eq!(t.json("get", json!(["text", path])).await["text"], "hot");
}

#[tokio::test]
async fn labels_are_read_in_document_order_on_a_long_page() {
    let t = Tester::on("<div id=rows></div>").await;
    // The first label of each control is made last.
    t.eval("rows.innerHTML = Array.from({length: 4000}, (_, n) => `<p><input id=c${n}><label for=c${n}>${n}</label>`).join('')").await;
    t.json("snapshot", json!({"timeout": 120_000})).await;
    t.eval("[...rows.children].forEach((row, n) => row.insertAdjacentHTML('afterbegin', `<label for=c${n}>Row</label>`))").await;
    let nodes = t.nodes().await;
    let fields = nodes.iter().filter(|node| node["role"] == "textbox");
    let names: Vec<_> = fields.map(|node| node["name"].as_str().unwrap()).collect();
    assert_eq!(names, (0..4000).map(|n| format!("Row {n}")).collect::<Vec<_>>());
}

#[tokio::test]
async fn the_active_descendant_is_marked_and_its_moves_are_changes() {
    let t = Tester::start().await;
    let options = "<div role=option id=a>Oslo</div><div role=option id=b>Rome</div>";
    let by_id =
        "aria-activedescendant=a onkeydown=\"this.setAttribute('aria-activedescendant', 'b')\"";
    let by_element = "aria-activedescendant=a onkeydown='this.ariaActiveDescendantElement = b'";
    for page in [
        format!("<input id=it role=combobox {by_id}><div role=listbox>{options}</div>"),
        format!("<div id=it role=listbox tabindex=0 {by_element}>{options}</div>"),
        format!(
            "<div id=it role=grid tabindex=0 {by_id}><div role=row><p role=gridcell id=a>Oslo<p role=gridcell id=b>Rome</div></div>"
        ),
    ] {
        let active = |text: &str, state: &str| -> Vec<String> {
            let lines = text.lines().filter(|line| line.split(' ').any(|word| word == state));
            lines.map(|line| line.split('"').nth(1).unwrap().to_owned()).collect()
        };
        assert_eq!(active(&t.show(&page).await, "active"), ["Oslo"], "{page}");
        t.eval("it.focus()").await;
        let diff = t.text("press", "ArrowDown").await;
        assert_eq!([active(&diff, "inactive"), active(&diff, "active")], [["Oslo"], ["Rome"]]);
    }
}

#[tokio::test]
async fn a_flat_tree_shows_its_levels() {
    let t = Tester::start().await;
    let grid = "<table role=treegrid><tr aria-level=1 aria-expanded=true><td>src<tr aria-level=2><td>lib</table>";
    assert_has!(t.show(grid).await, "row level-1 expanded\n    gridcell \"src\"\n  row level-2");
    let tree = "<div role=tree><div role=treeitem aria-level=3>lib</div></div>";
    assert!(t.show(tree).await.ends_with(" level-3"));
}

#[tokio::test]
async fn what_is_owned_is_listed_under_its_owner_and_never_lost() {
    let t = Tester::start().await;
    for (page, lines) in [
        (
            "<ul aria-owns='c b'><li>A</ul><p>Text</p><div><li id=b>B<li id=c>C</div>",
            "list\n  listitem \"A\"\n  listitem \"C\"\n  listitem \"B\"\nparagraph \"Text\"",
        ),
        (
            "<nav id=a aria-owns=b><p>A</nav><main id=b aria-owns='a b'><p>B</main>",
            "navigation\n  paragraph \"A\"\n  main\n    paragraph \"B\"",
        ),
        (
            "<nav aria-owns=c><p>A</nav><main aria-owns=c><p>B</main><p id=c>C",
            "navigation\n  paragraph \"A\"\n  paragraph \"C\"\nmain\n  paragraph \"B\"",
        ),
        ("<div hidden><ul aria-owns=b></ul></div><p id=b>B", "paragraph \"B\""),
        ("<ul aria-owns='b none'><li>A</ul><li id=b hidden>B", "list\n  listitem \"A\""),
    ] {
        assert_eq!(t.show(page).await, lines);
    }
}

#[tokio::test]
async fn what_a_custom_element_declares_through_its_internals_is_shown() {
    let t = Tester::start().await;
    let switch = "customElements.define('x-switch', class extends HTMLElement {
        #own = Object.assign(this.attachInternals(), {role: 'switch', ariaLabel: 'Dark', ariaChecked: 'false'});
        constructor() { super(); this.onclick = () => { this.#own.ariaChecked = 'true' } }
    })";
    for filler in [0, 2000] {
        let filler = "<i></i>".repeat(filler);
        let page = format!("<x-switch>O</x-switch>{filler}<script>{switch}</script>");
        assert_has!(t.show(&page).await, "switch \"Dark\" @e");
        let diff = t.text("click", "role=switch[name=\"Dark\"]").await;
        assert!(diff.starts_with("~ switch \"Dark\"") && diff.ends_with(" checked"), "{diff}");
    }

    t.show("<x-switch>O</x-switch><x-switch aria-label=Own>O</x-switch>").await;
    t.eval(switch).await;
    let late = t.text("snapshot", ()).await;
    assert_has!(late, "switch \"Dark\"");
    assert_has!(late, "switch \"Own\"");

    let page = "<label for=a>Volume</label><x-it id=a data-role=slider></x-it><x-it data-role=heading>Title</x-it><script>
        const declare = (it) => Object.assign(it.attachInternals(), {role: it.dataset.role, ariaValueNow: '4', ariaLevel: '3'});
        customElements.define('x-it', class extends HTMLElement { static formAssociated = true; connectedCallback() { declare(this) } })</script>";
    let text = t.show(page).await;
    assert!(text.starts_with("slider \"Volume\" @e"), "{text}");
    assert!(text.ends_with(" = \"4\"\nheading \"Title\" h3"), "{text}");
}
