//! Giving each command its turn, and adding it to the recording if there is one.

use std::time::Duration;

use serde_json::Value;
use tabhand_base::{Code, Error, Result, ports::BoxFuture};
use tabhand_rerun::plan::Nature;

use super::recording::Entry;
use crate::{
    command::{self, Command},
    commands::Call,
    definition::{Reply, Tag},
    options::Caller,
    turn::{Dispatcher, DrivenBrowser, Memory, Turn},
};

/// Runs the steps of a batch or a rerun as commands of their own.
pub(super) struct Steps;

impl Dispatcher for Steps {
    fn check(&self, step: Value) -> Result<(&'static str, bool)> {
        let command = Command::from_json(step)?;
        Ok((command.name(), matches!(command.call, Call::Page(_)) && !command.is(Tag::Compound)))
    }

    fn run<'a>(&self, turn: &'a mut Turn<'_>, step: Value) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(async {
            let step = Command::from_json(step)?;
            run(turn.browser, turn.memory, turn.caller, step, Duration::ZERO).await
        })
    }

    fn nature(&self, name: &str) -> Option<Nature> {
        command::nature(name)
    }
}

pub(super) async fn run(
    browser: &DrivenBrowser,
    memory: &mut Memory,
    caller: &Caller,
    command: Command,
    queued: Duration,
) -> Result<Reply> {
    let name = command.name();
    let Call::Page(call) = &command.call else {
        let message = format!("`{name}` is a command for a session, not for one browser");
        return Err(Error::new(Code::Unsupported, message));
    };
    browser.options.world.admit(name)?;
    if let Some(allowance) = &caller.allowance {
        allowance.admit(name, command.tags())?;
    }
    let mut turn = Turn::new(browser, memory, caller, &Steps, command.limits.clone());
    turn.queued = queued;
    let entry = match browser.options.recorder.is_on() && !command.is(Tag::Unrecorded) {
        true => Some(Entry::begin(&mut turn, &command, call).await),
        false => None,
    };
    let described = entry.as_ref().filter(|it| it.gives_input()).map(|_| command.params());
    let enters = command.entered().is_some();
    let mut result = turn
        .run(command.row(), command.tags(), call.extra_time(&command.limits), |turn| {
            let (call, described) = (call.clone(), described.cloned());
            Box::pin(async move {
                if let Some(params) = described {
                    turn.take_prelude(&params, enters).await;
                }
                call.dispatch(turn).await
            })
        })
        .await;
    let vault = &browser.options.world.vault;
    match &mut result {
        Ok(Reply { json, text }) => {
            vault.mask_json(json);
            vault.mask(text);
        }
        Err(error) => {
            [&mut error.message, &mut error.hint].into_iter().for_each(|it| vault.mask(it))
        }
    }
    if let Some(entry) = entry {
        entry.end(&mut turn, &result).await;
    }
    result
}
