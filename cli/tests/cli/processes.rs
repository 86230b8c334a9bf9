//! Close means closed: no process, no profile and no cookie is left.

use std::thread;

use tabhand_tests::Site;

use crate::{
    own_chrome::OwnChrome,
    shell::{Shell, eventually, signal},
};

#[test]
fn fifty_cycles_of_stop_and_signals_leave_no_process_and_no_profile() {
    let shell = Shell::new();
    for end in ["stop", "KILL", "TERM", "KILL", "HUP"].into_iter().cycle().take(50) {
        assert_eq!(shell.text(&["eval", "window.used ? 'old' : (window.used = 'new')"]), "new");
        assert_eq!(shell.temporary_profiles(), 1, "only the new browser's, before {end}");
        match end {
            "stop" => assert_eq!(shell.json(&["stop"])["stopped"], true),
            name => signal(name, shell.pid("pid")),
        }
        eventually(&format!("{end} leaves no process"), || shell.processes().is_empty());
        assert_eq!(shell.temporary_profiles(), usize::from(end == "KILL"), "after {end}");
    }
}

#[test]
fn eight_sessions_side_by_side_keep_their_cookies_apart_and_lose_them_at_stop() {
    let (shell, site) = (&Shell::new(), Site::start());
    let page = &site.url_on("localhost", "/cookies");
    let in_each = |work: &(dyn Fn(&str) + Sync)| {
        thread::scope(|scope| {
            for name in ["a", "b", "c", "d", "e", "f", "g", "h"] {
                scope.spawn(move || work(name));
            }
        });
    };
    let cookies = |name: &str| {
        shell.text(&["-s", name, "open", page, "--timeout", "120000"]);
        shell.text(&["-s", name, "get", "text"])
    };
    in_each(&|name| {
        assert_eq!(cookies(name), "none");
        shell.text(&["-s", name, "eval", &format!("document.cookie = '{name}=1; max-age=600'")]);
    });
    assert_eq!(shell.daemons().len(), 8);
    in_each(&|name| assert_eq!(cookies(name), format!("{name}=1")));
    in_each(&|name| drop(shell.text(&["-s", name, "stop"])));
    assert_eq!(cookies("a"), "none");
}

#[test]
fn a_dead_browser_is_reported_and_its_replacement_announced() {
    let (shell, site) = (Shell::new(), Site::start());
    let page = site.page("localhost", "<button>Go</button>");
    let kill = || {
        signal("KILL", shell.pid("browserPid"));
        eventually("it is missed", || shell.json(&["status"])["browserConnected"] == false);
    };
    assert!(shell.text(&["open", &page]).contains("@e1"));
    kill();
    shell.fails("browser_gone", &["get", "title"]);
    assert_eq!(shell.temporary_profiles(), 0);
    assert!(shell.json(&["get", "url"])["notice"].is_string());

    kill();
    let reopened = shell.text(&["open", &page]);
    assert!(reopened.starts_with("notice: the previous browser is gone"), "{reopened}");
    shell.fails("stale_ref", &["click", "@e1"]);
}

#[test]
fn stop_ends_a_frozen_browser() {
    let shell = Shell::new();
    shell.text(&["get", "url"]);
    signal("STOP", shell.pid("browserPid"));
    assert_eq!(shell.text(&["stop"]), "stopped");
    assert_eq!(shell.temporary_profiles(), 0);
    eventually("nothing is left", || shell.processes().is_empty());
}

#[test]
fn an_attached_browser_is_found_by_any_address_and_only_detached_from() {
    let (mut shell, site) = (Shell::new(), Site::start());
    let mut chrome = OwnChrome::start(&shell.path("config/chromium"));
    let (port, path) = (chrome.port.clone(), chrome.socket_path.clone());
    shell.text(&["--cdp", &port, "open", &site.page("localhost", "<title>First</title>")]);
    let second = shell.json(&["tab", "new", &site.page("localhost", "<title>Second</title>")]);
    let first = shell.json(&["tab", "list"])["tabs"][0]["targetId"].as_str().unwrap().to_owned();
    shell.fails("invalid_input", &["--local", "get", "title"]);
    // More than a WebSocket library accepts by default.
    assert_eq!(shell.text(&["eval", "'x'.repeat(17 << 20)"]).len(), 17 << 20);

    shell.env = vec![("XDG_CONFIG_HOME", shell.path("config").display().to_string())];
    let addresses = [
        "localhost:PORT",
        "http://127.0.0.1:PORT/",
        "ws://127.0.0.1:PORT",
        "ws://127.0.0.1:PORTPATH",
    ];
    let flags =
        addresses.map(|it| format!("--cdp={}", it.replace("PORT", &port).replace("PATH", &path)));
    for flag in flags.iter().map(String::as_str).chain(["--auto-connect"]) {
        assert_eq!(shell.text(&["-s", "b", flag, "--target-id", &first, "get", "title"]), "First");
        assert_eq!(shell.json(&["status"])["selectedTargetId"], second["targetId"]);
        assert_eq!(shell.json(&["-s", "b", "stop"])["stopped"], true);
    }
    shell.text(&["stop"]);
    assert!(chrome.is_running());
    assert_eq!(shell.json(&["--cdp", &port, "tab", "list"])["tabs"].as_array().unwrap().len(), 2);
}
