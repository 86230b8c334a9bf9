//! A suite on this host: its folder of results, its Chromes, and the files written at its end. It
//! serves the command line and the packages, and is not a stable API.

mod folder;
mod junit;
mod player;

use std::{path::Path, time::SystemTime};

pub use folder::trials_in;
use folder::{Folder, Storing};
pub use player::{LocalPlayer, play_in};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_core::{
    AllowedHosts, Code, Error, Result,
    evaluate::Evaluator,
    run::Task,
    suite::{self, Player, Pool, Results, Rules, Schedule, Summary, Trial},
};

use crate::{
    LocalFiles, Session, SessionOptions, disk,
    files::failure,
    report::{self, Allowance},
    runs::head,
};

const LARGEST_TASK_FILE: usize = 64 << 20;

/// How many trials a suite has, and where their results go.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The folder for the results. One that holds some is resumed (default: a new one in `results`).
    out: Option<String>,
    /// How many times each task is tried (default 1).
    trials: Option<u32>,
    /// How many trials run at once (default 4).
    concurrency: Option<u32>,
    /// Also write the results to this file, as JUnit XML.
    junit: Option<String>,
}

/// What a suite came to.
#[derive(Serialize, JsonSchema)]
pub struct SuiteResult {
    /// The folder that holds the runs, the verdicts, the summary and the report.
    pub out: String,
    /// The totals.
    pub summary: Summary,
    /// Each trial, by task and then by number.
    pub verdicts: Vec<Trial>,
}

/// A suite that has been checked and has its folder to itself.
pub struct Suite {
    schedule: Schedule,
    folder: Folder,
    earlier: Vec<Trial>,
    junit: Option<String>,
}

/// The tasks in the file at `path`.
pub fn tasks_in(path: &str, hosts: &AllowedHosts) -> Result<Vec<Task>> {
    let bytes =
        head(path.as_ref(), LARGEST_TASK_FILE + 1).map_err(|it| failure("read", path, &it))?;
    if bytes.len() > LARGEST_TASK_FILE {
        let message = format!("{path:?} is larger than {} MiB", LARGEST_TASK_FILE >> 20);
        return Err(Error::new(Code::LimitExceeded, message).with_hint("Split it."));
    }
    suite::read_tasks(path, &bytes, hosts)
}

impl Suite {
    /// Fails on whatever is wrong, before anything has started. `agent` tells one agent from another.
    pub async fn open(
        tasks: Vec<Task>,
        Settings { out, trials, concurrency, junit }: Settings,
        mut rules: Rules,
        session: &SessionOptions,
        agent: Option<String>,
        evaluator: Evaluator,
    ) -> Result<Self> {
        session.check()?;
        if session.profile.is_some() || session.target_id.is_some() {
            let message =
                "each trial gets a fresh browser, so a suite takes no `profile` or `targetId`";
            return Err(Error::new(Code::Usage, message)
                .with_hint("To start signed in, use `state save`, and give the suite that file."));
        }
        if let Some(path) = &mut rules.state {
            suite::check_state(path, &LocalFiles::new(".")).await?;
            *path = folder::absolute(path)?;
        }
        let (trials, concurrency) = (trials.unwrap_or(1), concurrency.unwrap_or(4));
        let schedule = Schedule { tasks, trials, concurrency, rules, agent, evaluator };
        schedule.check(&[])?;
        if let Some(path) = &junit {
            disk::prepare(path.as_ref()).map_err(|error| failure("write", path, &error))?;
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let (folder, earlier) =
            Folder::open(out.unwrap_or_else(|| format!("results/suite-{now}")))?;
        schedule.check(&earlier)?;
        Ok(Self { schedule, folder, earlier, junit })
    }

    /// A name that every attempt at this suite has, and no other suite.
    pub fn name(&self) -> String {
        format!("suite-{:08x}", self.folder.fingerprint() as u32)
    }

    /// Where its results go, as that was given.
    pub fn out(&self) -> &str {
        &self.folder.given
    }

    /// How many trials it has in all, and those that an earlier attempt has done.
    pub fn progress(&self) -> (usize, Vec<&Trial>) {
        let all = self.schedule.tasks.len() * self.schedule.trials as usize;
        (all, self.schedule.kept(&self.earlier))
    }

    /// The browsers that `session` describes, for its trials.
    pub fn pool(&self, mut session: SessionOptions) -> Pool {
        session.name = Some(self.name());
        Pool::new(move || Session::new(session.clone()).map(Session::into_started))
    }

    /// Plays and grades what is left, tells of each trial as it ends, and writes the totals.
    pub async fn run(
        &self,
        player: &dyn Player,
        tell: &(dyn Fn(&Trial) + Sync),
    ) -> Result<SuiteResult> {
        let results = Storing { folder: &self.folder, tell };
        let verdicts = self.schedule.run(&self.earlier, player, &results).await?;
        self.folder.tidy(&verdicts, &self.earlier)?;
        let summary = suite::summarize(&verdicts);
        let json = serde_json::to_string_pretty(&summary).unwrap_or_default();
        self.folder.write("summary.json", &(json + "\n"))?;

        let (allowance, mut entries) = (Allowance::among(verdicts.len()), Vec::new());
        for trial in &verdicts {
            let run = results.load(&results.folder(&trial.task_id, trial.trial)).await.ok();
            let evaluator = &self.schedule.evaluator;
            entries.push(report::entry(trial, run.as_ref(), evaluator, allowance).await);
        }
        self.folder.write("report.html", &report::page(&summary, None, &entries))?;
        if let Some(path) = &self.junit {
            let written = junit::of(&verdicts).and_then(|xml| disk::replace(Path::new(path), &xml));
            written.map_err(|error| failure("write", path, &error))?;
        }
        Ok(SuiteResult { out: self.out().to_owned(), summary, verdicts })
    }
}
