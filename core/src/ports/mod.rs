//! What the host gives the core. The core holds no lock while it calls a port, so a port may
//! answer before it returns.

mod clock;
mod files;
mod folder;
mod http;
mod provider;
mod retry;
mod runner;
mod store;
mod transport;

pub use clock::Clock;
pub(crate) use clock::within;
pub use files::{Downloads, Files, SavedFile};
pub use folder::{Folder, Ocr};
pub use http::{Http, HttpFailure, HttpRequest, HttpResponse};
pub use provider::{Dialer, Link, Provider, Refusal, Retry};
pub use runner::{Finished, Runner};
pub use store::Store;
pub use transport::{Inbox, Transport};

/// What an asynchronous port returns. Dropping it cancels the work.
pub type BoxFuture<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;
