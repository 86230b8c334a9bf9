//! `--backend browse`. That CLI has a daemon of its own, so a command runs from this process.

use std::{env, sync::Arc};

use serde_json::{Map, Value};
use tabhand_core::{Caller, Code, Command, Error, Result, contract::Mode};
use tabhand_host::{LaunchBrowseOptions, LocalFiles, SessionOptions};

use crate::{
    invocation::{Invocation, block_on},
    output::Outcome,
};

pub(crate) fn send(command: Command, invocation: &Invocation) -> Result<Outcome> {
    let browse = tabhand_host::browse(options(&invocation.session)?)?;
    let files = LocalFiles::new(env::current_dir().unwrap_or_default());
    let reply = block_on(browse.run(command, &Caller::with_files(Arc::new(files))))?;
    Ok(Outcome::of(&reply.json, reply.text))
}

fn options(session: &SessionOptions) -> Result<LaunchBrowseOptions> {
    let lacking = [
        ("--allow-host", !session.allow_hosts.is_empty()),
        ("--proxy", session.proxy.is_some()),
        ("--cdp-header", !session.cdp_headers.is_empty()),
        ("guards, credentials or scripts", session.world != Default::default()),
        ("Browserbase's other options", !session.browserbase.is_empty()),
        ("a `chrome` program", session.chrome.is_some()),
        ("--profile", session.profile.is_some()),
        ("--downloads", session.downloads.is_some()),
    ];
    if let Some((flag, _)) = lacking.iter().find(|(_, given)| *given) {
        return Err(refusal(flag));
    }
    let flags = [
        ("cdp", Value::from(session.cdp.clone())),
        ("auto-connect", session.auto_connect.into()),
        ("target-id", session.target_id.clone().into()),
        ("headed", (session.headed == Some(true)).into()),
        ("headless", (session.headed == Some(false)).into()),
        ("chrome-arg", session.chrome_args.clone().into()),
        ("ignore-default-chrome-arg", session.ignore_default_chrome_args.clone().into()),
        ("no-default-chrome-args", session.no_default_chrome_args.into()),
        ("proxies", session.proxies.into()),
        ("verified", session.verified.into()),
    ];
    let mut options = LaunchBrowseOptions::default();
    options.settings.session = Some(session.session().to_owned());
    options.settings.mode = session.remote.then_some(Mode::Remote);
    options.settings.flags = Some(Map::from_iter(flags.map(|(name, it)| (name.to_owned(), it))));
    Ok(options)
}

pub(crate) fn refusal(what: &str) -> Error {
    Error::new(Code::Unsupported, format!("{what} doesn't go with `--backend browse`"))
        .with_hint("Use tabhand's own back end for that.")
}
