//! String literals as Python, JSON and tabhand's snapshots write them.

use std::borrow::Cow;

/// The literal that `text` starts with, in single or double quotes, and what follows it.
pub(crate) fn read(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let quote = text.chars().next().filter(|c| matches!(c, '\'' | '"'))?;
    let mut rest = &text[1..];
    let mut read = String::new();
    loop {
        let (plain, tail) =
            rest.split_at(rest.bytes().position(|b| b == quote as u8 || b == b'\\')?);
        if tail.starts_with(quote) {
            let whole = if read.is_empty() { plain.into() } else { (read + plain).into() };
            return Some((whole, &tail[1..]));
        }
        read.push_str(plain);
        let (escaped, length) = escape(&tail[1..]);
        read.push(escaped);
        rest = &tail[1 + length..];
    }
}

/// What the text after a backslash stands for, and how many of its bytes that took.
fn escape(text: &str) -> (char, usize) {
    let code = |digits: usize| {
        let code = u32::from_str_radix(text.get(1..=digits)?, 16).ok()?;
        Some((char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), 1 + digits))
    };
    let known = match text.chars().next() {
        Some('n' | 'r') => Some(('\n', 1)),
        Some('t') => Some(('\t', 1)),
        Some(c @ ('\\' | '\'' | '"')) => Some((c, 1)),
        Some('x') => code(2),
        Some('u') => code(4),
        Some('U') => code(8),
        _ => None,
    };
    known.unwrap_or(('\\', 0))
}
