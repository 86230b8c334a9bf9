//! Reading one file of defaults.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Map, Value};
use tabhand_base::{encoding, text};
use tabhand_core::{Code, Error, Result};
use tabhand_host::file_failure;

use super::keys;
use crate::args::catalog::Catalog;

const VERSION: u64 = 1;
const LARGEST: u64 = 1 << 20;

/// A file whose keys and types have been checked. Its keys are the flags' names.
pub(super) struct File {
    pub path: PathBuf,
    /// Whether it is the user's own, or they named it.
    pub is_trusted: bool,
    /// The keys above the first table.
    pub general: Map<String, Value>,
    /// By the command's name.
    pub tables: HashMap<&'static str, Map<String, Value>>,
}

impl File {
    pub fn read(catalog: Catalog, path: &Path, is_trusted: bool) -> Result<Self> {
        let mut top = parse(path)?;
        let (general, tables) = Default::default();
        let mut file = Self { path: path.to_owned(), is_trusted, general, tables };
        if let Some(version) = top.shift_remove("version").filter(|version| *version != VERSION) {
            let message = format!("its version is {version}, and this tabhand reads {VERSION}");
            return Err(
                file.blame(Error::new(Code::Unsupported, message).with_hint("Update tabhand."))
            );
        }
        for (key, value) in top {
            let added = match value {
                Value::Object(table) if key != "browserbase" => {
                    file.add_table(catalog, &key, table)
                }
                value => {
                    keys::general(&key, value).map(|value| drop(file.general.insert(key, value)))
                }
            };
            added.map_err(|error| file.blame(error))?;
        }
        Ok(file)
    }

    /// Takes in `[grade]`, or `[suite.run]`, which is a table in the table `suite`.
    fn add_table(
        &mut self,
        catalog: Catalog,
        words: &str,
        table: Map<String, Value>,
    ) -> Result<()> {
        let (named, mut own) = (catalog.named(words), Map::new());
        if named.is_none() && catalog.subcommands(words).is_empty() {
            let names: Vec<_> =
                catalog.all().iter().map(|it| it.spec.row.name.replace(' ', ".")).collect();
            return Err(keys::unknown("table", &words.replace(' ', "."), names));
        }
        for (key, value) in table {
            match (value, &named) {
                (Value::Object(inner), _) if key != "browserbase" => {
                    self.add_table(catalog, &format!("{words} {key}"), inner)?;
                }
                (value, Some(named)) => {
                    drop(own.insert(key.clone(), keys::of_command(named, &key, value)?))
                }
                (_, None) => {
                    let tables =
                        catalog.subcommands(words).into_iter().map(|it| format!("[{words}.{it}]"));
                    return Err(Error::new(Code::Usage, format!("[{words}] is not a command"))
                        .with_hint(format!(
                            "Use one of {}.",
                            tables.collect::<Vec<_>>().join(", ")
                        )));
                }
            }
        }
        if let Some(named) = named {
            self.tables.entry(named.spec.row.name).or_default().append(&mut own);
        }
        Ok(())
    }

    /// The folder that it lies in.
    pub fn folder(&self) -> PathBuf {
        let path = std::path::absolute(&self.path).unwrap_or_default();
        path.parent().map(Path::to_owned).unwrap_or_default()
    }

    /// `error`, saying that this file is its cause.
    pub fn blame(&self, mut error: Error) -> Error {
        error.message =
            format!("{}: {}", text::one_line(&self.path.to_string_lossy()), error.message);
        error
    }
}

fn parse(path: &Path) -> Result<Map<String, Value>> {
    let (name, unreadable) = (path.to_string_lossy(), |error| file_failure("read", path, &error));
    // Reading a pipe or a device could go on for ever.
    let found = fs::metadata(path).map_err(unreadable)?;
    if !found.is_file() || found.len() > LARGEST {
        return Err(Error::new(
            Code::InvalidInput,
            format!("{path:?} is not a file of at most 1 MiB"),
        )
        .with_hint("Move it away, or give --no-config."));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    let content = encoding::decode_strictly(&name, &bytes)?;
    // The library's own wording quotes the line, which may hold a password.
    toml::from_str(&content).map_err(|error| {
        let before = content.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|byte| *byte == b'\n').count();
        let message = text::one_line(&format!("{name}, line {line}: {}", error.message()));
        Error::new(Code::InvalidInput, message).with_hint(
            "It must be TOML: text goes in straight quotes, and a Windows path in 'single' ones.",
        )
    })
}
