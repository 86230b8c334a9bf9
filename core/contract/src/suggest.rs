//! Advice on a mistake: the nearest command or flag, or what a command takes.

use tabhand_base::{Error, text};

use super::{
    code, dashed, listed,
    model::{Cli, Flag, Shape},
    route, shown,
};

/// Words that command lines use for the same thing.
const SYNONYMS: [&[&str]; 6] = [
    &["tab", "page"],
    &["list", "ls"],
    &["new", "create", "add"],
    &["delete", "remove", "rm"],
    &["open", "goto", "navigate"],
    &["stop", "quit", "exit"],
];

/// Puts the command's name in front of an error about one of its calls.
pub(super) fn within(cli: &Cli, id: &str, mut error: Error) -> Error {
    error.message = format!("{}: {}", shown(&cli.spelled(id)), error.message);
    error
}

/// What a command takes, as a sentence.
pub(super) fn usage(shape: &Shape) -> String {
    let args = shape.args.iter().map(|arg| {
        let name = shown(&arg.name) + if arg.multiple { "…" } else { "" };
        if arg.is_needed() { format!("<{name}>") } else { format!("[{name}]") }
    });
    let args: Vec<_> = args.chain(shape.takes_rest.then(|| "…".to_owned())).collect();
    let args = if args.is_empty() { "no arguments".to_owned() } else { args.join(" ") };
    let flags = shape.flags.iter().filter(|(_, flag)| !flag.hidden);
    match flags.map(|(name, _)| shown(&format!("--{name}"))).collect::<Vec<_>>().join(" ") {
        flags if flags.is_empty() => format!("It takes {args} and no flags."),
        flags => format!("It takes {args} and the flags {flags}."),
    }
}

/// How many of `words` were meant as a command's name: a known topic, and the word after it.
pub(super) fn name_length(cli: &Cli, words: &[String]) -> usize {
    let plain = words.iter().take_while(|word| !word.starts_with('-')).count();
    let is_topic = |length: &usize| {
        let topic = words[..*length].join(":");
        cli.names().any(|(id, _)| route::is_within(id, &topic))
    };
    ((1..=plain).take_while(is_topic).count() + 1).min(plain)
}

/// Advice on `words`, which start with no known command. `fits` says whether a command would
/// accept the words after the name.
pub(super) fn command(
    cli: &Cli,
    words: &[String],
    fits: impl Fn(&Shape, &[String]) -> bool,
) -> String {
    let joined = |length: usize| text::clip(&words[..length].join(":"), 100);
    let length = name_length(cli, words);
    let name = joined(length);
    let topic = |topic: &str| {
        let under = cli.commands.iter().filter(|(id, _)| route::is_within(id, topic));
        let under = under.filter(|(_, shape)| !shape.hidden).map(|(id, _)| code(&cli.spelled(id)));
        let under: Vec<_> = under.collect();
        (!under.is_empty()).then(|| format!("Its topic has {}.", listed(under, "and")))
    };
    if let Some((id, _)) = cli.command(&name) {
        return format!("Did you mean {}? It takes no more words.", code(&cli.spelled(id)));
    }
    // A misspelt topic hides how many of the words after it belong to the name.
    let plain = words.iter().take_while(|word| !word.starts_with('-')).count();
    let scored = (length..=plain.min(length + 2)).flat_map(|length| {
        let (given, fits) = (joined(length).to_lowercase(), &fits);
        cli.names().filter_map(move |(id, shape)| {
            let likeness = likeness(&given, &id.to_lowercase())?;
            let fit = if fits(shape, &words[length..]) { 0.6 } else { 0.0 };
            Some((likeness + fit - if shape.hidden { 0.1 } else { 0.0 }, id))
        })
    });
    let nearest = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    topic(&name)
        .or_else(|| nearest.map(|(_, id)| format!("Did you mean {}?", code(&cli.spelled(id)))))
        .or_else(|| words.iter().take(2).find_map(|word| as_flag(cli, word)))
        .or_else(|| topic(name.rsplit_once(':')?.0))
        .unwrap_or_else(|| {
            let visible = cli.commands.iter().filter(|(_, shape)| !shape.hidden);
            let mut heads: Vec<_> = visible.filter_map(|(id, _)| id.split(':').next()).collect();
            heads.dedup();
            format!("Commands start with {}.", listed(heads.into_iter().map(shown), "or"))
        })
}

/// From 0 to 1, how well the words of `given` and `id` match; `None` if it misses the last one.
fn likeness(given: &str, id: &str) -> Option<f64> {
    let parts: Vec<_> = given.split([':', '_', '-', '.']).collect();
    let likeness = |word: &str| {
        let synonyms = SYNONYMS.iter().filter(|set| set.contains(&word)).flat_map(|set| set.iter());
        let own = parts.iter().map(|part| strsim::normalized_damerau_levenshtein(part, word));
        let own = own.filter(|score| *score > 0.6).fold(0.0, f64::max);
        let mut names = synonyms.copied().chain([word]);
        let inside =
            names.any(|name| parts.contains(&name) || (name.len() > 2 && given.contains(name)));
        own.max(if inside { 0.9 } else { 0.0 })
    };
    let mut scores: Vec<_> = id.split([':', '_', '-']).map(likeness).collect();
    // A plural noun asks for a list of them.
    if let ([topic, last], true) = (&mut scores[..], id.ends_with(":list") && given.ends_with('s'))
    {
        *last = last.max(*topic);
    }
    let whole = strsim::normalized_damerau_levenshtein(given, id);
    let mean = scores.iter().sum::<f64>() / scores.len().max(parts.len()) as f64;
    let extends = given.len() > 2 && id.starts_with(given);
    (scores.last().is_some_and(|last| *last > 0.0) || whole >= 0.7 || extends)
        .then(|| mean.max(whole))
}

/// Advice on a former command or argument that is now a flag.
fn as_flag(cli: &Cli, word: &str) -> Option<String> {
    let count = cli.commands.values().filter(|shape| shape.flags.contains_key(word)).count();
    (count > 0).then(|| {
        format!("Did you mean the flag {}? Give it to each command that takes it.", dashed(word))
    })
}

/// A flag's token without any value after `=`, which may be a secret.
pub(super) fn flag_part(token: &str) -> &str {
    token.split_once('=').map_or(token, |(flag, _)| flag)
}

/// Advice on the unknown flag `token`, which `next` follows.
pub(super) fn flag(shape: &Shape, token: &str, next: Option<&str>) -> String {
    let value = token.split_once('=').map(|(_, value)| value).or(next);
    let token = flag_part(token);
    let name = token.trim_start_matches('-');
    if let Some(positive) = name.strip_prefix("no-").filter(|name| shape.has_switch(name)) {
        return match shape.flags[positive].allow_no {
            true => format!("Set {} to false.", code(positive)),
            false => format!("{} has no `--no-` form: leave the flag out.", dashed(positive)),
        };
    }
    let longer = shape.flags.iter().filter(|(own, _)| !name.is_empty() && own.starts_with(name));
    let longer: Vec<_> = longer.map(|(own, flag)| (suits(flag, value), own.as_str())).collect();
    let best = longer.iter().map(|(suits, _)| *suits).max();
    let mut near: Vec<_> =
        longer.iter().filter(|(suits, _)| Some(*suits) == best).map(|f| f.1).collect();
    if near.is_empty() && name.chars().count() > 1 {
        let close =
            |own: &&str| strsim::jaro_winkler(&text::clip(name, 100).to_lowercase(), own) > 0.8;
        near.extend(text::nearest(name, shape.flags.keys().map(String::as_str).filter(close)));
    }
    if !near.is_empty() {
        let near = listed(near.into_iter().map(dashed), "or");
        return format!("For {}, did you mean {near}?", code(token));
    }
    match shape.args.iter().find(|arg| arg.name == name) {
        Some(arg) => format!("{} is an argument, not a flag.", code(&arg.name)),
        None => usage(shape),
    }
}

/// How well `value`, the word after a flag, suits `flag`.
fn suits(flag: &Flag, value: Option<&str>) -> u8 {
    let Some(value) = value.filter(|value| !value.starts_with('-')) else {
        return flag.is_switch().into();
    };
    let numeric = flag.default.as_ref().is_some_and(serde_json::Value::is_number);
    match &flag.options {
        Some(options) if options.iter().any(|option| option == value) => 2,
        None if numeric && value.parse::<f64>().is_ok() => 2,
        _ => 1,
    }
}
