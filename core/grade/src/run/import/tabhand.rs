//! tabhand's own journal, and a run as JSON.

use serde_json::Value;
use tabhand_base::{Code, Error, Result};

use super::{Reading, call, file};
use crate::run::{
    Ending, Moment, Recorded, Run, Seen, Source, Step, Taker, Task,
    journal::{Call, End, LONGEST_TEXT, Start, View},
    json::{self, Loose},
};

pub(super) fn journal(name: &str, lines: Vec<Value>, reading: Reading) -> Result<Run> {
    let mut reader = Reader::default();
    reader.run.ending = Ending::CutShort;
    let mut has_ended = false;
    for (at, line) in lines.into_iter().enumerate() {
        let place = format!("{name}, entry {}", at + 1);
        if reading == Reading::Current && (has_ended || (at > 0 && line["type"] == "start")) {
            let message = format!("{place} belongs to another run than the entries before it");
            return Err(
                Error::new(Code::InvalidInput, message).with_hint("Keep one run in a file.")
            );
        }
        has_ended = line["type"] == "end";
        match line["type"].text() {
            "start" => reader.start(name, &place, line)?,
            "step" => reader.step(json::typed(&place, line)?),
            "end" => reader.end(json::typed(&place, line)?),
            _ => {
                reader.run.issues.push(format!("{place} is of an unknown type and was skipped"));
                reader.recorded.final_page = Seen::Nothing;
            }
        }
    }
    let Reader { mut run, step, recorded } = reader;
    run.steps.extend((step != Step::default()).then_some(step));
    run.recorded = Some(recorded).filter(|it| *it != Recorded::default());
    Ok(run)
}

#[derive(Default)]
struct Reader {
    run: Run,
    recorded: Recorded,
    /// The step in the making. The page that was open at the start belongs to the first.
    step: Step,
}

impl Reader {
    fn start(&mut self, name: &str, place: &str, mut line: Value) -> Result<()> {
        json::check_version(name, &mut line, Run::VERSION)?;
        let task = line.as_object_mut().and_then(|keys| keys.remove("task"));
        let start: Start = json::typed(place, line)?;
        self.run.task = task.map(|task| Task::from_json(&task)).transpose()?.unwrap_or_default();
        (self.run.id, self.run.started_at) = (start.id.unwrap_or_default(), start.at);
        self.look(Moment::Before, start.page);
        Ok(())
    }

    fn step(&mut self, done: Call) {
        let step = &mut self.step;
        step.action = call(&done.command, &Value::Object(done.params));
        step.saw(Source::Output, Moment::After, done.output.unwrap_or_default());
        step.failed(&done.error.unwrap_or_default());
        step.screenshots.extend(done.image.map(|path| file(path, Moment::After, Taker::Agent)));
        self.recorded.requests.extend(done.requests.into_iter().flatten());
        if done.unseen == Some(true) {
            self.recorded.unseen_steps.push(self.run.steps.len());
            self.recorded.final_page = Seen::Nothing;
        }
        self.look(Moment::After, done.page);
        self.run.steps.push(std::mem::take(&mut self.step));
    }

    fn end(&mut self, end: End) {
        (self.run.answer, self.run.ending) = (end.answer, end.ending.unwrap_or(Ending::Completed));
        self.recorded.all_requests = end.requests.is_some();
        self.recorded.requests.extend(end.requests.into_iter().flatten());
        self.recorded.scripts = end.scripts.unwrap_or_default();
        // The recorder, which gives the time, always ends with the page if it can read it.
        if end.at.is_some() && end.page.is_none() {
            self.recorded.final_page = Seen::Nothing;
        }
        self.look(Moment::After, end.page);
    }

    fn look(&mut self, moment: Moment, page: Option<View>) {
        let Some(page) = page else { return };
        if let Some(text) = &page.text {
            let is_cut = text.len() >= LONGEST_TEXT && text.ends_with('…');
            self.recorded.final_page = if is_cut { Seen::Part } else { Seen::Whole };
        }
        self.recorded.load_error = page.load_error;
        self.step.saw(Source::Url, moment, page.url);
        self.step.saw(Source::Page, moment, page.text.unwrap_or_default());
        self.step.screenshots.extend(page.screenshot.map(|it| file(it, moment, Taker::Harness)));
    }
}

/// A [`Run`] that was written out as JSON.
pub(super) fn run(name: &str, mut value: Value) -> Result<Run> {
    json::check_version(name, &mut value, Run::VERSION)?;
    let task = value.as_object_mut().and_then(|keys| keys.remove("task"));
    let task = task.map(|task| Task::from_json(&task)).transpose()?.unwrap_or_default();
    Ok(Run { task, ..json::typed(name, value)? })
}
