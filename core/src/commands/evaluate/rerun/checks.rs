//! Recording a rerun, and holding that recording to the task's checks.

use std::sync::Arc;

use tabhand_base::build;
use tabhand_grade::{
    evaluate::{CheckResult, Evaluator, Options},
    run::{
        self, Ending, MemoryFolder, Task,
        journal::{self, Entry, Start, View},
    },
};

use super::super::record::{begin, final_entry};
use crate::{
    commands::prelude::*,
    record::{MemoryFiles, Plan, Recorder},
};

/// The recording that a rerun's steps go into.
pub(super) struct Witness {
    recorder: Recorder,
    whose: Whose,
}

enum Whose {
    /// There is none, and no check needs one.
    Nobody,
    /// The caller's, which goes on afterwards. It had this many steps.
    Callers(usize),
    /// The rerun's own, in a folder if `is_kept`.
    Own { is_kept: bool },
}

/// The task without what is asked of an answer, since no agent gives one, and with `rewrite`
/// applied to what its checks look for.
pub(super) fn rewritten(task: &Task, rewrite: impl Fn(&str) -> String) -> Task {
    let mut checks = task.checks.clone().unwrap_or_default();
    checks.retain(|check| check.answer.is_none());
    for check in &mut checks {
        let request = check.request.iter_mut().flat_map(|it| [&mut it.url, &mut it.body_contains]);
        let own = [
            &mut check.url_contains,
            &mut check.text_present,
            &mut check.text_absent,
            &mut check.equals,
        ];
        own.into_iter().chain(request).flatten().for_each(|text| *text = rewrite(text));
    }
    let mut task = task.clone();
    (task.checks, task.expected_answer) = (Some(checks).filter(|it| !it.is_empty()), None);
    task
}

impl Witness {
    /// `folder` is where the caller wants the rerun recorded.
    pub async fn begin(turn: &mut Turn<'_>, task: &Task, folder: Option<String>) -> Result<Self> {
        let (recorder, task) =
            (turn.browser.options.recorder.clone(), rewritten(task, str::to_owned));
        let is_kept = folder.is_some();
        if is_kept {
            turn.browser.options.world.admit("record start")?;
        }
        let whose = match recorder.steps().await {
            Some(steps) if !is_kept => Whose::Callers(steps),
            _ if !is_kept && task.checks.is_none() => Whose::Nobody,
            _ => {
                let files = if is_kept {
                    turn.caller.files.clone()
                } else {
                    Some(Arc::new(MemoryFiles::default()) as _)
                };
                begin(turn, Plan { path: folder, ..Plan::default() }, files).await?;
                Whose::Own { is_kept }
            }
        };
        let witness = Self { recorder, whose };
        if is_kept {
            witness.recorder.replace_task(&task).await?;
        }
        Ok(witness)
    }

    /// Gives the checks' results, if the rerun `is_whole`, and the folder that it was recorded in.
    pub async fn end(
        mut self,
        turn: &mut Turn<'_>,
        task: Task,
        is_whole: bool,
    ) -> Result<(Vec<CheckResult>, Option<String>)> {
        let has_checks = is_whole && task.checks.is_some();
        let (earlier, is_own) = match self.whose {
            Whose::Callers(steps) if has_checks => (steps, false),
            Whose::Own { .. } => (0, true),
            _ => return Ok((Vec::new(), None)),
        };
        let scripts =
            task.checks.iter().flatten().filter_map(|it| it.script.clone()).filter(|_| is_whole);
        let (mut end, capture) = final_entry(turn, scripts.collect(), is_own).await?;
        end.ending = (!is_whole).then_some(Ending::Error);
        let mut checks = Vec::new();
        if has_checks {
            let mut last = end.clone();
            last.page = capture.page.clone().map(|(url, text)| {
                build!(View { url, text: Some(text), load_error: capture.load_error.clone() })
            });
            checks =
                grade(&self.recorder.journal().await?, earlier, task.clone(), Entry::End(last))
                    .await?;
        }
        let Whose::Own { is_kept } = std::mem::replace(&mut self.whose, Whose::Nobody) else {
            return Ok((checks, None));
        };
        let replaced = self.recorder.replace_task(&task).await;
        let recorded = self.recorder.stop(end, &*turn.browser.watch.clock, capture).await?;
        replaced.map(|()| (checks, is_kept.then_some(recorded.path)))
    }
}

/// A rerun that is cancelled must not leave the session recording.
impl Drop for Witness {
    fn drop(&mut self) {
        if matches!(self.whose, Whose::Own { .. }) {
            self.recorder.abandon();
        }
    }
}

/// Runs the task's checks on the steps of a `journal` that follow the `earlier` ones.
async fn grade(bytes: &[u8], earlier: usize, task: Task, end: Entry) -> Result<Vec<CheckResult>> {
    let entries = journal::entries(journal::FILE, journal::lines(journal::FILE, bytes)?)?;
    let steps = entries.into_iter().filter_map(|entry| match entry {
        Entry::Step(mut call) => {
            call.image = None;
            call.page.iter_mut().for_each(|page| page.screenshot = None);
            call.requests
                .iter_mut()
                .flatten()
                .for_each(|it| it.step = it.step.saturating_sub(earlier));
            Some(Entry::Step(call))
        }
        _ => None,
    });
    let all =
        [Entry::Start(build!(Start { task }))].into_iter().chain(steps.skip(earlier)).chain([end]);
    let folder = MemoryFolder::from_iter([(
        journal::FILE,
        all.map(|entry| entry.line()).collect::<String>(),
    )]);
    let run = run::import(Arc::new(folder), None, "rerun")?;
    Ok(Evaluator::new(Options::default())?.grade(&run).await.checks)
}
