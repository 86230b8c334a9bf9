//! Several isolated browsers in one Chrome.

use std::{fs, path::Path};

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

const TRACES: &str = "(async () => [document.cookie, localStorage.length,
    (await indexedDB.databases()).length, (await caches.keys()).length])()";
const LEAVE_TRACES: &str =
    "document.cookie = 'a=1'; localStorage.a = 1; caches.open('a').then(() =>
    new Promise((done) => { indexedDB.open('a').onsuccess = () => done() }))";

async fn tabs(t: &Tester) -> usize {
    t.json("tab list", ()).await["tabs"].as_array().unwrap().len()
}

#[tokio::test]
async fn each_has_its_own_cookies_storage_tabs_refs_and_downloads() {
    let first = Tester::start().await;
    let (a, b) = tokio::join!(first.isolated(), first.isolated());
    let page =
        "<a id=tab href=/other target=_blank>Tab</a> <a id=file href=/f?download=out.txt>File</a>
        <iframe src='{other}/inner'></iframe>";
    first.site.add("/inner", "<button>Framed</button>");
    let shown = first.show(page).await;
    assert_has!(shown, "button \"Framed\" @e3");
    assert_eq!((a.show(page).await, b.show(page).await), (shown.clone(), shown));

    a.eval(LEAVE_TRACES).await;
    assert_eq!(a.eval(TRACES).await, json!(["a=1", 1, 1, 1]));
    for other in [&first, &b] {
        assert_eq!(other.eval(TRACES).await, json!(["", 0, 0, 0]));
    }

    let mut folders = Vec::new();
    for t in [&first, &a, &b] {
        let downloads = t.json("click", "#file").await["events"].take();
        let [download] = &downloads.as_array().unwrap()[..] else { panic!("{downloads}") };
        let path = Path::new(download["path"].as_str().unwrap());
        assert_eq!(fs::read_to_string(path).unwrap(), "ok");
        assert!(path.ends_with("out.txt") && !folders.contains(&path.to_owned()), "{path:?}");
        folders.push(path.to_owned());
    }

    a.text("click", "#tab").await;
    assert_eq!((tabs(&first).await, tabs(&a).await, tabs(&b).await), (1, 2, 1));
    assert_eq!(b.text("diff", ()).await, "no change");
}

#[tokio::test]
async fn a_saved_login_goes_only_into_the_browser_that_loads_it() {
    let first = Tester::start().await;
    let (a, b) = (first.isolated().await, first.isolated().await);
    a.text("open", a.site.url("/sign-in")).await;
    a.text("state save", "login.json").await;
    b.text("state load", "login.json").await;
    assert_has!(b.text("open", b.site.url("/cookies")).await, "token=t1");
    assert_has!(first.text("open", b.site.url("/cookies")).await, "none");
}

#[tokio::test]
async fn one_that_crashes_hangs_or_closes_leaves_the_others_working() {
    let first = Tester::start().await;
    let page = "<button onclick='this.innerText++'>1</button>";
    let (crashed, hung, sound) = tokio::join!(first.isolated(), first.isolated(), first.isolated());
    for t in [&crashed, &hung, &sound] {
        t.show(page).await;
    }
    crashed.protocol().await.send("Page.crash", json!({})).await;
    hung.protocol().await.send("Runtime.evaluate", json!({ "expression": "for (;;);" })).await;
    assert_has!(sound.text("click", "@e1").await, "\"2\"");

    hung.browser.close().await.unwrap();
    crashed.browser.close().await.unwrap();
    hung.fails(Code::BrowserGone, "snapshot", ()).await;
    assert_has!(sound.text("click", "@e1").await, "\"3\"");
    assert_has!(first.isolated().await.show(page).await, "\"1\"");

    first.browser.close().await.unwrap();
    sound.fails(Code::BrowserGone, "snapshot", ()).await;
}
