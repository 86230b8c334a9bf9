//! Usage: `cargo run -p tabhand-check-structure`, anywhere in the workspace.
//!
//! Fails if a crate under `core/` uses a crate that it may not, or if sibling modules of any
//! library or program of the workspace import each other in a circle.

mod cycles;
mod layers;
mod modules;
mod names;

use std::{
    error::Error,
    path::Path,
    process::{Command, ExitCode, Stdio},
};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<ExitCode> {
    let arguments = ["metadata", "--no-deps", "--format-version=1"];
    let output = Command::new("cargo").args(arguments).stderr(Stdio::inherit()).output()?;
    let workspace: Value = serde_json::from_slice(&output.stdout)?;
    let mut faults = layers::faults(&workspace);
    let mut count = 0;
    for target in list(&workspace["packages"]).flat_map(|package| list(&package["targets"])) {
        if !["test", "bench", "example"].contains(&text(&target["kind"][0])) {
            let modules = modules::read(Path::new(text(&target["src_path"])))?;
            faults.extend(cycles::faults(text(&target["name"]), &modules));
            count += modules.len();
        }
    }
    faults.iter().for_each(|fault| println!("{fault}"));
    println!("Checked {count} modules. Faults: {}.", faults.len());
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
