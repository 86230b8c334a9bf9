//! The kept copy of a document's raw facts, as the page script's `facts.ts` sends them.

mod appearance;
mod changes;
mod parents;
mod protocol;
mod records;
mod relations;
mod update;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

pub(crate) use self::changes::{Change, Changes};
use self::{appearance::Sight, records::Records, relations::Relations};
pub use self::{
    records::Fate,
    update::{Growth, Update},
};

/// Bits of [`Element::style`]. They mirror the page script's `style.ts`.
pub mod style {
    pub const HIDDEN: u32 = 1;
    pub const INVISIBLE: u32 = 2;
    pub const BLOCK: u32 = 4;
    /// Inline, but with a box of its own.
    pub const BOX: u32 = 8;
    pub const POINTER: u32 = 16;
    pub const SCROLLS: u32 = 32;
    pub const KEEPS_LINES: u32 = 64;
    pub const UPPERCASE: u32 = 128;
    pub const LOWERCASE: u32 = 256;
    pub const CAPITALIZE: u32 = 512;
    pub const BEFORE_APART: u32 = 1024;
    pub const AFTER_APART: u32 = 2048;
    pub const HIDES_CONTENT: u32 = 8192;
}

/// Bits of [`Element::state`]. They mirror the page script's `facts.ts`.
pub mod state {
    pub const CHECKED: u32 = 1;
    pub const MIXED: u32 = 2;
    pub const DISABLED: u32 = 4;
    pub const SELECTED: u32 = 8;
    pub const INVALID: u32 = 16;
    pub const EDITABLE: u32 = 32;
    pub const SECRET: u32 = 64;
    pub const EXPANDED: u32 = 128;
    pub const COLLAPSED: u32 = 256;
    pub const LOOKS_SELECTED: u32 = 512;
    pub const LOOKS_DISABLED: u32 = 1024;
    /// A custom element that has a definition.
    pub const CUSTOM: u32 = 1 << 16;
}

/// Bits for the kinds of listener that an element has.
pub mod listens {
    pub const CLICK: u8 = 1;
    pub const HOVER: u8 = 2;
    pub const DROP: u8 = 4;
    pub const WHEEL: u8 = 128;
}

/// One element of one document. Neither number is used twice in a browser.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Handle {
    pub document: u32,
    pub element: u32,
}

/// No page chooses these keys, so the hash needn't withstand chosen ones.
pub type ById<T> = fnv::FnvHashMap<u32, T>;

pub(crate) type Ids = fnv::FnvHashSet<u32>;

/// Boxed, so that a large page's facts stay where parsing put them, in the order of a walk.
type Elements = ById<Box<Element>>;

/// The elements that an update replaced or removed, each as it was. `None` stands for a new one.
type Replaced = ById<Option<Box<Element>>>;

/// The documents of a page, by number.
pub type Documents = ById<Document>;

#[derive(Debug, Default)]
pub struct Document {
    pub number: u32,
    pub root: u32,
    pub title: String,
    pub(crate) elements: Elements,
    /// The subtrees that a modal dialog shuts off.
    pub(crate) behind: Ids,
    pub(crate) sight: Sight,
    listeners: ById<u8>,
    /// The document in each frame element.
    frames: ById<u32>,
    /// Each element's ref.
    pub refs: ById<u32>,
    /// Refs that the page hasn't been told of. It keeps them for elements that leave and return.
    pub untold: Vec<(u32, u32)>,
    pub(crate) relations: Relations,
    /// The element that each one is in. The root is its own.
    parents: ById<u32>,
    /// Whether some element is outside the root, or holds one that was never sent.
    is_tangled: bool,
    records: Records,
    /// What has changed since the tree was last built.
    pub(crate) changes: Changes,
    /// The browser's latest complaints about fields, until a result reports them.
    pub rejected: Vec<(u32, String)>,
}

impl Document {
    pub fn new(number: u32) -> Self {
        Self { number, ..Self::default() }
    }

    /// The element's ref, taking a new one from `next` if it has none.
    pub fn ref_of(&mut self, id: u32, next: impl FnOnce() -> u32) -> u32 {
        *self.refs.entry(id).or_insert_with(|| {
            let number = next();
            self.untold.push((id, number));
            number
        })
    }

    pub fn element_count(&self) -> usize {
        self.elements.len()
    }

    /// The custom elements that have a definition, oldest first.
    pub fn custom_elements(&self) -> impl Iterator<Item = El<'_>> {
        self.relations.custom.iter().filter_map(|id| self.get(*id))
    }

    /// The frame elements that aren't hidden, oldest first.
    pub fn drawn_frames(&self) -> impl Iterator<Item = El<'_>> {
        self.relations.drawn_frames.iter().filter_map(|id| self.get(*id))
    }

    pub fn get(&self, id: u32) -> Option<El<'_>> {
        self.elements.get(&id).map(|element| El { document: self, element })
    }
}

/// One element. The reader may send its first fields as a list, so their order matters.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Facts")]
pub struct Element {
    #[serde(rename = "i")]
    pub id: u32,
    #[serde(rename = "t")]
    pub tag: String,
    #[serde(rename = "s")]
    pub style: u32,
    #[serde(rename = "c")]
    pub content: Vec<Content>,
    #[serde(rename = "a")]
    pub attributes: Vec<(String, String)>,
    #[serde(rename = "p")]
    pub state: u32,
    #[serde(rename = "b")]
    pub before: String,
    #[serde(rename = "f")]
    pub after: String,
    #[serde(rename = "v")]
    pub value: Option<String>,
    /// The colour that its own attributes give it.
    #[serde(rename = "o")]
    pub colour: Option<String>,
    #[serde(rename = "l")]
    pub labelled_by: Vec<u32>,
    /// The control that a `<label>` is for.
    #[serde(rename = "k")]
    pub control: Option<u32>,
    /// The elements that its `aria-owns` lists.
    #[serde(rename = "w")]
    pub owns: Vec<u32>,
    #[serde(rename = "d")]
    pub active_descendant: Option<u32>,
    /// What a custom element declares through `ElementInternals`. Attributes overrule these.
    #[serde(skip)]
    pub defaults: Vec<(String, String)>,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let mut all = self.attributes.iter().chain(&self.defaults);
        all.find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The attribute without surrounding space, unless that leaves nothing.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn has(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.attribute(name).is_some_and(|own| own.eq_ignore_ascii_case(value))
    }

    /// Whether any of the style bits is set.
    pub fn styled(&self, bits: u32) -> bool {
        self.style & bits != 0
    }

    /// Whether any of the state bits is set.
    pub fn in_state(&self, bits: u32) -> bool {
        self.state & bits != 0
    }

    /// An `<input>`'s type in lower case; empty for other elements.
    pub fn input_type(&self) -> String {
        match self.tag.as_str() {
            "input" => self.filled("type").unwrap_or("text").to_ascii_lowercase(),
            _ => String::new(),
        }
    }

    pub(crate) fn child_ids(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.content.iter().filter_map(Content::element)
    }

    pub fn is_frame(&self) -> bool {
        matches!(self.tag.as_str(), "iframe" | "frame" | "object" | "embed")
    }
}

/// A child in the flat tree.
#[derive(Debug, Clone, PartialEq, JsonSchema)]
#[schemars(untagged)]
pub enum Content {
    Element(u32),
    Text(String),
}

impl Content {
    pub(crate) fn element(&self) -> Option<u32> {
        match self {
            Self::Element(id) => Some(*id),
            Self::Text(_) => None,
        }
    }
}

// By hand, because an untagged enum buffers every value, and a large page has 50,000.
impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Content;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("an element's id or a text")
            }

            fn visit_u64<E: de::Error>(self, id: u64) -> Result<Content, E> {
                u32::try_from(id).map(Content::Element).map_err(E::custom)
            }

            fn visit_str<E>(self, text: &str) -> Result<Content, E> {
                Ok(Content::Text(text.to_owned()))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// An element together with its document.
#[derive(Clone, Copy)]
pub struct El<'a> {
    pub document: &'a Document,
    element: &'a Element,
}

impl<'a> El<'a> {
    pub fn at(documents: &'a Documents, handle: Handle) -> Option<Self> {
        documents.get(&handle.document)?.get(handle.element)
    }

    pub fn handle(self) -> Handle {
        Handle { document: self.document.number, element: self.id }
    }

    /// The facts, borrowed for as long as the document.
    pub fn facts(self) -> &'a Element {
        self.element
    }

    pub fn children(self) -> impl Iterator<Item = El<'a>> {
        self.element.child_ids().filter_map(move |id| self.document.get(id))
    }

    /// Its first `<title>` child, which names an SVG element.
    pub(crate) fn title_child(self) -> Option<El<'a>> {
        // Every element is asked, and a list may have thousands of children.
        let titles = &self.document.relations.titles;
        let is_child = |title: &u32| self.document.parent_of(*title) == Some(self.id);
        if titles.len() < self.content.len() && !titles.iter().any(is_child) {
            return None;
        }
        self.children().find(|child| child.tag == "title")
    }

    pub fn listens(self, bits: u8) -> bool {
        self.document.listeners.get(&self.id).is_some_and(|own| own & bits != 0)
    }

    /// Whether it has a box, but one that is transparent, off the screen or clipped away.
    pub fn is_unseen(self) -> bool {
        self.document.sight.hides(self.id)
    }

    /// Whether a snapshot leaves it out though it is drawn: it is behind a modal, or decoration.
    pub fn is_passed_over(self) -> bool {
        self.document.behind.contains(&self.id)
            || self.is_shut_off() && !self.document.sight.exposes(self.id)
    }

    /// Whether assistive technology is kept from the element and all that it holds.
    pub fn is_shut_off(self) -> bool {
        self.is("aria-hidden", "true") && !matches!(self.tag.as_str(), "html" | "body")
            || self.has("inert")
            || self.document.behind.contains(&self.id)
    }
}

impl std::ops::Deref for El<'_> {
    type Target = Element;

    fn deref(&self) -> &Element {
        self.element
    }
}
