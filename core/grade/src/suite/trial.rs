//! One line of a suite's `verdicts.jsonl`.

use std::collections::HashSet;

use tabhand_base::{Code, Error, Result};

use crate::{
    evaluate::{Verdict, fingerprint},
    run::{Ending, Task, data::data, json},
    tally::json_lines,
};

data! {
    /// The verdict on one trial of a task.
    #[schemars(rename = "TrialVerdict")]
    struct Trial {
        /// The verdict.
        #[serde(flatten)]
        verdict: Verdict,
        /// The task's id.
        task_id: String,
        /// Which of the task's trials it is, from 1.
        trial: u32,
        /// How often it was begun. A failure of the browser or the set-up gets a second try.
        attempts: u32,
        /// What the agent did; null if it never got to end.
        effort: Option<Effort>,
        /// What it was a trial of.
        trial_stamps: TrialStamps,
    }

    /// What an agent spent on a trial, and how it ended.
    struct Effort {
        /// How it ended.
        ending: Ending,
        /// How many commands it ran, a batch's steps each counted.
        steps: u32,
        /// How long it worked, in milliseconds.
        duration_ms: u64,
        /// The characters of text in the results that it was given.
        characters_read: u64,
        ;
        /// What made it crash.
        cause?: String,
    }

    /// Fingerprints that tell whether a stored trial still counts.
    struct TrialStamps {
        /// Of the agent's command and its limits.
        agent: String,
        /// Of what the agent was given: the instruction and the first page's address.
        brief: String,
        /// Of the whole task, with its checks.
        task: String,
    }
}

impl TrialStamps {
    /// The stamps of a trial of `task` by the `agent` that this value describes.
    pub fn of(agent: &serde_json::Value, task: &Task) -> Self {
        let brief = fingerprint(&(&task.instruction, &task.init_url));
        Self { agent: fingerprint(agent), brief, task: fingerprint(task) }
    }
}

impl Trial {
    /// Its line, with the line break.
    pub fn line(&self) -> String {
        // It is plain data with string keys, which always serialises.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

/// The trials in a file, each once: a later line replaces an earlier one. A last line that a kill
/// cut short is left out.
pub fn read_trials(name: &str, bytes: &[u8]) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for (number, mut value) in (1..).zip(json_lines(name, bytes)?.0) {
        let place = format!("{name}, entry {number}");
        json::check_version(&place, &mut value, Verdict::VERSION)?;
        if !value["taskId"].is_string() || !value["trial"].is_u64() {
            return Err(Error::new(Code::InvalidInput, format!("{place} is not a suite's trial"))
                .with_hint("Name a folder that `suite run` wrote. This one was left as it is."));
        }
        trials.push(json::typed::<Trial>(&place, value)?);
    }
    let mut seen = HashSet::new();
    trials.reverse();
    trials.retain(|it| seen.insert((it.task_id.clone(), it.trial)));
    trials.reverse();
    Ok(trials)
}
