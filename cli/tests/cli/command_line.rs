//! What is typed reaches the page, and files are the caller's.

use std::{fs, io::Write, process::Stdio};

use tabhand_tests::Site;

use crate::shell::Shell;

#[test]
fn help_lists_every_command_and_starts_nothing() {
    let shell = Shell::new();
    let (help, script) = (shell.text(&["--help"]), shell.text(&["completions", "bash"]));
    for command in shell.json(&["commands"])["commands"].as_array().unwrap() {
        let name = command["name"].as_str().unwrap();
        let words: Vec<_> = name.split(' ').collect();
        assert!(help.contains(&format!("\n  {name}")) && script.contains(words[0]), "{name}");
        let own = shell.text(&[&words[..], &["--help"]].concat());
        assert!(own.contains(&format!("Usage: tabhand {name}")), "{own}");
    }
    assert_eq!(shell.text(&["--version"]), concat!("tabhand ", env!("CARGO_PKG_VERSION")));
    assert_eq!(shell.json(&["status"])["browserConnected"], false);
    assert_eq!(shell.json(&["stop"])["stopped"], false);
    assert!(!shell.home.exists());
}

#[test]
fn awkward_values_reach_the_page() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["open", &site.page("localhost", "<input id=a value=old>")]);
    let values: [&[&str]; 5] =
        [&["-5"], &[""], &["--", "--json"], &["--", "--help"], &["- é 日本"]];
    for value in values {
        let plain = shell.text(&[&["fill", "#a"], value].concat());
        assert!(!plain.starts_with('{'), "{plain}");
        assert_eq!(shell.json(&["eval", "a.value"])["result"], *value.last().unwrap());
    }
}

#[test]
fn files_are_in_each_callers_own_directory() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["open", &site.page("localhost", "<input id=f type=file multiple>")]);
    let elsewhere = shell.path("elsewhere");
    fs::create_dir(&elsewhere).unwrap();
    let run = |args: &[&str]| {
        let output = shell.command(args).current_dir(&elsewhere).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    };
    let (first, second) = (run(&["screenshot"]), run(&["screenshot"]));
    assert_ne!(first, second);
    let stamp = first.strip_prefix(&format!("{}/screenshot-", elsewhere.display())).unwrap();
    assert_eq!(stamp.replace(|c: char| c.is_ascii_digit(), "0"), "00000000-000000.png");
    assert!(fs::read(&first).unwrap().starts_with(b"\x89PNG"));

    run(&["screenshot", "--path", "shots/a.png"]);
    run(&["upload", "#f", "shots/a.png", "--file", &second]);
    assert_eq!(shell.text(&["eval", "f.files.length + f.files[0].name"]), "2a.png");
    shell.fails("not_found", &["upload", "#f", "shots/a.png"]);
}

#[test]
fn a_batch_comes_from_arguments_or_standard_input() {
    let (shell, site) = (Shell::new(), Site::start());
    let open = format!("open {}", site.page("localhost", "<input id=a>"));
    let batch = shell.json(&["batch", &open, "fill #a 'two words'", "get value #a"]);
    assert_eq!(batch["results"][2]["value"], "two words");

    let mut piped =
        shell.command(&["batch"]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let lines = "# a comment\nfill #a one\n{\"command\": \"type\", \"text\": \"+\"}\n";
    piped.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    assert!(piped.wait().unwrap().success());
    shell.fails("usage", &["batch", "fill #a never", "clik #a"]);
    assert_eq!(shell.text(&["get", "value", "#a"]), "one+");
}
