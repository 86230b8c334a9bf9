//! The changes from one snapshot to another.

use tabhand_base::{Code, Error, Result};

use super::{
    Change, Diff, Op, Snapshot, Tree, abridged,
    node::VERSION,
    pairing::{Pairing, Side, hash},
};

/// What changed from `old` to `new`. Only the nodes that each holds are compared, so take both
/// with `full` to compare whole pages.
pub fn diff_snapshots(old: &Snapshot, new: &Snapshot) -> Result<Diff> {
    if let Some(other) = [old, new].into_iter().find(|snapshot| snapshot.version != VERSION) {
        let message =
            format!("the snapshot has version {}; this tabhand reads {VERSION}", other.version);
        return Err(Error::new(Code::InvalidInput, message)
            .with_hint("Upgrade tabhand, or take the snapshot again."));
    }
    fn side(snapshot: &Snapshot) -> Side<'_> {
        Side::new(snapshot.nodes.iter().map(|node| (node, node.r#ref.as_ref().map(hash))))
    }
    let (old, new) = (side(old), side(new));
    let pairing = Pairing::new(&old, &new);
    let shown = Comparison::new(old, new, pairing).render(usize::MAX, |_| false);
    let text = if shown.lines.is_empty() { "no change".to_owned() } else { shown.lines.join("\n") };
    Ok(Diff { text, changes: shown.changes })
}

/// One change, by the indices of its node in each [`Side`].
#[derive(Clone, Copy)]
pub(super) enum Edit {
    Add { to: usize },
    Remove { from: usize },
    Update { from: usize, to: usize },
    Move { from: usize, to: usize },
}

/// Two snapshots and the edits between them.
pub struct Comparison<'a> {
    pub(super) old: Side<'a>,
    pub(super) new: Side<'a>,
    pub(super) pairing: Pairing,
    /// In the new snapshot's order, each with the index there at which it stands.
    pub(super) edits: Vec<(usize, Edit)>,
}

impl<'a> Comparison<'a> {
    /// Compares two trees, at about the cost of what they don't share. The nodes of its changes
    /// have no paths.
    pub fn of_trees(old: &'a Tree, new: &'a Tree) -> Self {
        let (old, new, pairing) = abridged::pair(old, new);
        Self::new(old, new, pairing)
    }

    fn new(old: Side<'a>, new: Side<'a>, pairing: Pairing) -> Self {
        let mut edits = Vec::new();
        let mut place = 0;
        for from in 0..old.nodes.len() {
            match pairing.new_of[from] {
                Some(to) if pairing.in_place[to] => place = to + 1,
                None if pairing.new_of[old.parents[from]].is_some() => {
                    edits.push((place, Edit::Remove { from }))
                }
                _ => {}
            }
        }
        for to in 0..new.nodes.len() {
            let edit = match pairing.old_of[to] {
                None => Edit::Add { to },
                Some(from) if !pairing.in_place[to] => Edit::Move { from, to },
                Some(from) if old.lines[from] == new.lines[to] => continue,
                Some(from) => Edit::Update { from, to },
            };
            edits.push((to, edit));
        }
        edits.sort_by_key(|(place, _)| *place);
        Self { old, new, pairing, edits }
    }

    /// How many changes there are.
    pub fn count(&self) -> usize {
        self.edits.len()
    }

    /// Drops every change but the removal that takes the old line `inside` along.
    pub fn keep_removal_of(&mut self, inside: Option<usize>) {
        let inside = inside.and_then(|line| self.old.numbers.binary_search(&line).ok());
        let around: Vec<_> =
            std::iter::successors(inside, |&it| self.old.parents.get(it).copied()).collect();
        self.edits
            .retain(|(_, edit)| matches!(edit, Edit::Remove { from } if around.contains(from)));
    }

    /// Counts the changes to lines that `was` picks in the old snapshot, or `is` in the new. If they
    /// take over `room` characters it drops them, and gives the new line at or around each.
    pub fn set_aside(
        &mut self,
        was: impl Fn(usize) -> bool,
        is: impl Fn(usize) -> bool,
        room: usize,
    ) -> (usize, Vec<usize>) {
        let (old, new) = (&self.old.numbers, &self.new.numbers);
        let picked = |(_, edit): &(usize, Edit)| match *edit {
            Edit::Remove { from } => was(old[from]),
            Edit::Add { to } | Edit::Update { to, .. } | Edit::Move { to, .. } => is(new[to]),
        };
        let all = self.edits.clone();
        self.edits.retain(picked);
        let (count, fits) = (self.count(), self.fits(room));
        let aside = std::mem::replace(&mut self.edits, all);
        if fits {
            return (count, Vec::new());
        }
        self.edits.retain(|edit| !picked(edit));
        let line = |(place, edit)| match edit {
            Edit::Remove { from } => self.pairing.new_of[self.old.parents[from]].unwrap_or(place),
            _ => place,
        };
        (count, aside.into_iter().map(|edit| new[line(edit)]).collect())
    }

    pub(super) fn change(&self, edit: Edit) -> Change {
        let (op, from, to, node) = match edit {
            Edit::Add { to } => (Op::Add, None, Some(to), self.new.nodes[to]),
            Edit::Remove { from } => (Op::Remove, Some(from), None, self.old.nodes[from]),
            Edit::Update { from, to } => (Op::Update, Some(from), Some(to), self.new.nodes[to]),
            Edit::Move { from, to } => (Op::Move, Some(from), Some(to), self.new.nodes[to]),
        };
        let was = from.and_then(|from| self.old.nodes[from].r#ref.clone());
        Change {
            op,
            from: from.map(|from| self.old.numbers[from]),
            to: to.map(|to| self.new.numbers[to]),
            was: was.filter(|was| Some(was) != node.r#ref.as_ref()),
            node: node.clone(),
        }
    }
}
