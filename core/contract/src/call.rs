//! A call as its caller writes it, and its values matched to a command's arguments and flags.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tabhand_base::{Result, text};

use super::{
    Env, code, dashed, invalid,
    model::{Flag, Shape},
    parse::{self, Given, Values},
    rules, shown, source, suggest,
};

/// One use of a command. A null value counts as absent.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a call, such as {\"command\": \"status\"}")]
#[non_exhaustive]
pub struct Call {
    /// The command's id or alias, its words separated by colons or spaces.
    pub command: String,
    /// Its arguments: an object by name, or an array in order.
    #[serde(default)]
    pub args: Value,
    /// Its flags by name, without dashes.
    pub flags: Option<Map<String, Value>>,
    /// Positionals after the declared ones, for a command that isn't strict.
    pub rest: Option<Vec<Value>>,
    /// Becomes `--local` or `--remote`, if the command declares that as a boolean.
    pub mode: Option<Mode>,
    /// Becomes `--session`, if the command declares that as an option.
    pub session: Option<String>,
    /// The environment that the CLI will run in (default: one that sets no flag).
    pub env: Option<Env>,
}

/// Where a CLI is to do its work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
#[allow(missing_docs)]
pub enum Mode {
    Local,
    Remote,
}

impl Mode {
    pub(super) const ALL: [Self; 2] = [Self::Local, Self::Remote];

    pub(super) fn flag(self) -> &'static str {
        match self {
            Self::Local => "local",
            Self::Remote => "remote",
        }
    }
}

impl Call {
    /// A call of `command` with nothing else.
    pub fn new(command: impl Into<String>) -> Self {
        Self { command: command.into(), ..Self::default() }
    }

    /// Reads a call from JSON text.
    pub fn parse(json: &[u8]) -> Result<Self> {
        Self::from_json(source::json(&source::decode(json)?)?)
    }

    /// Reads a call from a JSON object.
    pub fn from_json(json: Value) -> Result<Self> {
        let refuse = |cause: &str| {
            invalid(format!("not a call: {}", shown(cause)))
                .with_hint("A call is an object: {command, args?, flags?, mode?, session?}.")
        };
        if !json.is_object() {
            return Err(refuse("expected an object"));
        }
        tabhand_base::json::read(&json).map_err(|error| refuse(&error.to_string()))
    }

    /// The call's values, checked against the command and with its injected flags.
    pub(super) fn values(&self, shape: &Shape) -> Result<Values> {
        let no_env = Env::new();
        let env = self.env.as_ref().unwrap_or(&no_env);
        let mut values = self.positionals(shape)?;
        values.flags = self.own_flags(shape)?;
        self.inject(shape, &mut values)?;
        let adds_json = shape.has_switch("json") && values.flag("json").is_none();
        drop_unspellable(shape, &mut values, env)?;
        if adds_json {
            // The caller didn't ask for it, so it gives way to any flag that it can't go with.
            let mut with_json = values.clone();
            with_json.flags.push(("json".to_owned(), Given::Switch(true)));
            if rules::check(shape, &with_json, env).is_ok() {
                return Ok(with_json);
            }
        }
        rules::check(shape, &values, env)?;
        Ok(values)
    }

    fn positionals(&self, shape: &Shape) -> Result<Values> {
        let (args, mut rest) = match &self.args {
            Value::Null => (named_args(shape, &Map::new())?, Vec::new()),
            Value::Object(named) => (named_args(shape, named)?, Vec::new()),
            Value::Array(_) => parse::assign(shape, words("`args`", &self.args, true)?),
            _ => {
                return Err(invalid("`args` must be an object or an array")
                    .with_hint(suggest::usage(shape)));
            }
        };
        for value in self.rest.iter().flatten() {
            rest.push(word("`rest`", value)?);
        }
        Ok(Values { args, rest, flags: Vec::new() })
    }

    fn own_flags(&self, shape: &Shape) -> Result<Vec<(String, Given)>> {
        let mut flags: Vec<(String, Given)> = Vec::new();
        for (key, value) in self.flags.iter().flatten().filter(|(_, value)| !value.is_null()) {
            let (name, flag) = shape.flag_named(key).ok_or_else(|| {
                let hint = match key.starts_with('-') {
                    true => "Name a flag in full, without its dashes.".to_owned(),
                    false => suggest::flag(shape, &format!("--{key}"), value.as_str()),
                };
                invalid(format!("unknown flag {}", code(key))).with_hint(hint)
            })?;
            if flags.iter().any(|(earlier, _)| earlier == name) {
                return Err(invalid(format!("{} is given twice", dashed(name)))
                    .with_hint(format!("{} is another name for it.", code(key))));
            }
            flags.push((name.to_owned(), given(name, flag, value)?));
        }
        flags.retain(|(_, given)| *given != Given::Words(Vec::new()));
        Ok(flags)
    }

    fn inject(&self, shape: &Shape, values: &mut Values) -> Result<()> {
        let clash = |key: &str, flag: &str| {
            invalid(format!("`{key}` contradicts the flag {}", dashed(flag)))
                .with_hint("Give only one of them.")
        };
        let mut wanted = Vec::new();
        if let Some(mode) = self.mode {
            let mut others = Mode::ALL.iter().filter(|other| **other != mode).map(|m| m.flag());
            if let Some(on) = others.find(|other| values.flag(other) == Some(&Given::Switch(true)))
            {
                return Err(clash("mode", on));
            }
            if shape.has_switch(mode.flag()) {
                wanted.push(("mode", mode.flag(), Given::Switch(true)));
            }
        }
        let takes_session = shape.flags.get("session").is_some_and(|flag| !flag.is_switch());
        if let Some(session) = self.session.as_deref().filter(|_| takes_session) {
            let session = word("`session`", &session.into())?;
            wanted.push(("session", "session", Given::Words(vec![session])));
        }
        for (key, flag, given) in wanted {
            match values.flag(flag) {
                None => values.flags.push((flag.to_owned(), given)),
                Some(own) if *own == given => {}
                Some(_) => return Err(clash(key, flag)),
            }
        }
        Ok(())
    }
}

/// A boolean with no `--no-` form is made false by leaving it out, unless something turns it on.
fn drop_unspellable(shape: &Shape, values: &mut Values, env: &Env) -> Result<()> {
    for (name, flag) in shape.flags.iter().filter(|(_, flag)| !flag.allow_no) {
        if values.flag(name) != Some(&Given::Switch(false)) {
            continue;
        }
        let is_set =
            |variable: &&String| env.get(*variable).is_some_and(|word| rules::is_yes(word));
        let cause = match flag.env.as_ref().filter(is_set) {
            Some(variable) => Some(code(variable)),
            None => (flag.default == Some(Value::Bool(true))).then(|| "its default".to_owned()),
        };
        if let Some(cause) = cause {
            return Err(invalid(format!("{} can't be false: {cause} turns it on", dashed(name)))
                .with_hint("The flag has no `--no-` form."));
        }
        values.flags.retain(|(own, _)| own != name);
    }
    Ok(())
}

fn named_args(shape: &Shape, named: &Map<String, Value>) -> Result<Vec<Vec<String>>> {
    let names = || shape.args.iter().map(|arg| arg.name.as_str());
    let unknown = |(key, value): &(&String, &Value)| !value.is_null() && names().all(|n| n != *key);
    if let Some((key, _)) = named.iter().find(unknown) {
        let hint = match text::nearest(key, names()) {
            _ if shape.flags.contains_key(key) => {
                "That is a flag: put it under `flags`.".to_owned()
            }
            Some(near) => format!("Did you mean {}?", code(near)),
            None => suggest::usage(shape),
        };
        return Err(invalid(format!("unknown argument {}", code(key))).with_hint(hint));
    }
    let values = shape.args.iter().map(|arg| {
        let value = named.get(&arg.name).unwrap_or(&Value::Null);
        words(&format!("argument {}", code(&arg.name)), value, arg.multiple)
    });
    values.collect()
}

fn given(name: &str, flag: &Flag, value: &Value) -> Result<Given> {
    match value {
        Value::Bool(on) if flag.is_switch() => Ok(Given::Switch(*on)),
        _ if flag.is_switch() => Err(invalid(format!("{} takes no value", dashed(name)))
            .with_hint("It is a boolean: give true or false.")),
        _ => words(&dashed(name), value, flag.multiple).map(Given::Words),
    }
}

fn words(what: &str, value: &Value, multiple: bool) -> Result<Vec<String>> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Array(items) if multiple => items.iter().map(|item| word(what, item)).collect(),
        Value::Array(_) => Err(invalid(format!("{what} takes one value, not a list"))
            .with_hint("Give a string or a number.")),
        one => Ok(vec![word(what, one)?]),
    }
}

fn word(what: &str, value: &Value) -> Result<String> {
    /// Beyond this, JSON may already have rounded the number.
    const EXACT: f64 = (1u64 << 53) as f64;
    match value {
        Value::String(word) if word.contains('\0') => {
            Err(invalid(format!("{what} holds a NUL character, which no argv can"))
                .with_hint("Pass such data in a file."))
        }
        Value::String(word) => Ok(word.clone()),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            // Python's 1.0 and JavaScript's 1 must give the same word.
            Some(float) if float.abs() <= EXACT => Ok(float.to_string()),
            Some(_) => Err(invalid(format!("{what} is too large to be exact as a number"))
                .with_hint("Give it as a string.")),
            None => Ok(number.to_string()),
        },
        _ => Err(invalid(format!("{what} takes a string or a number"))
            .with_hint("Give the value as the CLI's users would type it.")),
    }
}
