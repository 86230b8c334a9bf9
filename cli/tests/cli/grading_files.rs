//! The files that `grade` is given, as people and their tools write them.

use std::fs;

use serde_json::{Value, json};

use crate::{
    grading::{write_responses, write_run},
    shell::Shell,
};

fn write(shell: &Shell, name: &str, content: impl AsRef<[u8]>) {
    fs::write(shell.path(name), content).unwrap();
}

/// All that a command prints, whether or not it fails.
pub fn printed(shell: &Shell, args: &[&str]) -> String {
    let output = shell.output(args);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_task_that_would_lose_a_check_is_refused_by_its_key_or_line() {
    let shell = Shell::new();
    write_run(&shell, "run", "Commande refusée");
    for (task, cause) in [
        (
            &b"{\"checks\":\n[{\"textAbsent\": \"refus\xe9e\"}]}"[..],
            "task.json, line 2: the text is not UTF-8",
        ),
        (br#"{"expectedAnswer": "18", "textPresent": "Saved"}"#, "`textPresent` is a check"),
        (br#"{"expectedAnswer": "18", "answer": {"number": 1}}"#, "`answer` is a check"),
        (
            br#"{"checks": [{"textPresent": "a", "textPresent": "b"}]}"#,
            "\"textPresent\" is given twice",
        ),
        (br#"{"expectedAnswer": "1", "expected_answer": "2"}"#, "`expectedAnswer` is given twice"),
        (br#"{"checks": [{"request": {"ulr": "*"}}]}"#, "no key \"ulr\": use method, url"),
        (
            br#"{"checks": [{"answer": {"equals": "a", "tolerance": 1}}]}"#,
            "`tolerance` goes with `number`",
        ),
    ] {
        write(&shell, "task.json", task);
        let error = shell.fails("invalid_input", &["grade", "run", "--task", "task.json"]);
        assert!(error.contains(cause), "{error}");
    }
    write(&shell, "labels.csv", b"id,label\ncaf\xe9,1");
    assert!(
        shell
            .fails("invalid_input", &["grade", "run", "--labels", "labels.csv"])
            .contains("line 2")
    );
}

#[test]
fn a_task_may_be_inline_and_a_list_of_one_is_matched_by_its_id() {
    let shell = Shell::new();
    write_run(&shell, "run", "Order placed");
    let task = r#"{"id": "other", "checks": [{"textPresent": "Saved"}]}"#;
    write(&shell, "one.jsonl", task);
    for (task, success) in [(task, false), (&format!("[{task}]"), true), ("one.jsonl", true)] {
        assert_eq!(
            shell.json(&["grade", "run", "--task", task])["outcomeSuccess"],
            success,
            "{task}"
        );
    }
}

#[test]
fn a_run_is_read_as_an_array_and_refused_if_joined_or_not_text() {
    let shell = Shell::new();
    write_run(&shell, "run", "Order placed é");
    let journal = fs::read_to_string(shell.path("run/run.jsonl")).unwrap();
    let array = format!("[{}]", journal.trim().replace('\n', ",")).replace(":1,", ":1.0,");
    let latin: Vec<_> = journal.chars().map(|c| c as u8).collect();
    for (content, said) in [
        (array.into_bytes(), "1 passed"),
        (journal.repeat(2).into_bytes(), "entry 4 belongs to another run"),
        (latin, "line 2: the text is not UTF-8"),
        (journal.replace("\"step\"", "\"stpe\"").into_bytes(), "entry 2 is of an unknown type"),
    ] {
        write(&shell, "run/run.jsonl", content);
        let text = printed(&shell, &["grade", "run"]);
        assert!(text.contains(said), "{text}");
    }
}

#[test]
fn a_good_reply_wins_and_labels_come_from_a_data_frame() {
    let shell = Shell::new();
    ["a", "b"].iter().for_each(|id| write_run(&shell, &format!("runs/{id}"), "Order placed"));
    write_responses(&shell, &["a", "b"]);
    let replies = fs::read_to_string(shell.path("replies.jsonl")).unwrap();
    let error = json!({ "custom_id": "a", "response": null, "error": { "message": "expired" } });
    write(&shell, "replies.jsonl", format!("[{},{error}]", replies.trim().replace('\n', ",")));
    for labels in [
        "task_id,label\na,1.0\nb,NA",
        r#"[{"task_id": "a", "label": 1}, {"task_id": "b", "label": NaN}]"#,
    ] {
        write(&shell, "labels", labels);
        shell.text(&[
            "grade",
            "runs",
            "--responses",
            "replies.jsonl",
            "--labels",
            "labels",
            "--summary",
            "s",
        ]);
        let summary: Value = serde_json::from_slice(&fs::read(shell.path("s")).unwrap()).unwrap();
        let labels = &summary["labels"];
        assert_eq!(
            json!([summary["passed"], labels["compared"], labels["unlabelled"]]),
            json!([2, 1, 1])
        );
    }
}

#[test]
fn the_totals_say_what_the_pass_rate_leaves_out() {
    let shell = Shell::new();
    write_run(&shell, "runs/a", "Sold out");
    write_run(&shell, "runs/b", "Service unavailable");
    write(&shell, "runs/other.json", r#"{"trace": []}"#);
    let text = shell.text(&["grade", "runs"]);
    for said in [
        "over all 2 runs: 0.0% passed",
        "it lies from 0.0% to 50.0%",
        "skipped: 1 (runs/other.json)",
    ] {
        assert!(text.contains(said), "{text}");
    }
}
