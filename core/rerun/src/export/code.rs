//! Spelling values and calls in JavaScript, Python and the shell, so that text stays text.

use serde_json::Value;
use tabhand_base::text::{one_line, quote};

use crate::{
    plan::Step,
    variation::{Piece, is_random, pieces},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    JavaScript,
    Python,
}

/// An option's camelCase name, and the code for its value.
pub(super) type Named<'a> = (&'a str, String);

/// A part of a text that a step enters.
pub(super) enum Span<'a> {
    Text(&'a str),
    Variable(&'a str),
}

/// `text` cut at the names of the variables that `step` enters for its parameter `key`.
pub(super) fn spans<'a>(step: &'a Step, key: &str, mut text: &'a str) -> Vec<Span<'a>> {
    let names = step.input.iter().filter(|it| it.key == key).flat_map(|it| &it.variables);
    let mut spans = Vec::new();
    let find = |text: &str, name: &'a String| Some((text.find(&format!("{{{{{name}}}}}"))?, name));
    while let Some((at, name)) = names.clone().filter_map(|name| find(text, name)).min() {
        spans.extend([Span::Text(&text[..at]), Span::Variable(name)]);
        text = &text[at + name.len() + 4..];
    }
    spans.push(Span::Text(text));
    if spans.len() > 1 {
        spans.retain(|span| !matches!(span, Span::Text("")));
    }
    spans
}

/// `camelCase` in lower case, with `between` its words.
pub(super) fn parted(name: &str, between: char) -> String {
    let parted =
        name.chars().flat_map(|c| c.is_uppercase().then_some(between).into_iter().chain([c]));
    parted.collect::<String>().to_lowercase()
}

/// A regular expression that both languages read alike, and that has no quote and no slash of its own.
pub(super) fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        c if c.is_whitespace() => r"\s*".to_owned(),
        '"' => r"\x22".to_owned(),
        c if r"\^$.|?*+()[]{}/".contains(c) => format!("\\{c}"),
        c if one_line(&c.to_string()).len() > c.len_utf8() => format!("\\u{:04x}", u32::from(c)),
        c => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// A regular expression for a text whose times and ids may differ, unless it has none. An id that
/// isn't random is let differ only if `all_ids`.
pub(super) fn loose(text: &str, all_ids: bool) -> Option<String> {
    let mut varies = false;
    let part = |piece| match piece {
        Piece::Id(id) if !all_ids && !is_random(id) => escaped(id),
        Piece::Fixed(text) => escaped(text),
        Piece::Time(_) | Piece::Id(_) => {
            varies = true;
            if matches!(piece, Piece::Time(_)) { ".+" } else { r"[\w-]+" }.to_owned()
        }
    };
    let pattern: String = pieces(text, "").into_iter().map(part).collect();
    varies.then_some(pattern)
}

impl Language {
    pub fn pick<T>(self, javascript: T, python: T) -> T {
        if self == Self::JavaScript { javascript } else { python }
    }

    pub fn name(self, camel: &str) -> String {
        self.pick(camel.to_owned(), parted(camel, '_'))
    }

    pub fn flag(self, on: bool) -> String {
        if on { self.pick("true", "True") } else { self.pick("false", "False") }.to_owned()
    }

    /// A pattern that ignores case.
    pub fn pattern(self, source: &str) -> String {
        self.pick(format!("/{source}/i"), format!("re.compile(r\"{source}\", re.I)"))
    }

    pub fn value(self, value: &Value) -> String {
        match value {
            Value::String(text) => quote(text),
            Value::Bool(on) => self.flag(*on),
            Value::Array(items) => list(items.iter().map(|item| self.value(item))),
            Value::Number(number) => number.to_string(),
            Value::Null | Value::Object(_) => self.pick("undefined", "None").to_owned(),
        }
    }

    /// A step's parameter, with its passwords from the variables of their names.
    pub fn parameter(self, step: &Step, key: &str, value: &Value) -> String {
        let Value::String(text) = value else { return self.value(value) };
        let spell = |span| match span {
            Span::Text(text) => quote(text),
            Span::Variable(name) => constant(name),
        };
        spans(step, key, text).into_iter().map(spell).collect::<Vec<_>>().join(" + ")
    }

    /// An object that is one argument in both languages.
    pub fn object(self, keys: &[Named]) -> String {
        let key = |(key, value): &Named| {
            self.pick(format!("{key}: {value}"), format!("\"{key}\": {value}"))
        };
        let keys = keys.iter().map(key).collect::<Vec<_>>().join(", ");
        self.pick(format!("{{ {keys} }}"), format!("{{{keys}}}"))
    }

    /// The options are an object in JavaScript, and keywords in Python.
    pub fn call(
        self,
        receiver: &str,
        method: &str,
        arguments: &[String],
        options: &[Named],
    ) -> String {
        let mut all = arguments.to_vec();
        match self {
            Self::JavaScript => all.extend((!options.is_empty()).then(|| self.object(options))),
            Self::Python => {
                all.extend(options.iter().map(|(key, it)| format!("{}={it}", self.name(key))))
            }
        }
        format!("{receiver}.{}({})", self.name(method), all.join(", "))
    }

    /// What is a call with no arguments in JavaScript, and a property in Python.
    pub fn getter(self, receiver: &str, name: &str) -> String {
        format!("{receiver}.{}{}", self.name(name), self.pick("()", ""))
    }

    pub fn awaited(self, call: &str) -> String {
        self.pick(format!("await {call};"), call.to_owned())
    }

    pub fn assign(self, name: &str, value: &str) -> String {
        self.pick(format!("const {name} = {value};"), format!("{name} = {value}"))
    }

    /// The lines that read a variable, and fail at once if it isn't set.
    pub fn variable(self, name: &str) -> Vec<String> {
        let (own, quoted) = (constant(name), quote(name));
        match self {
            Self::JavaScript => vec![
                format!("const {own} = process.env[{quoted}];"),
                format!(
                    "if (!{own}) throw new Error({});",
                    quote(&format!("Set {name} in the environment"))
                ),
            ],
            Self::Python => vec![format!("{own} = os.environ[{quoted}]")],
        }
    }
}

/// A name in capitals, which no keyword and no other name of the program is.
pub(super) fn constant(name: &str) -> String {
    let name: String = name
        .chars()
        .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' })
        .collect();
    if name.starts_with(char::is_alphabetic) { name } else { format!("SECRET_{name}") }
}

pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

/// One word of a shell command. What a terminal would obey is made by `printf`.
pub(super) fn shell_word(text: &str) -> String {
    if !text.is_empty()
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "@/._-=:,+".contains(c))
    {
        return text.to_owned();
    }
    let spell = |c: char| match c {
        '\'' => r"'\''".to_owned(),
        '\n' | '\t' => c.to_string(),
        c if one_line(&c.to_string()).len() > c.len_utf8() => {
            let octal: String = c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect();
            format!("'\"$(printf '{octal}')\"'")
        }
        c => c.to_string(),
    };
    format!("'{}'", text.chars().map(spell).collect::<String>())
}

/// Indents each line that isn't empty, and joins them.
pub(super) fn block(lines: &[String], indent: &str) -> String {
    let line =
        |line: &String| if line.is_empty() { "\n".to_owned() } else { format!("{indent}{line}\n") };
    lines.iter().map(line).collect()
}
