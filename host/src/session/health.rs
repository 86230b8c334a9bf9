//! Whether a session with given options could start, found out without starting it.

use schemars::JsonSchema;
use serde::Serialize;
use tabhand_core::{Code, Error, Result, ports::Provider};

use super::{Rented, SessionOptions, attached::discover};
use crate::{
    Home,
    chrome::{self, resolve_chrome},
    disk,
    endpoint::Endpoint,
};

/// The outcome of one check.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "DoctorCheck")]
#[non_exhaustive]
pub struct Check {
    /// What was checked.
    pub name: String,
    /// How it went.
    pub status: Health,
    /// What was found.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

/// How a check went, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Health {
    Ok,
    Warn,
    Fail,
}

impl Check {
    /// A check that passed with a message, or that is as bad as `otherwise`.
    pub fn new(name: &str, found: Result<String>, otherwise: Health) -> Self {
        let (status, message, fix) = match found {
            Ok(message) => (Health::Ok, message, None),
            Err(error) => (otherwise, error.message, Some(error.hint)),
        };
        Self { name: name.to_owned(), status, message, fix }
    }
}

impl SessionOptions {
    /// How results would name this session's browsers.
    pub fn mode(&self) -> &'static str {
        match self {
            Self { remote: true, .. } => "remote",
            Self { cdp: Some(_), .. } | Self { auto_connect: true, .. } => "cdp",
            _ => chrome::MODE,
        }
    }

    /// Checks the home, the disk and the source of browsers, and removes abandoned temporary profiles.
    pub async fn checks(&self) -> Vec<Check> {
        let home = self.home();
        let usable = home.folder("sessions").map(|_| home.path().display().to_string());
        let profiles = match &home.sweep()[..] {
            [] => Ok("no abandoned temporary profile".to_owned()),
            left => Err(Error::new(Code::CleanupFailed, format!("can't remove {left:?}"))
                .with_hint("Remove those folders.")),
        };
        vec![
            Check::new("home", usable, Health::Fail),
            Check::new("disk", room(&home), Health::Fail),
            Check::new("profiles", profiles, Health::Warn),
            Check::new("browser", self.source().await, Health::Fail),
        ]
    }

    async fn source(&self) -> Result<String> {
        if let Some(address) = &self.cdp {
            let endpoint = Endpoint::parse(address)?;
            endpoint.connect().await?;
            Ok(format!("a browser answers at {}", endpoint.authority()))
        } else if self.auto_connect {
            Ok(format!("a browser listens at {}", discover().await?.authority()))
        } else if self.remote {
            // A search costs nothing, and needs the same key as a session.
            Rented::new(self).find("doctor").await?;
            Ok("Browserbase accepts the key".to_owned())
        } else {
            let program = resolve_chrome(self.chrome.as_deref(), &self.home())?;
            Ok(format!("{} at {}", chrome::version(&program).await?, program.display()))
        }
    }
}

/// Checks the folders that tabhand writes to: its own, the profiles' and the caller's.
fn room(home: &Home) -> Result<String> {
    let folders = [Some(home.path().to_owned()), home.scratch().ok(), std::env::current_dir().ok()];
    for folder in folders.into_iter().flatten() {
        disk::check_room(&folder)
            .map_err(|error| crate::files::failure("write in", folder, &error))?;
    }
    Ok("there is room to write".to_owned())
}
