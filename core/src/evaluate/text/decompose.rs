//! Unicode's compatibility decomposition, from a table that `build.rs` takes out of the
//! `unicode-normalization` crate. The crate's own hashed tables compress a third as well.

use std::sync::LazyLock;

/// Runs of consecutive characters, parted by U+0001. A run is its first character, then each one's
/// decomposition, parted by U+0000.
const RUNS: &str = include_str!(concat!(env!("OUT_DIR"), "/decompositions.txt"));

static TABLE: LazyLock<Vec<(u32, &str)>> = LazyLock::new(|| {
    let mut table = Vec::new();
    for mut run in RUNS.split_terminator('\u{1}').map(str::chars) {
        let first = run.next().map_or(0, u32::from);
        table.extend((first..).zip(run.as_str().split_terminator('\0')));
    }
    table
});

pub(super) fn decompose(c: char, mut give: impl FnMut(char)) {
    if ('가'..='힣').contains(&c) {
        // A Hangul syllable is worked out: 19 initials, 21 vowels, and 27 finals or none.
        let place = u32::from(c) - u32::from('가');
        let last = (place % 28 != 0).then_some(0x11a7 + place % 28);
        let parts = [0x1100 + place / (21 * 28), 0x1161 + place / 28 % 21].into_iter().chain(last);
        return parts.filter_map(char::from_u32).for_each(give);
    }
    match TABLE.binary_search_by_key(&c.into(), |(whole, _)| *whole) {
        Ok(at) => TABLE[at].1.chars().for_each(give),
        Err(_) => give(c),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_character_decomposes_as_the_library_says() {
        for c in '\0'..='\u{30000}' {
            let (mut ours, mut expected) = (Vec::new(), Vec::new());
            super::decompose(c, |part| ours.push(part));
            unicode_normalization::char::decompose_compatible(c, |part| expected.push(part));
            assert_eq!(ours, expected);
        }
    }
}
