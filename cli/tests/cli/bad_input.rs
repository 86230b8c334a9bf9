//! Each mistake has its code, and costs the session nothing.

use std::net::TcpListener;

use tabhand_tests::Site;

use crate::shell::Shell;

/// A port that was just ours, and that nothing listens on now.
fn closed_port() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string()
}

#[test]
fn a_session_stays_usable_after_each_kind_of_mistake() {
    let (shell, site) = (Shell::new(), Site::start());
    let page =
        site.page("localhost", "<title>Kept</title><button onclick='this.remove()'>Go</button>");
    shell.text(&["open", &page]);
    let browser = shell.pid("browserPid");
    shell.text(&["click", "@e1"]);
    let mistakes: [(&str, &[&str]); 8] = [
        ("usage", &["click", "@e1", "--frobnicate"]),
        ("usage", &["press", "Entr"]),
        ("invalid_input", &["click", "div[["]),
        ("not_found", &["click", "#nothing"]),
        ("stale_ref", &["click", "@e1"]),
        ("script_error", &["eval", "throw new Error('no')"]),
        ("timeout", &["eval", "new Promise(() => {})", "--timeout", "200"]),
        ("invalid_input", &["--headed", "get", "title"]),
    ];
    for (code, args) in mistakes {
        shell.fails(code, args);
        assert_eq!(shell.text(&["get", "title"]), "Kept", "after {args:?}");
    }
    shell.fails("navigation_failed", &["open", &format!("127.0.0.1:{}", closed_port())]);
    assert_eq!(shell.json(&["open", &page])["title"], "Kept");
    assert_eq!(shell.pid("browserPid"), browser);
}

#[test]
fn a_browser_that_cannot_be_had_leaves_nothing_in_the_next_commands_way() {
    let mut shell = Shell::new();
    let refused = shell.fails("browser_gone", &["--cdp", &closed_port(), "get", "url"]);
    assert!(refused.contains("refused"), "{refused}");
    shell.fails("invalid_input", &["--cdp", "nonsense", "get", "url"]);
    assert!(shell.fails("invalid_input", &["--remote", "get", "url"]).contains("API key"));

    shell.env = vec![("TABHAND_CHROME", "/no/chrome".into())];
    assert!(shell.fails("not_found", &["get", "url"]).contains("/no/chrome"));
    assert_eq!(shell.json(&["doctor"])["verdict"], "fail");
    assert_eq!(shell.output(&["doctor"]).status.code(), Some(1));

    shell.env = vec![("TABHAND_IDLE_TIMEOUT", "soon".into())];
    assert!(shell.fails("invalid_input", &["get", "url"]).contains("TABHAND_IDLE_TIMEOUT"));

    shell.env.clear();
    assert_eq!(shell.text(&["get", "url"]), "about:blank");
    assert_eq!(shell.json(&["doctor"])["verdict"], "ok");
}

#[test]
fn without_json_a_failure_goes_to_standard_error_as_harmless_text() {
    let output = Shell::new().output(&["get", "url", "--\u{1b}[2Jx", "--bad\u{1b}]0;"]);
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(said.starts_with("error (usage): get: ") && !said.contains('\u{1b}'), "{said}");
}

#[test]
fn a_closed_debugging_port_is_explained() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    drop(listener);
    let said = Shell::new().output(&["--cdp", &port, "get", "url"]).stderr;
    assert!(String::from_utf8(said).unwrap().contains("--user-data-dir"));
}
