//! Reads contracts and manifests from this machine's files.

use std::path::Path;

use tabhand_core::{
    Code, Error, Result,
    contract::{Contract, MAX_BYTES},
    printable,
};

const MANIFEST: &str = "oclif.manifest.json";

/// The contract of an oclif manifest, or of the installed package in the folder `path`.
pub fn load_manifest(path: &Path) -> Result<Contract> {
    if !path.is_dir() {
        return read_contract_file(path, Contract::from_manifest);
    }
    if !path.join(MANIFEST).exists() {
        let message = format!("{} has no {MANIFEST}", forward_slashes(path));
        return Err(Error::new(Code::NotFound, message)
            .with_hint("Give the folder of an oclif CLI. `npx oclif manifest` writes one there."));
    }
    let contract = read_contract_file(&path.join(MANIFEST), Contract::from_manifest)?;
    match path.join("package.json") {
        package if package.exists() => read_contract_file(&package, |it| contract.with_package(it)),
        _ => Ok(contract),
    }
}

/// The contract in a generated file or, as [`load_manifest`] gives it, of a manifest or a package.
pub fn load_contract(path: &Path) -> Result<Contract> {
    if path.is_dir() {
        load_manifest(path)
    } else {
        read_contract_file(path, Contract::parse_either)
    }
}

/// Gives the file's bytes to `parse`, and puts its name in any error.
#[doc(hidden)]
pub fn read_contract_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    // One byte over the limit is enough for the core to refuse it.
    let read = crate::runs::head(path, MAX_BYTES + 1);
    let name = forward_slashes(path);
    let bytes = read.map_err(|error| crate::files::failure("read", &name, &error))?;
    parse(&bytes).map_err(|mut error| {
        error.message = format!("{name}: {}", error.message);
        error
    })
}

/// A path as it is printed: the same on every system, so that it can be pasted into any shell.
#[doc(hidden)]
pub fn forward_slashes(path: &Path) -> String {
    printable(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
