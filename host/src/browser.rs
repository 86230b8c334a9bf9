//! One browser on this host: launched here, or attached to.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_core::{BrowserOptions, Caller, Command, Reply, Result, WorldOptions};

use crate::{
    TokioClock,
    chrome::{Chrome, LaunchOptions},
    endpoint::Endpoint,
};

/// One browser. After [`close`](Self::close), its calls fail with `browser_gone`.
///
/// Dropping it ends a launched Chrome at once and removes its temporary profile.
pub struct Browser {
    pub(crate) driver: tabhand_core::Browser,
    chrome: Option<Chrome>,
}

/// How to attach to a running browser.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct ConnectOptions {
    /// The tab to start on (default: the first).
    pub target_id: Option<String>,
    /// Put nothing in the pages' own world. Timers and messages to workers are then not followed.
    pub no_page_hooks: bool,
    /// Headers for the connection to the address, such as its key. Each is `NAME:VALUE`.
    pub cdp_headers: Vec<String>,
    /// How pages get into sites and what they are served, and what the agent is kept from.
    #[serde(flatten)]
    pub world: WorldOptions,
}

/// Starts Chrome: by default headless, with a temporary profile.
pub async fn launch(options: LaunchOptions) -> Result<Browser> {
    let world = crate::world::load(&options.world, options.proxy.as_deref())?;
    let (chrome, transport) = Chrome::start(&options).await?;
    let mut settings = chrome.options.clone();
    settings.world = world;
    match tabhand_core::Browser::connect(transport, Arc::new(TokioClock), settings).await {
        Ok(driver) => Ok(Browser { driver, chrome: Some(chrome) }),
        Err(error) => Err(chrome.explain(error).await),
    }
}

/// Attaches to the browser at `address`: a port, `host:port`, or an `http`, `https`, `ws` or
/// `wss` URL. Closing leaves that browser running.
pub async fn connect(address: &str) -> Result<Browser> {
    connect_with(address, ConnectOptions::default()).await
}

/// As [`connect`], with options.
pub async fn connect_with(address: &str, options: ConnectOptions) -> Result<Browser> {
    let mut settings = BrowserOptions::default();
    settings.world = crate::world::load(&options.world, None)?;
    let transport = Endpoint::parse(address)?.with_headers(&options.cdp_headers)?.connect().await?;
    settings.no_page_hooks = options.no_page_hooks;
    settings.target_id = options.target_id;
    let driver = tabhand_core::Browser::connect(transport, Arc::new(TokioClock), settings);
    Ok(Browser { driver: driver.await?, chrome: None })
}

impl Browser {
    /// Runs a command, after those that are already running or waiting. Dropping the future
    /// cancels it.
    pub async fn run(&self, command: Command, caller: &Caller) -> Result<Reply> {
        self.driver.run(command, caller).await
    }

    /// Another browser in the same Chrome, with its own cookies, storage, downloads, tabs and refs.
    /// It keeps to the same hosts, and ends when the first browser of that Chrome is closed.
    pub async fn isolated(&self) -> Result<Self> {
        Ok(Self { driver: self.driver.isolated().await?, chrome: None })
    }

    /// Whether the link to the browser is still up.
    pub fn is_connected(&self) -> bool {
        self.driver.is_connected()
    }

    /// The process id of a launched Chrome.
    pub fn pid(&self) -> Option<u32> {
        self.chrome.as_ref().map(|chrome| chrome.pid)
    }

    /// Ends a launched Chrome and removes its temporary profile, or detaches from any other
    /// browser. Closing twice is fine.
    pub async fn close(&self) -> Result<()> {
        self.driver.close().await;
        match &self.chrome {
            Some(chrome) => chrome.end().await,
            None => Ok(()),
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::{fs, os::unix::fs::PermissionsExt, path::Path};

    use tabhand_core::Code;

    use super::*;

    fn options(home: &Path) -> LaunchOptions {
        LaunchOptions { home: Some(home.to_owned()), ..LaunchOptions::default() }
    }

    fn processes_naming(home: &Path) -> usize {
        let lines = fs::read_dir("/proc").unwrap().flatten();
        let lines = lines.filter_map(|entry| fs::read(entry.path().join("cmdline")).ok());
        lines.filter(|line| String::from_utf8_lossy(line).contains(home.to_str().unwrap())).count()
    }

    #[tokio::test]
    async fn closing_or_dropping_leaves_no_process_and_no_profile() {
        let home = tempfile::tempdir().unwrap();
        for close in [true, false] {
            let browser = launch(options(home.path())).await.unwrap();
            assert!(browser.is_connected() && processes_naming(home.path()) > 0);
            let kept = if close {
                browser.close().await.unwrap();
                browser.close().await.unwrap();
                assert!(!browser.is_connected());
                Some(browser)
            } else {
                drop(browser);
                None
            };
            assert_eq!(processes_naming(home.path()), 0);
            assert_eq!(fs::read_dir(home.path().join("tmp")).unwrap().count(), 0);
            drop(kept);
        }
    }

    #[tokio::test]
    async fn a_failed_launch_shows_what_chrome_printed() {
        let home = tempfile::tempdir().unwrap();
        let program = home.path().join("chrome");
        let mut options = LaunchOptions { chrome: Some(program.clone()), ..options(home.path()) };
        assert_eq!(launch(options.clone()).await.err().unwrap().code, Code::NotFound);

        fs::write(&program, "").unwrap();
        fs::set_permissions(&program, fs::Permissions::from_mode(0o600)).unwrap();
        assert!(launch(options.clone()).await.err().unwrap().message.contains("can't start"));

        // A shell stands in for a Chrome that fails: it prints a complaint about the arguments.
        options.chrome = Some("/bin/bash".into());
        let error = launch(options).await.err().unwrap();
        assert_eq!(error.code, Code::BrowserGone);
        assert!(error.message.contains("exit status: 2") && error.message.contains("option"));
        assert_eq!(fs::read_dir(home.path().join("tmp")).unwrap().count(), 0);
    }
}
