//! The parts of a text that differ from day to day: times, and ids that a site makes up.

use std::sync::LazyLock;

use regex_lite::{Regex, RegexBuilder};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Piece<'a> {
    Fixed(&'a str),
    Time(&'a str),
    Id(&'a str),
}

/// What stands for any time.
const ANY_TIME: &str = "⏱";
/// A text with no digit has a time only if it has one of these.
const TIME_WORDS: [&str; 7] = ["ago", "now", "day", "tomorrow", "noon", "midnight", "tip:"];
/// A number after one of these is an id. After the second kind, it takes three digits.
const LABELS: [&str; 4] = ["#", "id", "no", "nr"];
const NOUNS: &str = "booking build case code confirmation invoice job nonce number order receipt ref \
    reference request reservation session ticket token transaction";

/// A number after one of these is an amount, whatever it looks like.
const AMOUNTS: &str = "amount balance cost price subtotal sum total";

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let month = "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|\
                 sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)";
    let weekday = "(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?";
    let (day, year) = (r"\d\d?(st|nd|rd|th)?", r"(\.?,?\s\d{4})?");
    let zone = r"(z|\s?[+-]\d\d:?\d\d|\s(utc|gmt)([+-]\d+)?(\s\([a-z ]+\))?)?";
    let half = r"\s?[ap](\.m\.|m\b)";
    let seconds = "ms|milliseconds?|s|secs?|seconds?";
    let units = format!("{seconds}|m|min(ute)?s?|h|hrs?|hours?|d|days?|weeks?|mo|months?|years?");
    let one = [
        r"\d{4}-\d\d-\d\d(t\d\d:\d\d(:\d\d(\.\d+)?)?(z|[+-]\d\d:?\d\d)?)?".to_owned(),
        r"\d{1,4}[/.]\d\d?[/.]\d{1,4}\b|\d\d?-\d\d?-\d{4}\b|\d{4}年\d\d?月\d\d?日".to_owned(),
        format!(r"({weekday},?\s)?({month}\.?\s{day}|{day}\.?\s{month}){year}\b"),
        format!(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?({half})?{zone}|\d\d?{half}"),
        format!(r"(less than |about |over |almost )?(\d+|an?|a few)\s?({units})\.?\sago\b"),
        format!(r"(\d+\s?h\s)?(\d+\s?m(in)?\s)?\d+(\.\d+)?\s?({seconds})\b"),
        format!(r"(just now|today|yesterday|tomorrow|noon|midnight)\b|^(now|{weekday})$"),
        // A tip of the day is no time, but changes like one. A waiter's has fewer words.
        r"(tip|of the day):(\s[^\s\d]+){4}(?s:.*)".to_owned(),
    ]
    .join("|");
    let pattern = format!(r"\b({one})(,?\s(at\s)?({one}))*");
    RegexBuilder::new(&pattern).case_insensitive(true).build().expect("a fixed pattern")
});

/// A text as its words and the gaps between them. A word may have hyphens and underscores in it.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_word = rest.chars().next()?.is_alphanumeric();
        let joins = |at: usize, c: char| {
            is_word && matches!(c, '-' | '_') && rest[at + 1..].starts_with(char::is_alphanumeric)
        };
        let end =
            rest.char_indices().find(|(at, c)| c.is_alphanumeric() != is_word && !joins(*at, *c));
        let (token, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        rest = after;
        Some(token)
    })
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

pub(crate) fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

pub(crate) fn is_about_an_amount(text: &str) -> bool {
    tokens(text).any(|word| AMOUNTS.split(' ').any(|it| it.eq_ignore_ascii_case(word)))
}

/// Whether a word can only have been drawn by chance, or be a timestamp.
pub(crate) fn is_random(word: &str) -> bool {
    let is_long = |part: &str| part.len() >= if has_letter(part) { 8 } else { 10 };
    let switches = |part: &str| {
        let kinds: Vec<_> = part.bytes().map(|byte| byte.is_ascii_digit()).collect();
        kinds.windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    let is_drawn = |part: &str| is_long(part) && (!has_letter(part) || switches(part) > 2);
    let is_uuid = word.len() == 36 && word.matches('-').count() == 4;
    word.is_ascii() && has_digit(word) && (is_uuid || word.split(['-', '_']).any(is_drawn))
}

/// Whether a word may be an id, given what stands `before` and `after` it.
fn is_id(word: &str, before: &str, after: &str) -> bool {
    // The amount of `Total 480, order 1042` has been given by then.
    let since_number = before.rsplit(|c: char| c.is_ascii_digit()).next().unwrap_or(before);
    if !has_digit(word)
        || !word.is_ascii()
        || is_about_an_amount(since_number) && !before.ends_with('#')
    {
        return false;
    }
    if has_letter(word) {
        // `500ml`, `12-pack` and `1920x1080` are amounts.
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x');
        let is_amount = unit.len() < word.len() && !has_digit(unit);
        return is_random(word) || (word.len() >= 5 && !is_amount) || before.ends_with('#');
    }
    let goes_on = after.starts_with('%')
        || after.strip_prefix(['.', ',']).is_some_and(|it| it.starts_with(char::is_numeric));
    let before = before.to_lowercase();
    let mut words = before.rsplit([' ', ':', '.', '=', '(']).filter(|it| !["", "is"].contains(it));
    let label = words.next().unwrap_or_default();
    let is_labelled = LABELS.contains(&label)
        || label.ends_with('#')
        || word.len() >= 3 + usize::from(label == "code")
            && NOUNS.split(' ').any(|noun| noun == label);
    !goes_on && (is_labelled || is_random(word))
}

/// Splits a text. `label` is what announces it, such as its column's header.
pub(crate) fn pieces<'a>(text: &'a str, label: &str) -> Vec<Piece<'a>> {
    let lower = text.to_lowercase();
    if !has_digit(text) && !TIME_WORDS.iter().any(|word| lower.contains(word)) {
        return vec![Piece::Fixed(text)];
    }
    let (mut pieces, mut done) = (Vec::new(), 0);
    // `1.20 S/` is a price.
    let times =
        TIME.find_iter(text).map(|time| time.range()).filter(|it| !text[it.end..].starts_with('/'));
    for time in times.chain(std::iter::once(text.len()..text.len())) {
        let mut at = done;
        for token in tokens(&text[done..time.start]) {
            let (start, end) = (at, at + token.len());
            let near = (start.saturating_sub(40)..=start).find_map(|from| text.get(from..start));
            let before = if token == text { label } else { near.unwrap_or_default() };
            if is_id(token, before, &text[end..]) {
                pieces.extend([Piece::Fixed(&text[done..start]), Piece::Id(token)]);
                done = end;
            }
            at = end;
        }
        pieces.extend([Piece::Fixed(&text[done..time.start]), Piece::Time(&text[time.clone()])]);
        done = time.end;
    }
    pieces.retain(|piece| !matches!(piece, Piece::Fixed("") | Piece::Time("")));
    pieces
}

/// The text with one sign for each time, but for those that `is_meant` picks, and its ids.
pub(crate) fn timeless(
    text: &str,
    label: &str,
    is_meant: impl Fn(&str) -> bool,
) -> (String, Vec<String>) {
    let (mut timeless, mut ids) = (String::new(), Vec::new());
    for piece in pieces(text, label) {
        timeless += match piece {
            Piece::Time(time) if !is_meant(time) => ANY_TIME,
            Piece::Fixed(text) | Piece::Time(text) => text,
            Piece::Id(id) => {
                ids.push(id.to_owned());
                id
            }
        };
    }
    (timeless, ids)
}

/// The text with one sign for each time and each random id. None if it has neither.
pub(crate) fn lasting(text: &str) -> Option<String> {
    let part = |piece| match piece {
        Piece::Time(_) => ANY_TIME,
        Piece::Id(id) if is_random(id) => ANY_TIME,
        Piece::Fixed(text) | Piece::Id(text) => text,
    };
    Some(pieces(text, "").into_iter().map(part).collect()).filter(|lasting| lasting != text)
}

/// Whether a text has a time that is counted from now, and so is another in a minute.
pub(crate) fn has_age(text: &str) -> bool {
    let is_age = |time: &str| ["ago", "now"].iter().any(|it| time.to_lowercase().ends_with(it));
    pieces(text, "").iter().any(|piece| matches!(piece, Piece::Time(time) if is_age(time)))
}

/// The text with one sign for each number.
pub(crate) fn numberless(text: &str) -> String {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[-+]?\d+([.,]\d+)*").expect("a fixed pattern"));
    if has_digit(text) { NUMBER.replace_all(text, "0").into_owned() } else { text.to_owned() }
}

/// `text` with `new` wherever `old` stands, in any case, and isn't part of a longer word or number.
pub(crate) fn replace_words(text: &str, old: &str, new: &str) -> String {
    let (mut replaced, mut done) = (String::new(), 0);
    let (lower, wanted) = (text.to_ascii_lowercase(), old.to_ascii_lowercase());
    for (at, _) in lower.match_indices(&wanted).filter(|_| !old.is_empty()) {
        let (before, after) = (&text[..at], &text[at + old.len()..]);
        let joins_before =
            old.starts_with(char::is_alphanumeric) && before.ends_with(char::is_alphanumeric);
        let joins_after =
            old.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        if !joins_before && !joins_after {
            replaced.extend([&text[done..at], new]);
            done = at + old.len();
        }
    }
    replaced + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str) -> String {
        let mark = |piece| match piece {
            Piece::Fixed(text) => text,
            Piece::Time(_) => "TIME",
            Piece::Id(_) => "ID",
        };
        pieces(text, "").into_iter().map(mark).collect()
    }

    #[test]
    fn times_and_ids_are_told_from_amounts() {
        for (text, expected) in [
            ("Saved at 9:04:05 PM.", "Saved at TIME."),
            ("Dec. 31, 2026, 11:30 a.m. by Ada", "TIME by Ada"),
            ("2026-12-31T11:30:00.123Z", "TIME"),
            ("Thu Dec 31 2026 11:30:00 GMT+0000 (Coordinated Universal Time)", "TIME"),
            ("31.12.2026, 3 minutes ago; took 0.53 s", "TIME; took TIME"),
            ("now", "TIME"),
            ("Ready. Tip: press the key for 2 more", "Ready. TIME"),
            ("Built in 1m 12s, less than a minute ago", "Built in TIME"),
            ("Order #7, ticket 4821, ref: ORD-7F3K2", "Order #ID, ticket ID, ref: ID"),
            ("id 3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b", "id ID"),
            ("at 1798182000000", "at ID"),
        ] {
            assert_eq!(marked(text), expected);
        }
        for fixed in [
            "Total: $1,048.50",
            "1048576",
            "Order total 480",
            "Order 12 chairs",
            "Invoice 120.50",
            "500ml, 12-pack, 1920x1080",
            "Buy now, 3 items",
            "Due in 30 days",
            "Total for this order: 480",
            "Total: USD1200, 1.20 S/",
            "Response code: 200",
            "Tip: $3.00 for the driver and the cook",
        ] {
            assert_eq!(marked(fixed), fixed);
        }
    }

    #[test]
    fn only_whole_words_are_replaced() {
        assert_eq!(replace_words("ADA, Adam é ada", "Ada", "Bo"), "Bo, Adam é Bo");
    }
}
