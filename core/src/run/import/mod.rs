//! Telling a run's format from its content, and reading it.

mod tabhand;

use std::sync::Arc;

use serde_json::Value;

use super::{
    Format, Moment, Run, Screenshot, Taker,
    files::{self, Attached, LARGEST_FILE},
    journal, json,
};
use crate::{Code, Error, Result, ports::Folder, text};

/// The format of the run that is `folder` itself or, if `file` is given, that one file in it.
/// `None` if it is no run. Only names and the start of a file are read.
///
/// To search a tree: a folder that is a run holds no others; in any other, try each file.
pub fn detect(folder: &dyn Folder, file: Option<&str>) -> Result<Option<Format>> {
    let head = folder.read(file.unwrap_or(journal::FILE), 4096)?.unwrap_or_default();
    Ok(json::decode(&head).contains(journal::FORMAT).then_some(Format::Tabhand))
}

/// Reads the run that is `folder` itself or, if `file` is given, that one file in it. `name` is
/// its id if it has none of its own.
pub fn import(folder: Arc<dyn Folder>, file: Option<&str>, name: &str) -> Result<Run> {
    let file = file.unwrap_or(journal::FILE);
    let missing = || Error::new(Code::InvalidInput, format!("{} is no run", text::quote(name)));
    let bytes = files::read(&*folder, file, LARGEST_FILE)?.ok_or_else(missing)?;
    let mut run = tabhand::journal(file, json::log(file, &json::decode(&bytes))?.0)?;
    if run.id.is_empty() {
        name.clone_into(&mut run.id);
    }
    (run.version, run.folder) = (Run::VERSION, Attached(Some(folder)));
    Ok(run)
}

/// An action as one line: its name, then its arguments as JSON.
fn call(name: &str, arguments: &Value) -> String {
    match arguments {
        Value::Null => name.to_owned(),
        Value::Object(keys) if keys.is_empty() => name.to_owned(),
        arguments => format!("{name} {arguments}"),
    }
}

fn file(path: impl Into<String>, moment: Moment, taker: Taker) -> Screenshot {
    Screenshot { moment, taker, path: Some(path.into()), base64: None }
}
