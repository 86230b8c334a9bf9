//! The values of a flag that has a delimiter: oclif splits, trims, unescapes and unquotes them.

/// oclif pastes the delimiter into a regular expression, so only a plain one can be predicted.
pub(super) fn is_plain(delimiter: &str) -> bool {
    !delimiter.contains(|c| r"\^$.*+?()[]{}|".contains(c))
}

/// The values that oclif reads in `token`.
pub(super) fn split(token: &str, delimiter: &str) -> Vec<String> {
    let escaped = format!("\\{delimiter}");
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, _) in token.match_indices(delimiter).filter(|(at, _)| !token[..*at].ends_with('\\')) {
        parts.push(&token[start..at]);
        start = at + delimiter.len();
    }
    parts.push(&token[start..]);
    let value = |part: &str| {
        let part = part.trim_matches(is_js_space).replace(&escaped, delimiter);
        unquote(unquote(&part, '"'), '\'').to_owned()
    };
    parts.into_iter().map(value).collect()
}

/// Ways to write `value` as one token that [`split`] gives back whole, the plainest first.
pub(super) fn spellings(value: &str, delimiter: &str) -> impl Iterator<Item = String> {
    let escaped = value.replace(delimiter, &format!("\\{delimiter}"));
    // Quotes don't work across lines, but a leading space still hides a dash.
    [escaped.clone(), format!("\"{escaped}\""), format!("\"'{escaped}'\""), format!(" {escaped}")]
        .into_iter()
        .filter(move |token| split(token, delimiter) == [value])
}

fn unquote(text: &str, quote: char) -> &str {
    let inner = text.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
    inner.filter(|inner| !inner.contains(['\n', '\r', '\u{2028}', '\u{2029}'])).unwrap_or(text)
}

fn is_js_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}
