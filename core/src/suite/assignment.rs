//! What one trial is to be, and what of that its agent is told.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::{Code, Error, Result};
use tabhand_grade::{evaluate::FailureClass, run::Task};

use crate::{Caller, address};

/// What holds for every trial.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[schemars(rename = "TrialRules")]
pub struct Rules {
    /// How many seconds the agent gets for a trial, and the set-up too (default 600).
    pub task_timeout: Option<f64>,
    /// How many commands the agent may run in a trial (default: any number).
    pub max_steps: Option<u32>,
    /// A saved login that each trial starts with.
    pub state: Option<String>,
    /// Keep a picture of the page after each action.
    pub screenshots: Option<bool>,
}

impl Rules {
    /// The agent's time, if the rules are sound.
    pub fn time_limit(&self) -> Result<std::time::Duration> {
        let seconds = self.task_timeout.unwrap_or(600.0);
        match (0.001..=604_800.0).contains(&seconds) {
            true => Ok(std::time::Duration::from_secs_f64(seconds)),
            false => {
                Err(Error::new(Code::Usage, "`taskTimeout` must be from 0.001 to 604800 seconds"))
            }
        }
    }
}

/// One trial to play.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Assignment {
    /// The id of its run.
    pub id: String,
    /// Which of the task's trials it is, from 1.
    pub trial: u32,
    /// The whole task, which the agent never gets.
    pub task: Task,
    /// The empty folder for its run.
    pub folder: String,
    /// Its limits.
    pub rules: Rules,
}

/// All that an agent is told of its task.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "AgentTask")]
pub struct Brief {
    /// The task's id.
    pub id: String,
    /// What to do.
    pub instruction: String,
    /// The page that the browser is on.
    pub init_url: Option<String>,
    /// Which of the task's trials this is, from 1.
    pub trial: u32,
}

impl Assignment {
    /// What its agent is told.
    pub fn brief(&self) -> Brief {
        let Task { id, instruction, init_url, .. } = self.task.clone();
        Brief { id: id.unwrap_or_default(), instruction, init_url, trial: self.trial }
    }
}

/// Why a trial says nothing of its agent.
#[derive(Debug, Clone)]
pub struct Setback {
    /// Whose failure it was.
    pub class: FailureClass,
    /// What failed.
    pub error: Error,
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        let class = match error.code {
            Code::NavigationFailed => FailureClass::Environment,
            _ => FailureClass::Harness,
        };
        Self { class, error }
    }
}

/// The tasks of a file, if each could be begun in a browser that is kept to `hosts`.
pub fn read_tasks(name: &str, bytes: &[u8], hosts: &crate::AllowedHosts) -> Result<Vec<Task>> {
    let caller = Caller::default().kept_to(hosts);
    tabhand_grade::suite::read_tasks(name, bytes, |task| {
        let Some(given) = &task.init_url else { return Ok(()) };
        let url = address::resolve(given, &caller)?;
        url::Url::parse(&url).map(drop).map_err(|_| address::invalid(given))
    })
}
