//! Fetching Chrome for Testing into tabhand's home. It serves the `tabhand` binary, and is not a
//! stable API.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
};

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tabhand_core::{Code, Error, Result};
use zip::ZipArchive;

use super::find::{self, CHOSEN, FETCHED};
use crate::{
    Home, HttpClient,
    blocking::blocking,
    disk,
    files::failure,
    platform::{self, System},
};

const CATALOG: &str = "https://googlechromelabs.github.io/chrome-for-testing";
const BUILDS: &str = "https://storage.googleapis.com/chrome-for-testing-public";
const CHANNELS: [&str; 4] = ["Stable", "Beta", "Dev", "Canary"];

/// A Chrome that was installed.
#[derive(Serialize, JsonSchema)]
pub struct Installed {
    /// Its version.
    pub version: String,
    /// Its program.
    pub path: PathBuf,
    /// False if it was there already.
    pub downloaded: bool,
}

/// Makes `wanted`, a channel or a version, the Chrome of `home`. A failure leaves the one before in
/// place. `mirror` stands in for both of Google's servers. `progress` is told how many bytes have
/// come, and of how many.
pub async fn install(
    home: &Home,
    wanted: &str,
    mirror: Option<&str>,
    progress: &(dyn Fn(u64, Option<u64>) + Sync),
) -> Result<Installed> {
    let build = System::THIS.chrome_for_testing(env::consts::ARCH).ok_or_else(|| {
        let message = format!("there is no Chrome for Testing for {}", env::consts::ARCH);
        Error::new(Code::Unsupported, message).with_hint("Install your system's Chromium.")
    })?;
    let channel = CHANNELS.into_iter().find(|channel| channel.eq_ignore_ascii_case(wanted));
    if channel.is_none() && !is_version(wanted) {
        return Err(Error::new(Code::Usage, format!("{wanted:?} is not a channel or a version"))
            .with_hint("Give stable, beta, dev, canary, or a version such as 140.0.7339.82."));
    }
    let folder = home.folder(FETCHED)?;
    let _one_installer = lock(folder.join("lock")).await?;
    // Its name is fixed, so that the next install clears away what a killed one left.
    let _ = fs::remove_dir_all(folder.join("unfinished"));
    let work = tempfile::Builder::new().prefix("unfinished").rand_bytes(0).tempdir_in(&folder);
    let work = work.map_err(|error| failure("write in", &folder, &error))?;
    let server = |own: &'static str| mirror.unwrap_or(own).trim_end_matches('/');

    let version = match channel {
        Some(channel) => latest(server(CATALOG), channel, work.path()).await?,
        None => wanted.to_owned(),
    };
    let (place, unpacked) = (folder.join(&version), work.path().join("unpacked"));
    let path = place.join(&build.program);
    let downloaded = !path.is_file();
    if downloaded {
        let (name, archive) = (build.platform, work.path().join("chrome.zip"));
        let url = format!("{}/{version}/{name}/chrome-{name}.zip", server(BUILDS));
        get(&url, &format!("Chrome {version} for {name}"), &archive, progress).await?;
        let (into, program) = (unpacked.clone(), build.program);
        blocking(move || unpack(&archive, &into, &program)).await?;
        let _ = fs::remove_dir_all(&place);
        fs::rename(&unpacked, &place).map_err(|error| failure("write", &place, &error))?;
    }
    find::version(&path).await.map_err(|error| {
        error.with_hint("Install the system libraries that it lacks, then run this again.")
    })?;
    let chosen = folder.join(CHOSEN);
    disk::replace(&chosen, version.as_bytes())
        .map_err(|error| failure("write", &chosen, &error))?;
    Ok(Installed { version, path, downloaded })
}

/// A version becomes a folder's name, so nothing else may pass for one.
fn is_version(text: &str) -> bool {
    let is_number =
        |part: &str| part.bytes().all(|it| it.is_ascii_digit()) && part.parse::<u32>().is_ok();
    text.split('.').count() == 4 && text.split('.').all(is_number)
}

async fn lock(path: PathBuf) -> Result<File> {
    blocking(move || {
        let file = platform::open_private(&path).and_then(|file| file.lock().map(|()| file));
        file.map_err(|error| failure("lock", &path, &error))
    })
    .await
}

async fn latest(catalog: &str, channel: &str, work: &Path) -> Result<String> {
    let (url, file) = (format!("{catalog}/last-known-good-versions.json"), work.join("versions"));
    get(&url, "the list of Chrome's versions", &file, &|_, _| {}).await?;
    let list: Value =
        serde_json::from_slice(&fs::read(file).unwrap_or_default()).unwrap_or_default();
    let version = list["channels"][channel]["version"].as_str().filter(|it| is_version(it));
    version.map(str::to_owned).ok_or_else(|| {
        Error::new(
            Code::InvalidInput,
            format!("the list of Chrome's versions has no {channel} one"),
        )
        .with_hint("Check --mirror and any proxy, or name a version.")
    })
}

async fn get(
    url: &str,
    what: &str,
    file: &Path,
    progress: &(dyn Fn(u64, Option<u64>) + Sync),
) -> Result<()> {
    const NETWORK: &str = "Check the network, HTTPS_PROXY and --mirror, then run this again.";
    let (code, cause, hint) = match HttpClient::new().save(url, &[], file, progress).await {
        Ok(200) => return Ok(()),
        Ok(404) => (Code::NotFound, "there is none".to_owned(), "Check the version and --mirror."),
        Ok(status) => (Code::InvalidInput, format!("the server answered {status}"), NETWORK),
        Err(cause) => (Code::InvalidInput, cause, NETWORK),
    };
    Err(Error::new(code, format!("can't fetch {what}: {cause}")).with_hint(hint))
}

/// The library checks each file's checksum, and lets no path or link lead out of `folder`.
fn unpack(archive: &Path, folder: &Path, program: &Path) -> Result<()> {
    let file = File::open(archive).map_err(|error| failure("read", archive, &error))?;
    let cause = match ZipArchive::new(std::io::BufReader::new(file))
        .and_then(|mut it| it.extract(folder))
    {
        Ok(()) if folder.join(program).is_file() => return Ok(()),
        Ok(()) => format!("it has no {}", program.display()),
        Err(error) => crate::http::innermost(&error),
    };
    Err(Error::new(Code::InvalidInput, format!("can't unpack Chrome's archive: {cause}"))
        .with_hint("Check the room on the disk and --mirror, then run this again."))
}
