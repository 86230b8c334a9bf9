//! `tabhand_core::run` as released.

use serde_json::Value;
use std::hash::Hash;
use std::sync::Arc;
use tabhand_core::Result;
use tabhand_core::ports::Folder;
use tabhand_core::run::{Check, Criterion, Ending, Format, Image, MemoryFolder, Moment, Observation,
    Rubric, Run, Screenshot, Source, Step, Taker, Task, Tasks, detect, import};

use crate::{Data, Plain};

has!(Check: Data + Default + PartialEq);
fields!(Check { url_contains: Option<String>, text_present: Option<String>,
    text_absent: Option<String>, field: Option<String>, equals: Option<String> });

has!(Criterion: Data + Default + PartialEq);
fields!(Criterion { criterion: String, description: String, max_points: f64,
    condition: Option<String> });

has!(Ending: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(Ending: Unknown | Completed | GaveUp | StepLimit | CutShort | Error);
const _: fn(Ending) -> &'static str = Ending::as_str;

has!(Format: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(Format: Tabhand | Stagehand | BrowserGym | AgentRewardBench | BrowserUse |
    OnlineMind2Web | Mcp);
const _: fn(Format) -> &'static str = Format::as_str;

has!(Image: Plain + Eq + PartialEq);
fields!(Image { mime_type: &'static str, bytes: Vec<u8> });

has!(MemoryFolder: FromIterator<(String, Vec<u8>)>);
has!(MemoryFolder: Plain + Default + Folder);

has!(Moment: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(Moment: After | Before);
const _: fn(Moment) -> &'static str = Moment::as_str;

has!(Observation: Data + Default + PartialEq);
fields!(Observation { source: Source, moment: Moment, text: String });

has!(Rubric: Data + Default + PartialEq);
fields!(Rubric { items: Vec<Criterion> });

has!(Run: Data + Default + PartialEq);
fields!(Run { version: u32, id: String, format: Format, task: Task, steps: Vec<Step>,
    ending: Ending, issues: Vec<String>, answer: Option<String>, started_at: Option<u64> });
const _: fn(&Run, &Screenshot) -> Result<Option<Image>> = Run::image;
const _: u32 = Run::VERSION;

has!(Screenshot: Data + Default + PartialEq);
fields!(Screenshot { moment: Moment, taker: Taker, path: Option<String>, base64: Option<String> });

has!(Source: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(Source: Page | Url | Output | Error | Ocr);
const _: fn(Source) -> &'static str = Source::as_str;

has!(Step: Data + Default + PartialEq);
fields!(Step { action: String, observations: Vec<Observation>, screenshots: Vec<Screenshot>,
    reasoning: Option<String>, error: Option<String> });

has!(Taker: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(Taker: Harness | Agent);
const _: fn(Taker) -> &'static str = Taker::as_str;

has!(Task: Data + Default + PartialEq);
fields!(Task { instruction: String, id: Option<String>, init_url: Option<String>,
    expected_answer: Option<String>, checks: Option<Vec<Check>>,
    precomputed_rubric: Option<Rubric> });
fn task_new(a: impl Into<String>) -> Task { Task::new(a) }
const _: fn(&Value) -> Result<Task> = Task::from_json;
const _: fn(&mut Task, &Task) = Task::overlay;

has!(Tasks: Plain + Default + PartialEq);
const _: fn(&str, &[u8]) -> Result<Tasks> = Tasks::parse;
fn tasks_get<'s>(a: &'s Tasks, b: &str) -> Option<&'s Task> { Tasks::get(a, b) }
const _: fn(&Tasks, &mut Run) -> bool = Tasks::apply;

const _: fn(&dyn Folder, Option<&str>) -> Result<Option<Format>> = detect;
const _: fn(Arc<dyn Folder>, Option<&str>, &str) -> Result<Run> = import;
