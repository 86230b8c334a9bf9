//! Writing a contract, and telling when it is stale.

use std::{
    fs,
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_core::{
    Code, Error, Result,
    contract::{Contract, Lang, Separator},
    printable,
};
use tabhand_host::{forward_slashes, load_manifest, read_contract_file};

use crate::{
    invocation::Invocation,
    output::{Outcome, count},
};

/// Write the contract of an oclif CLI: its commands, arguments and flags.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Generate {
    /// An `oclif.manifest.json`, or the folder of an installed package, which also says what
    /// separates the words of a command.
    manifest: PathBuf,
    /// JSON, or a typed TypeScript or Python module (default: by the name of `--out`, else json).
    lang: Option<Lang>,
    /// Write to this file, not to standard output.
    #[schemars(extend("x-short" = "o"))]
    out: Option<PathBuf>,
    /// What separates the words of a command, for a manifest file.
    separator: Option<Named>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Named {
    Space,
    Colon,
}

/// The result of `contract generate --out`. Without that flag, it prints the contract itself.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Generated {
    /// The file that was written.
    saved: String,
    /// How many commands it has.
    commands: usize,
}

pub(crate) fn generate(given: Generate, _: &Invocation) -> Result<Outcome> {
    let contract = match (load_manifest(&given.manifest)?, given.separator) {
        (contract, None) => contract,
        (contract, Some(Named::Space)) => contract.with_separator(Separator::Space),
        (contract, Some(Named::Colon)) => contract.with_separator(Separator::Colon),
    };
    let text =
        contract.generate(given.lang.or(given.out.as_deref().map(lang_of)).unwrap_or_default());
    let Some(out) = given.out else { return Ok(Outcome::verbatim(text)) };
    let (saved, commands) = (forward_slashes(&out), contract.commands().len());
    let folder = out.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| tabhand_host::disk::replace(&out, text.as_bytes())).map_err(|error| {
        Error::new(Code::InvalidInput, format!("can't write {saved}: {error}"))
            .with_hint(tabhand_host::disk::advice(&error))
    })?;
    let text = format!("wrote {saved}: {}", count(commands, "command"));
    Ok(Outcome::of(&Generated { saved, commands }, text))
}

/// Fail, with every difference, if a contract no longer matches its CLI.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Check {
    /// The generated contract, in any language.
    contract: PathBuf,
    /// The CLI's `oclif.manifest.json`, or the folder of its installed package.
    manifest: PathBuf,
}

/// The result of `contract check`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Current {
    /// Always true: a stale contract is a failure.
    current: bool,
    /// How many commands it has.
    commands: usize,
}

pub(crate) fn check(given: Check, _: &Invocation) -> Result<Outcome> {
    let (contract, lang) = read_contract_file(&given.contract, |bytes| {
        Ok((Contract::parse(bytes)?, Lang::of(bytes)))
    })?;
    let current = load_manifest(&given.manifest)?;
    // Generating from a bare manifest would lose a separator that the contract knows.
    let separator = contract.separator().filter(|_| current.separator().is_none());
    let regenerate = regenerate(&given, lang, separator);
    contract
        .check(&current)
        .map_err(|e| e.with_hint(format!("Regenerate it with: {regenerate}")))?;
    let commands = contract.commands().len();
    let mut text = format!("the contract is current: {}", count(commands, "command"));
    if let (Some(was), Some(is)) = (contract.cli_version(), current.cli_version())
        && was != is
    {
        text += &printable(&format!(" (it is of {was}, and {is} has the same structure)"));
    }
    Ok(Outcome::of(&Current { current: true, commands }, text))
}

fn regenerate(given: &Check, lang: Lang, separator: Option<Separator>) -> String {
    let lang = match lang {
        _ if lang == lang_of(&given.contract) => "",
        Lang::Ts => " --lang ts",
        Lang::Py => " --lang py",
        _ => " --lang json",
    };
    let separator = match separator {
        Some(Separator::Space) => " --separator space",
        Some(Separator::Colon) => " --separator colon",
        None => "",
    };
    let (manifest, out) = (shell_word(&given.manifest), shell_word(&given.contract));
    format!("tabhand contract generate {manifest}{lang}{separator} --out {out}")
}

fn lang_of(path: &Path) -> Lang {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("ts" | "mts" | "cts") => Lang::Ts,
        Some("py") => Lang::Py,
        _ => Lang::Json,
    }
}

/// A path that can be pasted into a shell.
fn shell_word(path: &Path) -> String {
    let path = forward_slashes(path);
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    match path.chars().all(|c| c.is_alphanumeric() || "/._-:@".contains(c)) {
        true => path,
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}
