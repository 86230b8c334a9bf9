//! tabhand's own journal, and a run as JSON.

use serde_json::Value;
use tabhand_base::Result;

use super::{call, file};
use crate::run::{
    Ending, Moment, Run, Source, Step, Taker, Task,
    journal::{Call, End, Start, View},
    json::{self, Loose},
};

pub(super) fn journal(name: &str, lines: Vec<Value>) -> Result<Run> {
    let mut run = Run { ending: Ending::CutShort, ..Run::default() };
    // The page that was open at the start belongs to the first step.
    let mut step = Step::default();
    for (at, mut line) in lines.into_iter().enumerate() {
        let place = format!("{name}, entry {}", at + 1);
        match line["type"].text() {
            "start" => {
                json::check_version(name, &line["version"], Run::VERSION)?;
                let task = line.as_object_mut().and_then(|keys| keys.remove("task"));
                let start: Start = json::typed(&place, line)?;
                run.task = task.map(|task| Task::from_json(&task)).transpose()?.unwrap_or_default();
                (run.id, run.started_at) = (start.id.unwrap_or_default(), start.at);
                look(&mut step, Moment::Before, start.page);
            }
            "step" => {
                let done: Call = json::typed(&place, line)?;
                step.action = call(&done.command, &Value::Object(done.params));
                step.saw(Source::Output, Moment::After, done.output.unwrap_or_default());
                step.failed(&done.error.unwrap_or_default());
                step.screenshots.extend(done.image.map(|p| file(p, Moment::After, Taker::Agent)));
                look(&mut step, Moment::After, done.page);
                run.steps.push(std::mem::take(&mut step));
            }
            "end" => {
                let end: End = json::typed(&place, line)?;
                (run.answer, run.ending) = (end.answer, end.ending.unwrap_or(Ending::Completed));
                look(&mut step, Moment::After, end.page);
            }
            _ => run.issues.push(format!("{place} is of an unknown type and was skipped")),
        }
    }
    run.steps.extend((step != Step::default()).then_some(step));
    Ok(run)
}

fn look(step: &mut Step, moment: Moment, page: Option<View>) {
    let Some(page) = page else { return };
    step.saw(Source::Url, moment, page.url);
    step.saw(Source::Page, moment, page.text.unwrap_or_default());
    step.screenshots.extend(page.screenshot.map(|path| file(path, moment, Taker::Harness)));
}

/// A [`Run`] that was written out as JSON.
pub(super) fn run(name: &str, mut value: Value) -> Result<Run> {
    json::check_version(name, &value["version"], Run::VERSION)?;
    let task = value.as_object_mut().and_then(|keys| keys.remove("task"));
    let task = task.map(|task| Task::from_json(&task)).transpose()?.unwrap_or_default();
    Ok(Run { task, ..json::typed(name, value)? })
}
