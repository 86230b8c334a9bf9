//! Recorded runs and task files on this machine.

use std::{
    fs,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use tabhand_core::{
    Code, Error, Result,
    export::{Export, Exported},
    ports::Folder,
    run::{self, Format, Run, Tasks, journal},
};

use crate::files::failure;

/// One byte more than the core accepts in a task file, so that it can refuse a larger one.
const TASK_FILE_READ: usize = (64 << 20) + 1;

/// The format of the run at `path`, a folder or a file; `None` if it is no run. It is cheap.
///
/// To search a tree: a folder that is a run holds no others; in any other, try each entry.
pub fn detect_run(path: impl AsRef<Path>) -> Result<Option<Format>> {
    let (folder, file) = open(path.as_ref())?;
    run::detect(&folder, file.as_deref())
}

/// Reads the run at `path`, a folder or a file, in any known format. It blocks.
pub fn load_run(path: impl AsRef<Path>) -> Result<Run> {
    let (mut folder, file) = open(path.as_ref())?;
    folder.1 = file.as_deref().and_then(|file| screenshots_beside(&folder.0, file));
    let name = folder.name();
    run::import(Arc::new(folder), file.as_deref(), &name)
}

/// The same, as the first release read it. Only that has the stamps which that release froze.
#[doc(hidden)]
pub fn load_run_as_first_released(path: &Path) -> Result<Run> {
    let (folder, file) = open(path)?;
    let name = folder.name();
    run::import_as_first_released(Arc::new(folder), file.as_deref(), &name)
}

/// Writes the run that `export` names as a program. It blocks.
#[doc(hidden)]
pub fn export_run(export: Export) -> Result<Exported> {
    let (folder, file) = open(Path::new(&export.path))?;
    let file = file.unwrap_or_else(|| journal::FILE.to_owned());
    let bytes = folder.read(&file, journal::LARGEST + 1)?.ok_or_else(|| {
        Error::new(Code::NotFound, format!("{:?} has no {file}", export.path))
            .with_hint("Name the folder of a run that `record start` made.")
    })?;
    if bytes.len() > journal::LARGEST {
        let message = format!("{file} is larger than {} MiB", journal::LARGEST >> 20);
        return Err(Error::new(Code::LimitExceeded, message));
    }
    export.write(&folder.name(), &file, &bytes)
}

/// AgentRewardBench has `cleaned/BENCHMARK/AGENT/EXPERIMENT/TASK.json`, and that run's pictures in
/// `screenshots/BENCHMARK/AGENT/TASK/`.
fn screenshots_beside(folder: &Path, file: &str) -> Option<PathBuf> {
    let cleaned = folder.ancestors().nth(3).filter(|it| it.ends_with("cleaned"))?;
    let agent = folder.parent()?.strip_prefix(cleaned).ok()?;
    let pictures =
        cleaned.with_file_name("screenshots").join(agent).join(file.strip_suffix(".json")?);
    pictures.canonicalize().ok()
}

/// Reads a task file: one JSON object, a JSON array or JSON Lines. Such text may stand in the place
/// of its path.
pub fn load_tasks(path: impl AsRef<Path>) -> Result<Tasks> {
    let path = path.as_ref();
    let is_json = |text: &&str| text.trim_start().starts_with(['{', '[']) && !path.exists();
    if let Some(json) = path.to_str().filter(is_json) {
        return Tasks::parse("the task", json.as_bytes());
    }
    let bytes = head(path, TASK_FILE_READ).map_err(|error| failure("read", path, &error))?;
    Tasks::parse(&path.display().to_string(), &bytes)
}

/// The folder that `path` is or is in, and in the second case the file's name.
fn open(path: &Path) -> Result<(LocalFolder, Option<String>)> {
    let real = path.canonicalize().map_err(|error| failure("read", path, &error))?;
    Ok(match (real.parent(), real.file_name()) {
        (Some(parent), Some(name)) if !real.is_dir() => {
            (LocalFolder(parent.to_owned(), None), Some(name.to_string_lossy().into_owned()))
        }
        _ => (LocalFolder(real, None), None),
    })
}

/// The first `most` bytes of a file.
pub(crate) fn head(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(most);
    let mut bytes = Vec::with_capacity(size.min(most));
    file.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A folder, by its path with no links in it; and another that stands for its `screenshots/`.
struct LocalFolder(PathBuf, Option<PathBuf>);

impl LocalFolder {
    fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Where `path` really is, or `None` if nothing is there.
    fn resolve(&self, path: &str) -> Result<Option<PathBuf>> {
        use ErrorKind::{InvalidFilename, InvalidInput, NotADirectory, NotFound};
        let (root, path) =
            self.1.as_ref().zip(path.strip_prefix("screenshots/")).unwrap_or((&self.0, path));
        match root.join(path).canonicalize() {
            Ok(real) if real.starts_with(root) => Ok(Some(real)),
            Ok(_) => {
                let message = format!("{path:?} is a link that leaves the run's folder");
                Err(Error::new(Code::InvalidInput, message)
                    .with_hint("Copy the file into the run's folder."))
            }
            Err(error) => match error.kind() {
                NotFound | NotADirectory | InvalidFilename | InvalidInput => Ok(None),
                _ => Err(failure("read", root.join(path), &error)),
            },
        }
    }
}

impl Folder for LocalFolder {
    fn list(&self, path: &str) -> Result<Vec<String>> {
        let Some(real) = self.resolve(path)?.filter(|real| real.is_dir()) else {
            return Ok(Vec::new());
        };
        let entries = fs::read_dir(&real).map_err(|error| failure("read", &real, &error))?;
        let files = entries.flatten().filter(|entry| entry.path().is_file());
        Ok(files.filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }

    fn read(&self, path: &str, most: usize) -> Result<Option<Vec<u8>>> {
        // Opening a FIFO or a device could block for ever.
        let real = self.resolve(path)?.filter(|real| real.is_file());
        real.map(|real| head(&real, most).map_err(|e| failure("read", &real, &e))).transpose()
    }
}
