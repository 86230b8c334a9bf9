//! Which option a caller means.

use tabhand_base::typed::comparable;
use tabhand_driver::page::script::SelectOption;

use crate::commands::prelude::*;

/// How many options an error lists.
const LISTED: usize = 30;

/// The option whose value or label is `word`. `value=`, `label=` and `index=` settle a tie.
pub(super) fn pick(options: &[SelectOption], word: &str) -> Result<usize> {
    choose(options, word, false)
}

/// As [`pick`], or failing that the only option whose label begins with `word`.
pub(super) fn pick_by_prefix(options: &[SelectOption], word: &str) -> Result<usize> {
    choose(options, word, true)
}

/// The text to look for among labels, unless `word` names an option by its place.
pub(super) fn label_in(word: &str) -> Option<&str> {
    match word.split_once('=') {
        Some(("index", _)) => None,
        Some(("value" | "label", label)) => Some(label),
        _ => Some(word),
    }
}

pub(super) fn begins_with(option: &SelectOption, start: &str) -> bool {
    let start = comparable(start).to_lowercase();
    !start.is_empty() && comparable(&option.label).to_lowercase().starts_with(&start)
}

fn choose(options: &[SelectOption], word: &str, by_prefix: bool) -> Result<usize> {
    let label = comparable(word);
    type Test<'a> = &'a dyn Fn(usize, &SelectOption) -> bool;
    let tests: [Test; 4] = [
        &|_, option| option.value == word || comparable(&option.label) == label,
        &|index, option| match word.split_once('=') {
            Some(("value", value)) => option.value == value,
            Some(("label", label)) => comparable(&option.label) == comparable(label),
            Some(("index", wanted)) => wanted.parse() == Ok(index),
            _ => false,
        },
        &|_, option| comparable(&option.label).to_lowercase() == label.to_lowercase(),
        &|_, option| by_prefix && begins_with(option, word),
    ];
    let matching =
        |test: &Test| (0..options.len()).filter(|&at| test(at, &options[at])).collect::<Vec<_>>();
    let found = tests.iter().map(matching).find(|found| !found.is_empty()).unwrap_or_default();
    let listing = |indices: Vec<usize>| {
        let entry = |&at: &usize| {
            let SelectOption { value, label, .. } = &options[at];
            let value = if value == label {
                String::new()
            } else {
                format!(" value={}", quote(&clip(value, 60)))
            };
            format!("\n  index={at} {}{value}", quote(&clip(label, 60)))
        };
        let more =
            (indices.len() > LISTED).then(|| format!("\n  and {} more", indices.len() - LISTED));
        indices.iter().take(LISTED).map(entry).chain(more).collect::<String>()
    };
    let shown = quote(&clip(word, 60));
    match found[..] {
        [only] if options[only].disabled => {
            Err(Error::new(Code::NotActionable, format!("the option {shown} is disabled"))
                .with_hint("Choose another."))
        }
        [only] => Ok(only),
        [] => {
            let near = text::nearest(word, options.iter().map(|option| option.label.as_str()));
            Err(Error::new(
                Code::NotFound,
                format!(
                    "there is no option {shown}; the options are:{}",
                    listing((0..options.len()).collect())
                ),
            )
            .with_hint(
                near.map_or("Name one by its label or value.".to_owned(), |near| {
                    format!("Did you mean {}?", quote(near))
                }),
            ))
        }
        _ => Err(Error::new(
            Code::Ambiguous,
            format!("{shown} names {} options:{}", found.len(), listing(found.clone())),
        )
        .with_hint("Name one with index=…, value=… or label=….")),
    }
}
