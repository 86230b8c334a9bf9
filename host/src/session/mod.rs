//! A session on this host: the core's state machine, with the provider that its options name.

mod attached;
mod health;
mod launched;
mod options;
mod remote_downloads;
mod rented;

use std::sync::{Arc, OnceLock};

use attached::Attached;
pub use health::{Check, Health};
use launched::Launched;
pub use options::SessionOptions;
use rented::Rented;
use tabhand_core::{AllowedHosts, Caller, CloseHook, Command, Reply, Result, ports::Provider};

use crate::{TokioClock, endpoint::Endpoint, store::FileStore};

/// Owns browsers over time: it opens one when a command needs it, and a fresh one after
/// [`close`](Self::close).
///
/// Dropping it ends a launched Chrome. A remote browser stays on record, for the next session of
/// the same name to connect to or release.
pub struct Session {
    inner: tabhand_core::Session,
    upkeep: OnceLock<()>,
}

/// A [`Session`] with more than options can say.
pub struct SessionBuilder {
    options: SessionOptions,
    provider: Option<Arc<dyn Provider>>,
    settings: tabhand_core::SessionOptions,
}

impl Session {
    /// A session with no browser yet. It fails if the options contradict each other.
    pub fn new(options: SessionOptions) -> Result<Self> {
        Self::builder(options).build()
    }

    /// As [`new`](Self::new), with a provider or a close hook of the host's own.
    pub fn builder(options: SessionOptions) -> SessionBuilder {
        SessionBuilder { options, provider: None, settings: Default::default() }
    }

    /// Runs a command, after those that are already running or waiting; `status` and `stop` wait
    /// for none. Dropping the future cancels it.
    pub async fn run(&self, command: Command, caller: &Caller) -> Result<Reply> {
        self.started().run(command, caller).await
    }

    /// Closes the browser and says whether there was one: a launched Chrome ends, a remote one is
    /// released, and an attached one is left running.
    pub async fn close(&self) -> Result<bool> {
        self.started().close().await
    }

    /// Whether it has no browser, wants none, and has no loss of one to announce.
    pub fn is_unused(&self) -> bool {
        self.inner.is_unused()
    }

    /// The upkeep is spawned by the first call, since a session may be made outside a runtime.
    pub(crate) fn started(&self) -> &tabhand_core::Session {
        self.upkeep.get_or_init(|| drop(tokio::spawn(self.inner.upkeep())));
        &self.inner
    }

    /// The core's session, with its upkeep running.
    pub(crate) fn into_started(self) -> tabhand_core::Session {
        self.started();
        self.inner
    }
}

impl SessionBuilder {
    /// Gets browsers from `provider`, not from the one that the options name.
    #[must_use]
    pub fn provider(mut self, provider: Arc<dyn Provider>) -> Self {
        self.provider = Some(provider);
        self
    }

    /// Runs `hook` last in every close that follows the use of a browser.
    #[must_use]
    pub fn on_close(mut self, hook: CloseHook) -> Self {
        self.settings.on_close = Some(hook);
        self
    }

    /// Has the first new browser announce what became of one that an earlier process had.
    #[must_use]
    pub fn after(mut self, predecessor: Option<String>) -> Self {
        self.settings.predecessor = predecessor;
        self
    }

    /// The session. It fails if the options contradict each other.
    pub fn build(self) -> Result<Session> {
        let Self { options, provider, mut settings } = self;
        options.check()?;
        let provider = provider.map_or_else(|| named_provider(&options), Ok)?;
        settings.name = Some(options.session().to_owned());
        settings.store = Some(Arc::new(FileStore::new(&options.home(), options.session())));
        settings.pid = Some(std::process::id());
        settings.allowed_hosts = AllowedHosts::new(&options.allow_hosts)?;
        settings.no_page_hooks = options.no_page_hooks;
        settings.world = crate::world::load(&options.world, options.proxy.as_deref())?;
        settings.target_id = options.target_id;
        let inner = tabhand_core::Session::new(provider, Arc::new(TokioClock), settings);
        Ok(Session { inner, upkeep: OnceLock::new() })
    }
}

fn named_provider(options: &SessionOptions) -> Result<Arc<dyn Provider>> {
    Ok(match &options.cdp {
        Some(address) => {
            Arc::new(Attached::At(Endpoint::parse(address)?.with_headers(&options.cdp_headers)?))
        }
        None if options.auto_connect => Arc::new(Attached::Found),
        None if options.remote => Arc::new(Rented::new(options)),
        None => Arc::new(Launched::new(options.launch())),
    })
}
