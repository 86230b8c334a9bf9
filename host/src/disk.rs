//! Writing a file so that a failure loses nothing, and naming the cause of one.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, Write},
    path::{Component, Path, PathBuf},
};

/// As many links as Linux follows in one path.
const MOST_LINKS: u32 = 40;
/// Less room than this holds neither a browser's profile nor a screenshot.
const LEAST_ROOM: usize = 2 << 20;

/// Writes a whole file. One that was there is replaced in one step, and keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, which has no content to lose.
        return fs::write(path, bytes);
    }
    if old.is_some() {
        // Renaming would get round a file that its owner has made read-only.
        File::options().append(true).open(path)?;
    }
    let target = follow(&std::path::absolute(path)?, &mut 0)?;
    let create = |draft: &Path| File::create_new(draft);
    let mut draft =
        match tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create) {
            // The file may be written, though its folder takes no new one.
            Err(error) if old.is_some() && error.kind() == ErrorKind::PermissionDenied => {
                return fs::write(path, bytes);
            }
            draft => draft?,
        };
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.persist(target)?;
    Ok(())
}

/// Makes the folder of `path`, and fails now if the file couldn't be written later.
pub fn prepare(path: &Path) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let existed = fs::symlink_metadata(path).is_ok();
    File::options().append(true).create(true).open(path)?;
    if existed { Ok(()) } else { fs::remove_file(path) }
}

/// Where an absolute path leads. Unlike `canonicalize`, it also answers for what doesn't exist
/// yet, such as the target of a dangling link.
pub fn follow(path: &Path, links: &mut u32) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            Component::Prefix(_) | Component::RootDir => real.push(part),
            Component::Normal(name) => match real.join(name).read_link() {
                Ok(_) if *links == MOST_LINKS => {
                    return Err(io::Error::other("too many levels of symbolic links"));
                }
                Ok(target) => {
                    *links += 1;
                    real = follow(&real.join(target), links)?;
                }
                Err(_) => real.push(name),
            },
        }
    }
    Ok(real)
}

/// Adds to the end of a file: all of `bytes`, or none.
pub(crate) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().append(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(bytes).inspect_err(|_| drop(file.set_len(length)))
}

/// Writes over a file from byte `start` on. If that fails, the file is left as it was.
pub(crate) fn overwrite_end(path: &Path, start: u64, bytes: &[u8]) -> io::Result<()> {
    let (mut file, mut old) = (File::options().read(true).write(true).open(path)?, Vec::new());
    file.seek(io::SeekFrom::Start(start))?;
    file.read_to_end(&mut old)?;
    let mut write = |bytes: &[u8]| {
        file.seek(io::SeekFrom::Start(start))?;
        file.write_all(bytes)?;
        file.set_len(start + bytes.len() as u64)
    };
    write(bytes).inspect_err(|_| drop(write(&old)))
}

/// Fails if a disk has next to no room in `folder`. Only a write can tell, because of quotas.
pub(crate) fn check_room(folder: &Path) -> io::Result<()> {
    match tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&vec![1; LEAST_ROOM])) {
        Err(error) if lack_of_room(&error).is_some() => Err(error),
        _ => Ok(()),
    }
}

/// What to do about a file that couldn't be read or written.
pub fn advice(error: &io::Error) -> &'static str {
    lack_of_room(error).unwrap_or(match error.kind() {
        ErrorKind::ReadOnlyFilesystem => "The file system is read-only: use a path on another.",
        _ => "Check the path and its permissions.",
    })
}

/// What to do about an error, if its cause is a lack of room.
pub fn lack_of_room(error: &io::Error) -> Option<&'static str> {
    Some(match error.kind() {
        ErrorKind::StorageFull => "The disk is full: free some space, or use a path on another.",
        ErrorKind::QuotaExceeded => {
            "Your disk quota is full: free some space, or use another disk."
        }
        ErrorKind::FileTooLarge => {
            "The size of files is limited: see `ulimit -f`, or use another disk."
        }
        _ => return None,
    })
}
