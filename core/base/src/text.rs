//! Showing text that a page or a user wrote, so that it stays text.

use std::fmt::Write;

/// `text` in double quotes, on one line, with nothing that a terminal would obey.
pub fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    push_quoted(&mut out, text);
    out
}

pub fn push_quoted(out: &mut String, text: &str) {
    out.push('"');
    for c in push_plain_start(out, text).chars() {
        match c {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            c => push_visible(out, c),
        }
    }
    out.push('"');
}

/// `text` on one line, with control characters spelled out.
pub fn one_line(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_one_line(&mut out, text);
    out
}

pub fn push_one_line(out: &mut String, text: &str) {
    push_plain_start(out, text).chars().for_each(|c| push_visible(out, c));
}

/// Appends the start of `text` that never needs escaping, often all of it, and gives the rest.
fn push_plain_start<'a>(out: &mut String, text: &'a str) -> &'a str {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
    let (plain, rest) = text.split_at(text.bytes().take_while(is_plain).count());
    out.push_str(plain);
    rest
}

/// `text` with its line breaks and tabs, and other control characters spelled out.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\t' => out.push(c),
            c => push_visible(&mut out, c),
        }
    }
    out
}

fn push_visible(out: &mut String, c: char) {
    // Line separators forge lines, and direction overrides reorder the rest of one.
    let steers = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match c {
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        '\t' => out.push_str("\\t"),
        c if c.is_control() || steers => {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        }
        c => out.push(c),
    }
}

/// At most `most` characters of `text`; the last is an ellipsis if any were cut.
pub fn clip(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = clip(&word.to_lowercase(), 100);
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(score, _)| *score > 0.7)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_cannot_forge_a_line_or_reach_the_terminal() {
        assert_eq!(
            quote("a\" @e1\n+ b\\\u{1b}[2J\u{9b}\u{2028}\u{202e}é"),
            r#""a\" @e1\n+ b\\\u001b[2J\u009b\u2028\u202eé""#
        );
    }

    #[test]
    fn clipping_counts_characters() {
        assert_eq!(clip("日本語です", 3), "日本…");
        assert_eq!(clip("日本語", 3), "日本語");
    }

    #[test]
    fn only_a_close_word_is_suggested() {
        assert_eq!(nearest("entr", ["Escape", "Enter"]), Some("Enter"));
        assert_eq!(nearest("zzz", ["Escape", "Enter"]), None);
    }
}
