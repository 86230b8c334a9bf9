//! The ports that need no knowledge of a browser: time, HTTP, files and processes.

mod clock;
mod files;
mod folder;
mod http;
mod retry;
mod runner;
mod store;

pub use clock::{Clock, within};
pub use files::{Downloads, Files, SavedFile, UploadFile, UploadSource};
pub use folder::{Folder, Ocr, Scaler};
pub use http::{Http, HttpFailure, HttpRequest, HttpResponse};
pub use retry::Retry;
pub use runner::{Finished, Runner};
pub use store::Store;

/// What an asynchronous port returns. Dropping it cancels the work.
pub type BoxFuture<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + Send + 'a>>;
