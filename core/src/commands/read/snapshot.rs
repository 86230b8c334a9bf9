//! `snapshot` and `diff`.

use tabhand_base::pattern::Pattern;
use tabhand_snapshot::{Query, SNAPSHOT_BUDGET, Snapshot, line::argument};

use crate::{commands::prelude::*, turn::report};

definitions! {
    /// Show the page as a tree, with a ref on whatever can be acted on.
    ///
    /// What is in view comes first. Past the budget the rest is folded, and each fold names the
    /// command that shows it.
    struct TakeSnapshot {
        /// Show only this element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: Option<String>,
        /// Show only what has a ref.
        #[schemars(extend("x-short" = "i"))]
        interactive: Option<bool>,
        /// Show only lines that hold this text or match this `/regex/`, with their ancestors.
        filter: Option<String>,
        /// Show only this many levels below the top one.
        max_depth: Option<u32>,
        /// Skip this many lines and read on from there.
        offset: Option<u32>,
        /// Leave `nodes` empty in the JSON.
        compact: Option<bool>,
    }

    /// Show what changed since the last snapshot, diff or action.
    struct TakeDiff {}
}

impl Output for Snapshot {
    fn text(&self) -> String {
        self.text.clone()
    }
}

pub(crate) async fn snapshot(turn: &mut Turn<'_>, call: TakeSnapshot) -> Result<Snapshot> {
    let target = call.selector.as_deref().map(Target::parse).transpose()?;
    let mut query = Query {
        only: None,
        subject: None,
        interactive: call.interactive == Some(true),
        filter: call.filter.as_deref().map(Pattern::parse).transpose()?,
        max_depth: call.max_depth,
        offset: call.offset.map(|offset| offset as usize),
        text_only: call.compact == Some(true),
        arguments: arguments(&call),
    };
    let budget = turn.limits.budget_or(SNAPSHOT_BUDGET);
    let page = turn.page()?;
    let found = page.find_fresh(target.as_ref()).await?;
    if let Some((selector, found)) = call.selector.as_deref().zip(found) {
        let inside = page.items_in(found);
        if found.run.is_none() {
            query.subject = page.tree.of_subject(&page.documents, found.handle, &inside, selector);
        }
        query.only = query.subject.is_none().then_some(inside);
    }
    let snapshot = report::snapshot(turn.page()?, &query, budget).await?;
    let page = turn.page()?;
    // A look at one part leaves changes elsewhere for the next result to tell.
    let partial = target.is_some() || query.filter.is_some() || query.offset.is_some();
    if !partial || page.seen.as_ref().is_none_or(|seen| seen.document != page.main) {
        page.take_commits();
        page.seen = Some(page.current());
    }
    Ok(snapshot)
}

pub(crate) async fn diff(turn: &mut Turn<'_>, _: TakeDiff) -> Result<Effects> {
    if turn.current_is_open() {
        turn.page()?.link.check()?;
    }
    let settled = turn.check_earlier().await?;
    turn.look(Via::None, settled).await
}

/// The arguments that choose the same lines again, for the commands that folds name.
fn arguments(call: &TakeSnapshot) -> String {
    let parts = [
        call.selector.as_deref().map(argument),
        (call.interactive == Some(true)).then(|| "--interactive".to_owned()),
        call.filter.as_deref().map(|filter| format!("--filter={}", argument(filter))),
        call.max_depth.map(|depth| format!("--max-depth {depth}")),
    ];
    parts.into_iter().flatten().map(|part| format!(" {part}")).collect()
}
