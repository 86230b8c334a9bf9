//! Support for the tests and benchmarks that run on real Chromium.

mod distant;
pub mod judge;
mod protocol;
mod server;
mod site;
mod tester;
pub mod transport;

pub use distant::Distant;
pub use protocol::Protocol;
pub use site::Site;
use tabhand_core::{Result, ports};
pub use tester::Tester;

/// The `file:` URL of a page of Rust's installed documentation.
pub fn rust_docs(page: &str) -> String {
    let sysroot =
        std::process::Command::new("rustc").args(["--print", "sysroot"]).output().unwrap();
    let path =
        format!("{}/share/doc/rust/html/{page}", String::from_utf8(sysroot.stdout).unwrap().trim());
    assert!(
        std::path::Path::new(&path).exists(),
        "{path} is missing: rustup component add rust-docs"
    );
    format!("file://{path}")
}
