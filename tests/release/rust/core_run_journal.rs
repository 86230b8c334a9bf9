//! `tabhand_core::run::journal` as released.

use serde::Serialize;
use serde_json::{Map, Value};
use tabhand_core::run::Task;
use tabhand_core::run::journal::{Call, End, Entry, FILE, Start, View};

use crate::{Data, Plain};

has!(Call: Data + Default + PartialEq);
fields!(Call { command: String, params: Map<String, Value>, at: Option<u64>, output: Option<String>,
    error: Option<String>, page: Option<View>, image: Option<String> });

has!(End: Data + Default + PartialEq);
fields!(End { at: Option<u64>, answer: Option<String>, page: Option<View> });

has!(Entry: Plain + PartialEq + Serialize);
variants!(Entry: Start(..) | Step(..) | End(..));
const _: fn(Start) -> Entry = Entry::Start;
const _: fn(Call) -> Entry = Entry::Step;
const _: fn(End) -> Entry = Entry::End;
const _: fn(&Entry) -> String = Entry::line;

const _: &str = FILE;

has!(Start: Data + Default + PartialEq);
fields!(Start { task: Task, id: Option<String>, at: Option<u64>, page: Option<View> });

has!(View: Data + Default + PartialEq);
fields!(View { url: String, text: Option<String>, screenshot: Option<String> });
