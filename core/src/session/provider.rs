//! Where a session's browsers come from.

use std::sync::Arc;

use tabhand_base::{
    Error, Result,
    ports::{BoxFuture, Retry},
};
use tabhand_driver::cdp::Transport;

use crate::BrowserOptions;

/// Makes and ends browsers for a [`Session`](crate::Session), which puts a deadline on every call.
///
/// Ids and tags are stored and shown, so they must hold no secret.
pub trait Provider: Send + Sync {
    /// How results name the browsers that it gives, such as `remote`.
    fn mode(&self) -> &str;

    /// Whether its browsers go on running when this process ends. If so, the session stores its
    /// ownership of them, and connects again after a restart or a dropped link.
    fn outlives_host(&self) -> bool {
        false
    }

    /// Makes one browser, in one attempt, and gives its id. No two attempts share a `tag`.
    fn create<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<String, Refusal>>;

    /// Opens a link to the browser `id`.
    fn connect<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<Link>>;

    /// Ends the browser `id`, and succeeds only once it is known to be over. It may be called
    /// again for the same browser.
    fn release<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<()>>;

    /// The ids of the browsers that were created with `tag`.
    fn find<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<Vec<String>>> {
        let _ = tag;
        Box::pin(async { Ok(Vec::new()) })
    }

    /// Adds what it knows to the `error` of a browser that never became ready.
    fn explain<'a>(&'a self, id: &'a str, error: Error) -> BoxFuture<'a, Error> {
        let _ = id;
        Box::pin(async { error })
    }
}

/// An open link to a provider's browser.
#[non_exhaustive]
pub struct Link {
    /// What carries its frames.
    pub transport: Arc<dyn Transport>,
    /// How to drive it. The session fills in what is its own to decide.
    pub options: BrowserOptions,
    /// Its process, if it runs on this machine.
    pub pid: Option<u32>,
}

impl Link {
    /// A link over `transport`, with default options.
    pub fn new(transport: Arc<dyn Transport>) -> Self {
        Self { transport, options: BrowserOptions::default(), pid: None }
    }
}

/// Why an attempt to create a browser gave no id.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Refusal {
    /// What to report, if no later attempt succeeds.
    pub error: Error,
    /// Whether a browser may have been made all the same. It is then looked for by its tag.
    pub may_exist: bool,
    /// Whether another attempt is worth making.
    pub retry: Retry,
}

/// A failure that made nothing and is final.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, may_exist: false, retry: Retry::Never }
    }
}

/// Opens links to browsers by address.
pub trait Dialer: Send + Sync {
    /// Connects to a CDP address. An error never holds the address's path or query.
    fn dial<'a>(&'a self, address: &'a str) -> BoxFuture<'a, Result<Arc<dyn Transport>>>;
}
