//! A value to look for, with its other spellings.

use std::ops::Range;

use super::{
    fold, hash,
    token::{self, Token, is_currency, tokens, trailing_sign},
};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A value. It matches whole words and whole numbers, whatever punctuation lies between them.
#[derive(Debug, Clone)]
pub(crate) struct Needle {
    /// The keys of each spelling. None is empty.
    spellings: Vec<Vec<u64>>,
    /// A price doesn't match a count.
    pub is_price: bool,
}

impl Needle {
    /// Exactly the words and numbers of `text`.
    pub fn phrase(text: &str) -> Self {
        Self::of([text.to_owned()])
    }

    /// `text` as a date, a price or a number if it is just that, and otherwise as a phrase.
    pub fn value(text: &str) -> Self {
        let read = tokens(text);
        if let Some((length, spellings)) = date(text, &read)
            && length == read.len()
        {
            return Self::of(spellings.into_iter().chain([text.to_owned()]));
        }
        let mut bare = read.iter().filter(|token| !is_currency_word(&text[token.range()]));
        match (bare.next(), bare.next()) {
            (Some(number), None) if number.is_number => {
                let is_price = read.len() > 1 || text.contains(is_currency);
                Self { is_price, ..Self::number(&text[number.range()]) }
            }
            _ => {
                let address = text.split_once("://").map_or(text, |(_, rest)| rest);
                Self::phrase(address.strip_prefix("www.").unwrap_or(address))
            }
        }
    }

    /// The same value, matched whether or not it is written as money.
    pub fn unpriced(self) -> Self {
        Self { is_price: false, ..self }
    }

    /// The keys that a match may start with.
    pub fn first_keys(&self) -> impl Iterator<Item = u64> {
        self.spellings.iter().map(|keys| keys[0])
    }

    /// The place in `text` of a match that starts at token `at`.
    pub fn match_at(&self, text: &str, tokens: &[Token], at: usize) -> Option<Range<usize>> {
        let found = self.spellings.iter().find_map(|keys| {
            let found = tokens.get(at..at + keys.len())?;
            let same = found.iter().zip(keys).all(|(token, key)| token.key == *key);
            same.then_some(found)
        })?;
        let range = found[0].range().start..found[found.len() - 1].range().end;
        let glued = |offset: usize| tokens.get(at + found.len() + offset).is_some_and(|t| t.glued);
        // A unit may follow a number, and a time a date, but nothing continues an identifier.
        let numeric = found.iter().all(|token| token.is_number);
        let runs_on = glued(0) && !(numeric && (found.len() > 2 || !glued(1)));
        let after_code = || at > 0 && is_currency_word(&text[tokens[at - 1].range()]);
        let whole = !runs_on && (!found[0].glued || after_code());
        (whole && (!self.is_price || is_money(text, &range))).then_some(range)
    }

    /// Every match in `text`.
    pub fn matches<'a>(
        &'a self,
        text: &'a str,
        tokens: &'a [Token],
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        (0..tokens.len()).filter_map(|at| self.match_at(text, tokens, at))
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.matches(text, &tokens(text)).next().is_some()
    }

    fn of(spellings: impl IntoIterator<Item = String>) -> Self {
        let keys = |text: String| tokens(&text).iter().map(|token| token.key).collect::<Vec<_>>();
        let spellings = spellings.into_iter().map(keys).filter(|keys| !keys.is_empty()).collect();
        Self { spellings, is_price: false }
    }

    /// `1.299` may mean 1299 or a fraction, so it matches both of them, and both match it.
    fn number(numeral: &str) -> Self {
        let value = token::value(&fold(numeral)).unwrap_or_default();
        let others = match value.split_once('.') {
            Some((whole, fraction)) if fraction.len() == 3 && whole != "0" => {
                vec![format!("{whole}{fraction}"), format!("{value}0")]
            }
            Some((whole, fraction)) => vec![format!("{whole}.{fraction:0<3}")],
            None if (4..=6).contains(&value.len()) => {
                let (thousands, rest) = value.split_at(value.len() - 3);
                vec![format!("{thousands}.{rest}")]
            }
            None => Vec::new(),
        };
        let mut needle = Self::of(others);
        needle.spellings.push(vec![hash(value)]);
        needle
    }
}

pub(crate) fn is_currency_word(word: &str) -> bool {
    const WORDS: &str = "usd eur gbp jpy chf cad aud inr cny sek nok dkk pln brl kr zł rs 円 元 \
        dollar dollars euro euros";
    WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether the number at `range` has cents, or a currency beside it.
pub(crate) fn is_money(text: &str, range: &Range<usize>) -> bool {
    let before = text[..range.start].trim_end();
    let after = text[range.end..].trim_start();
    let parts = |c: char| !c.is_alphabetic();
    text[range.clone()].contains(['.', ','])
        || before.ends_with(is_currency)
        || trailing_sign(&text[range.end..]).is_some()
        || before.rsplit(parts).next().is_some_and(is_currency_word)
        || after.split(parts).next().is_some_and(is_currency_word)
}

/// If `read` starts with a date: how many tokens it has, and the ways of writing it.
pub(crate) fn date(text: &str, read: &[Token]) -> Option<(usize, Vec<String>)> {
    let word = |at: usize| read.get(at).map_or("", |token| &text[token.range()]);
    let gap = |at: usize| Some(&text[read.get(at)?.range().end..read.get(at + 1)?.range().start]);
    let number = |at: usize, most: usize| word(at).parse().ok().filter(|n| (1..=most).contains(n));
    let year = |at: usize| number(at, 2199).filter(|year| *year >= 1900);
    let month = |at: usize| {
        let name = word(at).to_lowercase();
        let is = |month: &&str| **month == name || (name.len() >= 3 && month[..3] == name);
        MONTHS.iter().position(is).or((name == "sept").then_some(8)).map(|index| index + 1)
    };
    let named = month(0).zip(number(1, 31)).or(month(1).zip(number(0, 31)));
    if let Some((month, day)) = named.filter(|_| {
        gap(0).is_some_and(|gap| gap.len() <= 4 && !gap.contains([':', '\n', '|', ',']))
    }) {
        return Some((if year(2).is_some() { 3 } else { 2 }, spell(year(2), month, day, true)));
    }
    if gap(0) != gap(1) || !matches!(gap(0), Some("-" | "/" | ".")) {
        return None;
    }
    if let (Some(year), Some(month), Some(day)) = (year(0), number(1, 12), number(2, 31)) {
        return Some((3, spell(Some(year), month, day, true)));
    }
    let year = Some(year(2)?);
    // `3/4/2025` has two readings, but is never the same day as `4/3/2025`.
    let readings = [number(0, 12).zip(number(1, 31)), number(1, 12).zip(number(0, 31))];
    let sure = readings.contains(&None);
    let spellings = readings.into_iter().flatten().flat_map(|(m, d)| spell(year, m, d, sure));
    Some((3, spellings.collect::<Vec<_>>())).filter(|(_, spellings)| !spellings.is_empty())
}

fn spell(year: Option<usize>, month: usize, day: usize, either_order: bool) -> Vec<String> {
    let name = MONTHS[month - 1];
    let written = year.map(|year| year.to_string()).unwrap_or_default();
    let names = [name, &name[..3], &name[..name.len().min(4)]];
    let named =
        names.map(|name| [format!("{name} {day} {written}"), format!("{day} {name} {written}")]);
    let mut spellings = named.concat();
    if let Some(year) = year {
        spellings.push(format!("{year}-{month}-{day}"));
        for year in [year, year % 100].into_iter().filter(|_| either_order) {
            spellings.extend([format!("{month}/{day}/{year}"), format!("{day}/{month}/{year}")]);
        }
    }
    spellings
}
