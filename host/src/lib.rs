//! Native adapters for the ports of `tabhand-core`, and the entry points that put them together.
//!
//! Whatever is asynchronous here needs a tokio runtime with its I/O and time drivers.

#![warn(missing_docs)]

mod blocking;
mod browse;
mod browser;
mod chrome;
mod clock;
#[doc(hidden)]
pub mod command_line;
mod contract;
#[doc(hidden)]
pub mod disk;
mod downloads;
mod endpoint;
mod evaluator;
mod files;
mod home;
mod http;
#[doc(hidden)]
pub mod library;
mod pictures;
mod pipe;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod report;
mod runner;
mod runs;
mod session;
mod store;
#[doc(hidden)]
pub mod suite;
mod tesseract;
mod tls;
mod tunnel;
mod websocket;
mod world;

pub use browse::{LaunchBrowseOptions, browse};
pub use browser::{Browser, ConnectOptions, connect, connect_with, launch};
#[doc(hidden)]
pub use chrome::install;
pub use chrome::{LaunchOptions, find_chrome};
pub use clock::TokioClock;
pub use contract::{forward_slashes, load_contract, load_manifest, read_contract_file};
pub use endpoint::WebSocketDialer;
pub use evaluator::{evaluator, offline_evaluator};
pub use files::LocalFiles;
#[doc(hidden)]
pub use files::{confined_caller, failure as file_failure};
pub use home::Home;
pub use http::HttpClient;
#[doc(hidden)]
pub use pictures::fit_pictures;
pub use runner::LocalRunner;
pub use runs::{detect_run, export_run, load_run, load_run_as_first_released, load_tasks};
pub use session::{Check, Health, Session, SessionBuilder, SessionOptions};
