//! Where tabhand keeps its state.

use std::{
    env,
    path::{Path, PathBuf},
};

use tabhand_core::{Code, Error, Result};

use crate::{disk::lack_of_room, platform};

/// The folder for all state: `TABHAND_HOME`, else `.tabhand` in the user's home.
#[derive(Debug, Clone)]
pub struct Home {
    root: PathBuf,
    scratch: PathBuf,
}

impl Home {
    /// The folder that the environment names, else the default one. Nothing is created.
    pub fn from_env() -> Self {
        if let Some(root) = env::var_os("TABHAND_HOME").filter(|root| !root.is_empty()) {
            return Self::at(root);
        }
        // Temporary profiles go where the system keeps such things, which is often in memory.
        let scratch = platform::user_folder(&env::temp_dir());
        let home = env::home_dir().filter(|home| home.is_dir());
        Self { root: home.map_or_else(|| scratch.clone(), |home| home.join(".tabhand")), scratch }
    }

    /// The folder `root`. Nothing is created.
    pub fn at(root: impl AsRef<Path>) -> Self {
        let root = std::path::absolute(&root).unwrap_or_else(|_| root.as_ref().to_owned());
        Self { scratch: root.join("tmp"), root }
    }

    pub(crate) fn at_or_default(root: Option<&Path>) -> Self {
        root.map_or_else(Self::from_env, Self::at)
    }

    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        &self.root
    }

    /// A folder inside it that only its owner can use, created if need be.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        prepare(self.root.join(name))
    }

    /// The file `extension` of the session `name`, whose folder may not exist yet. Any name is
    /// safe, and different names give different files.
    pub fn session_file(&self, name: &str, extension: &str) -> PathBuf {
        self.root.join("sessions").join(format!("{}.{extension}", file_stem(name)))
    }

    /// The folder of temporary profiles, if there is one and it is this user's.
    pub(crate) fn existing_scratch(&self) -> Option<PathBuf> {
        self.scratch.exists().then(|| self.scratch().ok())?
    }

    /// The folder of temporary profiles, created if need be.
    pub(crate) fn scratch(&self) -> Result<PathBuf> {
        prepare(self.scratch.clone())
    }
}

fn prepare(folder: PathBuf) -> Result<PathBuf> {
    match platform::create_private_folder(&folder) {
        Ok(()) => Ok(folder),
        Err(error) => Err(Error::new(Code::InvalidInput, format!("can't use {folder:?}: {error}"))
            .with_hint(
                lack_of_room(&error).unwrap_or("Set TABHAND_HOME to a folder of your own."),
            )),
    }
}

/// `name` if every file system would keep it apart from others, else its plain part and a hash.
pub(crate) fn file_stem(name: &str) -> String {
    let plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(*c);
    let kept: String = name.chars().filter(plain).take(32).collect();
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()));
    if kept == name && !name.is_empty() && !device {
        return kept;
    }
    format!("{kept}~{:016x}", platform::fingerprint(name.as_bytes()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn odd_session_names_get_files_of_their_own_inside_the_home() {
        let home = Home::at("/state");
        let (long, longer) = ("x".repeat(300), "x".repeat(301));
        let names = ["a", "A", "a/", "../a", "..", ".", "", "日本", "nul", "a b", &long, &longer];
        let files: HashSet<_> = names.iter().map(|name| home.session_file(name, "sock")).collect();
        assert_eq!(files.len(), names.len());
        for file in files {
            assert_eq!(file.parent().unwrap(), home.path().join("sessions"));
            assert!(file.file_name().unwrap().len() < 60);
        }
        assert_eq!(file_stem("default"), "default");
        // Stored files have such names, so the hash may never change.
        assert_eq!(file_stem("A"), "~af63fc4c860222ec");
    }
}
