//! Files for a recording that nobody will keep.

use std::collections::HashMap;

use tabhand_base::{
    Code, Error, Result,
    lock::Lock,
    ports::{BoxFuture, Files},
};

#[derive(Default)]
pub(crate) struct MemoryFiles(Lock<HashMap<String, Vec<u8>>>);

impl MemoryFiles {
    fn with<T: Send + 'static>(
        &self,
        path: &str,
        using: impl FnOnce(&mut Vec<u8>) -> T,
    ) -> BoxFuture<'static, Result<T>> {
        let outcome = self.0.with(|files| files.get_mut(path).map(using));
        Box::pin(std::future::ready(
            outcome.ok_or_else(|| Error::new(Code::NotFound, "no such file")),
        ))
    }
}

impl Files for MemoryFiles {
    fn locate<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Result<String>> {
        self.with(path, |_| path.to_owned())
    }

    fn write<'a>(&'a self, path: &'a str, bytes: &'a [u8]) -> BoxFuture<'a, Result<String>> {
        self.0.with(|files| files.insert(path.to_owned(), bytes.to_vec()));
        self.locate(path)
    }

    fn write_private<'a>(
        &'a self,
        path: &'a str,
        bytes: &'a [u8],
    ) -> BoxFuture<'a, Result<String>> {
        self.write(path, bytes)
    }

    fn append<'a>(&'a self, path: &'a str, bytes: &'a [u8]) -> BoxFuture<'a, Result<()>> {
        self.with(path, |content| content.extend(bytes))
    }

    fn read<'a>(&'a self, path: &'a str, _: u64) -> BoxFuture<'a, Result<Vec<u8>>> {
        self.with(path, |content| content.clone())
    }
}
