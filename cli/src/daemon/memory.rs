//! What a daemon leaves for the next one of its session, until `stop`: why it ended, so that the
//! new browser is announced, and its options, so that leaving one out still means "unchanged".

use std::{fs, io::Write, path::Path};

use serde::{Deserialize, Serialize};
use tabhand_host::{SessionOptions, platform};

use super::DaemonFiles;

const VERSION: u32 = 1;
const EXTENSION: &str = "last";

#[derive(Serialize, Deserialize)]
pub(super) struct Memory {
    version: u32,
    pub fate: String,
    pub options: SessionOptions,
}

/// A file that can't be read counts as none, so that it never keeps a session from starting.
pub(super) fn recall(files: &DaemonFiles) -> Option<Memory> {
    let memory: Memory = serde_json::from_slice(&fs::read(files.file(EXTENSION)).ok()?).ok()?;
    (memory.version == VERSION).then_some(memory)
}

/// The name of the session that a file of the sessions' folder belongs to, if the file tells.
pub(super) fn name_in(file: &Path) -> Option<String> {
    match file.extension()?.to_str()? {
        EXTENSION => serde_json::from_slice::<Memory>(&fs::read(file).ok()?).ok()?.options.name,
        // A name that isn't plain is spelt otherwise in a file's.
        "pid" => Some(file.file_stem()?.to_str()?.to_owned()).filter(|it| !it.contains('~')),
        _ => None,
    }
}

pub(super) fn keep(files: &DaemonFiles, fate: &str, options: &SessionOptions) {
    // A CDP address may hold a key, and so may a proxy's among Chrome's arguments.
    let mut options = options.clone();
    options.cdp = None;
    options.chrome_args.retain(|argument| !argument.contains('@'));
    // Nor is any credential kept.
    options.proxy.take_if(|proxy| proxy.contains('@'));
    (options.cdp_headers, options.world.http_auth, options.world.headers) = Default::default();
    options.browserbase.retain(|field, value| field != "proxies" || !value.is_array());
    // The tab went with its browser.
    options.target_id = None;
    let memory = Memory { version: VERSION, fate: fate.to_owned(), options };
    let _ = platform::open_private(&files.file(EXTENSION)).and_then(|mut file| {
        file.set_len(0)?;
        file.write_all(&serde_json::to_vec(&memory)?)
    });
}

pub(super) fn forget(files: &DaemonFiles) {
    let _ = fs::remove_file(files.file(EXTENSION));
}
