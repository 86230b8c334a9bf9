//! From one of tabhand's commands to a call of `browse`.

use std::time::Duration;

use serde_json::{Map, Value};
use tabhand_base::{Code, Error, Result, ports::Files};
use tabhand_contract::{Call, Contract};
use tabhand_snapshot::Snapshot;

use super::{failure::quoted, unsupported};
use crate::{Caller, Command, address, commands::read::screenshot::Picture};

/// Time for `browse` to start and to report a timeout of its own, whose message says more.
const GRACE: Duration = Duration::from_secs(10);

/// A command that `browse` can carry out.
pub(super) struct Request {
    pub command: Command,
    pub call: Call,
}

impl Request {
    pub fn new(contract: &Contract, command: Command) -> Result<Self> {
        let name = command.name();
        if !contract.has_command(name) {
            return Err(unsupported(&format!("`{name}`")));
        }
        let (mut args, mut flags) = (Map::new(), Map::new());
        for (key, value) in adapt(&command)? {
            let flag = dashed(&key);
            // `select` and `upload` take one value as an argument, and more through a flag.
            let (first, more) = match value {
                Value::Array(mut list) if !list.is_empty() => (list.remove(0), list),
                value => (value, Vec::new()),
            };
            if contract.accepts_arg(name, &key, &first) {
                args.insert(key, first);
                flags.extend((!more.is_empty()).then(|| (flag, more.into())));
            } else if contract.accepts_flag(name, &flag) {
                flags.insert(flag, first);
            } else if let (true, Some(word)) = (is_choice(&key), first.as_str()) {
                return Err(unsupported(&format!("`{name} {word}`")));
            } else if key != "timeout" && first != false {
                return Err(unsupported(&format!("`{name}` with `{key}`")));
            }
        }
        let mut call = Call::new(name);
        (call.args, call.flags) = (args.into(), Some(flags));
        contract.argv(&call)?;
        Ok(Self { command, call })
    }

    /// One of the command's parameters, as it was given.
    pub fn param(&self, key: &str) -> &Value {
        self.command.params().get(key).unwrap_or(&Value::Null)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.param(key).as_str()
    }

    /// How long one run of the program may take.
    pub fn time_limit(&self) -> Duration {
        let pause = match self.param("arg") {
            _ if self.param("type") != "timeout" => None,
            Value::String(ms) => ms.parse::<u32>().ok().map(u64::from),
            ms => ms.as_u64().map(|ms| ms.min(u32::MAX.into())),
        };
        self.command.limits.timeout() + Duration::from_millis(pause.unwrap_or(0)) + GRACE
    }

    /// Makes an upload's paths absolute, because `browse`'s daemon has a directory of its own.
    pub async fn locate_files(&mut self, caller: &Caller) -> Result<()> {
        let more = self.call.flags.as_mut().and_then(|flags| flags.get_mut("file")?.as_array_mut());
        let paths: Vec<_> =
            self.call.args.get_mut("file").into_iter().chain(more.into_iter().flatten()).collect();
        for path in paths {
            *path = files(caller)?.locate(path.as_str().unwrap_or_default()).await?.into();
        }
        Ok(())
    }
}

pub(super) fn files(caller: &Caller) -> Result<&dyn Files> {
    caller.files.as_deref().ok_or_else(|| {
        Error::new(Code::Unsupported, "this host has no files")
            .with_hint("Use the native package. For a screenshot, ask for `base64`.")
    })
}

/// Whether the parameter `key` picks what a command does, as in `get count`.
fn is_choice(key: &str) -> bool {
    ["what", "check", "type"].contains(&key)
}

/// The parameters for `browse`: without those that are honoured on this side.
fn adapt(command: &Command) -> Result<Map<String, Value>> {
    let mut params = command.params().clone();
    let mut keep_here = |keys: &[&str]| params.retain(|key, _| !keys.contains(&key.as_str()));
    keep_here(&["budget", "full", "settle"]);
    match command {
        it if it.gives::<Snapshot>() => keep_here(&["offset", "compact"]),
        it if it.gives::<Picture>() => {
            // Without `--base64` it would write a file where its daemon sees fit.
            let path = params.shift_remove("path");
            params.insert("base64".to_owned(), true.into());
            let path = path.as_ref().and_then(Value::as_str).unwrap_or_default().to_lowercase();
            if path.ends_with(".jpg") || path.ends_with(".jpeg") {
                params.entry("type").or_insert("jpeg".into());
            }
        }
        _ => {}
    }
    if let Some(Value::String(url)) = params.get_mut("url") {
        *url = address::resolve(url, &Caller::default())?;
    }
    let waits_for_element = params.get("type").is_some_and(|kind| kind == "selector");
    let target = params.get(if waits_for_element { "arg" } else { "selector" });
    target.and_then(Value::as_str).map_or(Ok(()), check_target)?;
    Ok(params)
}

/// Refuses the kinds of target that only tabhand reads, which `browse` would take for others.
fn check_target(target: &str) -> Result<()> {
    let is_path =
        !target.starts_with("//") && ["/", "./", "../"].iter().any(|s| target.starts_with(s));
    if is_path || target.starts_with("role=") {
        return Err(unsupported(&format!("find {}", quoted(target)))
            .with_hint("Use a ref from its snapshot, CSS, `text=` or `xpath=`."));
    }
    Ok(())
}

/// `pressEnter` as `press-enter`.
fn dashed(key: &str) -> String {
    let letters = key.chars().flat_map(|c| c.is_uppercase().then_some('-').into_iter().chain([c]));
    letters.collect::<String>().to_lowercase()
}
