//! `suite run` and `suite compare`, with agents that are shell commands.

use std::fs;

use serde_json::{Value, json};
use tabhand_tests::Site;

use crate::shell::Shell;

/// Each trial that finds an earlier one's traces says so.
const PAGE: &str = "<h1>Shop</h1><button onclick=\"document.cookie = 'a=1'; localStorage.a = 1;
    this.outerHTML = '<p>Order placed'\">Buy</button><a href=/f?download=bill.txt>Bill</a>
    <script>if (document.cookie || localStorage.length) document.write('Used')</script>";

/// Writes a task for each id, which passes once the button is clicked in a fresh browser.
pub fn write_tasks(shell: &Shell, site: &Site, ids: &[&str]) {
    let url = site.add("/", PAGE);
    let checks = json!([{ "textPresent": "Order placed" }, { "textAbsent": "Used" }]);
    let task =
        |id| json!({ "id": id, "instruction": "Buy $(it)", "initUrl": url, "checks": checks });
    let lines: Vec<_> = ids.iter().map(|id| task(id).to_string()).collect();
    fs::write(shell.path("tasks.jsonl"), lines.join("\n")).unwrap();
}

pub fn arguments<'a>(agent: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    let out = if more.contains(&"--out") { &[][..] } else { &["--out", "out"] };
    [&["suite", "run", "tasks.jsonl", "--agent", agent], out, more].concat()
}

pub fn verdicts(shell: &Shell) -> Vec<Value> {
    let text = fs::read_to_string(shell.path("out/verdicts.jsonl")).unwrap_or_default();
    text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

fn read(shell: &Shell, name: &str) -> String {
    fs::read_to_string(shell.path(name)).unwrap()
}

#[test]
fn trials_are_played_apart_added_up_reported_and_compared() {
    let (shell, site) = (Shell::new(), Site::start());
    write_tasks(&shell, &site, &["good", "flaky", "<b>&/bad"]);
    let agent = "case $TABHAND_TASK_ID$TABHAND_TRIAL in good?|flaky1)
        tabhand batch 'click text=Buy' 'click text=Bill' >&2;; esac; cat";
    let more = ["--trials", "2", "--junit", "ci/junit.xml", "--screenshots"];
    let summary = shell.json(&arguments(agent, &more));
    assert_eq!((&summary["passRate"], &summary["flaky"]), (&json!(0.5), &json!(["flaky"])));
    assert_eq!(summary["steps"]["max"], 2);
    assert_eq!(serde_json::from_str::<Value>(&read(&shell, "out/summary.json")).unwrap(), summary);
    let trials = verdicts(&shell);
    let outcomes: Vec<_> = trials.iter().map(|it| it["outcomeSuccess"] == true).collect();
    assert_eq!(outcomes, [true, true, true, false, false, false]);
    assert_eq!((&trials[3]["taskId"], &trials[3]["trial"]), (&json!("flaky"), &json!(2)));
    assert!(trials[0]["effort"]["charactersRead"].as_u64().unwrap() > 20);
    assert!(read(&shell, "out/runs/good-2/run.jsonl").contains(r#""answer":"Buy $(it)""#));
    assert_eq!(read(&shell, "out/runs/good-2/downloads/bill.txt"), "ok");
    let junit = read(&shell, "ci/junit.xml");
    assert!(junit.contains(r#"tests="6" failures="3""#) && junit.contains("&lt;b&gt;&amp;/bad"));
    assert_eq!((shell.processes(), shell.temporary_profiles()), (vec![], 0));

    // The runs stand by themselves.
    assert!(shell.text(&["grade", "out/runs"]).contains("3 passed, 3 failed"));

    let requests = site.requests().len();
    let again = shell.output(&arguments(agent, &["--trials", "2", "--fail-under", "0.6"]));
    let text = String::from_utf8_lossy(&again.stdout);
    assert!(
        text.contains("6 trials of 6 kept") && text.contains("pass@2 66.7%, pass^2 33.3%"),
        "{text}"
    );
    assert_eq!((again.status.code(), site.requests().len()), (Some(1), requests));
    assert!(shell.fails("invalid_input", &arguments("true", &[])).contains("another agent"));

    shell.text(&arguments(
        "test $TABHAND_TASK_ID = good || tabhand click text=Buy",
        &["--out", "new"],
    ));
    let compared = shell.text(&["suite", "compare", "out", "new", "--fail-on", "worse"]);
    assert!(compared.contains("broken good  2 of 2 → 0 of 1"), "{compared}");
    assert!(compared.contains("2 fixed, 1 broken\nthe difference is within chance"), "{compared}");
    assert!(
        !shell.output(&["suite", "compare", "out", "new", "--fail-on", "broken"]).status.success()
    );

    shell.text(&["open", &site.page("localhost", &read(&shell, "out/report.html"))]);
    assert!(shell.text(&["get", "text", "css=.grid"]).contains("<b>&/bad"));
    shell.text(&["click", "role=link[name='flaky, trial 2: fail']"]);
    assert!(shell.text(&["get", "text", "css=h2"]).contains("flaky-2"));
}

#[test]
fn an_agent_gets_neither_its_checks_nor_the_recording_nor_the_options() {
    let (shell, site) = (Shell::new(), Site::start());
    write_tasks(&shell, &site, &["a"]);
    let agent = "for words in stop 'stop --force' 'record stop' 'record start elsewhere' \
            '--headed snapshot' '--allow-host example.com snapshot'; do
          tabhand --json $words
        done > refusals
        tabhand --json batch 'record stop' >> refusals
        { env; cat out/runs/a-1/run.jsonl out/verdicts.jsonl $TABHAND_MCP_CONFIG; } > seen
        tabhand click text=Buy";
    assert_eq!(shell.json(&arguments(agent, &[]))["passed"], 1);
    let refusals = read(&shell, "refusals");
    assert_eq!(refusals.matches("\"blocked\"").count(), 7, "{refusals}");
    let seen = read(&shell, "seen");
    assert!(seen.contains("Buy $(it)") && !seen.contains("Order placed"), "{seen}");
    assert!(read(&shell, "out/runs/a-1/run.jsonl").contains("textAbsent"));
}

#[test]
fn each_trial_follows_its_set_up_and_starts_signed_in() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["open", &site.url("/sign-in")]);
    shell.text(&["state", "save", "login.json"]);
    let checks = json!([{ "textPresent": "token=t1" }]);
    let url = site.url("/cookies");
    let task = json!({ "instruction": "Look", "initUrl": url, "checks": checks });
    fs::write(shell.path("tasks.jsonl"), task.to_string()).unwrap();
    let more = ["--state", "login.json", "--trials", "2", "--setup", "touch ready-$TABHAND_TRIAL"];
    assert_eq!(shell.json(&arguments("rm ready-$TABHAND_TRIAL", &more))["passed"], 2);
}

#[test]
fn a_bad_task_file_is_refused_by_its_line_before_anything_starts() {
    let shell = Shell::new();
    let first = r#"{"id": "a", "instruction": "Go"}"#;
    for (second, cause) in [
        (first, "line 1 has the id"),
        (r#"{"id": "b"}"#, "no `instruction`"),
        (r#"{"id": "b", "instruction": "Go", "checks": [{"txetPresent": "x"}]}"#, "txetPresent"),
        (r#"{"id": "b", "instruction": "Go", "initUrl": "http://"}"#, "http://"),
        (r#"{"id": "b" "instruction"}"#, "line 3"),
    ] {
        fs::write(shell.path("tasks.jsonl"), format!("\u{feff}{first}\r\n\r\n{second}\r\n"))
            .unwrap();
        let output = shell.output(&arguments("touch ran", &[]));
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.contains("line 3") && error.contains(cause), "{error}");
        assert!(
            !output.status.success() && !shell.path("out").exists() && !shell.path("ran").exists()
        );
    }
    fs::write(shell.path("tasks.jsonl"), first).unwrap();
    assert!(shell.fails("usage", &arguments("true", &["--trials", "0"])).contains("--trials"));
}
