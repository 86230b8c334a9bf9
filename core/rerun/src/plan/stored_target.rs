//! A step's targets: as the run describes them or, in a run that doesn't, from its stored page.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use tabhand_grade::run::journal::Call;

use crate::{
    outline::{Outline, folded, unquote},
    target::{By, Element, Spot, Target, Way, describe},
};

pub(super) fn all(
    call: &Call,
    params: &Map<String, Value>,
    page: &Outline,
) -> BTreeMap<String, Target> {
    let described = call.targets.iter().flatten().filter_map(|(key, target)| {
        let target: Target = tabhand_base::json::read(target).ok()?;
        let key = if key == "path" { "selector" } else { key };
        let line = target.line.filter(|line| *line < page.lines.len());
        (!target.ways.is_empty()).then(|| (key.to_owned(), Target { line, ..target }))
    });
    let mut targets: BTreeMap<_, _> = described.collect();
    for key in ["selector", "from", "to"] {
        if let Some(given) = params.get(key).and_then(Value::as_str) {
            targets.entry(key.to_owned()).or_insert_with(|| from_page(given.trim(), page));
        }
    }
    targets
}

/// Whether a target holds a ref, which means nothing in another session.
pub fn has_ref(given: &str) -> bool {
    given.split(">>").any(|step| step.trim_start().starts_with("@e"))
}

fn from_page(given: &str, page: &Outline) -> Target {
    let unknown = Target { name: given.to_owned(), ..Target::default() };
    let (first, rest) = given.split_at(given.find([' ', '/', '>']).unwrap_or(given.len()));
    let line = match (first.starts_with("@e"), has_ref(given)) {
        (true, _) if has_ref(rest) => return unknown,
        (true, _) => page.lines.iter().position(|line| line.reference.as_deref() == Some(first)),
        (false, true) => return unknown,
        (false, false) => only_match(given, page),
    };
    let Some(line) = line else {
        let way = Way::new(By::Selector { selector: given.into() }, Vec::new(), false);
        return if has_ref(given) {
            unknown
        } else {
            Target { ways: vec![way], ..Target::default() }
        };
    };
    let element =
        Element { spot: Spot::on_line(page, line), attributes: Vec::new(), selector: None };
    let clues = element.clues(page).into_iter();
    let clues = clues.filter_map(|(by, is_last_resort)| {
        Some((by.clone(), is_last_resort, by.spots(page).ok()?))
    });
    let rest = if first.starts_with("@e") { rest.to_owned() } else { String::new() };
    Target { rest, ..describe(page, &element.spot, clues.collect()) }
}

/// The line that a target such as `role=button[name="Save"]` names.
fn only_match(given: &str, page: &Outline) -> Option<usize> {
    let (role, rest) = given.strip_prefix("role=")?.split_once("[name=")?;
    let (name, _) = unquote(rest).filter(|(_, rest)| *rest == "]")?;
    let fits =
        |at: &usize| page.lines[*at].role == role && folded(&page.lines[*at].name) == folded(&name);
    let mut found = (0..page.lines.len()).filter(fits);
    found.next().filter(|_| found.next().is_none())
}
