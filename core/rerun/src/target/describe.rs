//! Working out the ways to find an element again.

use std::collections::HashSet;

use tabhand_snapshot::role;

use super::{By, Place, Spot, Target, Way, place::beside};
use crate::{
    facts::MASK,
    outline::{Outline, folded},
    variation::{Piece, has_digit, has_letter, lasting, pieces},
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
/// How many of a row's texts may be needed to tell it from the others.
const MOST_HELD: usize = 4;
/// How many texts away a text may be that says whose an element is.
const REACH: isize = 8;
/// A longer text is content, which may be edited, and no name.
const LONGEST_TEXT: usize = 200;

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
            if lasting(&name).is_some_and(|it| it.matches(char::is_alphabetic).count() >= 3) {
                clues.push((By::Wording { role: role.clone(), name: name.clone() }, false));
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
        let way = Way { by: by.clone(), within, is_last_resort: *is_last_resort };
        match by {
            By::Role { .. } | By::Wording { .. } => ways.extend(around.variants(way, spots)),
            _ => ways.push(way),
        }
    }
    let has_words = ways.iter().any(|way| matches!(way.by, By::Role { .. }));
    if let Some((By::Role { role, name }, _, spots)) = by_words.filter(|_| !has_words) {
        let within = [row, around.sections().take(1).collect()].concat();
        let way = Way { by: By::Label { name: String::new() }, within, is_last_resort: true };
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

struct Surroundings<'a> {
    page: &'a Outline,
    spot: &'a Spot,
}

impl Surroundings<'_> {
    fn is_unique(&self, by: &By, within: &[Place], spots: &[Spot]) -> bool {
        let way = Way { by: by.clone(), within: within.to_vec(), is_last_resort: false };
        matches!(&way.narrow(self.page, spots)[..], [only] if only.handle == self.spot.handle)
    }

    /// The fewest places, beginning with `row`, in which `by` means only this element.
    fn places_for(&self, by: &By, spots: &[Spot], row: &[Place]) -> Option<Vec<Place>> {
        let rows = || std::iter::once(row.to_vec()).chain(self.rows().map(|row| vec![row]));
        let in_sections = self
            .sections()
            .flat_map(|section| rows().map(move |row| [row, vec![section.clone()]].concat()));
        let others = self
            .boxes()
            .map(|it| vec![it])
            .chain(self.neighbours(spots))
            .map(|it| [row, &it].concat());
        rows().chain(in_sections).chain(others).find(|within| self.is_unique(by, within, spots))
    }

    /// A way by role is kept to its section, so that a namesake elsewhere is no rival. The last
    /// resorts are for a section that has gone, and for a row whose id is new.
    fn variants(&self, way: Way, spots: &[Spot]) -> Vec<Way> {
        let mut variants = vec![way.clone()];
        let section = self.sections().next().filter(|_| way.within.iter().all(Place::is_row));
        if let Some(Place::Section { role, name }) = section.clone() {
            variants[0].within.extend(section);
            if !role.ends_with("dialog") {
                let within = [&way.within[..], &[Place::Without { role, name }]].concat();
                variants.push(Way { within, is_last_resort: true, ..way.clone() });
            }
        }
        let has_id = |text: &String| pieces(text, "").iter().any(|it| matches!(it, Piece::Id(_)));
        if let Some((Place::Row { role, holds }, record)) = way.within.first().zip(self.record())
            && holds.iter().any(has_id)
        {
            let mut holds = self.anchors(record);
            holds.retain(|text| !has_id(text) && lasting(text).is_none());
            let within = vec![Place::Row { role: role.clone(), holds: holds.clone() }];
            if holds.len() > 1 && self.is_unique(&way.by, &within, spots) {
                variants.push(Way { within, is_last_resort: true, ..way });
            }
        }
        variants
    }

    /// The row that the element lies in or, if it has no name, the element itself: a card or a
    /// column's header is known by what it holds.
    fn record(&self) -> Option<usize> {
        let (page, own) = (self.page, self.spot.line?);
        let line = &page.lines[own];
        let is_frame = line.is_field()
            || line.is("scrollable")
            || role::is_container(&line.role)
            || line.role == "iframe";
        let is_item = !self.spot.role.is_empty()
            && line.name.is_empty()
            && !is_frame
            && !role::is_cell(&line.role);
        let is_header = |it: usize| page.lines[it].role == "columnheader";
        let row = page.record_of(own).filter(|_| !page.ancestry(own).any(is_header));
        row.or((!page.is_leaf(own) && (is_item || is_header(own) && line.name.is_empty()))
            .then_some(own))
    }

    /// The texts that may tell what `outer` is about, best first: words before numbers, which may
    /// only count rows, and those before times.
    fn anchors(&self, outer: usize) -> Vec<String> {
        let texts = self.page.texts_in(outer).into_iter().map(|(_, text)| text.to_owned());
        let is_fit = |text: &String| text.len() <= LONGEST_TEXT && !text.contains(MASK);
        let mut texts: Vec<_> = texts.filter(is_fit).take(3 * MOST_HELD).collect();
        texts.sort_by_key(|text| (lasting(text).is_some(), !has_letter(text)));
        texts
    }

    /// The first one, two and so on of the anchors in `outer` that aren't the element's own name.
    fn growing(&self, outer: usize) -> impl Iterator<Item = Vec<String>> + use<> {
        let mut anchors = self.anchors(outer);
        anchors.retain(|text| folded(text) != folded(&self.spot.name));
        (1..=anchors.len().min(MOST_HELD)).map(move |count| anchors[..count].to_vec())
    }

    fn rows(&self) -> impl Iterator<Item = Place> {
        self.record().into_iter().flat_map(|record| {
            let role = &self.page.lines[record].role;
            self.growing(record).map(|holds| Place::Row { role: role.clone(), holds })
        })
    }

    /// The element's row, unless its own name says which that is. Even the only `Delete` on a page
    /// is not the same once it is in another row.
    fn own_row(&self) -> Vec<Place> {
        let first = self.record().and_then(|record| self.anchors(record).into_iter().next());
        // A row of nothing but controls is a toolbar, and no record.
        let has_words = self.record().is_some_and(|record| {
            self.page.texts_in(record).iter().any(|(at, _)| self.page.is_wording(*at))
        });
        let is_told = !has_words
            || first
                .is_none_or(|it| folded(&it) == folded(&self.spot.name) || lasting(&it).is_some());
        self.rows().take(usize::from(!is_told)).collect()
    }

    fn outer_lines(&self) -> impl Iterator<Item = usize> {
        let all = self.spot.line.into_iter().flat_map(|line| self.page.ancestry(line));
        all.filter(|it| self.page.lines[*it].handle != self.spot.handle)
    }

    fn sections(&self) -> impl Iterator<Item = Place> {
        let lines = self.outer_lines().map(|it| &self.page.lines[it]);
        let sections = lines.filter(|line| {
            let is_named_box = role::is_container(&line.role) || line.role == "iframe";
            line.is_dialog()
                || role::is_landmark(&line.role)
                || is_named_box && !line.name.is_empty()
        });
        sections.map(|line| Place::Section { role: line.role.clone(), name: line.name.clone() })
    }

    fn boxes(&self) -> impl Iterator<Item = Place> {
        self.outer_lines().take(6).flat_map(|outer| {
            let size = self.page.texts_in(outer).len();
            self.growing(outer).map(move |holds| Place::Box { holds, size })
        })
    }

    /// Texts that differ for each of the equal elements, and stand at the same distance from each.
    /// If there is one on both sides, nothing says which is the element's own, so both must hold.
    fn neighbours(&self, equals: &[Spot]) -> Option<Vec<Place>> {
        let text_at =
            |spot: &Spot, offset| Some(&self.page.lines[beside(self.page, spot.line?, offset)?]);
        let telling = |offset| {
            let own = text_at(self.spot, offset)?;
            let all: Vec<_> = equals.iter().map(|it| text_at(it, offset)).collect::<Option<_>>()?;
            let names: HashSet<_> = all.iter().map(|it| &it.name).collect();
            let is_regular = names.len() == all.len() && all.iter().all(|it| it.role == own.role);
            let is_fit = has_letter(&own.name) && lasting(&own.name).is_none();
            (is_regular && is_fit).then(|| Place::Beside { text: own.name.clone(), offset })
        };
        let sides = [-1, 1].map(|side| (1..=REACH).find_map(|distance| telling(distance * side)));
        Some(sides.into_iter().flatten().collect()).filter(|it: &Vec<_>| !it.is_empty())
    }

    /// The nearest text on each side that the page has only once.
    fn landmarks(&self) -> Vec<Place> {
        let single = |offset| {
            let text = &self.page.lines[beside(self.page, self.spot.line?, offset)?].name;
            let is_single = self.page.lines.iter().filter(|it| it.name == *text).count() == 1;
            (is_single && lasting(text).is_none())
                .then(|| Place::Beside { text: text.clone(), offset })
        };
        [-1, 1]
            .into_iter()
            .filter_map(|side| (1..=REACH).find_map(|it| single(it * side)))
            .collect()
    }
}
