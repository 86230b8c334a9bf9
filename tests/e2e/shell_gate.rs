//! A listing reads the page when anything has changed, and only then.

use serde_json::{Value, json};
use tabhand_tests::{Protocol, Tester};

const PAGE: &str = "<style>#tip, #hint, #note, #part, #late, #sheet { display: none }
    #row:hover #tip, #field:focus + #hint, #part:target, #box:checked + #note, #late:defined, #sheet:popover-open { display: block }
    @media (width < 500px) { #wide { display: none } } @keyframes go { to { visibility: hidden } }</style>
    <div id=row style='height: 50px'>Row <b id=tip>Tip</b></div><p id=text>Text</p><p id=wide>Wide</p>
    <input id=field><p id=hint>Hint</p><input id=box type=checkbox><p id=note>Note</p><p id=part>Part</p>
    <input id=plain><input id=tick type=checkbox><select id=menu><option>A<option>B</select>
    <p id=one>One</p><p id=two>Two</p><p id=ruled>Ruled</p><p id=adopted>Adopted</p><p id=faded>Faded</p>
    <div id=opened>Light</div><div id=closed_><b>Light</b></div><div id=empty></div><x-late id=late>Late</x-late>
    <div id=sheet popover>Sheet</div><iframe id=near src=/near></iframe><iframe id=far src={other}/far></iframe>
    <iframe id=inert_ sandbox=allow-same-origin src=/near></iframe>
    <div style='height: 9000px'></div><div style='content-visibility: auto'><p id=distant>Distant</p></div>
    <script>const hear = () => {}; one.addEventListener('click', hear);
    const rules = document.styleSheets[0], tell = (code) => new Promise((done) => {
      onmessage = () => done(); far.contentWindow.postMessage(code, '*') })</script>";
const FRAME: &str = "<p id=text>Framed</p><input id=plain>
    <script>onmessage = ({ data }) => { eval(data); parent.postMessage('', '*') }</script>";

const CHANGES: [&str; 28] = [
    "text.firstChild.data = 'Edited'",
    "text.after(document.createElement('button'))",
    "field.setAttribute('aria-label', 'Named')",
    "plain.value = 'set'",
    "tick.checked = true",
    "tick.indeterminate = true",
    "menu.selectedIndex = 1",
    "box.checked = true",
    "field.focus()",
    "location.hash = 'part'",
    "sheet.showPopover()",
    "one.removeEventListener('click', hear); two.addEventListener('click', hear)",
    "two.removeEventListener('click', hear)",
    "one.onclick = hear",
    "rules.insertRule('#ruled { visibility: hidden }')",
    "rules.insertRule('#distant { display: none }')",
    "{ const it = new CSSStyleSheet(); it.replaceSync('#adopted { display: none }'); document.adoptedStyleSheets = [it] }",
    "faded.animate({ visibility: ['hidden', 'hidden'] }, { duration: 1, fill: 'forwards' }).finished",
    "customElements.define('x-late', class extends HTMLElement {})",
    "opened.attachShadow({ mode: 'open' }).innerHTML = '<a href=#>Open</a>'",
    "(window.root = closed_.attachShadow({ mode: 'closed' })).innerHTML = '<a href=#>Closed</a>'",
    "root.firstChild.textContent = 'Still closed'",
    "empty.attachShadow({ mode: 'closed' }).innerHTML = '<a href=#>Filled</a>'",
    "near.contentWindow.plain.value = 'near'",
    "inert_.contentDocument.querySelector('p').setAttribute('role', 'alert')",
    "tell(`plain.value = 'far'`)",
    "tell(`document.head.append(document.createElement('style')); text.remove()`)",
    "new Promise((done) => { near.onload = done; near.contentWindow.location = '/other' })",
];

/// A page, and Chrome's own count of the calls to the reader's `read`.
struct Watched {
    t: Tester,
    protocol: Protocol,
}

impl Watched {
    async fn start() -> Self {
        // A scoped rule makes every read look at the whole page, which is when the gate is used.
        Self::on(&format!("{PAGE}<style>@scope (#none) {{ p {{ margin: 0 }} }}</style>")).await
    }

    async fn on(page: &str) -> Self {
        let t = Tester::start().await;
        t.site.add("/near", FRAME);
        t.site.add("/far", FRAME);
        let mut protocol = t.protocol().await;
        protocol.call("Profiler.enable", json!({})).await;
        protocol.call("Profiler.startPreciseCoverage", json!({"callCount": true})).await;
        t.text("open", json!([t.site.add("/", page), {"wait": "load"}])).await;
        Self { t, protocol }
    }

    /// The whole listing, and whether the page was read for it.
    async fn list(&mut self) -> (String, bool) {
        self.reads().await;
        let text = self.t.text("fs ls", json!({"recursive": true, "long": true})).await;
        (text, self.reads().await > 0)
    }

    async fn reads(&mut self) -> u64 {
        let taken = self.protocol.call("Profiler.takePreciseCoverage", json!({})).await;
        let functions = taken["result"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it["functions"].as_array().unwrap());
        let reads = functions.filter(|it| it["functionName"] == "read");
        reads.map(|it| it["ranges"][0]["count"].as_u64().unwrap()).sum()
    }

    /// Lists until a listing takes no read, so that the next one depends on the gate.
    async fn at_rest(&mut self, after: &str) -> String {
        for _ in 0..200 {
            if let (text, false) = self.list().await {
                return text;
            }
        }
        panic!("every listing reads the page after {after}");
    }

    /// Changes the page behind tabhand's back.
    async fn must_notice(&mut self, method: &str, params: Value) {
        let change = params.to_string();
        let before = self.at_rest("the change before").await;
        let answer = self.protocol.call(method, params).await;
        assert!(answer["exceptionDetails"].is_null(), "{answer}");
        let (after, was_read) = self.list().await;
        assert!(was_read && after != before, "{change} was missed (read: {was_read}):\n{after}");
    }
}

#[tokio::test]
async fn no_kind_of_change_is_missed() {
    let mut page = Watched::start().await;
    for change in CHANGES {
        page.must_notice("Runtime.evaluate", json!({"expression": change, "awaitPromise": true}))
            .await;
    }
    page.t.eval("scrollTo(0, 0)").await;
    page.must_notice("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": 20, "y": 20}))
        .await;
    let narrow = json!({"width": 400, "height": 600, "deviceScaleFactor": 1, "mobile": false});
    page.must_notice("Emulation.setDeviceMetricsOverride", narrow).await;
}

#[tokio::test]
async fn a_value_that_another_command_saw_and_that_changed_back_is_read_again() {
    let mut page = Watched::start().await;
    let before = page.at_rest("opening").await;
    page.t.eval("tick.indeterminate = true").await;
    page.t.text("snapshot", ()).await;
    page.t.eval("tick.indeterminate = false").await;
    assert_eq!(page.list().await, (before, true));
}

#[tokio::test]
async fn an_unchanged_page_is_not_read_again() {
    let mut page = Watched::start().await;
    assert!(page.list().await.1, "the count of reads must be able to move");
    page.at_rest("opening").await;
    for (command, path) in [
        ("fs ls", "/"),
        ("fs grep", "row"),
        ("fs cd", "iframe[1]"),
        ("fs cat", "p"),
        ("fs tree", "/"),
    ] {
        page.t.text(command, path).await;
    }
    assert_eq!(page.reads().await, 0);
}

#[tokio::test]
async fn nor_is_any_missed_on_a_page_that_is_read_in_part() {
    let mut page = Watched::on(&format!("{PAGE}<p>{}", "<i></i>".repeat(2100))).await;
    let mut before = page.list().await.0;
    for change in CHANGES {
        let run = json!({"expression": change, "awaitPromise": true});
        page.protocol.call("Runtime.evaluate", run).await;
        let after = page.list().await.0;
        assert_ne!(after, before, "{change} was missed");
        before = after;
    }
}
