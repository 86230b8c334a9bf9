//! What a run enters, by the names of its fields, and giving it other values.

use std::collections::HashMap;

use serde_json::Value;
use tabhand_base::{Code, Error, Result, text};

use super::{FOCUS, Plan, Step};
use crate::{
    facts::MASK,
    outline::{Line, brief},
    signs::Kind,
    target::By,
};

/// A text that a step enters, a choice that it makes, or a file that it gives.
#[derive(Debug, Clone, Default)]
pub struct Input {
    /// Its parameter.
    pub key: String,
    /// What its field goes by. Messages use the first.
    names: Vec<String>,
    pub(crate) recorded: String,
    /// What is entered this time.
    pub(crate) text: String,
    /// The secrets that `recorded` names.
    secrets: Vec<String>,
    /// The environment variables that `text` names in braces, in an export.
    pub(crate) variables: Vec<String>,
}

/// A name as it is matched: `Password:`, `password *` and `PASSWORD` are one.
fn bare(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn braced(name: &str) -> String {
    format!("{{{{{name}}}}}")
}

impl Input {
    pub(super) fn of(
        step: &Step,
        enters: Option<&str>,
        secrets: Vec<String>,
        previous: Option<&Step>,
    ) -> Option<Self> {
        let text_of = |key: &str| match step.params.get(key)? {
            Value::Array(items) => {
                Some(items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(","))
            }
            other => other.as_str().map(str::to_owned),
        };
        let has_password = text_of("url").is_some_and(|url| url.contains(MASK));
        let key = match &*step.command {
            "press" => None,
            "select" => Some("value"),
            "upload" => Some("file"),
            _ => enters.or(has_password.then_some("url")),
        }?;
        // The text of a step that was cut off was never written down.
        let recorded =
            text_of(key).or((step.may_fail && !step.answers_dialog()).then(|| MASK.to_owned()))?;
        let mut names = field_names(step, &recorded);
        let prompts = previous.iter().flat_map(|it| &it.signs).filter(|_| step.answers_dialog());
        names.extend(prompts.rev().find_map(|sign| match &sign.kind {
            Kind::Dialog { message, .. } => Some(message.clone()),
            _ => None,
        }));
        names.extend(["name", "key"].into_iter().filter_map(text_of));
        // After a tab, the text goes to a field that nothing looked at.
        if recorded.contains(MASK) && recorded != MASK {
            names.clear();
        }
        names.retain(|name| !bare(name).is_empty());
        let fallback = match () {
            () if step.answers_dialog() => "prompt",
            () if recorded.contains(MASK) => "password",
            () => key,
        };
        names.push(fallback.to_owned());
        Some(Self {
            key: key.to_owned(),
            names,
            text: recorded.clone(),
            recorded,
            secrets,
            variables: Vec::new(),
        })
    }

    /// Whether what it enters must not be shown.
    pub fn is_hidden(&self) -> bool {
        self.recorded.contains(MASK) || !self.secrets.is_empty()
    }

    pub(crate) fn is_changed(&self) -> bool {
        !self.is_hidden() && self.text != self.recorded
    }

    /// The last name says only what kind of input it is, and serves when there is no better.
    fn answers_to(&self, name: &str) -> bool {
        let own = &self.names[..(self.names.len() - usize::from(!self.is_hidden())).max(1)];
        own.iter().chain(&self.secrets).any(|it| bare(it) == bare(name))
    }

    fn set(&mut self, name: &str, value: &str) {
        self.text = match self.secrets.iter().find(|it| bare(it) == bare(name)) {
            Some(secret) => self.text.replace(&braced(secret), value),
            None if self.recorded.contains(MASK) => self.recorded.replace(MASK, value),
            None => value.to_owned(),
        };
    }

    fn lacks_password(&self) -> bool {
        self.recorded.contains(MASK) && self.text == self.recorded
    }

    /// The secrets that it still names.
    fn named_secrets(&self) -> impl Iterator<Item = &String> {
        self.secrets.iter().filter(|name| self.text.contains(&braced(name)))
    }
}

/// The names of the field that a step fills.
fn field_names(step: &Step, entered: &str) -> Vec<String> {
    let target = step.targets.get("selector").or(step.targets.get(FOCUS));
    let mut names: Vec<_> = target.iter().map(|it| it.name.clone()).collect();
    if target.is_none_or(|it| it.role.is_empty()) {
        // A run that didn't describe its targets may still show which field it was.
        let is_password = |line: &&Line| entered == MASK && line.is("password");
        let has_it = |line: &&Line| line.value.as_deref() == Some(entered);
        let was_empty = |line: &&Line| {
            !step.before.lines.iter().any(|it| it.reference == line.reference && has_it(&it))
        };
        let filled = step.after.iter().flat_map(|it| &it.lines).filter(has_it).filter(was_empty);
        let passwords: Vec<_> = step.before.lines.iter().filter(is_password).collect();
        let only = passwords.first().copied().filter(|_| passwords.len() == 1);
        names.splice(
            ..0,
            filled
                .take(1)
                .chain(only)
                .map(|line| line.name.clone())
                .filter(|_| !step.answers_dialog()),
        );
    }
    names.extend(target.iter().flat_map(|it| &it.ways).filter_map(|way| match &way.by {
        By::TestId { value, .. } | By::Attribute { value, .. } => Some(value.clone()),
        By::Selector { selector } => Some(selector.clone()),
        By::Hint { hint, .. } => Some(hint.clone()),
        _ => None,
    }));
    names
}

impl Plan {
    fn inputs(&mut self) -> impl Iterator<Item = (usize, &mut Input)> {
        self.steps.iter_mut().filter_map(|step| Some((step.number, step.input.as_mut()?)))
    }

    /// Takes each `NAME=VALUE`. A name that is given several times gives its values in turn to the
    /// steps that fill that field.
    pub fn set(&mut self, given: &[String]) -> Result<()> {
        let mut by_name: Vec<(&str, Vec<&str>)> = Vec::new();
        for pair in given {
            // A field's name may have a `=` of its own.
            let mut splits = pair.match_indices('=').map(|(at, _)| (&pair[..at], &pair[at + 1..]));
            let known = splits.find(|(name, _)| self.inputs().any(|(_, it)| it.answers_to(name)));
            let (name, value) = known.ok_or_else(|| self.unknown_field(pair))?;
            match by_name.iter_mut().find(|(other, _)| bare(other) == bare(name)) {
                Some((_, values)) => values.push(value),
                None => by_name.push((name, vec![value])),
            }
        }
        for (name, values) in by_name {
            let mut inputs: Vec<_> = self.inputs().filter(|(_, it)| it.answers_to(name)).collect();
            if values.len() > 1 && values.len() != inputs.len() {
                let (name, steps, count) = (brief(name), inputs.len(), values.len());
                let message =
                    format!("{name} is set {count} times, and the run fills it in {steps} steps");
                return Err(Error::new(Code::Usage, message)
                    .with_hint("Give one value, or one for each step."));
            }
            inputs
                .iter_mut()
                .zip(values.iter().cycle())
                .for_each(|((_, it), value)| it.set(name, value));
        }
        self.write_inputs();
        Ok(())
    }

    /// It doesn't quote the value, which may be a password.
    fn unknown_field(&mut self, pair: &str) -> Error {
        let mut names: Vec<_> = self.inputs().map(|(_, it)| brief(&it.names[0])).collect();
        names.sort();
        names.dedup();
        let message = match pair.split_once('=') {
            Some((name, _)) => format!("the run fills no field named {}", brief(name)),
            None => "`set` takes NAME=VALUE".to_owned(),
        };
        let hint = match names.is_empty() {
            true => "The run enters nothing.".to_owned(),
            false => format!("Its fields are {}.", text::clip(&names.join(", "), 1000)),
        };
        Error::new(Code::Usage, message).with_hint(hint)
    }

    /// Fills masked passwords from the session's `secrets`, by their names, and fails if anything
    /// is still unknown.
    pub fn require_passwords(&mut self, secrets: &[String]) -> Result<()> {
        let masked = self.inputs().filter(|(_, it)| it.lacks_password());
        let mut fields: Vec<_> = masked.map(|(_, it)| bare(&it.names[0])).collect();
        fields.dedup();
        let mut lacking: Vec<(String, Vec<String>)> = Vec::new();
        for (number, input) in self.inputs() {
            let fitting = |fits: &dyn Fn(&str, &str) -> bool| {
                let is_its =
                    |secret: &&String| input.names.iter().any(|it| fits(&bare(secret), &bare(it)));
                let found: Vec<_> = secrets.iter().filter(is_its).collect();
                found.first().copied().filter(|_| found.len() == 1)
            };
            let only = secrets.first().filter(|_| secrets.len() == 1 && fields.len() == 1);
            let secret = fitting(&|it, name| it == name)
                .or(fitting(&|it, name| it.ends_with(name)))
                .or(only);
            // Only a field takes a secret's name.
            if let Some(secret) = secret.filter(|_| input.lacks_password() && input.key != "url") {
                input.text = input.recorded.replace(MASK, &braced(secret));
            }
            let unknown = input.named_secrets().filter(|name| !secrets.contains(name));
            for name in unknown.chain(input.names.first().filter(|_| input.lacks_password())) {
                match lacking.iter_mut().find(|(other, _)| other == name) {
                    Some((_, steps)) => steps.push(number.to_string()),
                    None => lacking.push((name.clone(), vec![number.to_string()])),
                }
            }
        }
        self.write_inputs();
        let Some((first, _)) = lacking.first() else { return Ok(()) };
        let describe = |(name, steps): &(String, Vec<String>)| {
            format!(
                "{} (step{} {})",
                brief(name),
                if steps.len() > 1 { "s" } else { "" },
                steps.join(", ")
            )
        };
        let all = lacking.iter().map(describe).collect::<Vec<_>>().join(", ");
        let example = tabhand_snapshot::line::argument(&format!(
            "{}=VALUE",
            first.trim_end_matches([':', '*', ' '])
        ));
        Err(Error::new(Code::Usage, format!("the run doesn't hold what was entered for {all}"))
            .with_hint(format!(
                "Give each with --set {example}, or in --secrets. No step was run."
            )))
    }

    /// Names an environment variable for each password and secret that is still unknown.
    pub(crate) fn read_passwords_from_environment(&mut self) {
        let mut counts = HashMap::<String, usize>::new();
        for (_, input) in self.inputs() {
            input.variables = input.named_secrets().cloned().collect();
            if input.lacks_password() {
                let words = input.names[0].split(|c: char| !c.is_ascii_alphanumeric());
                let name = words
                    .filter(|it| !it.is_empty())
                    .take(4)
                    .collect::<Vec<_>>()
                    .join("_")
                    .to_uppercase();
                // `PATH` or `USER` would be read without anyone having set it.
                let name = match name.starts_with(|c: char| c.is_ascii_alphabetic()) {
                    true if name.contains("PASSWORD") => name,
                    true => format!("{name}_SECRET"),
                    false => "PASSWORD".to_owned(),
                };
                let count = counts.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
                let name = if *count == 1 { name } else { format!("{name}_{count}") };
                input.text = input.recorded.replace(MASK, &braced(&name));
                input.variables.push(name);
            }
        }
        self.write_inputs();
    }

    fn write_inputs(&mut self) {
        for step in &mut self.steps {
            if let Some(input) = step.input.as_ref().filter(|it| it.text != it.recorded) {
                let is_list = step
                    .params
                    .get(&input.key)
                    .and_then(Value::as_array)
                    .is_some_and(|it| it.len() > 1);
                let value = if is_list {
                    input.text.split(',').collect()
                } else {
                    Value::from(&*input.text)
                };
                step.params.insert(input.key.clone(), value);
            }
        }
    }
}
