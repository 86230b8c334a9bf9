//! Working out the ways to find an element again.

use tabhand_snapshot::role;

use super::{
    By, Place, Spot, Target, Way,
    surroundings::{LONGEST_TEXT, Surroundings},
};
use crate::{
    outline::Outline,
    variation::{Piece, has_digit, lasting, pieces},
};

/// The attributes that can name an element. The first five are test ids.
pub const ATTRIBUTES: [&str; 10] = [
    "data-testid",
    "data-test-id",
    "data-test",
    "data-cy",
    "data-qa",
    "name",
    "id",
    "aria-label",
    "title",
    "placeholder",
];
const TEST_IDS: usize = 5;

/// What is known of the element to describe.
pub struct Element {
    pub spot: Spot,
    /// The value of each of [`ATTRIBUTES`], as far as they are known.
    pub attributes: Vec<Option<String>>,
    /// A target for it that has no ref and no path.
    pub selector: Option<String>,
}

impl Element {
    /// All that might find it, best first, each with whether it is only a last resort.
    pub fn clues(&self, page: &Outline) -> Vec<(By, bool)> {
        let Spot { role, name, line, .. } = self.spot.clone();
        let line = line.filter(|_| !role.is_empty()).map(|line| &page.lines[line]);
        let is_control = line.is_some_and(|line| line.is_control());
        let given = ATTRIBUTES.iter().zip(&self.attributes).enumerate();
        let given = given.filter_map(|(rank, (attribute, value))| {
            Some((rank, (*attribute).to_owned(), value.clone().filter(|it| !it.is_empty())?))
        });
        let (test_ids, others): (Vec<_>, Vec<_>) = given.partition(|(rank, ..)| *rank < TEST_IDS);
        let mut clues = Vec::new();
        let test_id = test_ids.into_iter().next();
        clues.extend(test_id.map(|(_, attribute, value)| (By::TestId { attribute, value }, false)));
        if line.is_some() {
            // A time may be what tells `Book 09:00` from its neighbours. In a long name, or in that of
            // a box that is known by its content, it is more likely when something last changed.
            let is_box = self.spot.line.is_some_and(|it| !page.is_leaf(it));
            let has_time = pieces(&name, "")
                .iter()
                .any(|it| matches!(it, Piece::Time(time) if !time.ends_with("ago")));
            let words = lasting(&name).map_or(0, |it| {
                it.split(' ').filter(|it| it.contains(char::is_alphabetic)).count()
            });
            if words > if has_time && !is_box { 3 } else { 0 } {
                clues.push((
                    By::Wording { role: role.clone(), name: name.clone() },
                    has_time && !is_box,
                ));
            }
            clues.push((By::Role { role: role.clone(), name: name.clone() }, false));
        }
        if role::is_field(&role) && !name.is_empty() {
            clues.push((By::Label { name: name.clone() }, true));
        }
        if !is_control && !name.is_empty() && name.len() <= LONGEST_TEXT {
            clues.push((By::Text { text: name.clone() }, line.is_some()));
        }
        for (_, attribute, value) in others {
            let is_useful = match &*attribute {
                "name" => true,
                "placeholder" => value == name,
                // An id with a digit is usually counted out anew for each page.
                "id" => !has_digit(&value) && !value.contains([':', '«']),
                _ => !is_control,
            };
            clues.extend(is_useful.then_some((By::Attribute { attribute, value }, true)));
        }
        let hint = line.and_then(|line| line.hint.clone());
        clues.extend(hint.map(|hint| (By::Hint { role, hint }, true)));
        clues.extend(self.selector.clone().map(|selector| (By::Selector { selector }, true)));
        clues
    }
}

/// Describes the element at `spot`, given each of its clues with the elements that it matches.
pub fn describe(page: &Outline, spot: &Spot, clues: Vec<(By, bool, Vec<Spot>)>) -> Target {
    let around = Surroundings { page, spot };
    let by_words = clues.iter().find(|(by, ..)| matches!(by, By::Role { .. } | By::Text { .. }));
    // A test id or a selector may count rows. So each way keeps to the row that the words needed.
    let row = by_words.and_then(|(by, _, spots)| around.places_for(by, spots, &around.own_row()));
    let row =
        row.map_or_else(|| around.own_row(), |it| it.into_iter().filter(Place::is_row).collect());
    let mut ways = Vec::new();
    for (by, is_last_resort, spots) in &clues {
        let Some(within) = around.places_for(by, spots, &row) else { continue };
        let way = Way::new(by.clone(), within, *is_last_resort);
        match by {
            By::Role { .. } | By::Wording { .. } => ways.extend(around.variants(way, spots)),
            _ => ways.push(way),
        }
    }
    let has_words = ways.iter().any(|way| matches!(way.by, By::Role { .. }));
    if let Some((By::Role { role, name }, _, spots)) = by_words.filter(|_| !has_words) {
        let within = [row, around.sections().take(1).collect()].concat();
        let way = Way::new(By::Label { name: String::new() }, within, true);
        let equals = way.narrow(page, spots);
        if let Some(index) = equals.iter().position(|it| it.handle == spot.handle) {
            let (role, name, count) = (role.clone(), name.clone(), equals.len());
            ways.push(Way {
                by: By::Position { role, name, index, count, between: around.landmarks() },
                ..way
            });
        }
    }
    ways.sort_by_key(|way| way.is_last_resort);
    let Spot { role, name, line, .. } = spot.clone();
    Target { role, name, line, ways, ..Target::default() }
}
