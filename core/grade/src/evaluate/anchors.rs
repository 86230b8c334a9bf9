//! The exact values in an answer, and where the run saw them.

use std::ops::Range;

use fnv::FnvHashSet;

use super::{
    Anchor,
    corpus::{Corpus, Hit},
    text::{
        fold, is_filler,
        needle::{Needle, date, is_currency_word},
        stems,
        token::{Token, is_currency, tokens, trailing_sign},
    },
};

const MOST_ANCHORS: usize = 400;
/// Values are taken from this many bytes of an answer.
const LONGEST_ANSWER: usize = 100_000;
/// A number of so few characters may be on a page by chance.
const LONGEST_STRAY: usize = 2;
/// How many tokens before such a number a word may stand that ties it to the task.
const TIE_REACH: usize = 10;
const MOST_STEPS: usize = 20;
const MOST_SPELLINGS: usize = 5;

/// A value that was pulled out of a text.
pub(super) struct Value {
    kind: &'static str,
    text: String,
    pub needle: Needle,
}

impl Value {
    fn anchor(&self, corpus: &Corpus<'_>, hits: &[Hit]) -> Anchor {
        let mut documents: Vec<_> = hits.iter().map(|hit| hit.document).collect();
        documents.dedup();
        let steps = documents.iter().flat_map(|at| &corpus.documents[*at].steps);
        let mut steps: Vec<_> = steps.copied().collect();
        steps.sort();
        steps.dedup();
        steps.truncate(MOST_STEPS);
        let mut spellings: Vec<String> = Vec::new();
        for spelling in hits.iter().map(|hit| corpus.text(hit)) {
            if spellings.len() < MOST_SPELLINGS && !spellings.iter().any(|known| known == spelling)
            {
                spellings.push(spelling.to_owned());
            }
        }
        let (kind, value) = (self.kind.to_owned(), self.text.clone());
        Anchor { kind, value, found: !hits.is_empty(), steps, spellings }
    }
}

/// The values in the run's answer, and where each was seen.
pub(super) fn locate(corpus: &Corpus<'_>) -> Vec<Anchor> {
    let values = values(corpus.run.answer.as_deref().unwrap_or_default());
    let hits = corpus.find(&values.iter().map(|value| value.needle.clone()).collect::<Vec<_>>());
    tie(corpus, &values, hits).0
}

/// The anchors of `values`, whose places come first in `hits`, and the places that count. A short
/// number is on almost any page, so it counts only beside a word of the task or of the answer.
pub(super) fn tie(
    corpus: &Corpus<'_>,
    values: &[Value],
    mut hits: Vec<Vec<Hit>>,
) -> (Vec<Anchor>, Vec<Vec<Hit>>) {
    let texts = [&corpus.run.task.instruction].into_iter().chain(&corpus.run.answer);
    let words: FnvHashSet<_> = texts.flat_map(|text| stems(text)).collect();
    let is_tied = |hit: &Hit| {
        let held = &corpus.documents[hit.document];
        let at = held.tokens.partition_point(|token| token.range().start < hit.range.start);
        let mut near =
            held.tokens.iter().take(at + TIE_REACH / 2).skip(at.saturating_sub(TIE_REACH));
        near.any(|token| stems(&held.text[token.range()]).any(|stem| words.contains(&stem)))
    };
    for (value, hits) in values.iter().zip(&mut hits) {
        if value.kind == "number" && value.text.len() <= LONGEST_STRAY {
            hits.retain(is_tied);
        }
    }
    (values.iter().zip(&hits).map(|(value, hits)| value.anchor(corpus, hits)).collect(), hits)
}

/// The quotes, URLs, dates, identifiers, prices, numbers and names in `answer`, each once.
pub(super) fn values(answer: &str) -> Vec<Value> {
    let end = (0..=answer.len().min(LONGEST_ANSWER)).rfind(|at| answer.is_char_boundary(*at));
    let text = &answer[..end.unwrap_or(0)];
    let mut reader = Reader { text, tokens: tokens(text), values: Vec::new() };
    let mut at = 0;
    while at < reader.tokens.len() {
        at += reader.read(at).max(1);
    }
    reader.quotes();
    // A short answer is a value, whatever it is made of.
    if reader.values.is_empty()
        && reader.tokens.len() <= if text.trim_end().ends_with(['.', '!']) { 3 } else { 8 }
        && !is_filler(fold(text).trim_end_matches('.'))
    {
        reader.add("quote", 0..text.len());
    }
    reader.values
}

struct Reader<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    values: Vec<Value>,
}

impl Reader<'_> {
    fn add(&mut self, kind: &'static str, range: Range<usize>) {
        let text = self.text[range].trim();
        let needle = Needle::value(text);
        let known = self.values.iter().any(|value| value.text.eq_ignore_ascii_case(text));
        if !known && self.values.len() < MOST_ANCHORS && needle.first_keys().next().is_some() {
            self.values.push(Value { kind, text: text.to_owned(), needle });
        }
    }

    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.range()])
    }

    /// What lies between token `at` and the next.
    fn gap(&self, at: usize) -> Option<&str> {
        Some(&self.text[self.tokens.get(at)?.range().end..self.tokens.get(at + 1)?.range().start])
    }

    fn span(&self, at: usize, count: usize) -> Range<usize> {
        self.tokens[at].range().start..self.tokens[at + count - 1].range().end
    }

    /// How many tokens from `at` are joined by nothing but `joiners`.
    fn joined(&self, at: usize, joiners: &str) -> usize {
        let joins = |gap: &str| gap.len() <= 1 && joiners.contains(gap);
        1 + (at..).take_while(|at| self.gap(*at).is_some_and(joins)).count()
    }

    /// Reads the value that starts at token `at`, and gives how many tokens it took.
    fn read(&mut self, at: usize) -> usize {
        let start = self.tokens[at].range().start;
        let rest = &self.text[start..];
        if ["http://", "https://", "www."].iter().any(|scheme| rest.starts_with(scheme)) {
            let url = rest.split(|c: char| c.is_whitespace() || "\"<>]|".contains(c)).next();
            let end =
                start + url.unwrap_or(rest).trim_end_matches(|c| ".,;:!?)'*`".contains(c)).len();
            self.add("url", start..end);
            return self.tokens[at..].partition_point(|token| token.range().start < end);
        }
        if let Some((count, _)) = date(self.text, &self.tokens[at..]) {
            self.add("date", self.span(at, count));
            return count;
        }
        let count = self.joined(at, "-_./:@+");
        let parts = &self.tokens[at..at + count];
        let (first, span) = (parts[0].is_number, self.span(at, count));
        let with_unit = first && count == 2 && !parts[1].is_number && self.word(at + 1).len() <= 4;
        let coded = parts.iter().any(|token| token.is_number)
            || self.text[span.clone()].contains(['@', '_'])
            || (self.text[span.clone()].contains('.') && span.len() > 5);
        if count > 1 && coded && !with_unit && !is_currency_word(self.word(at)) {
            self.add("identifier", span);
            count
        } else if first {
            self.number(at);
            1
        } else {
            self.name(at)
        }
    }

    fn number(&mut self, at: usize) {
        let range = self.tokens[at].range();
        let (before, after) = (&self.text[..range.start], &self.text[range.end..]);
        let close = |gap: Option<&str>| gap.is_some_and(|gap| gap.trim().is_empty());
        let sign_before = before
            .trim_end_matches([' ', '\u{a0}'])
            .char_indices()
            .next_back()
            .filter(|(_, c)| is_currency(*c));
        let line_start = before.trim_end_matches([' ', '\t']);
        let price = if let Some((start, _)) = sign_before {
            start..range.end
        } else if let Some(length) = trailing_sign(after) {
            range.start..range.end + length
        } else if at > 0 && is_currency_word(self.word(at - 1)) && close(self.gap(at - 1)) {
            self.span(at - 1, 2)
        } else if is_currency_word(self.word(at + 1)) && close(self.gap(at)) {
            self.span(at, 2)
        } else {
            let numbers_a_list = (line_start.is_empty() || line_start.ends_with('\n'))
                && (after.starts_with(". ") || after.starts_with(") "))
                && self.text.contains('\n');
            if !numbers_a_list {
                self.add("number", range);
            }
            return;
        };
        self.add("price", price);
    }

    /// Capitalised words in a row. One alone counts unless it only starts a sentence.
    fn name(&mut self, at: usize) -> usize {
        let capital = |at: usize| {
            let word = self.word(at);
            word.starts_with(char::is_uppercase)
                && !is_currency_word(word)
                && !self.tokens.get(at + 1).is_some_and(|next| next.glued)
                && !self.starts_a_code(at)
                && date(self.text, &self.tokens[at..]).is_none()
        };
        if !capital(at) || is_filler(&fold(self.word(at))) {
            return 1;
        }
        let linked = |at: usize| matches!(self.gap(at), Some(" " | "-" | "'" | "’" | " & "));
        let count = 1 + (at..at + 7).take_while(|at| linked(*at) && capital(at + 1)).count();
        let span = self.span(at, count);
        let before = self.text[..span.start].trim_end_matches([' ', '*', '-']);
        let opens = before.is_empty() || before.ends_with(['.', '!', '?', '\n']);
        let continues = self.gap(at) == Some(" ") || self.text[span.end..].starts_with([':', '!']);
        if count > 1 || (span.len() > 2 && !(opens && continues)) {
            self.add("name", span);
        }
        count
    }

    /// Whether the word at `at` starts something like `ORD-1234`.
    fn starts_a_code(&self, at: usize) -> bool {
        matches!(self.gap(at), Some("-" | "_")) && self.tokens[at + 1].is_number
    }

    fn quotes(&mut self) {
        const PAIRS: [(char, char); 7] = [
            ('"', '"'),
            ('“', '”'),
            ('‘', '’'),
            ('\'', '\''),
            ('«', '»'),
            ('「', '」'),
            ('`', '`'),
        ];
        let text = self.text;
        let mut resume = 0;
        for (at, c) in text.char_indices() {
            let Some((_, close)) = PAIRS.iter().find(|(open, _)| *open == c) else { continue };
            // An apostrophe touches a letter on the outside.
            let apostrophe = matches!(c, '\'' | '‘');
            if at < resume || (apostrophe && text[..at].ends_with(char::is_alphanumeric)) {
                continue;
            }
            let start = at + c.len_utf8();
            let line = text[start..].char_indices().take(600).take_while(|(_, c)| *c != '\n');
            let mut ends = line.filter(|(_, c)| c == close).map(|(offset, _)| start + offset);
            let after = |end: usize| &text[end + close.len_utf8()..];
            let Some(end) =
                ends.find(|end| !apostrophe || !after(*end).starts_with(char::is_alphanumeric))
            else {
                continue;
            };
            resume = end + close.len_utf8();
            let is_json_key =
                after(end).starts_with(':') && text.trim_start().starts_with(['{', '[', '`']);
            if !is_json_key {
                self.add("quote", start..end);
            }
        }
    }
}
