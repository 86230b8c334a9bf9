//! Joins the page's scripts into the reader: one function, without comment lines or indentation.

use std::{env, fs, io, path::Path};

/// In the order in which they load.
const FILES: &str =
    "nodes watch style facts read glance modal query aim guard fields scroll pulse annotate entry";

#[allow(clippy::disallowed_methods, reason = "a build script is no part of the core")]
fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/page/js");
    let mut reader = String::from("function () {\n\"use strict\";\n");
    for name in FILES.split_whitespace() {
        for line in fs::read_to_string(format!("src/page/js/{name}.js"))?.lines().map(str::trim) {
            if !is_comment(line) {
                reader += line;
                reader.push('\n');
            }
        }
    }
    reader += "return call;\n}";
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("reader.js"), reader)
}

/// Biome never starts a line of code with `*`. A cast may start one, as `/** @type {T} */ (x)`.
fn is_comment(line: &str) -> bool {
    let whole_block =
        line.starts_with("/*") && line.find("*/").is_none_or(|end| end + 2 == line.len());
    line.is_empty() || line.starts_with("//") || line.starts_with('*') || whole_block
}
