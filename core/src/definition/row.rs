//! The columns of the command table.

use serde::Serialize;

/// What the table says of a command, besides its types.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Row {
    /// Its words, separated by a space.
    pub name: &'static str,
    /// Other names for it.
    pub aliases: &'static [&'static str],
    /// The parameters that are given by position, in order.
    pub positionals: &'static [&'static str],
    /// Where help lists it.
    pub group: Group,
    /// What it does to the page and what it reports.
    pub effect: Effect,
    /// What runs it.
    pub scope: Scope,
}

impl Row {
    /// Whether the command leaves the page as it was.
    pub fn read_only(&self) -> bool {
        matches!(self.effect, Effect::Reads | Effect::Looks)
    }

    /// Whether its output is a value, which a notice must be kept out of, and not a view of the
    /// page.
    pub fn gives_value(&self) -> bool {
        matches!(
            (self.effect, self.group),
            (Effect::Reads | Effect::Runs, _) | (Effect::Looks, Group::Shell)
        )
    }

    pub(crate) fn shared_options(&self) -> &'static [&'static str] {
        match (self.scope, self.effect) {
            (Scope::Page, Effect::Acts) => &["timeout", "budget", "full", "settle"],
            (Scope::Page, Effect::Looks) => &["timeout", "budget", "full"],
            (Scope::Page, _) => &["timeout"],
            _ => &[],
        }
    }
}

/// A heading in help and in the reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Group {
    Navigate,
    Read,
    Act,
    Shell,
    Session,
    Serve,
    Contract,
    Evaluate,
}

/// What a command does and reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Effect {
    /// Changes nothing and gives a value.
    Reads,
    /// Changes nothing and shows the page, or what changed on it, within a budget.
    Looks,
    /// Changes the page and shows what changed, within a budget.
    Acts,
    /// May change anything, and gives a value.
    Runs,
}

/// What runs a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Scope {
    /// A browser, or a session's browser.
    Page,
    /// A session.
    Session,
    /// The caller's own process, with no browser.
    Local,
}

/// What other code must know about a command. Callers build a [`Row`], so it can't gain fields.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Tag {
    /// It enters the text of this parameter into the page, and that may be a password.
    Enters(&'static str),
    /// What it is given may be a password, or part of one, so no history keeps it.
    Private,
    /// It goes elsewhere without a look at the page that is open.
    Leaves,
    /// It replaces a browser that has died, where another command would report the loss.
    Starts,
    /// It is left out of a recording.
    Unrecorded,
    /// It is for whoever runs an agent, so the agent of a suite's trial is refused it.
    Harness,
    /// It runs other commands, each with a turn of its own, so it can't be one of them.
    Compound,
    /// It only writes to a file what it reads from the browser.
    Saves,
    /// It can do nothing without the caller's files.
    NeedsFiles,
    /// Few agents need it, so the list of tools only names it, and leaves the rest to `help`.
    Rare,
}
