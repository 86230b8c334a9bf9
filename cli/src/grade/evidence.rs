//! `tabhand evidence`.

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{
    Code, Error, Result,
    evaluate::{Evidence, Options},
    printable,
};
use tabhand_host::{load_run, load_tasks, offline_evaluator};

use super::wording::flat;
use crate::{
    invocation::{Invocation, block_on},
    output::Outcome,
};

/// Show the observations of a run that a judge would see.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowEvidence {
    /// The run's folder or file.
    path: String,
    /// A file with its task, or with several that are matched by id.
    task: Option<String>,
    /// How many characters of evidence the judge sees (default 80000).
    budget: Option<u32>,
    /// Read the text in screenshots, as evidence.
    ocr: Option<bool>,
}

pub fn run(flags: ShowEvidence, _: &Invocation) -> Result<Outcome> {
    let mut options = Options::default();
    (options.budget, options.ocr) = (flags.budget, flags.ocr == Some(true));
    let (evaluator, mut run) = (offline_evaluator(options)?, load_run(&flags.path)?);
    if flags.task.map(load_tasks).transpose()?.is_some_and(|tasks| !tasks.apply(&mut run)) {
        return Err(Error::new(Code::NotFound, format!("no task has the id {:?}", run.id))
            .with_hint("Add the run's task to the file."));
    }
    let evidence = block_on(evaluator.evidence(&run))?;
    Ok(Outcome::of(&evidence, describe(&evidence)))
}

fn describe(evidence: &Evidence) -> String {
    let mut lines = Vec::new();
    for (index, chunk) in evidence.chunks.iter().enumerate() {
        lines.push(format!("[{index}] step {}, {}", chunk.step, chunk.source.as_str()));
        lines.extend(chunk.gap_before.iter().map(|gap| format!("  … {}", flat(gap))));
        // Indented, so that a page can't pass its text off as a heading.
        lines.extend(printable(&chunk.text).lines().map(|line| format!("    {line}")));
        lines.extend(chunk.gap_after.iter().map(|gap| format!("  … {}", flat(gap))));
    }
    if evidence.chunks.is_empty() {
        lines.push("the run observed nothing".to_owned());
    }
    for anchor in &evidence.anchors {
        let steps: Vec<_> = anchor.steps.iter().map(usize::to_string).collect();
        let place =
            if anchor.found { format!("at step {}", steps.join(", ")) } else { "nowhere".into() };
        lines.push(format!(
            "the answer's {} \"{}\" is seen {place}",
            anchor.kind,
            flat(&anchor.value)
        ));
    }
    lines.extend(evidence.truncated.then(|| "more was observed: raise --budget".to_owned()));
    lines.join("\n")
}
