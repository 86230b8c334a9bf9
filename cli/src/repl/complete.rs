//! Completing commands, flags and their choices from the tables, and paths from the live page.

use serde_json::Value;
use tabhand_core::spec::{CommandSpec, Group, Kind, Param};

use super::line::{shortcuts, spelled_out};
use crate::args::{self, flag_name};

/// A longer label is a sentence, which nobody types.
const LONGEST_LABEL: usize = 60;

/// Where the last word of `typed` starts, and what could stand there. `entries` lists a directory.
pub(super) fn complete(
    typed: &str,
    specs: &[CommandSpec],
    entries: impl Fn(&str) -> Vec<Value>,
) -> (usize, Vec<String>) {
    let start = word_start(typed);
    let closed =
        ["", "'", "\""].iter().find_map(|end| args::split(&[&typed[start..], end].concat()).ok());
    let word = closed.and_then(|mut words| words.pop()).unwrap_or_default();
    let mut before = spelled_out(args::split(&typed[..start]).unwrap_or_default()).1;
    if before.first().is_some_and(|first| first == "help") {
        before.remove(0);
    }
    let named = |spec: &&CommandSpec| {
        spec.row
            .name
            .split(' ')
            .enumerate()
            .all(|(at, own)| before.get(at).is_some_and(|it| it == own))
    };
    let words = match specs.iter().find(named) {
        None => command_words(&before, specs),
        Some(spec) if word.starts_with('-') => {
            let flags =
                spec.params.iter().filter(|it| !it.positional).map(|it| flag_name(&it.name));
            flags.chain(["json".into(), "help".into()]).map(|flag| format!("--{flag}")).collect()
        }
        Some(spec) => match param_at(spec, &before[spec.row.name.split(' ').count()..]) {
            Some(param) if takes_path(spec, param, &word) => return (start, paths(&word, entries)),
            param => param.map(|param| param.choices.clone()).unwrap_or_default(),
        },
    };
    let mut words: Vec<_> =
        words.into_iter().filter(|it| it.starts_with(&word)).map(|it| it + " ").collect();
    words.sort();
    words.dedup();
    (start, words)
}

/// After the last space that no quote or backslash holds.
fn word_start(typed: &str) -> usize {
    let ends_word = |at: &usize| {
        let count = |text: &str| args::split(text).map(|words| words.len()).ok();
        let before = count(&typed[..*at]);
        before.is_some() && count(&format!("{}x", &typed[..*at])) > before
    };
    typed.rmatch_indices([' ', '\t']).map(|(at, _)| at + 1).find(ends_word).unwrap_or(0)
}

fn command_words(before: &[String], specs: &[CommandSpec]) -> Vec<String> {
    let next = specs.iter().filter_map(|spec| {
        let mut own = spec.row.name.split(' ');
        before.iter().all(|word| own.next() == Some(word)).then(|| own.next())?
    });
    let own = shortcuts().into_iter().chain(["help", "quit", "exit"]).filter(|_| before.is_empty());
    next.chain(own).filter(|word| *word != "repl").map(str::to_owned).collect()
}

/// The parameter that the word after `given` is for.
fn param_at<'a>(spec: &'a CommandSpec, given: &[String]) -> Option<&'a Param> {
    let (mut positionals, mut flag) = (spec.params.iter().filter(|it| it.positional), None);
    for word in given {
        if flag.take().is_some() {
            continue;
        }
        if !word.starts_with('-') {
            positionals.next();
        }
        flag = spec.params.iter().filter(|it| it.kind != Kind::Boolean).find(|it| {
            *word == format!("--{}", flag_name(&it.name))
                || it.short.is_some_and(|short| *word == format!("-{short}"))
        });
    }
    flag.or_else(|| positionals.next())
}

fn takes_path(spec: &CommandSpec, param: &Param, word: &str) -> bool {
    match param.name.as_str() {
        "path" => spec.row.group == Group::Shell,
        "selector" | "from" | "to" => word.starts_with(['/', '.', '@']) && word.contains('/'),
        _ => false,
    }
}

/// The entries whose segments start as `word` ends or, failing that, those whose labels do.
fn paths(word: &str, entries: impl Fn(&str) -> Vec<Value>) -> Vec<String> {
    let (directory, begun) = word.split_at(word.rfind('/').map_or(0, |slash| slash + 1));
    let entries = entries(directory);
    let spelled = |key: &str| -> Vec<_> {
        let spell = |entry: &Value| {
            let name = entry[key].as_str().filter(|name| name.starts_with(begun))?;
            let plain =
                name.chars().count() <= LONGEST_LABEL && tabhand_core::printable(name) == name;
            let end = if entry["children"] == 0 { " " } else { "/" };
            (plain && !name.contains(['\n', '\t']))
                .then(|| escaped(&[directory, name].concat()) + end)
        };
        entries.iter().filter_map(spell).collect()
    };
    Some(spelled("name")).filter(|found| !found.is_empty()).unwrap_or_else(|| spelled("label"))
}

fn escaped(word: &str) -> String {
    let special = |c| matches!(c, ' ' | '\'' | '"' | '\\');
    word.chars().flat_map(|c| special(c).then_some('\\').into_iter().chain([c])).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_word_is_completed_by_what_it_is_for() {
        let specs = args::Catalog(crate::local::LOCALS).all_specs();
        let entries = |directory: &str| match directory {
            "" | "/" => vec![json!({"name": "main", "label": "", "children": 2})],
            _ => vec![
                json!({"name": "button[0]", "label": "Don't go", "children": 0}),
                json!({"name": "link[0]", "label": "Do\u{1b}[2J", "children": 0}),
            ],
        };
        for (typed, completed) in [
            ("snap", &["snapshot "][..]),
            ("gre", &["grep "]),
            ("help page re", &["help page reload "]),
            ("--json fs c", &["--json fs cat ", "--json fs cd "]),
            ("ls --rec", &["ls --recursive "]),
            ("table --format c", &["table --format csv "]),
            ("ls -n 3 -l ", &["ls -n 3 -l main/"]),
            ("grep 'a b' /m", &["grep 'a b' /main/"]),
            ("click /main/b", &["click /main/button[0] "]),
            ("act click main/Do", &[r"act click main/Don\'t\ go "]),
            ("cat \"main/Don't g", &[r"cat main/Don\'t\ go "]),
            (r"cat main/Don\'t\ ", &[r"cat main/Don\'t\ go "]),
            ("grep m", &[]),
            ("click m", &[]),
            ("screenshot --path /m", &[]),
        ] {
            let (start, words) = complete(typed, &specs, entries);
            let lines: Vec<_> = words.iter().map(|word| [&typed[..start], word].concat()).collect();
            assert_eq!(lines, completed, "{typed}");
        }
    }
}
