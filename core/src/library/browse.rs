//! The `browse` back end as the packages offer it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_base::{
    Result,
    ports::{BoxFuture, Finished, Runner},
};

use super::{Callback, Context, Driver, HostFunction, Kept};
use crate::{Browse, BrowseOptions, Caller, Command, Reply};

/// Drive a browser through a `browse` CLI that the caller's function runs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BrowseWith {
    /// Runs `browse` with these arguments.
    run: HostFunction<Vec<String>, Finished>,
    /// How to use it.
    options: BrowseOptions,
}

pub(super) async fn browse_with(context: Context, given: BrowseWith) -> Result<Kept> {
    let runner = Arc::new(context.callback(given.run));
    let browse = Browse::new(runner, context.ports().clock.clone(), given.options)?;
    context.start_browse(browse).await
}

impl Context {
    /// Starts `browse` and holds it for the caller. It is held from the first, so that a start
    /// which fails or is cancelled still stops its daemon.
    pub async fn start_browse(&self, browse: Browse) -> Result<Kept> {
        let browse = Arc::new(browse);
        let kept = self.keep(browse.clone());
        let started = browse.start().await;
        if started.is_err() {
            // Why it didn't start is the more useful of two errors.
            let _ = self.close_kept().await;
        }
        started.map(|()| kept)
    }
}

impl Runner for Callback<Vec<String>, Finished> {
    fn run<'a>(&'a self, argv: &'a [String]) -> BoxFuture<'a, Result<Finished>> {
        Box::pin(async move { self.call(&argv.to_vec()).await })
    }
}

impl Driver for Browse {
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(Browse::run(self, command, caller))
    }

    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(Browse::close(self))
    }
}
