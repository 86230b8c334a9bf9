//! `tabhand suite compare`.

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{
    Code, Error, Result,
    suite::{Comparison, TaskChange, compare},
};
use tabhand_host::suite::trials_in;

use super::wording::percent;
use crate::{
    grade::wording::{flat, listing},
    invocation::Invocation,
    output::{Outcome, count},
};

/// Pair two results of a suite by task, and say what was fixed and broken, and whether the
/// difference is beyond chance.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Compare {
    /// The first result's folder.
    before: String,
    /// The second's.
    after: String,
    /// Exit 1 if the pass rate is `worse` beyond chance, or if any task is `broken`.
    fail_on: Option<Regression>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Regression {
    Worse,
    Broken,
}

pub fn run(flags: Compare, _: &Invocation) -> Result<Outcome> {
    let it = compare(&trials_in(flags.before.as_ref())?, &trials_in(flags.after.as_ref())?);
    if it.tasks == 0 {
        return Err(Error::new(Code::InvalidInput, "no task has a decided trial in both results")
            .with_hint("Compare two results of the same task file."));
    }
    let failed = flags.fail_on.is_some_and(|regression| match regression {
        Regression::Worse => it.significant && it.after < it.before,
        Regression::Broken => !it.broken.is_empty(),
    });
    Ok(Outcome::of(&it, describe(&it)).failing_if(failed))
}

fn describe(it: &Comparison) -> String {
    let mut lines = Vec::new();
    for (word, changes) in [("fixed", &it.fixed), ("broken", &it.broken)] {
        lines.extend(changes.iter().map(|TaskChange { before, after, .. }| {
            let [before, now] =
                [before, after].map(|it| format!("{} of {}", it.passed, it.decided));
            format!("{word:7}{}  {before} → {now}", flat(&after.task_id))
        }));
    }
    let [before, after] = [it.before, it.after].map(|rate| percent(rate.unwrap_or_default()));
    let (tasks, fixed, broken) = (count(it.tasks, "task"), it.fixed.len(), it.broken.len());
    lines.push(format!("pass rate {before} → {after} on {tasks}: {fixed} fixed, {broken} broken"));
    let finding = match (it.significant, it.after > it.before) {
        (false, _) => "the difference is within chance",
        (true, true) => "better, beyond chance",
        (true, false) => "worse, beyond chance",
    };
    lines.push(format!("{finding} (p = {:.4})", it.p_value));
    for (ids, what) in
        [(&it.unpaired, "left out, not being decided in both"), (&it.edited, "edited in between")]
    {
        lines.extend((!ids.is_empty()).then(|| format!("tasks {what}: {}", listing(ids))));
    }
    lines.join("\n")
}
