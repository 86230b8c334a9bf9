//! `record start` and `record stop`.

use tabhand_grade::run::{Ending, journal::End};

use crate::{
    commands::{SessionAccess, prelude::*},
    options::Caller,
    record::{Capture, Plan, Recorded},
};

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
        /// How the agent ended (default completed). With the last three, the run fails.
        ending: Option<GivenEnding>,
    }
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum GivenEnding {
    Completed,
    GaveUp,
    Error,
    StepLimit,
    TimedOut,
    Crashed,
}

impl RecordStop {
    fn end(self) -> End {
        let ending = self.ending.map(|given| match given {
            GivenEnding::Completed => Ending::Completed,
            GivenEnding::GaveUp => Ending::GaveUp,
            GivenEnding::Error => Ending::Error,
            GivenEnding::StepLimit => Ending::StepLimit,
            GivenEnding::TimedOut => Ending::TimedOut,
            GivenEnding::Crashed => Ending::Crashed,
        });
        tabhand_base::build!(End { answer: self.answer, ending })
    }
}

/// A task, or the name of a file of tasks.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct GivenTask(pub Value);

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

inline_schema!(GivenTask { "type": ["string", "object"] });

pub(crate) async fn record_start(turn: &mut Turn<'_>, call: RecordStart) -> Result<Recorded> {
    let capture = turn.capture(call.screenshots == Some(true)).await;
    let DrivenBrowser { options, watch, .. } = turn.browser;
    options.recorder.start(call.into(), turn.caller.files.clone(), &*watch.clock, capture).await
}

pub(crate) async fn record_stop(turn: &mut Turn<'_>, call: RecordStop) -> Result<Recorded> {
    let DrivenBrowser { options, watch, .. } = turn.browser;
    let capture = turn.capture(options.recorder.takes_screenshots().await).await;
    options.recorder.stop(call.end(), &*watch.clock, capture).await
}

pub(crate) async fn start_idle(
    session: &dyn SessionAccess,
    caller: &Caller,
    call: RecordStart,
) -> Result<Recorded> {
    session
        .recorder()
        .start(call.into(), caller.files.clone(), session.clock(), Capture::default())
        .await
}

pub(crate) async fn stop_idle(
    session: &dyn SessionAccess,
    _: &Caller,
    call: RecordStop,
) -> Result<Recorded> {
    session.recorder().stop(call.end(), session.clock(), Capture::default()).await
}

impl From<RecordStart> for Plan {
    fn from(RecordStart { path, task, instruction, id, screenshots }: RecordStart) -> Self {
        Self {
            path,
            task: task.map(|given| given.0),
            instruction,
            id,
            screenshots: screenshots == Some(true),
        }
    }
}
