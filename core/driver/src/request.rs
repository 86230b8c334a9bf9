//! A network request, as results show it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::text::{clip, one_line};
use url::{Position, Url};

/// One network request.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    /// Its number in the log, for `network show`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// Its HTTP method.
    pub method: String,
    /// Its address.
    pub url: String,
    /// What it was for, such as `Document` or `Fetch`.
    pub resource_type: String,
    /// Its HTTP status, once known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Request {
    /// Its method and its address, which is only a path if it has the origin of `page`.
    pub fn brief(&self, page: &str) -> String {
        let origin = Url::parse(page).map(|page| page[..Position::BeforePath].to_owned());
        let path =
            origin.ok().and_then(|it| self.url.strip_prefix(&it)).filter(|it| it.starts_with('/'));
        one_line(&clip(&format!("{} {}", self.method, path.unwrap_or(&self.url)), 120))
    }
}
