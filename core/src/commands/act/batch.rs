//! `batch`.

use crate::commands::prelude::*;

const MOST_STEPS: usize = 1000;

definitions! {
    /// Run several page commands in order, stopping at the first that fails.
    struct Batch {
        /// The commands. All are checked before the first one runs.
        steps: Vec<Step>,
    }
}

results! {
    /// The result of `batch`.
    struct Batched {
        /// What plain output prints.
        text: String,
        /// Each step's result.
        results: Vec<Value>,
    }
}

impl Output for Batched {
    fn text(&self) -> String {
        self.text.clone()
    }
}

pub(crate) async fn batch(turn: &mut Turn<'_>, call: Batch) -> Result<Batched> {
    if call.steps.len() > MOST_STEPS {
        return Err(Error::new(
            Code::LimitExceeded,
            format!("a batch may have {MOST_STEPS} steps at most"),
        ));
    }
    if call.steps.is_empty() {
        return Err(usage("batch", "there are no steps"));
    }
    let mut steps = Vec::new();
    for (number, step) in (1..).zip(call.steps) {
        let (name, allowed) =
            turn.steps.check(step.0.clone()).map_err(|error| at_step(error, number, &[]))?;
        if !allowed {
            return Err(usage("batch", &format!("step {number}: `{name}` can't be in a batch")));
        }
        steps.push((name, step.0));
    }
    let (mut texts, mut results) = (Vec::new(), Vec::new());
    for (number, (name, step)) in (1..).zip(steps) {
        let reply = turn.step(step).await.map_err(|error| at_step(error, number, &texts))?;
        let text = if reply.json.get("base64").is_some() { "(a picture)" } else { &reply.text };
        texts.push(format!("[{number}] {name}\n{text}"));
        results.push(reply.json);
    }
    Ok(Batched { text: texts.join("\n"), results })
}

/// The steps before a failure did happen, and nothing else will tell what they changed.
fn at_step(mut error: Error, number: usize, before: &[String]) -> Error {
    error.message = format!("step {number}: {}", error.message);
    if !before.is_empty() {
        error.message += &format!("\nThe steps before it gave:\n{}", before.join("\n"));
    }
    error
}

/// One step of a batch, as `{"command": NAME, ...parameters}`.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Step(pub Value);

inline_schema!(Step {
    "type": "object",
    "properties": { "command": { "type": "string" } },
    "required": ["command"],
});

pub(crate) fn batch_time(_: &Batch, limits: &Limits) -> Duration {
    limits.for_steps()
}
