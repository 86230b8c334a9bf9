//! One command's clap parser, built from its description, and its parameters read back as JSON.

use clap::{
    Arg, ArgAction, ArgMatches,
    builder::PossibleValuesParser,
    error::{ContextKind, ContextValue, ErrorKind},
};
use serde_json::{Map, Number, Value};
use tabhand_core::{
    Code, Error, Result,
    spec::{CommandSpec, Kind, Param},
};

/// Put before a value that begins with a dash, so that clap doesn't take it for a flag. No real
/// argument can hold a NUL.
const SHIELD: char = '\0';

/// A mistake in the use of the command `name`.
pub fn usage(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(Code::Usage, format!("{name}: {cause}"))
        .with_hint(format!("See `tabhand {name} --help`."))
}

/// The parameters that `words` give a command that takes no shared flags and has no help.
pub fn own_params(spec: &CommandSpec, words: &[String]) -> Result<Map<String, Value>> {
    let matches =
        parser(spec, Vec::new()).disable_help_flag(true).try_get_matches_from(shield(words.iter()));
    params(spec, &matches.map_err(|error| explain(spec.row.name, &error))?)
}

/// `pressEnter` as `press-enter`.
pub fn flag_name(key: &str) -> String {
    let dashed = key.chars().flat_map(|c| c.is_uppercase().then_some('-').into_iter().chain([c]));
    dashed.collect::<String>().to_lowercase()
}

/// `deltaX` as `DELTA_X`.
pub fn placeholder(key: &str) -> String {
    flag_name(key).replace('-', "_").to_uppercase()
}

/// A command's name and positionals, such as `tab new [URL]`.
pub fn synopsis(spec: &CommandSpec) -> String {
    let positionals = spec.params.iter().filter(|param| param.positional).map(|param| {
        let dots = if matches!(param.kind, Kind::TextList | Kind::Commands) { "..." } else { "" };
        let name = format!("{}{dots}", placeholder(&param.name));
        if param.required { format!(" {name}") } else { format!(" [{name}]") }
    });
    format!("{}{}", spec.row.name, positionals.collect::<String>())
}

/// `shared` are the flags that it takes besides its own.
pub fn parser(spec: &CommandSpec, shared: Vec<Arg>) -> clap::Command {
    let own = spec.params.iter().flat_map(|param| match (param.positional, param.kind) {
        (true, Kind::TextList) => vec![positional(param), also_as_flag(param)],
        (true, _) => vec![positional(param)],
        (false, _) => vec![flag(param)],
    });
    let own: Vec<_> = own.collect();
    // A command's own flag wins over a session flag of the same name.
    let is_free = |shared: &Arg| !own.iter().any(|arg| arg.get_long() == shared.get_long());
    let shared = shared.into_iter().filter(is_free);
    let json = Arg::new("--json").long("json").action(ArgAction::SetTrue);
    let own_json = json.help("Print the result, or the failure, as JSON");
    clap::Command::new(spec.row.name)
        .no_binary_name(true)
        .args_override_self(true)
        .max_term_width(100)
        .about(spec.about.clone())
        .override_usage(format!("tabhand {} [OPTIONS]", synopsis(spec)))
        .args(&own)
        .arg(own_json)
        .args(shared)
}

fn plain(id: String, param: &Param) -> Arg {
    let arg = Arg::new(id).help(param.about.trim_end_matches('.').to_owned());
    let arg = match param.kind {
        Kind::Boolean if !param.positional => return arg.action(ArgAction::SetTrue),
        Kind::TextList | Kind::Commands => arg.action(ArgAction::Append),
        _ => arg,
    };
    let arg = arg.value_name(placeholder(&param.name));
    match param.choices.is_empty() {
        true => arg,
        false => arg.value_parser(PossibleValuesParser::new(param.choices.clone())),
    }
}

fn positional(param: &Param) -> Arg {
    let arg = plain(param.name.clone(), param);
    match param.kind {
        Kind::TextList if param.required => arg.required_unless_present(flag_id(param)),
        Kind::Commands => arg.help(
            "Each a quoted command line, or JSON. With none, or `-`, they are read from standard \
             input, one a line",
        ),
        _ => arg.required(param.required),
    }
}

fn flag(param: &Param) -> Arg {
    let arg = plain(param.name.clone(), param).long(flag_name(&param.name));
    arg.short(param.short).required(param.required)
}

fn also_as_flag(param: &Param) -> Arg {
    let more = format!("One more {}", placeholder(&param.name));
    plain(flag_id(param), param).long(flag_name(&param.name)).help(more)
}

/// The id of the flag that adds one more value to a positional list.
fn flag_id(param: &Param) -> String {
    format!("{}+", param.name)
}

/// Shields the words that begin with a dash but can't be flags: `-5`, `-1+2`, `- milk`, `-->`.
pub fn shield<'a>(words: impl Iterator<Item = &'a String>) -> Vec<String> {
    let is_value = |word: &str| {
        let name = word.strip_prefix("--").or(word.strip_prefix('-')).unwrap_or_default();
        let spaced = word.starts_with("--") && name.split('=').next().unwrap_or("").contains(' ');
        spaced || name.starts_with(|c: char| !c.is_ascii_alphabetic())
    };
    words
        .map(|word| if is_value(word) { format!("{SHIELD}{word}") } else { word.clone() })
        .collect()
}

/// The values given for `id`; none if the parser has no such argument.
pub fn values(matches: &ArgMatches, id: &str) -> Vec<String> {
    let given = matches.try_get_many::<String>(id).ok().flatten().into_iter().flatten();
    given.map(|value| value.strip_prefix(SHIELD).unwrap_or(value).to_owned()).collect()
}

/// Whether the switch `id` was given.
pub fn is_set(matches: &ArgMatches, id: &str) -> bool {
    matches!(matches.try_get_one::<bool>(id), Ok(Some(true)))
}

/// The command's own parameters, but for a list of commands.
pub fn params(spec: &CommandSpec, matches: &ArgMatches) -> Result<Map<String, Value>> {
    let mut params = Map::new();
    for param in &spec.params {
        let mut given = values(matches, &param.name);
        let value = match param.kind {
            Kind::Commands => None,
            Kind::Boolean if !param.positional => is_set(matches, &param.name).then(|| true.into()),
            Kind::TextList => {
                given.extend(values(matches, &flag_id(param)));
                (!given.is_empty()).then(|| given.into())
            }
            _ => given.pop().map(|text| scalar(spec, param, text)).transpose()?,
        };
        params.extend(value.map(|value| (param.name.clone(), value)));
    }
    Ok(params)
}

fn scalar(spec: &CommandSpec, param: &Param, text: String) -> Result<Value> {
    let (value, wanted) = match param.kind {
        Kind::Integer => (text.parse::<i64>().ok().map(Value::from), "a whole number"),
        Kind::Number => (text.parse().ok().and_then(Number::from_f64).map(Value::from), "a number"),
        Kind::Boolean => (text.parse::<bool>().ok().map(Value::from), "true or false"),
        _ => return Ok(text.into()),
    };
    value.ok_or_else(|| {
        let name = match param.positional {
            true => format!("<{}>", placeholder(&param.name)),
            false => format!("--{}", flag_name(&param.name)),
        };
        usage(spec.row.name, format!("{name} must be {wanted}, not {:?}", brief(&text)))
    })
}

/// clap's complaint as one line, with its suggestion as the hint.
pub fn explain(name: &str, error: &clap::Error) -> Error {
    let said = error.to_string().replace(SHIELD, "");
    let said = said.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let explained = usage(name, brief(&said.split_whitespace().collect::<Vec<_>>().join(" ")));
    let suggested = [ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let dashed =
        error.get(ContextKind::InvalidArg).is_some_and(|it| it.to_string().starts_with('-'));
    match suggested.into_iter().find_map(|kind| error.get(kind)) {
        Some(ContextValue::String(near)) => explained.with_hint(format!("Did you mean `{near}`?")),
        _ if error.kind() == ErrorKind::UnknownArgument && dashed => explained.with_hint(format!(
            "A value that begins with a dash goes after `--`. See `tabhand {name} --help`."
        )),
        _ => explained,
    }
}

fn brief(text: &str) -> String {
    text.chars().take(300).collect()
}
