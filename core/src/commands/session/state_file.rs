//! The file that `state save` writes: Playwright's storage state, with a version.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, ports::Files, text};
use tabhand_driver::gate::origin;

use super::cookie::{self, Cookie};

/// Version 2 added session storage and IndexedDB.
const VERSION: u64 = 2;
/// A browser gives each origin about 5 MB of local storage.
pub(super) const LARGEST: u64 = 64 << 20;

/// It has no `Debug`: all of it is secret.
#[derive(Serialize, Deserialize)]
pub(super) struct StateFile {
    /// It is checked before the rest is read.
    #[serde(skip_deserializing)]
    version: u64,
    pub cookies: Vec<Cookie>,
    #[serde(default)]
    pub origins: Vec<Origin>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Origin {
    pub origin: String,
    pub local_storage: Vec<Item>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub session_storage: Vec<Item>,
    /// As the page script's `databases/main.ts` writes and reads them.
    #[serde(default, rename = "indexedDB", skip_serializing_if = "Vec::is_empty")]
    pub indexed_db: Vec<Value>,
}

impl Origin {
    fn is_empty(&self) -> bool {
        self.local_storage.is_empty()
            && self.session_storage.is_empty()
            && self.indexed_db.is_empty()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Item {
    pub name: String,
    pub value: String,
}

/// Fails if the file at `path` is no saved login.
pub async fn check_state(path: &str, files: &dyn Files) -> Result<()> {
    StateFile::read(path, &files.read(path, LARGEST).await?).map(drop)
}

impl StateFile {
    pub fn new(cookies: Vec<Cookie>, origins: Vec<Origin>) -> Self {
        Self { version: VERSION, cookies, origins }
    }

    /// Leaves out the origins that store nothing, and takes the oldest version that holds the rest,
    /// so that an older tabhand can load all that it could have saved.
    pub fn trim(&mut self) {
        self.origins.retain(|stored| !stored.is_empty());
        let is_plain = |it: &Origin| it.session_storage.is_empty() && it.indexed_db.is_empty();
        self.version = if self.origins.iter().all(is_plain) { 1 } else { VERSION };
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
        let (text, damaged) = tabhand_base::encoding::decode(bytes);
        if damaged {
            return Err(invalid("it is not UTF-8, or UTF-16 with a byte-order mark".to_owned()));
        }
        let mut json: Value = serde_json::from_str(&text)
            .map_err(|error| invalid(format!("line {} is not JSON", error.line())))?;
        if json.is_array() {
            json = json!({ "cookies": json });
        }
        let cookies = json.get_mut("cookies").and_then(Value::as_array_mut).into_iter().flatten();
        cookies.filter_map(Value::as_object_mut).for_each(cookie::respell);
        let version = &json["version"];
        let version = version.as_f64().or_else(|| version.as_str()?.trim().parse().ok());
        if let Some(version) = version.filter(|&version| version > VERSION as f64) {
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
        Ok(file)
    }
}
