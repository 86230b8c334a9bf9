//! Telling a run's format from its content, and reading it.

mod browser_use;
mod browsergym;
mod mcp;
mod mind2web;
mod pickle;
mod pickled_step;
mod snapshot_files;
mod sniff;
mod stagehand;
mod tabhand;
mod tool_output;

use std::{borrow::Cow, sync::Arc};

use serde_json::Value;
use tabhand_base::{Code, Error, Result, ports::Folder, text};

use super::{
    Ending, Format, Moment, Run, Screenshot, Seen, Taker,
    files::{self, Attached, LARGEST_RUN},
    journal, json,
};

const MOST_STEPS: usize = 100_000;

/// The files whose name makes their folder a run, even if they are damaged.
const MAIN_FILES: [(&str, Format); 3] = [
    (journal::FILE, Format::Tabhand),
    ("trajectory.json", Format::Stagehand),
    ("history.json", Format::BrowserUse),
];

/// Which importers read a run.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Current,
    /// Without the mends that change a run's stamps.
    FirstRelease,
}

/// The format of the run that is `folder` itself or, if `file` is given, that one file in it.
/// `None` if it is no run. Only names and the start of a file are read.
///
/// To search a tree: a folder that is a run holds no others; in any other, try each file.
pub fn detect(folder: &dyn Folder, file: Option<&str>) -> Result<Option<Format>> {
    match file {
        Some(file) => sniff::file(folder, file),
        None => Ok(main_file(folder)?.map(|(_, format)| format)),
    }
}

/// Reads the run that is `folder` itself or, if `file` is given, that one file in it. `name` is
/// the folder's name, for a run with no id of its own.
pub fn import(folder: Arc<dyn Folder>, file: Option<&str>, name: &str) -> Result<Run> {
    read_run(folder, file, name, Reading::Current)
}

/// The run as the first release read it. Only that has the stamps which that release froze.
#[doc(hidden)]
pub fn import_as_first_released(
    folder: Arc<dyn Folder>,
    file: Option<&str>,
    name: &str,
) -> Result<Run> {
    read_run(folder, file, name, Reading::FirstRelease)
}

fn read_run(
    folder: Arc<dyn Folder>,
    file: Option<&str>,
    name: &str,
    reading: Reading,
) -> Result<Run> {
    let file = match file {
        Some(file) => file.to_owned(),
        None => only_run(&*folder, name)?,
    };
    let steps = browsergym::step_number(&file).is_some();
    let mut run = match steps {
        true => browsergym::step_files(&*folder, reading)?,
        false => read(&*folder, &file, reading)?,
    };
    if run.id.is_empty() {
        let usual = steps || file == mind2web::FILE || MAIN_FILES.iter().any(|(m, _)| *m == file);
        let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
        if usual { name } else { stem }.clone_into(&mut run.id);
    }
    if run.steps.len() > MOST_STEPS {
        let message = format!("the run has {} steps; the limit is {MOST_STEPS}", run.steps.len());
        return Err(Error::new(Code::LimitExceeded, message).with_hint(files::SEE_LIMITS));
    }
    run.answer = run.answer.filter(|answer| !answer.trim().is_empty());
    check_screenshots(&mut run, &*folder)?;
    (run.version, run.folder) = (Run::VERSION, Attached(Some(folder)));
    Ok(run)
}

/// The file that makes `folder` a run.
fn main_file(folder: &dyn Folder) -> Result<Option<(String, Format)>> {
    let names = folder.list("")?;
    let has = |name: &str| names.iter().any(|listed| listed == name);
    if let Some((name, usual)) = MAIN_FILES.into_iter().find(|(name, _)| has(name)) {
        return Ok(Some((name.to_owned(), sniff::file(folder, name)?.unwrap_or(usual))));
    }
    if let Some(name) = names.iter().find(|name| browsergym::step_number(name).is_some()) {
        return Ok(Some((name.clone(), Format::BrowserGym)));
    }
    // Many harnesses write a `result.json`, so only its content can say.
    let format = if has(mind2web::FILE) { sniff::file(folder, mind2web::FILE)? } else { None };
    Ok(format.filter(|f| *f == Format::OnlineMind2Web).map(|f| (mind2web::FILE.to_owned(), f)))
}

/// The main file of a folder that was named as one run.
fn only_run(folder: &dyn Folder, name: &str) -> Result<String> {
    if let Some((file, _)) = main_file(folder)? {
        return Ok(file);
    }
    let mut runs = folder.list("")?;
    runs.retain(|file| matches!(sniff::file(folder, file), Ok(Some(_))));
    match runs.len() {
        0 => Err(unknown(name)),
        1 => Ok(runs.remove(0)),
        count => {
            let message = format!("{} holds {count} runs", text::quote(name));
            Err(Error::new(Code::Ambiguous, message).with_hint("Name one of its files."))
        }
    }
}

fn read(folder: &dyn Folder, file: &str, reading: Reading) -> Result<Run> {
    let missing = || Error::new(Code::NotFound, format!("{} is no file", text::quote(file)));
    let (mut values, torn) = {
        let bytes = files::read(folder, file, LARGEST_RUN)?.ok_or_else(missing)?;
        json::log(file, &reading.decode(file, &bytes)?)?
    };
    if reading == Reading::Current {
        values = json::unwrapped(values);
    }
    let format = values.first().and_then(sniff::document);
    if reading == Reading::Current {
        sniff::check_resemblance(file, format, values.first().unwrap_or(&Value::Null))?;
    }
    let format =
        format.or_else(|| (!mcp::read(&values, reading).steps.is_empty()).then_some(Format::Mcp));
    let format = format.ok_or_else(|| unknown(file))?;
    let is_log = format == Format::Mcp || values[0]["format"] == journal::FORMAT;
    if !is_log && (torn || values.len() > 1) {
        let message = format!("{} has more after its first JSON value", text::quote(file));
        return Err(Error::new(Code::InvalidInput, message).with_hint("Keep one run in a file."));
    }
    let mut run = match format {
        Format::Tabhand if is_log => tabhand::journal(file, values, reading)?,
        Format::Tabhand => return tabhand::run(file, values.swap_remove(0)),
        Format::Stagehand => stagehand::read(&values[0])?,
        Format::BrowserGym => browsergym::steps(&values, &Value::Null, &[]),
        Format::AgentRewardBench => browsergym::reward_bench(&values[0], folder)?,
        Format::BrowserUse => browser_use::read(&values[0], folder)?,
        Format::OnlineMind2Web => mind2web::read(&values[0], folder)?,
        Format::Mcp => mcp::read(&values, reading),
    };
    if (format, reading) == (Format::Mcp, Reading::Current) {
        snapshot_files::bring_in(&mut run, folder)?;
    }
    run.format = format;
    if torn {
        run.ending = Ending::CutShort;
        run.recorded.get_or_insert_default().final_page = Seen::Nothing;
        run.issues.push(format!("{} stops partway through a line", text::one_line(file)));
    }
    Ok(run)
}

impl Reading {
    fn decode<'a>(self, name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
        match self {
            Self::Current => json::decode_strictly(name, bytes),
            Self::FirstRelease => Ok(json::decode(bytes)),
        }
    }
}

fn unknown(name: &str) -> Error {
    Error::new(Code::InvalidInput, format!("{} is not a run in a known format", text::quote(name)))
        .with_hint("docs/run-formats.md lists the formats.")
}

/// Refuses any screenshot outside the folder, and drops those that are missing.
fn check_screenshots(run: &mut Run, folder: &dyn Folder) -> Result<()> {
    let mut missing = 0;
    for step in &mut run.steps {
        for mut shot in std::mem::take(&mut step.screenshots) {
            shot.path = shot.path.as_deref().map(files::inside).transpose()?;
            let there = match &shot.path {
                Some(path) => folder.read(path, 0)?.is_some(),
                None => shot.base64.is_some(),
            };
            if there { step.screenshots.push(shot) } else { missing += 1 }
        }
    }
    if missing > 0 {
        run.issues.push(format!("screenshots named but missing: {missing}"));
    }
    Ok(())
}

/// An action as one line: its name, then its arguments as JSON.
fn call(name: &str, arguments: &Value) -> String {
    match arguments {
        Value::Null => name.to_owned(),
        Value::Object(keys) if keys.is_empty() => name.to_owned(),
        arguments => format!("{name} {arguments}"),
    }
}

/// Whether a tool only gives back what the agent wrote, so that its output is a claim.
fn is_own_words(tool: &str) -> bool {
    const TOOLS: &str = "done close think finish answer finalanswer submitanswer note memory \
        remember plan updateplan todowrite todoread sequentialthinking sendmsgtouser \
        write edit writefile appendfile replacefile replacefilestr readfile";
    let bare = tool.rsplit("__").next().unwrap_or(tool).replace(['_', '-'], "").to_lowercase();
    TOOLS.split(' ').any(|own| own == bare)
}

fn file(path: impl Into<String>, moment: Moment, taker: Taker) -> Screenshot {
    Screenshot { moment, taker, path: Some(path.into()), base64: None }
}

/// A screenshot that a format names by its place on the machine that recorded it. That place is
/// never read: the file is looked for by name in the run's folder.
fn relocated(path: &str, folder: &dyn Folder) -> Result<Screenshot> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let as_given = (!files::is_absolute(path)).then(|| path.to_owned());
    let mut place = String::new();
    for candidate in as_given.into_iter().chain([format!("screenshots/{name}"), name.to_owned()]) {
        place = files::inside(&candidate)?;
        if folder.read(&place, 0)?.is_some() {
            break;
        }
    }
    Ok(file(place, Moment::Before, Taker::Harness))
}

/// Seconds since 1970 as milliseconds.
fn milliseconds(seconds: &Value) -> Option<u64> {
    seconds.as_f64().filter(|seconds| *seconds > 0.0).map(|seconds| (seconds * 1e3) as u64)
}
