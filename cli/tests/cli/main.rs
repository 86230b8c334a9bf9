//! The `tabhand` binary, as a user runs it, on real Chromium.

mod bad_input;
mod bakeoff;
mod command_line;
mod daemon;
mod filesystem;
mod generated;
mod grading;
mod own_chrome;
mod processes;
mod recording;
#[cfg(unix)]
mod repl;
mod report;
mod shell;
mod signed_in;
