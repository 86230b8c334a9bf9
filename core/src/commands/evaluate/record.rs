//! `record start` and `record stop`.

use std::{sync::Arc, time::Duration};

use tabhand_base::ports::{Files, within};
use tabhand_grade::run::{Ending, ScriptValue, journal::End};

use crate::{
    commands::{SessionAccess, prelude::*, read::eval::evaluate},
    options::Caller,
    record::{Capture, Plan, Recorded, requests},
};

/// How long all of a task's `script` checks may take.
const SCRIPTS_TIME: Duration = Duration::from_secs(10);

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
    begin(turn, call.into(), turn.caller.files.clone()).await
}

pub(super) async fn begin(
    turn: &mut Turn<'_>,
    plan: Plan,
    files: Option<Arc<dyn Files>>,
) -> Result<Recorded> {
    let capture = turn.capture(plan.screenshots).await;
    let DrivenBrowser { options, watch, .. } = turn.browser;
    let started = options.recorder.start(plan, files, &*watch.clock, capture).await?;
    watch.with(|state| state.sent.step = Some(0));
    Ok(started)
}

pub(crate) async fn record_stop(turn: &mut Turn<'_>, call: RecordStop) -> Result<Recorded> {
    let DrivenBrowser { options, watch, .. } = turn.browser;
    let (found, capture) = final_entry(turn, options.recorder.scripts().await, true).await?;
    let mut end = call.end();
    (end.requests, end.scripts) = (found.requests, found.scripts);
    options.recorder.stop(end, &*watch.clock, capture).await
}

/// The remaining requests, the values of `scripts`, and the page. Unless the recording `stops`, it
/// still gets those requests itself.
pub(super) async fn final_entry(
    turn: &mut Turn<'_>,
    scripts: Vec<String>,
    stops: bool,
) -> Result<(End, Capture)> {
    let DrivenBrowser { options, watch, .. } = turn.browser;
    let mut capture = turn.capture_page(stops && options.recorder.takes_screenshots().await).await;
    let (secrets, mut sent) = watch.with(|state| {
        (
            state.secrets.known(),
            if stops { std::mem::take(&mut state.sent) } else { state.sent.clone() },
        )
    });
    capture.secrets = secrets;
    let requests = sent.drain(true).into_iter().map(requests::kept).collect();
    let mut end =
        tabhand_base::build!(End { requests: Some(requests).filter(|_| !sent.overflowed) });
    if capture.page.is_some() {
        end.scripts = Some(run_scripts(turn, scripts).await?).filter(|values| !values.is_empty());
    }
    Ok((end, capture))
}

/// Evaluates the task's `script` checks in the final page.
async fn run_scripts(turn: &mut Turn<'_>, scripts: Vec<String>) -> Result<Vec<ScriptValue>> {
    let DrivenBrowser { options, watch, .. } = turn.browser;
    let (link, deadline) = (turn.page()?.link.clone(), watch.clock.now() + SCRIPTS_TIME);
    let mut values = Vec::new();
    for script in scripts {
        // An agent that is refused `eval` could otherwise write itself a task.
        if let Some(refusal) = options.world.admit("eval").err().filter(|_| turn.caller.web_only) {
            let error = Some(refusal.message);
            values.push(tabhand_base::build!(ScriptValue { script, error }));
            continue;
        }
        let left = deadline.saturating_sub(watch.clock.now());
        let (value, holds, error) = match within(&*watch.clock, left, evaluate(&link, &script))
            .await
        {
            Some(Ok(value)) => {
                let falsy = [Value::Null, json!(false), json!(0), json!(""), json!("NaN")];
                let holds = value.as_ref().is_some_and(|it| !falsy.contains(it));
                let masked = value.map(|it| watch.with(|state| state.secrets.mask(it.to_string())));
                (masked.map(|it| text::clip(&it, 1000)), Some(holds), None)
            }
            // One that throws finds the page wrong, unless it is no script at all.
            Some(Err(error)) => {
                let threw =
                    error.code == Code::ScriptError && !error.message.starts_with("SyntaxError");
                (None, threw.then_some(false), Some(error.message))
            }
            None => (None, None, Some("it didn't end in time".to_owned())),
        };
        values.push(tabhand_base::build!(ScriptValue { script, value, holds, error }));
    }
    Ok(values)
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
