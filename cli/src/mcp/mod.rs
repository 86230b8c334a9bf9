//! `tabhand mcp`: a session served over stdio, or many over HTTP, in both eras of the Model Context Protocol.

mod clients;
mod http;
mod recording;
mod server;

use std::{io, sync::Arc};

use rmcp::{ServiceExt, service::ServerInitializeError};
use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_core::{Caller, Code, Error, Result};
use tabhand_host::{Session, SessionOptions, platform::Termination};

use crate::{
    args::usage,
    daemon::{Confinement, idle_limit, trial},
    invocation::{Invocation, block_on, block_on_all_cores},
    output::Outcome,
};

const MOST_BROWSERS: usize = 8;

/// Serve a browser to an MCP client over stdio, or one to each of many over HTTP.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Mcp {
    /// Let the client open `file:` and browser-internal URLs.
    allow_any_url: Option<bool>,
    /// Let the client read and write files outside the working directory.
    allow_any_file: Option<bool>,
    /// Serve Streamable HTTP on this port of 127.0.0.1; 0 takes any free one. The token is
    /// `TABHAND_MCP_TOKEN`, or is printed.
    http: Option<u16>,
    /// With `--http`: how many clients may have a browser at once (default 8).
    max_browsers: Option<u16>,
    #[serde(flatten)]
    recording: recording::Flags,
}

/// Serves until the input ends or the process is told to, then closes the session.
pub fn run(flags: Mcp, invocation: &Invocation) -> Result<Outcome> {
    let mut options = invocation.session.clone();
    flags.recording.check()?;
    if trial::is_trial(&options) && flags.http.is_none() {
        let server = server::Server::Trial(Box::new(options.into()), flags.confinement());
        return block_on(serve(server)).map(|()| Outcome::silent());
    }
    // With the default name, this session would take over another session's remote browser.
    options.name.get_or_insert_with(|| format!("mcp-{}", std::process::id()));
    let caller = flags.confinement().caller(Some(&std::env::current_dir().map_err(cannot_start)?));
    if let Some(port) = flags.http {
        let served = serve_http(port, flags, options, caller, invocation.json);
        return block_on_all_cores(served).map(|()| Outcome::silent());
    }
    let session = Arc::new(Session::new(options)?);
    // This runtime has one thread, so calls start in the order that they arrive.
    block_on(async {
        let mut termination = Termination::listen().map_err(cannot_start)?;
        flags.recording.start(&session).await?;
        let served = tokio::select! {
            served = serve(server::Server::Own(session.clone(), caller.clone())) => {
                served.and(recording::stop(&session, &caller).await)
            }
            () = termination.requested() => Ok(()),
        };
        session.close().await.and(served).map(|()| Outcome::silent())
    })
}

async fn serve_http(
    port: u16,
    flags: Mcp,
    options: SessionOptions,
    caller: Caller,
    as_json: bool,
) -> Result<()> {
    let shared = [
        ("--cdp", options.cdp.is_some()),
        ("--auto-connect", options.auto_connect),
        ("--profile", options.profile.is_some()),
        ("a suite's trial", trial::is_trial(&options)),
    ];
    if let Some((one, _)) = shared.iter().find(|(_, given)| *given) {
        return Err(usage(
            "mcp",
            format!("--http gives each client a browser, and {one} is only one"),
        ));
    }
    let most_browsers = flags.max_browsers.map_or(MOST_BROWSERS, usize::from);
    if most_browsers == 0 {
        return Err(usage("mcp", "--max-browsers must be at least 1"));
    }
    // A bad file of secrets fails here, not at each client's first call.
    Session::new(options.clone())?;
    let (recording, idle_limit) = (flags.recording, idle_limit()?);
    let settings = clients::Settings { options, caller, recording, most_browsers, idle_limit };
    let clients = Arc::new(clients::Clients::new(settings));
    let mut termination = Termination::listen().map_err(cannot_start)?;
    let served = tokio::select! {
        served = http::serve(port, clients.clone(), as_json) => served,
        () = termination.requested() => Ok(()),
    };
    clients.close_all().await.and(served)
}

async fn serve(server: server::Server) -> Result<()> {
    let failed = |cause: &dyn std::error::Error| {
        Error::new(Code::InvalidInput, format!("the MCP connection failed: {cause}"))
            .with_hint("`tabhand mcp` is for an MCP client to start; see docs/mcp.md.")
    };
    match server.serve(rmcp::transport::stdio()).await {
        Ok(running) => running.waiting().await.map(drop).map_err(|cause| failed(&cause)),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(cause) => Err(failed(&cause)),
    }
}

impl Mcp {
    fn confinement(&self) -> Confinement {
        Confinement {
            web_only: self.allow_any_url != Some(true),
            own_files_only: self.allow_any_file != Some(true),
        }
    }
}

fn cannot_start(cause: io::Error) -> Error {
    Error::new(Code::Unsupported, format!("can't start the MCP server: {cause}"))
        .with_hint("Start it in a directory that exists.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_directory_gives_no_files_unless_all_are_allowed() {
        let has_files = |allow_any_file, directory: &str| {
            let confinement = Mcp { allow_any_file, ..Mcp::default() }.confinement();
            confinement.caller(Some(directory.as_ref())).files.is_some()
        };
        assert!(!has_files(None, "/"));
        assert!(has_files(None, "/project") && has_files(Some(true), "/"));
    }
}
