//! Text as a row of words and numbers, each reduced to one spelling.

use std::ops::Range;

use super::{fold_char, hash};

/// A word, a number, or one character of a script that has no spaces.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    /// A hash of its one spelling.
    pub key: u64,
    start: u32,
    length: u16,
    pub is_number: bool,
    /// Whether it touches the token before it, as in `A12` and `15min`.
    pub glued: bool,
}

impl Token {
    /// Where it is in its text.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

pub(crate) fn tokens(text: &str) -> Vec<Token> {
    let mut reader = Reader { tokens: Vec::new(), spelling: String::new(), joins_at: usize::MAX };
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        at = match class(c) {
            Class::Digit => reader.number(text, at),
            Class::Letter => reader.word(text, at),
            Class::Ideograph => {
                let end = at + c.len_utf8();
                reader.joins_at = usize::MAX;
                reader.spell(&text[at..end]);
                reader.push(at..end, false);
                reader.joins_at = usize::MAX;
                end
            }
            Class::Mark | Class::Other => at + c.len_utf8(),
        };
    }
    reader.tokens
}

/// Whether `c` is of a script that puts no spaces between words.
pub(crate) fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
        || matches!(c, '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

pub(crate) fn is_currency(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '\u{20a0}'..='\u{20c0}' | '円' | '元' | '＄' | '￥')
}

/// If the text after a number starts with that number's currency sign, where the sign ends.
/// In `3 $5` the sign is the next number's.
pub(crate) fn trailing_sign(after: &str) -> Option<usize> {
    let spaced = after.strip_prefix([' ', '\u{a0}', '\u{202f}']).unwrap_or(after);
    let rest = spaced.strip_prefix(is_currency)?;
    (!rest.starts_with(|c: char| c.is_ascii_digit())).then_some(after.len() - rest.len())
}

#[derive(PartialEq)]
enum Class {
    Digit,
    Letter,
    Ideograph,
    /// An accent or an invisible character, which doesn't end a word.
    Mark,
    Other,
}

fn class(c: char) -> Class {
    match c {
        'a'..='z' | 'A'..='Z' => Class::Letter,
        '0'..='9' | '０'..='９' => Class::Digit,
        c if c.is_ascii() => Class::Other,
        '\u{300}'..='\u{36f}' | '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' => Class::Mark,
        c if !c.is_alphanumeric() => Class::Other,
        c if is_ideograph(c) => Class::Ideograph,
        _ => Class::Letter,
    }
}

struct Reader {
    tokens: Vec<Token>,
    spelling: String,
    /// Where a token would start if it touched the last one.
    joins_at: usize,
}

impl Reader {
    fn spell(&mut self, text: &str) {
        self.spelling.clear();
        text.chars().for_each(|c| fold_char(c, |c| self.spelling.push(c)));
    }

    fn push(&mut self, range: Range<usize>, is_number: bool) {
        let mut length = range.len();
        if length > usize::from(u16::MAX) {
            length = 0;
        }
        self.tokens.push(Token {
            key: hash(&self.spelling),
            start: range.start as u32,
            length: length as u16,
            is_number,
            glued: self.joins_at == range.start,
        });
        self.joins_at = range.end;
    }

    fn word(&mut self, text: &str, start: usize) -> usize {
        let rest = &text[start..];
        let length = rest.find(|c| !matches!(class(c), Class::Letter | Class::Mark));
        let end = start + length.unwrap_or(rest.len());
        self.spell(&text[start..end]);
        let ordinal =
            self.joins_at == start && matches!(&*self.spelling, "st" | "nd" | "rd" | "th");
        if !ordinal {
            self.push(start..end, false);
        }
        end
    }

    fn number(&mut self, text: &str, start: usize) -> usize {
        let end = start + numeral_length(&text[start..]);
        self.numeral(&text[start..end], start);
        end
    }

    /// One number if it reads as one; otherwise a list, a date or a version, part by part.
    fn numeral(&mut self, numeral: &str, start: usize) {
        self.spell(numeral);
        if let Some(value) = value(&self.spelling) {
            self.spelling = value;
            return self.push(start..start + numeral.len(), true);
        }
        let has_comma = numeral.contains(',');
        let parts = numeral.split(|c| if has_comma { c == ',' } else { class(c) != Class::Digit });
        for part in parts {
            self.numeral(part, start + (part.as_ptr().addr() - numeral.as_ptr().addr()));
        }
    }
}

/// The length of the digits that `text` starts with, and of the separators between them.
fn numeral_length(text: &str) -> usize {
    let digits = |from: usize| {
        let rest = &text[from..];
        from + rest.find(|c| class(c) != Class::Digit).unwrap_or(rest.len())
    };
    let mut end = digits(0);
    // A plain space may as well part two numbers, so it joins only those that read as money.
    let mut before_space = None;
    while let Some(separator) = text[end..].chars().next() {
        let from = end + separator.len_utf8();
        let joins = match separator {
            '.' | ',' | '．' | '，' => digits(from) > from,
            '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => digits(from) == from + 3,
            ' ' => (end <= 3 || before_space.is_some()) && end < 16 && digits(from) == from + 3,
            _ => false,
        };
        if !joins {
            break;
        }
        before_space = before_space.or((separator == ' ').then_some(end));
        end = digits(from);
    }
    let money = || text[..end].contains(',') || trailing_sign(&text[end..]).is_some();
    before_space.filter(|_| !money()).unwrap_or(end)
}

/// A folded numeral without grouping or idle zeros, with `.` as its decimal point. `1.299` may be
/// a fraction or a thousand and more, so it stays as it is.
pub(crate) fn value(numeral: &str) -> Option<String> {
    let is_mark = |c: char| !c.is_ascii_digit();
    let (whole, fraction) = match numeral.rfind(['.', ',']) {
        None => (numeral, ""),
        Some(at) => {
            let (before, mark, after) = (&numeral[..at], &numeral[at..=at], &numeral[at + 1..]);
            let could_group = after.len() == 3 && before.len() <= 3 && !before.starts_with('0');
            match mark {
                _ if before.contains(mark) => (numeral, ""),
                "," if could_group => (numeral, ""),
                _ if could_group => return Some(numeral.to_owned()),
                _ => (before, after),
            }
        }
    };
    let groups: Vec<_> = whole.split(is_mark).collect();
    if let [first, middle @ .., last] = &groups[..] {
        // India groups by two above the thousands.
        let sized = |group: &&str| group.len() == 3 || (group.len() == 2 && !whole.contains('.'));
        let mark = whole[first.len()..].chars().next();
        let alike = whole.chars().all(|c| !is_mark(c) || Some(c) == mark);
        if first.len() > 3 || last.len() != 3 || !middle.iter().all(sized) || !alike {
            return None;
        }
    }
    if fraction.contains(is_mark) {
        return None;
    }
    let whole = groups.concat();
    let whole = Some(whole.trim_start_matches('0')).filter(|w| !w.is_empty()).unwrap_or("0");
    Some(match fraction.trim_end_matches('0') {
        "" => whole.to_owned(),
        fraction => format!("{whole}.{fraction}"),
    })
}
