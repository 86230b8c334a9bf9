//! `tabhand bakeoff`: eleven tasks on a loopback page, done through the MCP server and proved twice.

mod client;
mod desktop;
mod proof;
mod report;
mod runner;
mod site;
mod tasks;

pub use report::Report;
use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::Result;

use crate::{
    invocation::{Invocation, block_on},
    output::Outcome,
};

/// Prove, on a page of its own, that input is trusted and that each action says what it changed.
///
/// It does eleven tasks through the MCP server, in a browser of its own, and exits 1 if any fails.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bakeoff {
    /// Show the browser, and check that your pointer and your focused window are left alone.
    headed: Option<bool>,
    /// Make every task fail one proof, to show that it can: `scripted` acts by script, and with
    /// `inert` the page ignores input.
    control: Option<Control>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Control {
    Scripted,
    Inert,
}

pub fn run(flags: Bakeoff, _: &Invocation) -> Result<Outcome> {
    let headed = flags.headed == Some(true);
    let report = block_on(async {
        let mut client = client::Client::start(headed).await?;
        let report = runner::run(&mut client, headed, flags.control).await;
        client.close().await;
        report
    })?;
    Ok(Outcome::of(&report, report.table()).failing_if(!report.ok))
}
