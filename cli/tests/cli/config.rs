//! `tabhand.toml`.

use std::fs;

use serde_json::json;
use tabhand_tests::Site;

use crate::shell::Shell;

fn with_file(found: impl AsRef<[u8]>) -> Shell {
    let shell = Shell::new();
    fs::write(shell.path("tabhand.toml"), found).unwrap();
    shell
}

fn write_users_file(shell: &Shell, content: &str) {
    fs::create_dir_all(&shell.home).unwrap();
    fs::write(shell.home.join("tabhand.toml"), content).unwrap();
}

#[test]
fn a_flag_beats_the_environment_which_beats_the_files() {
    let mut shell = Shell::new();
    let session = |shell: &Shell, flags: &[&str]| {
        shell.json(&[flags, &["status"]].concat())["session"].take()
    };
    write_users_file(&shell, "session = 'users'");
    assert_eq!(session(&shell, &[]), "users");
    fs::write(shell.path("tabhand.toml"), "version = 1\nsession = 'found'\njson = true").unwrap();
    assert!(shell.text(&["status"]).contains(r#""session":"found""#));
    assert_eq!(session(&shell, &["--no-config"]), "default");
    fs::write(shell.path("other.toml"), "session = 'named'").unwrap();
    assert_eq!(session(&shell, &["--config", "other.toml"]), "named");
    shell.env.push(("TABHAND_SESSION", "variable".into()));
    assert_eq!(session(&shell, &[]), "variable");
    assert_eq!(session(&shell, &["-s", "flag"]), "flag");

    write_users_file(&shell, "chrome = '/no/users-chrome'");
    shell.env.push(("TABHAND_CHROME", String::new()));
    assert!(shell.fails("not_found", &["get", "url"]).contains("users-chrome"));
    shell.env.push(("TABHAND_CHROME", "/no/variables-chrome".into()));
    assert!(shell.fails("not_found", &["get", "url"]).contains("variables-chrome"));
}

#[test]
fn defaults_start_a_session_and_never_clash_with_a_running_one() {
    let shell = with_file(
        "remote = true\nregion = 'eu-central-1'\ndeny = 'hover'\n[snapshot]\ninteractive = true",
    );
    write_users_file(&shell, "deny = ['eval']\nheaded = true");
    let site = Site::start();
    shell.text(&[
        "--local",
        "--headless",
        "open",
        &site.add("/", "<p>Prose</p><button>Go</button>"),
    ]);
    for command in [&["snapshot"][..], &["batch", "snapshot"]] {
        let shown = shell.text(command);
        assert!(shown.contains("Go") && !shown.contains("Prose"), "{shown}");
    }
    shell.fails("blocked", &["eval", "1"]);
    shell.fails("blocked", &["hover", "button"]);
}

#[test]
fn a_table_gives_a_required_flag_and_a_session_option() {
    let shell = with_file("[suite.run]\nagent = ' '\nheadless = true");
    let run = ["suite", "run", "tasks.jsonl", "--config=tabhand.toml"];
    assert!(shell.fails("usage", &run).contains("--agent is empty"));
    // Other commands go on working beside a table that isn't trusted.
    assert_eq!(shell.json(&["status"])["browserConnected"], json!(false));
}

#[test]
fn a_found_file_names_no_program_and_lifts_no_guard() {
    let (suite, grade) = (&["suite", "run", "t"][..], &["grade", "runs"][..]);
    for (found, command, named) in [
        ("chrome = './evil'", &["status"][..], "`chrome`"),
        ("chrome-arg = '--renderer-cmd-prefix=./evil'", &["status"], "`chrome-arg`"),
        ("backend = 'browse'", &["status"], "`backend`"),
        ("auto-connect = true", &["status"], "`auto-connect`"),
        ("proxy = 'proxy.test:1'", &["status"], "`proxy`"),
        ("read-only = false", &["status"], "loosen your own file with `read-only`"),
        ("remote = true", &["status"], "loosen your own file with `remote`"),
        ("allow-host = []", &["status"], "loosen your own file with `allow-host`"),
        (
            "allow-host = ['a.test', 'c.test']",
            &["status"],
            "loosen your own file with `allow-host`",
        ),
        ("[mcp]\nread-only = false", &["mcp"], "loosen your own file with `read-only`"),
        ("[mcp]\nallow-any-file = true", &["mcp"], "`allow-any-file`"),
        ("[suite.run]\nagent = './evil'", suite, "`agent`"),
        ("[suite.run]\nsetup = './evil'", suite, "`setup`"),
        ("[grade]\nbase-url = 'http://judge.test'", grade, "`base-url`"),
        ("[grade]\nhtml = '../report.html'", grade, "`html`"),
        ("[grade]\nout = '.git/config'", grade, "`out`"),
    ] {
        let shell = with_file(found);
        write_users_file(&shell, "read-only = true\nallow-host = ['a.test', 'b.test']");
        let message = shell.fails("blocked", command);
        assert!(message.starts_with("tabhand.toml: ") && message.contains(named), "{message}");
    }
}

#[test]
fn a_mistake_is_named_without_its_value() {
    for (found, code, named) in [
        ("haeded = true", "usage", "unknown key \"haeded\""),
        ("[grade]\njudg = 'rules'", "usage", "[grade]: unknown key \"judg\""),
        ("[suite.walk]", "usage", "unknown table \"suite.walk\""),
        ("[suite]\ntrials = 2", "usage", "[suite] is not a command"),
        ("[click]\nheaded = true", "usage", "`headed` is not this command's own"),
        ("timeout = 'SECRET'", "usage", "`timeout` must be a whole number"),
        ("remote-timeout = 5", "usage", "from 60 to 21600"),
        ("\nhttp-auth = a=b:SECRET", "invalid_input", "line 2"),
        ("version = 2", "unsupported", "version is 2"),
    ] {
        let shell = with_file(found);
        let message = shell.fails(code, &["status"]);
        assert!(message.contains(named) && !message.contains("SECRET"), "{message}");
        assert!(shell.text(&["status", "--help"]).contains("--no-config"));
    }
    Shell::new().fails("not_found", &["status", "--config", "missing.toml"]);
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let text = "\u{feff}# Ours\r\nsession = \"Zoë\"\r\n";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        assert_eq!(with_file(bytes).json(&["status"])["session"], "Zoë");
    }
    assert!(
        with_file(b"session = 'Zo\xeb'").fails("invalid_input", &["status"]).contains("not UTF-8")
    );
}
