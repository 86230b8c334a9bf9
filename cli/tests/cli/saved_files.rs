//! Batches and saved logins, as other programs and people write them.

use std::fs;

use serde_json::{Value, json};
use tabhand_tests::Site;

use crate::shell::Shell;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

#[test]
fn a_batch_is_read_in_any_of_its_forms() {
    let (shell, site) = (Shell::new(), Site::start());
    let page = site.page("localhost", "<input id=a><input id=b>");
    let run = |command: &str, input: &[u8]| {
        shell.text(&["open", &page]);
        fs::write(shell.path("steps"), input).unwrap();
        shell
            .command(&[command])
            .stdin(fs::File::open(shell.path("steps")).unwrap())
            .output()
            .unwrap()
    };
    let lines = "fill #a Zoë\r\nfill #b 1.50\r\n";
    for (command, input) in [
        ("batch", utf16(lines, u16::to_le_bytes)),
        ("batch", utf16(lines, u16::to_be_bytes)),
        ("repl", utf16(lines, u16::to_le_bytes)),
        ("batch", "[\"fill\", \"#a\", \"Zoë\"]\n\n[\"fill\", \"#b\", 1.50]\n".into()),
        ("batch", r##"[["fill", "#a", "Zoë"], ["wait", "timeout", 1], ["fill", "#b", 1.50]]"##.into()),
        ("batch", "fill #a Zoë\n{\"command\": \"fill\", \"selector\": \"#b\", \"value\": 1.50, \"timeout\": \"30000.0\"}".into()),
    ] {
        let output = run(command, &input);
        assert!(output.status.success(), "{output:?}");
        assert_eq!(shell.json(&["eval", "[a.value, b.value]"])["result"], json!(["Zoë", "1.50"]));
    }
    let refused = run("batch", b"fill #b 1\nfill #a Zo\xeb");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("not UTF-8"), "{refused:?}");
    assert_eq!(shell.json(&["eval", "b.value"])["result"], "");
}

#[test]
fn a_saved_login_is_read_in_any_of_its_forms() {
    let (shell, site) = (Shell::new(), Site::start());
    let cookie = |value: Value, more: Value| {
        let mut cookie = json!({"name": "id", "value": value, "domain": "localhost"});
        cookie.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        cookie
    };
    let file = |json: Value| json.to_string().into_bytes();
    let extension = json!({"sameSite": "unspecified", "expirationDate": 4e9, "hostOnly": true, "storeId": null});
    for (bytes, sent) in [
        (
            utf16(
                &json!({"cookies": [cookie("a".into(), json!({}))]}).to_string(),
                u16::to_le_bytes,
            ),
            "id=a",
        ),
        (
            file(
                json!({"version": 1.0, "cookies": [cookie(" b ".into(), json!({"sameSite": "lax"}))]}),
            ),
            "id=b",
        ),
        (file(json!([cookie("c".into(), extension)])), "id=c"),
        (
            file(json!([cookie(
                7.into(),
                json!({"domain": null, "url": "http://localhost/", "secure": "FALSE"})
            )])),
            "id=7",
        ),
    ] {
        fs::write(shell.path("state.json"), bytes).unwrap();
        assert_eq!(shell.json(&["state", "load", "state.json"])["cookies"], 1, "{sent}");
        assert!(shell.text(&["open", &site.url_on("localhost", "/cookies")]).contains(sent));
    }
}

#[test]
fn a_cookie_that_the_browser_drops_is_named_with_the_reason() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["open", &site.url_on("localhost", "/sign-in")]);
    let cookies = json!([
        {"name": "good", "value": "1", "domain": "LocalHost"},
        {"name": "token", "value": "secret", "domain": "localhost", "expires": 1000},
        {"name": "cross", "value": "secret", "domain": "localhost", "sameSite": "None"},
        {"name": "__Host-id", "value": "secret", "domain": "localhost"},
        {"name": "two", "value": "a;b", "domain": "localhost"},
        {"name": "twice", "value": "secret", "domain": "localhost"},
        {"name": "twice", "value": "2", "domain": "localhost"},
    ]);
    fs::write(shell.path("state.json"), json!({ "cookies": cookies }).to_string()).unwrap();
    let text = shell.text(&["state", "load", "state.json"]);
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(
        lines,
        [
            "state.json: 2 cookies, local storage of 0 origins",
            "dropped cookie \"token\" of localhost: it has expired",
            "dropped cookie \"cross\" of localhost: SameSite=None needs `secure`",
            "dropped cookie \"__Host-id\" of localhost: its name's prefix needs `secure`",
            "dropped cookie \"two\" of localhost: its name or value holds a semicolon or a control character",
            "dropped cookie \"twice\" of localhost: another cookie of that name has its place",
        ]
    );
    let sent = shell.text(&["open", &site.url_on("localhost", "/cookies")]);
    assert!(["token=t1", "good=1", "twice=2"].iter().all(|it| sent.contains(it)), "{sent}");
}
