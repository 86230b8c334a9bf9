//! Telling the caller what changed since they last looked.

use std::{collections::HashSet, sync::Arc, time::Duration};

use tabhand_base::{
    Result,
    text::{clip, one_line, quote},
};
use tabhand_driver::{
    event::{Event, TabAction},
    page::{Asides, Page, Reading, Seen, Waiting, Work},
};
use tabhand_snapshot::{DIFF_BUDGET, Query, SNAPSHOT_BUDGET, Snapshot, View, line};

use super::{
    DAY, Effects, KnownTab, Turn, Via,
    changes::{self, in_view},
};

impl Turn<'_> {
    /// Waits for the effects of input, which went to `document` if to a known one, and reports them.
    pub(crate) async fn report(&mut self, via: Via, document: Option<u32>) -> Result<Effects> {
        let waiting = Waiting { reads: true, ..self.waiting(self.limits.settle(), false) };
        let settled = self.wait_for_effects(document, waiting).await?;
        self.look(via, settled).await
    }

    /// Waits for the effects of input, and says whether they all ended.
    pub(crate) async fn settle(&mut self, document: Option<u32>) -> Result<bool> {
        self.wait_for_effects(document, self.waiting(self.limits.settle(), false)).await
    }

    /// Waits, for as long as the timeout allows, for all that earlier actions began.
    pub(crate) async fn settle_earlier(&mut self) -> Result<bool> {
        self.waits_for_all = true;
        self.wait_for_effects(None, self.waiting(DAY, true)).await
    }

    /// Says whether the last action's effects have ended by now, if its result said that they hadn't.
    pub(crate) async fn check_earlier(&mut self) -> Result<bool> {
        if !self.current_is_open() || !self.any_page()?.actions.still_working {
            return Ok(true);
        }
        self.wait_for_effects(None, self.waiting(Duration::ZERO, true)).await
    }

    fn waiting(&self, cap: Duration, with_earlier: bool) -> Waiting {
        Waiting { cap, deadline: self.last_wait, with_earlier, reads: false }
    }

    async fn wait_for_effects(&mut self, document: Option<u32>, waiting: Waiting) -> Result<bool> {
        self.pending.clear();
        if self.current_is_open() {
            let page = self.any_page()?;
            let work = page.settle(document, waiting).await;
            (self.pending, self.reading) = page.link.outlived(work)?.unwrap_or_default();
        }
        Ok(self.pending.is_empty())
    }

    /// Reports the page as it is now, with every event that the caller hasn't been told of.
    pub(crate) async fn look(&mut self, via: Via, settled: bool) -> Result<Effects> {
        self.notes.extend(self.browser.gate.report()?);
        let mut effects = Effects { via, settled, ..Effects::default() };
        let (mut now, reading) = (None, self.reading.take());
        if self.current_is_open() {
            now = self.read(settled, reading).await?;
        }
        if !self.current_is_open()
            && let Some((index, _)) = self.fall_back()
        {
            self.notes.push(format!("now on tab {index}"));
            now = self.read(settled, None).await?;
        }
        self.notes.extend(self.browser.gate.avoided_prompts());
        effects.events = self.tab_events();
        effects.events.extend(self.download_events().await);
        effects.events.extend(
            self.browser.watch.with(|state| state.blocker(&state.current.clone())?.dialog.clone()),
        );
        let mut lines: Vec<_> = effects.events.iter().map(Event::line).collect();
        lines.splice(..0, self.notes.drain(..));
        effects.pending = std::mem::take(&mut self.pending);
        effects.settled &= effects.pending.is_empty();
        let working = still_working(&effects.pending, self.limits.budget_or(DIFF_BUDGET) / 3);
        match now {
            Some((now, asides)) => {
                let kept = working.as_deref().map_or(0, |it| line::length(it) + 1);
                self.compare(now, &asides, kept, &mut lines, &mut effects).await?
            }
            None => effects.settled = false,
        }
        if lines.is_empty() {
            let busy = if effects.settled { "" } else { " yet; the page is still busy" };
            lines.push(format!("no change{busy}"));
        }
        lines.extend(working);
        effects.text = lines.join("\n");
        Ok(effects)
    }

    /// The page as it is now, unless a dialog or a navigation keeps it from being read.
    async fn read(
        &mut self,
        settled: bool,
        reading: Option<Reading>,
    ) -> Result<Option<(Seen, Asides)>> {
        let page = self.page()?;
        let link = page.link.clone();
        let now = page.read_result(settled, reading).await?.map(|asides| (page.current(), asides));
        let stalled = page
            .has_stalled_frame()
            .then(|| "a frame is not answering; it is shown as it last was".to_owned());
        let (chooser, navigation) =
            link.tab(|tab| (tab.chooser.take(), tab.navigation.clone())).unwrap_or_default();
        let loading = navigation.pending.filter(|_| link.check().is_ok());
        page.note_rejected_fields();
        let own = std::mem::take(&mut page.notes);
        self.notes.extend(own.into_iter().chain(stalled));
        self.notes.extend(chooser.map(|_| "that opens a file picker: use upload on it".to_owned()));
        self.notes
            .extend(loading.map(|(url, _)| {
                format!("still loading {}: wait load", one_line(&clip(&url, 300)))
            }));
        // The page may have moved on to something that this caller may not see.
        if now.is_some() {
            self.page()?;
        }
        Ok(now)
    }

    /// Adds the difference between `now` and what the caller last saw, which it then becomes.
    /// `kept` characters of the budget are left for a line that follows.
    async fn compare(
        &mut self,
        now: Seen,
        asides: &Asides,
        kept: usize,
        lines: &mut Vec<String>,
        effects: &mut Effects,
    ) -> Result<()> {
        let limits = self.limits.clone();
        let page = self.any_page()?;
        let navigation = page.link.tab(|tab| tab.navigation.clone()).unwrap_or_default();
        let left = |default, lines: &[String]| {
            let used = kept + lines.iter().map(|text| line::length(text) + 1).sum::<usize>();
            let budget = limits.budget_or(default);
            if budget == usize::MAX { budget } else { budget.saturating_sub(used).max(budget / 2) }
        };
        let moved = |same_document| Event::Navigation {
            url: now.url.clone(),
            same_document,
            status: navigation.status.filter(|_| !same_document),
        };
        // Long after an action, a failure is no longer known to be its doing.
        if page.actions.was_awaited {
            tell(page.failures(), lines, effects);
        }
        match page.seen.clone().filter(|seen| seen.document == now.document) {
            None => {
                page.actions.covered.clear();
                if page.take_commits() {
                    effects.events.push(moved(false));
                }
                lines.extend(
                    navigation
                        .error
                        .iter()
                        .map(|error| format!("navigation failed: {}", one_line(error))),
                );
                let snapshot =
                    snapshot(page, &Query::default(), left(SNAPSHOT_BUDGET, lines)).await?;
                lines.push(snapshot.text.clone());
                effects.truncated = snapshot.truncated;
                effects.snapshot = Some(snapshot);
            }
            Some(seen) => {
                if seen.url != now.url {
                    lines.push(moved(true).line());
                    effects.events.push(moved(true));
                }
                if seen.title != now.title {
                    lines.push(format!("title {}", quote(&clip(&now.title, 200))));
                }
                tell(page.fleeting(asides), lines, effects);
                let (quiet, budget) = (lines.is_empty(), left(DIFF_BUDGET, lines));
                let changed = !Arc::ptr_eq(&seen.tree, &now.tree)
                    && changes::report(page, &seen.tree, &asides.restless, budget, lines, effects)
                        .await?;
                if quiet && !changed && page.actions.was_awaited {
                    tell(page.quiet_effects(asides), lines, effects);
                }
            }
        }
        page.close_result();
        page.seen = Some(now);
        Ok(())
    }

    /// Tabs of ours that opened or closed since the caller was last told.
    pub(crate) fn tab_events(&mut self) -> Vec<Event> {
        let before = std::mem::replace(&mut self.memory.known, KnownTab::all(&self.browser.watch));
        let missing = |from: &[KnownTab], among: &[KnownTab], action| -> Vec<_> {
            let tabs = from
                .iter()
                .enumerate()
                .filter(|(_, tab)| tab.driven && among.iter().all(|other| other.id != tab.id));
            tabs.map(|(index, tab)| Event::Tab {
                action,
                index,
                target_id: tab.id.clone(),
                url: tab.url.clone(),
            })
            .collect()
        };
        [
            missing(&before, &self.memory.known, TabAction::Closed),
            missing(&self.memory.known, &before, TabAction::Opened),
        ]
        .concat()
    }
}

fn tell(events: Vec<Event>, lines: &mut Vec<String>, effects: &mut Effects) {
    lines.extend(events.iter().map(Event::line));
    effects.events.extend(events);
}

/// The last line of a result that isn't whole, in about `room` characters.
fn still_working(pending: &[Work], room: usize) -> Option<String> {
    let all: Vec<_> = pending.iter().map(|work| &*work.description).collect();
    let all = clip(&all.join(", "), room.clamp(60, 330) - 30);
    (!pending.is_empty()).then(|| format!("still working: {all}: wait settled"))
}

/// The page's tree, as last read, within `budget`.
pub(crate) async fn snapshot(page: &Page, query: &Query, budget: usize) -> Result<Snapshot> {
    let Seen { url, title, tree, .. } = page.current();
    let mut header = line::header(&title, &url, budget / 3);
    if let Some(status @ 400..) = page.link.tab(|tab| tab.navigation.status).flatten() {
        header += &format!(" · HTTP {status}");
    }
    let view = View::new(&tree, query);
    let in_view =
        if view.needs_view(&header, budget) { in_view(page).await? } else { HashSet::new() };
    let mut snapshot = view.render(&header, budget, &in_view);
    (snapshot.url, snapshot.title) = (url, title);
    Ok(snapshot)
}
