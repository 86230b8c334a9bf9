//! What a caller may choose about a [`World`], and checking it.

use std::{fmt, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_base::{Code, Error, Result, encoding, text};
use tabhand_driver::{
    gate::origin,
    network::{Access, Archive},
    vault::Vault,
};

use crate::{
    commands::ENTRIES,
    definition::Scope,
    world::{World, covers},
};

const LARGEST_HAR: u64 = 1 << 30;
const LARGEST_SCRIPT: u64 = 20 << 20;
const LARGEST_SECRETS: u64 = 2 << 20;

/// How pages get into sites and what they are served, and what the agent is kept from.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct WorldOptions {
    /// Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`.
    pub http_auth: Vec<String>,
    /// Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`.
    pub headers: Vec<String>,
    /// Open sites whose certificates are not valid.
    pub ignore_cert_errors: bool,
    /// Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin.
    pub permissions: Vec<String>,
    /// Files of JavaScript to run in every document, before its own scripts.
    pub init_scripts: Vec<String>,
    /// Serve every request from this HAR file, and refuse those that it lacks.
    pub replay_har: Option<String>,
    /// A JSON file of secrets, `{"NAME": {"value": "…", "hosts": ["example.com"]}}`. `{{NAME}}` in
    /// what is filled or typed then stands for the value, on those hosts only.
    pub secrets: Option<String>,
    /// Refuse these commands. A first word, such as `cookies`, stands for all that begin with it.
    pub deny: Vec<String>,
    /// Refuse every request but GET, HEAD and OPTIONS.
    pub read_only: bool,
}

/// Shows nothing, because most of it may be secret.
impl fmt::Debug for WorldOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldOptions").finish_non_exhaustive()
    }
}

impl World {
    /// `read` gives the file at a path, or fails if that has more than so many bytes. `proxy_login`
    /// is the user and password that the browser's proxy asks for.
    pub fn new(
        options: &WorldOptions,
        proxy_login: Option<(String, String)>,
        read: &dyn Fn(&str, u64) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let mut access = Access::new(&options.http_auth, &options.headers)?;
        access.proxy_login = proxy_login;
        let archive = options.replay_har.as_deref().map(|path| {
            let folder = &path[..path.rfind(['/', '\\']).map_or(0, |at| at + 1)];
            let beside = |name: &str| read(&format!("{folder}{name}"), LARGEST_HAR);
            Archive::read(path, &read(path, LARGEST_HAR)?, &beside).map(Arc::new)
        });
        let script = |path: &String| {
            Ok(encoding::decode_strictly(path, &read(path, LARGEST_SCRIPT)?)?.into())
        };
        let vault = options.secrets.as_ref().map(|it| Vault::read(it, &read(it, LARGEST_SECRETS)?));
        let denied = options.deny.iter().flat_map(|names| names.split(','));
        Ok(Self {
            access: access.into(),
            archive: archive.transpose()?,
            read_only: options.read_only,
            ignore_cert_errors: options.ignore_cert_errors,
            permissions: options
                .permissions
                .iter()
                .map(|it| permission(it))
                .collect::<Result<_>>()?,
            init_scripts: options.init_scripts.iter().map(script).collect::<Result<_>>()?,
            vault: vault.transpose()?.unwrap_or_default(),
            denied: denied.map(denial).collect::<Result<_>>()?,
        })
    }

    /// For a host with no files.
    pub(crate) fn without_files(options: &WorldOptions) -> Result<Self> {
        Self::new(options, None, &|path, _| {
            let message = format!("this host has no files, so it can't read {}", text::quote(path));
            Err(Error::new(Code::Unsupported, message).with_hint("Use the native package."))
        })
    }
}

fn permission(given: &str) -> Result<(Option<String>, String)> {
    let Some((place, name)) = given.rsplit_once('=') else { return Ok((None, given.to_owned())) };
    let origin = origin(place).ok_or_else(|| {
        Error::new(Code::InvalidInput, format!("{} is not an origin", text::quote(place)))
            .with_hint("Give a permission as NAME, or as https://example.com=NAME.")
    })?;
    Ok((Some(origin), name.to_owned()))
}

/// The name of a command or a group that can be denied.
fn denial(given: &str) -> Result<String> {
    let name = given.trim().replace(':', " ");
    let rows = || ENTRIES.iter().map(|entry| entry.row).filter(|row| row.scope == Scope::Page);
    if let Some(row) = rows().find(|row| row.aliases.contains(&&*name)) {
        return Ok(row.name.to_owned());
    }
    if rows().any(|row| covers(&name, row.name)) {
        return Ok(name);
    }
    let shown = text::quote(&text::clip(given, 60));
    let error = Error::new(Code::InvalidInput, format!("{shown} is no command that can be denied"));
    Err(match text::nearest(&name, rows().map(|row| row.name)) {
        Some(near) => error.with_hint(format!("Did you mean `{near}`?")),
        None => error.with_hint("Name a page's command, such as `eval` or `upload`."),
    })
}
