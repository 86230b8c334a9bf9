//! `Session` for the native packages.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{
    Caller, Command, Reply, Result,
    library::{Context, Driver, HostHooks, Kept},
    ports::BoxFuture,
};

use crate::{Session, SessionOptions, WebSocketDialer};

/// Make a session.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewSession {
    /// Where its browsers come from, and how they are set up.
    options: SessionOptions,
    /// The user's own code.
    hooks: HostHooks,
}

pub(super) async fn new_session(context: Context, call: NewSession) -> Result<Kept> {
    let (provider, hook) = call.hooks.into_ports(&context, Some(Arc::new(WebSocketDialer)));
    let directory = std::env::current_dir().unwrap_or_default();
    let mut builder = Session::builder(call.options.anchored(&directory));
    if let Some(provider) = provider {
        builder = builder.provider(provider);
    }
    if let Some(hook) = hook {
        builder = builder.on_close(hook);
    }
    Ok(context.keep(Arc::new(builder.build()?)))
}

impl Driver for Session {
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(Session::run(self, command, caller))
    }

    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async { Session::close(self).await.map(drop) })
    }

    fn reopens(&self) -> bool {
        true
    }

    fn isolated(&self) -> BoxFuture<'_, Result<tabhand_core::Browser>> {
        Box::pin(self.started().isolated())
    }

    fn session(&self) -> Option<&tabhand_core::Session> {
        Some(self.started())
    }
}
