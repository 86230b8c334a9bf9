//! Usage: `tabhand-wasm-glue INPUT.wasm FOLDER`
//!
//! This is the one job of the `wasm-bindgen` program that the build needs, and compiles in a
//! fraction of its time.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, folder] = &arguments[..] else {
        return Err("usage: tabhand-wasm-glue INPUT.wasm FOLDER".into());
    };
    Ok(Bindgen::new()
        .input_path(input)
        .out_name("tabhand")
        .web(true)?
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(folder)?)
}
