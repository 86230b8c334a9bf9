//! The rows, cards, sections and neighbours that tell an element from others like it.

use std::collections::HashSet;

use tabhand_snapshot::role;

use super::{
    By, Place, Spot, Way,
    place::{beside, heading_over},
};
use crate::{
    facts::MASK,
    outline::{Line, Outline, folded},
    variation::{Piece, has_age, has_digit, has_letter, lasting, pieces},
};

/// How many of a row's texts may be needed to tell it from the others, and how many more are kept.
const MOST_HELD: usize = 4;
/// How many texts away a text may be that says whose an element is.
const REACH: isize = 8;
/// A longer text is content, which may be edited, and no name.
pub(super) const LONGEST_TEXT: usize = 200;

pub(super) struct Surroundings<'a> {
    pub page: &'a Outline,
    pub spot: &'a Spot,
}

impl Surroundings<'_> {
    fn is_unique(&self, by: &By, within: &[Place], spots: &[Spot]) -> bool {
        let way = Way::new(by.clone(), within.to_vec(), false);
        matches!(&way.narrow(self.page, spots)[..], [only] if only.handle == self.spot.handle)
    }

    /// The fewest places, beginning with `row`, in which `by` means only this element.
    pub fn places_for(&self, by: &By, spots: &[Spot], row: &[Place]) -> Option<Vec<Place>> {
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
    /// resorts are for a section that has gone, for a heading that another has come between, and for
    /// a row whose id is new.
    pub fn variants(&self, way: Way, spots: &[Spot]) -> Vec<Way> {
        let mut variants = vec![way.clone()];
        let section = self.sections().next().filter(|_| way.within.iter().all(Place::is_row));
        if let Some(Place::Section { role, name }) = section.clone() {
            variants[0].within.extend(section);
            if !role.ends_with("dialog") {
                let within = [&way.within[..], &[Place::Without { role, name }]].concat();
                variants.push(Way { within, is_last_resort: true, ..way.clone() });
            }
        }
        if let [Place::Under { text }] = &way.within[..] {
            let within = vec![Place::With { text: text.clone() }];
            variants.push(Way { within, is_last_resort: true, ..way.clone() });
        }
        let has_row = way.within.iter().any(|it| it.is_row() && !matches!(it, Place::Under { .. }));
        if let Some(between) = Some(self.landmarks()).filter(|it| !it.is_empty() && !has_row) {
            let within = [&variants[0].within[..], &between].concat();
            variants.push(Way { within, is_last_resort: true, is_tie_break: true, ..way.clone() });
        }
        let has_id = |text: &String| pieces(text, "").iter().any(|it| matches!(it, Piece::Id(_)));
        if let Some((Place::Row { role, holds, .. }, record)) =
            way.within.first().zip(self.record())
            && holds.iter().any(has_id)
        {
            let mut holds = self.anchors(record);
            let is_words = |text: &String| self.wording(record).contains(text) && has_letter(text);
            holds.retain(|text| is_words(text) && !has_id(text) && lasting(text).is_none());
            let within =
                vec![Place::Row { role: role.clone(), holds: holds.clone(), also: Vec::new() }];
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

    /// The texts that may tell what `outer` is about, best first: words, then what may only count
    /// rows, then other numbers, then times.
    fn anchors(&self, outer: usize) -> Vec<String> {
        let mut texts = self.page.texts_in(outer);
        texts.retain(|(_, text)| {
            text.len() <= LONGEST_TEXT && !text.contains(MASK) && !has_age(text)
        });
        texts.truncate(3 * MOST_HELD);
        texts.sort_by_key(|(at, text)| {
            // The names of a row's controls are usually the same in every row.
            let is_tool = !self.page.is_wording(*at) && self.page.lines[*at].name == *text;
            (is_tool, lasting(text).is_some(), !has_letter(text), self.is_count(outer, text))
        });
        texts.into_iter().map(|(_, text)| text.to_owned()).collect()
    }

    fn wording(&self, outer: usize) -> Vec<String> {
        let texts =
            self.page.texts_in(outer).into_iter().filter(|(at, _)| self.page.is_wording(*at));
        texts.map(|(_, text)| text.to_owned()).collect()
    }

    /// Whether a text such as `Row 3` is about the place that `outer` has among its siblings.
    fn is_count(&self, outer: usize, text: &str) -> bool {
        let lines = &self.page.lines;
        let is_sibling =
            |it: &&Line| it.parent == lines[outer].parent && it.role == lines[outer].role;
        let number = text.trim_matches(|c: char| !c.is_ascii_digit()).parse::<usize>().ok();
        number.is_some_and(|it| {
            text.len() <= 12 && it.abs_diff(lines[..outer].iter().filter(is_sibling).count()) <= 1
        })
    }

    /// The other words of `outer`, and the number or id that it starts with. A text that is enough to
    /// tell a row from the others today, such as `Open`, may be another row's tomorrow.
    fn also(&self, outer: usize, holds: &[String]) -> Vec<String> {
        let is_fit = |(at, text): &(usize, String)| {
            let is_key = *at == 0
                && !text.starts_with(|c: char| !c.is_alphanumeric() && c != '#')
                && !self.is_count(outer, text);
            let is_plain =
                text.len() <= LONGEST_TEXT && !text.contains(MASK) && lasting(text).is_none();
            (is_key || !has_digit(text))
                && is_plain
                && !holds.contains(text)
                && *text != self.spot.name
        };
        let texts = self.wording(outer).into_iter().enumerate().filter(is_fit);
        texts.map(|(_, text)| text).take(MOST_HELD).collect()
    }

    /// The first one, two and so on of the anchors in `outer` that aren't the element's own name.
    fn growing(&self, outer: usize) -> impl Iterator<Item = Vec<String>> + use<> {
        let mut anchors = self.anchors(outer);
        anchors.retain(|text| folded(text) != folded(&self.spot.name));
        (1..=anchors.len().min(MOST_HELD)).map(move |count| anchors[..count].to_vec())
    }

    fn rows(&self) -> impl Iterator<Item = Place> {
        self.record().into_iter().flat_map(move |record| {
            let role = &self.page.lines[record].role;
            self.growing(record).map(move |holds| Place::Row {
                role: role.clone(),
                also: self.also(record, &holds),
                holds,
            })
        })
    }

    /// The element's row, unless its own name says which that is. Even the only `Delete` on a page
    /// is not the same once it is in another row.
    pub fn own_row(&self) -> Vec<Place> {
        let Some(record) = self.record() else {
            // A card has no role, but its button is near its heading.
            let own = self.spot.line.filter(|_| self.spot.role == "button");
            let is_near = |heading: &usize| {
                (1..=4).any(|it| own.and_then(|own| beside(self.page, own, -it)) == Some(*heading))
            };
            let heading = own
                .and_then(|own| heading_over(self.page, own))
                .filter(is_near)
                .map(|it| &self.page.lines[it]);
            let is_framed = self.outer_lines().any(|it| self.page.lines[it].is_dialog());
            let heading =
                heading.filter(|it| !it.is("h1") && !is_framed && lasting(&it.name).is_none());
            return heading.map(|it| Place::Under { text: it.name.clone() }).into_iter().collect();
        };
        // A row of nothing but controls is a toolbar, and no record.
        let is_own = |it: &String| folded(it) == folded(&self.spot.name);
        let is_told =
            self.wording(record).is_empty() || self.anchors(record).first().is_none_or(is_own);
        self.rows().take(usize::from(!is_told)).collect()
    }

    fn outer_lines(&self) -> impl Iterator<Item = usize> {
        let all = self.spot.line.into_iter().flat_map(|line| self.page.ancestry(line));
        all.filter(|it| self.page.lines[*it].handle != self.spot.handle)
    }

    pub fn sections(&self) -> impl Iterator<Item = Place> {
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
        self.outer_lines().take(6).flat_map(move |outer| {
            let size = self.page.texts_in(outer).len();
            self.growing(outer).map(move |holds| Place::Box {
                also: self.also(outer, &holds),
                holds,
                size,
            })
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
    pub fn landmarks(&self) -> Vec<Place> {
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
