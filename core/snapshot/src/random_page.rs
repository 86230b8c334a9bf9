//! A seeded document that changes in every way that a page can, for tests.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde_json::{Value, json};

use crate::dom::{listens, state, style};

const TAGS: &str = "div div div div div div span span p p ul ul li li a button h2 nav main section \
    table tbody tr td th caption label label input input select option img svg title slot x-part \
    x-part iframe details summary fieldset legend br header body";
const WORDS: [&str; 12] =
    ["", " ", "a", "b", "Save", "Oslo", "Rome 7", "Lima now", "1", "2", "5%", "x\ny"];
const ATTRIBUTES: [(&str, &str); 17] = [
    ("role", "button|listbox|option|list|listitem|row|grid|dialog|none|combobox|textbox|tab"),
    ("role", "button|article|img|heading"),
    ("aria-label", "Save|Close"),
    ("title", "Tip"),
    ("href", "#"),
    ("class", "icon|big"),
    ("type", "checkbox|button|text"),
    ("aria-hidden", "true"),
    ("inert", ""),
    ("open", ""),
    ("tabindex", "0"),
    ("aria-selected", "true"),
    ("aria-setsize", "50|-1"),
    ("aria-rowcount", "50"),
    ("aria-haspopup", "menu"),
    (":key", "1|2|3"),
    (":place", "1|2|3|4|5|6"),
];
const STYLES: [u32; 9] = [
    style::HIDDEN,
    style::INVISIBLE,
    style::BLOCK,
    style::BLOCK,
    style::BOX,
    style::POINTER,
    style::SCROLLS,
    style::KEEPS_LINES,
    style::UPPERCASE,
];

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        self.0 = hasher.finish();
        (self.0 % count as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, among: &[T]) -> T {
        among[self.below(among.len())].clone()
    }
}

#[derive(Clone, Default, PartialEq)]
struct Facts {
    content: Vec<Value>,
    attributes: BTreeMap<&'static str, &'static str>,
    /// The other facts, under their keys in an update.
    rest: Value,
}

impl Facts {
    fn children(&self) -> impl Iterator<Item = u32> {
        self.content.iter().filter_map(|part| Some(part.as_u64()? as u32))
    }

    fn toggle(&mut self, key: &str, bit: u32) {
        self.rest[key] = (self.rest[key].as_u64().unwrap_or(0) ^ u64::from(bit)).into();
    }
}

/// What the driver learns of a document in one read.
pub struct Read {
    pub update: String,
    pub listeners: Vec<(u32, u8)>,
    pub defaults: Vec<(u32, Vec<(String, String)>)>,
}

pub struct RandomPage {
    pub dice: Dice,
    /// Also those that have left the page, and may return. The root is 1.
    elements: BTreeMap<u32, Facts>,
    /// What the reader has.
    sent: BTreeMap<u32, Facts>,
    listeners: BTreeMap<u32, u8>,
    behind: Vec<u32>,
    appearance: Value,
    appearance_sent: Value,
}

impl RandomPage {
    pub fn new(seed: u64, size: usize) -> Self {
        let appearance = json!({ "unseen": [], "exposed": [], "order": [], "asked": [] });
        let mut page = Self {
            dice: Dice(seed),
            elements: BTreeMap::new(),
            sent: BTreeMap::new(),
            listeners: BTreeMap::new(),
            behind: Vec::new(),
            appearance,
            appearance_sent: Value::Null,
        };
        page.create("body");
        while page.elements.len() < size {
            let (parent, child) = (if page.dice.one_in(2) { 1 } else { page.any() }, page.grow(3));
            page.insert(parent, child.into());
        }
        (0..size / 4).for_each(|_| page.change());
        page
    }

    pub fn frames(&self) -> Vec<u32> {
        self.sent.iter().filter(|(_, it)| it.rest["t"] == "iframe").map(|(id, _)| *id).collect()
    }

    fn under(&self, top: u32) -> Vec<u32> {
        let (mut ids, mut next) = (vec![top], 0);
        while let Some(id) = ids.get(next) {
            ids.extend(self.elements[id].children());
            next += 1;
        }
        ids
    }

    fn any(&mut self) -> u32 {
        let ids = self.under(1);
        self.dice.pick(&ids)
    }

    fn at(&mut self, id: u32) -> &mut Facts {
        self.elements.get_mut(&id).unwrap()
    }

    fn word(&mut self) -> Value {
        self.dice.pick(&WORDS).into()
    }

    fn create(&mut self, tag: &str) -> u32 {
        let id = self.elements.len() as u32 + 1;
        let inline = matches!(tag, "span" | "a" | "label" | "slot" | "br");
        let (style, state) = (if inline { 0 } else { style::BLOCK }, tag == "x-part");
        let rest = json!({ "i": id, "t": tag, "s": style, "p": u32::from(state) * state::CUSTOM });
        self.elements.insert(id, Facts { rest, ..Facts::default() });
        id
    }

    /// A new subtree, which is often a list of rows alike.
    fn grow(&mut self, depth: usize) -> u32 {
        let tag = self.dice.pick(&TAGS.split_whitespace().collect::<Vec<_>>());
        let id = self.create(tag);
        let mut content = Vec::new();
        if depth > 1 && self.dice.one_in(3) {
            let row = self.grow(depth - 2 + usize::from(depth == 2));
            let rows = 2 + self.dice.below(6);
            content.extend((0..rows).map(|_| Value::from(self.copy(row, true))));
        }
        for _ in 0..self.dice.below(4) {
            let is_text = depth == 0 || self.dice.one_in(2);
            let part = if is_text { self.word() } else { self.grow(depth - 1).into() };
            content.insert(self.dice.below(content.len() + 1), part);
        }
        self.at(id).content = content;
        if tag == "label" {
            self.at(id).rest["k"] = self.any().into();
        }
        id
    }

    fn copy(&mut self, original: u32, reworded: bool) -> u32 {
        let (mut facts, id) = (self.elements[&original].clone(), self.create(""));
        facts.rest["i"] = id.into();
        for part in &mut facts.content {
            match part.as_u64() {
                Some(child) => *part = self.copy(child as u32, reworded).into(),
                None if reworded && self.dice.one_in(2) => *part = format!("w{id}").into(),
                None => {}
            }
        }
        self.listeners.extend(self.listeners.get(&original).map(|bits| (id, *bits)));
        *self.at(id) = facts;
        id
    }

    fn insert(&mut self, parent: u32, part: Value) {
        let place = self.dice.below(self.elements[&parent].content.len() + 1);
        self.at(parent).content.insert(place, part);
    }

    /// Takes an element out, and gives where it was.
    fn detach(&mut self, id: u32) -> Option<(u32, usize)> {
        self.elements.iter_mut().find_map(|(parent, facts)| {
            let place = facts.content.iter().position(|part| *part == id)?;
            facts.content.remove(place);
            Some((*parent, place))
        })
    }

    pub fn change(&mut self) {
        let (id, other) = (self.any(), self.any());
        match self.dice.below(10) {
            _ if id == 1 => {
                let child = self.grow(2);
                self.insert(1, child.into())
            }
            0..3 => self.change_structure(id, other),
            3..5 => self.change_text(id),
            5..7 => self.change_facts(id),
            7 => self.change_relations(id, other),
            8 => {
                let kinds = [0, listens::CLICK, listens::CLICK, listens::HOVER];
                let bits = self.dice.pick(&kinds);
                let children: Vec<_> = self.elements[&id].children().collect();
                let ids = if self.dice.one_in(3) { children } else { vec![id] };
                self.listeners.extend(ids.into_iter().map(|id| (id, bits)));
            }
            _ => self.change_appearance(id),
        }
    }

    fn change_structure(&mut self, id: u32, other: u32) {
        let kind = self.dice.below(8);
        if kind < 2 {
            // A new element, or any that there has been.
            let known = 2 + self.dice.below(self.elements.len() - 1) as u32;
            let child = if kind == 0 { self.grow(2) } else { known };
            if !self.under(child).contains(&other) {
                self.detach(child);
                self.insert(other, child.into());
            }
            return;
        }
        let Some((parent, place)) = self.detach(id) else { return };
        let in_its_place = match kind {
            2 => vec![],
            3 => return self.insert(parent, id.into()),
            4 => vec![self.copy(id, false).into()],
            5 => vec![id.into(), self.copy(id, true).into()],
            6 => std::mem::take(&mut self.at(id).content),
            _ => {
                let tag = self.dice.pick(&["div", "x-part", "button", "slot", "li"]);
                let wrapper = self.create(tag);
                self.at(wrapper).content.push(id.into());
                vec![wrapper.into()]
            }
        };
        self.at(parent).content.splice(place..place, in_its_place);
    }

    fn change_text(&mut self, id: u32) {
        // A virtual list rewords all its rows at once.
        let ids = if self.dice.one_in(4) { self.under(id) } else { vec![id] };
        let word = self.word();
        for id in ids {
            let own = if self.dice.one_in(2) {
                word.clone()
            } else {
                format!("w{}", self.dice.below(200)).into()
            };
            let place = self.elements[&id].content.iter().position(Value::is_string);
            match place {
                Some(place) if self.dice.one_in(6) => _ = self.at(id).content.remove(place),
                Some(place) if !self.dice.one_in(4) => self.at(id).content[place] = own,
                _ => self.insert(id, own),
            }
        }
    }

    fn change_facts(&mut self, id: u32) {
        let (name, values) = self.dice.pick(&ATTRIBUTES);
        let value = self.dice.pick(&values.split('|').collect::<Vec<_>>());
        let states = [state::CHECKED, state::EDITABLE, state::CUSTOM, state::CUSTOM];
        let (style, state) = (self.dice.pick(&STYLES), self.dice.pick(&states));
        let (key, word) = (self.dice.pick(&["b", "f", "v"]), self.word());
        let (kind, tag) = (self.dice.below(12), self.dice.pick(&["div", "li", "title", "td"]));
        let facts = self.at(id);
        match kind {
            0..5 => _ = facts.attributes.insert(name, value),
            5 => facts.attributes.clear(),
            6..9 => facts.toggle("s", style),
            9 => facts.toggle("p", state),
            10 => facts.rest[key] = word,
            _ => facts.rest["t"] = tag.into(),
        }
    }

    fn change_relations(&mut self, id: u32, other: u32) {
        let (key, third) = (self.dice.pick(&["l", "l", "w", "k", "k", "d"]), self.any());
        // Some labels share a control, and some relations end.
        let known: Vec<_> =
            self.elements.iter().filter(|(_, it)| !it.rest[key].is_null()).collect();
        let known = (!known.is_empty()).then(|| self.dice.pick(&known));
        let (id, value) =
            match (known.map(|(id, it)| (*id, it.rest[key].clone())), self.dice.below(4)) {
                (Some((id, _)), 0) => {
                    return drop(self.at(id).rest.as_object_mut().unwrap().remove(key));
                }
                (Some((_, value)), 1) => (id, value),
                _ if matches!(key, "l" | "w") => (id, json!([other, third])),
                _ => (id, other.into()),
            };
        self.at(id).rest[key] = value;
    }

    fn change_appearance(&mut self, id: u32) {
        let backwards: Vec<_> = (0..self.elements[&id].content.len()).rev().collect();
        let shut_off: Vec<_> = self
            .elements
            .iter()
            .filter(|(_, it)| it.attributes.contains_key("aria-hidden"))
            .map(|(id, _)| *id)
            .collect();
        match self.dice.below(12) {
            0..3 => self.appearance["unseen"] = json!([id]),
            3 => self.appearance["unseen"] = json!([]),
            4..7 => self.appearance["order"] = json!([[id, backwards]]),
            7 => self.appearance["exposed"] = json!(shut_off),
            8 => self.appearance["exposed"] = json!([]),
            9 if self.dice.one_in(3) => self.appearance["pdf"] = format!("{id}.pdf").into(),
            _ => self.behind = Vec::from_iter(self.dice.one_in(2).then_some(id)),
        }
    }

    /// What differs from the last read. `ref_of` gives the ref that an element had when it left.
    pub fn read(&mut self, ref_of: &dyn Fn(u32) -> Option<u32>) -> Read {
        let now: BTreeMap<_, _> =
            self.under(1).into_iter().map(|id| (id, self.elements[&id].clone())).collect();
        let before = std::mem::replace(&mut self.sent, now);
        let (now, whole) = (&self.sent, before.is_empty() || self.dice.one_in(30));
        let changed = now.iter().filter(|(id, facts)| whole || before.get(id) != Some(facts));
        let elements = changed.map(|(_, Facts { content, attributes, rest })| {
            let mut element = rest.clone();
            (element["c"], element["a"]) = (json!(content), json!(Vec::from_iter(attributes)));
            element
        });
        let removed = before.keys().filter(|id| !whole && !now.contains_key(id));
        let arrived = now.keys().filter(|id| !before.contains_key(id));
        let mut update = json!({
            "pass": 1, "whole": whole, "root": 1, "suspects": 0, "title": "", "behind": self.behind,
            "elements": Vec::from_iter(elements), "removed": Vec::from_iter(removed),
            "returning": Vec::from_iter(arrived.filter_map(|id| Some((id, ref_of(*id)?)))),
        });
        if self.appearance != self.appearance_sent {
            self.appearance_sent = self.appearance.clone();
            update["appearance"] = self.appearance.clone();
        }
        let listeners = self.listeners.iter().filter(|(id, _)| now.contains_key(id));
        let listeners = listeners.map(|(id, bits)| (*id, *bits)).collect();
        let declared =
            self.dice.pick(&[("role", "button"), ("aria-label", "Own"), ("role", "row")]);
        let declared = vec![(declared.0.to_owned(), declared.1.to_owned())];
        let defaults = Vec::from_iter(self.dice.one_in(8).then(|| (self.any(), declared)));
        Read { update: update.to_string(), listeners, defaults }
    }
}
