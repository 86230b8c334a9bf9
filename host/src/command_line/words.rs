//! Splitting a command line into words.

use tabhand_core::{Code, Error, Result};

/// A line's words, with a shell's quotes and backslashes and nothing else of a shell's: `#` begins
/// a selector here, not a comment.
pub fn split(line: &str) -> Result<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let literal = match (quote, c) {
            (None, c) if c.is_ascii_whitespace() => {
                words.extend(word.take());
                continue;
            }
            (None, '\'' | '"') => {
                quote = Some(c);
                None
            }
            (Some(open), c) if c == open => quote.take().and(None),
            (None, '\\') => chars.next().or(Some(c)),
            (Some('"'), '\\') => chars.next_if(|next| matches!(next, '"' | '\\')).or(Some(c)),
            _ => Some(c),
        };
        word.get_or_insert_default().extend(literal);
    }
    if let Some(open) = quote {
        return Err(Error::new(Code::Usage, format!("a {open} quote is never closed"))
            .with_hint("Close it, or put a backslash before it."));
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_splits_as_in_a_shell_but_nothing_expands() {
        let words = split(r#" fill #a\ b  "say \"\n\" $HOME" '' 'it'\''s' * "#).unwrap();
        assert_eq!(words, ["fill", "#a b", r#"say "\n" $HOME"#, "", "it's", "*"]);
        assert_eq!(split("type 'open").unwrap_err().code, Code::Usage);
    }
}
