//! A tab's working directory. It is an element, not a path, so it stays put when the page shifts.

use tabhand_base::{Code, Error, Result};
use tabhand_snapshot::{dom::Handle, line, path};

use super::Page;

#[derive(Default)]
pub(super) struct Directory {
    /// Its element and then its ancestors; empty for `/`.
    trail: Vec<Handle>,
    /// Its path when the caller was last told.
    path: String,
    /// The top document that it is in.
    document: u32,
}

/// Where the working directory is in the tree as last read.
pub struct Whereabouts {
    pub place: Option<usize>,
    /// Why that isn't where the caller left it.
    pub notice: Option<String>,
}

impl Page {
    /// The working directory's path when the caller was last told, unless that is `/`.
    pub fn last_directory(&self) -> Option<&str> {
        (!self.directory.trail.is_empty()).then_some(&self.directory.path)
    }

    /// Finds the working directory or its nearest surviving parent, and moves nothing.
    pub fn whereabouts(&self) -> Whereabouts {
        let Directory { trail, path, document } = &self.directory;
        // A caller who was shown the new page knows that the old one's directories went with it.
        let shown_anew =
            *document != self.main && self.seen.as_ref().is_some_and(|it| it.document == self.main);
        let survivor =
            trail.iter().enumerate().find_map(|(up, it)| Some((up, self.tree.find(*it)?)));
        let place = survivor.map(|(_, index)| index);
        let gone = !trail.is_empty() && survivor.is_none_or(|(up, _)| up > 0) && !shown_anew;
        let now = || path::of_place(&self.tree, place);
        let notice =
            gone.then(|| format!("the working directory {path} is gone; now in {}", now()));
        Whereabouts { place, notice }
    }

    /// Makes `place` the working directory, and gives its path.
    pub fn change_directory(&mut self, place: Option<usize>) -> String {
        let line = place.into_iter().flat_map(|it| [it].into_iter().chain(self.tree.ancestors(it)));
        self.directory = Directory {
            trail: line.map(|index| self.tree.items[index].handle).collect(),
            path: path::of_place(&self.tree, place),
            document: self.main,
        };
        self.directory.path.clone()
    }

    /// The item that a target's path names. From a directory that has gone a relative path names
    /// nothing: starting at its parent would act on an element that the caller didn't mean.
    pub(super) fn resolve(&self, given: &str) -> Result<Option<usize>> {
        if !path::is_relative(given) {
            return path::resolve(&self.tree, None, given);
        }
        let Whereabouts { place, notice } = self.whereabouts();
        if notice.is_some() {
            let nearest = line::argument(&path::of_place(&self.tree, place));
            let message = format!("the working directory {} is gone", self.directory.path);
            return Err(Error::new(Code::NotFound, message)
                .with_hint(format!("Run `fs cd {nearest}`, its nearest surviving parent.")));
        }
        path::resolve(&self.tree, place, given)
    }
}
