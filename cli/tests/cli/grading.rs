//! `grade` over many runs, and `replay`.

use std::fs;

use serde_json::{Value, json};
use tabhand_tests::judge::{self, Answer, Judge};

use crate::shell::Shell;

/// Finds the task done, citing the page that these tests' runs end on.
const JUDGMENT: &str = r#"{
    "citations": [{"chunk": 0, "quote": "Order placed"}],
    "checks": {
        "criticalPoint": {"explanation": "Fine.", "result": "pass"},
        "constraints": {"explanation": "Fine.", "result": "pass"},
        "deliverable": {"explanation": "Fine.", "result": "pass"}
    },
    "criteria": [{
        "criterion": "Order", "explanation": "Half <b>done</b>.", "conditionMet": true,
        "evidenceInsufficient": false, "maxPoints": 2, "earnedPoints": 1
    }],
    "taskValidity": {"isAmbiguous": false, "isInvalid": false, "reason": ""},
    "firstPointOfFailure": null,
    "explanation": "The order shows.",
    "outcome": "supported"
}"#;

/// Writes a run of one step that ends on `page`, and passes by the rules if that says "placed".
pub fn write_run(shell: &Shell, folder: &str, page: &str) {
    let task = json!({"instruction": "Place the order", "checks": [{"textPresent": "placed"}]});
    let view = json!({"url": "http://shop.test/", "text": page});
    let entries = [
        json!({"format": "tabhand-run", "version": 1, "type": "start", "task": task}),
        json!({"type": "step", "command": "click", "params": {"selector": "@e1"}, "page": view}),
        json!({"type": "end", "answer": "It cost $18.00.", "page": view}),
    ];
    fs::create_dir_all(shell.path(folder)).unwrap();
    let lines = entries.map(|entry| format!("{entry}\n")).concat();
    fs::write(shell.path(folder).join("run.jsonl"), lines).unwrap();
}

fn lines(text: &[u8]) -> Vec<Value> {
    String::from_utf8_lossy(text).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The exit code, and each verdict's id and `outcomeSuccess`.
fn graded(shell: &Shell, line: &str) -> (i32, Value) {
    let output = shell.output(&line.split(' ').chain(["--json"]).collect::<Vec<_>>());
    let pair = |it: &Value| json!([it["id"], it["outcomeSuccess"]]);
    (output.status.code().unwrap(), lines(&output.stdout).iter().map(pair).collect())
}

fn read(shell: &Shell, file: &str) -> Value {
    serde_json::from_slice(&fs::read(shell.path(file)).unwrap()).unwrap()
}

#[test]
fn folders_are_searched_and_a_broken_run_is_counted_apart() {
    let shell = Shell::new();
    write_run(&shell, "runs/a/t10", "Order placed");
    write_run(&shell, "runs/a/t9", "Sold out");
    write_run(&shell, "runs/b/t9", "Order placed");
    write_run(&shell, "runs/broken", "");
    fs::write(shell.path("runs/broken/run.jsonl"), "{oops").unwrap();
    fs::write(shell.path("runs/notes.json"), "{}").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", shell.path("runs/a/loop")).unwrap();
    fs::write(
        shell.path("labels.csv"),
        "\u{feff}id;label\r\nt9;TRUE\r\n\r\nt10;pass\r\nbroken;0\r\n",
    )
    .unwrap();

    let all = json!([["t9", false], ["t10", true], ["runs/b/t9", true], ["broken", null]]);
    let line = "grade runs runs/b --labels labels.csv --summary out/s.json";
    assert_eq!(graded(&shell, line), (1, all));
    let summary = read(&shell, "out/s.json");
    assert_eq!((&summary["passRate"], &summary["ungraded"]), (&json!(2.0 / 3.0), &json!(1)));
    assert_eq!(summary["labels"]["falseNegativeIds"], json!(["t9"]));
    assert_eq!(summary["labels"]["excluded"], 1);

    let code = |rate| graded(&shell, &format!("grade runs/a/t9 runs/a/t10 --fail-under {rate}")).0;
    assert_eq!([code("0.5"), code("0.51"), code("80")], [0, 1, 2]);
    fs::write(shell.path("task.json"), r#"{"checks": [{"textPresent": "Sold out"}]}"#).unwrap();
    assert_eq!(graded(&shell, "grade runs/a/t9 --task task.json"), (0, json!([["t9", true]])));
}

#[test]
fn bad_arguments_are_refused_before_any_file_is_lost() {
    let shell = Shell::new();
    write_run(&shell, "run", "Order placed");
    fs::create_dir(shell.path("empty")).unwrap();
    fs::write(shell.path("mine.txt"), "my notes").unwrap();
    fs::write(shell.path("new.json"), r#"{"format": "tabhand-manifest", "version": 2}"#).unwrap();
    for (code, line, message) in [
        ("not_found", "grade run missing", "missing"),
        ("not_found", "grade empty", "no runs"),
        ("invalid_input", "grade run --out mine.txt", "mine.txt"),
        ("invalid_input", "grade run --html empty", "can't write"),
        ("invalid_input", "grade run --labels mine.txt", "headings"),
        ("usage", "grade run --labels mine.txt --html ./mine.txt", "two different files"),
        ("usage", "grade run --concurrency 0", "from 1 to"),
        ("usage", "grade run --images all", "recency"),
        ("invalid_input", "replay run/run.jsonl", "not a manifest"),
        ("unsupported", "replay new.json", "version 2"),
    ] {
        let said = shell.fails(code, &line.split(' ').collect::<Vec<_>>());
        assert!(said.contains(message), "{line}: {said}");
    }
    assert_eq!(fs::read_to_string(shell.path("mine.txt")).unwrap(), "my notes");
}

#[test]
fn a_rerun_asks_only_about_runs_that_are_ungraded_or_changed() {
    let (mut shell, judge) =
        (Shell::new(), Judge::start("openai", &[Answer::Body("ok", JUDGMENT)]));
    let url = judge.url();
    shell.env.push(("OPENAI_API_KEY", "test".into()));
    (0..6).for_each(|n| write_run(&shell, &format!("runs/{n}"), &format!("Order placed as no{n}")));
    let line =
        format!("grade runs --judge openai/m --base-url {url} --concurrency 2 --out v.jsonl");
    let asked = || {
        let about_a_run = |body: &Value| body.to_string().contains("Order placed");
        judge.log().received.drain(..).filter(|(_, _, body)| about_a_run(body)).count()
    };
    judge.log().refuses = Some("as no3");
    let (code, verdicts) = graded(&shell, &line);
    assert_eq!((code, &verdicts[3], &verdicts[4]), (1, &json!(["3", null]), &json!(["4", true])));
    assert!(asked() >= 6 && judge.log().most_at_once <= 2);

    // As a kill leaves it: the last verdict is half written.
    let whole = fs::read(shell.path("v.jsonl")).unwrap();
    fs::write(shell.path("v.jsonl"), &whole[..whole.len() - 40]).unwrap();
    write_run(&shell, "runs/0", "Order placed again");
    judge.log().refuses = None;
    assert_eq!((graded(&shell, &line).0, asked()), (0, 3));
    let stored = lines(&fs::read(shell.path("v.jsonl")).unwrap());
    assert!(stored.len() == 6 && stored.iter().all(|verdict| verdict["status"] == "graded"));
    assert_eq!((graded(&shell, &line).0, asked()), (0, 0));
    assert_eq!((graded(&shell, &format!("{line} --budget 9000")).0, asked()), (0, 6));
}

/// Writes the output of a batch that answers only for `ids`.
pub fn write_responses(shell: &Shell, ids: &[&str]) {
    let body: Value =
        serde_json::from_str(&judge::response_body("openai", "ok", JUDGMENT)).unwrap();
    let response = json!({"status_code": 200, "body": body});
    let line = |id: &&str| json!({"custom_id": id, "response": response}).to_string() + "\n";
    fs::write(shell.path("replies.jsonl"), ids.iter().map(line).collect::<String>()).unwrap();
}

#[test]
fn a_batch_is_graded_in_two_phases_and_replayed_after_a_move() {
    let shell = Shell::new();
    ["a", "b"].iter().for_each(|id| write_run(&shell, &format!("set/runs/{id}"), "Order placed"));
    let grade = "grade set/runs --judge openai/m --out v.jsonl";
    let requested = || {
        assert_eq!(graded(&shell, &format!("{grade} --emit-requests ask.jsonl")), (0, json!([])));
        let requests = lines(&fs::read(shell.path("ask.jsonl")).unwrap());
        requests.iter().map(|request| request["custom_id"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(requested().len(), 2);
    let answer = format!("{grade} --responses replies.jsonl --freeze set/m/frozen.json");
    write_responses(&shell, &["b"]);
    assert_eq!(graded(&shell, &answer), (1, json!([["a", null], ["b", true]])));
    assert_eq!(requested(), ["a"]);
    write_responses(&shell, &["a"]);
    let passes = json!([["a", true], ["b", true]]);
    assert_eq!(graded(&shell, &answer), (0, passes.clone()));

    fs::rename(shell.path("set"), shell.path("moved")).unwrap();
    let replay = "replay moved/m/frozen.json --summary s.json";
    assert_eq!(graded(&shell, replay), (0, passes));
    assert_eq!(read(&shell, "s.json")["changed"], json!({}));
    assert_eq!(graded(&shell, &format!("{replay} --pass-mode both --against v.jsonl")).0, 0);
    let summary = read(&shell, "s.json");
    assert_eq!(summary["changed"], json!({"configuration": ["a", "b"]}));
    let comparison = &summary["comparison"];
    assert_eq!((&comparison["onlyBefore"], &comparison["pValue"]), (&json!(2), &json!(0.5)));

    write_run(&shell, "moved/runs/a", "Order placed twice");
    fs::remove_dir_all(shell.path("moved/runs/b")).unwrap();
    assert_eq!(graded(&shell, replay).0, 1);
    assert_eq!(read(&shell, "s.json")["changed"], json!({"run": ["a", "b"]}));
}
