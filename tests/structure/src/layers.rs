//! Which crate under `core/` may use which.

use std::path::Path;

use serde_json::Value;

use crate::{list, text};

/// By folder. Other crates of the workspace, such as `host`, are closed to all of them.
const MAY_USE: &[(&str, &[&str])] = &[
    ("core/base", &[]),
    ("core/snapshot", &["core/base"]),
    ("core/contract", &["core/base"]),
    ("core/grade", &["core/base", "core/snapshot"]),
    ("core/driver", &["core/base", "core/snapshot"]),
    ("core/rerun", &["core/base", "core/snapshot", "core/grade"]),
    (
        "core",
        &["core/base", "core/snapshot", "core/contract", "core/grade", "core/driver", "core/rerun"],
    ),
];

/// `workspace` is the output of `cargo metadata`.
pub fn faults(workspace: &Value) -> Vec<String> {
    let root = text(&workspace["workspace_root"]);
    let relative = |path| Path::new(text(path)).strip_prefix(root).ok();
    let mut faults = Vec::new();
    for package in list(&workspace["packages"]) {
        let folder = relative(&package["manifest_path"]).and_then(Path::parent);
        let Some(folder) = folder.filter(|folder| folder.starts_with("core")) else { continue };
        let Some((name, allowed)) = MAY_USE.iter().find(|(name, _)| Path::new(name) == folder)
        else {
            faults.push(format!("{} has no row in {}", folder.display(), file!()));
            continue;
        };
        for used in list(&package["dependencies"]).filter_map(|it| relative(&it["path"])) {
            if !allowed.iter().any(|allowed| Path::new(allowed) == used) {
                faults.push(format!("{name} may not use {}", used.display()));
            }
        }
    }
    faults
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_crate_of_the_core_uses_only_what_its_row_allows() {
        let package = |folder: &str, used: &str| {
            let dependencies = json!([{"name": "serde"}, {"path": format!("/w/{used}")}]);
            json!({"manifest_path": format!("/w/{folder}/Cargo.toml"), "dependencies": dependencies})
        };
        let packages = [
            package("core/driver", "core/snapshot"),
            package("cli", "host"),
            package("core/snapshot", "core/driver"),
            package("core", "host"),
            package("core/new", "core/base"),
        ];
        let found = faults(&json!({"workspace_root": "/w", "packages": packages}));
        assert_eq!(found[..2], ["core/snapshot may not use core/driver", "core may not use host"]);
        assert!(found.len() == 3 && found[2].starts_with("core/new has no row"), "{found:?}");
    }
}
