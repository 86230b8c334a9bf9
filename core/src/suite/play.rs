//! One trial: the set-up, a fresh browser on the task's page, the agent, and the end of its run.

use std::{
    pin::pin,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use futures_util::future::{Either, select};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tabhand_base::{
    Code, Error, Result, build,
    ports::{BoxFuture, Downloads, within},
    text,
};
use tabhand_grade::{run::Ending, suite::Effort};

use super::{Assignment, Brief, TrialBrowser};
use crate::{
    Browser, Caller, Command, Reply, Session, address, browser::silent, turn::ping_browser,
};

/// How long a browser gets to show that it is alive, once the agent has ended.
const SIGN_OF_LIFE: Duration = Duration::from_secs(15);

/// The agent of one trial.
pub trait Agent: Send + Sync {
    /// Prepares the site for the trial.
    fn set_up<'a>(&'a self, brief: &'a Brief) -> BoxFuture<'a, Result<()>>;

    /// Works on the task. An error is never the agent's own failure: that is a [`Finish`].
    fn work<'a>(
        &'a self,
        brief: &'a Brief,
        browser: Arc<TrialBrowser>,
    ) -> BoxFuture<'a, Result<Finish>>;

    /// Ends whatever the other two left running. It follows them whether they ended or were dropped.
    fn end(&self) -> BoxFuture<'_, ()>;
}

/// How an agent ended.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "AgentFinish")]
pub struct Finish {
    /// Its answer.
    pub answer: Option<String>,
    /// Its ending (default completed).
    pub ending: Option<Ending>,
    /// What made it crash.
    pub cause: Option<String>,
}

/// Plays a trial in a fresh browser of `session`, and leaves its run in the assignment's folder.
/// `harness` has the files, and `downloads` the folder for the trial's own.
pub async fn play(
    session: &Session,
    assignment: &Assignment,
    agent: &dyn Agent,
    harness: &Caller,
    downloads: Arc<dyn Downloads>,
) -> Result<Effort> {
    let (brief, limit) = (assignment.brief(), assignment.rules.time_limit()?);
    let preparing = async {
        let late = || Error::new(Code::Timeout, "it did not end within the task's timeout");
        let set_up = within(session.clock_port(), limit, agent.set_up(&brief)).await;
        set_up.unwrap_or_else(|| Err(late())).map_err(|cause| {
            Error::new(Code::ScriptError, format!("the set-up failed: {cause}"))
                .with_hint("Mend the set-up, and run the suite again.")
        })?;
        session.fresh(downloads).await
    };
    let fresh = match preparing.await {
        Ok(fresh) => fresh,
        Err(error) => {
            agent.end().await;
            return Err(error);
        }
    };
    let is_local = brief.init_url.as_deref().and_then(address::scheme).as_deref() == Some("file");
    let trial = TrialBrowser::new(&assignment.id, fresh, is_local, assignment.rules.max_steps);
    let trial = Arc::new(trial);
    let played = async {
        begin(trial.browser(), assignment, harness).await?;
        let (effort, answer) = supervise(&trial, agent, &brief, limit).await?;
        finish(trial.browser(), assignment, harness, &effort, answer).await.map(|()| effort)
    };
    let played = played.await;
    trial.allowance.end();
    agent.end().await;
    session.discard_fresh(trial.browser()).await;
    played
}

async fn run(browser: &Browser, harness: &Caller, name: &str, params: Value) -> Result<Reply> {
    browser.run(Command::new(name, params)?, harness).await
}

async fn begin(browser: &Browser, assignment: &Assignment, harness: &Caller) -> Result<()> {
    let Assignment { id, task, folder, rules, .. } = assignment;
    if let Some(path) = &rules.state {
        run(browser, harness, "state load", json!({ "path": path })).await?;
    }
    if let Some(url) = &task.init_url {
        let opened = run(browser, harness, "open", json!({ "url": url })).await?;
        if let Some(status @ 500..) = opened.json["status"].as_u64() {
            let message = format!("the task's first page answered with HTTP {status}");
            return Err(Error::new(Code::NavigationFailed, message));
        }
    }
    let told = json!({ "id": task.id, "instruction": task.instruction, "initUrl": task.init_url });
    let plan = json!({ "path": folder, "id": id, "task": told, "screenshots": rules.screenshots });
    run(browser, harness, "record start", plan).await.map(drop)
}

/// Lets the agent work until it ends, its steps or its time run out, or the browser dies.
async fn supervise(
    trial: &Arc<TrialBrowser>,
    agent: &dyn Agent,
    brief: &Brief,
    limit: Duration,
) -> Result<(Effort, Option<String>)> {
    let (watch, allowance) = (&trial.browser().driven.watch, &trial.allowance);
    let began = watch.clock.now();
    let stopped = async {
        select(pin!(allowance.until_ended()), pin!(watch.until(|it| it.closed.then_some(()))))
            .await;
    };
    let working = within(&*watch.clock, limit, agent.work(brief, trial.clone()));
    let finish = match select(pin!(working), pin!(stopped)).await {
        Either::Left((Some(finish), _)) => finish?,
        _ => Finish { ending: Some(Ending::TimedOut), ..Finish::default() },
    };
    allowance.end();
    // An agent that is refused a step often crashes on that before it can be stopped.
    let finish = match allowance.is_exceeded() {
        true => Finish { ending: Some(Ending::StepLimit), ..Finish::default() },
        false => finish,
    };
    let effort = build!(Effort {
        ending: finish.ending.unwrap_or(Ending::Completed),
        steps: allowance.steps(),
        duration_ms: watch.clock.now().saturating_sub(began).as_millis() as u64,
        characters_read: trial.characters_read.load(Ordering::Relaxed),
        cause: finish.cause.map(|cause| text::clip(&cause, 1000)),
    });
    Ok((effort, finish.answer))
}

/// Ends the recording, unless the browser has failed: the agent's ending then proves nothing.
async fn finish(
    browser: &Browser,
    assignment: &Assignment,
    harness: &Caller,
    effort: &Effort,
    answer: Option<String>,
) -> Result<()> {
    let driven = &browser.driven;
    let ping = within(&*driven.watch.clock, SIGN_OF_LIFE, ping_browser(&driven.connection));
    ping.await.ok_or_else(silent)??;
    if driven.watch.with(|state| state.tabs.iter().any(|it| it.id == state.current && it.crashed)) {
        return Err(Error::new(Code::BrowserGone, "the browser's tab crashed"));
    }
    driven.options.recorder.replace_task(&assignment.task).await?;
    let end = json!({ "answer": answer, "ending": effort.ending });
    run(browser, harness, "record stop", end).await.map(drop)
}
