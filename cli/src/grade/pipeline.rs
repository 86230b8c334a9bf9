//! Taking runs from disk through some work, a bounded number at a time.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{Mutex, PoisonError, mpsc},
    thread,
};

use indicatif::{ProgressBar, ProgressStyle};
use tabhand_core::{
    Code, Error, Result,
    run::{Run, Task, Tasks},
};
use tabhand_host::{load_run, load_run_as_first_released};

use super::{files, wording};
use crate::args::usage;

const MOST_AT_ONCE: u32 = 256;

/// Where a run is, and what a manifest says of it.
pub struct Source {
    pub path: PathBuf,
    pub id: Option<String>,
    pub task: Option<Task>,
}

/// A run as it was read, under an id that no other has.
pub struct Opened {
    /// Its place among the sources.
    pub place: usize,
    pub path: PathBuf,
    pub id: String,
    pub run: Result<Run>,
    /// Whether a task file changed its task.
    pub retasked: bool,
}

pub struct Pipeline {
    sources: Vec<Source>,
    tasks: Option<Tasks>,
    workers: usize,
    /// Drawn only on a terminal.
    pub progress: ProgressBar,
}

impl Pipeline {
    pub fn new(
        command: &str,
        sources: Vec<Source>,
        tasks: Option<Tasks>,
        concurrency: Option<u32>,
    ) -> Result<Self> {
        let workers = concurrency.unwrap_or(8);
        if !(1..=MOST_AT_ONCE).contains(&workers) {
            return Err(usage(command, format!("--concurrency must be from 1 to {MOST_AT_ONCE}")));
        }
        let progress = match (sources.len(), ProgressStyle::with_template(wording::PROGRESS)) {
            (count @ 2.., Ok(style)) => ProgressBar::new(count as u64).with_style(style),
            _ => ProgressBar::hidden(),
        };
        Ok(Self { workers: sources.len().min(workers as usize), sources, tasks, progress })
    }

    pub fn count(&self) -> usize {
        self.sources.len()
    }

    /// Gives each run to `work`, and each result, with the run's place, to `done` as it comes.
    /// Only as many runs as there are workers are ever in memory.
    pub fn each<T: Send>(
        &self,
        work: impl AsyncFn(Opened) -> T + Sync,
        mut done: impl FnMut(usize, T) -> Result<()>,
    ) -> Result<()> {
        let cannot_start = |error| {
            Error::new(Code::LimitExceeded, format!("can't start: {error}"))
                .with_hint("Lower `--concurrency`.")
        };
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.map_err(cannot_start)?;
        // Runs are opened in order, so the first to have an id is always the one that keeps it.
        let queue = Mutex::new((self.sources.iter().enumerate(), HashSet::new()));
        let next = || {
            let (sources, ids) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            sources.next().map(|(place, source)| self.open(place, source, ids))
        };
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(self.workers);
            for _ in 0..self.workers {
                let (sender, next, work, runtime) = (sender.clone(), &next, &work, &runtime);
                let worker = move || {
                    while let Some(opened) = next() {
                        if sender.send((opened.place, runtime.block_on(work(opened)))).is_err() {
                            break;
                        }
                    }
                };
                thread::Builder::new().spawn_scoped(scope, worker).map_err(cannot_start)?;
            }
            drop(sender);
            results.into_iter().try_for_each(|(place, result)| {
                self.progress.inc(1);
                done(place, result)
            })
        })
    }

    pub fn warn(&self, message: &str) {
        self.progress.suspend(|| wording::to_stderr(&format!("warning: {message}")));
    }

    /// Lays the manifest's task and then the task file's over a run's own. True if the file has one.
    fn retask(&self, source: &Source, run: &mut Run) -> bool {
        source.task.iter().for_each(|task| run.task.overlay(task));
        self.tasks.as_ref().is_some_and(|tasks| tasks.apply(run))
    }

    /// The run at a place, as the first release read it.
    pub fn as_first_released(&self, place: usize) -> Result<Run> {
        let mut run = load_run_as_first_released(&self.sources[place].path)?;
        self.retask(&self.sources[place], &mut run);
        Ok(run)
    }

    fn open(&self, place: usize, source: &Source, ids: &mut HashSet<String>) -> Opened {
        let (mut run, mut retasked) = (load_run(&source.path), false);
        let mut id = match (&source.id, &run) {
            (Some(id), _) => id.clone(),
            (None, Ok(run)) => run.id.clone(),
            (None, Err(_)) => {
                let real = files::real(&source.path);
                let name = if real.is_dir() { real.file_name() } else { real.file_stem() };
                name.unwrap_or_default().to_string_lossy().into_owned()
            }
        };
        if let Ok(run) = &mut run {
            retasked = self.retask(source, run);
            for issue in run.issues.iter().filter(|it| it.contains("skipped")).take(3) {
                self.warn(&format!("{id}: {issue}"));
            }
            if self.tasks.is_some() && !retasked {
                self.warn(&format!("no task has the id {id:?}, so that run keeps its own"));
            }
        }
        if !ids.insert(id.clone()) {
            let mut other = source.path.to_string_lossy().into_owned();
            while !ids.insert(other.clone()) {
                other.push('+');
            }
            self.warn(&format!("an earlier run has the id {id:?}, so this one's is {other:?}"));
            id = other;
        }
        run.iter_mut().for_each(|run| run.id.clone_from(&id));
        Opened { place, path: source.path.clone(), id, run, retasked }
    }
}
