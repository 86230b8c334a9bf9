//! The kept copy of a document's raw facts, as the page script's `facts.ts` sends them.

mod appearance;
mod protocol;
mod records;
mod relations;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

pub use self::records::Fate;
use self::{
    appearance::{Appearance, Sight},
    records::{Before, Records},
    relations::Relations,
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

/// The documents of a page, by number.
pub type Documents = ById<Document>;

#[derive(Debug, Default)]
pub struct Document {
    pub number: u32,
    pub root: u32,
    pub title: String,
    pub(crate) elements: ById<Element>,
    /// The subtrees that a modal dialog shuts off.
    pub(crate) behind: Vec<u32>,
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
    records: Records,
    /// The browser's latest complaints about fields, until a result reports them.
    pub rejected: Vec<(u32, String)>,
}

/// What one read found changed.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Update {
    pub pass: u32,
    /// Whether `elements` is the whole document.
    whole: bool,
    root: u32,
    removed: Vec<u32>,
    /// The refs that new elements had before they left the page.
    #[serde(default)]
    returning: Vec<(u32, u32)>,
    behind: Vec<u32>,
    /// Absent if it is as before.
    #[serde(default)]
    appearance: Option<Appearance>,
    /// How many elements may hold a closed shadow root.
    pub suspects: usize,
    #[serde(default)]
    pub growth: Growth,
    /// The addresses of style sheets that the page script may not read for itself.
    #[serde(default, rename = "wantedSheets")]
    pub wanted_sheets: Vec<String>,
    title: String,
    /// The fields that the browser's validation has rejected since the last read, and why.
    #[serde(default)]
    rejected: Vec<(u32, String)>,
    elements: Vec<Element>,
}

/// What a read says of itself, from which the driver knows what else to ask.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Growth {
    /// How many nodes it saw added since the last read.
    pub added_nodes: u64,
    /// How many closed shadow roots it reads.
    pub closed_roots: usize,
    /// Whether the hooks tell it of every new shadow root.
    pub hooked: bool,
    /// Whether the listeners may have changed since the last read.
    pub relist: bool,
    /// How many elements it restyled, unless that was all of them.
    pub restyled: Option<u32>,
}

impl Document {
    pub fn new(number: u32) -> Self {
        Self { number, ..Self::default() }
    }

    /// Takes in an update, and says whether it changed anything.
    pub fn apply(&mut self, update: Update) -> bool {
        self.untold.clear();
        self.title = update.title;
        if !update.rejected.is_empty() {
            self.rejected = update.rejected;
        }
        let same = (update.root, &update.behind) == (self.root, &self.behind)
            && update.appearance.as_ref().is_none_or(|new| self.sight.is_of(new));
        if same && !update.whole && update.elements.is_empty() && update.removed.is_empty() {
            return false;
        }
        let before = Before::of(self, &update.elements, &update.removed, update.whole);
        (self.root, self.behind) = (update.root, update.behind);
        if update.whole {
            self.elements.clear();
        }
        for id in update.removed {
            self.elements.remove(&id);
            self.listeners.remove(&id);
        }
        self.elements.reserve(update.elements.len());
        for element in update.elements {
            self.elements.insert(element.id, element);
        }
        self.untangle();
        let appearance = update.appearance.unwrap_or_else(|| self.sight.take_appearance());
        self.sight = Sight::new(appearance, &self.elements);
        self.frames.retain(|id, _| self.elements.contains_key(id));
        before.compare(self, &update.returning);
        self.refs.retain(|id, _| self.elements.contains_key(id));
        self.relations = Relations::of(self);
        true
    }

    /// Leaves each element in one parent and not inside itself, so that every walk ends whatever
    /// the other side sent.
    fn untangle(&mut self) {
        let mut placed = ById::default();
        placed.reserve(self.elements.len());
        let mut starts: Vec<_> = self.elements.keys().copied().chain([self.root]).collect();
        while let Some(start) = starts.pop().filter(|_| placed.len() < self.elements.len()) {
            let mut open = Vec::from_iter(place(&mut placed, start, start).then_some(start));
            while let Some(id) = open.pop() {
                let Some(element) = self.elements.get_mut(&id) else {
                    placed.remove(&id);
                    continue;
                };
                element.content.retain(|content| match *content {
                    Content::Element(child) => {
                        place(&mut placed, child, id).then(|| open.push(child)).is_some()
                    }
                    Content::Text(_) => true,
                });
            }
        }
        self.parents = placed;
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

/// Gives an element its parent unless it has one, and says whether it did.
fn place(parents: &mut ById<u32>, element: u32, parent: u32) -> bool {
    let count = parents.len();
    parents.entry(element).or_insert(parent);
    parents.len() > count
}

/// One element. The reader may send its first fields as a list, so their order matters.
#[derive(Debug, Default, Deserialize, JsonSchema)]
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

    pub fn is_frame(&self) -> bool {
        matches!(self.tag.as_str(), "iframe" | "frame" | "object" | "embed")
    }
}

/// A child in the flat tree.
#[derive(Debug, PartialEq, JsonSchema)]
#[schemars(untagged)]
pub enum Content {
    Element(u32),
    Text(String),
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
        self.element.content.iter().filter_map(move |content| match content {
            Content::Element(id) => self.document.get(*id),
            Content::Text(_) => None,
        })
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
