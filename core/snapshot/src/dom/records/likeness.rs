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

/// For each element, hashes of all its content and of its first words.
pub(super) type Contents = ById<(u64, Option<u64>)>;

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
        let all = inner.fold((own, words), |all, it| (hash((all.0, it.0)), all.1.or(it.1)));
        contents.insert(element.id, all);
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
        (Vec::new(), vec![(anchor, Setting::default().of(anchor, false, contents))]);
    while let Some((parent, outer)) = stack.pop() {
        found.push((parent, outer));
        let mut rows = None;
        let children = parent.facts().child_ids().rev().filter(|id| wanted(*id));
        for child in children.filter_map(|id| anchor.document.get(id)) {
            let rows = rows.get_or_insert_with(|| lists.alike_in(parent).clone());
            // A dialog's three buttons are no list of records.
            let setting = outer.of(child, child.tag != "button" && rows.has(child.id), contents);
            stack.extend(kept(&setting).then_some((child, setting)));
        }
    }
    found
}

impl Setting {
    /// The setting of a child.
    fn of(self, element: El, is_row: bool, contents: &Contents) -> Self {
        let (content, lead) = contents[&element.id];
        let starts_row = is_row && (is_declared(element) || self.in_row.is_none());
        let start = if starts_row { Some(self.leads) } else { self.in_row };
        Self {
            whole: hash((self.whole, content)),
            in_row: start.map(|start| hash((start, content))),
            leads: if is_row { hash((self.leads, lead)) } else { self.leads },
            in_heading: self.in_heading
                || matches!(element.tag.as_str(), "h1" | "h2" | "h3" | "h4" | "caption" | "legend"),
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
