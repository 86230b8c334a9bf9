//! One daemon a session: its start, its socket, its clients and its end.

use std::{
    fs,
    io::{Read, Write},
    os::unix::{
        fs::PermissionsExt,
        net::{UnixListener, UnixStream},
    },
    process::{Command, Stdio},
    thread,
};

use tabhand_tests::Site;

use crate::shell::{Shell, eventually, signal};

#[test]
fn twenty_first_commands_at_once_over_a_stale_socket_make_one_daemon() {
    let shell = Shell::new();
    drop(UnixListener::bind(shell.socket()).unwrap());
    let count = || shell.text(&["eval", "window.n = (window.n ?? 0) + 1"]).parse().unwrap();
    let mut counts: Vec<u32> = thread::scope(|scope| {
        let callers: Vec<_> = (0..20).map(|_| scope.spawn(count)).collect();
        callers.into_iter().map(|caller| caller.join().unwrap()).collect()
    });
    counts.sort();
    assert_eq!(counts, (1..=20).collect::<Vec<_>>());
    assert_eq!((shell.daemons(), shell.temporary_profiles()), (vec![shell.pid("pid")], 1));
}

#[test]
fn the_daemon_keeps_none_of_its_starters_handles_and_only_its_owner_can_reach_it() {
    let shell = Shell::new();
    // `output` returns only when every copy of the two pipes has closed.
    let output = Command::new("sh")
        .args(["-c", "\"$0\" get url 7>&1 8>&2", env!("CARGO_BIN_EXE_tabhand")])
        .env("TABHAND_HOME", &shell.home)
        .output()
        .unwrap();
    assert_eq!(output.stdout, b"about:blank\n");
    let socket = shell.socket();
    for private in [&socket, socket.parent().unwrap()] {
        assert_eq!(fs::metadata(private).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn a_long_home_and_an_odd_name_work() {
    let mut shell = Shell::new();
    shell.home = shell.path(&"long/".repeat(40));
    let name = "../Work / 日本 -x";
    shell.env = vec![("TABHAND_SESSION", name.into())];
    shell.text(&["eval", "window.kept = 7"]);
    assert_eq!(shell.text(&["eval", "kept"]), "7");
    assert_eq!(shell.json(&["-s", "other", "status"])["browserConnected"], false);
    let socket = shell.socket();
    assert_eq!(shell.json(&["stop"]), serde_json::json!({"stopped": true, "session": name}));
    assert!(!socket.exists());
}

#[test]
fn a_client_that_goes_away_cancels_its_command() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["open", &site.page("localhost", "<title>Free</title>")]);
    let endless = ["eval", "fetch('/begun'), new Promise(() => {})", "--timeout", "3600000"];
    let mut client = shell.command(&endless).stdout(Stdio::null()).spawn().unwrap();
    eventually("the command runs", || site.requests().contains(&"localhost/begun".into()));
    assert_eq!(shell.json(&["status"])["browserConnected"], true);
    client.kill().unwrap();
    client.wait().unwrap();
    assert_eq!(shell.text(&["get", "title"]), "Free");
}

#[test]
fn stop_fails_a_running_command() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["open", &site.page("localhost", "")]);
    thread::scope(|scope| {
        let endless = ["eval", "fetch('/begun'), new Promise(() => {})", "--timeout", "3600000"];
        let shell = &shell;
        scope.spawn(move || shell.fails("browser_gone", &endless));
        eventually("the command runs", || site.requests().contains(&"localhost/begun".into()));
        assert_eq!(shell.text(&["stop"]), "stopped");
    });
}

#[test]
fn an_idle_daemon_stops_and_the_next_one_keeps_its_options_and_says_so() {
    let mut shell = Shell::new();
    shell.env = vec![("TABHAND_IDLE_TIMEOUT", "0.2".into())];
    let agent = ["eval", "navigator.userAgent"];
    shell.text(&[&agent[..], &["--chrome-arg", "--user-agent=mine"]].concat());
    eventually("it stops", || shell.processes().is_empty());
    assert_eq!(shell.temporary_profiles(), 0);

    shell.env.clear();
    let output = shell.output(&agent);
    assert_eq!(output.stdout, b"mine\n");
    assert!(String::from_utf8(output.stderr).unwrap().contains("closed after being idle"));
    shell.text(&["stop"]);
    let fresh = shell.json(&agent);
    assert!(fresh["result"] != "mine" && fresh["notice"].is_null(), "{fresh}");
}

#[test]
fn a_daemon_makes_way_for_another_version_and_for_nothing_else() {
    let shell = Shell::new();
    shell.text(&["get", "url"]);
    let (old, socket) = (shell.pid("pid"), shell.socket());
    let send = |request: &str| {
        let (mut stream, mut answer) = (UnixStream::connect(&socket).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    assert_eq!(send("not a request\n"), "");
    assert!(
        send("{\"version\":\"99.0.0\",\"intent\":\"status\",\"call\":0}\n").contains("running")
    );
    assert_eq!(shell.pid("pid"), old);

    assert_eq!(send("{\"version\":\"99.0.0\",\"intent\":\"run\",\"call\":0}\n"), "");
    let notice = shell.json(&["get", "url"])["notice"].to_string();
    assert!(notice.contains("another version"), "{notice}");
    assert_ne!(shell.pid("pid"), old);
    assert_eq!((shell.daemons().len(), shell.temporary_profiles()), (1, 1));
}

#[test]
fn force_ends_a_frozen_daemon_and_its_frozen_browser() {
    let shell = Shell::new();
    shell.text(&["get", "url"]);
    for pid in [shell.pid("browserPid"), shell.pid("pid")] {
        signal("STOP", pid);
    }
    assert_eq!(shell.json(&["stop", "--force"])["stopped"], true);
    assert_eq!(shell.temporary_profiles(), 0);
    eventually("nothing is left", || shell.processes().is_empty());
}

#[test]
fn a_daemon_whose_home_is_removed_ends() {
    let shell = Shell::new();
    shell.text(&["get", "url"]);
    fs::remove_dir_all(shell.home.join("sessions")).unwrap();
    eventually("nothing is left", || shell.processes().is_empty());
}
