//! Chromium as a snap, which is how Ubuntu ships it.
//!
//! A snap has a temporary folder of its own, and in the user's home it can't reach hidden folders
//! such as `.tabhand`. So its profiles and downloads go under `~/snap`.

use std::{
    fs::File,
    io::Read,
    path::{Component, Path, PathBuf},
};

use tabhand_core::{Code, Error, Result};

use crate::Home;

/// Enough for the whole of a script that only starts the snap.
const SCRIPT_BYTES: u64 = 16 << 10;

pub(super) struct Snap {
    name: String,
    user_home: PathBuf,
}

impl Snap {
    /// The snap that `program` is, links to or starts.
    pub fn of(program: &Path) -> Option<Self> {
        let script = || {
            let mut head = String::new();
            File::open(program).ok()?.take(SCRIPT_BYTES).read_to_string(&mut head).ok()?;
            named_in(&head).filter(|_| head.starts_with("#!"))
        };
        let link = || named_in(program.read_link().ok()?.to_str()?);
        let name = named_in(program.to_str()?).or_else(link).or_else(script)?;
        Some(Self { name, user_home: std::env::home_dir()? })
    }

    /// `wanted` if the snap can reach it, else a folder that it can.
    pub fn home(&self, wanted: Home) -> Home {
        match self.reaches(wanted.path()) {
            true => wanted,
            false => Home::at(self.user_home.join("snap").join(&self.name).join("common/tabhand")),
        }
    }

    /// Fails if the snap can't reach a folder that the user named.
    pub fn check(&self, folder: &Path) -> Result<()> {
        if self.reaches(&std::path::absolute(folder).unwrap_or_default()) {
            return Ok(());
        }
        let message = format!("this Chromium is a snap, and can't write to {folder:?}");
        Err(Error::new(Code::InvalidInput, message)
            .with_hint("Name a folder in your home that isn't hidden, or run `tabhand install`."))
    }

    fn reaches(&self, folder: &Path) -> bool {
        match folder.strip_prefix(&self.user_home).map(|inside| inside.components().next()) {
            Ok(Some(Component::Normal(top))) => !top.as_encoded_bytes().starts_with(b"."),
            Ok(top) => top.is_none(),
            Err(_) => {
                ["/media", "/run/media", "/mnt"].iter().any(|disks| folder.starts_with(disks))
            }
        }
    }
}

fn named_in(text: &str) -> Option<String> {
    let after = text.split_once("/snap/bin/")?.1.chars();
    Some(after.take_while(|c| c.is_ascii_alphanumeric() || *c == '-').collect::<String>())
        .filter(|name| !name.is_empty())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_snap_gets_a_home_that_it_can_reach() {
        let name = named_in("#!/bin/sh\nexec /snap/bin/chromium \"$@\"").unwrap();
        let snap = Snap { name, user_home: "/home/ada".into() };
        for (wanted, given) in [
            ("/home/ada/.tabhand", "/home/ada/snap/chromium/common/tabhand"),
            ("/tmp/state", "/home/ada/snap/chromium/common/tabhand"),
            ("/home/ada/work/.state", "/home/ada/work/.state"),
        ] {
            assert_eq!(snap.home(Home::at(wanted)).path(), Path::new(given));
        }
        assert_eq!(named_in("/usr/bin/chromium"), None);
    }
}
