//! What the packages' `tools(browser)` stands on. The wasm build lacks it, because every command's
//! schema would come with it.

use std::{env, sync::Arc};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use tabhand_core::{
    Caller, Code, Error, Result,
    library::Context,
    tools::{self, Description, Output, Tool},
};

use crate::{LocalFiles, confined_caller, fit_pictures};

/// Describe the tools.
#[derive(Deserialize, JsonSchema)]
pub(super) struct ListTools {}

pub(super) fn list_tools(_: ListTools) -> Result<Vec<Description>> {
    Ok(tools::list())
}

/// Call a tool.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct CallTool {
    /// The number that its browser or session is kept under.
    object: u32,
    /// Its name (default: that of the tool which runs the arguments' `command`).
    name: Option<String>,
    /// What the model gave it.
    arguments: Option<Map<String, Value>>,
    /// Let the model open `file:` and browser-internal URLs.
    allow_any_url: Option<bool>,
    /// Let the model read and write files outside the working directory.
    allow_any_file: Option<bool>,
}

pub(super) async fn call_tool(context: Context, call: CallTool) -> Result<Output> {
    let arguments = call.arguments.unwrap_or_default();
    let tool = match &call.name {
        Some(name) => Tool::named(name)
            .ok_or_else(|| Error::new(Code::Usage, format!("there is no tool {name:?}")))?,
        None => Tool::running(arguments.get("command").and_then(Value::as_str).unwrap_or_default()),
    };
    let mut caller = match call.allow_any_file {
        Some(true) => Caller::with_files(Arc::new(LocalFiles::new("."))),
        _ => env::current_dir().map(|here| confined_caller(&here)).unwrap_or_default(),
    };
    caller.web_only = call.allow_any_url != Some(true);
    let run = |command| async move { context.driver(call.object)?.run(command, &caller).await };
    Ok(fit_pictures(tool.call(arguments, run).await).await)
}
