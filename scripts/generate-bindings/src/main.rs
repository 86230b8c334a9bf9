//! Writes the typed part of the Node, wasm and Python packages from the command and function
//! tables, and the page script's types from the driver's table of messages. `make bindings` runs
//! it, and its test fails if what is committed differs.

mod api;
mod page_script;
mod python;
mod schema;
mod typescript;
mod words;

use std::{fs, io, path::PathBuf};

const NOTICE: &str =
    "Generated from the command and function tables by `make bindings`. Don't edit.";

fn files() -> Vec<(PathBuf, String)> {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..");
    let api = api::Api::read();
    let under = |folder: &'static str| {
        let folder = root.join(folder);
        move |(name, text): (&str, String)| (folder.join(name), text)
    };
    let typescript = typescript::files(&api).into_iter().map(under("bindings-node/js/generated"));
    let python = python::files(&api).into_iter().map(under("bindings-python/python/tabhand"));
    let messages = ("messages.ts", page_script::messages());
    let messages = under("core/driver/page-script/src/generated")(messages);
    typescript.chain(python).chain([messages]).collect()
}

fn main() -> io::Result<()> {
    for (path, text) in files() {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, text)?;
    }
    Ok(())
}

#[test]
fn the_committed_files_are_current() {
    for (path, text) in files() {
        let committed = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        assert!(committed == text, "{} is stale: run `make bindings`", path.display());
    }
}
