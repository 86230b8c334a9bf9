//! A suite's folder: `runs/`, `verdicts.jsonl`, and the files that are made from them.

use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use tabhand_core::{
    Code, Error, Result,
    ports::BoxFuture,
    run::Run,
    suite::{Results, Trial, read_trials},
};

use crate::{
    blocking::blocking,
    disk,
    files::{failure, path_text},
    load_run, platform,
};

const VERDICTS: &str = "verdicts.jsonl";
/// How much of a task's id its runs' folders are named with.
const LONGEST_NAME: usize = 60;

pub(super) struct Folder {
    pub given: String,
    path: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

/// The trials in a suite's folder, or in its file of verdicts.
pub fn trials_in(path: &Path) -> Result<Vec<Trial>> {
    let file = if path.is_dir() { path.join(VERDICTS) } else { path.to_owned() };
    let bytes = fs::read(&file).map_err(|error| failure("read", &file, &error))?;
    read_trials(&file.display().to_string(), &bytes)
}

pub(super) fn absolute(path: &str) -> Result<String> {
    path_text(&std::path::absolute(path).map_err(|error| failure("reach", path, &error))?)
}

impl Folder {
    /// Takes the folder for this process alone, and gives the trials that it already holds.
    pub fn open(given: String) -> Result<(Self, Vec<Trial>)> {
        let (path, unwritable) =
            (PathBuf::from(absolute(&given)?), |it| failure("write", &given, &it));
        let has_verdicts = path.join(VERDICTS).exists();
        // A trial empties its folder, so runs that no suite wrote must not be there.
        if !has_verdicts
            && fs::read_dir(path.join("runs")).is_ok_and(|mut runs| runs.next().is_some())
        {
            let message = format!("{given:?} holds runs that no suite wrote");
            return Err(Error::new(Code::InvalidInput, message).with_hint("Name another folder."));
        }
        fs::create_dir_all(&path).map_err(unwritable)?;
        let lock = platform::open_private(&path.join(".lock")).map_err(unwritable)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(error)) => return Err(unwritable(error)),
            Err(TryLockError::WouldBlock) => {
                let message = format!("another suite is writing to {given:?}");
                return Err(Error::new(Code::Blocked, message)
                    .with_hint("Wait for it to end, or name another folder."));
            }
        }
        let earlier = if path.join(VERDICTS).exists() { trials_in(&path)? } else { Vec::new() };
        let folder = Self { given, path, _lock: lock };
        // The last line may be torn, and nothing can follow that.
        folder.tidy(&earlier, &[])?;
        Ok((folder, earlier))
    }

    pub fn fingerprint(&self) -> u64 {
        platform::fingerprint(self.path.as_os_str().as_encoded_bytes())
    }

    pub fn write(&self, name: &str, content: &str) -> Result<()> {
        let path = self.path.join(name);
        disk::replace(&path, content.as_bytes()).map_err(|error| failure("write", path, &error))
    }

    /// Leaves one line for each trial: `trials`, then those of the `earlier` that they don't replace.
    pub fn tidy(&self, trials: &[Trial], earlier: &[Trial]) -> Result<()> {
        let mut seen = HashSet::new();
        let distinct =
            trials.iter().chain(earlier).filter(|it| seen.insert((&it.task_id, it.trial)));
        self.write(VERDICTS, &distinct.map(Trial::line).collect::<String>())
    }
}

/// The folder as a schedule uses it, with someone to tell of each trial.
pub(super) struct Storing<'a> {
    pub folder: &'a Folder,
    pub tell: &'a (dyn Fn(&Trial) + Sync),
}

impl Results for Storing<'_> {
    /// An id that isn't a plain name gets a hash, so that every file system keeps it from others.
    fn folder(&self, task_id: &str, trial: u32) -> String {
        let plain = |c: char| {
            if c.is_ascii_alphanumeric() || c == '-' { c.to_ascii_lowercase() } else { '_' }
        };
        let mut name: String = task_id.chars().take(LONGEST_NAME).map(plain).collect();
        if name != task_id {
            name += &format!("~{:016x}", platform::fingerprint(task_id.as_bytes()));
        }
        let folder = self.folder.path.join("runs").join(format!("{name}-{trial}"));
        folder.to_string_lossy().into_owned()
    }

    fn clear(&self, folder: &str) -> Result<()> {
        match fs::remove_dir_all(folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => platform::create_private_folder(folder.as_ref()),
        }
        .map_err(|error| failure("write", folder, &error))
    }

    fn load(&self, folder: &str) -> BoxFuture<'_, Result<Run>> {
        let folder = folder.to_owned();
        Box::pin(blocking(|| load_run(folder)))
    }

    fn add(&self, trial: &Trial) -> Result<()> {
        let path = self.folder.path.join(VERDICTS);
        disk::append(&path, trial.line().as_bytes()).map_err(|it| failure("write", path, &it))?;
        (self.tell)(trial);
        Ok(())
    }
}
