//! `rerun`.

mod aim;
mod checks;
mod player;

use tabhand_grade::{evaluate::CheckResult, run::journal};
use tabhand_rerun::plan::Plan;
use tabhand_snapshot::line::count;

use self::{checks::Witness, player::Player};
use crate::{commands::prelude::*, definition::params::Words, record::LARGEST_JOURNAL};

const PATIENCE: u32 = 10_000;
/// How many differences plain output lists.
const MOST_LISTED: usize = 10;

definitions! {
    /// Do a recorded run again with no model, and stop at the first step whose effect differs.
    ///
    /// The browser is left as that step left it, so that an agent can take over.
    struct Rerun {
        /// The run's folder.
        path: String,
        /// Go to another site: `OLD=NEW`, such as `https://shop.example.com=http://localhost:8000`.
        origin: Option<Words>,
        /// Enter another value, or a masked password: `NAME=VALUE`, by the field's name.
        set: Option<Words>,
        /// Don't compare texts that hold this text or match this `/regex/`.
        ignore: Option<Words>,
        /// How many milliseconds a step gets to find its element, and to show its effect (default 10000).
        patience: Option<u32>,
        /// Record the rerun in this folder.
        record: Option<String>,
    }
}

results! {
    /// The result of `rerun`.
    struct Reran {
        /// Whether every step found its element and had its effect, and no check failed.
        passed: bool,
        /// What plain output prints.
        text: String,
        /// The steps that did.
        steps: Vec<RerunStep>,
        /// How many of the run's steps only read, or sent no input.
        skipped: usize,
        /// The task's checks, but for those of the answer. None are run after a step differs.
        checks: Vec<CheckResult>,
        ;
        /// The first step that differs.
        failure?: RerunFailure,
        /// The absolute path of the new recording.
        recorded?: String,
    }

    /// A step that had its recorded effect.
    struct RerunStep {
        /// Its place in the run, from 1. Opening the page that the run began on is 0.
        step: usize,
        /// What it did, in words.
        action: String,
        ;
        /// How its element was found, if only by a fallback.
        fallback?: String,
    }

    /// A step that differs from its recording.
    struct RerunFailure {
        /// Its place in the run, from 1.
        step: usize,
        /// What it was to do, in words.
        action: String,
        /// Whether its input was sent.
        acted: bool,
        /// What differs.
        differences: Vec<String>,
        /// Its result in the recording.
        expected: String,
        /// Its result now.
        actual: String,
        /// The page's snapshot now.
        page: String,
    }
}

impl Output for Reran {
    fn text(&self) -> String {
        self.text.clone()
    }
}

pub(crate) async fn rerun(turn: &mut Turn<'_>, call: Rerun) -> Result<Reran> {
    let (name, bytes) = read_journal(turn, &call.path).await?;
    let mut plan =
        Plan::read(&name, &bytes, &Words::listed(call.origin), &|name| turn.steps.nature(name))?;
    plan.set(&Words::listed(call.set))?;
    plan.require_passwords(&turn.browser.options.world.vault.names())?;
    let patience = bounded("patience", call.patience, PATIENCE, 1..=3_600_000)?;
    let mut player =
        Player::new(turn, &plan, &Words::listed(call.ignore), milliseconds(Some(patience))).await?;
    let witness = Witness::begin(turn, &plan.task, call.record).await?;

    let mut reran = Reran { skipped: plan.skipped, ..Reran::default() };
    for at in 0..plan.steps.len() {
        match player.play(turn, at).await? {
            Ok(step) => reran.steps.push(step),
            Err(failure) => {
                reran.failure = Some(failure);
                break;
            }
        }
    }
    if reran.failure.is_none() {
        player.get_ready(turn, plan.steps.len()).await;
    }
    let task = checks::rewritten(&plan.task, |text| player.drift.rewrite(text));
    (reran.checks, reran.recorded) = witness.end(turn, task, reran.failure.is_none()).await?;
    reran.passed =
        reran.failure.is_none() && reran.checks.iter().all(|it| it.passed != Some(false));
    reran.text = describe(&reran, plan.steps.len());
    Ok(reran)
}

/// The name and content of the journal in a run's folder, or of the file that `path` is.
async fn read_journal(turn: &Turn<'_>, path: &str) -> Result<(String, Vec<u8>)> {
    let name = match path.ends_with(".jsonl") {
        true => path.to_owned(),
        false => format!("{}/{}", path.trim_end_matches(['/', '\\']), journal::FILE),
    };
    let bytes =
        turn.files()?.read(&name, LARGEST_JOURNAL).await.map_err(|error| match error.code {
            Code::NotFound => error.with_hint("Name the folder of a run that `record start` made."),
            _ => error,
        })?;
    Ok((name, bytes))
}

fn describe(reran: &Reran, planned: usize) -> String {
    let mut lines = Vec::new();
    for RerunStep { step, action, fallback } in &reran.steps {
        lines.push(format!("ok {step} {action}"));
        lines.extend(fallback.iter().map(|how| format!("  fallback: {how}")));
    }
    // Indented, so that a page can't pass its text off as a heading.
    let under = |heading: &str, text: &str| {
        format!("{heading}:\n  {}", text.trim_end().replace('\n', "\n  "))
    };
    if let Some(failure) = &reran.failure {
        let RerunFailure { step, action, differences, .. } = failure;
        let mut listed: Vec<_> = differences.iter().take(MOST_LISTED).cloned().collect();
        let more = differences.len() - listed.len();
        listed.extend((more > 0).then(|| format!("… and {more} more")));
        lines.push(under(&format!("step {step} differs: {action}"), &listed.join("\n")));
        lines.push(under("expected effect", &clip(&failure.expected, 4000)));
        lines.push(under("real effect", &clip(&failure.actual, 4000)));
        lines.push(under("page", &failure.page));
    }
    for CheckResult { kind, passed, detail, .. } in &reran.checks {
        let outcome = passed.map_or("open", |passed| if passed { "passed" } else { "failed" });
        lines.push(format!("check {outcome}: {kind}: {}", one_line(detail)));
    }
    lines.extend(reran.recorded.iter().map(|path| format!("recorded in {}", one_line(path))));
    let failed = reran.checks.iter().filter(|it| it.passed == Some(false)).count();
    lines.push(match &reran.failure {
        Some(it) => format!(
            "failed at step {}, after {} of {}",
            it.step,
            reran.steps.len(),
            count(planned, "action")
        ),
        None if failed > 0 => {
            format!("failed {} after {}", count(failed, "check"), count(planned, "action"))
        }
        None => format!(
            "passed: {}, {} skipped",
            count(planned, "action"),
            count(reran.skipped, "step")
        ),
    });
    lines.join("\n")
}

pub(crate) fn rerun_time(_: &Rerun, limits: &Limits) -> Duration {
    limits.for_steps()
}
