//! The files of `--emit-requests`, each no larger than a batch may be.

use std::{fs::File, io::Write, path::Path};

use serde_json::Value;
use tabhand_core::Result;

use super::files;
use crate::output::count;

/// OpenAI's limits on one file.
const MOST_BYTES: usize = 200_000_000;
const MOST_REQUESTS: usize = 50_000;

pub struct Batches {
    file: File,
    /// Each file's path, and how many requests it has.
    written: Vec<(String, usize)>,
    /// The size of the last.
    bytes: usize,
}

impl Batches {
    pub fn create(path: &str) -> Result<Self> {
        Ok(Self { file: files::create(path)?, written: vec![(path.to_owned(), 0)], bytes: 0 })
    }

    /// After `requests.jsonl` comes `requests-2.jsonl`.
    pub fn add(&mut self, request: &Value) -> Result<()> {
        let (line, mut last) = (request.to_string() + "\n", self.written.len() - 1);
        let requests = self.written[last].1;
        if requests == MOST_REQUESTS || (requests > 0 && self.bytes + line.len() > MOST_BYTES) {
            let first = &self.written[0].0;
            let ending = Path::new(first).extension().map_or(0, |it| it.len() + 1);
            let (stem, ending) = first.split_at(first.len() - ending);
            last += 1;
            let path = format!("{stem}-{}{ending}", last + 1);
            (self.file, self.bytes) = (files::create(&path)?, 0);
            self.written.push((path, 0));
        }
        let (path, requests) = &mut self.written[last];
        (*requests, self.bytes) = (*requests + 1, self.bytes + line.len());
        self.file.write_all(line.as_bytes()).map_err(|error| files::failure("write", path, &error))
    }

    pub fn describe(&self) -> String {
        let line = |(path, requests): &(String, _)| {
            format!("wrote {} to {path}", count(*requests, "request"))
        };
        self.written.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_full_by_count_or_by_size_is_followed_by_another() {
        let folder = tempfile::tempdir().unwrap();
        let mut batches = Batches::create(folder.path().join("r.jsonl").to_str().unwrap()).unwrap();
        (0..=MOST_REQUESTS).for_each(|_| batches.add(&1.into()).unwrap());
        batches.bytes = MOST_BYTES - 1;
        batches.add(&2.into()).unwrap();
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(read("r.jsonl").lines().count(), MOST_REQUESTS);
        assert_eq!([read("r-2.jsonl"), read("r-3.jsonl")], ["1\n", "2\n"]);
    }
}
