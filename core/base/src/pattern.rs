//! What a caller searches for: plain text in any case, or `/regex/`.

use regex_lite::{Regex, RegexBuilder};

use crate::{
    Code, Error, Result, text,
    typed::{as_typed, comparable},
};

pub enum Pattern {
    /// As typed, and in lower case.
    Text(String),
    Regex(Regex),
}

impl Pattern {
    pub fn parse(pattern: &str) -> Result<Self> {
        let delimited = pattern.strip_prefix('/').and_then(|rest| rest.rsplit_once('/'));
        let Some((source, flags)) =
            delimited.filter(|(source, flags)| !source.is_empty() && matches!(*flags, "" | "i"))
        else {
            return Ok(Self::Text(as_typed(pattern).to_lowercase()));
        };
        RegexBuilder::new(source).case_insensitive(flags == "i").build().map(Self::Regex).map_err(
            |error| {
                let shown = text::quote(&text::clip(pattern, 100));
                Error::new(Code::InvalidInput, format!("{shown} is not a valid regex: {error}"))
            },
        )
    }

    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Text(lower) => as_typed(text).to_lowercase().contains(lower),
            Self::Regex(regex) => {
                regex.is_match(text) || !text.is_ascii() && regex.is_match(&comparable(text))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_ignores_case_and_a_regex_needs_its_slashes() {
        let matches = |pattern, text| Pattern::parse(pattern).unwrap().matches(text);
        assert!(matches("ÉTÉ", "un été") && matches("/api/users", "x/API/users?a"));
        assert!(
            matches("/^a.c$/", "abc") && !matches("/^a.c$/", "ABC") && matches("/^a.c$/i", "ABC")
        );
        assert_eq!(Pattern::parse("/(/").err().map(|error| error.code), Some(Code::InvalidInput));
    }
}
