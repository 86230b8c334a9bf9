//! What an answer says, as opposed to what it merely contains.

use std::ops::Range;

use fnv::FnvHashSet;

use super::text::{
    fold, is_filler,
    needle::{Needle, date, is_currency_word, is_money},
    stem, stems,
    token::{self, Token, is_currency, tokens},
};
use crate::run::AnswerCheck;

const NEGATIONS: &str = "not never neither nor except instead rather t";
const DENIALS: &str = "wrong incorrect false";
const HEDGES: &str = "maybe perhaps possibly either could might may";
/// Words that can stand around a value without saying anything of it.
const LEADS: &str = "it is s its be also yes sure ok okay done answer answers final result found";
/// Words that name the value after them as the outcome.
const CONCLUSIONS: &str = "total answer sum result altogether overall";
/// With so many other values beside it, a value must be singled out.
const CROWD: usize = 3;
/// With so many, the answer is a copy of a page.
const PAGEFUL: usize = 12;
/// Values are looked for in so many tokens of an answer.
const MOST_TOKENS: usize = 20_000;

fn is(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// How an answer stands to a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Stance {
    Gives,
    Lacks,
    Denies,
    /// It offers the value as one of several candidates.
    Lists,
    /// It has the value among others, and rules can't tell which it means.
    Unclear,
}

pub(super) struct Answer<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// Each token, folded.
    words: Vec<String>,
    /// The stems of the instruction's words, and its numbers.
    asked: (FnvHashSet<String>, FnvHashSet<u64>),
}

impl<'a> Answer<'a> {
    pub fn new(text: &'a str, instruction: &str) -> Self {
        let mut read = tokens(text);
        read.truncate(MOST_TOKENS);
        let words = read.iter().map(|token| fold(&text[token.range()])).collect();
        let numbers = tokens(instruction).into_iter().filter(|it| it.is_number).map(|it| it.key);
        Self { text, tokens: read, words, asked: (stems(instruction).collect(), numbers.collect()) }
    }

    pub fn stance(&self, value: &str) -> Stance {
        let places = self.places(value);
        let Some(own) = places.iter().find(|it| !self.is_denied(it)) else {
            return if places.is_empty() { Stance::Lacks } else { Stance::Denies };
        };
        let clause = self.clause(own);
        let context = self.context(&clause, own);
        let rivals = self.rivals(own, &places);
        let is_hedged = clause.clone().any(|at| !own.contains(&at) && is(HEDGES, &self.words[at]));
        let is_candidate = |rival: &Range<usize>| {
            let theirs = self.clause(rival);
            let adjoins = (rival.end == own.start && self.is_plain_gap(rival.end))
                || (own.end == rival.start && self.is_plain_gap(own.end));
            let said = self.context(&theirs, rival);
            adjoins
                || (theirs != clause
                    && !self.is_arithmetic(&theirs)
                    && (said.is_empty() || said == context))
        };
        let candidates: Vec<_> = rivals.iter().take(200).filter(|it| is_candidate(it)).collect();
        let has_or = candidates.iter().chain([&own]).any(|it| {
            self.words.get(self.clause(it).start.wrapping_sub(1)).is_some_and(|word| word == "or")
                || self.gap(it.start).contains('/')
        });
        let is_named =
            context.iter().any(|word| is(CONCLUSIONS, word) || self.asked.0.contains(stem(word)))
                || self.gap(own.start).contains('=');
        let is_number = self.tokens[own.clone()].iter().any(|it| it.is_number);
        // As in "Paris, France".
        let is_apposition = !is_number
            && matches!(candidates[..], [only] if only.start >= own.end && self.gap(only.start).contains([',', '(']));
        match () {
            () if has_or && !candidates.is_empty() || is_hedged && !rivals.is_empty() => {
                Stance::Lists
            }
            () if !candidates.is_empty() && is_number => Stance::Lists,
            () if !candidates.is_empty() && !is_apposition => Stance::Unclear,
            () if rivals.len() >= PAGEFUL || (rivals.len() >= CROWD && !is_named) => {
                Stance::Unclear
            }
            () => Stance::Gives,
        }
    }

    /// Whether the answer is what `check` asks for, with nothing around it but the question's words.
    pub fn is(&self, check: &AnswerCheck) -> bool {
        if let Some(wanted) = check.number {
            // Decimal fractions are a hair off in binary.
            let tolerance = check.tolerance.unwrap_or_default() + wanted.abs() * 1e-12;
            return self.number().is_some_and(|it| (it - wanted).abs() <= tolerance);
        }
        let mut alone = check.equals.iter().chain(check.one_of.iter().flatten());
        alone.any(|value| {
            fold(value) == fold(self.text) || self.is_only(std::slice::from_ref(value), false)
        }) || check.all_of.as_ref().is_some_and(|values| self.is_only(values, true))
    }

    /// The number that the answer gives: its only one, or the one that it concludes with.
    pub fn number(&self) -> Option<f64> {
        let is_stated = |at: &usize| self.is_plain_number(*at) && !self.is_denied(&(*at..at + 1));
        let mut all: Vec<_> = (0..self.tokens.len()).filter(is_stated).collect();
        if all.iter().any(|at| !self.asked.1.contains(&self.tokens[*at].key)) {
            // A number of the question's is only repeated, unless it is marked as the outcome.
            all.retain(|at| !self.asked.1.contains(&self.tokens[*at].key) || self.concludes(*at));
        }
        let is_hedged =
            self.words.iter().any(|word| word == "or" || is(HEDGES, word) && word != "may");
        let value = |at: &usize| {
            let size: f64 = token::value(&self.words[*at])?.parse().ok()?;
            Some(if self.is_negative(*at) { -size } else { size })
        };
        let only = |places: &[usize]| {
            value(places.first()?).filter(|first| places.iter().all(|at| value(at) == Some(*first)))
        };
        let concluded: Vec<_> =
            all.iter().copied().filter(|at| !is_hedged && self.concludes(*at)).collect();
        only(&all).or_else(|| only(&concluded))
    }

    fn concludes(&self, at: usize) -> bool {
        let clause = self.clause(&(at..at + 1));
        let lead = self.words[clause.start..at].iter().rev().take(4);
        let is_led = lead
            .take_while(|word| !word.starts_with(|c: char| c.is_ascii_digit()))
            .any(|word| is(CONCLUSIONS, word));
        self.gap(at).contains('=') || (is_led && !self.is_arithmetic(&clause))
    }

    /// Whether the answer has each of `values`, and nothing else that could be one. A list's items
    /// may come with numbers, such as their prices.
    fn is_only(&self, values: &[String], is_list: bool) -> bool {
        let mut used = vec![false; self.tokens.len()];
        for value in values {
            let places = self.places(value);
            if places.is_empty() || places.iter().any(|it| self.is_denied(it)) {
                return false;
            }
            places.into_iter().for_each(|place| used[place].fill(true));
        }
        let takes_numbers =
            is_list && !values.iter().any(|it| it.contains(|c: char| c.is_ascii_digit()));
        let is_frame = |at: usize| {
            let word = &*self.words[at];
            match self.tokens[at].is_number {
                true => {
                    takes_numbers
                        || self.asked.1.contains(&self.tokens[at].key)
                        || !self.is_plain_number(at) && self.starts_item(at)
                }
                false if is("or no not yes", word) => false,
                false => {
                    is_filler(word)
                        || is(LEADS, word)
                        || is(CONCLUSIONS, word)
                        || is_currency_word(word)
                        || self.asked.0.contains(stem(word))
                }
            }
        };
        // In "Is it Assam or Sencha?" the rival is one of the question's own words.
        let is_listed = !is_list && self.stance(&values[0]) != Stance::Gives;
        !is_listed && (0..used.len()).all(|at| used[at] || is_frame(at))
    }

    /// The tokens of each place that has `value`, with its sign.
    fn places(&self, value: &str) -> Vec<Range<usize>> {
        let needle = Needle::value(value).unpriced();
        let is_negative = value.trim().starts_with(['-', '−']);
        let place = |at: usize| {
            let found = needle.match_at(self.text, &self.tokens, at)?;
            let end = self.tokens.partition_point(|token| token.range().start < found.end);
            (self.is_negative(at) == is_negative).then_some(at..end)
        };
        (0..self.tokens.len()).filter_map(place).collect()
    }

    /// The other values of the same kind as the one at `own`, that the answer doesn't deny.
    fn rivals(&self, own: &Range<usize>, places: &[Range<usize>]) -> Vec<Range<usize>> {
        let is_dated = |at: usize| date(self.text, &self.tokens[at..]).map(|(length, _)| length);
        let is_priced = |at: usize| is_money(self.text, &self.tokens[at].range());
        let is_capital =
            |at: usize| self.text[self.tokens[at].range()].starts_with(char::is_uppercase);
        let is_name = |at: usize| {
            let word = &*self.words[at];
            is_capital(at) && !is_filler(word) && !is(LEADS, word) && !is(HEDGES, word)
        };
        let mut taken = vec![false; self.tokens.len()];
        places.iter().for_each(|place| taken[place.clone()].fill(true));
        let (mut rivals, mut at) = (Vec::new(), 0);
        while at < self.tokens.len() {
            let length = match is_dated(at) {
                _ if taken[at] => None,
                dated if is_dated(own.start).is_some() => dated,
                Some(length) => {
                    at += length;
                    continue;
                }
                None if own.len() == 1 && self.tokens[own.start].is_number => {
                    let is_alike = is_priced(at) == is_priced(own.start)
                        || self.clause(&(at..at + 1)).len() == 1;
                    (self.is_plain_number(at)
                        && is_alike
                        && !self.asked.1.contains(&self.tokens[at].key))
                    .then_some(1)
                }
                None if is_capital(own.start) => is_name(at).then(|| {
                    let goes_on = |next: &usize| {
                        !taken[*next]
                            && (is_name(*next) || self.tokens[*next].is_number)
                            && matches!(self.gap(*next), " " | "-" | "")
                    };
                    1 + (at + 1..self.tokens.len()).take(own.len() - 1).take_while(goes_on).count()
                }),
                None => Some(own.len()).filter(|length| {
                    self.clause(&(at..at + 1)) == (at..at + length) && !is(LEADS, &self.words[at])
                }),
            };
            let rival = at..at + length.unwrap_or(1);
            at = rival.end;
            rivals.extend(Some(rival).filter(|it| length.is_some() && !self.is_denied(it)));
        }
        rivals
    }

    /// What stands between token `at` and the one before it.
    fn gap(&self, at: usize) -> &str {
        let start = self.tokens.get(at.wrapping_sub(1)).map_or(0, |token| token.range().end);
        &self.text[start
            ..self.tokens.get(at).map_or(self.text.len(), |token| token.range().start).max(start)]
    }

    fn is_plain_gap(&self, at: usize) -> bool {
        self.gap(at).chars().all(|c| c.is_whitespace() || is_currency(c))
    }

    /// The tokens of the clause that `place` is in.
    fn clause(&self, place: &Range<usize>) -> Range<usize> {
        let is_joint = |at: usize| is("or and but", &self.words[at]);
        let breaks = |at: usize| {
            let gap = self.gap(at);
            gap.contains([',', ';', '\n', '(', ')', '/', '|', '•', '!', '?']) || gap.contains(". ")
        };
        let before =
            (1..=place.start).rev().take(40).take_while(|at| !breaks(*at) && !is_joint(at - 1));
        let after =
            (place.end..self.tokens.len()).take(40).take_while(|at| !breaks(*at) && !is_joint(*at));
        place.start - before.count()..place.end + after.count()
    }

    /// The words of a clause that say something of the value at `place`.
    fn context(&self, clause: &Range<usize>, place: &Range<usize>) -> Vec<&str> {
        let others = clause.clone().filter(|at| !place.contains(at) && !self.tokens[*at].is_number);
        let words = others.map(|at| &*self.words[at]);
        words
            .filter(|word| !is(LEADS, word) && !is(HEDGES, word) && !is_currency_word(word))
            .collect()
    }

    fn is_arithmetic(&self, clause: &Range<usize>) -> bool {
        let signs = ['+', '=', '×', '*', '÷', '−', '-'];
        (clause.start + 1..clause.end).any(|at| {
            self.tokens[at].is_number
                && self.tokens[at - 1].is_number
                && self.gap(at).contains(signs)
        })
    }

    fn is_denied(&self, place: &Range<usize>) -> bool {
        let clause = self.clause(place);
        // The `t` is that of "isn't".
        let negates = |at: usize| {
            is(NEGATIONS, &self.words[at])
                && (self.words[at] != "t" || self.gap(at).contains(['\'', '’']))
        };
        (clause.start..place.start).rev().take(4).any(negates)
            || (place.end..clause.end)
                .take(3)
                .any(|at| is(DENIALS, &self.words[at]) || negates(at) && at > place.end)
    }

    /// Whether the token is a number that neither is part of a code nor numbers a list.
    fn is_plain_number(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let numbers_a_list = self.starts_item(at)
            && self.text.contains('\n')
            && [". ", ") "].iter().any(|it| self.gap(at + 1).starts_with(it));
        token.is_number && !token.glued && !numbers_a_list
    }

    fn starts_item(&self, at: usize) -> bool {
        at == 0 || self.gap(at).trim_end_matches(' ').ends_with('\n')
    }

    /// Whether the token is a number with a minus sign, as opposed to a dash between two things.
    fn is_negative(&self, at: usize) -> bool {
        let signed = self.gap(at).trim_end_matches(is_currency).strip_suffix(['-', '−']);
        self.tokens[at].is_number && signed.is_some_and(|rest| at == 0 || !rest.is_empty())
    }
}
