//! Other tools' runs, in the shapes that their writers give them.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tabhand_host::{load_run, load_run_as_first_released};

use crate::{grading_files::printed, shell::Shell};

const PLACED: &str = r#"{"checks": [{"textPresent": "Order placed"}]}"#;

fn write(shell: &Shell, name: &str, lines: &[Value]) {
    fs::create_dir_all(shell.path(name).parent().unwrap()).unwrap();
    fs::write(shell.path(name), lines.iter().map(|it| format!("{it}\n")).collect::<String>())
        .unwrap();
}

fn assert_passes(shell: &Shell, path: &str, answer: &str) {
    let run = load_run(shell.path(path)).unwrap();
    assert_eq!((&*run.task.instruction, run.answer.as_deref()), ("Place the order", Some(answer)));
    let folder = path.split('/').next().unwrap();
    assert_eq!(
        shell.json(&["grade", folder, "--task", PLACED])["outcomeSuccess"],
        true,
        "{run:#?}"
    );
}

#[test]
fn browsergyms_pickles_are_read_and_never_run() {
    let shell = Shell::new();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/judging/pickled_run.py");
    assert!(Command::new("python3").arg(script).arg(shell.path("run")).status().unwrap().success());
    assert_passes(&shell, "run", "Done é");
    let step = load_run(shell.path("run")).unwrap().steps.remove(0);
    assert_eq!(
        (&*step.action, &*step.observations[0].text),
        ("click('7') on button 'Buy'", "http://shop.test/")
    );
    assert!(!shell.path("run/pwned").exists());

    let whole = fs::read(shell.path("run/step_1.pkl.gz")).unwrap();
    fs::write(shell.path("run/step_1.pkl.gz"), &whole[..whole.len() / 2]).unwrap();
    assert!(printed(&shell, &["grade", "run"]).contains("not a whole, gzipped pickle"));
}

#[test]
fn codex_responses_and_pydantic_transcripts_are_read() {
    let shell = Shell::new();
    let message = |role, kind, text| json!({"type": "message", "role": role, "content": [{"type": kind, "text": text}]});
    let items = [
        message("user", "input_text", "<environment_context>…</environment_context>"),
        message("user", "input_text", "Place the order"),
        json!({"type": "function_call", "name": "browser_click", "arguments": "{\"ref\":\"e1\"}", "call_id": "c"}),
        json!({"type": "function_call_output", "call_id": "c", "output": r#"[{"type":"text","text":"Order placed"}]"#}),
        message("assistant", "output_text", "Done"),
    ];
    let rollout = items.clone().map(|item| json!({"type": "response_item", "payload": item}));
    write(
        &shell,
        "codex/rollout.jsonl",
        &[&[json!({"type": "session_meta", "payload": {}})], &rollout[..]].concat(),
    );
    write(&shell, "responses/items.json", &[json!(items)]);
    let part = |kind, part| json!({"kind": kind, "parts": [part]});
    let messages = [
        part("request", json!({"part_kind": "user-prompt", "content": "Place the order"})),
        part(
            "response",
            json!({"part_kind": "tool-call", "tool_name": "python", "args": {"code": "click(3)"}, "tool_call_id": "c"}),
        ),
        part(
            "request",
            json!({"part_kind": "tool-return", "tool_name": "python", "content": "Order placed", "tool_call_id": "c"}),
        ),
    ];
    write(
        &shell,
        "use/result.json",
        &[json!({"status": "completed", "text": "Done", "messages": messages})],
    );
    for path in ["codex/rollout.jsonl", "responses/items.json", "use/result.json"] {
        assert_passes(&shell, path, "Done");
    }
}

#[test]
fn a_transcripts_task_and_linked_pages_are_found_and_a_frozen_one_still_replays() {
    let shell = Shell::new();
    let line = |role, content| json!({"type": role, "message": {"role": role, "content": content}});
    let mut caveat = line("user", json!("Caveat: these messages come from local commands."));
    caveat["isMeta"] = true.into();
    let result = "### Page\n- Page URL: http://shop.test/\n### Snapshot\n- [Snapshot](.playwright-mcp/page-1.yml)";
    write(
        &shell,
        "run/log.jsonl",
        &[
            caveat,
            line("user", json!("<command-name>/clear</command-name>")),
            line("user", json!("Place the order")),
            line(
                "assistant",
                json!([{"type": "tool_use", "id": "c", "name": "browser_click", "input": {}}]),
            ),
            line("user", json!([{"type": "tool_result", "tool_use_id": "c", "content": result}])),
            line("assistant", json!("Done")),
        ],
    );
    fs::create_dir(shell.path("run/.playwright-mcp")).unwrap();
    fs::write(shell.path("run/.playwright-mcp/page-1.yml"), "- status: Order placed").unwrap();
    assert_passes(&shell, "run/log.jsonl", "Done");

    // The first release took the caveat for the task, and froze the stamps of that reading.
    let then = load_run_as_first_released(&shell.path("run/log.jsonl")).unwrap();
    assert!(then.task.instruction.starts_with("Caveat"));
    let stamps = tabhand_host::evaluator(Default::default()).unwrap().stamps(&then);
    shell.text(&["grade", "run", "--freeze", "frozen.json"]);
    let mut frozen: Value =
        serde_json::from_slice(&fs::read(shell.path("frozen.json")).unwrap()).unwrap();
    frozen["runs"][0]["verdict"]["stamps"] = json!(stamps);
    write(&shell, "frozen.json", &[frozen]);
    assert!(!shell.text(&["replay", "frozen.json"]).contains("changed since"));
    let log = fs::read_to_string(shell.path("run/log.jsonl")).unwrap();
    fs::write(shell.path("run/log.jsonl"), log.replace("Done", "Failed")).unwrap();
    assert!(printed(&shell, &["replay", "frozen.json"]).contains("run changed since"));
}

#[test]
fn agent_reward_benchs_pictures_are_found_in_their_own_tree() {
    let shell = Shell::new();
    let picture = "screenshots/webarena/agent/webarena.7/screenshot_step_0.png";
    let step = json!({"axtree": "Shop", "screenshot_path": format!("trajectories/{picture}")});
    let run = "cleaned/webarena/agent/experiment/webarena.7.json";
    write(&shell, run, &[json!({"benchmark": "webarena", "goal": "Buy", "steps": [step]})]);
    write(&shell, picture, &[]);
    fs::write(shell.path(picture), b"\x89PNG").unwrap();
    let run = load_run(shell.path(run)).unwrap();
    assert_eq!(run.image(&run.steps[0].screenshots[0]).unwrap().unwrap().mime_type, "image/png");
}

#[test]
fn a_run_that_only_resembles_a_known_format_is_refused_by_name() {
    let shell = Shell::new();
    let steps = json!([{"url": "about:blank", "llm_calls": []}]);
    write(
        &shell,
        "runs/a.json",
        &[json!({"agent_answer": "7", "task": {"question": "?"}, "steps": steps})],
    );
    write(
        &shell,
        "runs/b.json",
        &[json!({"task": {"instruction": "?"}, "status": "ok", "steps": steps})],
    );
    let text = printed(&shell, &["grade", "runs"]);
    assert!(
        ["notte's", "no step has `actionName`", "2 ungraded"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}
