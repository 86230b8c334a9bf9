//! Reports what the browser's validation said when it stopped a form.

use tabhand_base::text::{clip, quote};
use tabhand_snapshot::dom::Handle;

use super::Page;

impl Page {
    /// Adds a note for each field that reads have found rejected since this was last called.
    pub fn note_rejected_fields(&mut self) {
        let mut rejected = Vec::new();
        for (&document, kept) in &mut self.documents {
            let fields = kept.rejected.drain(..);
            rejected.extend(fields.map(|(element, why)| (Handle { document, element }, why)));
        }
        for (field, why) in rejected {
            let why = self.link.watch.with(|state| state.secrets.mask(why));
            let note =
                format!("the browser rejects {}: {}", self.name(field), quote(&clip(&why, 300)));
            self.notes.push(note);
        }
    }
}
