//! The library functions that need an operating system. The wasm build has none of them.

use std::{path::PathBuf, sync::Arc};

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{
    Caller, Command, Reply, Result,
    contract::Lang,
    export::{Export, Exported},
    library::{ConnectOptions, Context, Driver, Kept},
    ports::BoxFuture,
};

use super::{
    session::{NewSession, new_session},
    suite::*,
    tools::{CallTool, ListTools, call_tool, list_tools},
};
use crate::{Browser, LaunchBrowseOptions, LaunchOptions};

tabhand_core::functions! {
    sync {
        internal "contract load" ("path") ContractLoad -> String => load_contract;
        public "compare suites" ("before", "after") CompareSuites -> tabhand_core::suite::Comparison => compare_suites;
        public "export run" ("path") Export -> Exported => crate::export_run;
        internal "list tools" () ListTools -> Vec<tabhand_core::tools::Description> => list_tools;
        internal "read tasks" ("tasks") ReadTasks -> Vec<tabhand_core::run::Task> => read_tasks;
        internal "parse command" ("line") ParseCommand -> serde_json::Value => parse_command;
    }
    async {
        internal "launch" ("options") Launch -> Kept => launch;
        internal "launch browse" ("options") LaunchBrowse -> Kept => launch_browse;
        internal "connect" ("address", "options") Connect -> Kept => connect;
        internal "new session" ("options", "hooks") NewSession -> Kept => new_session;
        internal "call tool" ("object") CallTool -> tabhand_core::tools::Output => call_tool;
        internal "run suite" ("tasks", "options", "hooks") RunSuite -> crate::suite::SuiteResult => run_suite;
        internal "play trial" ("session", "assignment", "agent") PlayTrial -> tabhand_core::suite::Effort => play_trial;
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

/// Read a command as the command line spells it, and give its name under `command`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ParseCommand {
    /// Its words, quoted as for a shell.
    line: String,
}

fn parse_command(call: ParseCommand) -> Result<serde_json::Value> {
    Ok(serde_json::Map::from(crate::command_line::parse(&call.line)?).into())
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
        cdp_headers: call.options.cdp_headers.clone(),
        world: call.options.world.clone(),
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

    fn isolated(&self) -> BoxFuture<'_, Result<tabhand_core::Browser>> {
        Box::pin(self.driver.isolated())
    }
}
