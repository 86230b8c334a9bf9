//! What a caller may choose about a launch, and the command line that comes of it.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_core::{AllowedHosts, Code, Error, Result};

use crate::{Home, files::failure, platform};

/// How to start Chrome.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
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
    /// The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`).
    pub home: Option<PathBuf>,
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
        AllowedHosts::new(&self.allow_hosts).map(drop)
    }

    /// The driver's check of requests sees no WebSocket or preconnect, but those need the
    /// resolver. So does a proxy, whose host is not on the list: with one there are no rules.
    fn resolver_rules(&self) -> Option<String> {
        let names = AllowedHosts::new(&self.allow_hosts).ok()?.names();
        let is_proxy = |name: &str| {
            ["http_proxy", "https_proxy", "all_proxy"]
                .iter()
                .any(|it| name.eq_ignore_ascii_case(it))
        };
        let proxied = self.chrome_args.iter().any(|argument| argument.starts_with("--proxy-"))
            || std::env::vars_os().any(|(name, _)| name.to_str().is_some_and(is_proxy));
        let spared =
            names.iter().map(|name| format!(", EXCLUDE {}", name.trim_matches(['[', ']'])));
        (!names.is_empty() && !proxied)
            .then(|| format!("--host-resolver-rules=MAP * ~NOTFOUND{}", spared.collect::<String>()))
    }

    pub(super) fn downloads_folder(&self, home: &Home) -> Result<PathBuf> {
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
        let rules = self.resolver_rules();
        let defaults = (DEFAULTS.iter().copied())
            .chain(HEADLESS_DEFAULTS.iter().copied().filter(|_| !self.headed))
            .filter(|_| !self.no_default_chrome_args)
            .chain(platform::is_root().then_some("--no-sandbox"))
            .chain(rules.as_deref())
            .filter(|default| !ignored(default));
        let mut chosen: Vec<String> = Vec::new();
        for argument in defaults.chain(self.chrome_args.iter().map(String::as_str)) {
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
