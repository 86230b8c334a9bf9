//! The facts that no script can see, which the driver learns over the protocol: listeners, what
//! custom elements declare, and the documents in frames.
//!
//! Each setter says whether it changed anything.

use super::{ById, Document, Replaced};

impl Document {
    /// The kinds of listener on each element that has any.
    pub fn listeners(&self) -> &ById<u8> {
        &self.listeners
    }

    /// Replaces the listeners of the whole document.
    pub fn set_listeners(&mut self, all: ById<u8>) -> bool {
        let lost = self.listeners.keys().filter(|id| !all.contains_key(id));
        let lost: Vec<_> = lost.map(|id| (*id, 0)).collect();
        self.set_listeners_of(lost.into_iter().chain(all))
    }

    /// Sets the listeners of some elements, where 0 means none, and leaves the others'. An element
    /// keeps its listeners until an update removes it.
    pub fn set_listeners_of(&mut self, some: impl IntoIterator<Item = (u32, u8)>) -> bool {
        let mut changed = false;
        for (id, bits) in some {
            let before = match bits {
                0 => self.listeners.remove(&id),
                _ => self.listeners.insert(id, bits),
            };
            if before.unwrap_or(0) != bits {
                self.changes.note(id);
                self.changes.regrouped.extend(self.parent_of(id));
                changed = true;
            }
        }
        changed
    }

    /// The listeners of the few elements that the page script asked about.
    pub fn listener_answers(&self) -> Vec<(u32, u8)> {
        self.sight.answers(&self.listeners)
    }

    /// Sets what a custom element declares through `ElementInternals`. An update that sends the
    /// element again clears it.
    pub fn set_defaults(&mut self, id: u32, defaults: Vec<(String, String)>) -> bool {
        let element = self.elements.get_mut(&id).filter(|it| it.defaults != defaults);
        let Some(element) = element else { return false };
        let replaced = Replaced::from_iter([(id, Some(element.clone()))]);
        element.defaults = defaults;
        self.index(&replaced, None);
        true
    }

    /// The number of the document that a frame element shows.
    pub fn document_in(&self, frame: u32) -> Option<u32> {
        self.frames.get(&frame).copied()
    }

    /// The numbers of the documents that this one's frame elements show.
    pub fn framed_documents(&self) -> impl Iterator<Item = u32> {
        self.frames.values().copied()
    }

    /// Each frame element that shows a document, with that document's number.
    pub(crate) fn frames(&self) -> &ById<u32> {
        &self.frames
    }

    /// Sets the document that a frame element shows, until an update removes the element.
    pub fn set_document_in(&mut self, frame: u32, document: Option<u32>) -> bool {
        let before = match document.filter(|_| self.elements.contains_key(&frame)) {
            Some(document) => self.frames.insert(frame, document),
            None => self.frames.remove(&frame),
        };
        let changed = before != self.document_in(frame);
        if changed {
            self.changes.note(frame);
        }
        changed
    }
}
