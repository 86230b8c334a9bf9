//! Reading text through its spelling: what is the same word, number or date.

pub(super) mod compact;
pub(super) mod needle;
pub(super) mod node;
pub(super) mod token;

use std::hash::Hasher;

use unicode_normalization::char::decompose_compatible;

/// A hash that is the same on every platform and in every release.
pub(super) fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes.as_ref());
    hasher.finish()
}

/// How budgets count: in UTF-16 units, which are never fewer than characters.
pub(super) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// Gives `c` in lower case, in its compatibility form and without accents. An invisible
/// character gives nothing.
fn fold_char(c: char, mut give: impl FnMut(char)) {
    if c.is_ascii() {
        return give(c.to_ascii_lowercase());
    }
    decompose_compatible(c, |part| match part {
        '\u{300}'..='\u{36f}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
        '\u{2010}'..='\u{2015}' | '\u{2212}' => give('-'),
        '‘' | '’' | 'ʼ' => give('\''),
        '“' | '”' | '„' => give('"'),
        'ß' | 'ẞ' => "ss".chars().for_each(&mut give),
        'ς' => give('σ'),
        part => part.to_lowercase().for_each(&mut give),
    });
}

/// `text` with case, Unicode forms and runs of white space evened out.
pub(super) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        fold_char(c, |c| match c.is_whitespace() {
            true if folded.is_empty() || folded.ends_with(' ') => {}
            true => folded.push(' '),
            false => folded.push(c),
        });
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// A folded word without its commonest endings, so that `orders` meets `ordered`.
pub(super) fn stem(word: &str) -> &str {
    let stems = ["ing", "ed", "es", "s", "e"].map(|ending| word.strip_suffix(ending));
    stems.into_iter().flatten().find(|stem| stem.len() > 2).unwrap_or(word)
}

/// The stems of the words in `text` that say something.
pub(super) fn stems(text: &str) -> impl Iterator<Item = String> {
    let words = token::tokens(text).into_iter().filter(|token| !token.is_number);
    let words = words.map(|token| fold(&text[token.range()])).filter(|word| !is_filler(word));
    words.map(|word| stem(&word).to_owned())
}

/// Whether a folded word says nothing about which text is relevant.
pub(super) fn is_filler(word: &str) -> bool {
    const FILLER: &str = "a about all also an and any are as at be been but by can could did do does \
        for from had has have here how i if in into is it its me my no not of on or our please \
        should so than that the their them then there these they this those to us was we were what \
        when where which who will with would yes you your";
    FILLER.split(' ').any(|filler| filler == word)
}
