//! Reads the structure out of an oclif manifest. Help prose and unknown keys are passed over.

use std::collections::BTreeMap;

use serde_json::Value;
use tabhand_base::{Error, Result};

use super::{
    code, invalid,
    model::{Arg, Cli, FORMAT, Flag, Kind, Names, Separator, Shape, VERSION, id_of},
};

pub(super) fn read(manifest: &Value) -> Result<Cli> {
    let top = At::top(manifest, "an oclif manifest");
    if manifest["format"] == FORMAT {
        return Err(invalid("not an oclif manifest: at `format`, it says that it is a contract")
            .with_hint(HINT));
    }
    top.object("an object")?;
    let listed = top.key("commands");
    listed.object("an object of commands")?;
    let mut commands = BTreeMap::new();
    for (name, at) in listed.entries()? {
        if commands.insert(id_of(name), command(&at)?).is_some() {
            return Err(at.expected("one command with this id"));
        }
    }
    Ok(Cli {
        format: FORMAT.to_owned(),
        version: VERSION,
        bin: None,
        cli_version: top.key("version").word()?,
        topic_separator: None,
        help_flags: Names::new(),
        commands,
    })
}

pub(super) fn add_package(cli: &mut Cli, package: &Value) -> Result<()> {
    let top = At::top(package, "a package.json");
    top.object("an object")?;
    let oclif = top.key("oclif");
    cli.bin = oclif.key("bin").word()?.or(top.key("name").word()?);
    // oclif ignores any other separator.
    let spaced = oclif.key("topicSeparator").value == " ";
    cli.topic_separator = Some(if spaced { Separator::Space } else { Separator::Colon });
    cli.help_flags = oclif.key("additionalHelpFlags").names()?;
    Ok(())
}

fn command(at: &At) -> Result<Shape> {
    // Other formats have a `commands` object too, such as a browser extension's manifest.
    if ["id", "args", "flags"].iter().all(|key| at.value[key].is_null()) {
        return Err(at.expected("a command, with `id`, `args` or `flags`"));
    }
    let mut aliases = at.key("aliases").names()?;
    aliases.extend(at.key("hiddenAliases").names()?);
    let mut flags = BTreeMap::new();
    for (name, at) in at.key("flags").entries()? {
        flags.insert(name.to_owned(), flag(&at)?);
    }
    if at.key("enableJsonFlag").is(true)? {
        let json = Flag { r#type: Some(Kind::Boolean), ..Flag::default() };
        flags.entry("json".to_owned()).or_insert(json);
    }
    Ok(Shape {
        aliases: aliases.iter().map(|alias| id_of(alias)).collect(),
        hidden: at.key("hidden").is(true)?,
        deprecated: at.value["state"] == "deprecated",
        takes_rest: at.key("strict").is(false)?,
        passes_dashes: at.key("--").is(false)?,
        args: args(&at.key("args"))?,
        flags,
    })
}

/// An object in positional order or, before oclif 2, an array.
fn args(at: &At) -> Result<Vec<Arg>> {
    if !at.value.is_array() {
        return at.entries()?.iter().map(|(name, at)| arg((*name).to_owned(), at)).collect();
    }
    let named = |at: &At| {
        let name = at.key("name");
        arg(name.word()?.ok_or_else(|| name.expected("a string"))?, at)
    };
    at.items()?.iter().map(named).collect()
}

fn arg(name: String, at: &At) -> Result<Arg> {
    at.object("an object")?;
    Ok(Arg {
        name,
        required: at.key("required").is(true)?,
        multiple: at.key("multiple").is(true)?,
        options: at.key("options").words()?,
        default: at.key("default").present(),
    })
}

fn flag(at: &At) -> Result<Flag> {
    at.object("an object")?;
    let mut flag = Flag {
        char: at.key("char").word()?,
        aliases: at.key("aliases").names()?,
        char_aliases: at.key("charAliases").names()?,
        required: at.key("required").is(true)?,
        hidden: at.key("hidden").is(true)?,
        deprecated: at.key("deprecated").present().is_some_and(|value| value != false),
        env: at.key("env").word()?,
        ..Flag::default()
    };
    match at.value["type"].as_str() {
        Some("boolean") => {
            flag.r#type = Some(Kind::Boolean);
            flag.allow_no = at.key("allowNo").is(true)?;
        }
        Some("option") => {
            flag.r#type = Some(Kind::Option);
            flag.multiple = at.key("multiple").is(true)?;
            flag.delimiter = at.key("delimiter").word()?;
            flag.options = at.key("options").words()?;
        }
        _ => return Err(at.key("type").expected("\"boolean\" or \"option\"")),
    }
    flag.default = at.key("default").present();
    if at.key("hasDynamicHelp").is(true)? {
        flag.computed_default = flag.default.take().is_some();
    }
    for (key, relation) in [("dependsOn", "all"), ("exclusive", "none"), ("combinable", "only")] {
        if !at.value[key].is_null() {
            relate(&mut flag, relation, &at.key(key))?;
        }
    }
    for relationship in at.key("relationships").items()? {
        match relationship.value["type"].as_str() {
            Some(relation @ ("all" | "none" | "only" | "some")) => {
                relate(&mut flag, relation, &relationship.key("flags"))?;
            }
            _ => return Err(relationship.key("type").expected("all, none, only or some")),
        }
    }
    Ok(flag)
}

/// A flag given as `{name}` had a `when` predicate, which the manifest lost. It is kept only where
/// it allows more, so that no valid call is refused.
fn relate(flag: &mut Flag, relation: &str, others: &At) -> Result<()> {
    let (mut certain, mut all) = (Names::new(), Names::new());
    for other in others.items()? {
        let conditional = other.value.is_object();
        let at = if conditional { other.key("name") } else { other };
        let name = at.word()?.ok_or_else(|| at.expected("a flag's name"))?;
        if !conditional {
            certain.insert(name.clone());
        }
        all.insert(name);
    }
    match relation {
        "all" => flag.depends_on.extend(certain),
        "none" => flag.exclusive.extend(certain),
        "some" => drop(flag.some_of.insert(all)),
        _ => flag.combinable = Some(flag.combinable.as_ref().map_or(all.clone(), |set| set & &all)),
    }
    Ok(())
}

const HINT: &str = "Give a CLI's `oclif.manifest.json`, or the folder of its installed package.";

/// A JSON value with its path, for error messages. A null counts as a missing key.
struct At<'a> {
    value: &'a Value,
    path: String,
    document: &'static str,
}

impl<'a> At<'a> {
    fn top(value: &'a Value, document: &'static str) -> Self {
        Self { value, path: String::new(), document }
    }

    fn key(&self, key: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { value: &self.value[key], path: format!("{}{dot}{key}", self.path), ..*self }
    }

    fn object(&self, wanted: &str) -> Result<()> {
        if self.value.is_object() { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(map) => Ok(map.keys().map(|key| (key.as_str(), self.key(key))).collect()),
            _ => Err(self.expected("an object")),
        }
    }

    fn items(&self) -> Result<Vec<Self>> {
        let item =
            |(index, value)| Self { value, path: format!("{}[{index}]", self.path), ..*self };
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Array(items) => Ok(items.iter().enumerate().map(item).collect()),
            _ => Err(self.expected("an array")),
        }
    }

    fn present(&self) -> Option<Value> {
        (!self.value.is_null()).then(|| self.value.clone())
    }

    fn is(&self, wanted: bool) -> Result<bool> {
        match self.value {
            Value::Null => Ok(false),
            Value::Bool(value) => Ok(*value == wanted),
            _ => Err(self.expected("true or false")),
        }
    }

    fn word(&self) -> Result<Option<String>> {
        match self.value {
            Value::Null => Ok(None),
            Value::String(word) => Ok(Some(word.clone())),
            Value::Number(number) => Ok(Some(number.to_string())),
            _ => Err(self.expected("a string")),
        }
    }

    fn words(&self) -> Result<Option<Vec<String>>> {
        let words = self.items()?.iter().map(At::word).collect::<Result<Vec<_>>>()?;
        Ok(self.value.is_array().then(|| words.into_iter().flatten().collect()))
    }

    fn names(&self) -> Result<Names> {
        Ok(self.words()?.into_iter().flatten().collect())
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = match self.value {
            Value::Null => "nothing".to_owned(),
            Value::Array(_) => "an array".to_owned(),
            Value::Object(_) => "another object".to_owned(),
            scalar => super::shown(&scalar.to_string()),
        };
        let place =
            if self.path.is_empty() { "the top level".to_owned() } else { code(&self.path) };
        invalid(format!("not {}: at {place}, expected {wanted} but found {found}", self.document))
            .with_hint(HINT)
    }
}
