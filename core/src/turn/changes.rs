//! The lines for what differs between two trees of one document.

use std::{collections::HashSet, sync::Arc};

use tabhand_base::Result;
use tabhand_driver::page::Page;
use tabhand_snapshot::{Comparison, Tree, dom::Handle, line, path, restless};

use super::Effects;

/// What changes by itself is shown line by line while it takes no more characters than this.
const UNFOLDED: usize = 200;
/// The roles of what may shut off the rest of the page while it is open.
const COVERS: [&str; 4] = ["dialog", "alertdialog", "menu", "listbox"];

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
            let inside = seen.find(*cover).and_then(|it| seen.lines().binary_search(&it).ok());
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
        let (old_lines, new_lines) = (old.lines(), new.lines());
        let was = |line: usize| restless.contains(&old.items[old_lines[line]].handle);
        let is = |line: usize| restless.contains(&new.items[new_lines[line]].handle);
        let room = if budget == usize::MAX { budget } else { UNFOLDED };
        let (count, places) = comparison.set_aside(was, is, room);
        let items: Vec<_> = places.into_iter().map(|line| new_lines.get(line).copied()).collect();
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
    let (old_lines, new_lines) = (old.lines(), new.lines());
    let mut shown = comparison.render(budget, |line| {
        in_view.is_some_and(|it| it.contains(&new.items[new_lines[line]].handle))
    });
    for change in &mut shown.changes {
        change.node.path = match (change.to, change.from) {
            (Some(to), _) => path::of(new, new_lines[to]),
            (None, from) => from.map(|from| path::of(old, old_lines[from])).unwrap_or_default(),
        };
    }
    let length = shown.lines.iter().map(|it| line::length(it) + 1).sum();
    lines.append(&mut shown.lines);
    effects.changes.append(&mut shown.changes);
    effects.truncated |= shown.truncated;
    if budget > usize::MAX / 8 { 0 } else { length }
}

/// Notes a dialog that has opened since `seen`. Gives one that has closed, with the page as it was
/// before it opened.
fn track_covers(page: &mut Page, seen: &Arc<Tree>) -> Option<(Handle, Arc<Tree>)> {
    let (new, covered) = (&page.tree, &mut page.actions.covered);
    let closed = covered.iter().position(|(cover, _)| new.find(*cover).is_none());
    let closed = closed.and_then(|at| covered.drain(at..).next());
    let mut covers = new.items.iter().filter(|item| COVERS.contains(&&*item.node.role)).take(20);
    let opened = covers.find(|item| seen.find(item.handle).is_none());
    // One dialog may give way to the next, with the same page behind both.
    let gives_way = closed.as_ref().filter(|(_, before)| hides(new, before));
    let behind =
        gives_way.map(|(_, before)| before).or(opened.and(Some(seen)).filter(|it| hides(new, it)));
    covered.extend(opened.zip(behind).map(|(opened, behind)| (opened.handle, behind.clone())));
    closed
}

/// Whether most of `before` is missing from `now`. A toast or a side panel may be a dialog too.
fn hides(now: &Tree, before: &Tree) -> bool {
    let shown: HashSet<_> = now.items.iter().map(|item| item.handle).collect();
    2 * before.items.iter().filter(|item| shown.contains(&item.handle)).count() < before.items.len()
}

/// What is in view only orders a result, so a page that can't say costs the caller nothing.
pub(super) async fn in_view(page: &Page) -> Result<HashSet<Handle>> {
    Ok(page.link.afterwards(page.in_view()).await?.unwrap_or_default())
}
