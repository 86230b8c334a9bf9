//! What a caller may choose about a session.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tabhand_core::{Code, Error, Result, WorldOptions};

use crate::{Home, LaunchOptions, chrome::is_profile_path, endpoint::Endpoint};

const LONGEST_NAME: usize = 256;
const MODES: [&str; 4] = ["local", "remote", "cdp", "autoConnect"];
const ONLY_LOCAL: [&str; 7] = [
    "proxy",
    "headed",
    "profile",
    "chrome",
    "chromeArgs",
    "ignoreDefaultChromeArgs",
    "noDefaultChromeArgs",
];
const ONLY_REMOTE: [&str; 3] = ["proxies", "verified", "browserbase"];

/// Where a session's browsers come from, and how they are set up. By default each is a headless
/// Chrome on this machine with a temporary profile.
///
/// It has no `Debug`, because a CDP address may hold a key.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct SessionOptions {
    /// The session's name (default `default`).
    pub name: Option<String>,
    /// Start Chrome on this machine (the default).
    pub local: bool,
    /// Rent a browser from Browserbase, with the key in `BROWSERBASE_API_KEY`.
    pub remote: bool,
    /// Attach to the browser at a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL.
    pub cdp: Option<String>,
    /// Headers for the connection to that address, such as its key. Each is `NAME:VALUE`.
    pub cdp_headers: Vec<String>,
    /// Attach to your own running browser, if it has debugging on.
    pub auto_connect: bool,
    /// The tab to start on (default: the first).
    pub target_id: Option<String>,
    /// Let pages reach only these hosts. `*.example.com` is a domain and all under it.
    pub allow_hosts: Vec<String>,
    /// Put nothing in the pages' own world. Timers and messages to workers are then not followed.
    pub no_page_hooks: bool,
    /// How pages get into sites and what they are served, and what the agent is kept from.
    #[serde(flatten)]
    pub world: WorldOptions,
    /// Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL, which
    /// may have a user and a password.
    pub proxy: Option<String>,
    /// Show a window. It opens in the background and takes no focus.
    pub headed: Option<bool>,
    /// Keep cookies and storage in this profile: a name, or a folder's path.
    pub profile: Option<String>,
    /// The Chrome program (default: `TABHAND_CHROME`, else the one that is installed).
    pub chrome: Option<PathBuf>,
    /// More arguments for Chrome.
    pub chrome_args: Vec<String>,
    /// Default arguments to leave out, such as `--mute-audio`.
    pub ignore_default_chrome_args: Vec<String>,
    /// Leave out all the default arguments, but for those that Chrome can't be driven without.
    pub no_default_chrome_args: bool,
    /// The folder for downloads (default: `downloads` in tabhand's home).
    pub downloads: Option<PathBuf>,
    /// Send a remote browser's traffic through Browserbase's proxies.
    pub proxies: bool,
    /// Ask Browserbase for a verified browser.
    pub verified: bool,
    /// More fields of Browserbase's request to create a session, such as `region` or `keepAlive`.
    pub browserbase: Map<String, Value>,
    /// The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`).
    pub home: Option<PathBuf>,
}

impl SessionOptions {
    /// The session's name.
    pub fn session(&self) -> &str {
        self.name.as_deref().unwrap_or("default")
    }

    /// The folder for its state.
    pub fn home(&self) -> Home {
        Home::at_or_default(self.home.as_deref())
    }

    /// The same options with their paths read from `directory`, for another process to use.
    #[must_use]
    pub fn anchored(mut self, directory: &Path) -> Self {
        let anchor = |path: &Path| directory.join(path).components().collect::<PathBuf>();
        if let Some(profile) = self.profile.as_mut().filter(|profile| is_profile_path(profile)) {
            *profile = anchor(profile.as_ref()).to_string_lossy().into_owned();
        }
        // A bare name is looked for on `PATH`.
        let program = self.chrome.as_mut().filter(|program| program.components().count() > 1);
        for path in [program, self.downloads.as_mut(), self.home.as_mut()].into_iter().flatten() {
            *path = anchor(path);
        }
        let world = &mut self.world;
        for path in
            world.init_scripts.iter_mut().chain(&mut world.secrets).chain(&mut world.replay_har)
        {
            *path = anchor(path.as_ref()).to_string_lossy().into_owned();
        }
        self
    }

    /// Fails if the options contradict each other, or one is malformed.
    pub fn check(&self) -> Result<()> {
        let name = self.session();
        if name.is_empty() || name.len() > LONGEST_NAME || name.contains(char::is_control) {
            let rule = format!("1 to {LONGEST_NAME} bytes, with no control character");
            return Err(Error::new(Code::InvalidInput, format!("a session's name is {rule}"))
                .with_hint("Check --session and TABHAND_SESSION."));
        }
        let mut given = self.given();
        given.retain(|_, value| value != false);
        let mode = self.named_mode().unwrap_or("local");
        if let Some(other) = given.keys().find(|key| !goes_with(mode, key)) {
            let message = format!("`{other}` doesn't go with `{mode}`");
            return Err(Error::new(Code::Usage, message).with_hint("Leave one of them out."));
        }
        if let Some(address) = &self.cdp {
            Endpoint::parse(address)?.with_headers(&self.cdp_headers)?;
        }
        self.launch().check()
    }

    /// These options, with `defaults` for what they leave out. If they say where the browser comes
    /// from, the defaults for any other source are passed over.
    #[doc(hidden)]
    #[must_use]
    pub fn over(&self, defaults: &Self) -> Self {
        let mut all = defaults.given();
        all.retain(|key, _| self.named_mode().is_none_or(|mode| goes_with(mode, key)));
        for (key, mut value) in self.given() {
            if let (Some(Value::Object(fields)), Value::Object(own)) =
                (all.get_mut(&key), &mut value)
            {
                fields.append(own);
            } else {
                all.insert(key, value);
            }
        }
        serde_json::from_value(all.into()).unwrap_or_else(|_| self.clone())
    }

    fn named_mode(&self) -> Option<&'static str> {
        let named = [self.local, self.remote, self.cdp.is_some(), self.auto_connect];
        MODES.into_iter().zip(named).find_map(|(mode, is_named)| is_named.then_some(mode))
    }

    /// Fails if these options ask for anything that a session started with `running` doesn't have.
    /// What they leave out means "unchanged".
    pub fn agree_with(&self, running: &Self) -> Result<()> {
        let mut running = running.clone();
        running.local = !running.remote && running.cdp.is_none() && !running.auto_connect;
        running.headed.get_or_insert(false);
        let (has, mut asked) = (running.given(), self.given());
        asked.retain(|key, value| {
            !["name", "home"].contains(&&**key) && has.get(key) != Some(value)
        });
        let address = |options: &Self| Endpoint::parse(options.cdp.as_deref()?).ok();
        if address(self) == address(&running) {
            asked.shift_remove("cdp");
        }
        let Some(key) = asked.keys().next() else { return Ok(()) };
        let mode = MODES.into_iter().find(|mode| has.contains_key(*mode)).unwrap_or("local");
        let difference = match has.get(key) {
            None if MODES.contains(&&**key) => format!("with `{mode}`, not `{key}`"),
            Some(value) if value == false => format!("without `{key}`"),
            Some(value) if value == true => format!("with `{key}`"),
            Some(_) => format!("with another `{key}`"),
            None => format!("without `{key}`"),
        };
        let message = format!("the session {:?} is already running {difference}", self.session());
        Err(Error::new(Code::InvalidInput, message)
            .with_hint("Leave the option out, `stop` the session first, or use another --session."))
    }

    pub(super) fn launch(&self) -> LaunchOptions {
        LaunchOptions {
            headed: self.headed.unwrap_or(false),
            profile: self.profile.clone(),
            chrome: self.chrome.clone(),
            chrome_args: self.chrome_args.clone(),
            ignore_default_chrome_args: self.ignore_default_chrome_args.clone(),
            no_default_chrome_args: self.no_default_chrome_args,
            downloads: self.downloads.clone(),
            allow_hosts: self.allow_hosts.clone(),
            no_page_hooks: self.no_page_hooks,
            proxy: self.proxy.clone(),
            world: self.world.clone(),
            home: self.home.clone(),
        }
    }

    /// The options that aren't at their defaults, by their JSON keys.
    fn given(&self) -> Map<String, Value> {
        let mut sorted = self.clone();
        sorted.allow_hosts.sort();
        sorted.world.deny.sort();
        let default = serde_json::to_value(Self::default()).unwrap_or_default();
        let Ok(Value::Object(mut given)) = serde_json::to_value(sorted) else { return Map::new() };
        given.retain(|key, value| default[key] != *value);
        given
    }
}

/// Whether the option `key` means anything for a browser of `mode`.
fn goes_with(mode: &str, key: &str) -> bool {
    match key {
        _ if MODES.contains(&key) => key == mode,
        _ if ONLY_LOCAL.contains(&key) => mode == "local",
        _ if ONLY_REMOTE.contains(&key) => mode == "remote",
        "downloads" => matches!(mode, "local" | "remote"),
        "cdpHeaders" => mode == "cdp",
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn options(value: Value) -> SessionOptions {
        serde_json::from_value(value).unwrap()
    }

    #[test]
    fn contradictions_are_named() {
        for (given, named) in [
            (json!({"local": true, "remote": true}), "`remote` doesn't go with `local`"),
            (json!({"cdp": "1", "profile": "a"}), "`profile` doesn't go with `cdp`"),
            (json!({"proxies": true}), "`proxies` doesn't go with `local`"),
            (json!({"name": ""}), "a session's name"),
            (json!({"chromeArgs": ["--user-data-dir=/a"]}), "--user-data-dir"),
        ] {
            assert!(options(given).check().unwrap_err().message.contains(named), "{named}");
        }
        options(json!({"remote": true, "headed": false})).check().unwrap();
    }

    #[test]
    fn omitted_means_unchanged_and_a_difference_is_an_error() {
        let headed = json!({"headed": true, "allowHosts": ["a", "b"]});
        let attached = json!({"cdp": "9222"});
        for (running, asked, conflict) in [
            (&headed, json!({}), None),
            (&headed, json!({"local": true, "allowHosts": ["b", "a"]}), None),
            (&headed, json!({"headed": false}), Some("with `headed`")),
            (&headed, json!({"allowHosts": ["a"]}), Some("with another `allowHosts`")),
            (&headed, json!({"profile": "p"}), Some("without `profile`")),
            (&json!({}), json!({"headed": false}), None),
            (&attached, json!({"cdp": "http://127.0.0.1:9222"}), None),
            (&attached, json!({"cdp": "ws://h/?key=secret"}), Some("with another `cdp`")),
            (&attached, json!({"local": true}), Some("with `cdp`, not `local`")),
        ] {
            let error = options(asked).agree_with(&options(running.clone())).err();
            let expected =
                conflict.map(|it| format!("the session \"default\" is already running {it}"));
            assert_eq!(error.map(|error| error.message), expected);
        }
    }
}
