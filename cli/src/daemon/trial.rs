//! A suite's trial as a session, so that its agent's `tabhand` commands reach its browser.
//!
//! The suite's own process listens in a daemon's place. No daemon is ever started for such a name.

use std::{convert::Infallible, sync::Arc, time::Duration};

use serde_json::json;
use tabhand_core::{Code, Command, Error, Reply, Result, suite::TrialBrowser};
use tabhand_host::{
    SessionOptions,
    platform::{Listener, Stream},
};
use tokio::task::{JoinSet, spawn_blocking};

use super::{
    Confinement, DaemonFiles,
    exchange::{exchange, request_for},
    visit::{accept, read_request, run_for},
    wire::{Call, Intent},
};
use crate::{args::as_flags, invocation::TRIAL_PREFIX};

pub(crate) fn is_trial(options: &SessionOptions) -> bool {
    options.session().starts_with(TRIAL_PREFIX)
}

pub(super) fn ended() -> Error {
    Error::new(Code::BrowserGone, "the trial has ended").with_hint("Stop working.")
}

/// Listens for the session that `options` name. The future serves it until it is dropped.
pub(crate) fn listen(
    options: SessionOptions,
    browser: Arc<TrialBrowser>,
) -> Result<impl Future<Output = Infallible>> {
    let files = DaemonFiles::of(&options);
    let mut listener = Listener::bind(&files.socket()).map_err(|it| files.failure("start", &it))?;
    let options = Arc::new(options);
    Ok(async move {
        let mut visits = JoinSet::new();
        loop {
            match listener.accept().await {
                Ok(client) => drop(visits.spawn(visit(client, options.clone(), browser.clone()))),
                // Out of descriptors, most likely; a visit that ends frees one.
                Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
            }
            while visits.try_join_next().is_some() {}
        }
    })
}

async fn visit(mut client: Stream, running: Arc<SessionOptions>, browser: Arc<TrialBrowser>) {
    let Some(request) = read_request(&mut client).await else { return };
    let work = async {
        let call = Call::read(request.call.get())?;
        call.options.agree_with(&running).map_err(|error| {
            Error::new(Code::Blocked, as_flags(&error.message))
                .with_hint("Leave the option out: the suite has chosen the browser's options.")
        })?;
        let caller = call.caller();
        browser.run(call.command, &caller).await
    };
    if accept(&mut client).await {
        run_for(&mut client, work).await;
    }
}

/// Runs a command in the trial that `options` name.
pub(crate) async fn send(
    command: Command,
    options: &SessionOptions,
    confinement: Confinement,
) -> Result<Reply> {
    let request = request_for(Intent::Run, &Call { confinement, ..Call::new(&command, options) })?;
    let files = DaemonFiles::of(options);
    let exchanged = spawn_blocking(move || exchange(&files, &request, None)).await;
    let outcome = exchanged.map_err(|_| ended())??.ok_or_else(ended)?;
    let json: serde_json::Value = serde_json::from_str(&outcome.json).unwrap_or_default();
    serde_json::from_value(json!({ "json": json, "text": outcome.text })).map_err(|_| ended())
}
