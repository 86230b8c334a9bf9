//! Which elements' items may be out of date after some elements changed.
//!
//! An element's line may read all that it holds, its labels, the elements that name it and, for a
//! label, its control. So a change touches those that read it, and those that read them in turn.
//! What an element takes from those around it is not followed here: `reuse` compares that.

use fnv::FnvHashMap;

use super::delegation;
use crate::dom::{ById, Documents, Handle};

/// Each touched element, with its touched children, sorted by id.
pub(super) type Touched = FnvHashMap<Handle, Vec<u32>>;

/// What the documents' changes touch. `gone` are the documents that are no longer there.
pub(super) fn by_changes(documents: &Documents, gone: &[u32]) -> Touched {
    let mut changed = Vec::new();
    for document in documents.values() {
        let changes = &document.changes;
        let mut ids: Vec<_> = changes.elements.keys().copied().collect();
        ids.extend(changes.everything.then_some(document.root));
        // What `aria-owns` moves depends on two places, so it is built each time.
        ids.extend(document.relations.ownership.owners.keys());
        ids.extend(document.frames().iter().filter(|(_, it)| gone.contains(it)).map(|(id, _)| *id));
        for parent in changes.regrouped.iter().filter_map(|id| document.get(*id)) {
            let unchanged = |id| !changes.elements.contains_key(&id);
            ids.extend(delegation::affected_by_siblings(parent, unchanged));
        }
        changed
            .extend(ids.into_iter().map(|element| Handle { document: document.number, element }));
    }
    spread(documents, changed)
}

/// What the elements with `aria-setsize` touch, which includes every list that they are in.
pub(super) fn by_sizes(documents: &Documents) -> Touched {
    let mut sized = Vec::new();
    for document in documents.values() {
        let ids = document.relations.sized.iter();
        sized.extend(ids.map(|&element| Handle { document: document.number, element }));
    }
    spread(documents, sized)
}

fn spread(documents: &Documents, mut pending: Vec<Handle>) -> Touched {
    let mut frames = ById::default();
    for document in documents.values() {
        for (&element, &shown) in document.frames() {
            frames.insert(shown, Handle { document: document.number, element });
        }
    }
    let (mut touched, mut children) = (Touched::default(), Vec::new());
    while let Some(handle) = pending.pop() {
        let Some(document) = documents.get(&handle.document) else { continue };
        if touched.insert(handle, Vec::new()).is_some() {
            continue;
        }
        let (id, relations) = (handle.element, &document.relations);
        let parent = document.parent_of(id);
        children.extend(parent.map(|element| (Handle { element, ..handle }, id)));
        let control = document.get(id).and_then(|it| it.control);
        let owner = relations.ownership.owners.get(&id).copied();
        let listed = [&relations.labels, &relations.named_after].map(|index| index.get(&id));
        let readers = [parent, control, owner].into_iter().flatten();
        let readers = readers.chain(listed.into_iter().flatten().flatten().copied());
        pending.extend(readers.map(|element| Handle { element, ..handle }));
        pending.extend(frames.get(&handle.document).filter(|_| id == document.root));
    }
    for (parent, child) in children {
        touched.entry(parent).or_default().push(child);
    }
    touched.values_mut().for_each(|children| children.sort_unstable());
    touched
}
