//! The manifest that `grade --freeze` writes and `replay` reads.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabhand_core::{
    Code, Error, Result,
    evaluate::{Options, Verdict},
    run::Task,
};

use super::files;

const FORMAT: &str = "tabhand-manifest";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    format: String,
    version: u64,
    #[serde(default)]
    pub options: Options,
    pub runs: Vec<Frozen>,
    #[serde(skip)]
    path: String,
}

/// One run, and the verdict that holds its stamps and its judge's reply.
#[derive(Serialize, Deserialize)]
pub struct Frozen {
    /// From the manifest's folder, with `/` between its parts.
    path: String,
    /// The task, where a task file changed the run's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<Task>,
    pub verdict: Verdict,
    #[serde(skip)]
    place: usize,
}

impl Manifest {
    /// An empty manifest, which can be written to `path`.
    pub fn at(path: &str, mut options: Options) -> Result<Self> {
        files::prepare(path)?;
        // A replay calls no server, and an address may hold a key.
        options.base_url = None;
        let (format, path) = (FORMAT.to_owned(), path.to_owned());
        Ok(Self { format, version: VERSION, options, runs: Vec::new(), path })
    }

    pub fn read(path: &str) -> Result<Self> {
        let invalid = |cause: &str| {
            Error::new(Code::InvalidInput, format!("{path:?} is not a manifest{cause}"))
                .with_hint("Write one with `tabhand grade PATH --freeze FILE`.")
        };
        let (mut values, torn) = files::values(path)?;
        let only = values.pop().filter(|it| it["format"] == FORMAT && values.is_empty() && !torn);
        let value: Value = only.ok_or_else(|| invalid(""))?;
        if let Some(newer) = value["version"].as_u64().filter(|version| *version > VERSION) {
            let message =
                format!("{path:?} has version {newer}, and this tabhand reads up to {VERSION}");
            return Err(Error::new(Code::Unsupported, message).with_hint("Update tabhand."));
        }
        let read: Self = serde_json::from_value(value).map_err(|e| invalid(&format!(": {e}")))?;
        Ok(Self { path: path.to_owned(), ..read })
    }

    pub fn add(&mut self, place: usize, run: &Path, verdict: Verdict, task: Option<Task>) {
        let path = relative(&self.folder(), &files::real(run));
        self.runs.push(Frozen { path, task, verdict, place });
    }

    pub fn locate(&self, frozen: &Frozen) -> PathBuf {
        self.folder().join(&frozen.path)
    }

    pub fn write(mut self) -> Result<()> {
        self.runs.sort_by_key(|frozen| frozen.place);
        files::replace_json(&self.path, &self)
    }

    fn folder(&self) -> PathBuf {
        files::real(files::real(self.path.as_ref()).parent().unwrap_or(Path::new(".")))
    }
}

/// The way from one absolute path to another, so that the two can move together.
fn relative(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.to_string_lossy().into_owned();
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(to.components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
