//! What is shown while a suite runs: a line for each trial, and on a terminal a bar below them.

use std::{
    io::{self, Write},
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use tabhand_core::{Code, Error, suite::Trial};
use tabhand_host::suite::Suite;

use crate::{grade::wording, output::count};

const BAR: &str = "{bar:30} {pos}/{len} trials, {msg} passed, {elapsed}, about {eta} left";

pub struct Progress {
    bar: ProgressBar,
    passed: AtomicUsize,
    /// Whether standard output is kept for the totals.
    json: bool,
}

fn passed(trial: &Trial) -> usize {
    (trial.verdict.outcome_success == Some(true)).into()
}

impl Progress {
    pub fn new(suite: &Suite, json: bool) -> Self {
        let (all, kept) = suite.progress();
        let passed: usize = kept.iter().copied().map(passed).sum();
        let style = ProgressStyle::with_template(BAR).unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::new(all as u64).with_style(style).with_position(kept.len() as u64);
        let progress =
            Self { bar: bar.with_message(passed.to_string()), passed: passed.into(), json };
        if !kept.is_empty() {
            progress.print(&format!("{} of {all} kept from before\n", count(kept.len(), "trial")));
        }
        progress.bar.enable_steady_tick(Duration::from_secs(1));
        progress
    }

    pub fn add(&self, trial: &Trial) {
        let passed = self.passed.fetch_add(passed(trial), Ordering::Relaxed) + passed(trial);
        self.bar.set_message(passed.to_string());
        self.bar.inc(1);
        self.print(&wording::verdict(&trial.verdict, false));
    }

    /// A reader such as `head` may leave, and the files are still wanted.
    fn print(&self, text: &str) {
        let _ = self.bar.suspend(|| match self.json {
            true => io::stderr().write_all(text.as_bytes()),
            false => io::stdout().write_all(text.as_bytes()),
        });
    }

    pub fn interruption(&self, out: &str) -> Error {
        let (done, all) = (self.bar.position(), self.bar.length().unwrap_or_default());
        Error::new(Code::BrowserGone, format!("the suite was stopped after {done} of {all} trials"))
            .with_hint(format!("To finish it, run the same command with --out {out:?}."))
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
