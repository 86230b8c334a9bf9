//! tabhand's own contract, and the command reference, both from the command tables.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabhand_core::{
    Code, Error, Result,
    spec::{CommandSpec, Kind, Param, Scope},
};

use crate::{
    args::{Catalog, flag_name, placeholder, session_flags, synopsis},
    invocation::Invocation,
    output::Outcome,
};

/// Raised when a key of [`Contract`] changes its meaning, or goes.
const VERSION: u32 = 1;
const SHARED: [&str; 3] = ["timeout", "budget", "full"];

/// Print the reference for every command; with `--json`, tabhand's contract.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Commands {}

/// Everything that a program needs to call tabhand.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TabhandContract")]
#[serde(rename_all = "camelCase")]
pub(crate) struct Contract {
    /// The version of this format.
    version: u32,
    /// Each command's name, parameters and kind, and the JSON Schemas of its `input` and `output`.
    #[schemars(with = "Vec<Value>")]
    commands: Vec<CommandSpec>,
    /// The flags that choose a session and its browser.
    session_flags: Vec<SessionFlag>,
    /// Every code that a failure can have.
    error_codes: &'static [Code],
    /// The JSON Schema of a failure.
    failure: Value,
}

#[derive(Serialize, JsonSchema)]
struct SessionFlag {
    /// Its name, without the dashes.
    name: String,
    /// What stands for its value in help, if it takes one.
    value: Option<String>,
    /// What it does.
    about: String,
}

pub(crate) fn run(_: Commands, invocation: &Invocation) -> Result<Outcome> {
    let flags = session_flags().into_iter().map(|flag| SessionFlag {
        name: flag.get_long().unwrap_or_default().to_owned(),
        value: flag.get_value_names().and_then(|names| Some(names.first()?.to_string())),
        about: flag.get_help().map(ToString::to_string).unwrap_or_default(),
    });
    let contract = Contract {
        version: VERSION,
        commands: Catalog(invocation.locals).all_specs(),
        session_flags: flags.collect(),
        error_codes: Code::ALL,
        failure: schemars::schema_for!(Error).to_value(),
    };
    Ok(Outcome::of(&contract, markdown(&contract)))
}

fn markdown(contract: &Contract) -> String {
    let mut page = String::from(
        "# Commands\n\n\
         This is what `tabhand commands` prints; `make generate` writes it here. Every command takes \
         `--json` and `--help`. In the libraries, positionals are arguments and flags are options.\n",
    );
    for group in contract.commands.chunk_by(|a, b| a.row.group == b.row.group) {
        let _ = writeln!(page, "\n## {:?}", group[0].row.group);
        group.iter().for_each(|spec| describe(&mut page, spec));
    }
    let params =
        || contract.commands.iter().flat_map(|it| it.params.iter().filter(|p| is_shared(it, p)));
    let shared = SHARED.iter().filter_map(|name| params().find(|param| param.name == *name));
    page += "\n## Shared options\n";
    table(&mut page, shared.map(row).collect());
    page += "\n## Session options\n\nThey go before or after any command that uses a browser.\n";
    let flags = contract.session_flags.iter().map(|flag| {
        let value = flag.value.as_ref().map(|value| format!(" {value}")).unwrap_or_default();
        (format!("--{}{value}", flag.name), format!("{}.", flag.about))
    });
    table(&mut page, flags.collect());
    page
}

fn is_shared(spec: &CommandSpec, param: &Param) -> bool {
    spec.row.scope == Scope::Page && SHARED.contains(&param.name.as_str())
}

fn describe(page: &mut String, spec: &CommandSpec) {
    let _ = writeln!(page, "\n### `{}`\n\n{}", synopsis(spec), spec.about);
    let (shared, own): (Vec<_>, Vec<_>) = spec.params.iter().partition(|it| is_shared(spec, it));
    table(page, own.into_iter().map(row).collect());
    let output = spec.output();
    let keys = output["properties"].as_object().into_iter().flat_map(|keys| keys.keys());
    let lists = [
        ("Also named", spec.row.aliases.iter().map(|alias| format!("`{alias}`")).collect()),
        ("Shared options:", shared.iter().map(|param| format!("`--{}`", param.name)).collect()),
        ("JSON keys:", keys.map(|key| format!("`{key}`")).collect::<Vec<_>>()),
    ];
    for (label, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
        let _ = writeln!(page, "\n{label} {}.", items.join(", "));
    }
}

fn row(param: &Param) -> (String, String) {
    let short = param.short.map(|short| format!("-{short}, ")).unwrap_or_default();
    let (flag, value) = (flag_name(&param.name), placeholder(&param.name));
    let name = match param.kind {
        _ if param.positional => value,
        Kind::Boolean => format!("{short}--{flag}"),
        _ => format!("{short}--{flag} {value}"),
    };
    match param.choices.is_empty() {
        true => (name, param.about.clone()),
        false => (name, format!("{} One of `{}`.", param.about, param.choices.join("`, `"))),
    }
}

fn table(page: &mut String, rows: Vec<(String, String)>) {
    if !rows.is_empty() {
        *page += "\n| Parameter | Meaning |\n|---|---|\n";
    }
    let cell = |text: &str| text.replace('|', "\\|").replace('\n', " ");
    for (name, meaning) in rows {
        let _ = writeln!(page, "| `{}` | {} |", cell(&name), cell(&meaning));
    }
}
