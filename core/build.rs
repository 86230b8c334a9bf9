//! Writes the two texts that the core includes: the page reader, and a table of decompositions.

#![allow(clippy::disallowed_methods, reason = "a build script is no part of the core")]

use std::{env, fs, io, path::Path};

/// In the order in which they load.
const FILES: &str = "nodes watch style facts rules read glance modal query aim guard fields scroll pulse annotate entry";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/page/js");
    let out = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out).join("reader.js"), reader()?)?;
    fs::write(Path::new(&out).join("decompositions.txt"), decompositions())
}

/// The page's scripts as one function, without comment lines, indentation or needless line breaks.
fn reader() -> io::Result<String> {
    let mut reader = String::from("function () {\n\"use strict\";\n");
    for name in FILES.split_whitespace() {
        for line in fs::read_to_string(format!("src/page/js/{name}.js"))?.lines().map(str::trim) {
            if !is_comment(line) {
                reader += line;
                if line.contains("//") || !line.ends_with([';', '{', ',', '(', '[']) {
                    reader.push('\n');
                }
            }
        }
    }
    Ok(reader + "return call;\n}")
}

/// Biome never starts a line of code with `*`. A cast may start one, as `/** @type {T} */ (x)`.
fn is_comment(line: &str) -> bool {
    let whole_block =
        line.starts_with("/*") && line.find("*/").is_none_or(|end| end + 2 == line.len());
    line.is_empty() || line.starts_with("//") || line.starts_with('*') || whole_block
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
