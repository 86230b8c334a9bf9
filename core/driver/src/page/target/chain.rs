//! Reading `SCOPE >> TARGET`.
//!
//! Inside quotes or brackets `>>` is plain text. In a path or after a bare `text=` it may be either,
//! so such a target has several readings, and the page decides between them.

use tabhand_base::{Code, Error, Result};
use tabhand_snapshot::path;

/// How many `>>` a target may be split at. Each may double its readings.
const MOST_SPLITS: usize = 8;

/// The ways to cut `given` into steps. Those that leave a `>>` as text come first.
pub(super) fn readings(given: &str) -> Result<Vec<Vec<&str>>> {
    let mut all = Vec::new();
    extend(&mut Vec::new(), given, &mut all)?;
    Ok(all)
}

fn extend<'a>(steps: &mut Vec<&'a str>, rest: &'a str, all: &mut Vec<Vec<&'a str>>) -> Result<()> {
    if steps.len() > MOST_SPLITS {
        let message = format!("a target may have {MOST_SPLITS} `>>` at most");
        return Err(Error::new(Code::LimitExceeded, message));
    }
    let rest = rest.trim();
    let mut cuts: Vec<usize> = match is_free_text(rest) {
        true => rest.match_indices(" >> ").map(|(at, _)| at + 1).collect(),
        false => first_cut(rest).into_iter().collect(),
    };
    if is_free_text(rest) || cuts.is_empty() {
        all.push(steps.iter().copied().chain([rest]).collect());
    }
    if is_free_text(rest) && steps.len() + cuts.len() > MOST_SPLITS {
        cuts.clear();
    }
    for at in cuts.into_iter().rev() {
        steps.push(rest[..at].trim());
        extend(steps, &rest[at + 2..], all)?;
        steps.pop();
    }
    Ok(())
}

/// Whether it starts with a form that has no quotes to end it.
fn is_free_text(step: &str) -> bool {
    match step.strip_prefix("text=") {
        Some(words) => super::quoted(words)
            .is_none_or(|(_, after)| !after.is_empty() && !after.trim_start().starts_with(">>")),
        None if step.starts_with("//") => false,
        None => {
            ["/", "./", "../"].iter().any(|start| step.starts_with(start))
                || step.contains('/') && path::leading_ref(step).is_some()
        }
    }
}

/// The first `>>` outside quotes and brackets.
fn first_cut(text: &str) -> Option<usize> {
    let (mut depth, mut quote, mut last) = (0_usize, None, ' ');
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            c if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            // An apostrophe in a word opens nothing.
            '"' | '\'' if !last.is_alphanumeric() => quote = Some(c),
            '[' | '(' => depth += 1,
            ']' | ')' => depth = depth.saturating_sub(1),
            '>' if depth == 0 && text[at..].starts_with(">>") => return Some(at),
            _ => {}
        }
        last = c;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_brackets_keep_their_arrows() {
        for whole in
            [r#"a[title="x >> y"]"#, "text='a >> b'", "role=link[name=a >> b]", "text=Next >>"]
        {
            assert_eq!(readings(whole).unwrap(), [[whole]]);
        }
        let cut = readings(r#"@e3>>text="a >> b" >> role=row[name=Ada's] >> //a"#).unwrap();
        assert_eq!(cut, [["@e3", r#"text="a >> b""#, "role=row[name=Ada's]", "//a"]]);
    }

    #[test]
    fn bare_text_is_read_whole_first() {
        assert_eq!(
            readings("nav >> text=It's >> Shoes >> a").unwrap(),
            [
                vec!["nav", "text=It's >> Shoes >> a"],
                vec!["nav", "text=It's >> Shoes", "a"],
                vec!["nav", "text=It's", "Shoes", "a"],
            ]
        );
    }

    #[test]
    fn a_long_chain_is_refused_unless_it_is_text() {
        assert_eq!(readings(&"a >> ".repeat(20)).unwrap_err().code, Code::LimitExceeded);
        assert_eq!(readings(&"text=a >> ".repeat(5000)).unwrap().len(), 1);
    }
}
