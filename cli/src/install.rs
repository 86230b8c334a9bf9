//! `tabhand install`.

use indicatif::{ProgressBar, ProgressStyle};
use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::Result;
pub use tabhand_host::install::Installed;
use tabhand_host::{Home, install::install};

use crate::{
    invocation::{Invocation, block_on},
    output::Outcome,
};

const BAR: &str = "Chrome {wide_bar} {bytes}/{total_bytes}, {eta} left";

/// Fetch Chrome for Testing into tabhand's home, and use it from now on. It needs no root.
#[derive(Deserialize, JsonSchema)]
pub struct Install {
    /// `stable` (the default), `beta`, `dev`, `canary`, or a version such as 140.0.7339.82.
    version: Option<String>,
    /// The address of a server that has copies of Google's files.
    mirror: Option<String>,
}

pub fn run(flags: Install, _: &Invocation) -> Result<Outcome> {
    // It is drawn on standard error, and only if that is a terminal.
    let bar = ProgressBar::no_length();
    bar.set_style(ProgressStyle::with_template(BAR).unwrap_or(ProgressStyle::default_bar()));
    let progress = |done, total: Option<u64>| {
        bar.set_length(total.unwrap_or(done));
        bar.set_position(done);
    };
    let (home, wanted) = (Home::from_env(), flags.version.as_deref().unwrap_or("stable"));
    let installed = block_on(install(&home, wanted, flags.mirror.as_deref(), &progress));
    bar.finish_and_clear();
    let installed = installed?;
    let state = if installed.downloaded { "installed" } else { "already installed" };
    let mut text =
        format!("Chrome {} is {state} at {}", installed.version, installed.path.display());
    if tabhand_host::find_chrome().ok().as_ref() != Some(&installed.path) {
        text += "\nTABHAND_CHROME names another, which is used until you unset it";
    }
    Ok(Outcome::of(&installed, text))
}
