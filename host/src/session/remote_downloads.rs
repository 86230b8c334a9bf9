//! Fetching what a Browserbase browser has downloaded.
//!
//! The service copies each file to its storage a little after the browser has finished it, under the
//! download's id. It hands them out one at a time, or all of a session's in one zip file. The second
//! way is its SDK's, and is used where the first is not served.

use std::{
    collections::HashMap,
    fs::File,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::Shared};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use tabhand_core::{
    BrowserbaseOptions, Code, Error, Result,
    ports::{BoxFuture, Downloads, SavedFile},
};
use zip::ZipArchive;

use crate::{HttpClient, blocking::blocking, downloads::DownloadFolder, files::failure};

/// The only folder that the service lets a browser download into.
const FOLDER: &str = "downloads";
/// How long a finished download gets to show up in the storage.
const STORING_LIMIT: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const PAGE: usize = 100;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

type Fetch = Shared<BoxFuture<'static, Result<SavedFile>>>;

pub(super) struct RemoteDownloads {
    storage: Arc<Storage>,
    folder: PathBuf,
    /// By the download's id. Each is a task, since it may outlast the command that began it.
    fetches: Mutex<HashMap<String, Fetch>>,
}

impl RemoteDownloads {
    pub fn new(storage: Storage, folder: PathBuf) -> Self {
        Self { storage: storage.into(), folder, fetches: Mutex::default() }
    }

    fn begin(&self, id: &str, name: &str) -> Fetch {
        let (storage, folder) = (self.storage.clone(), self.folder.clone());
        let (id, name) = (id.to_owned(), name.to_owned());
        let task = tokio::spawn(async move {
            let arriving = tempfile::NamedTempFile::new_in(&folder);
            let arriving =
                arriving.map_err(|it| failure("write in", &folder, &it))?.into_temp_path();
            storage.fetch(&id, &arriving).await?;
            let arrived = arriving.file_name().unwrap_or_default().to_string_lossy();
            DownloadFolder(folder).keep(&arrived, &name).await
        });
        task.map(|ended| ended.map_err(unfetched)?).boxed().shared()
    }
}

impl Downloads for RemoteDownloads {
    fn folder(&self) -> String {
        FOLDER.to_owned()
    }

    fn keep<'a>(&'a self, id: &'a str, name: &'a str) -> BoxFuture<'a, Result<SavedFile>> {
        let mut fetches = self.fetches.lock().unwrap_or_else(PoisonError::into_inner);
        Box::pin(fetches.entry(id.to_owned()).or_insert_with(|| self.begin(id, name)).clone())
    }
}

/// One session's files at Browserbase.
pub(super) struct Storage {
    http: Arc<HttpClient>,
    base: String,
    key: String,
    session: String,
}

#[derive(Deserialize)]
struct Listing {
    downloads: Vec<Stored>,
}

#[derive(Deserialize)]
struct Stored {
    id: String,
    filename: String,
}

/// Why an attempt gave no file.
enum Miss {
    /// Another attempt may.
    NotYet(String),
    NotFound,
    Final(Error),
}

impl Storage {
    pub fn new(http: Arc<HttpClient>, account: &BrowserbaseOptions, session: &str) -> Self {
        let key = account.api_key.trim().to_owned();
        let session = utf8_percent_encode(session, ESCAPED).to_string();
        Self { http, base: account.address().to_owned(), key, session }
    }

    async fn fetch(&self, id: &str, file: &Path) -> Result<()> {
        let (start, mut pause) = (Instant::now(), FIRST_PAUSE);
        loop {
            let outcome = match self.fetch_alone(id, file).await {
                Err(Miss::NotFound) => self.fetch_from_all(id, file).await,
                outcome => outcome,
            };
            let cause = match outcome {
                Ok(()) => return Ok(()),
                Err(Miss::Final(error)) => return Err(error),
                Err(Miss::NotFound) => "it answered 404".to_owned(),
                Err(Miss::NotYet(cause)) => cause,
            };
            if start.elapsed() > STORING_LIMIT {
                return Err(unfetched(cause));
            }
            tokio::time::sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    async fn fetch_alone(&self, id: &str, file: &Path) -> Result<(), Miss> {
        let mut offset = 0;
        loop {
            let query = format!("sessionId={}&limit={PAGE}&offset={offset}", self.session);
            self.get(&format!("downloads?{query}"), "application/json", file).await?;
            let listing = tokio::fs::read(file).await.unwrap_or_default();
            let Listing { downloads } = serde_json::from_slice(&listing)
                .map_err(|_| Miss::Final(unfetched("its list makes no sense")))?;
            if let Some(stored) = downloads.iter().find(|it| is_stored_as(id, &it.filename)) {
                let route = format!("downloads/{}", utf8_percent_encode(&stored.id, ESCAPED));
                return self.get(&route, "application/octet-stream", file).await;
            }
            if downloads.len() < PAGE {
                return Err(not_stored());
            }
            offset += PAGE;
        }
    }

    async fn fetch_from_all(&self, id: &str, file: &Path) -> Result<(), Miss> {
        let all = tempfile::NamedTempFile::new().map_err(|it| Miss::Final(unfetched(it)))?;
        let (all, id, file) = (all.into_temp_path(), id.to_owned(), file.to_owned());
        self.get(&format!("sessions/{}/downloads", self.session), "application/zip", &all).await?;
        let found = blocking(move || unpack(&all, &id, &file).map_err(unfetched)).await;
        found.map_err(Miss::Final)?.then_some(()).ok_or_else(not_stored)
    }

    async fn get(&self, route: &str, accept: &str, file: &Path) -> Result<(), Miss> {
        let headers = [("X-BB-API-Key", &*self.key), ("Accept", accept)];
        let headers = headers.map(|(name, value)| (name.to_owned(), value.to_owned()));
        let url = format!("{}/v1/{route}", self.base);
        match self.http.save(&url, &headers, file, &|_, _| {}).await.map_err(Miss::NotYet)? {
            200 => Ok(()),
            404 => Err(Miss::NotFound),
            status @ (408 | 409 | 429 | 500..) => {
                Err(Miss::NotYet(format!("it answered {status}")))
            }
            status => Err(Miss::Final(unfetched(format!("it answered {status}")))),
        }
    }
}

/// Copies the download `id` out of `archive`, and says whether it was there.
fn unpack(archive: &Path, id: &str, file: &Path) -> io::Result<bool> {
    // While nothing is stored, the answer may be empty.
    let Ok(mut archive) = ZipArchive::new(File::open(archive)?) else { return Ok(false) };
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        if entry.enclosed_name().is_some_and(|it| is_stored_as(id, &it.to_string_lossy())) {
            return io::copy(&mut entry, &mut File::create(file)?).map(|_| true);
        }
    }
    Ok(false)
}

/// The service may add a time to the id. With any other ending, the file is still being written.
fn is_stored_as(id: &str, stored: &str) -> bool {
    let ending = stored.rsplit(['/', '\\']).next().and_then(|name| name.strip_prefix(id));
    ending.is_some_and(|ending| ending.chars().all(|c| c == '-' || c.is_ascii_digit()))
}

fn not_stored() -> Miss {
    Miss::NotYet("it has not stored the file".to_owned())
}

fn unfetched(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::BrowserGone, format!("it can't be fetched from Browserbase: {cause}"))
}
