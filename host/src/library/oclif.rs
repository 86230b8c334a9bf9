//! Contracts from files, and the `browse` CLI on this machine.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{
    Result,
    contract::Lang,
    library::{Context, Kept},
};

use crate::LaunchBrowseOptions;

/// Read a contract, a manifest or an installed package, and give the contract.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ContractLoad {
    /// The file, or the package's folder.
    path: PathBuf,
}

pub(super) fn load_contract(call: ContractLoad) -> Result<String> {
    Ok(crate::load_contract(&call.path)?.generate(Lang::Json))
}

/// Start a browser through the `browse` CLI.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LaunchBrowse {
    /// Where the CLI is, and how to use it.
    options: LaunchBrowseOptions,
}

pub(super) async fn launch_browse(context: Context, call: LaunchBrowse) -> Result<Kept> {
    context.start_browse(crate::browse(call.options)?).await
}
