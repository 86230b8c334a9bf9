//! The lines for what differs between two trees of one document.

use std::{collections::HashSet, sync::Arc};

use tabhand_base::Result;
use tabhand_driver::page::Page;
use tabhand_snapshot::{Comparison, Tree, dom::Handle, line, path::FewPaths, restless};

use super::Effects;

/// What changes by itself is shown line by line while it takes no more characters than this.
const UNFOLDED: usize = 200;

/// Adds the changes since `seen`, and says whether any of them is not one of the `restless`.
pub(super) async fn report(
    page: &mut Page,
    seen: &Arc<Tree>,
    restless: &HashSet<Handle>,
    mut budget: usize,
    lines: &mut Vec<String>,
    effects: &mut Effects,
) -> Result<bool> {
    let new = page.tree.clone();
    let uncovered = track_covers(page, seen);
    let (mut old, mut comparison) = (&**seen, Comparison::of_trees(seen, &new));
    let mut closed = false;
    if let Some((cover, before)) = &uncovered {
        // The caller knows the page that was behind the dialog, so only what differs from it is news.
        let since_before = Comparison::of_trees(before, &new);
        if since_before.count() + 1 < comparison.count() {
            let inside = seen
                .find(*cover)
                .filter(|&it| !seen.entry(it).silent)
                .map(|it| seen.lines_before(it));
            comparison.keep_removal_of(inside);
            budget = budget.saturating_sub(show(
                &comparison,
                seen,
                &new,
                budget / 4,
                None,
                lines,
                effects,
            ));
            (old, comparison, closed) = (before, since_before, true);
        }
    }

    let (all, mut folded) = (comparison.count(), Vec::new());
    let mut own = all;
    if !restless.is_empty() {
        let was = |line| is_among(old, line, restless);
        let is = |line| is_among(&new, line, restless);
        let room = if budget == usize::MAX { budget } else { UNFOLDED };
        let (count, places) = comparison.set_aside(was, is, room);
        let items: Vec<_> = places.into_iter().map(|line| new.item_on(line)).collect();
        (own, folded) = (all - count, restless::regions(&new, &items));
    }
    if budget != usize::MAX {
        budget = budget
            .saturating_sub(folded.iter().map(|it| line::length(it) + 1).sum())
            .max(budget / 2);
    }
    let in_view = match comparison.fits(budget) {
        true => None,
        false => Some(in_view(page).await?),
    };
    show(&comparison, old, &new, budget, in_view.as_ref(), lines, effects);
    effects.truncated |= !folded.is_empty();
    lines.append(&mut folded);
    Ok(closed || own > 0)
}

/// Adds the part of a comparison that fits `budget`, and gives its length.
fn show(
    comparison: &Comparison,
    old: &Tree,
    new: &Tree,
    budget: usize,
    in_view: Option<&HashSet<Handle>>,
    lines: &mut Vec<String>,
    effects: &mut Effects,
) -> usize {
    let mut shown =
        comparison.render(budget, |line| in_view.is_some_and(|it| is_among(new, line, it)));
    let (mut old_paths, mut new_paths) = (FewPaths::new(old), FewPaths::new(new));
    for change in &mut shown.changes {
        let path = match (change.to, change.from) {
            (Some(to), _) => new.item_on(to).map(|index| new_paths.of(index)),
            (None, from) => from.and_then(|it| old.item_on(it)).map(|index| old_paths.of(index)),
        };
        change.node.path = path.unwrap_or_default();
    }
    let length = shown.lines.iter().map(|it| line::length(it) + 1).sum();
    lines.append(&mut shown.lines);
    effects.changes.append(&mut shown.changes);
    effects.truncated |= shown.truncated;
    if budget > usize::MAX / 8 { 0 } else { length }
}

/// Whether the element of a line of the tree is one of `elements`.
fn is_among(tree: &Tree, line: usize, elements: &HashSet<Handle>) -> bool {
    tree.item_on(line).is_some_and(|index| elements.contains(&tree.entry(index).handle))
}

/// Notes a dialog that has opened since `seen`. Gives one that has closed, with the page as it was
/// before it opened.
fn track_covers(page: &mut Page, seen: &Arc<Tree>) -> Option<(Handle, Arc<Tree>)> {
    let (new, covered) = (&page.tree, &mut page.actions.covered);
    let closed = covered.iter().position(|(cover, _)| new.find(*cover).is_none());
    let closed = closed.and_then(|at| covered.drain(at..).next());
    let mut covers = new.covers().take(20);
    let opened = covers.find(|item| seen.find(item.handle).is_none());
    // One dialog may give way to the next, with the same page behind both.
    // A toast or a side panel may be a dialog too, but it leaves most of the page.
    let gives_way = closed.as_ref().filter(|(_, before)| new.lacks_most_of(before));
    let behind = gives_way
        .map(|(_, before)| before)
        .or(opened.and(Some(seen)).filter(|it| new.lacks_most_of(it)));
    covered.extend(opened.zip(behind).map(|(opened, behind)| (opened.handle, behind.clone())));
    closed
}

/// What is in view only orders a result, so a page that can't say costs the caller nothing.
pub(super) async fn in_view(page: &Page) -> Result<HashSet<Handle>> {
    Ok(page.link.afterwards(page.in_view()).await?.unwrap_or_default())
}
