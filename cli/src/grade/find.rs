//! Finding the runs under some paths.

use std::{
    cmp::Ordering,
    collections::HashSet,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use tabhand_core::{Code, Error, Result};
use tabhand_host::detect_run;

use super::{files, pipeline::Source};

/// Each run once, in the order of `paths` and then of names. Whatever can't be looked into is
/// included, so that reading it reports why. Then come the files that could be runs, but are in no
/// known format.
pub fn runs(paths: &[String]) -> Result<(Vec<Source>, Vec<PathBuf>)> {
    let (mut found, mut skipped, mut seen, mut any) =
        (Vec::new(), Vec::new(), HashSet::new(), false);
    for path in paths.iter().map(Path::new) {
        let kind = fs::metadata(path).map_err(|error| files::failure("read", path, &error))?;
        if seen.contains(&files::real(path)) {
            continue;
        }
        let before = found.len();
        let overlaps = search(path, &mut found, &mut skipped, &mut seen);
        any |= found.len() > before || !kind.is_dir();
        if found.len() == before && !overlaps {
            found.push(path.to_owned());
        }
    }
    if !any {
        let message = format!("there are no runs in {}", paths.join(", "));
        return Err(Error::new(Code::NotFound, message)
            .with_hint("docs/run-formats.md lists the formats that are read."));
    }
    skipped.retain(|path| !paths.iter().any(|given| path == Path::new(given)));
    Ok((found.into_iter().map(|path| Source { path, id: None, task: None }).collect(), skipped))
}

/// Adds the runs under `root`, and says whether it met any place that had been searched already.
fn search(
    root: &Path,
    found: &mut Vec<PathBuf>,
    skipped: &mut Vec<PathBuf>,
    seen: &mut HashSet<PathBuf>,
) -> bool {
    let (mut pending, mut overlaps) = (vec![root.to_owned()], false);
    while let Some(path) = pending.pop() {
        // Links may lead in a circle, or to one run twice.
        if !seen.insert(files::real(&path)) {
            overlaps = true;
        } else if !matches!(detect_run(&path), Ok(None)) {
            found.push(path);
        } else if path.is_dir() {
            let Ok(entries) = fs::read_dir(&path) else {
                found.push(path);
                continue;
            };
            let shown = entries.flatten().filter(|entry| is_searched(&entry.path()));
            let mut inside: Vec<_> = shown.map(|entry| entry.path()).collect();
            inside.sort_by(|a, b| naturally(&b.to_string_lossy(), &a.to_string_lossy()));
            pending.extend(inside);
        } else if could_be_run(&path) {
            skipped.push(path);
        }
    }
    overlaps
}

/// Whether a file is JSON, and not one that grading writes or is given.
fn could_be_run(path: &Path) -> bool {
    let marks = ["\"custom_id\"", "\"outcomeSuccess\"", "\"passRate\"", "\"tabhand-manifest\""];
    let is_ours = || {
        let mut head = Vec::new();
        let _ = fs::File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head));
        marks.iter().any(|mark| String::from_utf8_lossy(&head).contains(mark))
    };
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    ["json", "jsonl", "ndjson"].iter().any(|it| ending == *it) && !is_ours()
}

fn is_searched(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_clutter = name.starts_with('.') || ["node_modules", "__MACOSX"].contains(&&*name);
    !is_clutter && (path.is_dir() || path.is_file())
}

/// Puts `task_9` before `task_10`.
fn naturally(a: &str, b: &str) -> Ordering {
    fn key(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        parts.map(|part| (if part[0].is_ascii_digit() { part.len() } else { 0 }, part))
    }
    key(a).cmp(key(b))
}
