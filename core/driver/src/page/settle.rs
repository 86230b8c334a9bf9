//! Waiting for what an action set off: frames, requests, navigations, tabs and downloads.
//!
//! Each kind has a cap, and none is a fixed sleep: a page that does nothing costs one frame.

use std::time::Duration;

use tabhand_base::{Result, choices};

use super::{
    POLL, Page,
    script::{self, Activity, ReadyState},
};
use crate::{
    event::DownloadState,
    watch::{State, UNREAD},
};

/// For a page that keeps changing with no request behind it, such as a fast clock.
const CHURN: Duration = Duration::from_millis(300);
const ANIMATIONS: Duration = Duration::from_millis(1000);
const REQUESTS: Duration = Duration::from_millis(1500);
/// For a new document's images, frames and first requests.
const LOADING: Duration = Duration::from_secs(3);
/// For a new document to arrive, and again for it to be parsed.
const DOCUMENT: Duration = Duration::from_secs(10);
/// For a navigation or a tab that was asked for to begin.
const BEGINNING: Duration = Duration::from_millis(500);
const NETWORK_IDLE: Duration = Duration::from_millis(500);

choices! {
    enum LoadState { Load, DomContentLoaded, NetworkIdle }
}

/// Where things stood before an action.
#[derive(Clone, Default)]
pub struct Mark {
    requests: u64,
    pub commits: u64,
    downloads: u64,
    tabs: Vec<String>,
}

impl Page {
    pub fn mark(&self) -> Mark {
        self.link.watch.with(|state| {
            let tabs = state.tabs.iter().map(|tab| tab.id.clone()).collect();
            let downloads = state.downloads_begun;
            let counts =
                state.tab(&self.link.id).map(|tab| (tab.traffic.started, tab.navigation.commits));
            let (requests, commits) = counts.unwrap_or_default();
            Mark { requests, commits, downloads, tabs }
        })
    }

    /// Waits for the effects of what was done since `mark`, and says whether they all ended.
    /// `document` is where it was done, if that was in a frame.
    pub async fn settle(&mut self, mark: &Mark, document: Option<u32>) -> Result<bool> {
        let link = self.link.clone();
        let mut commits = mark.commits;
        // When the action, or the latest document, began; and when a request last ended.
        let (mut began, mut calm) = (link.now(), link.now());
        let mut first_frame = true;
        loop {
            if !self.navigation_ended(DOCUMENT).await? {
                return Ok(false);
            }
            let (now_commits, last_end) =
                link.tab(|tab| (tab.navigation.commits, tab.traffic.last_end)).unwrap_or_default();
            if now_commits != commits {
                (commits, began, calm) = (now_commits, link.now(), link.now());
            }
            let Some(activity) =
                link.unless_navigating(self.measure_activity(document)).await.transpose()?
            else {
                continue;
            };
            // The caps are for the page's work. A slow machine's first frame is none of that.
            if std::mem::take(&mut first_frame) {
                (began, calm) = (link.now(), link.now());
            }
            let loaded_anew = commits != mark.commits;
            let cap = if loaded_anew { LOADING } else { REQUESTS };
            let left = |cap: Duration| (began + cap).saturating_sub(link.now());

            let navigating = link.tab(|tab| {
                let navigation = &tab.navigation;
                navigation.asked.is_some()
                    || navigation.pending.is_some()
                    || navigation.commits != commits
            });
            if navigating == Some(true) {
                if left(DOCUMENT).is_zero() {
                    return Ok(false);
                }
                continue;
            }
            if loaded_anew && activity.ready_state == ReadyState::Loading {
                if left(DOCUMENT).is_zero() {
                    return Ok(false);
                }
                link.pause(POLL).await?;
                continue;
            }
            if activity.download {
                link.until_state(left(cap), |state| state.downloads_begun > mark.downloads).await?;
            }
            if link.tab(|tab| tab.tab_asked.is_some()) == Some(true) {
                link.until(BEGINNING, |tab| tab.tab_asked.is_none()).await?;
                link.tab(|tab| tab.tab_asked = None);
            }
            let now = link.now();
            let busy = link.watch.with(|state| mark.is_awaited(state, &link.id, now));
            let answered = link.tab(|tab| tab.traffic.last_end != last_end) == Some(true);
            if busy || answered || loaded_anew && activity.ready_state != ReadyState::Complete {
                if left(cap).is_zero() {
                    return Ok(false);
                }
                let ended = |state: &mut State| !mark.is_awaited(state, &link.id, now);
                link.unless_navigating(link.until_state(left(cap).min(UNREAD), ended))
                    .await
                    .transpose()?;
                calm = link.now();
            } else if !activity.changing && !activity.animating {
                return Ok(true);
            } else if link.now() > calm + if activity.animating { ANIMATIONS } else { CHURN } {
                return Ok(false);
            }
        }
    }

    /// Waits up to `limit` for a navigation under way to commit or end; false if it didn't.
    pub async fn navigation_ended(&self, limit: Duration) -> Result<bool> {
        if self.link.tab(|tab| tab.navigation.asked.is_some()) == Some(true) {
            self.link.until(BEGINNING, |tab| tab.navigation.asked.is_none()).await?;
            self.link.tab(|tab| tab.navigation.asked = None);
        }
        self.link.until(limit, |tab| tab.navigation.pending.is_none()).await
    }

    /// Waits, without a cap of its own, until the document has reached `state`.
    pub async fn reach(&mut self, state: LoadState) -> Result<()> {
        let wanted = if state == LoadState::DomContentLoaded {
            ReadyState::Interactive
        } else {
            ReadyState::Complete
        };
        loop {
            let arrived = self.navigation_ended(DOCUMENT).await?
                && self.measure_activity(None).await?.ready_state >= wanted;
            let now = self.link.now();
            let idle = self.link.tab(|tab| {
                !tab.traffic.busy_since(0, now) && now >= tab.traffic.last_end + NETWORK_IDLE
            });
            if arrived && (state != LoadState::NetworkIdle || idle == Some(true)) {
                return Ok(());
            }
            self.link.pause(POLL).await?;
        }
    }

    async fn measure_activity(&mut self, document: Option<u32>) -> Result<Activity> {
        let message = script::measure_activity(ANIMATIONS.as_millis() as u64);
        let mut inner = None;
        if let Some(document) = document.filter(|document| *document != self.main) {
            inner = self.link.outlived(self.call(document, message.clone()).await)?;
        }
        let mut activity: Activity = self.call_main(message).await?;
        if activity.timeless {
            self.link.pause(POLL).await?;
        }
        if let Some(inner) = inner {
            activity.changing |= inner.changing;
            activity.animating |= inner.animating;
            activity.download |= inner.download;
        }
        Ok(activity)
    }
}

impl Mark {
    /// Whether a request, a download or a new tab's first page, begun since, is still on its way.
    fn is_awaited(&self, state: &mut State, id: &str, now: Duration) -> bool {
        let mut new_tabs = state
            .tabs
            .iter()
            .filter(|tab| tab.driven && tab.id != id && !self.tabs.contains(&tab.id));
        new_tabs.any(|tab| {
            tab.navigation.commits == 0
                && tab.dialog.is_none()
                && (tab.navigation.pending.is_some() || tab.url.is_empty())
        }) || state
            .downloads
            .iter()
            .any(|it| it.number > self.downloads && it.state == DownloadState::Started)
            || state.tab(id).is_some_and(|tab| tab.traffic.busy_since(self.requests, now))
    }
}
