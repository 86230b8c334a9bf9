//! The arguments and replies of messages about local and session storage.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What to do to a storage area.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum StorageChange {
    None,
    Set { key: String, value: String },
    Remove { key: String },
    Clear,
}

/// What a storage area holds.
#[derive(Deserialize, JsonSchema)]
pub struct StorageArea {
    pub origin: String,
    pub items: Vec<(String, String)>,
    /// The name of the browser's error, if it refused.
    pub refusal: Option<String>,
}
