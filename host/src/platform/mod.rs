//! All that differs between operating systems. Each side offers the same names.
//!
//! What is public here is for the `tabhand` binary, and is no part of this crate's promised API.

mod choices;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub(crate) use choices::System;
pub(crate) use system::{
    alive::is_running,
    chrome::{
        ProcessTree, clear_profile_locks, kill_tree, profile_holder, runs_with, spawn_chrome,
    },
    descendants::hide_window,
    files::{create_private_folder, is_root, lock_folder, user_folder},
};
pub use system::{
    daemon::{
        Connection, Conversation, Listener, Stream, Termination, address, connect, detach, kill,
    },
    descendants::{Descendants, shell, shield},
    files::{local_time, open_private},
};

pub(crate) fn chrome_places() -> Vec<std::path::PathBuf> {
    System::THIS.chrome_places(&|name| std::env::var_os(name))
}

pub(crate) fn chrome_data_folders() -> Vec<std::path::PathBuf> {
    System::THIS.chrome_data_folders(&|name| std::env::var_os(name))
}

/// FNV-1a. Unlike the standard hasher it is the same in every release, as file names must be.
pub(crate) fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, bytes);
    std::hash::Hasher::finish(&hasher)
}
