//! Importers and task files, on small examples. `SEEN` marks an observation, `CLAIM` the agent's
//! own words, and `LABEL` what must not be read at all.

use std::sync::Arc;

use serde_json::{Value, json};
use tabhand_base::{Code, Result};

use super::{journal::*, *};

const PNG: &str = "iVBORw0KGgoAAAANSUhEUgAA";

fn open(files: &[(&str, String)]) -> Result<Run> {
    import(Arc::new(files.iter().cloned().collect::<MemoryFolder>()), None, "folder")
}

/// Imports `files`, and checks the format, the provenance and the answer.
fn sorted(files: &[(&str, String)], format: Format, seen: usize) -> Run {
    let run = open(files).unwrap();
    let folder: MemoryFolder = files.iter().cloned().collect();
    assert_eq!((run.format, detect(&folder, Some(files[0].0)).unwrap()), (format, Some(format)));
    let observed: String = run.observations().map(|(_, seen)| &*seen.text).collect();
    assert_eq!(observed.matches("SEEN").count(), seen, "{run:#?}");
    assert!(!observed.contains("CLAIM") && !run.steps.iter().any(|s| s.action.contains("CLAIM")));
    assert!(!json!(run).to_string().contains("LABEL"));
    assert_eq!((run.answer.as_deref(), &*run.task.instruction), (Some("CLAIM it's done"), "Do it"));
    assert_eq!(
        open(&[("saved.json", json!(run).to_string())]).unwrap().steps.len(),
        run.steps.len()
    );
    run
}

fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

#[test]
fn a_journal_opens_wherever_it_was_cut() {
    let page =
        Some(View { url: "http://a/".into(), text: Some("SEEN é".into()), ..View::default() });
    let start = Entry::Start(Start { task: Task::new("Do it"), ..Start::default() }).line();
    let step = Entry::Step(Call { command: "click".into(), page, ..Call::default() }).line();
    let end = Entry::End(End { answer: Some("CLAIM it's done".into()), ..End::default() }).line();
    let whole = format!("{start}{step}{end}");
    assert_eq!(sorted(&[(FILE, whole.clone())], Format::Tabhand, 1).ending, Ending::Completed);
    for length in start.len()..whole.len() - 1 {
        let folder = MemoryFolder::from_iter([(FILE, &whole.as_bytes()[..length])]);
        assert_eq!(import(Arc::new(folder), None, "a").unwrap().ending, Ending::CutShort);
    }
    let newer = open(&[(FILE, whole.replace("\"version\":1", "\"version\":2"))]);
    assert_eq!(newer.unwrap_err().code, Code::Unsupported);
}

fn stagehand(screenshot: &str) -> [(&'static str, String); 1] {
    let content = json!([{"type": "text", "text": "SEEN 1"}, {"type": "image", "data": PNG}]);
    let steps = json!([{
        "actionName": "look",
        "reasoning": "CLAIM",
        "toolOutput": {"ok": true, "result": {"content": content}},
        "agentEvidence": {"modalities": [{"type": "text", "content": "CLAIM"}, {"type": "text", "content": "SEEN 2"}]},
        "probeEvidence": {"ariaTree": "SEEN 3", "screenshotPath": screenshot},
    }, {"actionName": "done", "actionArgs": {"reasoning": "CLAIM"}, "toolOutput": {"result": "CLAIM 2"}}]);
    let task = json!({"id": "mug", "instruction": "Do it"});
    [(
        "trajectory.json",
        json!({"task": task, "steps": steps, "finalAnswer": "CLAIM it's done"}).to_string(),
    )]
}

#[test]
fn stagehand_keeps_reasoning_apart_and_recovers_embedded_screenshots() {
    let run = sorted(&stagehand("gone.png"), Format::Stagehand, 3);
    let [shot] = &run.steps[0].screenshots[..] else { panic!("{run:#?}") };
    assert_eq!(
        (shot.taker, run.image(shot).unwrap().unwrap().mime_type),
        (Taker::Agent, "image/png")
    );
    assert_eq!((&*run.id, &*run.issues[0]), ("mug", "screenshots named but missing: 1"));
}

#[test]
fn an_image_path_may_not_leave_the_folder() {
    for path in ["../a.png", "a/../../a.png", "/a.png", "..\\a.png", "C:\\a.png", "file:///a.png"] {
        let error = open(&stagehand(path)).unwrap_err();
        assert!(error.message.contains("leaves the run's folder"), "{path}: {error}");
    }
}

#[test]
fn browser_use_gives_only_the_browser_state_and_tool_results() {
    let message = "<agent_history>\nCLAIM\n<browser_state>CLAIM</browser_state>\n</agent_history>\n\
        <user_request>\nDo it\n</user_request>\n<browser_state>\nSEEN 1\n</browser_state>";
    let actions =
        json!([{"extract": {}}, {"read_file": {"name": "CLAIM"}}, {"done": {"text": "CLAIM"}}]);
    let done =
        json!({"is_done": true, "extracted_content": "CLAIM it's done", "judgement": "LABEL"});
    let item = json!({
        "model_output": {"memory": "CLAIM", "action": actions},
        "result": [{"extracted_content": "SEEN 2"}, {"extracted_content": "CLAIM"}, done],
        "state": {"url": "http://a/", "screenshot_path": "/stale/step_1.png"},
        "state_message": message,
    });
    let files = [
        ("history.json", json!({"history": [item]}).to_string()),
        ("screenshots/step_1.png", String::new()),
    ];
    let run = sorted(&files, Format::BrowserUse, 2);
    assert_eq!(run.steps[0].screenshots[0].path.as_deref(), Some("screenshots/step_1.png"));
}

#[test]
fn browsergym_steps_come_in_numeric_order_and_the_last_action_never_ran() {
    let step = |action: &str, error: &str| {
        let seen =
            json!({"goal": "Do it", "axtree_txt": "\t[7] link 'SEEN'", "last_action_error": error});
        let action = format!("<think>CLAIM</think><action>```{action}```</action>");
        json!({"obs": seen, "action": action, "reward": "LABEL"}).to_string()
    };
    let files = [
        ("steps_info_10.json", step("click('9')", "")),
        ("steps_info_9.json", step(r"send_msg_to_user('CLAIM it\'s done')", "no such element")),
        ("steps_info_8.json", step("click('7')", "")),
        ("summary_info.json", r#"{"cum_reward": NaN, "note": "LABEL NaN"}"#.to_owned()),
    ];
    let run = sorted(&files, Format::BrowserGym, 3);
    let actions: Vec<_> = run.steps.iter().map(|step| &*step.action).collect();
    assert_eq!(actions, ["click('7') on link 'SEEN'", "send_msg_to_user", ""]);
    assert_eq!(run.steps[0].error.as_deref(), Some("no such element"));
}

#[test]
fn reward_bench_and_mind2web_import() {
    let step = json!({"axtree": "SEEN", "reasoning": "CLAIM", "action": "report_infeasible(\"CLAIM it's done\")"});
    let bench = json!({"benchmark": "b", "goal": "Do it", "summary_info": {"cum_reward": "LABEL"}, "steps": [step]});
    let run = sorted(&[("webarena.7.json", bench.to_string())], Format::AgentRewardBench, 1);
    assert_eq!((&*run.id, run.ending), ("webarena.7", Ending::GaveUp));

    let first = json!({"task": "Do it", "action_history": ["CLICK"], "thoughts": ["CLAIM"], "final_result_response": "CLAIM it's done"});
    let files = [
        ("result.json", first.to_string()),
        ("trajectory/10_a.png", String::new()),
        ("trajectory/9_a.png", String::new()),
    ];
    let run = sorted(&files, Format::OnlineMind2Web, 0);
    assert_eq!(run.steps[1].screenshots[0].path.as_deref(), Some("trajectory/10_a.png"));

    let last =
        json!({"action": "TASK_COMPLETE -> ANSWER: CLAIM it's done", "url": "http://a/SEEN"});
    let second =
        json!({"schema_version": "online-mind2web-v2", "task": "Do it", "action_history": [last]});
    sorted(&[("result.json", second.to_string())], Format::OnlineMind2Web, 1);
}

#[test]
fn mcp_logs_pair_calls_with_results() {
    let call = |id| json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": "click"}});
    let content = json!([{"type": "text", "text": "- Page URL: http://a/\nSEEN"}, {"type": "image", "data": PNG}]);
    let traffic = lines(&[
        json!({"task": "Do it"}),
        call(1),
        call(2),
        json!({"jsonrpc": "2.0", "id": 2, "error": {"message": "gone"}}),
        json!({"jsonrpc": "2.0", "id": 1, "result": {"content": content}}),
        json!({"answer": "CLAIM it's done"}),
    ]);
    let run = sorted(&[("log.jsonl", traffic)], Format::Mcp, 1);
    assert_eq!((run.steps[0].screenshots.len(), run.steps[1].error.as_deref()), (1, Some("gone")));

    let placeholder = json!({"type": "image", "source": {"type": "base64", "data": "[removed]"}});
    let transcript = json!([
        {"role": "user", "content": "Do it"},
        {"role": "assistant", "content": [{"type": "text", "text": "CLAIM"}, {"type": "tool_use", "id": "a", "name": "click"}]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "SEEN"}, placeholder]}]},
        {"role": "assistant", "content": "CLAIM it's done"},
    ]);
    assert!(
        sorted(&[("chat.json", transcript.to_string())], Format::Mcp, 1).steps[0]
            .screenshots
            .is_empty()
    );
}

#[test]
fn a_damaged_or_foreign_file_says_what_is_wrong() {
    let deep = format!("{{\"steps\": {}", "[".repeat(200));
    for (text, code) in [
        ("", Code::InvalidInput),
        ("{\"task\": ", Code::InvalidInput),
        ("[1]", Code::InvalidInput),
        (&deep, Code::LimitExceeded),
    ] {
        let error = open(&[("trajectory.json", text.to_owned())]).unwrap_err();
        assert!(error.code == code && error.message.contains("trajectory.json"), "{error:?}");
    }
}

#[test]
fn a_task_file_reads_the_same_however_it_was_saved() {
    let rubric = json!({"items": [{"criterion": "Café", "description": "d", "maxPoints": 2, "condition": "c"}]});
    let plain = lines(&[
        json!({"id": "1", "instruction": "Do it", "precomputedRubric": rubric}),
        json!({"id": "2", "instruction": "b"}),
    ]);
    let expected = Tasks::parse("t", plain.as_bytes()).unwrap();
    assert_eq!(json!(expected.get("1").unwrap().precomputed_rubric), rubric);
    let snake = plain
        .replace("precomputedRubric", "precomputed_rubric")
        .replace("\"maxPoints\":2", "\"max_points\":\"2\",\"earned_points\":\"\"");
    let texts = [
        format!("\u{feff}\r\n{}", plain.replace('\n', "\r\n\r\n")),
        format!("[{}]", plain.trim().replace('\n', ",")),
        snake.replace("instruction", "ques").replace("\"1\"", "1"),
    ];
    let wide: Vec<_> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(Tasks::parse("t", &bytes).unwrap(), expected);
    }
}

#[test]
fn a_faulty_task_names_its_fault() {
    for (task, cause) in [
        (json!({"checks": [{"textPresnt": "a"}]}), "use textPresent"),
        (json!({"instruction": "a", "check": []}), "write `checks`"),
        (json!({"checks": [{"field": "a"}]}), "go together"),
        (json!({"checks": [{"textAbsent": " "}]}), "not blank"),
        (
            json!({"precomputedRubric": {"items": [{"criterion": "a", "description": "b"}]}}),
            "maxPoints",
        ),
        (json!({"instruction": "a".repeat(100_001)}), "longer than"),
        (json!({"id": "a"}), "no `instruction`"),
        (json!([{"instruction": "a"}, {"instruction": "b"}]), "needs an `id`"),
    ] {
        let error = Tasks::parse("t", task.to_string().as_bytes()).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}
