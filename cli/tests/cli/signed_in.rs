//! Profiles, saved state, and the hosts that a signed-in browser may reach.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::{Value, json};
use tabhand_tests::Site;

use crate::{
    own_chrome::OwnChrome,
    shell::{Shell, eventually, signal},
};

#[test]
fn a_profile_keeps_its_cookies_and_has_one_live_holder() {
    let (shell, site) = (Shell::new(), Site::start());
    let page = site.url_on("localhost", "/cookies");
    shell.text(&["--profile", "work", "open", &page]);
    shell.text(&["eval", "document.cookie = 'kept=1; max-age=600'"]);
    let refusal = shell.fails("blocked", &["-s", "b", "--profile", "work", "get", "url"]);
    assert!(refusal.contains(&shell.pid("browserPid").to_string()), "{refusal}");
    shell.text(&["stop"]);
    assert!(shell.text(&["--profile", "work", "open", &page]).contains("kept=1"));

    // Killed together, they leave every lock behind.
    for pid in [shell.pid("browserPid"), shell.pid("pid")] {
        signal("KILL", pid);
    }
    eventually("the daemon is gone", || shell.daemons().is_empty());
    assert!(shell.text(&["-s", "b", "--profile", "work", "open", &page]).contains("kept=1"));
}

#[test]
fn a_profile_that_another_chrome_holds_names_it_until_it_dies() {
    let shell = Shell::new();
    let chrome = OwnChrome::start(&shell.path("mine"));
    let refusal = shell.fails("blocked", &["--profile", "./mine", "get", "url"]);
    assert!(refusal.contains(&format!("process {}", chrome.pid())), "{refusal}");
    drop(chrome);
    assert_eq!(shell.text(&["--profile", "./mine", "get", "url"]), "about:blank");
}

#[test]
fn saved_state_signs_a_fresh_browser_in_to_every_origin_that_was_visited() {
    let (shell, site) = (Shell::new(), Site::start());
    let hosts = ["localhost", "127.0.0.1"];
    for host in hosts {
        shell.text(&["open", &site.url_on(host, "/sign-in")]);
        shell.text(&[
            "eval",
            &format!("localStorage.setItem('a \"key\"', '{host} </script>\\n😀')"),
        ]);
    }
    let file = shell.path("state.json");
    fs::write(&file, "anyone could read this").unwrap();
    let saved = shell.json(&["state", "save", "state.json"]);
    assert_eq!((&saved["cookies"], &saved["origins"]), (&json!(2), &json!(2)));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(shell.text(&["diff"]), "no change");
    shell.text(&["stop"]);

    let before = site.requests();
    shell.text(&["state", "load", "state.json"]);
    assert_eq!(site.requests(), before, "loading state asks the sites for nothing");
    assert_eq!(shell.json(&["tab", "list"])["tabs"].as_array().unwrap().len(), 1);
    for host in hosts {
        assert!(shell.text(&["open", &site.url_on(host, "/cookies")]).contains("token=t1"));
        let seen = shell.json(&["eval", "[document.cookie, localStorage.getItem('a \"key\"')]"]);
        assert_eq!(seen["result"], json!(["", format!("{host} </script>\n😀")]));
    }
}

#[test]
fn a_bad_state_file_is_refused_without_being_quoted_or_half_loaded() {
    let (shell, site) = (Shell::new(), Site::start());
    let cookie = json!({"name": "a", "value": "secret", "domain": "localhost", "path": "/"});
    let load = |code, state: Value| {
        fs::write(shell.path("bad.json"), state.to_string()).unwrap();
        assert!(!shell.fails(code, &["state", "load", "bad.json"]).contains("secret"));
    };
    shell.fails("not_found", &["state", "load", "bad.json"]);
    load("unsupported", json!({"version": 3, "cookies": [cookie]}));
    load("invalid_input", json!({"cookies": "secret"}));
    load("invalid_input", json!({"name": "a package.json"}));
    let local = json!({"origin": "file:///", "localStorage": []});
    load("invalid_input", json!({"cookies": [cookie], "origins": [local]}));
    assert!(shell.text(&["open", &site.url_on("localhost", "/cookies")]).contains("none"));
}

/// Tries every way to another host, on a browser that `flags` choose.
fn only_the_allowed_host_is_reached(shell: &Shell, flags: &[&str]) -> Site {
    let site = Site::start();
    let away = site.url_on("127.0.0.1", "/away");
    let redirect = site.url_on("localhost", &format!("/redirect?{away}"));
    let inner = site.page("localhost", &format!("<iframe src='{away}'></iframe>"));
    let page = site.page(
        "localhost",
        &format!(
            "<title>Home</title><a id=link href='{away}'>a</a> <a id=via href='{redirect}'>b</a>
             <a id=tab target=_blank href='{away}'>c</a>
             <button id=popup onclick=\"window.open('{away}', '', 'noopener')\">d</button>
             <form action='{away}' method=post><button id=post>e</button></form>
             <iframe src='{away}'></iframe><iframe src='{inner}'></iframe><img src='{away}'>"
        ),
    );
    let opened = shell.text(&[flags, &["--allow-host", "localhost", "open", &page]].concat());
    assert!(opened.contains("blocked") && opened.contains("127.0.0.1"), "{opened}");
    for url in [&away, &redirect, "file:///", &away.replace("127.0.0.1", "localhost@127.0.0.1")] {
        shell.fails("blocked", &["open", url]);
    }
    for target in ["#link", "#via", "#post", "#tab", "#popup"] {
        assert!(shell.fails("blocked", &["click", target]).contains("127.0.0.1"), "{target}");
    }
    let fetch =
        format!("fetch('{away}', {{mode: 'no-cors'}}).then(() => 'reached', () => 'refused')");
    let worker = format!(
        "new Promise(done => new Worker(URL.createObjectURL(new Blob([`{fetch}.then(postMessage)`])))
           .onmessage = event => done(event.data))"
    );
    assert_eq!([&fetch, &worker].map(|script| shell.text(&["eval", script])), ["refused"; 2]);
    assert_eq!(shell.text(&["get", "title"]), "Home");
    shell.fails("blocked", &["tab", "new", &redirect]);
    shell.fails("invalid_input", &["--allow-host", "127.0.0.1", "open", &away]);
    assert!(site.requests().iter().all(|it| it.starts_with("localhost/")), "{:?}", site.requests());
    site
}

#[test]
fn allow_host_holds_in_a_launched_browser_for_sockets_too() {
    let shell = Shell::new();
    let site = only_the_allowed_host_is_reached(&shell, &[]);
    shell.text(&["open", &site.url_on("localhost", "/")]);
    for host in ["localhost", "127.0.0.1"] {
        let url = site.url_on(host, "/socket").replace("http", "ws");
        shell.text(&[
            "eval",
            &format!("new Promise(done => new WebSocket('{url}').onclose = () => done())"),
        ]);
        assert_eq!(site.requests().contains(&format!("{host}/socket")), host == "localhost");
    }
}

#[test]
fn allow_host_holds_in_an_attached_browser() {
    let shell = Shell::new();
    let chrome = OwnChrome::start(&shell.path("mine"));
    only_the_allowed_host_is_reached(&shell, &["--cdp", &chrome.port]);
}
