//! What a caller may choose about a launch, and the command line that comes of it.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_core::{AllowedHosts, Code, Error, Result, WorldOptions};

use super::Proxy;
use crate::{Home, files::failure, platform};

/// How to start Chrome.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct LaunchOptions {
    /// Show a window. It opens in the background and takes no focus.
    pub headed: bool,
    /// Keep cookies and storage in this profile: a name, or a folder's path (default: a temporary
    /// profile).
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
    /// Let pages reach only these hosts. `*.example.com` is a domain and all under it.
    pub allow_hosts: Vec<String>,
    /// Put nothing in the pages' own world. Timers and messages to workers are then not followed.
    pub no_page_hooks: bool,
    /// Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL, which
    /// may have a user and a password.
    pub proxy: Option<String>,
    /// How pages get into sites and what they are served, and what the agent is kept from.
    #[serde(flatten)]
    pub world: WorldOptions,
    /// The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`).
    pub home: Option<PathBuf>,
}

/// Shows only what can't hold a password.
impl std::fmt::Debug for LaunchOptions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut shown = f.debug_struct("LaunchOptions");
        shown.field("headed", &self.headed).field("profile", &self.profile).finish_non_exhaustive()
    }
}

const DEFAULTS: &[&str] = &[
    // Nothing at start-up but the browser, and no traffic but the pages'.
    "--no-first-run",
    "--no-default-browser-check",
    "--no-service-autorun",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-field-trial-config",
    "--disable-quic",
    "--disable-search-engine-choice-screen",
    "--disable-sync",
    "--metrics-recording-only",
    // A window that is covered or in the background must go on painting and running timers.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    // Prompts that only a person could answer.
    "--disable-hang-monitor",
    "--disable-prompt-on-repost",
    "--hide-crash-restore-bubble",
    "--deny-permission-prompts",
    "--use-fake-ui-for-media-stream=deny",
    "--password-store=basic",
    "--use-mock-keychain",
    // Input that arrives before a new page's first frame would be dropped.
    "--allow-pre-commit-input",
    "--disable-smooth-scrolling",
    "--disable-features=Translate,MediaRouter,OptimizationHints,PaintHolding,HttpsUpgrades,\
     AutofillServerCommunication,GlobalMediaControls,LensOverlay,WebUIOmniboxPopup,\
     WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
];

/// Without a window there is no mouse, and pages would be styled for a touch screen.
const HEADLESS_DEFAULTS: &[&str] = &[
    "--mute-audio",
    "--window-size=1280,720",
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,\
     availablePointerTypes=4",
];

/// Chrome reads only the last of a repeated switch, so these lists are joined.
const LISTS: [&str; 3] = ["--disable-features", "--enable-features", "--blink-settings"];

fn switch(argument: &str) -> &str {
    argument.split_once('=').map_or(argument, |(name, _)| name)
}

impl LaunchOptions {
    /// Refuses arguments that would take the browser out of tabhand's hands.
    pub(crate) fn check(&self) -> Result<()> {
        if self.chrome_args.iter().any(|argument| switch(argument) == "--user-data-dir") {
            return Err(Error::new(Code::InvalidInput, "tabhand sets --user-data-dir itself")
                .with_hint("Name the folder with the `profile` option."));
        }
        self.proxy.as_deref().map(Proxy::parse).transpose()?;
        AllowedHosts::new(&self.allow_hosts).map(drop)
    }

    /// The proxy that Chrome would use, and the domains that bypass it. `Err` if there is one that
    /// isn't a single address, such as a script's.
    fn proxy_in_effect(&self) -> Result<Option<(Proxy, String)>, ()> {
        let argument = |name: &str| {
            let given = self.chrome_args.iter().rfind(|it| switch(it) == name)?;
            Some(given.split_once('=').map_or("", |(_, value)| value).to_owned())
        };
        let variable = |name: &str| {
            let value = std::env::var(name).or_else(|_| std::env::var(name.to_uppercase()));
            value.ok().filter(|value| !value.is_empty())
        };
        let (address, bypassed) = match (&self.proxy, argument("--proxy-server")) {
            (Some(address), _) => (Some(address.clone()), None),
            _ if argument("--no-proxy-server").is_some() => (None, None),
            _ if argument("--proxy-pac-url").or(argument("--proxy-auto-detect")).is_some() => {
                return Err(());
            }
            (None, Some(address)) => (Some(address), argument("--proxy-bypass-list")),
            (None, None) => {
                let address =
                    ["all_proxy", "https_proxy", "http_proxy"].into_iter().find_map(variable);
                (address, variable("no_proxy"))
            }
        };
        let proxy = address.map(|it| Proxy::parse(&it)).transpose().map_err(drop)?;
        Ok(proxy.map(|proxy| (proxy, bypassed.unwrap_or_default())))
    }

    /// The driver's check of requests sees no WebSocket or preconnect, but those need the resolver.
    fn network_arguments(&self) -> Vec<String> {
        let resolving = |names: &[String]| {
            let spared =
                names.iter().map(|name| format!(", EXCLUDE {}", name.trim_matches(['[', ']'])));
            format!("--host-resolver-rules=MAP * ~NOTFOUND{}", spared.collect::<String>())
        };
        if self.world.replay_har.is_some() {
            return vec![resolving(&[]), "--no-proxy-server".to_owned()];
        }
        let mut names = AllowedHosts::new(&self.allow_hosts).unwrap_or_default().names();
        if names.is_empty() {
            let proxy = self.proxy.as_deref().and_then(|it| Proxy::parse(it).ok());
            return proxy.iter().flat_map(Proxy::for_all).collect();
        }
        match self.proxy_in_effect() {
            Ok(None) => vec![resolving(&names)],
            Ok(Some((proxy, bypassed))) => {
                let choosing = proxy.only_for(&names, &bypassed);
                names.push(proxy.host().to_owned());
                vec![resolving(&names), choosing]
            }
            Err(()) => Vec::new(),
        }
    }

    pub(crate) fn downloads_folder(&self, home: &Home) -> Result<PathBuf> {
        let Some(folder) = &self.downloads else {
            // A home that can't be written to should fail a download, not the launch.
            return Ok(home.folder("downloads").unwrap_or_else(|_| home.path().join("downloads")));
        };
        std::fs::create_dir_all(folder)
            .and_then(|()| std::path::absolute(folder))
            .map_err(|error| failure("create", folder, &error))
    }

    pub(super) fn arguments(&self, profile: &Path) -> Vec<OsString> {
        let ignored = |default: &str| {
            self.ignore_default_chrome_args.iter().any(|given| switch(given) == switch(default))
        };
        let network = self.network_arguments();
        let chooses_proxy = network.iter().any(|it| it.starts_with("--proxy-pac-url"));
        let defaults = (DEFAULTS.iter().copied())
            .chain(HEADLESS_DEFAULTS.iter().copied().filter(|_| !self.headed))
            .filter(|_| !self.no_default_chrome_args)
            .chain(platform::is_root().then_some("--no-sandbox"))
            .chain(network.iter().map(String::as_str))
            .filter(|default| !ignored(default));
        let mut chosen: Vec<String> = Vec::new();
        let given = self.chrome_args.iter().map(String::as_str);
        for argument in
            defaults.chain(given.filter(|it| !chooses_proxy || switch(it) != "--proxy-server"))
        {
            let list = chosen.iter_mut().find(|earlier| switch(earlier) == switch(argument));
            match (list, argument.split_once('=')) {
                (Some(list), Some((name, more))) if LISTS.contains(&name) => {
                    *list = format!("{list},{more}");
                }
                _ => chosen.push(argument.to_owned()),
            }
        }
        let mut folder = OsString::from("--user-data-dir=");
        folder.push(profile);
        // A first window would take the focus; the driver opens one in the background instead.
        let window: &[&str] =
            if self.headed { &["--no-startup-window"] } else { &["--headless", "about:blank"] };
        let chosen = chosen.iter().map(String::as_str).chain(window.iter().copied());
        [folder, "--remote-debugging-pipe".into()]
            .into_iter()
            .chain(chosen.map(OsString::from))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arguments(options: &LaunchOptions) -> Vec<String> {
        let arguments = options.arguments("/p".as_ref());
        arguments.into_iter().map(|argument| argument.into_string().unwrap()).collect()
    }

    #[test]
    fn a_callers_feature_list_joins_the_default_one() {
        let options = LaunchOptions {
            chrome_args: vec!["--disable-features=Mine".into()],
            ignore_default_chrome_args: vec!["--window-size".into()],
            ..LaunchOptions::default()
        };
        let arguments = arguments(&options);
        let lists: Vec<_> = arguments.iter().filter(|a| a.contains("disable-features")).collect();
        assert!(
            matches!(lists[..], [only] if only.contains("=Translate,") && only.ends_with(",Mine"))
        );
        assert!(!arguments.iter().any(|argument| argument.starts_with("--window-size")));
    }

    #[test]
    fn a_headed_launch_opens_no_window_of_its_own() {
        let arguments = arguments(&LaunchOptions { headed: true, ..LaunchOptions::default() });
        assert!(arguments.contains(&"--no-startup-window".to_owned()));
        assert!(arguments.iter().all(|a| a.starts_with("--") && a != "--headless"));
    }
}
