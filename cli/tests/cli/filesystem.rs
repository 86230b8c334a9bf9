//! `cli-anything-browser`'s command lines, with only the program's name changed.

use serde_json::{Value, json};
use tabhand_tests::Site;

use crate::shell::Shell;

pub const PAGE: &str = "<meta charset=utf-8><title>Shop</title><nav><a href=/more>More</a></nav><main><h1>Basket</h1>
    <div><button>One</button><button>Two</button><button onclick='this.parentNode.remove()'>Close</button></div>
    <input aria-label=Coupon value=SPR><table><tr><th>Item<tr><td>Tea<tr><td>Jam</table></main>";

#[test]
fn every_command_line_runs_plain_and_as_json() {
    let (shell, site) = (Shell::new(), Site::start());
    let (first, url) = (site.page("localhost", "<h1>First</h1>"), site.page("localhost", PAGE));
    let (open_first, open) = (format!("page open {first}"), format!("page open {url}"));
    let status = |url: &str, directory, before, after, running| json!({"current_url": url, "working_dir": directory, "history_length": before, "forward_stack_length": after, "daemon_mode": running});
    // Each line, part of what it prints, and part of its JSON by JSON pointer.
    let lines: &[(&str, &str, &str, Value)] = &[
        ("session status", "daemon_mode: false", "", status("", "/", 0, 0, false)),
        ("session daemon-start", "started", "", json!({"daemon": "started"})),
        (&open_first, "First", "/url", json!(first)),
        (&open, "Basket", "/title", json!("Shop")),
        ("--daemon fs ls", "NAME        ROLE      PATH", "/entries/1/role", json!("landmark")),
        ("fs cd /main", "/main", "", json!({"path": "/main"})),
        ("fs pwd", "/main", "", json!({"path": "/main"})),
        (
            "page info",
            "working_dir: /main",
            "",
            json!({"url": url, "title": "Shop", "working_dir": "/main"}),
        ),
        ("session status", "history_length: 1", "", status(&url, "/main", 1, 0, true)),
        ("fs ls -lr -n 2 --offset 1 --type button", "\"Two\"", "/entries/1/label", json!("Close")),
        ("fs ls div[0] --count", "3", "/count", json!(3)),
        ("fs tree", "\n    button[1] \"Two\"", "/entries/2/path", json!("/main/div[0]/button[0]")),
        ("fs find --type cell", "\"Jam\"", "/matches/0/label", json!("Tea")),
        ("fs cat h1", "Basket", "/text", json!("Basket")),
        ("fs cat", "role: landmark", "/path", json!("/main")),
        (
            "fs grep two",
            "/main/div[0]/button[1]",
            "/matches/0/path",
            json!("/main/div[0]/button[1]"),
        ),
        ("fs grep more /", "/navigation/link[0]", "/count", json!(1)),
        ("fs table --format csv", "Item\nTea\nJam", "/rows", json!([["Tea"], ["Jam"]])),
        ("fs links /", "- [More](http", "/links/0/url", json!(site.url_on("localhost", "/more"))),
        ("act type input[0] ING", "SPRING", "/changes/0/node/value", json!("SPRING")),
        ("act click /main/div[0]/button[2]", "- button \"Close\"", "/clicked", json!(true)),
        ("page reload", "Close", "/url", json!(url)),
        ("fs pwd", "/", "", json!({"path": "/"})),
        ("page back", "First", "/url", json!(first)),
        ("session status", "forward_stack_length: 1", "", status(&first, "/", 0, 1, true)),
        ("page forward", "Basket", "/url", json!(url)),
        ("session daemon-stop", "stopped", "", json!({"daemon": "stopped"})),
        ("session status", "(no page)", "/daemon_mode", json!(false)),
    ];
    for (line, printed, ..) in lines {
        let text = shell.text(&line.split(' ').collect::<Vec<_>>());
        assert!(text.contains(printed), "{line}: {text}");
    }
    for (line, _, pointer, expected) in lines {
        let result = shell.json(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(result.pointer(pointer), Some(expected), "{line}: {result}");
    }
    assert!(shell.daemons().is_empty());
}

#[test]
fn a_notice_stays_out_of_the_output_that_a_program_reads() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["page", "open", &site.page("localhost", PAGE)]);
    shell.text(&["fs", "cd", "main/div"]);
    shell.text(&["act", "click", "Close"]);
    let output = shell.output(&["fs", "table", "--format", "csv", "-n", "1"]);
    assert_eq!(String::from_utf8_lossy(&output.stdout), "Item\nTea\n");
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "notice: the working directory /main/div[0] is gone; now in /main; \
         1 more: fs table '/main/table[0]' --format csv --limit 1 --offset 1\n"
    );
}

#[test]
fn url_rules_come_from_the_environment_of_each_command() {
    let (mut shell, site) = (Shell::new(), Site::start());
    let (url, refused) = (site.page("localhost", PAGE), site.url_on("127.0.0.1", "/refused"));
    shell.fails("invalid_input", &["page", "open", refused.trim_start_matches("http://")]);
    shell.fails("blocked", &["page", "open", "about:blank"]);
    assert!(shell.daemons().is_empty());

    shell.env = vec![("CLI_ANYTHING_BROWSER_BLOCK_PRIVATE", "1".into())];
    shell.text(&["session", "daemon-start"]);
    shell.fails("blocked", &["page", "open", &refused]);
    shell
        .fails("blocked", &["batch", &json!({"command": "page:open", "url": refused}).to_string()]);
    shell.env = vec![("CLI_ANYTHING_BROWSER_ALLOWED_SCHEMES", "https,about".into())];
    shell.fails("blocked", &["page", "open", &refused, "--allowed-schemes", "http"]);
    shell.fails("blocked", &["page", "open", "about:blank"]);
    shell.env.clear();
    assert_eq!(shell.json(&["page", "open", &url])["title"], "Shop");
    assert!(!site.requests().iter().any(|request| request.contains("refused")));
}
