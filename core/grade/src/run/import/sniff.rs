//! The marks by which each format is known.

use serde_json::Value;
use tabhand_base::{Code, Error, Result, ports::Folder, text};

use super::browsergym;
use crate::run::{
    Format, journal,
    json::{self, Loose},
};

/// Enough to reach the first step behind a long rubric or a long list of tools.
const HEAD: usize = 256 << 10;

/// The format of a file, by the keys near its start. A damaged run is still recognised, so that
/// it is reported instead of passed over.
pub(super) fn file(folder: &dyn Folder, name: &str) -> Result<Option<Format>> {
    if browsergym::step_number(name).is_some() {
        return Ok(Some(Format::BrowserGym));
    }
    let first = folder.read(name, 256)?.unwrap_or_default();
    if !json::decode(&first).trim_start().starts_with(['{', '[']) {
        return Ok(None);
    }
    let head = folder.read(name, HEAD)?.unwrap_or_default();
    let head = json::decode(&head);
    // Inside a string the closing quote would be escaped, so only a real key matches.
    let key = |key: &str| {
        let quoted = format!("\"{key}\"");
        head.split(&quoted).skip(1).any(|after| after.trim_start().starts_with(':'))
    };
    let word = |word: &str| head.contains(&format!("\"{word}\""));
    let tool_result = key("content") && (key("jsonrpc") || key("isError") || key("mimeType"));
    let tool_record = key("arguments") && key("result");
    Ok(Some(match () {
        // Batch files and verdicts lie beside runs, and quote them.
        () if key("custom_id") || (key("outcomeSuccess") && key("stamps")) => return Ok(None),
        () if word(journal::FORMAT) && key("format") => Format::Tabhand,
        // notte's results, which are found in order to be refused by name.
        () if key("agent_answer") && key("steps") => Format::Stagehand,
        () if key("actionName") => Format::Stagehand,
        () if key("steps") && key("observations") => Format::Tabhand,
        () if key("history") && key("model_output") => Format::BrowserUse,
        () if key("goal") && key("steps") && (key("benchmark") || key("axtree")) => {
            Format::AgentRewardBench
        }
        () if key("action_history") || key("final_result_response") => Format::OnlineMind2Web,
        () if word("tools/call") || word("tool_use") || key("tool_calls") => Format::Mcp,
        () if word("session_meta") || word("function_call") || word("mcp_call") => Format::Mcp,
        () if word("mcp_tool_call") || key("part_kind") => Format::Mcp,
        () if tool_result || tool_record => Format::Mcp,
        () if key("task") && key("instruction") && key("steps") && key("status") => {
            Format::Stagehand
        }
        () => return Ok(None),
    }))
}

/// The format of a file whose first value is `value`. A log of tool calls is told by its lines.
pub(super) fn document(value: &Value) -> Option<Format> {
    let has = |key| value.get(key).is_some();
    let listed = value["steps"].is_array();
    let own = (has("version") && has("ending")) || value["steps"][0].get("observations").is_some();
    Some(match () {
        () if value["format"] == journal::FORMAT || (listed && own) => Format::Tabhand,
        () if value["history"].is_array() => Format::BrowserUse,
        () if listed && has("goal") => Format::AgentRewardBench,
        () if listed && has("task") => Format::Stagehand,
        () if has("action_history") || has("final_result_response") => Format::OnlineMind2Web,
        () if has("task_id") && value["task"].is_string() => Format::OnlineMind2Web,
        () if value["obs"].is_object() => Format::BrowserGym,
        () => return None,
    })
}

/// Refuses another tool's run that has the outline of `format`, since its importer would find
/// nothing in the steps and the run would be graded as empty.
pub(super) fn check_resemblance(name: &str, format: Option<Format>, value: &Value) -> Result<()> {
    let (list, keys): (_, &[&str]) = match format {
        Some(Format::Stagehand) => ("steps", &["actionName", "probeEvidence", "toolOutput"]),
        Some(Format::AgentRewardBench) => {
            ("steps", &["axtree", "axtree_pruned", "screenshot_path"])
        }
        Some(Format::BrowserUse) => ("history", &["model_output", "state"]),
        _ => ("", &[]),
    };
    let steps = value[list].items();
    let fits = |step: &Value| keys.iter().any(|key| step.get(key).is_some());
    let what = match format {
        _ if value.get("agent_answer").is_some() => "a result of notte's evaluation harness".into(),
        Some(format) if !steps.is_empty() && !steps.iter().any(fits) => {
            format!("like a {} run, but no step has `{}`", format.as_str(), keys[0])
        }
        _ => return Ok(()),
    };
    Err(Error::new(
        Code::Unsupported,
        format!("{} is {what}, so it can't be read", text::quote(name)),
    )
    .with_hint("docs/run-formats.md lists the formats, and has a shape for any other harness."))
}
