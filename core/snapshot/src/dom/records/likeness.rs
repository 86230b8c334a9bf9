//! Hashes that are equal for an element and the one that a page builds in its place.

use fnv::{FnvHashMap, FnvHashSet};

use super::{
    hash,
    lists::{KEY, Lists, is_declared},
    row::own_text,
};
use crate::dom::{ById, El, Ids};

/// The attributes in which equal elements agree.
const TELLING: [&str; 9] =
    ["role", "type", "name", "href", "src", "alt", "title", "aria-label", KEY];

/// Two hashes of an element in its setting: with all that the anchor holds, and with only its own
/// row and what is outside rows. One that another element under the anchor shares is left out.
pub(super) type Likenesses = [Option<u64>; 2];

pub(super) type Contents = ById<Summary>;

/// All that an element adds to a [`Setting`], so that a long list's rows needn't be read for it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Summary {
    /// Hashes of all its content and of its first words.
    content: u64,
    lead: Option<u64>,
    is_declared: bool,
    is_button: bool,
    is_heading: bool,
}

/// What an element passes down to those in it.
#[derive(Clone, Copy, Default)]
struct Setting {
    /// The content of everything from the anchor down to it.
    whole: u64,
    /// The same from its row down, if it is in one.
    in_row: Option<u64>,
    /// The first words of the rows that it is in.
    leads: u64,
    in_heading: bool,
}

/// The likenesses of the anchor and of all under it.
pub(super) fn of_all<'a>(lists: &mut Lists<'a>, anchor: El<'a>) -> ById<Likenesses> {
    let mut contents = Contents::default();
    hash_contents(&mut contents, anchor);
    likenesses(&settings(lists, &contents, anchor, &|_| true, &|_| true))
}

/// The likenesses of `elements`, among others that are not to be relied on. It goes only where a
/// twin of theirs could be, and where the words outside rows are if they count.
pub(super) fn of_some<'a>(
    lists: &mut Lists<'a>,
    contents: &mut Contents,
    anchor: El<'a>,
    elements: &[u32],
) -> ById<Likenesses> {
    hash_contents(contents, anchor);
    let mut around = Ids::default();
    for &id in elements {
        lists.document.ancestry(id).take_while(|it| around.insert(it.id)).for_each(drop);
    }
    let own = settings(lists, contents, anchor, &|id| around.contains(&id), &|_| true);
    let any_in_row = own.iter().any(|(_, it)| it.in_row.is_some());
    let marks = |it: &Setting| [Some(it.whole), Some(it.leads), it.in_row].into_iter().flatten();
    let known: FnvHashSet<u64> = own.iter().flat_map(|(_, it)| marks(it)).collect();
    // The way down to a twin has the same hashes as the way down to the element itself.
    let may_lead_to_twin = |it: &Setting| match any_in_row {
        true => it.in_row.is_none() || marks(it).any(|mark| known.contains(&mark)),
        false => known.contains(&it.whole),
    };
    likenesses(&settings(lists, contents, anchor, &|_| true, &may_lead_to_twin))
}

/// Adds to `contents` what it lacks of the anchor and of all under it.
fn hash_contents(contents: &mut Contents, anchor: El) {
    let mut missing = Vec::from_iter((!contents.contains_key(&anchor.id)).then_some(anchor));
    let mut next = 0;
    while let Some(&element) = missing.get(next) {
        let children = element.facts().child_ids().filter(|id| !contents.contains_key(id));
        missing.extend(children.filter_map(|id| anchor.document.get(id)));
        next += 1;
    }
    contents.reserve(missing.len());
    for element in missing.into_iter().rev() {
        let text = own_text(element);
        let words = text.split_whitespace().map(hash).reduce(|all, word| hash((all, word)));
        let face = element.value.as_ref().filter(|_| element.is("type", "button"));
        let telling = (TELLING.iter().enumerate())
            .filter_map(|(index, name)| Some((index, element.facts().attribute(name)?)));
        let own = telling.fold(hash((&element.tag, words, face)), |all, it| hash((all, it)));
        let inner = element.child_ids().filter_map(|child| contents.get(&child));
        let (content, lead) =
            inner.fold((own, words), |all, it| (hash((all.0, it.content)), all.1.or(it.lead)));
        let tag = element.tag.as_str();
        let is_heading = matches!(tag, "h1" | "h2" | "h3" | "h4" | "caption" | "legend");
        let (is_declared, is_button) = (is_declared(element), tag == "button");
        contents.insert(element.id, Summary { content, lead, is_declared, is_button, is_heading });
    }
}

/// The settings from the anchor down, in document order. An element that isn't `wanted`, or whose
/// setting isn't `kept`, is left out with all that it holds.
fn settings<'a>(
    lists: &mut Lists<'a>,
    contents: &Contents,
    anchor: El<'a>,
    wanted: &dyn Fn(u32) -> bool,
    kept: &dyn Fn(&Setting) -> bool,
) -> Vec<(El<'a>, Setting)> {
    let (mut found, mut stack) =
        (Vec::new(), vec![(anchor, Setting::default().of(contents[&anchor.id], false))]);
    while let Some((parent, outer)) = stack.pop() {
        found.push((parent, outer));
        let children = parent.facts().child_ids().rev().filter(|id| wanted(*id));
        for (id, &child) in children.filter_map(|id| contents.get_key_value(&id)) {
            // A dialog's three buttons are no list of records.
            let is_row = !child.is_button && (child.is_declared || lists.alike_in(parent).has(*id));
            let setting = outer.of(child, is_row);
            if kept(&setting) {
                stack.extend(anchor.document.get(*id).map(|child| (child, setting)));
            }
        }
    }
    found
}

impl Setting {
    /// The setting of a child.
    fn of(self, child: Summary, is_row: bool) -> Self {
        let Summary { content, lead, .. } = child;
        let starts_row = is_row && (child.is_declared || self.in_row.is_none());
        let start = if starts_row { Some(self.leads) } else { self.in_row };
        Self {
            whole: hash((self.whole, content)),
            in_row: start.map(|start| hash((start, content))),
            leads: if is_row { hash((self.leads, lead)) } else { self.leads },
            in_heading: self.in_heading || child.is_heading,
        }
    }
}

fn likenesses(settings: &[(El, Setting)]) -> ById<Likenesses> {
    let mut outside_rows = 0;
    for (element, setting) in settings.iter().filter(|(_, it)| it.in_row.is_none()) {
        // A poll often rewrites a time or a count beside its list.
        let text = own_text(*element);
        let counts = |word: &&str| setting.in_heading || !word.contains(char::is_numeric);
        let words = text.split_whitespace().filter(counts);
        outside_rows = words.fold(outside_rows, |all, word| hash((all, word)));
    }
    let both = |it: &Setting| [Some(it.whole), it.in_row.map(|row| hash((outside_rows, row)))];
    unshared(settings.iter().map(|(element, setting)| (element.id, both(setting))).collect())
}

/// Takes out each likeness that several elements have.
fn unshared(mut all: ById<Likenesses>) -> ById<Likenesses> {
    let mut counts: FnvHashMap<u64, usize> = FnvHashMap::default();
    all.values().flatten().flatten().for_each(|own| *counts.entry(*own).or_default() += 1);
    all.values_mut().flatten().for_each(|own| *own = own.filter(|own| counts[own] == 1));
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{dom::Document, random_page::RandomPage};

    #[test]
    fn the_likenesses_of_one_element_are_as_among_all() {
        let mut with_twins = 0;
        for seed in 0..12 {
            let mut document = Document::new(1);
            let update = RandomPage::new(seed, 80).read(&|_| None).update;
            document.apply(serde_json::from_str(&update).unwrap());
            let (mut rosters, mut contents) = (ById::default(), Contents::default());
            let (lists, root) = (&mut Lists::of(&document, &mut rosters), document.get(1).unwrap());
            for (id, own) in of_all(lists, root) {
                assert_eq!(of_some(lists, &mut contents, root, &[id])[&id], own, "seed {seed}");
                with_twins += usize::from(own[0].is_none());
            }
        }
        assert!(with_twins > 0);
    }
}
