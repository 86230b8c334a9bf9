//! Where verdicts go as they come, and what is written once they are all in.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use indicatif::ProgressBar;
use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{
    Result,
    evaluate::{Evaluator, Verdict},
    tally::{self, Labels},
};
use tabhand_host::report::{self, Allowance};

use super::{
    files,
    pipeline::{Opened, Pipeline},
    results::{self, Earlier, Ledger},
    totals::{Replayed, Totals},
    wording,
};
use crate::{args::usage, output::Outcome};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Outputs {
    /// Stream verdicts to this file. `grade` keeps those in it that are graded and current.
    out: Option<String>,
    /// Write the totals to this file, as JSON.
    summary: Option<String>,
    /// Write a report to this file, as one HTML page.
    html: Option<String>,
    /// Measure the verdicts against this file: JSON Lines or CSV, with `id` and `label`.
    labels: Option<String>,
    /// Exit 1 if the pass rate is under this fraction, such as 0.8.
    fail_under: Option<f64>,
}

impl Outputs {
    pub fn files(&self) -> [&Option<String>; 4] {
        [&self.out, &self.summary, &self.html, &self.labels]
    }

    pub fn wants_totals(&self) -> bool {
        self.fail_under.is_some() || self.files()[1..].iter().any(|file| file.is_some())
    }
}

/// What became of one run.
pub struct Graded {
    pub verdict: Verdict,
    /// Whether `--out` already held the verdict.
    reused: bool,
    /// Its part of the report, if there is to be one.
    entry: Option<String>,
}

impl Graded {
    pub async fn new(
        verdict: Verdict,
        reused: bool,
        opened: &Opened,
        evaluator: &Evaluator,
        report: Option<Allowance>,
    ) -> Self {
        let entry = match report {
            Some(allowance) => {
                Some(report::entry(&verdict, opened.run.as_ref().ok(), evaluator, allowance).await)
            }
            None => None,
        };
        Self { verdict, reused, entry }
    }
}

pub struct Conclusion {
    outputs: Outputs,
    json: bool,
    progress: ProgressBar,
    runs: usize,
    ledger: Option<Ledger>,
    /// Verdicts are printed in order, so these wait for those of earlier runs.
    waiting: BTreeMap<usize, Graded>,
    entries: Vec<String>,
    resumed: usize,
    /// The files that could be runs, but are in no known format.
    pub skipped: Vec<String>,
    pub labels: Option<Labels>,
    pub verdicts: Vec<Verdict>,
}

impl Conclusion {
    /// Fails on any file that is wrong or can't be written, before a judge has been paid.
    pub fn open(command: &str, outputs: Outputs, pipeline: &Pipeline, json: bool) -> Result<Self> {
        if outputs.fail_under.is_some_and(|rate| !(0.0..=1.0).contains(&rate)) {
            return Err(usage(command, "--fail-under must be from 0 to 1, such as 0.8"));
        }
        let read = |path| tally::parse_labels(path, &files::read(path)?);
        let labels = outputs.labels.as_deref().map(read).transpose()?;
        outputs.summary.iter().chain(&outputs.html).try_for_each(|path| files::prepare(path))?;
        Ok(Self {
            ledger: outputs.out.as_deref().map(Ledger::open).transpose()?,
            outputs,
            json,
            progress: pipeline.progress.clone(),
            runs: pipeline.count(),
            waiting: BTreeMap::new(),
            entries: Vec::new(),
            resumed: 0,
            skipped: Vec::new(),
            labels,
            verdicts: Vec::new(),
        })
    }

    pub fn earlier(&self) -> Earlier {
        self.ledger.as_ref().map(Ledger::earlier).unwrap_or_default()
    }

    /// Each run's share of the report, if there is to be one.
    pub fn report(&self) -> Option<Allowance> {
        self.outputs.html.as_ref().map(|_| Allowance::among(self.runs))
    }

    /// Stores a verdict at once, and prints it when those before it have been printed.
    pub fn add(&mut self, place: usize, graded: Graded) -> Result<()> {
        self.resumed += usize::from(graded.reused);
        if let Some(ledger) = self.ledger.as_mut().filter(|_| !graded.reused) {
            ledger.append(&graded.verdict)?;
        }
        self.waiting.insert(place, graded);
        while let Some(Graded { verdict, entry, .. }) = self.waiting.remove(&self.verdicts.len()) {
            let text = match self.json {
                true => results::line(&verdict),
                false => wording::verdict(&verdict, self.runs == 1),
            };
            match self.progress.suspend(|| io::stdout().write_all(text.as_bytes())) {
                // A reader such as `head` may leave, and the files are still wanted.
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                    return Err(files::failure("write", "the output", &error));
                }
                _ => {}
            }
            self.entries.extend(entry);
            self.verdicts.push(verdict);
        }
        Ok(())
    }

    pub fn close(self, replayed: Option<Replayed>) -> Result<Outcome> {
        self.progress.finish_and_clear();
        self.ledger.map(|ledger| ledger.close(&self.verdicts)).transpose()?;
        let summary = tally::summarize(&self.verdicts, self.labels.as_ref());
        let totals = Totals { summary, resumed: self.resumed, skipped: self.skipped, replayed };
        let mut text = wording::totals(&totals);
        if let Some(path) = &self.outputs.summary {
            files::replace_json(path, &totals)?;
        }
        if let Some(path) = &self.outputs.html {
            files::replace(path, &report::page(&totals, self.labels.as_ref(), &self.entries))?;
            text += &format!("\nreport: {path}");
        }
        // With no run decided, nothing shows that the rate is reached.
        let rate = totals.summary.pass_rate.unwrap_or(0.0);
        let missed = self.outputs.fail_under.filter(|least| rate < *least);
        text.extend(missed.map(|least| format!("\nthe pass rate doesn't reach {least}")));
        let changed = totals.replayed.as_ref().is_some_and(Replayed::has_changed_inputs);
        let failed = totals.summary.ungraded > 0 || missed.is_some() || changed;
        if self.json {
            wording::to_stderr(&text);
            return Ok(Outcome::silent().failing_if(failed));
        }
        Ok(Outcome::verbatim(format!("\n{}", tabhand_core::printable(&text))).failing_if(failed))
    }
}
