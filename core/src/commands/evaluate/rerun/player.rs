//! Doing one recorded step: sending its input, and waiting for its effect.

use tabhand_base::ports::within;
use tabhand_rerun::{
    Drift, Expectation, Outline,
    plan::{Plan, Step},
};

use super::{
    RerunFailure, RerunStep,
    aim::{Aimed, Obstacle, aim},
};
use crate::{commands::prelude::*, definition::Reply};

/// How long to leave the page alone between two looks.
const PAUSE: Duration = Duration::from_millis(100);
/// How long one look may take.
const LOOK: Duration = Duration::from_secs(30);

pub(super) struct Player<'a> {
    plan: &'a Plan,
    pub drift: Drift,
    patience: Duration,
    /// The tabs that were open before, besides the one that the rerun began in.
    foreign_tabs: Vec<String>,
    /// The page as last seen, and when the last step ended.
    page: Outline,
    ended: Duration,
}

impl<'a> Player<'a> {
    /// Fails if the session would refuse a step, or a file is missing.
    pub async fn new(
        turn: &Turn<'_>,
        plan: &'a Plan,
        ignored: &[String],
        patience: Duration,
    ) -> Result<Self> {
        for step in &plan.steps {
            let at_step = |mut error: Error| {
                error.message = format!("step {}: {}; no step was run", step.number, error.message);
                error
            };
            turn.browser.options.world.admit(&step.command).map_err(at_step)?;
            let files = step
                .input
                .as_ref()
                .filter(|it| it.key == "file")
                .and_then(|_| step.params.get("file"));
            for file in files
                .iter()
                .flat_map(|it| it.as_array().map_or(std::slice::from_ref(*it), Vec::as_slice))
            {
                turn.files()?
                    .locate_upload(file.as_str().unwrap_or_default())
                    .await
                    .map_err(at_step)?;
            }
        }
        let others = turn.browser.tabs().into_iter().filter(|tab| !tab.active);
        Ok(Self {
            plan,
            drift: Drift::new(plan, ignored)?,
            patience,
            foreign_tabs: others.map(|tab| tab.target_id).collect(),
            page: Outline::default(),
            ended: turn.now(),
        })
    }

    pub async fn play(
        &mut self,
        turn: &mut Turn<'_>,
        at: usize,
    ) -> Result<Result<RerunStep, RerunFailure>> {
        let steps = &self.plan.steps;
        let (step, action) = (&steps[at], steps[at].describe());
        let mut done = RerunStep { step: step.number, action: action.clone(), fallback: None };
        self.get_ready(turn, at).await;
        // The caller may have brought the page to where the run began, which no address leads to.
        if step.number == 0 && Expectation::is_at(step, &self.page, &self.drift) {
            return Ok(Ok(done));
        }
        let mut failure = RerunFailure {
            step: step.number,
            action,
            expected: step.output.clone(),
            ..RerunFailure::default()
        };
        match self.act(turn, step).await? {
            Err(obstacle) => {
                (failure.differences, failure.actual) =
                    (vec![obstacle], "no input was sent".to_owned())
            }
            Ok((fallbacks, result)) => {
                let pages: Vec<_> = steps[..=at].iter().map(|it| &*it.before).collect();
                self.drift.enter(step, &pages);
                (failure.differences, failure.actual) = self.await_effect(turn, step, result).await;
                done.fallback = Some(fallbacks.join("; ")).filter(|it| !it.is_empty());
                failure.acted = true;
            }
        }
        self.ended = turn.now();
        if failure.differences.is_empty() {
            return Ok(Ok(done));
        }
        failure.differences.extend(done.fallback.map(|how| format!("fallback: {how}")));
        let snapshot = turn.step(json!({ "command": "snapshot" })).await;
        failure.page = snapshot.map_or_else(|error| error.message, |reply| reply.text);
        Ok(Err(failure))
    }

    /// Reads the page, unless a dialog keeps it from being read.
    async fn look(&mut self, turn: &mut Turn<'_>) -> bool {
        let page = turn.capture_page(false).await.page;
        page.map(|(url, text)| self.page = Outline::parse(&url, &text)).is_some()
    }

    async fn pause(turn: &Turn<'_>) {
        turn.browser.watch.clock.sleep(PAUSE).await;
    }

    /// Gives the page the time that the agent's thinking gave it before step `at`, or before the
    /// end, if it needs that.
    pub async fn get_ready(&mut self, turn: &mut Turn<'_>, at: usize) {
        let (done, next) = (self.plan.steps[..at].last(), self.plan.steps.get(at));
        let limit =
            self.ended + next.map_or(self.plan.last_pause, |it| it.pause).min(self.patience);
        let is_late = |player: &Self| {
            done.is_some_and(|it| !Expectation::is_ready(it, next, &player.page, &player.drift))
        };
        while self.look(turn).await && turn.now() < limit && is_late(self) {
            Self::pause(turn).await;
        }
    }

    /// Tries the step until its input has been sent. Gives its fallbacks and its result.
    async fn act(
        &mut self,
        turn: &mut Turn<'_>,
        step: &Step,
    ) -> Result<Result<(Vec<String>, Result<Reply>), Obstacle>> {
        let (limit, browser) = (turn.now() + self.patience, turn.browser);
        loop {
            let aiming = aim(turn, self.plan, step, &mut self.drift, &self.foreign_tabs);
            let aimed = within(&*browser.watch.clock, LOOK, aiming).await;
            let obstacle = match aimed.unwrap_or(Ok(Err("the page doesn't answer".to_owned()))) {
                Ok(Ok(Aimed { command, fallbacks })) => {
                    let inputs = browser.connection.inputs_sent();
                    let may_pass =
                        [Code::NotFound, Code::NotActionable, Code::StaleRef, Code::Ambiguous];
                    match turn.step(command).await {
                        Err(error)
                            if may_pass.contains(&error.code)
                                && inputs == browser.connection.inputs_sent() =>
                        {
                            error.message
                        }
                        result => return Ok(Ok((fallbacks, result))),
                    }
                }
                Ok(Err(obstacle)) => obstacle,
                Err(error) => error.message,
            };
            browser.connection.check()?;
            if turn.now() >= limit {
                return Ok(Err(obstacle));
            }
            Self::pause(turn).await;
            self.look(turn).await;
        }
    }

    /// Gives what still differs when the step's time is up, and all that the step showed.
    async fn await_effect(
        &mut self,
        turn: &mut Turn<'_>,
        step: &Step,
        result: Result<Reply>,
    ) -> (Vec<String>, String) {
        let limit = turn.now() + self.patience + 2 * step.waited;
        let mut expectation = Expectation::new(step, &self.page, &mut self.drift);
        let (mut told, mut has_loaded, mut is_settled) = match result {
            // A script's value is no report.
            Ok(_) if step.command == "eval" => (String::new(), false, true),
            Ok(Reply { json, text }) => {
                (text, json["snapshot"].is_object(), json["settled"] != false)
            }
            Err(error) if step.may_fail => (error.message, false, true),
            Err(error) => {
                return (
                    vec![one_line(&error.message)],
                    format!("error ({}): {}", error.code, error.message),
                );
            }
        };
        let (mut all, mut is_late) = (told.clone(), false);
        loop {
            expectation.hear(&told, has_loaded);
            // As the result had it. A second read might already lack a toast.
            let read = turn.as_reported().await.map(|(url, text)| Outline::parse(&url, &text));
            let is_seen = read.map(|page| self.page = page).is_some();
            let differences =
                expectation.differences(is_seen.then_some(&self.page), turn.now(), &mut self.drift);
            // A request that is still on its way may yet fail.
            let is_over = differences.is_empty() && (is_settled || !step.is_settled || !is_seen);
            if is_over
                || turn.now() >= limit
                || expectation.is_lost(&self.drift)
                || turn.browser.connection.check().is_err()
            {
                expectation.close(&mut self.drift);
                if is_late
                    && is_seen
                    && differences.is_empty()
                    && turn.browser.options.recorder.is_on()
                {
                    // So that a rerun of this rerun also counts what came late.
                    let _ =
                        turn.step(json!({ "command": "wait", "type": "timeout", "arg": 0 })).await;
                }
                return (differences, all);
            }
            Self::pause(turn).await;
            let browser = turn.browser;
            let looking = async {
                let settled = turn.check_earlier().await?;
                turn.look(Via::None, settled).await
            };
            let effects = within(&*browser.watch.clock, LOOK, looking)
                .await
                .and_then(Result::ok)
                .unwrap_or_default();
            (told, has_loaded, is_settled, is_late) =
                (effects.text, effects.snapshot.is_some(), effects.settled, true);
            let news = told
                .lines()
                .filter(|it| !it.starts_with("no change") && !all.lines().any(|old| old == *it));
            let news: String = news.map(|line| format!("\n{line}")).collect();
            all += if all.len() < 20_000 { &news } else { "" };
        }
    }
}
