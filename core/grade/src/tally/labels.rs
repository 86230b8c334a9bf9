//! Label files, as people and spreadsheets save them.

use std::collections::BTreeMap;

use csv_core::{ReadFieldResult, ReaderBuilder};
use serde_json::Value;
use tabhand_base::{
    Code, Error, Result,
    text::{clip, quote},
};

use crate::run::json::{self, Loose};

const LARGEST_FILE: usize = 64 << 20;
const PASSES: [&str; 10] =
    ["true", "t", "pass", "passed", "yes", "y", "success", "successful", "supported", "correct"];
const FAILURES: [&str; 10] = [
    "false",
    "f",
    "fail",
    "failed",
    "no",
    "n",
    "failure",
    "unsuccessful",
    "contradicted",
    "incorrect",
];

/// The headings of the ids' column, in the order in which they are looked for.
const IDS: [&str; 5] = ["id", "task_id", "taskId", "run_id", "custom_id"];

/// Whether each run, by its id, really succeeded.
pub type Labels = BTreeMap<String, bool>;

/// A row's number, id and label.
type Row = (usize, String, String);

/// Reads JSON Lines, a JSON array or CSV, with `id` and `label`. A row with a blank label is left
/// out. `name` is for errors.
pub fn parse_labels(name: &str, bytes: &[u8]) -> Result<Labels> {
    if bytes.len() > LARGEST_FILE {
        let message = format!("{name} is larger than {} MiB", LARGEST_FILE >> 20);
        return Err(Error::new(Code::LimitExceeded, message));
    }
    let text = json::decode_strictly(name, bytes)?;
    let is_json = text.trim_start().starts_with(['{', '[']);
    let rows = if is_json { json_rows(name, &text)? } else { table_rows(name, &text)? };
    let mut labels = Labels::new();
    for (number, id, word) in rows.into_iter().filter(|(.., word)| !is_blank(word)) {
        let wrong = |what: String| invalid(format!("{name}, row {number}: {what}"));
        let label = truth(&word).ok_or_else(|| {
            wrong(format!("the label {} is neither a pass nor a failure", quote(&clip(&word, 60))))
        })?;
        if id.is_empty() {
            return Err(wrong("the label has no `id`".into()));
        }
        if labels.insert(id.clone(), label) == Some(!label) {
            return Err(wrong(format!(
                "{} already has the opposite label",
                quote(&clip(&id, 200))
            )));
        }
    }
    if labels.is_empty() {
        return Err(invalid(format!("{name} holds no labels")));
    }
    Ok(labels)
}

fn invalid(message: String) -> Error {
    Error::new(Code::InvalidInput, message)
        .with_hint("Give each row an `id`, and a `label` such as true, false, pass, fail, 1 or 0.")
}

/// Data frames write a missing value in these ways.
fn is_blank(word: &str) -> bool {
    ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"].contains(&&*word.to_lowercase())
}

fn truth(word: &str) -> Option<bool> {
    let word = word.to_lowercase();
    match word.replace(',', ".").parse::<f64>() {
        Ok(1.0) => Some(true),
        Ok(0.0) => Some(false),
        _ if PASSES.contains(&&*word) => Some(true),
        _ => FAILURES.contains(&&*word).then_some(false),
    }
}

fn is_heading(cell: &str, heading: &str) -> bool {
    cell.trim().eq_ignore_ascii_case(heading)
}

fn json_rows(name: &str, text: &str) -> Result<Vec<Row>> {
    let read = |(number, row): (usize, &Value)| {
        let cell = |heading: &str| {
            let mut keys = row.as_object().into_iter().flatten();
            match keys.find(|(key, _)| is_heading(key, heading)).map(|(_, value)| value) {
                None => Err(invalid(format!("{name}, row {number}: `{heading}` is missing"))),
                Some(text @ (Value::String(_) | Value::Null)) => Ok(text.text().trim().to_owned()),
                Some(other) => Ok(other.to_string()),
            }
        };
        let id = IDS.into_iter().find_map(|heading| cell(heading).ok());
        Ok((number, id.map_or_else(|| cell("id"), Ok)?, cell("label")?))
    };
    (1..).zip(&json::rows(name, &json::replace_bare(text, &[("NaN", "null")]))?).map(read).collect()
}

/// The separator is whichever gives a row with both headings. Rows above that one are a title.
fn table_rows(name: &str, text: &str) -> Result<Vec<Row>> {
    for separator in *b",;\t|" {
        let mut rows = records(text, separator).into_iter();
        let columns = |(_, cells): (usize, Vec<String>)| {
            let place = |heading| cells.iter().position(|cell| is_heading(cell, heading));
            IDS.into_iter().find_map(place).zip(place("label"))
        };
        if let Some((id, label)) = rows.find_map(columns) {
            let cell = |cells: &[String], at: usize| cells.get(at).cloned().unwrap_or_default();
            // Files that were joined end to end repeat their headings.
            let rows = rows.filter(|(_, cells)| !is_heading(&cell(cells, label), "label"));
            return Ok(rows.map(|(line, row)| (line, cell(&row, id), cell(&row, label))).collect());
        }
    }
    Err(invalid(format!("{name} is neither JSON nor a table with the headings `id` and `label`")))
}

/// Each record's line and trimmed cells.
fn records(text: &str, separator: u8) -> Vec<(usize, Vec<String>)> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut input, mut buffer, mut filled) = (text.as_bytes(), vec![0; text.len() + 1], 0);
    let (mut records, mut cells, mut line) = (Vec::new(), Vec::new(), 1);
    loop {
        let (result, read, written) = reader.read_field(input, &mut buffer[filled..]);
        let ended_line = input[..read].ends_with(b"\n");
        line += input[..read].iter().filter(|byte| **byte == b'\n').count();
        (input, filled) = (&input[read..], filled + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { record_end } => {
                let cell = String::from_utf8_lossy(&buffer[..std::mem::take(&mut filled)]);
                // A quote after a space isn't CSV's, but it is meant the same way.
                cells.push(cell.trim().trim_matches('"').to_owned());
                if record_end {
                    records.push((line - usize::from(ended_line), std::mem::take(&mut cells)));
                }
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return records,
        }
    }
}
