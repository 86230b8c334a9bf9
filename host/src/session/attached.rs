//! The provider of a browser that someone else runs. It is only ever detached from.

use std::{fs, path::Path};

use tabhand_core::{
    Code, Error, Result,
    ports::{BoxFuture, Link, Provider, Refusal},
};

use crate::{endpoint::Endpoint, platform};

const USUAL_PORT: &str = "9222";

pub(super) enum Attached {
    At(Endpoint),
    /// The user's own browser, looked for at each connection.
    Found,
}

impl Provider for Attached {
    fn mode(&self) -> &str {
        "cdp"
    }

    fn create<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<String, Refusal>> {
        Box::pin(async { Ok(tag.to_owned()) })
    }

    fn connect<'a>(&'a self, _id: &'a str) -> BoxFuture<'a, Result<Link>> {
        Box::pin(async move {
            Ok(Link::new(match self {
                Self::At(endpoint) => endpoint.connect().await?,
                Self::Found => discover().await?.connect().await?,
            }))
        })
    }

    fn release<'a>(&'a self, _id: &'a str) -> BoxFuture<'a, Result<()>> {
        Box::pin(async { Ok(()) })
    }
}

/// The one browser of this user's that has debugging on, else whatever is on the usual port.
pub(super) async fn discover() -> Result<Endpoint> {
    let mut found = Vec::new();
    for folder in platform::chrome_data_folders() {
        // The file outlives the browser that wrote it.
        let Some(endpoint) = advertised(&folder) else { continue };
        if endpoint.is_listening().await {
            found.push((endpoint, folder));
        }
    }
    // A stale file may name the port that a live browser has now; the newer file is the live one.
    let written =
        |folder: &Path| fs::metadata(folder.join("DevToolsActivePort")).ok()?.modified().ok();
    found.sort_by_key(|(endpoint, folder)| {
        (endpoint.authority(), std::cmp::Reverse(written(folder)))
    });
    found.dedup_by_key(|(endpoint, _)| endpoint.authority());
    if found.len() > 1 {
        let name = |(it, folder): &(Endpoint, _)| format!("{} ({folder:?})", it.authority());
        let names: Vec<_> = found.iter().map(name).collect();
        let message = format!("several browsers have debugging on: {}", names.join(", "));
        return Err(Error::new(Code::Ambiguous, message).with_hint("Name one with --cdp."));
    }
    let usual = Endpoint::parse(USUAL_PORT)?;
    match found.pop() {
        Some((endpoint, _)) => Ok(endpoint),
        None if usual.is_listening().await => Ok(usual),
        None => Err(Error::new(Code::NotFound, "no running browser has debugging on")
            .with_hint("Switch it on at chrome://inspect/#remote-debugging, or use --cdp.")),
    }
}

/// Chrome writes its port, then its socket's path, to a file in its data folder.
fn advertised(folder: &Path) -> Option<Endpoint> {
    let text = fs::read_to_string(folder.join("DevToolsActivePort")).ok()?;
    let mut lines = text.lines().map(str::trim);
    let port: u16 = lines.next()?.parse().ok()?;
    let path = lines.next().filter(|path| path.starts_with('/')).unwrap_or("/");
    Endpoint::parse(&format!("ws://127.0.0.1:{port}{path}")).ok()
}
