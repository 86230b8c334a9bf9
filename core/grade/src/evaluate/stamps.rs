//! The fingerprints on a verdict.

use serde::Serialize;

use super::{Options, Stamps, prompt, schema, text::hash};
use crate::run::Run;

pub(super) fn of(run: &Run, options: &Options, judge: &str) -> Stamps {
    let wording = fingerprint(&(prompt::system(true), schema::judgment(true)));
    // Where the judge is and how long it may take don't change what it says.
    let judging =
        (judge, options.budget(), options.images.unwrap_or_default(), options.max_images());
    let passing = (options.pass_mode.unwrap_or_default(), options.relaxed);
    let extras = (options.thinking_budget, options.max_tokens(), options.ocr, options.checklist);
    Stamps {
        build: format!("{}+{}", env!("CARGO_PKG_VERSION"), &wording[..8]),
        configuration: fingerprint(&(judging, passing, extras)),
        rubric: fingerprint(&run.task),
        // What the first release didn't record is left out when there is none, to keep its stamps.
        run: match run.recorded.as_ref().filter(|it| it.all_requests || !it.requests.is_empty()) {
            Some(recorded) => fingerprint(&(&run.steps, &run.answer, run.ending, recorded)),
            None => fingerprint(&(&run.steps, &run.answer, run.ending)),
        },
    }
}

/// FNV-1a of a value's JSON. It shows an accidental change, and is no defence against forgery.
pub(crate) fn fingerprint(value: &impl Serialize) -> String {
    format!("{:016x}", hash(serde_json::to_vec(value).unwrap_or_default()))
}
