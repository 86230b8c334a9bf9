//! `tabhand suite run` and `suite compare`.

mod agent;
pub mod compare;
mod progress;
pub mod warden;
mod wording;

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{AllowedHosts, Code, Error, Result, evaluate::Options, suite::Rules};
use tabhand_host::{
    evaluator,
    platform::Termination,
    suite::{LocalPlayer, Settings, Suite, SuiteResult, tasks_in},
};

use self::{agent::Commands, progress::Progress};
use crate::{
    args::{flag_name, usage},
    invocation::{Invocation, block_on_all_cores},
    output::Outcome,
};

/// Run a set of tasks with any agent, each trial in a fresh browser, and grade them.
///
/// The same command again resumes. It exits 1 if a trial is ungraded, or if the pass rate is under
/// `--fail-under`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = crate::grade::plain_choices)]
pub struct Run {
    /// The task file.
    tasks: String,
    /// A shell command. It reads the instruction, works with `tabhand`, and prints its answer.
    agent: String,
    /// A shell command to run before each trial.
    setup: Option<String>,
    #[serde(flatten)]
    settings: Settings,
    #[serde(flatten)]
    rules: Rules,
    /// Exit 1 if the pass rate is under this fraction, such as 0.8.
    fail_under: Option<f64>,
    #[serde(flatten)]
    grading: Options,
}

pub fn run(flags: Run, invocation: &Invocation) -> Result<Outcome> {
    let least = flags.fail_under;
    if least.is_some_and(|rate| !(0.0..=1.0).contains(&rate)) {
        return Err(usage("suite run", "--fail-under must be from 0 to 1, such as 0.8"));
    }
    if flags.agent.trim().is_empty() {
        return Err(usage("suite run", "--agent is empty"));
    }
    let SuiteResult { out, summary, .. } = block_on_all_cores(play(flags, invocation))?;
    // With no trial decided, nothing shows that the rate is reached.
    let missed = least.filter(|least| summary.counts.pass_rate.unwrap_or(0.0) < *least);
    let mut text = wording::totals(&summary, &out);
    text.extend(missed.map(|least| format!("\nthe pass rate doesn't reach {least}")));
    Ok(Outcome::of(&summary, text).failing_if(summary.counts.ungraded > 0 || missed.is_some()))
}

async fn play(flags: Run, invocation: &Invocation) -> Result<SuiteResult> {
    let Run { tasks, agent, setup, settings, rules, grading, .. } = flags;
    let session = &invocation.session;
    let tasks = tasks_in(&tasks, &AllowedHosts::new(&session.allow_hosts)?)?;
    let opening =
        Suite::open(tasks, settings, rules, session, Some(agent.clone()), evaluator(grading)?);
    let suite = opening.await.map_err(with_flags)?;
    let mut termination = Termination::listen()
        .map_err(|error| Error::new(Code::LimitExceeded, format!("can't start: {error}")))?;

    let commands = Commands::new(agent, setup, session.clone(), &suite.name())?;
    let pool = suite.pool(session.clone());
    let player = LocalPlayer { pool: &pool, agent: |assignment: &_| commands.agent(assignment) };
    let progress = Progress::new(&suite, invocation.json);
    let tell = |trial: &_| progress.add(trial);
    let result = tokio::select! {
        result = suite.run(&player, &tell) => result,
        () = termination.requested() => Err(progress.interruption(suite.out())),
    };
    progress.finish();
    let closed = pool.close().await;
    result.and_then(|result| closed.map(|()| result))
}

/// The error with each option that it names by its JSON key spelled as a flag.
fn with_flags(mut error: Error) -> Error {
    if error.code != Code::Usage {
        return error;
    }
    let spell = |(place, part): (usize, &str)| match place % 2 {
        0 => part.to_owned(),
        _ => format!("--{}", flag_name(part)),
    };
    error.message = error.message.split('`').enumerate().map(spell).collect();
    error
}
