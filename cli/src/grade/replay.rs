//! `tabhand replay`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tabhand_core::{
    Result,
    evaluate::{PassMode, Stamps, Verdict},
    tally,
};
use tabhand_host::{load_tasks, offline_evaluator};

use super::{
    conclusion::{Conclusion, Graded, Outputs},
    files,
    manifest::Manifest,
    pipeline::{Opened, Pipeline, Source},
    results,
    totals::Replayed,
};
use crate::{invocation::Invocation, output::Outcome};

/// Grade a frozen set of runs again by their recorded replies, with no network, and compare.
///
/// It exits 1 as `grade` does, and also if a run or its task has changed since it was frozen.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = super::plain_choices)]
pub struct Replay {
    /// The file that `grade --freeze` wrote.
    manifest: String,
    /// Compare with the verdicts in this file, not with the frozen ones.
    against: Option<String>,
    /// A file of tasks to lay over the frozen ones.
    task: Option<String>,
    /// What a run needs to pass (default: as frozen).
    pass_mode: Option<PassMode>,
    /// Pass an unresolved run if no check failed and its process score is at least 0.8.
    relaxed: Option<bool>,
    #[serde(flatten)]
    outputs: Outputs,
}

impl Replayed {
    /// Whether a recorded reply is about something other than what was just graded.
    pub fn has_changed_inputs(&self) -> bool {
        self.changed.contains_key("run") || self.changed.contains_key("rubric")
    }
}

pub fn run(flags: Replay, invocation: &Invocation) -> Result<Outcome> {
    let manifest = Manifest::read(&flags.manifest)?;
    let inputs = [&Some(flags.manifest), &flags.against, &flags.task];
    files::check_apart("replay", inputs.into_iter().chain(flags.outputs.files()))?;
    let mut options = manifest.options.clone();
    options.pass_mode = flags.pass_mode.or(options.pass_mode);
    options.relaxed |= flags.relaxed == Some(true);
    let by_rules = options.judge.as_deref().is_none_or(|judge| judge == "rules");
    let evaluator = offline_evaluator(options)?;
    let frozen: Vec<_> = manifest.runs.iter().map(|frozen| frozen.verdict.clone()).collect();
    let against = flags.against.as_deref().map(results::read).transpose()?;
    let sources = manifest.runs.iter().map(|frozen| Source {
        path: manifest.locate(frozen),
        id: Some(frozen.verdict.id.clone()),
        task: frozen.task.clone(),
    });
    let tasks = flags.task.map(load_tasks).transpose()?;
    let pipeline = Pipeline::new("replay", sources.collect(), tasks, None)?;
    let mut conclusion = Conclusion::open("replay", flags.outputs, &pipeline, invocation.json)?;
    let report = conclusion.report();
    let regrade = async |opened: Opened| {
        let before = &frozen[opened.place];
        let verdict = match (&opened.run, &before.judge_reply) {
            (Err(error), _) => Verdict::unreadable(&opened.id, error),
            (Ok(run), None) if by_rules && before.health.judge != "recorded" => {
                evaluator.grade(run).await
            }
            (Ok(run), reply) => evaluator.grade_recorded(run, &Value::from(reply.clone())).await,
        };
        Graded::new(verdict, false, &opened, &evaluator, report).await
    };
    pipeline.each(regrade, |place, graded| conclusion.add(place, graded))?;

    let mut changed = BTreeMap::<_, Vec<_>>::new();
    for (place, (before, now)) in frozen.iter().zip(&conclusion.verdicts).enumerate() {
        let mut stamps = differences(&before.stamps, &now.stamps);
        let is_input = |stamp: &&str| matches!(*stamp, "run" | "rubric");
        // An importer that has been mended since reads an untouched run differently.
        if stamps.iter().any(is_input) {
            let then = pipeline.as_first_released(place).map(|run| evaluator.stamps(&run));
            let is_same = then
                .map_or(before.stamps.run.is_empty() && !now.stamps.run.is_empty(), |then| {
                    !differences(&before.stamps, &then).iter().any(is_input)
                });
            stamps.retain(|stamp| !is_same || !is_input(stamp));
        }
        for stamp in stamps {
            changed.entry(stamp).or_default().push(now.id.clone());
        }
    }
    let before = against.as_ref().unwrap_or(&frozen);
    let comparison = tally::compare(before, &conclusion.verdicts, conclusion.labels.as_ref());
    conclusion.close(Some(Replayed { changed, comparison }))
}

fn differences(before: &Stamps, now: &Stamps) -> Vec<&'static str> {
    let stamps = [
        ("run", before.run != now.run),
        ("rubric", before.rubric != now.rubric),
        ("configuration", before.configuration != now.configuration),
        ("build", before.build != now.build),
    ];
    // A run that couldn't be read has no stamps at all, and only it has changed.
    let known = if before.run.is_empty() || now.run.is_empty() { 1 } else { stamps.len() };
    stamps.into_iter().take(known).filter_map(|(name, differs)| differs.then_some(name)).collect()
}
