//! Sorts a command's words into flags and arguments, as `@oclif/core`'s parser does.

use std::collections::{HashMap, VecDeque};

use tabhand_base::Result;

use super::{
    dashed, delimiter, invalid,
    model::{Arg, Flag, Shape},
};

/// What a call gives a command, defaults aside.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Values {
    /// Each declared argument's values, in the command's order. An absent one has none.
    pub args: Vec<Vec<String>>,
    /// Positionals beyond those.
    pub rest: Vec<String>,
    /// Flags under their own names, in the order given.
    pub flags: Vec<(String, Given)>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Given {
    Switch(bool),
    Words(Vec<String>),
}

impl Values {
    pub fn flag(&self, name: &str) -> Option<&Given> {
        self.flags.iter().find(|(own, _)| own == name).map(|(_, given)| given)
    }

    pub fn positionals(&self) -> impl Iterator<Item = &String> {
        self.args.iter().flatten().chain(&self.rest)
    }
}

/// The outcome of parsing, before any rule is checked.
#[derive(Default)]
pub(super) struct Reading {
    pub values: Values,
    /// Each unknown flag, with the word after it.
    pub unknown: Vec<(String, Option<String>)>,
}

pub(super) fn read(shape: &Shape, tokens: &[String]) -> Result<Reading> {
    let queue = tokens.iter().cloned().collect();
    let mut parser = Parser { shape, queue, greedy: None, reading: Reading::default() };
    let (mut positionals, mut dashes_at) = (Vec::new(), None);
    while let Some(token) = parser.queue.pop_front() {
        if token == "--" {
            if shape.passes_dashes {
                dashes_at.get_or_insert(positionals.len());
            } else {
                positionals.extend(parser.queue.drain(..));
            }
            continue;
        }
        if token.starts_with('-') && token != "-" {
            if parser.flag(&token)? {
                continue;
            }
            if !shape.passes_dashes && !token[1..].starts_with(|c: char| c.is_ascii_digit()) {
                parser.reading.unknown.push((token, parser.queue.front().cloned()));
                continue;
            }
        }
        match parser.greedy {
            Some((name, flag)) => parser.add_word(name, flag, token),
            None => positionals.push(token),
        }
    }
    let mut reading = parser.reading;
    let (args, mut rest) = assign(shape, positionals);
    // A `--` that is passed through fills no argument, but counts once among the rest.
    let is_filled = |(arg, words): (&Arg, &Vec<_>)| !words.is_empty() || arg.default.is_some();
    let counts = shape.args.iter().all(|arg| !arg.multiple)
        && (shape.takes_rest || shape.args.iter().zip(&args).all(is_filled));
    if let Some(at) = dashes_at.filter(|_| counts) {
        rest.insert(at.saturating_sub(args.len()), "--".to_owned());
    }
    (reading.values.args, reading.values.rest) = (args, rest);
    Ok(reading)
}

/// Deals positionals out to the arguments. Those after a variadic one are filled from the end.
pub(super) fn assign<T>(shape: &Shape, positionals: Vec<T>) -> (Vec<Vec<T>>, Vec<T>) {
    let mut left = VecDeque::from(positionals);
    let mut args: Vec<Vec<T>> = shape.args.iter().map(|_| Vec::new()).collect();
    let variadic = shape.args.iter().position(|arg| arg.multiple).unwrap_or(args.len());
    let (before, after) = args.split_at_mut(variadic);
    before.iter_mut().for_each(|arg| arg.extend(left.pop_front()));
    if let Some((many, after)) = after.split_first_mut() {
        after.iter_mut().rev().for_each(|arg| arg.extend(left.pop_back()));
        many.extend(left.drain(..));
    }
    (args, left.into())
}

/// Whether the parser's `argv`, the only place where a command finds its undeclared positionals,
/// keeps their order. oclif sorts it by where each word first occurs among `tokens`.
pub(super) fn keeps_order(values: &Values, tokens: &[String]) -> bool {
    let first: HashMap<_, _> =
        tokens.iter().enumerate().rev().map(|(at, token)| (token, at)).collect();
    let mut sorted: Vec<_> = values.positionals().collect();
    sorted.sort_by_key(|word| first.get(word));
    sorted.into_iter().rev().zip(values.rest.iter().rev()).all(|(read, given)| read == given)
}

/// oclif looks flags up in a plain object, so it also finds what every object inherits.
const INHERITED: [&str; 12] = [
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
];

/// Whether oclif takes `word` for a flag, and so refuses it as a flag's value.
pub(super) fn looks_like_flag(shape: &Shape, word: &str) -> bool {
    shape.flag_at(word).is_some()
        || word.strip_prefix("--").is_some_and(|name| INHERITED.contains(&name))
}

struct Parser<'a> {
    shape: &'a Shape,
    queue: VecDeque<String>,
    /// The last option, if it takes several values. It swallows the positionals that follow.
    greedy: Option<(&'a str, &'a Flag)>,
    reading: Reading,
}

impl<'a> Parser<'a> {
    /// Consumes the flag in `token`, if there is one.
    fn flag(&mut self, token: &str) -> Result<bool> {
        if let Some((name, flag)) = self.shape.flag_at(token) {
            match token.strip_prefix("--") {
                Some(spelled) if flag.is_switch() => {
                    let negates = |rest: &str| rest == name || flag.aliases.contains(rest);
                    self.set_switch(name, !spelled.strip_prefix("no-").is_some_and(negates));
                }
                Some(_) => self.option(name, flag, None)?,
                None => self.letters(&token[1..])?,
            }
            return Ok(true);
        }
        match token.split_once('=') {
            Some((head, value)) if looks_like_flag(self.shape, head) => {
                self.queue.push_front(value.to_owned());
                self.flag(head)
            }
            _ if self.shape.passes_dashes && looks_like_flag(self.shape, token) => {
                self.reading.unknown.push((token.to_owned(), None));
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Consumes short flags that share a dash, as in `-vq` and `-vnfoo`.
    fn letters(&mut self, letters: &str) -> Result<()> {
        for (at, letter) in letters.char_indices() {
            let rest = &letters[at + letter.len_utf8()..];
            match self.shape.flag_lettered(letter) {
                Some((name, flag)) if flag.is_switch() => self.set_switch(name, true),
                Some((name, flag)) => {
                    let attached = rest.strip_prefix('=').unwrap_or(rest).to_owned();
                    return self.option(name, flag, (!rest.is_empty()).then_some(attached));
                }
                None => {
                    self.queue.push_front(format!("-{}", &letters[at..]));
                    break;
                }
            }
        }
        Ok(())
    }

    fn option(&mut self, name: &'a str, flag: &'a Flag, attached: Option<String>) -> Result<()> {
        if !flag.multiple && self.reading.values.flag(name).is_some() {
            return Err(invalid(format!("{} is given twice", dashed(name)))
                .with_hint("It takes one value."));
        }
        let word = attached.or_else(|| self.queue.pop_front());
        let word = word.filter(|word| !looks_like_flag(self.shape, word)).ok_or_else(|| {
            invalid(format!("{} needs a value", dashed(name))).with_hint(
                "Put one after it. oclif takes no value that looks like a flag it knows.",
            )
        })?;
        self.greedy = flag.multiple.then_some((name, flag));
        self.add_word(name, flag, word);
        Ok(())
    }

    fn add_word(&mut self, name: &str, flag: &Flag, word: String) {
        let words = match flag.splits_at().filter(|at| delimiter::is_plain(at)) {
            Some(at) => delimiter::split(&word, at),
            None => vec![word],
        };
        let flags = &mut self.reading.values.flags;
        match flags.iter_mut().find(|(own, _)| own == name) {
            Some((_, Given::Words(earlier))) => earlier.extend(words),
            _ => flags.push((name.to_owned(), Given::Words(words))),
        }
    }

    fn set_switch(&mut self, name: &str, on: bool) {
        let flags = &mut self.reading.values.flags;
        flags.retain(|(own, _)| own != name);
        flags.push((name.to_owned(), Given::Switch(on)));
    }
}
