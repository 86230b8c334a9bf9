//! The `tabhand` command.

fn main() {}
