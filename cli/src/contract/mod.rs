//! The `contract` commands. They read files and print; the core decides.

pub(crate) mod calls;
pub(crate) mod files;

use tabhand_core::contract::Env;

/// This process's environment, which the CLI in question is taken to share.
fn environment() -> Env {
    let text = |word: std::ffi::OsString| word.to_string_lossy().into_owned();
    std::env::vars_os().map(|(name, value)| (text(name), text(value))).collect()
}
