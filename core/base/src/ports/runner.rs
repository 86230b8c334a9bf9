//! Running another program.

use schemars::JsonSchema;
use serde::Deserialize;

use super::BoxFuture;
use crate::Result;

/// Runs one program that the host chose, with no shell and with nothing on its standard input.
pub trait Runner: Send + Sync {
    /// Runs it with `argv`, which has no program name, until it exits. An exit status other than
    /// 0 is not an error. Dropping the future ends the process.
    fn run<'a>(&'a self, argv: &'a [String]) -> BoxFuture<'a, Result<Finished>>;

    /// Whether the process `pid`, which the program left behind, still runs. A host that can't
    /// tell says no.
    fn is_running(&self, _pid: u32) -> bool {
        false
    }
}

/// What a program left when it ended.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[schemars(rename = "FinishedProcess")]
pub struct Finished {
    /// Its exit status; none if a signal ended it.
    pub status: Option<i32>,
    /// What it wrote to standard output.
    pub stdout: String,
    /// What it wrote to standard error.
    pub stderr: String,
}
