//! BrowserGym's step files and AgentRewardBench's trajectories. An observation comes before its
//! step's action, and so an action's error arrives with the next step.

use serde_json::Value;
use tabhand_base::{Result, ports::Folder};

use super::{Reading, file, milliseconds, pickled_step, relocated};
use crate::run::{
    Ending, Format,
    Moment::Before,
    Run, Source, Step, Taker, Task,
    files::{self, LARGEST_RUN},
    json::{self, Loose},
    literal,
};

const PICKLED: &str = ".pkl.gz";

/// The `N` of BrowserGym's `step_N.pkl.gz`, or of `steps_info_N.json`, which a fork exports.
pub(super) fn step_number(name: &str) -> Option<u64> {
    let number = |start, end| name.strip_prefix(start)?.strip_suffix(end)?.parse().ok();
    number("steps_info_", ".json").or_else(|| number("step_", PICKLED))
}

pub(super) fn step_files(folder: &dyn Folder, reading: Reading) -> Result<Run> {
    let names = folder.list("")?;
    let mut numbered: Vec<_> = names.iter().filter_map(|n| Some((step_number(n)?, n))).collect();
    if reading == Reading::FirstRelease || numbered.iter().any(|(_, it)| !it.ends_with(PICKLED)) {
        numbered.retain(|(_, name)| !name.ends_with(PICKLED));
    }
    numbered.sort();
    let mut size = 0;
    let mut load = |name: &str| -> Result<Value> {
        let bytes = files::read(folder, name, LARGEST_RUN)?.unwrap_or_default();
        size += bytes.len();
        if size > LARGEST_RUN {
            return Err(files::too_large("the run", LARGEST_RUN));
        }
        if name.ends_with(PICKLED) {
            let (step, text_size) = pickled_step::read(name, &bytes)?;
            size += text_size;
            return Ok(step);
        }
        json::document(name, &reading.decode(name, &bytes)?)
    };
    let has_summary = names.iter().any(|name| name == "summary_info.json");
    let summary = if has_summary { load("summary_info.json")? } else { Value::Null };
    let (mut given, mut issues) = (Vec::new(), Vec::new());
    for (at, (_, name)) in numbered.iter().enumerate() {
        match load(name) {
            Ok(step) => given.push(step),
            // With no summary the run was killed, perhaps while it wrote this file.
            Err(error) if !has_summary && at > 0 && at + 1 == numbered.len() => {
                issues.push(error.message);
            }
            Err(error) => return Err(error),
        }
    }
    if numbered.iter().zip(0..).any(|((number, _), expected)| *number != expected) {
        issues.push("some step files are missing".to_owned());
    }
    let mut run = steps(&given, &summary, &names);
    run.issues.extend(issues);
    Ok(run)
}

/// `names` are the folder's files, among which are the screenshots.
pub(super) fn steps(given: &[Value], summary: &Value, names: &[String]) -> Run {
    let mut run = Run { format: Format::BrowserGym, ..Run::default() };
    let names: std::collections::HashSet<_> = names.iter().collect();
    for (at, info) in given.iter().enumerate() {
        let seen = &info["obs"];
        let active = seen["active_page_index"][0].as_u64().or(seen["active_page_index"].as_u64());
        let open = &seen["open_pages_urls"][active.unwrap_or(0) as usize];
        let url = open.as_str().unwrap_or(seen["url"].text());
        let page = seen["axtree_txt"].filled().or(seen["pruned_html"].filled()).unwrap_or_default();
        // The last file is the final observation: its action never ran.
        let written = if at + 1 < given.len() { info["action"].text() } else { "" };
        let (thought, action) = split(written);
        let step = push(&mut run, url, &page, action, seen["last_action_error"].text());
        step.said(thought);
        step.said(info["thought"].text());
        let shots = ["png", "jpg"].map(|kind| format!("screenshot_step_{}.{kind}", info["step"]));
        let shots = shots.into_iter().filter(|shot| names.contains(shot));
        step.screenshots.extend(shots.map(|shot| file(shot, Before, Taker::Harness)));
    }
    let goal = given.iter().find_map(|info| info["obs"]["goal"].filled());
    run.task = Task::new(goal.unwrap_or_default());
    let chat = given.iter().rev().map(|info| info["obs"]["chat_messages"].items());
    let chat = chat.into_iter().find(|chat| !chat.is_empty()).unwrap_or_default();
    run.started_at = chat.first().and_then(|first| milliseconds(&first["timestamp"]));
    // The first two are the greeting and the goal.
    for message in chat.iter().skip(2) {
        match message["role"].text() {
            "assistant" => run.ending = Ending::Completed,
            "infeasible" => run.ending = Ending::GaveUp,
            _ => continue,
        }
        run.answer = message["message"].filled();
    }
    end(&mut run, summary);
    run
}

pub(super) fn reward_bench(trajectory: &Value, folder: &dyn Folder) -> Result<Run> {
    let mut run = Run { task: Task::new(trajectory["goal"].text().trim()), ..Run::default() };
    for given in trajectory["steps"].items() {
        let page = given["axtree"].filled().or(given["axtree_pruned"].filled()).unwrap_or_default();
        let (thought, action) = split(given["action"].text());
        let error = given["last_action_error"].text();
        let step = push(&mut run, given["url"].text(), &page, action, error);
        step.said(given["reasoning"].text());
        step.said(thought);
        if let Some(path) = given["screenshot_path"].filled() {
            step.screenshots.push(relocated(&path, folder)?);
        }
    }
    end(&mut run, &trajectory["summary_info"]);
    Ok(run)
}

/// Adds a step, and gives `last_error` to the one before it.
fn push<'a>(
    run: &'a mut Run,
    url: &str,
    page: &str,
    action: &str,
    last_error: &str,
) -> &'a mut Step {
    if let Some(previous) = run.steps.last_mut() {
        previous.failed(last_error);
    }
    let mut step = Step { action: action.to_owned(), ..Step::default() };
    step.saw(Source::Url, Before, url);
    step.saw(Source::Page, Before, page);
    let speeches = [("send_msg_to_user", Ending::Completed), ("report_infeasible", Ending::GaveUp)];
    if let Some((at, name, ending)) =
        speeches.into_iter().find_map(|(name, ending)| Some((action.find(name)?, name, ending)))
    {
        let (before, rest) = action.split_at(at + name.len());
        let message = first_string(rest).unwrap_or_else(|| rest.trim_matches(['(', ')']).into());
        step.action = before.to_owned();
        step.said(&message);
        (run.answer, run.ending) = (Some(message), ending);
    } else if let Some(target) = first_string(action).and_then(|id| element(page, &id)) {
        step.action = format!("{action} on {target}");
    }
    let at = run.steps.len();
    run.steps.push(step);
    &mut run.steps[at]
}

/// `terminated` isn't read: some harnesses stop a run as soon as it passes, so it is a label.
fn end(run: &mut Run, summary: &Value) {
    if let Some(error) = summary["err_msg"].filled() {
        run.ending = Ending::Error;
        run.issues.push(format!("the harness reported: {}", tabhand_base::text::clip(&error, 300)));
    } else if run.ending == Ending::Unknown {
        run.ending = match summary {
            Value::Null => Ending::CutShort,
            _ if summary["truncated"] == true => Ending::StepLimit,
            _ => Ending::Completed,
        };
    }
}

/// The thought and the call in `<think>…</think><action>```call```</action>`, or a bare call.
fn split(written: &str) -> (&str, &str) {
    let (thought, call) = match written.rsplit_once("<action>") {
        Some(parts) => parts,
        None => written.rsplit_once("</think>").unwrap_or(("", written)),
    };
    let thought = thought.trim().trim_start_matches("<think>").trim_end_matches("</think>");
    let call = call.split("</action>").next().unwrap_or(call).trim().trim_matches('`');
    (thought, call.strip_prefix("python\n").unwrap_or(call).trim())
}

fn first_string(call: &str) -> Option<String> {
    let rest = &call[call.find(['\'', '"'])?..];
    let triple = rest.starts_with("\"\"\"") || rest.starts_with("'''");
    match triple {
        true => rest[3..].split(&rest[..3]).next().map(str::to_owned),
        false => literal::read(rest).map(|(text, _)| text.into_owned()),
    }
}

/// The line of the page that has this element id, without the id.
fn element<'a>(page: &'a str, id: &str) -> Option<&'a str> {
    let mark = format!("[{id}] ");
    page.lines().find_map(|line| line.trim_start().strip_prefix(&mark))
}
