//! tabhand's own run folder: [`FILE`], with one [`Entry`] a line, beside its screenshots.
//!
//! A recorder appends a [`Start`], a [`Call`] for each command, then an [`End`]. A
//! journal with no end, even one that stops partway through a line, opens as cut short.

use serde::Serialize;
use serde_json::{Map, Value};

use tabhand_base::{Code, Error, Result, text};

use super::{Ending, Run, ScriptValue, SentRequest, Task, data::data, json};

/// The journal's name in a run folder.
pub const FILE: &str = "run.jsonl";
/// The most bytes of a journal that can be read back as a run.
#[doc(hidden)]
pub const LARGEST: usize = super::files::LARGEST_RUN;

/// How many characters of a page, or of a command's output, are kept.
#[doc(hidden)]
pub const LONGEST_TEXT: usize = 2_000_000;

/// The value of `format` on a journal's first line.
pub(super) const FORMAT: &str = "tabhand-run";

/// One line of a journal.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "callers build these, so none can be boxed")]
pub enum Entry {
    /// The first line.
    Start(Start),
    /// A command and its result.
    Step(Call),
    /// The last line.
    End(End),
}

data! {
    /// How a recording began.
    struct Start {
        /// What the agent was asked.
        task: Task,
        ;
        /// The run's id (default: its folder's name).
        id?: String,
        /// The time, in milliseconds since 1970.
        at?: u64,
        /// The page that was already open.
        page?: View,
    }

    /// One command.
    struct Call {
        /// Its name, such as `tab new`.
        command: String,
        /// Its parameters, with passwords masked.
        params: Map<String, Value>,
        ;
        /// The time, in milliseconds since 1970.
        at?: u64,
        /// How many milliseconds it took.
        ms?: u64,
        /// What it printed, if it succeeded.
        output?: String,
        /// Why it failed, if it did.
        error?: String,
        /// The page after it. Leave it out when the page is as it last was.
        page?: View,
        /// The picture that the command itself took, relative to the run's folder.
        image?: String,
        /// Whether the page couldn't be read after it.
        unseen?: bool,
        /// The requests that have ended since the entry before.
        requests?: Vec<SentRequest>,
        /// The page just before its input, if that had changed since the entry before.
        before?: View,
        /// Lasting descriptions of the elements that it named, by parameter.
        targets?: Map<String, Value>,
        /// How its input was delivered; `none` if it sent none.
        via?: String,
        /// The index of the tab that it named.
        tab?: usize,
        /// The secrets that its text names.
        secrets?: Vec<String>,
    }

    /// How a recording ended.
    struct End {
        ;
        /// The time, in milliseconds since 1970.
        at?: u64,
        /// The agent's answer.
        answer?: String,
        /// How the agent ended (default: it completed).
        ending?: Ending,
        /// The final page, which a task's checks are run on.
        page?: View,
        /// The remaining requests. Without this key, the run's requests aren't known to be all.
        requests?: Vec<SentRequest>,
        /// What the task's `script` checks gave.
        scripts?: Vec<ScriptValue>,
    }

    /// What the page showed.
    struct View {
        /// Its address.
        url: String,
        ;
        /// Its whole snapshot, as `snapshot --full` prints it.
        text?: String,
        /// The recorder's picture of it, relative to the run's folder.
        screenshot?: String,
        /// Why it didn't load, or its HTTP status if that is an error, such as `HTTP 503`.
        load_error?: String,
    }
}

/// The lines of the journal in the file `name`, as JSON.
#[doc(hidden)]
pub fn lines(name: &str, bytes: &[u8]) -> Result<Vec<Value>> {
    let mut lines = json::unwrapped(json::log(name, &json::decode_strictly(name, bytes)?)?.0);
    let Some(first) = lines.first_mut().filter(|first| first["format"] == FORMAT) else {
        let message = format!("{} is not a run that tabhand recorded", text::quote(name));
        return Err(
            Error::new(Code::InvalidInput, message).with_hint("Record one with `record start`.")
        );
    };
    json::check_version(name, first, Run::VERSION)?;
    Ok(lines)
}

/// Reads those lines. One of an unknown type is an error, since it may be a step.
#[doc(hidden)]
pub fn entries(name: &str, lines: Vec<Value>) -> Result<Vec<Entry>> {
    let count = lines.len();
    let entry = |(at, mut line): (usize, Value)| {
        let place = format!("{}, entry {}", text::one_line(name), at + 1);
        match line["type"].as_str() {
            Some("start") if at == 0 => {
                let task = line.as_object_mut().and_then(|keys| keys.remove("task"));
                let task = task.map(|task| Task::from_json(&task)).transpose()?.unwrap_or_default();
                Ok(Entry::Start(Start { task, ..json::typed(&place, line)? }))
            }
            Some("step") => json::typed(&place, line).map(Entry::Step),
            Some("end") if at + 1 == count => json::typed(&place, line).map(Entry::End),
            _ => Err(Error::new(Code::InvalidInput, format!("{place} is no step of this run"))
                .with_hint("Keep one run in a file.")),
        }
    };
    lines.into_iter().enumerate().map(entry).collect()
}

impl Entry {
    /// The line to append, with its line break.
    pub fn line(&self) -> String {
        let mut line = Map::new();
        if matches!(self, Self::Start(_)) {
            line.insert("format".into(), FORMAT.into());
            line.insert("version".into(), Run::VERSION.into());
        }
        if let Ok(Value::Object(keys)) = serde_json::to_value(self) {
            line.extend(keys);
        }
        Value::Object(line).to_string() + "\n"
    }
}
