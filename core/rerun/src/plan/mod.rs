//! A journal as the steps to do again.

mod inputs;
mod origins;
mod reading;
mod stored_target;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use serde_json::{Map, Value};
use tabhand_base::{Code, Error, Result, text};
use tabhand_grade::run::{Task, journal};

pub use self::{inputs::Input, stored_target::has_ref};
use crate::{
    outline::{Outline, brief},
    signs::{self, Sign},
    target::Target,
};

/// The parameters that name an element.
pub const TARGETS: [&str; 4] = ["selector", "path", "from", "to"];
/// The pairs of parameters that give a point. A point's element is kept under the first.
pub const POINTS: [[&str; 2]; 3] = [["x", "y"], ["fromX", "fromY"], ["toX", "toY"]];
/// The key of the element that had the focus, for a step that types and names none.
pub const FOCUS: &str = "focus";
/// The key of the dialog that the focus was in, for a step that sends keys and names no element.
pub const DIALOG: &str = "dialog";

/// What a command is to a rerun.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Nature {
    /// It changes nothing in the browser.
    Reads,
    /// It only gives the last action more time.
    Waits,
    /// It runs a script, which may only read.
    Scripts,
    Acts {
        /// The parameter whose text goes into the page.
        enters: Option<&'static str>,
        /// Whether it goes elsewhere without a look at the page that is open.
        leaves: bool,
    },
}

pub struct Plan {
    pub task: Task,
    pub steps: Vec<Step>,
    /// How many of the run's steps are left out.
    pub skipped: usize,
    /// The time from the end of its last action to its own.
    pub last_pause: Duration,
    /// Pairs of pages that had no input between them.
    pub(crate) idle_looks: Vec<(Arc<Outline>, Arc<Outline>)>,
    /// How many tabs the recording's browser had besides the run's own.
    foreign_tabs: usize,
}

#[derive(Default)]
pub struct Step {
    /// Its place in the run, from 1. The opening of the page that the run began on is 0.
    pub number: usize,
    pub command: String,
    pub params: Map<String, Value>,
    /// By parameter.
    pub targets: BTreeMap<String, Target>,
    /// The line of its [`DIALOG`], in the page before it.
    pub(crate) focused_dialog: Option<usize>,
    pub input: Option<Input>,
    /// How its input was delivered, if the run says.
    pub(crate) via: String,
    /// The page before it, and after it and its waits. That is unknown behind a dialog.
    pub before: Arc<Outline>,
    pub after: Option<Arc<Outline>>,
    /// The page that its own result showed, and the page when the agent went on.
    pub(crate) reported: Arc<Outline>,
    pub(crate) later: Arc<Outline>,
    /// What it and its waits printed.
    pub output: String,
    pub(crate) signs: Vec<Sign>,
    /// Whether it failed in the recording, but only after its input was sent.
    pub may_fail: bool,
    /// Whether it only opens the page that the run starts on, whose content is not the run's doing.
    pub is_start: bool,
    pub(crate) has_loaded: bool,
    /// Whether it asked for several scripts, and for no address over and over.
    pub(crate) loads_scripts: bool,
    /// Whether its effects had ended when the agent went on.
    pub is_settled: bool,
    pub(crate) leads_to_dialog: bool,
    /// The roles and names of later targets that can be found by something else.
    pub(crate) renamable: Vec<(String, String)>,
    /// The time from the end of the step before to its own, and from then to the end of its waits.
    pub pause: Duration,
    pub waited: Duration,
    /// How long the command itself took, if the run says.
    pub(crate) took: Duration,
}

impl Plan {
    /// Reads the journal in the file `name`. Each of `origins` is `OLD=NEW`.
    pub fn read(
        name: &str,
        bytes: &[u8],
        origins: &[String],
        nature: &dyn Fn(&str) -> Option<Nature>,
    ) -> Result<Self> {
        let mut lines = journal::lines(name, bytes)?;
        origins::replace(&mut lines, origins)?;
        let plan = reading::plan(journal::entries(name, lines)?, nature)?;
        if plan.steps.is_empty() {
            let message =
                format!("{} has no step that opened a page or sent input", text::quote(name));
            return Err(
                Error::new(Code::InvalidInput, message).with_hint("Record a run that acts.")
            );
        }
        Ok(plan)
    }

    /// Which of the run's own tabs had this index in the recording's browser.
    pub fn own_tab(&self, index: usize) -> usize {
        index.saturating_sub(self.foreign_tabs)
    }
}

impl Step {
    /// The index of the tab that it names, if it names one so.
    pub fn tab(&self) -> Option<usize> {
        let tab = self.params.get("tab")?;
        tab.as_u64().map(|it| it as usize).or_else(|| tab.as_str()?.parse().ok())
    }

    pub(crate) fn has_sign(&self, is_it: impl Fn(&signs::Kind) -> bool) -> bool {
        self.signs.iter().any(|sign| is_it(&sign.kind))
    }

    pub(crate) fn answers_dialog(&self) -> bool {
        self.command.starts_with("dialog ")
    }

    /// The step in words, with no password.
    pub fn describe(&self) -> String {
        let mut words = vec![self.command.clone()];
        let named = self.targets.iter().filter(|(key, _)| *key != FOCUS);
        words.extend(named.map(|(_, target)| target.describe()));
        let shown = |key| match self.params.get(key)? {
            Value::String(text) => Some(brief(text)),
            other => Some(text::one_line(&text::clip(&other.to_string(), 100))),
        };
        match &self.input {
            Some(input) if input.is_hidden() => words.push(brief(&input.recorded)),
            Some(input) => words.push(brief(&input.text)),
            None => words.extend(
                ["url", "key", "tab", "direction", "expression"].map(shown).into_iter().flatten(),
            ),
        }
        words.join(" ")
    }
}
