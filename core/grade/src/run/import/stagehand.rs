//! Stagehand v3's `trajectory.json`. Its probes look at the page after each action.

use serde_json::Value;
use tabhand_base::Result;

use super::{call, file, is_own_words, tool_output};
use crate::run::{Ending, Moment::After, Run, Source, Step, Taker, Task, json::Loose};

pub(super) fn read(trajectory: &Value) -> Result<Run> {
    let task = Some(&trajectory["task"]).filter(|task| !task.is_null());
    let task = task.map(Task::from_json).transpose()?.unwrap_or_default();
    let answer = match &trajectory["finalAnswer"] {
        structured @ (Value::Array(_) | Value::Object(_)) => Some(structured.to_string()),
        plain => plain.filled(),
    };
    let steps = trajectory["steps"].items().iter();
    let mut steps: Vec<_> = steps.map(|given| step(given, answer.as_deref())).collect();
    let mut last = Step::default();
    probe(&trajectory["finalObservation"], &mut last);
    steps.extend((last != Step::default()).then_some(last));
    let ending = match trajectory["status"].text() {
        "complete" => Ending::Completed,
        "aborted" => Ending::CutShort,
        "stalled" => Ending::StepLimit,
        "error" => Ending::Error,
        _ => Ending::Unknown,
    };
    Ok(Run {
        id: task.id.clone().unwrap_or_default(),
        task,
        steps,
        answer,
        ending,
        ..Run::default()
    })
}

fn step(given: &Value, answer: Option<&str>) -> Step {
    let (name, reasoning) = (given["actionName"].text(), given["reasoning"].text().trim());
    let own_words = is_own_words(name);
    let action = if own_words { name.to_owned() } else { call(name, &given["actionArgs"]) };
    let mut step = Step { action, ..Step::default() };
    step.said(reasoning);
    let output = &given["toolOutput"];
    let mut texts = vec![tool_output::read(&output["result"], &mut step)];
    for modality in given["agentEvidence"]["modalities"].items() {
        if let Some(path) = modality["imagePath"].filled() {
            step.screenshots.push(file(path, After, Taker::Agent));
        }
        tool_output::embed(modality["bytesBase64"].text(), After, Taker::Agent, &mut step);
        let text = tool_output::read(&modality["content"], &mut step);
        let repeats_the_answer = modality["type"] == "text" && Some(text.trim()) == answer;
        if text.trim() != reasoning && !repeats_the_answer && !texts.contains(&text) {
            texts.push(text);
        }
    }
    for text in texts {
        if own_words { step.said(&text) } else { step.saw(Source::Output, After, text) }
    }
    if output["ok"] == false || output["error"].filled().is_some() {
        step.failed(output["error"].filled().as_deref().unwrap_or("the tool failed"));
    }
    probe(&given["probeEvidence"], &mut step);
    step
}

fn probe(probe: &Value, step: &mut Step) {
    step.saw(Source::Url, After, probe["url"].text());
    step.saw(Source::Page, After, probe["ariaTree"].text());
    let on_demand = tool_output::read(&probe["onDemand"], step);
    step.saw(Source::Output, After, on_demand);
    step.screenshots
        .extend(probe["screenshotPath"].filled().map(|p| file(p, After, Taker::Harness)));
}
