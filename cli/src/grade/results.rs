//! Files of verdicts and of judges' replies, one a line.

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io::Write,
    path::Path,
};

use serde_json::Value;
use tabhand_core::{
    Code, Error, Result,
    evaluate::{Evaluator, Status, Verdict},
    run::Run,
};

use super::files;

/// The verdicts in a file. A last line that a kill cut short is left out.
pub fn read(path: &str) -> Result<Vec<Verdict>> {
    let verdict = |(number, value): (usize, Value)| {
        let unnamed = || Error::new(Code::InvalidInput, "a verdict needs an `id`");
        let named =
            |verdict: Verdict| Some(verdict).filter(|it| !it.id.is_empty()).ok_or_else(unnamed);
        Verdict::from_json(value).and_then(named).map_err(|mut error| {
            error.message = format!("{path}, entry {number}: {}", error.message);
            if error.code == Code::Unsupported {
                return error;
            }
            error.with_hint("Name a file that `--out` wrote. This one was left as it is.")
        })
    };
    (1..).zip(files::values(path)?.0).map(verdict).collect()
}

pub fn line(verdict: &Verdict) -> String {
    // A verdict is plain data with string keys, which always serialises.
    serde_json::to_string(verdict).unwrap_or_default() + "\n"
}

/// The verdicts that `--out` already held, by id.
#[derive(Default)]
pub struct Earlier(HashMap<String, Verdict>);

impl Earlier {
    /// The verdict on this very run, task and configuration, if grading it succeeded.
    pub fn current(&self, run: &Run, evaluator: &Evaluator) -> Option<&Verdict> {
        let graded = self.0.get(&run.id).filter(|verdict| verdict.status == Status::Graded);
        graded.filter(|verdict| verdict.stamps == evaluator.stamps(run))
    }
}

/// The file of `--out`. Each verdict is appended as it comes, so a kill loses none.
pub struct Ledger {
    path: String,
    file: File,
    held: Vec<Verdict>,
}

impl Ledger {
    pub fn open(path: &str) -> Result<Self> {
        let mut held = Vec::new();
        if Path::new(path).is_file() {
            held = read(path)?;
            // Its last line may be torn or lack its line break, and nothing can follow that.
            files::replace(path, &held.iter().map(line).collect::<String>())?;
        }
        files::prepare(path)?;
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(|error| files::failure("write", path, &error))?;
        Ok(Self { path: path.to_owned(), file, held })
    }

    pub fn earlier(&self) -> Earlier {
        Earlier(self.held.iter().map(|verdict| (verdict.id.clone(), verdict.clone())).collect())
    }

    pub fn append(&mut self, verdict: &Verdict) -> Result<()> {
        let written = self.file.write_all(line(verdict).as_bytes());
        written.map_err(|error| files::failure("write", &self.path, &error))
    }

    /// Leaves one line an id: earlier verdicts on other runs, then these in their order.
    pub fn close(self, verdicts: &[Verdict]) -> Result<()> {
        let Self { path, file, held } = self;
        drop(file);
        if !Path::new(&path).is_file() {
            return Ok(());
        }
        let mut ids = HashSet::new();
        let latest = held.iter().chain(verdicts).rev().filter(|verdict| ids.insert(&verdict.id));
        let lines: Vec<_> = latest.map(line).collect();
        files::replace(&path, &lines.into_iter().rev().collect::<String>())
    }
}

/// A batch's output, by `custom_id`.
pub struct Replies(HashMap<String, Value>);

impl Replies {
    pub fn read(path: &str) -> Result<Self> {
        let reply = |(number, line): (usize, Value)| match line["custom_id"].as_str() {
            Some(id) => Ok((id.to_owned(), line)),
            None => {
                let message = format!("{path}, entry {number}: `custom_id` is missing");
                Err(Error::new(Code::InvalidInput, message).with_hint(
                    "Give the output of a batch of the requests from `--emit-requests`.",
                ))
            }
        };
        let mut replies = HashMap::new();
        for entry in (1..).zip(files::values(path)?.0).map(reply) {
            let (id, line) = entry?;
            // A batch's file of errors may be joined on after that of a second try.
            if is_answer(&line) || !replies.get(&id).is_some_and(is_answer) {
                replies.insert(id, line);
            }
        }
        Ok(Self(replies))
    }

    /// Null if the batch has no reply for the run.
    pub fn of(&self, id: &str) -> &Value {
        self.0.get(id).unwrap_or(&Value::Null)
    }
}

fn is_answer(line: &Value) -> bool {
    let response = &line["response"];
    let is_ok = response["status_code"].as_u64().is_none_or(|status| status < 300);
    is_ok
        && line["error"].is_null()
        && !response["body"].is_null()
        && response["body"]["error"].is_null()
}
