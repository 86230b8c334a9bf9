//! The checks that oclif makes after parsing: required, enumerated and related values.

use std::collections::BTreeMap;

use tabhand_base::{Result, text};

use super::{
    code, dashed, delimiter, invalid, listed,
    model::{Flag, Shape, is_truthy},
    parse::{Given, Values},
    suggest,
};

/// Environment variables. oclif takes a flag's value from its variable when an argv has none.
pub type Env = BTreeMap<String, String>;

/// Fails with everything that is wrong with `values`.
pub(super) fn check(shape: &Shape, values: &Values, env: &Env) -> Result<()> {
    check_declaration(shape)?;
    let mut rules = Rules { shape, values, env, faults: Vec::new(), hints: Vec::new() };
    rules.args();
    for (name, flag) in &shape.flags {
        rules.flag(name, flag);
    }
    if rules.faults.is_empty() {
        return Ok(());
    }
    let hint = if rules.hints.is_empty() { suggest::usage(shape) } else { rules.hints.join(" ") };
    Err(invalid(rules.faults.join("; ")).with_hint(hint))
}

/// oclif refuses every call of a command whose arguments could be dealt out in two ways.
fn check_declaration(shape: &Shape) -> Result<()> {
    let sound = match shape.args.iter().filter(|arg| arg.multiple).count() {
        0 => shape.args.is_sorted_by_key(|arg| !arg.required),
        1 => shape.args.iter().all(|arg| arg.required || arg.multiple),
        _ => false,
    };
    if sound {
        return Ok(());
    }
    Err(invalid("oclif refuses every call, because the command's arguments are ambiguous")
        .with_hint(
            "The CLI must put required arguments first, or have one variadic among required ones.",
        ))
}

/// Where a flag's value comes from. `truthy` is JavaScript's view of that value.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Nowhere,
    Default { truthy: bool },
    Caller { truthy: bool },
}

struct Rules<'a> {
    shape: &'a Shape,
    values: &'a Values,
    env: &'a Env,
    faults: Vec<String>,
    hints: Vec<String>,
}

impl<'a> Rules<'a> {
    fn args(&mut self) {
        for (arg, words) in self.shape.args.iter().zip(&self.values.args) {
            let name = format!("argument {}", code(&arg.name));
            if words.is_empty() && arg.is_needed() {
                self.faults.push(format!("{name} is required"));
            }
            self.choices(&name, arg.options.as_deref(), words);
        }
        if let (false, Some(extra)) = (self.shape.takes_rest, self.values.rest.first()) {
            self.faults.push(format!("unexpected argument {}", code(extra)));
        }
    }

    fn flag(&mut self, name: &str, flag: &'a Flag) {
        let shown = dashed(name);
        match (self.values.flag(name), self.variable(flag)) {
            (Some(Given::Words(words)), _) if flag.splits_at().is_none_or(delimiter::is_plain) => {
                self.choices(&shown, flag.options.as_deref(), words);
            }
            (None, Some((variable, word))) => {
                let shown = format!("{shown} (from {})", code(variable));
                self.choices(&shown, flag.options.as_deref(), std::slice::from_ref(word));
            }
            _ => {}
        }
        match self.source(name) {
            Source::Nowhere if flag.required => {
                self.faults.push(format!("{shown} is required"));
                self.hints.extend(flag.env.as_ref().map(|variable| {
                    format!("Give {shown}, or an environment that sets {}.", code(variable))
                }));
            }
            Source::Nowhere => {}
            Source::Default { .. } => self.needs(&shown, flag),
            Source::Caller { .. } => {
                self.needs(&shown, flag);
                self.excludes(name, flag);
            }
        }
    }

    fn choices(&mut self, what: &str, options: Option<&[String]>, words: &[String]) {
        let Some(options) = options else { return };
        if let Some(word) = words.iter().find(|word| !options.contains(word)) {
            let allowed = listed(options.iter().map(|option| code(option)), "or");
            self.faults.push(format!("{what} must be {allowed}, not {}", code(word)));
            let near = text::nearest(word, options.iter().map(String::as_str));
            self.hints.extend(near.map(|near| format!("Did you mean {}?", code(near))));
        }
    }

    /// A defaulted flag counts as present here.
    fn needs(&mut self, shown: &str, flag: &Flag) {
        let missing = flag.depends_on.iter().filter(|other| self.source(other) == Source::Nowhere);
        let missing: Vec<_> = missing.map(|other| dashed(other)).collect();
        if !missing.is_empty() {
            self.faults.push(format!("{shown} needs {}", listed(missing, "and")));
        }
        for others in &flag.some_of {
            let truthy = |other: &String| match self.source(other) {
                Source::Nowhere => false,
                Source::Default { truthy } | Source::Caller { truthy } => truthy,
            };
            if !others.iter().any(truthy) {
                let others = listed(others.iter().map(|other| dashed(other)), "or");
                self.faults.push(format!("{shown} needs {others}"));
            }
        }
    }

    /// A defaulted flag counts as absent here.
    fn excludes(&mut self, name: &str, flag: &Flag) {
        for other in self.shape.flags.keys() {
            let outside = flag.combinable.as_ref().is_some_and(|set| !set.contains(other));
            let refused = flag.exclusive.contains(other) || (outside && other != name);
            if refused && matches!(self.source(other), Source::Caller { .. }) {
                // Exclusion is often declared on both flags, and is one fault.
                let (a, b) = (name.min(other), name.max(other));
                let fault = format!("{} can't go with {}", self.named(a), self.named(b));
                if !self.faults.contains(&fault) {
                    self.faults.push(fault);
                }
            }
        }
    }

    /// A flag, with the variable that sets it if the call doesn't.
    fn named(&self, name: &str) -> String {
        let variable = self.shape.flags.get(name).and_then(|flag| self.variable(flag));
        match (self.values.flag(name), variable) {
            (None, Some((variable, _))) => format!("{} (from {})", dashed(name), code(variable)),
            _ => dashed(name),
        }
    }

    fn source(&self, name: &str) -> Source {
        let Some(flag) = self.shape.flags.get(name) else { return Source::Nowhere };
        match (self.values.flag(name), self.variable(flag)) {
            (Some(Given::Switch(on)), _) => Source::Caller { truthy: *on },
            (Some(Given::Words(words)), _) => Source::Caller {
                truthy: flag.multiple || words.iter().any(|word| !word.is_empty()),
            },
            (None, Some((_, word))) => Source::Caller { truthy: !flag.is_switch() || is_yes(word) },
            (None, None) if flag.has_default() => {
                Source::Default { truthy: flag.default.as_ref().is_none_or(is_truthy) }
            }
            (None, None) => Source::Nowhere,
        }
    }

    fn variable(&self, flag: &Flag) -> Option<(&'a String, &'a String)> {
        self.env.get_key_value(flag.env.as_ref()?).filter(|(_, word)| !word.is_empty())
    }
}

/// How oclif reads a boolean flag's environment variable.
pub(super) fn is_yes(word: &str) -> bool {
    ["1", "true", "y", "yes"].iter().any(|yes| word.eq_ignore_ascii_case(yes))
}
