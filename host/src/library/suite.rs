//! Suites for the native packages.

use std::sync::Arc;

use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::Value;
use tabhand_core::{
    AllowedHosts, Caller, Code, Command, Error, Reply, Result,
    evaluate::Options,
    library::{Context, Driver, HostAgent, SuiteHooks},
    ports::BoxFuture,
    run::Task,
    suite::{self, Assignment, Comparison, Effort, Player, Pool, Rules, Trial},
};

use crate::{
    SessionOptions,
    suite::{LocalPlayer, Settings, Suite, SuiteResult, play_in, tasks_in},
};

/// How to run a suite.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(transform = without_judge)]
struct SuiteOptions {
    #[serde(flatten)]
    settings: Settings,
    #[serde(flatten)]
    rules: Rules,
    #[serde(flatten)]
    session: SessionOptions,
    #[serde(flatten)]
    grading: Options,
    /// The judge's key (default: from the environment).
    api_key: Option<String>,
}

/// The judge may be a function, so it comes with the hooks.
fn without_judge(schema: &mut Schema) {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    properties.and_then(|properties| properties.shift_remove("judge"));
}

/// Run a set of tasks with an agent, and grade each trial.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RunSuite {
    /// A task file's path, or the tasks.
    tasks: Value,
    /// How to run them.
    options: SuiteOptions,
    /// The user's own code.
    hooks: SuiteHooks,
}

pub(super) async fn run_suite(context: Context, call: RunSuite) -> Result<SuiteResult> {
    let (SuiteOptions { settings, rules, session, grading, api_key }, hooks) =
        (call.options, call.hooks);
    let session = session.anchored(&std::env::current_dir().unwrap_or_default());
    let evaluator = hooks.evaluator(&context, grading, api_key.as_deref())?;
    let tasks = given_tasks(&call.tasks, &AllowedHosts::new(&session.allow_hosts)?)?;
    let suite = Suite::open(tasks, settings, rules, &session, None, evaluator).await?;
    let tell = |trial: &_| hooks.tell(&context, trial);
    let Some(agent) = &hooks.agent else {
        let missing = || Error::new(Code::Usage, "a suite needs an agent");
        let player: &dyn Player = &hooks.player(&context).ok_or_else(missing)?;
        return suite.run(player, &tell).await;
    };
    let pool = Arc::new(suite.pool(session));
    // If the call is cancelled, closing what it kept releases its browsers.
    context.keep(Arc::new(Closing(pool.clone())));
    let player = LocalPlayer { pool: &pool, agent: |_: &_| agent.attempt(&context) };
    let result = suite.run(&player, &tell).await;
    let closed = context.close_kept().await;
    result.and_then(|result| closed.map(|()| result))
}

struct Closing(Arc<Pool>);

impl Driver for Closing {
    fn run<'a>(&'a self, _: Command, _: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(async { Err(Error::new(Code::Unsupported, "a suite runs no commands")) })
    }

    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(self.0.close())
    }
}

/// Play one trial in a fresh browser of a session, and leave its run in the assignment's folder.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayTrial {
    /// The number that the session is kept under.
    session: u32,
    /// The trial.
    assignment: Assignment,
    /// The user's agent.
    agent: HostAgent,
}

pub(super) async fn play_trial(context: Context, call: PlayTrial) -> Result<Effort> {
    let driver = context.driver(call.session)?;
    let session = driver.session().ok_or_else(|| Error::new(Code::Usage, "that is no session"))?;
    play_in(session, &call.assignment, &call.agent.attempt(&context)).await
}

/// Pair two results of a suite by task, and say whether they differ beyond chance.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CompareSuites {
    /// The first result's verdicts.
    before: Vec<Trial>,
    /// The second's.
    after: Vec<Trial>,
}

pub(super) fn compare_suites(call: CompareSuites) -> Result<Comparison> {
    Ok(suite::compare(&call.before, &call.after))
}

/// Read and check a suite's tasks.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadTasks {
    /// A task file's path, or the tasks.
    tasks: Value,
}

pub(super) fn read_tasks(call: ReadTasks) -> Result<Vec<Task>> {
    given_tasks(&call.tasks, &AllowedHosts::default())
}

fn given_tasks(tasks: &Value, hosts: &AllowedHosts) -> Result<Vec<Task>> {
    match tasks {
        Value::String(path) => tasks_in(path, hosts),
        // One to a line, so that an error's line is the task's place in the list.
        Value::Array(tasks) => {
            let lines: Vec<_> = tasks.iter().map(Value::to_string).collect();
            suite::read_tasks("the list of tasks", lines.join("\n").as_bytes(), hosts)
        }
        _ => Err(Error::new(Code::Usage, "`tasks` must be a file's path or a list")),
    }
}
