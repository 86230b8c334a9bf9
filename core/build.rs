//! Writes the table of decompositions that the core includes.

#![allow(clippy::disallowed_methods, reason = "a build script is no part of the core")]

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out).join("decompositions.txt"), decompositions())
}

/// In the form that `evaluate/text/decompose.rs` describes.
fn decompositions() -> String {
    let (mut runs, mut in_run) = (String::new(), false);
    for c in '\0'..=char::MAX {
        let mut parts = String::new();
        unicode_normalization::char::decompose_compatible(c, |part| parts.push(part));
        let listed = !parts.chars().eq([c]) && !('가'..='힣').contains(&c);
        match (in_run, listed) {
            (false, true) => runs.push(c),
            (true, false) => runs.push('\u{1}'),
            _ => {}
        }
        if listed {
            runs += &(parts + "\0");
        }
        in_run = listed;
    }
    runs
}
