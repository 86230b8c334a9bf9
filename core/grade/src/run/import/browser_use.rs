//! browser-use's history. Each item's state is the page before its actions.

use serde_json::Value;
use tabhand_base::{Result, ports::Folder};

use super::{call, is_own_words, milliseconds, relocated, tool_output};
use crate::run::{
    Ending,
    Moment::{After, Before},
    Run, Source, Step, Taker, Task, files,
    json::{self, Loose},
};

pub(super) fn read(export: &Value, folder: &dyn Folder) -> Result<Run> {
    let history = export["history"].items();
    let mut run = Run { ending: Ending::CutShort, ..Run::default() };
    for item in history {
        let mut step = Step::default();
        look(item, folder, &mut step)?;
        think(&item["model_output"], &mut step);
        act(item, &mut step, &mut run);
        run.started_at = run.started_at.or(milliseconds(&item["metadata"]["step_start_time"]));
        run.steps.push(step);
    }
    let last_error = run.steps.last().and_then(|step| step.error.as_deref());
    if let Some(error) = last_error.filter(|_| run.ending == Ending::CutShort) {
        run.ending =
            if error.contains("maximum steps") { Ending::StepLimit } else { Ending::Error };
    }
    let request = history.iter().find_map(|item| {
        let (_, rest) = item["state_message"].text().split_once("<user_request>")?;
        Some(rest.split_once("</user_request>")?.0.trim().to_owned())
    });
    run.task = Task::new(request.or_else(|| instruction_beside(folder)).unwrap_or_default());
    Ok(run)
}

/// The task in a harness's `result.json`. Its other keys are labels, and stay unread.
fn instruction_beside(folder: &dyn Folder) -> Option<String> {
    let bytes = files::read(folder, "result.json", 16 << 20).ok()??;
    let result: Value = serde_json::from_str(&json::decode(&bytes)).ok()?;
    result["instruction"].filled().or(result["task"].filled())
}

fn look(item: &Value, folder: &dyn Folder, step: &mut Step) -> Result<()> {
    let state = &item["state"];
    step.saw(Source::Url, Before, state["url"].text());
    step.saw(Source::Page, Before, page(item["state_message"].text()).unwrap_or_default());
    tool_output::embed(state["screenshot"].text(), Before, Taker::Harness, step);
    if let Some(path) = state["screenshot_path"].filled() {
        step.screenshots.push(relocated(&path, folder)?);
    }
    Ok(())
}

/// The agent's own notes come first in the message and may name the tag, so the last one counts.
fn page(message: &str) -> Option<&str> {
    const OPEN: &str = "<browser_state>";
    let start = message.rfind("\n<browser_state>").map(|at| at + 1).or(message.rfind(OPEN))?;
    Some(message[start + OPEN.len()..].rsplit_once("</browser_state>")?.0.trim())
}

fn think(output: &Value, step: &mut Step) {
    for thoughts in [output, &output["current_state"]] {
        for key in ["thinking", "evaluation_previous_goal", "memory", "next_goal"] {
            step.said(thoughts[key].text());
        }
    }
}

fn act(item: &Value, step: &mut Step, run: &mut Run) {
    let results = item["result"].items();
    let actions = item["model_output"]["action"].items().iter();
    let actions: Vec<_> = actions
        .map(|action| action.as_object()?.iter().find(|(_, arguments)| !arguments.is_null()))
        .collect();
    // Actions after one that changed the page are dropped, and have no result.
    let ran = actions.iter().take(results.len().max(1)).flatten();
    let lines = ran.map(|(name, arguments)| match is_own_words(name) {
        true => (*name).clone(),
        false => call(name, arguments),
    });
    step.action = lines.collect::<Vec<_>>().join("; ");
    for (at, result) in results.iter().enumerate() {
        let action = actions.get(at).copied().flatten();
        let (name, arguments) = action.map_or(("", &Value::Null), |(name, given)| (name, given));
        let content = result["extracted_content"].text();
        if result["is_done"] == true {
            run.answer = result["extracted_content"].filled().or(arguments["text"].filled());
            run.ending =
                if result["success"] == false { Ending::GaveUp } else { Ending::Completed };
        } else if is_own_words(name) || matches!(name, "input" | "input_text" | "send_keys") {
            // The result of typing only repeats what was typed.
            step.said(content);
        } else {
            step.saw(Source::Output, After, content);
        }
        for image in result["images"].items() {
            tool_output::embed(image["data"].text(), After, Taker::Agent, step);
        }
        step.failed(result["error"].text());
    }
}
