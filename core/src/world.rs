//! The world that a browser's pages live in, and the guards on its agent. They are fixed when the
//! browser starts, and no command changes them.

use std::sync::Arc;

use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text};
use tabhand_driver::{
    AllowedHosts,
    cdp::{Connection, Failure},
    gate::Rules,
    network::{Access, Archive},
    vault::Vault,
};

/// With these, an agent could have a page spell a secret in a way that no mask knows.
const SCRIPTING: [&str; 2] = ["eval", "route add"];

/// [`WorldOptions`](crate::WorldOptions) that have been checked, with their files read.
#[derive(Clone, Default)]
pub struct World {
    pub(crate) access: Arc<Access>,
    pub(crate) archive: Option<Arc<Archive>>,
    pub(crate) read_only: bool,
    pub(crate) ignore_cert_errors: bool,
    /// Each with its origin, unless it is for all.
    pub(crate) permissions: Vec<(Option<String>, String)>,
    pub(crate) init_scripts: Arc<[String]>,
    pub(crate) vault: Vault,
    pub(crate) denied: Vec<String>,
}

impl World {
    pub(crate) fn rules(&self, hosts: &AllowedHosts) -> Rules {
        let (access, archive) = (self.access.clone(), self.archive.clone());
        Rules { hosts: hosts.clone(), read_only: self.read_only, access, archive }
    }

    /// The passwords and header values that it gives to sites.
    pub(crate) fn credentials(&self) -> impl Iterator<Item = &str> {
        self.access.secrets()
    }

    /// Tells the browser what holds for all its tabs.
    pub(crate) async fn set_up(&self, connection: &Arc<Connection>) -> Result<()> {
        if self.ignore_cert_errors && connection.context().is_none() {
            let ignore = json!({ "ignore": true });
            connection.send("", "Security.setIgnoreCertificateErrors", ignore).await?;
        }
        for (origin, name) in &self.permissions {
            let granted =
                connection.send("", "Browser.setPermission", grant(name, origin.as_deref()));
            granted.await.map_err(|failure| match failure {
                Failure::Refused { message, .. } => {
                    let (name, why) = (text::quote(name), text::one_line(&message));
                    Error::new(Code::InvalidInput, format!("{name} can't be granted: {why}"))
                        .with_hint("Give a name such as geolocation, notifications or camera.")
                }
                closed => closed.into(),
            })?;
        }
        Ok(())
    }

    /// Fails if the command `name` is refused.
    pub(crate) fn admit(&self, name: &str) -> Result<()> {
        if let Some(denied) = self.denied.iter().find(|denied| covers(denied, name)) {
            return Err(Error::new(Code::Blocked, format!("this session refuses `{name}`"))
                .with_hint(format!("It was started with --deny {}.", text::quote(denied))));
        }
        if !self.vault.is_empty() && SCRIPTING.contains(&name) {
            return Err(Error::new(
                Code::Blocked,
                format!("a session with secrets refuses `{name}`"),
            )
            .with_hint("A script could spell a secret so that it isn't masked."));
        }
        Ok(())
    }
}

/// Whether denying `denied` refuses the command `name`: itself, one of its group, or another way
/// to do the same.
pub(crate) fn covers(denied: &str, name: &str) -> bool {
    let (group, verb) = name.split_once(' ').unwrap_or_default();
    let is_other_way = match denied {
        "click" => name == "tap",
        "open" => name == "tab new",
        // A route can answer with a script.
        "eval" => name == "route add",
        _ => false,
    };
    let is_same_verb = matches!(group, "act" | "mouse" | "page") && verb == denied;
    denied == name || (denied == group && !group.is_empty()) || is_same_verb || is_other_way
}

/// The parameters of the `Browser.setPermission` that grants one.
pub(crate) fn grant(name: &str, origin: Option<&str>) -> Value {
    let mut params = json!({ "permission": { "name": name }, "setting": "granted" });
    if let Some(origin) = origin {
        params["origin"] = origin.into();
    }
    params
}
