//! Telling the caller what changed since they last looked.

use std::collections::HashSet;

use tabhand_base::{
    Result,
    text::{clip, one_line, quote},
};
use tabhand_driver::{
    event::{DownloadState, Event, TabAction},
    page::{Page, Seen},
    watch::Download,
};
use tabhand_snapshot::{
    Comparison, DIFF_BUDGET, Query, SNAPSHOT_BUDGET, Snapshot, View, line, path,
};

use super::{Effects, KnownTab, Turn, Via};

impl Turn<'_> {
    /// Waits for the effects of input, which went to `document` if to a known one, and reports them.
    pub(crate) async fn report(&mut self, via: Via, document: Option<u32>) -> Result<Effects> {
        let settled = self.settle(document).await?;
        self.look(via, settled).await
    }

    pub(crate) async fn settle(&mut self, document: Option<u32>) -> Result<bool> {
        let Some(mark) = self.mark.clone().filter(|_| self.current_is_open()) else {
            return Ok(true);
        };
        let page = self.any_page()?;
        let settled = page.settle(&mark, document).await;
        Ok(page.link.outlived(settled)?.unwrap_or(true))
    }

    /// Reports the page as it is now, with every event that the caller hasn't been told of.
    pub(crate) async fn look(&mut self, via: Via, settled: bool) -> Result<Effects> {
        self.notes.extend(self.browser.gate.report()?);
        let mut effects = Effects { via, settled, ..Effects::default() };
        let mut now = None;
        if self.current_is_open() {
            now = self.read().await?;
        }
        if !self.current_is_open()
            && let Some((index, _)) = self.fall_back()
        {
            self.notes.push(format!("now on tab {index}"));
            now = self.read().await?;
        }
        effects.events = self.tab_events();
        effects.events.extend(self.download_events().await?);
        effects.events.extend(
            self.browser.watch.with(|state| state.blocker(&state.current.clone())?.dialog.clone()),
        );
        let mut lines: Vec<_> = effects.events.iter().map(Event::line).collect();
        lines.splice(..0, self.notes.drain(..));
        match now {
            Some(now) => self.compare(now, &mut lines, &mut effects).await?,
            None => effects.settled = false,
        }
        effects.text = match (lines.is_empty(), effects.settled) {
            (true, true) => "no change".to_owned(),
            (true, false) => "no change yet; the page is still busy".to_owned(),
            (false, _) => lines.join("\n"),
        };
        Ok(effects)
    }

    /// The page as it is now, unless a dialog or a navigation keeps it from being read.
    async fn read(&mut self) -> Result<Option<Seen>> {
        let page = self.page()?;
        let link = page.link.clone();
        let now = link.afterwards(page.sync()).await?.map(|()| page.current());
        let stalled = page
            .has_stalled_frame()
            .then(|| "a frame is not answering; it is shown as it last was".to_owned());
        let (chooser, navigation) =
            link.tab(|tab| (tab.chooser.take(), tab.navigation.clone())).unwrap_or_default();
        let loading = navigation.pending.filter(|_| link.check().is_ok());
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
    async fn compare(
        &mut self,
        now: Seen,
        lines: &mut Vec<String>,
        effects: &mut Effects,
    ) -> Result<()> {
        let limits = self.limits.clone();
        let page = self.any_page()?;
        let navigation = page.link.tab(|tab| tab.navigation.clone()).unwrap_or_default();
        let left = |default, lines: &[String]| {
            let used: usize = lines.iter().map(|text| line::length(text) + 1).sum();
            let budget = limits.budget_or(default);
            if budget == usize::MAX { budget } else { budget.saturating_sub(used).max(budget / 2) }
        };
        let moved = |same_document| Event::Navigation {
            url: now.url.clone(),
            same_document,
            status: navigation.status.filter(|_| !same_document),
        };
        match page.seen.clone().filter(|seen| seen.document == now.document) {
            None => {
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
                if !std::sync::Arc::ptr_eq(&seen.tree, &now.tree) {
                    diff(page, &seen, left(DIFF_BUDGET, lines), lines, effects).await?;
                }
            }
        }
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

    async fn download_events(&self) -> Result<Vec<Event>> {
        let watch = &self.browser.watch;
        let mut events = Vec::new();
        for download in watch.with(|state| state.downloads.clone()) {
            let Download { id, url, name, state, mut size, mut path, told, .. } = download;
            let done = state == DownloadState::Completed;
            if let Some(folder) = self.browser.options.downloads.as_ref().filter(|_| done) {
                // If it can't be renamed, it is still where the browser put it.
                if let Ok(file) = folder.keep(&id, &name).await {
                    (path, size) = (Some(file.path), file.size);
                }
            }
            watch.with(|watched| {
                watched.downloads.retain(|it| it.id != id || state == DownloadState::Started);
                watched.downloads.iter_mut().for_each(|it| it.told |= it.id == id);
            });
            if state != DownloadState::Started || !told {
                events.push(Event::Download { state, url, name, path, size: done.then_some(size) });
            }
        }
        Ok(events)
    }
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

async fn diff(
    page: &Page,
    seen: &Seen,
    budget: usize,
    lines: &mut Vec<String>,
    effects: &mut Effects,
) -> Result<()> {
    let (old, new) = (&seen.tree, &page.tree);
    let (old_lines, new_lines) = (old.lines(), new.lines());
    let comparison = Comparison::of_trees(old, new);
    let mut shown = comparison.render(budget, |_| false);
    if shown.truncated {
        let in_view = in_view(page).await?;
        shown =
            comparison.render(budget, |line| in_view.contains(&new.items[new_lines[line]].handle));
    }
    for change in &mut shown.changes {
        change.node.path = match (change.to, change.from) {
            (Some(to), _) => path::of(new, new_lines[to]),
            (None, from) => from.map(|from| path::of(old, old_lines[from])).unwrap_or_default(),
        };
    }
    lines.append(&mut shown.lines);
    (effects.changes, effects.truncated) = (shown.changes, shown.truncated);
    Ok(())
}

/// What is in view only orders a result, so a page that can't say costs the caller nothing.
async fn in_view(page: &Page) -> Result<HashSet<tabhand_snapshot::dom::Handle>> {
    Ok(page.link.afterwards(page.in_view()).await?.unwrap_or_default())
}
