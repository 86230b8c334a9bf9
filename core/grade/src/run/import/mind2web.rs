//! Online-Mind2Web's `result.json`, in both versions. It has screenshots and no page text.

use serde_json::Value;
use tabhand_base::{Code, Error, Result, ports::Folder, text};

use super::file;
use crate::run::{Ending, Moment, Run, Source, Step, Taker, Task, files, json::Loose};

pub(super) const FILE: &str = "result.json";
const PICTURES: &str = "trajectory";

pub(super) fn read(result: &Value, folder: &dyn Folder) -> Result<Run> {
    let id = result["task_id"].filled();
    let task = Task { id: id.clone(), ..Task::new(result["task"].text().trim()) };
    let mut run = Run { id: id.unwrap_or_default(), task, ..Run::default() };
    match result["schema_version"].as_str() {
        None | Some("online-mind2web-v1") => first(result, folder, &mut run)?,
        Some("online-mind2web-v2") => second(result, &mut run)?,
        Some(other) => {
            let other = text::quote(&text::clip(other, 60));
            let message = format!("{other} is newer than the online-mind2web-v2 that this reads");
            return Err(Error::new(Code::Unsupported, message).with_hint("Update tabhand."));
        }
    }
    if run.answer.is_some() {
        run.ending = Ending::Completed;
    }
    Ok(run)
}

/// Screenshot N comes before action N, and one more follows the last.
fn first(result: &Value, folder: &dyn Folder, run: &mut Run) -> Result<()> {
    let mut pictures = folder.list(PICTURES)?;
    pictures.retain(|name| {
        let name = name.to_lowercase();
        [".png", ".jpg", ".jpeg", ".webp"].iter().any(|ending| name.ends_with(ending))
    });
    pictures.sort_by_cached_key(|name| (first_integer(name), name.clone()));
    let actions = result["action_history"].items();
    for at in 0..actions.len().max(pictures.len()) {
        let action = actions.get(at).map_or("", Loose::text).to_owned();
        let mut step = Step { action, ..Step::default() };
        step.said(result["thoughts"][at].text());
        let path = pictures.get(at).map(|name| format!("{PICTURES}/{name}"));
        step.screenshots.extend(path.map(|path| file(path, Moment::Before, Taker::Harness)));
        run.steps.push(step);
    }
    run.answer = result["final_result_response"].filled();
    Ok(())
}

fn second(result: &Value, run: &mut Run) -> Result<()> {
    for given in result["action_history"].items() {
        let mut step = Step { action: given["action"].text().to_owned(), ..Step::default() };
        step.said(given["thought"].text());
        if let Some((_, answer)) = given["action"].text().split_once("TASK_COMPLETE") {
            let answer = answer.split_once("ANSWER:").map_or("", |(_, answer)| answer.trim());
            run.answer = Some(answer.to_owned());
            step.action = "TASK_COMPLETE".to_owned();
        }
        step.saw(Source::Url, Moment::Before, given["url"].text());
        if given["action_status"] == "FAILED" {
            step.failed("the action failed");
        }
        if let Some(name) = given["screenshot"].filled() {
            let name = files::inside(&name)?;
            let path = if name.contains('/') { name } else { format!("{PICTURES}/{name}") };
            step.screenshots.push(file(path, Moment::Before, Taker::Harness));
        }
        run.steps.push(step);
    }
    run.answer = result["agent_final_answer"].filled().or(run.answer.take());
    Ok(())
}

fn first_integer(name: &str) -> Option<u64> {
    name.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
