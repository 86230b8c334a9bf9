//! `record start` and `record stop`, and grading what they wrote.

use std::fs;

use serde_json::{Value, json};
use tabhand_tests::Site;

use crate::shell::{Shell, eventually, signal};

const BASKET: &str = include_str!("../../../examples/grading/basket.html");
const TASK: &str = include_str!("../../../examples/grading/task.json");

fn journal(shell: &Shell, run: &str) -> Vec<Value> {
    let text = fs::read_to_string(shell.path(run).join("run.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_recorded_run_passes_and_its_twin_with_the_same_answer_fails() {
    let (shell, site) = (Shell::new(), Site::start());
    let basket = site.page("localhost", BASKET);
    fs::write(shell.path("task.json"), TASK).unwrap();
    for (run, coupon) in [("runs/good", "SPRING"), ("runs/twin", "WINTER")] {
        shell.text(&["record", "start", run, "--task", "task.json", "--screenshots"]);
        assert!(shell.fails("invalid_input", &["record", "start"]).contains("already recording"));
        shell.text(&["open", &basket]);
        shell.fails("not_found", &["click", "#nothing"]);
        shell.text(&["batch", &format!("fill input {coupon}"), "click button"]);
        shell.text(&["screenshot", "--path", "own.png"]);
        let stopped = shell.json(&["record", "stop", "--answer", "The total is $18.00."]);
        assert_eq!((&stopped["steps"], &stopped["recording"]), (&json!(5), &json!(false)));
    }
    let entries = journal(&shell, "runs/good");
    let commands: Vec<_> = entries.iter().filter_map(|entry| entry["command"].as_str()).collect();
    assert_eq!(commands, ["open", "click", "fill", "click", "screenshot"]);
    assert!(entries[2]["error"].as_str().unwrap().starts_with("not_found"));
    assert!(entries[4]["page"]["text"].as_str().unwrap().contains("Coupon applied"));
    let picture =
        |at: &Value| fs::read(shell.path("runs/good").join(at.as_str().unwrap())).unwrap();
    assert!(picture(&entries[4]["page"]["screenshot"]).starts_with(b"\xff\xd8"));
    assert!(picture(&entries[5]["image"]).starts_with(b"\x89PNG"));

    assert_eq!(shell.json(&["grade", "runs/good"])["outcome"], "supported");
    assert_eq!(shell.json(&["grade", "runs/twin"])["outcome"], "contradicted");
    assert!(shell.text(&["evidence", "runs/good"]).contains("Coupon applied"));
    // The twin began on the page that the good run left.
    assert!(!shell.text(&["evidence", "runs/twin"]).contains("Coupon applied"));
    assert!(
        shell.fails("invalid_input", &["record", "start", "runs/good"]).contains("holds a run")
    );
    assert_eq!(journal(&shell, "runs/good"), entries);
    shell.fails("not_found", &["record", "stop"]);
}

#[test]
fn a_password_is_nowhere_in_a_run() {
    let (shell, site) = (Shell::new(), Site::start());
    let form = "<form><input name=u><input name=p type=password oninput='o.value=value'>\
        <output id=o></output><button>Go</button></form><input id=pin type=password>";
    let secret = "hunter \"2\"&";
    shell.text(&["record", "start", "run", "--instruction", &format!("Sign in with {secret}")]);
    shell.text(&["open", &site.page("localhost", form)]);
    shell.fails("not_found", &["fill", "#mistyped", "hunter-unsent"]);
    shell.text(&["batch", "fill [name=u] ada", "fill #pin q7", "press Z --selector #pin"]);
    shell.text(&["fill", "[name=p]", secret]);
    shell.text(&["click", "button"]);
    shell.text(&["record", "stop", "--answer", &format!("I used {secret}")]);
    let text = fs::read_to_string(shell.path("run/run.jsonl")).unwrap();
    assert!(["hunter", "q7", "\"Z\""].iter().all(|leak| !text.contains(leak)), "{text}");
    assert!(text.contains("Sign in with ••••") && text.contains("?u=ada&p=••••"), "{text}");
}

#[test]
fn a_killed_run_opens_as_cut_short_and_a_crashed_browser_does_not_end_one() {
    let (shell, site) = (Shell::new(), Site::start());
    let basket = site.page("localhost", BASKET);
    shell.text(&["record", "start", "run", "--instruction", "Look"]);
    assert_eq!(shell.json(&["status"])["browserConnected"], false);
    shell.text(&["open", &basket]);
    signal("KILL", shell.pid("browserPid"));
    eventually("the browser is gone", || shell.json(&["status"])["browserConnected"] == false);
    shell.text(&["open", &basket]);
    signal("KILL", shell.pid("pid"));
    let execution = &shell.json(&["grade", "run"])["execution"];
    assert_eq!(execution["terminationReason"], "cut_short");
    assert_eq!(execution["steps"], 2);
}

#[test]
fn recording_leaves_a_late_change_for_the_caller_to_hear_of() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["open", &site.page("localhost", "<h1>Before</h1>")]);
    shell.text(&["record", "start", "run"]);
    shell.text(&["eval", "void (document.querySelector('h1').textContent = 'After')"]);
    assert!(journal(&shell, "run")[0]["page"]["text"].as_str().unwrap().contains("Before"));
    assert!(journal(&shell, "run")[1]["page"]["text"].as_str().unwrap().contains("After"));
    assert!(shell.text(&["diff"]).contains("After"));
}
