//! All that differs between operating systems. Each side offers the same names.
//!
//! What is public here is for the `tabhand` binary, and is no part of this crate's promised API.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub(crate) use system::{
    alive::is_running,
    chrome::{
        CHROME_PRINTS_VERSION, ProcessTree, chrome_data_folders, chrome_places,
        clear_profile_locks, kill_tree, profile_holder, runs_with, spawn_chrome,
    },
    files::{create_private_folder, is_root, lock_folder, user_folder},
};
pub use system::{
    daemon::{
        Connection, Conversation, Listener, Stream, Termination, address, connect, detach, kill,
    },
    descendants::{Descendants, shell, shield},
    files::{local_time, open_private},
};

/// FNV-1a. Unlike the standard hasher it is the same in every release, as file names must be.
pub(crate) fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, bytes);
    std::hash::Hasher::finish(&hasher)
}
