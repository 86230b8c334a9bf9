//! Definitions and results of the commands that record a run.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabhand_base::text::one_line;

use super::Output;

definitions! {
    /// Record the commands that follow, and what the page shows, for `grade`.
    struct RecordStart {
        /// The run's folder (default: a new one under `runs`).
        path: Option<String>,
        /// The task, with its checks: a JSON file, or the object itself.
        task: Option<GivenTask>,
        /// What the agent is asked to do, if no task says so.
        instruction: Option<String>,
        /// The run's id, which also picks one of several tasks (default: the folder's name).
        id: Option<String>,
        /// Keep a picture of the page after each action.
        screenshots: Option<bool>,
    }

    /// End the recording.
    struct RecordStop {
        /// The agent's final answer.
        answer: Option<String>,
    }
}

/// A task, or the name of a file of tasks.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct GivenTask(pub Value);

impl JsonSchema for GivenTask {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "GivenTask".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "object"] })
    }
}

/// The state of a recording.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Recorded {
    /// Whether it is still going on.
    pub recording: bool,
    /// The absolute path of the run's folder.
    pub path: String,
    /// How many commands it holds.
    pub steps: usize,
}

impl Output for Recorded {
    fn text(&self) -> String {
        let path = one_line(&self.path);
        match (self.recording, self.steps) {
            (true, _) => format!("recording to {path}"),
            (false, 1) => format!("recorded 1 step in {path}"),
            (false, steps) => format!("recorded {steps} steps in {path}"),
        }
    }
}
