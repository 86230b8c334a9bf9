//! `cookies`, `storage`, `clipboard`, `pdf`, and what a saved login keeps.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use super::{in_frame, open_nest};
use crate::assert_has;

#[tokio::test]
async fn cookies_are_set_listed_and_cleared_as_the_server_sees_them() {
    let t = Tester::start().await;
    t.fails(Code::InvalidInput, "cookies set", json!(["a", "1"])).await;
    t.text("open", t.site.url("/sign-in")).await;
    t.text("cookies set", json!(["a", "1"])).await;
    t.text("cookies set", json!(["b", "2", {"url": t.site.url_on("localhost", "/")}])).await;
    let error = t.fails(Code::InvalidInput, "cookies set", json!(["c", "x;y"])).await;
    assert_has!(error.message, "semicolon");
    let listed = t.text("cookies list", json!({"domain": "127.0.0.1"})).await;
    assert_eq!(listed, "a=\"1\" 127.0.0.1/ session\ntoken=\"t1\" 127.0.0.1/ httpOnly session");
    assert_eq!(t.text("cookies clear", json!({"name": "token"})).await, "cleared 1 cookie");
    assert!(t.text("open", t.site.url("/cookies")).await.ends_with("\"a=1\""));
    assert_has!(t.text("open", t.site.url_on("localhost", "/cookies")).await, "b=2");
    t.text("cookies clear", ()).await;
    assert_has!(t.text("reload", ()).await, "none");
}

#[tokio::test]
async fn storage_is_that_of_the_page_or_of_a_frame() {
    let t = Tester::start().await;
    t.fails(Code::NotActionable, "storage list", ()).await;
    open_nest(&t).await;
    t.text("storage set", json!(["getItem", "'\"\n"])).await;
    t.text("storage set", json!(["k", "far", {"area": "session", "frame": "#far"}])).await;
    assert_eq!(
        t.eval("[localStorage.getItem('getItem'), sessionStorage.length]").await,
        json!(["'\"\n", 0])
    );
    assert_eq!(in_frame(&t, "sessionStorage.k").await, "far");
    assert_eq!(
        t.text("storage list", json!({"area": "session", "frame": "#far"})).await,
        "k=\"far\""
    );
    t.text("storage clear", ()).await;
    assert_eq!(t.eval("localStorage.length").await, 0);
}

#[tokio::test]
async fn the_clipboard_is_the_one_that_pages_copy_to_and_no_page_may_read_it() {
    let t = Tester::start().await;
    open_nest(&t).await;
    t.text("clipboard write", "é \"1\"").await;
    t.text("click", "role=textbox[name=Far]").await;
    assert_has!(t.text("press", "Control+v").await, r#"é \"1\""#);
    t.text("fill", json!(["role=textbox[name=Near]", "copied"])).await;
    for keys in ["Control+a", "Control+c"] {
        t.text("press", keys).await;
    }
    assert_eq!(t.text("clipboard read", ()).await, "copied");
    assert_eq!(
        t.eval("navigator.clipboard.readText().catch((it) => it.name)").await,
        "NotAllowedError"
    );
    assert_eq!(t.json("tab list", ()).await["tabs"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_pdf_has_the_pages_that_print_styles_make() {
    let t =
        Tester::on("<style>@media print { p { break-after: page } }</style><p>A<p>B</p>C").await;
    t.text("pdf", json!(["out/a.pdf", {"paper": "a4"}])).await;
    let file = std::fs::read(t.folder().join("out/a.pdf")).unwrap();
    assert!(file.starts_with(b"%PDF") && String::from_utf8_lossy(&file).contains("/Count 3"));
}

const DATABASE: &str = "const opened = () => new Promise((done) => {
      const opening = indexedDB.open('app', 3);
      opening.onupgradeneeded = () => opening.result.createObjectStore('users').createIndex('at', 'at');
      opening.onsuccess = () => done(opening.result.transaction('users', 'readwrite').objectStore('users'));
    });
    const ended = (request) => new Promise((done) => { request.onsuccess = () => done(request.result) });";

#[tokio::test]
async fn a_saved_login_keeps_session_storage_and_indexed_db() {
    let first =
        Tester::on(&format!("<script>{DATABASE}; const atLoad = sessionStorage.step</script>"))
            .await;
    first.eval("(async () => {
        sessionStorage.step = 2;
        const user = { at: new Date(5), roles: new Map([['a', [1n]]]), bytes: Uint8Array.of(7), file: new Blob(['hi']) };
        user.self = user;
        const key = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, ['encrypt']);
        const store = await opened();
        store.put({ key }, 'locked');
        store.put(user, ['u', 1]);
        await new Promise((done) => { store.transaction.oncomplete = done });
    })()").await;
    assert_has!(
        first.text("state save", "login.json").await,
        "not saved: a record of app/users holds a CryptoKey"
    );

    let t = first.isolated().await;
    t.text("state load", "login.json").await;
    t.text("open", t.site.url("/")).await;
    let seen = t.eval("(async () => {
        const user = await ended((await opened()).index('at').get(new Date(5)));
        return [atLoad, typeof user.roles.get('a')[0], user.bytes[0], await user.file.text(), user.self === user];
    })()").await;
    assert_eq!(seen, json!(["2", "bigint", 7, "hi", true]));
    // Signing out must last.
    t.eval("sessionStorage.clear()").await;
    t.text("reload", ()).await;
    assert_eq!(t.eval("sessionStorage.length").await, 0);
}
