//! The user's code in a suite: the agent, the set-up, the judge, and a player on other machines.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::{Result, lock::Lock, ports::BoxFuture};
use tabhand_grade::evaluate::{Evaluator, Options};

use super::{Callback, Context, Driver, HostFunction, grading::JudgeChoice};
use crate::{
    Caller, Command, Reply,
    suite::{Agent, Assignment, Brief, Effort, Finish, Player, Trial, TrialBrowser},
};

/// The user's code for a suite, as a package passes it on.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SuiteHooks {
    /// The agent, for trials that are played here.
    pub agent: Option<HostAgent>,
    /// In its place, what plays a trial elsewhere and brings its run to the assignment's folder.
    play: Option<HostFunction<Assignment, Effort>>,
    /// The judge.
    judge: Option<JudgeChoice>,
    /// Hears of each trial as it ends.
    on_trial: Option<HostFunction<Trial, ()>>,
}

/// The user's agent, as a package passes it on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HostAgent {
    /// Runs before each trial.
    setup: Option<HostFunction<Brief, ()>>,
    /// Works on a trial.
    work: HostFunction<AgentCall, Finish>,
    /// Hears that the trial of the browser with this number is over.
    stop: HostFunction<u32, ()>,
}

/// What an agent is called with.
#[derive(Serialize, JsonSchema)]
struct AgentCall {
    /// The number that its browser is kept under.
    browser: u32,
    /// Its task.
    task: Brief,
}

impl SuiteHooks {
    /// The evaluator that has these hooks' judge, and is otherwise as `options` say.
    pub fn evaluator(
        &self,
        context: &Context,
        mut options: Options,
        key: Option<&str>,
    ) -> Result<Evaluator> {
        options.judge = self.judge.as_ref().and_then(JudgeChoice::name);
        let machine = context.ports().machine.as_ref().filter(|_| options.ocr);
        let mut evaluator = context.ports().evaluator(options)?;
        if let Some(machine) = machine {
            evaluator = evaluator.with_ocr(machine.ocr()?);
        }
        match &self.judge {
            Some(judge) => judge.put_in(evaluator, context, key),
            None => Ok(evaluator),
        }
    }

    /// The player on other machines, if there is one.
    pub fn player(&self, context: &Context) -> Option<impl Player + use<>> {
        self.play.as_ref().map(|play| context.bind(play))
    }

    /// Tells the user's code of a trial that has ended.
    pub fn tell(&self, context: &Context, trial: &Trial) {
        if let Some(listener) = &self.on_trial {
            // A trial is plain data, so it can always be sent.
            let _ = context.bind(listener).notify(trial);
        }
    }
}

impl Player for Callback<Assignment, Effort> {
    fn open(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async { Ok(()) })
    }

    fn play<'a>(&'a self, assignment: &'a Assignment) -> BoxFuture<'a, Result<Effort>> {
        Box::pin(self.call(assignment))
    }
}

impl HostAgent {
    /// The agent for one trial.
    pub fn attempt<'a>(&'a self, context: &'a Context) -> impl Agent + 'a {
        Attempt { given: self, context, browser: Lock::default() }
    }
}

struct Attempt<'a> {
    given: &'a HostAgent,
    context: &'a Context,
    /// The number that the trial's browser is kept under, while the agent has it.
    browser: Lock<Option<u32>>,
}

impl Attempt<'_> {
    fn take_browser_back(&self) {
        if let Some(number) = self.browser.with(Option::take) {
            self.context.hub().forget(number);
            let _ = self.context.bind(&self.given.stop).notify(&number);
        }
    }
}

impl Agent for Attempt<'_> {
    fn set_up<'a>(&'a self, brief: &'a Brief) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let Some(setup) = &self.given.setup else { return Ok(()) };
            self.context.bind(setup).call(brief).await
        })
    }

    fn work<'a>(
        &'a self,
        brief: &'a Brief,
        browser: Arc<TrialBrowser>,
    ) -> BoxFuture<'a, Result<Finish>> {
        Box::pin(async move {
            let browser = self.context.hub().lend(browser);
            self.browser.with(|slot| *slot = Some(browser));
            let call = AgentCall { browser, task: brief.clone() };
            self.context.bind(&self.given.work).call(&call).await
        })
    }

    fn end(&self) -> BoxFuture<'_, ()> {
        Box::pin(async { self.take_browser_back() })
    }
}

/// For a suite that is cancelled.
impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        self.take_browser_back();
    }
}

impl Driver for TrialBrowser {
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(TrialBrowser::run(self, command, caller))
    }

    /// The suite closes it, after the final page has been recorded.
    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async { Ok(()) })
    }
}
