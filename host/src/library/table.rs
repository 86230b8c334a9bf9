//! The library functions that need an operating system. The wasm build has none of them.

use std::{path::PathBuf, sync::Arc};

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{
    Caller, Command, Reply, Result,
    contract::Lang,
    library::{ConnectOptions, Context, Driver, Kept},
    ports::BoxFuture,
};

use super::session::{NewSession, new_session};
use crate::{Browser, LaunchBrowseOptions, LaunchOptions};

tabhand_core::functions! {
    sync {
        internal "contract load" ("path") ContractLoad -> String => load_contract;
    }
    async {
        internal "launch" ("options") Launch -> Kept => launch;
        internal "launch browse" ("options") LaunchBrowse -> Kept => launch_browse;
        internal "connect" ("address", "options") Connect -> Kept => connect;
        internal "new session" ("options", "hooks") NewSession -> Kept => new_session;
    }
}

/// Read a contract, a manifest or an installed package, and give the contract.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ContractLoad {
    /// The file, or the package's folder.
    path: PathBuf,
}

fn load_contract(call: ContractLoad) -> Result<String> {
    Ok(crate::load_contract(&call.path)?.generate(Lang::Json))
}

/// Start a browser through the `browse` CLI.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LaunchBrowse {
    /// Where the CLI is, and how to use it.
    options: LaunchBrowseOptions,
}

async fn launch_browse(context: Context, call: LaunchBrowse) -> Result<Kept> {
    context.start_browse(crate::browse(call.options)?).await
}

/// Start a Chrome.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Launch {
    /// How to start it.
    options: LaunchOptions,
}

async fn launch(context: Context, call: Launch) -> Result<Kept> {
    Ok(context.keep(Arc::new(crate::launch(call.options).await?)))
}

/// Drive the browser at a CDP address.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Connect {
    /// A port, `host:port`, or an `http`, `https`, `ws` or `wss` URL.
    address: String,
    /// How to connect.
    options: ConnectOptions,
}

async fn connect(context: Context, call: Connect) -> Result<Kept> {
    let options = crate::ConnectOptions {
        target_id: call.options.target_id.clone(),
        no_page_hooks: call.options.no_page_hooks == Some(true),
    };
    let connecting = crate::connect_with(&call.address, options);
    Ok(context.keep(Arc::new(call.options.limit(&context, connecting).await?)))
}

impl Driver for Browser {
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(Browser::run(self, command, caller))
    }

    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(Browser::close(self))
    }
}
