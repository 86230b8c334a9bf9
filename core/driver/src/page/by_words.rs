//! Finding elements by their text, or by their role and name, in the page as last read.

use tabhand_base::typed::comparable;
use tabhand_snapshot::{Node, dom::El, plain};

use super::{Found, Page, scope::Scope, target::RoleTarget};

impl Page {
    /// The innermost elements whose whole text is `words`.
    pub fn showing(&self, words: &str) -> Vec<Found> {
        self.by_text(words, true, None)
    }

    pub(super) fn by_text(&self, words: &str, exact: bool, scope: Option<&Scope>) -> Vec<Found> {
        let Some(root) = self.root() else { return Vec::new() };
        let among = |handle| scope.is_none_or(|scope| scope.is_or_holds(handle));
        let mut handles = plain::find(&self.documents, root, words, exact, &among);
        // A dialog's button often repeats the words of the one that opened it.
        let offered = plain::offered(root, &self.documents, &handles);
        if !offered.is_empty() {
            handles = offered;
        }
        handles.into_iter().map(|handle| Found { handle, run: None }).collect()
    }

    pub(super) fn by_role(&self, wanted: &RoleTarget, scope: Option<&Scope>) -> Vec<Found> {
        let RoleTarget { role, name, level, states, has_text } = wanted;
        let fits = |node: &Node| {
            node.role.eq_ignore_ascii_case(role)
                && level.is_none_or(|level| node.level == Some(level))
                && states.iter().all(|(state, on)| node.states.contains(state) == *on)
        };
        let items =
            self.tree.entries(self.tree.descendants(None)).enumerate().filter(|(_, item)| {
                fits(&item.node)
                    && scope.is_none_or(|scope| {
                        scope.holds(item.handle) || !item.whole && scope.is_or_holds(item.handle)
                    })
            });
        let mut candidates: Vec<usize> = items.map(|(index, _)| index).collect();
        for words in has_text {
            candidates = self.holding(candidates, &comparable(words).to_lowercase());
        }
        let named = |fold: fn(&str) -> String| -> Vec<_> {
            let name = name.as_deref().map(fold);
            let found = candidates.iter().filter(|&&index| {
                name.as_ref().is_none_or(|name| *name == fold(&self.tree.entry(index).node.name))
            });
            found.map(|&index| self.found_at(index)).collect()
        };
        Some(named(comparable))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| named(|name| comparable(name).to_lowercase()))
    }

    /// Those of the items that hold `words`, except where only an inner one of them does: the row
    /// of a table within a row is the one that is meant.
    fn holding(&self, items: Vec<usize>, words: &str) -> Vec<usize> {
        // Each is an item, how often it holds the words, and how often those inside it do.
        let mut holders: Vec<(usize, usize, usize)> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for index in items {
            let count = self.occurrences(index, words);
            if count == 0 {
                continue;
            }
            while open.pop_if(|outer| self.tree.items[holders[*outer].0].end <= index).is_some() {}
            if let Some(&outer) = open.last() {
                holders[outer].2 += count;
            }
            open.push(holders.len());
            holders.push((index, count, 0));
        }
        holders.into_iter().filter(|(_, all, inner)| all > inner).map(|it| it.0).collect()
    }

    /// How often an item shows `words` as text or, failing that, in its names and values.
    fn occurrences(&self, index: usize, words: &str) -> usize {
        let count = |text: &str| comparable(text).to_lowercase().matches(words).count();
        let item = &self.tree.items[index];
        let element = El::at(&self.documents, item.handle).filter(|_| item.whole);
        match element.map_or(0, |element| count(&plain::text(&self.documents, element))) {
            0 => {
                let nodes = self.tree.items[index..item.end].iter().map(|item| &item.node);
                nodes.map(|node| count(&node.name) + node.value.as_deref().map_or(0, count)).sum()
            }
            shown => shown,
        }
    }
}
