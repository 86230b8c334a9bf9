//! The `tabhand` binary, as a user runs it, on real Chromium.

mod bad_input;
mod bakeoff;
mod command_line;
mod daemon;
#[cfg(unix)]
mod faults;
mod filesystem;
mod generated;
mod grading;
mod grading_files;
mod other_formats;
mod own_chrome;
mod processes;
mod recording;
#[cfg(unix)]
mod repl;
mod report;
mod saved_files;
mod shell;
mod signed_in;
#[cfg(unix)]
mod suite;
#[cfg(unix)]
mod suite_faults;
