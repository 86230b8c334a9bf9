//! The `tabhand` binary, as a user runs it, on real Chromium.

mod bad_input;
mod command_line;
mod config;
mod generated;
mod grading;
mod grading_files;
mod other_formats;
mod report;
mod saved_files;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some of it is for Linux's tests"))]
mod shell;

// These watch processes through `/proc`, or need an X desktop.
#[cfg(target_os = "linux")]
mod bakeoff;
#[cfg(target_os = "linux")]
mod daemon;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod filesystem;
#[cfg(target_os = "linux")]
mod own_chrome;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(target_os = "linux")]
mod recording;
#[cfg(target_os = "linux")]
mod repl;
#[cfg(target_os = "linux")]
mod signed_in;
#[cfg(target_os = "linux")]
mod snap;
#[cfg(target_os = "linux")]
mod suite;
#[cfg(target_os = "linux")]
mod suite_faults;

// Windows doesn't come with the C runtime, so `.cargo/config.toml` has to link it in.
#[cfg(all(windows, target_env = "msvc", not(target_feature = "crt-static")))]
compile_error!("the C runtime is not linked statically");
