//! Text as a person would type it, for comparing what a caller wrote with what a page shows.

use unicode_normalization::UnicodeNormalization;

/// `text` without the characters that aren't drawn, with one plain space for each run of white
/// space, and with the hyphens and quotes of a keyboard.
pub fn as_typed(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars().filter_map(key_for) {
        if c != ' ' || !out.ends_with(' ') {
            out.push(c);
        }
    }
    if out.is_ascii() { out } else { out.nfc().collect() }
}

/// As [`as_typed`], without the spaces at its ends. Two texts match if these are equal.
pub fn comparable(text: &str) -> String {
    as_typed(text).trim_matches(' ').to_owned()
}

fn key_for(c: char) -> Option<char> {
    match c {
        // The soft hyphen, joiners and zero-width spaces; marks of direction; variation selectors.
        '\u{ad}' | '\u{34f}' | '\u{180e}' | '\u{200b}'..='\u{200d}' | '\u{feff}' => None,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' => None,
        '\u{2010}' | '\u{2011}' => Some('-'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_looks_the_same_compares_the_same() {
        for (shown, typed) in [
            ("Donau\u{ad}dampf\u{200b}schiff", "Donaudampfschiff"),
            ("\u{feff} 10\u{202f}000\u{a0} \u{2060} kr\n", "10 000 kr"),
            ("e\u{2011}mail, don’t", "e-mail, don't"),
            ("Cafe\u{301} \u{2068}Ada\u{2069}", "Café Ada"),
        ] {
            assert_eq!(comparable(shown), typed);
        }
        assert_eq!(as_typed("\u{a0}a"), " a");
    }
}
