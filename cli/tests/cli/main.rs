//! The `tabhand` binary, run as a user runs it.

mod bakeoff;
