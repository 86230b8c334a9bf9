//! What the host tells a browser: once when it connects, and with each command.

use std::sync::Arc;

use tabhand_base::ports::{Downloads, Files};
use tabhand_driver::{AllowedHosts, RefCounter};

use crate::{allowance::Allowance, world::World};

/// How a [`Browser`](crate::Browser) is set up.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct BrowserOptions {
    /// Whether the browser was started for this connection. Someone else's browser keeps its own
    /// download settings, and tabs that its user opens are left alone.
    pub owned: bool,
    /// How the browser was obtained, as results name it (default `cdp`).
    pub mode: Option<String>,
    /// The name of the session that holds it, as results name it (default `default`).
    pub session: Option<String>,
    /// The tab to start on (default: the first).
    pub target_id: Option<String>,
    /// The viewport, in CSS pixels, of every tab that is driven (default: the window's).
    pub viewport: Option<(u32, u32)>,
    /// Where downloads go (default: where the browser puts them).
    pub downloads: Option<Arc<dyn Downloads>>,
    /// The source of refs. Browsers that share one never give out the same ref.
    pub refs: RefCounter,
    pub(crate) recorder: crate::record::Recorder,
    /// The hosts that pages may reach (default: all).
    pub allowed_hosts: AllowedHosts,
    /// Put nothing in the pages' own world. Timers and messages to workers are then not followed.
    pub no_page_hooks: bool,
    /// How pages get into sites and what they are served, and what the agent is kept from.
    pub world: World,
}

/// Who is running a command, and what they may reach.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Caller {
    /// The caller's files. Without them, commands that name a file are `unsupported`.
    pub files: Option<Arc<dyn Files>>,
    /// Refuse, as `blocked`, to open or read anything but `http`, `https`, `data` and
    /// `about:blank` pages.
    pub web_only: bool,
    pub(crate) hosts: AllowedHosts,
    /// For the agent of a suite's trial, what it may still do.
    pub(crate) allowance: Option<Arc<Allowance>>,
}

impl Caller {
    /// A caller who may open any page and whose files are `files`.
    pub fn with_files(files: Arc<dyn Files>) -> Self {
        Self { files: Some(files), ..Self::default() }
    }

    /// The same caller on a browser that allows only `hosts`, and so no local pages either.
    pub(crate) fn kept_to(&self, hosts: &AllowedHosts) -> Self {
        Self { web_only: self.web_only || !hosts.is_open(), hosts: hosts.clone(), ..self.clone() }
    }
}
