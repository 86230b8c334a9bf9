//! Reading the files that a browser's world is made from.

use std::{fs::File, io::Read};

use tabhand_core::{Code, Error, Result, World, WorldOptions};

use crate::{chrome::Proxy, files::failure};

/// Paths are relative to the working directory.
pub(crate) fn load(options: &WorldOptions, proxy: Option<&str>) -> Result<World> {
    let login = proxy.map(Proxy::parse).transpose()?.and_then(|proxy| proxy.login());
    World::new(options, login, &|path, most| {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
        if read.map_err(|error| failure("read", path, &error))? as u64 > most {
            let message = format!("{path:?} is larger than {most} bytes");
            return Err(Error::new(Code::LimitExceeded, message));
        }
        Ok(bytes)
    })
}
