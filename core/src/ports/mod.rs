//! What the host gives the core. The core holds no lock while it calls a port, so a port may
//! answer before it returns.

mod clock;
mod files;
mod http;
mod runner;
mod transport;

pub use clock::Clock;
pub(crate) use clock::within;
pub use files::{Downloads, Files, SavedFile};
pub use http::{Http, HttpFailure, HttpRequest, HttpResponse};
pub use runner::{Finished, Runner};
pub use transport::{Inbox, Transport};

/// What an asynchronous port returns. Dropping it cancels the work.
pub type BoxFuture<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;
