//! The report on graded runs: one page that holds its data and its pictures, and loads nothing.
//!
//! Text from runs only ever travels as JSON, which `report.js` puts into text nodes.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::Serialize;
use serde_json::{Value, json};
use tabhand_core::{evaluate::Evaluator, run::Run, tally::Labels};

/// The bytes of pictures, and the characters of pages, that all runs share. With them a report
/// stays small enough for a browser to open.
const PICTURES: usize = 128 << 20;
const PAGES: usize = 32 << 20;
const LONGEST_TEXT: usize = 20_000;

/// One run's share of a report.
#[derive(Clone, Copy)]
pub struct Allowance {
    pictures: usize,
    pages: usize,
}

impl Allowance {
    /// The share of each of so many runs.
    pub fn among(runs: usize) -> Self {
        Self { pictures: PICTURES / runs.max(1), pages: PAGES / runs.max(1) }
    }
}

/// One run's data, as JSON.
pub async fn entry(
    verdict: &(impl Serialize + Sync),
    run: Option<&Run>,
    evaluator: &Evaluator,
    allowance: Allowance,
) -> String {
    let mut entry = json!({ "verdict": verdict, "task": "", "steps": [], "chunks": [] });
    if let Some(run) = run {
        let evidence = evaluator.evidence(run).await.unwrap_or_default();
        entry["task"] = clip(&run.task.instruction, LONGEST_TEXT).into();
        entry["answer"] = run.answer.as_ref().map(|answer| clip(answer, LONGEST_TEXT)).into();
        entry["steps"] = steps(run, allowance).into();
        entry["chunks"] = json!(evidence.chunks);
    }
    entry.to_string()
}

/// The page, from the totals and each run's [`entry`].
pub fn page(totals: &impl Serialize, labels: Option<&Labels>, entries: &[String]) -> String {
    let (totals, labels, runs) = (json!(totals), json!(labels), entries.join(","));
    // Without `<`, nothing in the data can end its element or open a comment.
    let data = format!(r#"{{"totals":{totals},"labels":{labels},"runs":[{runs}]}}"#);
    format!(
        include_str!("report.html"),
        style = include_str!("report.css"),
        data = data.replace('<', "\\u003c"),
        script = include_str!("report.js"),
    )
}

fn steps(run: &Run, mut allowance: Allowance) -> Vec<Value> {
    let texts: usize = run.steps.iter().map(|step| step.observations.len()).sum();
    let longest = (allowance.pages / texts.max(1)).clamp(200, LONGEST_TEXT);
    // From the end, whose pictures matter most.
    let described = run.steps.iter().rev().map(|step| {
        let pictures = step.screenshots.iter().map(|shot| {
            let image = (allowance.pictures > 0).then(|| run.image(shot).ok().flatten()).flatten();
            let source = image.and_then(|image| {
                let left = allowance.pictures.checked_sub(image.bytes.len());
                allowance.pictures = left.unwrap_or(0);
                left.map(|_| format!("data:{};base64,{}", image.mime_type, STANDARD.encode(image.bytes)))
            });
            json!({ "moment": shot.moment, "taker": shot.taker, "source": source })
        });
        let pictures: Vec<_> = pictures.collect();
        let observations = step.observations.iter().map(|seen| {
            json!({ "source": seen.source, "moment": seen.moment, "text": clip(&seen.text, longest) })
        });
        json!({
            "action": clip(&step.action, 2000),
            "reasoning": step.reasoning.as_ref().map(|text| clip(text, longest)),
            "observations": observations.collect::<Vec<_>>(),
            "pictures": pictures,
        })
    });
    described.collect::<Vec<_>>().into_iter().rev().collect()
}

fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}… (cut short for this report)", &text[..end]),
        None => text.to_owned(),
    }
}
