//! The data of a contract, which is also its stored format.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) const FORMAT: &str = "tabhand-contract";
pub(super) const VERSION: u32 = 1;

/// The id of a single-command CLI's command, which has no words.
pub(super) const ROOT: &str = ".";
const ROOT_IN_MANIFESTS: &str = "Symbol(SINGLE_COMMAND_CLI)";

pub(super) type Names = BTreeSet<String>;

/// What separates the words of a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
#[allow(missing_docs)]
pub enum Separator {
    #[serde(rename = ":")]
    Colon,
    #[serde(rename = " ")]
    Space,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cli {
    pub format: String,
    pub version: u32,
    #[serde(default, skip_serializing_if = "unset")]
    pub bin: Option<String>,
    #[serde(default, skip_serializing_if = "unset")]
    pub cli_version: Option<String>,
    #[serde(default, skip_serializing_if = "unset")]
    pub topic_separator: Option<Separator>,
    /// Words besides `--help` that show help instead of running a command.
    #[serde(default, skip_serializing_if = "unset")]
    pub help_flags: Names,
    pub commands: BTreeMap<String, Shape>,
}

/// Declares a part of the format whose keys are left out while they hold their default.
macro_rules! sparse {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "unset")] pub $field: $type,)*
        }
    )*};
}

sparse! {
    /// One command.
    struct Shape {
        aliases: Names,
        hidden: bool,
        deprecated: bool,
        /// oclif's `strict: false`: positionals beyond `args` are allowed.
        takes_rest: bool,
        /// oclif's `'--': false`: `--` ends nothing, and unknown flags are positionals.
        passes_dashes: bool,
        args: Vec<Arg>,
        flags: BTreeMap<String, Flag>,
    }

    struct Arg {
        name: String,
        required: bool,
        multiple: bool,
        options: Option<Vec<String>>,
        default: Option<Value>,
    }

    struct Flag {
        r#type: Option<Kind>,
        char: Option<String>,
        aliases: Names,
        char_aliases: Names,
        required: bool,
        hidden: bool,
        deprecated: bool,
        allow_no: bool,
        multiple: bool,
        delimiter: Option<String>,
        options: Option<Vec<String>>,
        default: Option<Value>,
        /// There is a default, but the manifest holds help text in its place.
        computed_default: bool,
        env: Option<String>,
        depends_on: Names,
        exclusive: Names,
        /// One flag of each of these sets must be given too.
        some_of: BTreeSet<Names>,
        /// No flag outside this set may be given too.
        combinable: Option<Names>,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Boolean,
    Option,
}

fn unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A command's name as an id: colons between its words.
pub(super) fn id_of(name: &str) -> String {
    match name.trim() {
        "" | ROOT_IN_MANIFESTS => ROOT.to_owned(),
        name => name.replace(' ', ":"),
    }
}

impl Cli {
    /// The id and shape of the command that `name` is an id or an alias of.
    pub fn command(&self, name: &str) -> Option<(&str, &Shape)> {
        let id = id_of(name);
        let aliased = || self.commands.iter().find(|(_, shape)| shape.aliases.contains(&id));
        self.commands.get_key_value(&id).or_else(aliased).map(|(id, shape)| (id.as_str(), shape))
    }

    /// Every id and alias, with its command.
    pub fn names(&self) -> impl Iterator<Item = (&str, &Shape)> {
        self.commands.iter().flat_map(|(id, shape)| {
            std::iter::once(id).chain(&shape.aliases).map(move |name| (name.as_str(), shape))
        })
    }

    /// The words that start an argv of the command `id`.
    pub fn words(&self, id: &str) -> Vec<String> {
        match self.topic_separator {
            _ if id == ROOT => Vec::new(),
            Some(Separator::Space) => id.split(':').map(str::to_owned).collect(),
            _ => vec![id.to_owned()],
        }
    }

    /// The command `id` as its users type it.
    pub fn spelled(&self, id: &str) -> String {
        match id {
            ROOT => self.bin.as_deref().unwrap_or(ROOT).to_owned(),
            id => self.words(id).join(" "),
        }
    }
}

impl Shape {
    pub fn has_switch(&self, name: &str) -> bool {
        self.flags.get(name).is_some_and(Flag::is_switch)
    }

    /// The flag that `name` is the name or an alias of.
    pub fn flag_named(&self, name: &str) -> Option<(&str, &Flag)> {
        let own = self.flags.get_key_value(name).map(|(name, flag)| (name.as_str(), flag));
        own.or_else(|| self.aliased(name))
    }

    /// The flag that oclif sees in the word `token`.
    pub fn flag_at(&self, token: &str) -> Option<(&str, &Flag)> {
        if let Some(name) = token.strip_prefix("--") {
            return self.flag_named(name).or_else(|| {
                let negated = self.flag_named(name.strip_prefix("no-")?);
                negated.filter(|(_, flag)| flag.is_switch() && flag.allow_no)
            });
        }
        self.flag_lettered(token.strip_prefix('-')?.chars().next()?)
    }

    pub fn flag_lettered(&self, letter: char) -> Option<(&str, &Flag)> {
        let letter = letter.to_string();
        let own = || self.flag_where(|flag| flag.char.as_ref() == Some(&letter));
        self.aliased(&letter).or_else(own)
    }

    /// oclif keeps long and short aliases in one table.
    fn aliased(&self, alias: &str) -> Option<(&str, &Flag)> {
        self.flag_where(|flag| flag.aliases.contains(alias) || flag.char_aliases.contains(alias))
    }

    fn flag_where(&self, wanted: impl Fn(&Flag) -> bool) -> Option<(&str, &Flag)> {
        self.flags.iter().find(|(_, flag)| wanted(flag)).map(|(name, flag)| (name.as_str(), flag))
    }
}

impl Arg {
    /// Whether a call fails without it.
    pub fn is_needed(&self) -> bool {
        // oclif applies `false`, but no other falsy default.
        let applied = |default: &Value| is_truthy(default) || default.is_boolean();
        self.required && !self.default.as_ref().is_some_and(applied)
    }
}

impl Flag {
    pub fn is_switch(&self) -> bool {
        self.r#type == Some(Kind::Boolean)
    }

    pub fn has_default(&self) -> bool {
        self.default.is_some() || self.computed_default
    }

    /// Whether a call fails without it, unless its environment variable is set.
    pub fn is_needed(&self) -> bool {
        self.required && !self.has_default()
    }

    /// The delimiter that oclif splits its values at.
    pub fn splits_at(&self) -> Option<&str> {
        self.delimiter.as_deref().filter(|delimiter| self.multiple && !delimiter.is_empty())
    }
}

/// JavaScript's idea of true.
pub(super) fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(value) => *value,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(_) | Value::Object(_) => true,
    }
}
