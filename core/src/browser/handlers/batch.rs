//! `batch`.

use tabhand_base::{Code, Error, Result};

use crate::{
    Command,
    browser::Turn,
    command::{Call, PageCall, act::Batch, params::usage, results::Batched},
};

const MOST_STEPS: usize = 1000;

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
        let command = Command::from_json(step.0).map_err(|error| at_step(error, number, &[]))?;
        let name = command.name();
        match &command.call {
            Call::Page(call) if !matches!(call, PageCall::Batch(_)) => steps.push((name, command)),
            _ => {
                return Err(usage(
                    "batch",
                    &format!("step {number}: `{name}` can't be in a batch"),
                ));
            }
        }
    }
    let (mut texts, mut results) = (Vec::new(), Vec::new());
    for (number, (name, command)) in (1..).zip(steps) {
        let reply = turn.step(command).await.map_err(|error| at_step(error, number, &texts))?;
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
