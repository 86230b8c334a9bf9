//! `tabhand grade`, `evidence` and `replay`: the evaluator over many runs.

mod batches;
mod conclusion;
pub mod evidence;
mod files;
mod find;
mod manifest;
mod pipeline;
pub mod replay;
mod results;
mod totals;
pub mod wording;

use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::{Value, json};
use tabhand_core::{
    Result,
    evaluate::{Evaluator, Options, Verdict},
};
use tabhand_host::{evaluator, load_tasks, offline_evaluator};

use self::{
    batches::Batches,
    conclusion::{Conclusion, Graded, Outputs},
    manifest::Manifest,
    pipeline::{Opened, Pipeline},
    results::Replies,
};
use crate::{args::usage, invocation::Invocation, output::Outcome};

/// Grade recorded runs by what their pages showed, with no browser.
///
/// It exits 1 if a run is unreadable or ungraded, or if the pass rate is under `--fail-under`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = plain_choices)]
pub struct Grade {
    /// Runs, or folders to search for them.
    path: Vec<String>,
    /// A file with one task for every run, or with several that are matched by id; or its JSON.
    task: Option<String>,
    #[serde(flatten)]
    options: Options,
    /// How many runs to grade at once (default 8).
    concurrency: Option<u32>,
    #[serde(flatten)]
    outputs: Outputs,
    /// Write a manifest of the runs and the judge's replies, for `replay`.
    freeze: Option<String>,
    /// Write each run's request in OpenAI's batch format, and grade nothing.
    emit_requests: Option<String>,
    /// Grade by the replies in this batch output, and call no judge.
    responses: Option<String>,
}

pub fn run(flags: Grade, invocation: &Invocation) -> Result<Outcome> {
    let Grade { path, task, options, concurrency, outputs, freeze, emit_requests, responses } =
        flags;
    let graded_only = responses.is_some() || freeze.is_some() || outputs.wants_totals();
    if emit_requests.is_some() && graded_only {
        return Err(usage("grade", "--emit-requests grades nothing: give the other files later"));
    }
    let written = [&freeze, &emit_requests].into_iter().chain(outputs.files());
    files::check_apart("grade", written.chain([&task, &responses]))?;
    let offline = emit_requests.is_some() || responses.is_some();
    let evaluator = if offline { offline_evaluator } else { evaluator }(options.clone())?;
    let replies = responses.as_deref().map(Replies::read).transpose()?;
    let tasks = task.as_deref().map(load_tasks).transpose()?;
    let (sources, mut skipped) = find::runs(&path)?;
    let given: Vec<_> = outputs
        .files()
        .into_iter()
        .chain([&task])
        .flatten()
        .map(|it| files::real(it.as_ref()))
        .collect();
    skipped.retain(|path| !given.contains(&files::real(path)));
    let pipeline = Pipeline::new("grade", sources, tasks, concurrency)?;
    let mut conclusion = Conclusion::open("grade", outputs, &pipeline, invocation.json)?;
    conclusion.skipped = skipped.iter().map(|path| path.display().to_string()).collect();
    let earlier = conclusion.earlier();
    if let Some(path) = emit_requests {
        return emit(&path, &pipeline, &evaluator, &earlier);
    }
    let mut manifest = freeze.as_deref().map(|path| Manifest::at(path, options)).transpose()?;
    let report = conclusion.report();
    let grade = async |opened: Opened| {
        let mut reused = false;
        let verdict = match &opened.run {
            Err(error) => Verdict::unreadable(&opened.id, error),
            Ok(run) => match (earlier.current(run, &evaluator), &replies) {
                (Some(verdict), _) => {
                    reused = true;
                    verdict.clone()
                }
                (None, Some(replies)) => evaluator.grade_recorded(run, replies.of(&run.id)).await,
                (None, None) => evaluator.grade(run).await,
            },
        };
        let task = opened.run.as_ref().ok().filter(|_| opened.retasked).map(|run| run.task.clone());
        let graded = Graded::new(verdict, reused, &opened, &evaluator, report).await;
        (graded, opened.path, task)
    };
    pipeline.each(grade, |place, (graded, path, task)| {
        if let Some(manifest) = &mut manifest {
            manifest.add(place, &path, graded.verdict.clone(), task);
        }
        conclusion.add(place, graded)
    })?;
    manifest.map(Manifest::write).transpose()?;
    conclusion.close(None)
}

/// Writes the requests of the runs that have no current verdict.
fn emit(
    path: &str,
    pipeline: &Pipeline,
    evaluator: &Evaluator,
    earlier: &results::Earlier,
) -> Result<Outcome> {
    let (mut batches, mut failed) = (Batches::create(path)?, 0);
    let request = async |opened: Opened| {
        let line = match opened.run {
            Ok(run) if earlier.current(&run, evaluator).is_some() => Ok(None),
            Ok(run) => evaluator.request(&run).await.map(Some),
            Err(error) => Err(error),
        };
        (opened.id, line)
    };
    pipeline.each(request, |_, (id, line)| {
        match line {
            Ok(None) => {}
            Ok(Some(line)) => batches.add(&line)?,
            Err(error) => {
                failed += 1;
                pipeline.warn(&format!("{id} has no request: {error}"));
            }
        }
        Ok(())
    })?;
    pipeline.progress.finish_and_clear();
    wording::to_stderr(&batches.describe());
    Ok(Outcome::silent().failing_if(failed > 0))
}

/// Turns each choice whose values are documented one by one into the plain list that a flag has.
pub fn plain_choices(schema: &mut Schema) {
    fn words(schema: &Value) -> Vec<Value> {
        let nested = ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array());
        let own = Some(&schema["const"]).filter(|word| word.is_string()).cloned();
        nested.flatten().flat_map(words).chain(own).collect()
    }
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(|all| all.values_mut()) {
        let words = words(property);
        if !words.is_empty() {
            let about = property["description"].take();
            *property = json!({ "description": about, "type": "string", "enum": words });
        }
    }
}
