//! The file that `state save` writes: Playwright's storage state, with a version.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text};
use tabhand_driver::gate::origin;

const VERSION: u64 = 1;
/// A browser gives each origin about 5 MB of local storage.
pub(super) const LARGEST: u64 = 64 << 20;

/// It has no `Debug`: all of it is secret.
#[derive(Serialize, Deserialize)]
pub(super) struct StateFile {
    #[serde(default)]
    version: u64,
    pub cookies: Vec<Cookie>,
    #[serde(default)]
    pub origins: Vec<Origin>,
}

/// A cookie, with the keys that the browser gives and takes.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cookie {
    name: String,
    value: String,
    pub domain: String,
    #[serde(default = "root")]
    path: String,
    /// Seconds since 1970, or -1 for a cookie that ends with the browser.
    #[serde(default = "with_browser")]
    expires: f64,
    #[serde(default)]
    http_only: bool,
    #[serde(default)]
    secure: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    same_site: Option<SameSite>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    partition_key: Option<Value>,
}

#[derive(Serialize, Deserialize)]
enum SameSite {
    Strict,
    Lax,
    None,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Origin {
    pub origin: String,
    pub local_storage: Vec<Item>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Item {
    pub name: String,
    pub value: String,
}

fn root() -> String {
    "/".to_owned()
}

fn with_browser() -> f64 {
    -1.0
}

impl StateFile {
    pub fn new(cookies: Vec<Cookie>, origins: Vec<Origin>) -> Self {
        Self { version: VERSION, cookies, origins }
    }

    /// An error says where the file is wrong, and never what is there.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self> {
        let invalid = |why: String| {
            Error::new(
                Code::InvalidInput,
                format!("{} is not a state file: {why}", text::quote(path)),
            )
            .with_hint("Give a file that `state save` wrote.")
        };
        let json: Value =
            serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
                .map_err(|error| invalid(format!("line {} is not JSON in UTF-8", error.line())))?;
        if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION) {
            let message = format!("{} is a state file of version {version}", text::quote(path));
            return Err(Error::new(Code::Unsupported, message).with_hint("Use a newer tabhand."));
        }
        let mut file: Self = tabhand_base::json::read(&json).map_err(|mismatch| {
            invalid(match &*mismatch.place {
                "" => "it has no `cookies`".to_owned(),
                place => format!("`{place}` is wrong or incomplete"),
            })
        })?;
        for (index, stored) in file.origins.iter_mut().enumerate() {
            stored.origin = origin(&stored.origin)
                .ok_or_else(|| invalid(format!("`origins[{index}]` is not http or https")))?;
        }
        for key in file.cookies.iter_mut().filter_map(|cookie| cookie.partition_key.as_mut()) {
            // Playwright gives only the site.
            if key.is_string() {
                *key = json!({ "topLevelSite": key, "hasCrossSiteAncestor": true });
            }
        }
        Ok(file)
    }
}
