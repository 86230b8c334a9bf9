//! The wait after input. Nothing in it is a fixed sleep: a page that does nothing costs one frame.

use std::time::Duration;

use tabhand_base::Result;

use super::{
    Mark, Work, WorkKind,
    loading::{BEGINNING, DOCUMENT},
    work::Survey,
};
use crate::page::{
    POLL, Page,
    script::{self, ReadyState},
};

/// Between two questions to a page that is known to be at work. Each also takes a frame.
const PAUSE: Duration = Duration::from_millis(15);

/// What to wait for, and how long.
#[derive(Clone, Copy)]
pub struct Waiting {
    /// The longest wait after the input, or after a new document has been parsed.
    pub cap: Duration,
    /// The time, on the clock, by which to have stopped whatever the cap.
    pub deadline: Duration,
    /// Whether to include what earlier actions began, if their results said `still working`.
    pub with_earlier: bool,
}

impl Page {
    /// Notes where things stand before an action's input. It waits for nothing.
    pub fn begin_action(&mut self) {
        let at = self.link.now();
        self.actions.latest = self.link.watch.with(|state| {
            let tabs = state.tabs.iter().map(|tab| tab.id.clone()).collect();
            let mut mark = Mark { at, tabs, downloads: state.downloads_begun, ..Mark::default() };
            if let Some(tab) = state.tab(&self.link.id) {
                tab.traffic.flights.set_acting(true);
                (mark.requests, mark.errors) =
                    (tab.traffic.flights.started, tab.console.errors_thrown);
                (mark.commits, mark.frame_commits) = (tab.navigation.commits, tab.frame_commits);
            }
            mark
        });
        self.actions.was_awaited = true;
        self.ask(&self.followed(), &script::begin_action(self.actions.unfinished.is_some()));
    }

    /// Waits for the effects of the latest action, and gives those that haven't ended. `document`
    /// is where its input went, if that is known.
    pub async fn settle(&mut self, document: Option<u32>, waiting: Waiting) -> Result<Vec<Work>> {
        self.actions.document = document.or(self.actions.document);
        if let Some(first) = self.actions.unfinished.as_ref().filter(|_| waiting.with_earlier) {
            self.actions.latest = first.clone();
        }
        self.actions.was_awaited = true;
        let mark = self.actions.latest.clone();
        // Set beforehand, because a dialog or a cancelled call may end the wait.
        let earlier = self.actions.unfinished.clone();
        self.actions.unfinished.get_or_insert_with(|| mark.clone());
        let work = self.wait_for_causes(&mark, waiting).await?;
        if work.is_empty() {
            self.actions.unfinished = earlier.filter(|_| !waiting.with_earlier);
        }
        Ok(work)
    }

    async fn wait_for_causes(&mut self, mark: &Mark, waiting: Waiting) -> Result<Vec<Work>> {
        let link = self.link.clone();
        let navigating = || vec![Work::new(WorkKind::Navigation, "a page is on its way")];
        let (mut commits, mut frame_commits) = (mark.commits, mark.frame_commits);
        // When the action, or the latest document, began; and when the cap began to run.
        let (mut began, mut counted_from) = (link.now(), None);
        let mut was_at_work = false;
        loop {
            let patience = if waiting.with_earlier { waiting.cap.min(DOCUMENT) } else { DOCUMENT };
            if !self.navigation_ended(patience).await? {
                return Ok(navigating());
            }
            let (now_commits, ended) = self.progress(mark);
            if now_commits != commits {
                (commits, began, counted_from) = (now_commits, link.now(), None);
            }
            let measuring = self.measure_activity(waiting.with_earlier);
            let Some(activities) = link.unless_navigating(measuring).await.transpose()? else {
                continue;
            };
            let moved_on = link.tab(|tab| {
                let navigation = &tab.navigation;
                navigation.asked.is_some()
                    || navigation.pending.is_some()
                    || navigation.commits != commits
            });
            let is_load = commits != mark.commits;
            let parsing = is_load && activities[0].ready_state == ReadyState::Loading;
            if moved_on == Some(true) || parsing {
                if link.now() > began + patience {
                    return Ok(navigating());
                }
                link.pause(if parsing { POLL } else { Duration::ZERO }).await?;
                continue;
            }
            // The cap is for the page's work. A slow machine's first frame is none of that.
            let from = *counted_from.get_or_insert(link.now());
            let end = (from + waiting.cap).min(waiting.deadline);
            if activities.iter().any(|it| it.download) {
                let left = end.saturating_sub(link.now());
                link.until_state(left, |state| state.downloads_begun > mark.downloads).await?;
            }
            if link.tab(|tab| tab.tab_asked.is_some()) == Some(true) {
                link.until(BEGINNING, |tab| tab.tab_asked.is_none()).await?;
                link.tab(|tab| tab.tab_asked = None);
            }

            let now = link.now();
            let survey = Survey { mark, activities: &activities, is_load, now, waited: now - from };
            let (work, lingering) = link.watch.with(|state| survey.of(state, &link.id));
            // The page gets a frame to act on an answer that came during this one.
            let answered = self.progress(mark).1 > ended;
            // Documents are asked in turn, so one may have told another something in between.
            let lingering = std::mem::replace(&mut was_at_work, !work.is_empty())
                && activities.len() > 1
                || lingering;
            let new_frames = link.tab(|tab| tab.frame_commits).unwrap_or_default();
            if now >= end
                || work.is_empty() && !lingering && !answered && new_frames == frame_commits
            {
                if activities.iter().any(|it| it.unhooked_timers) {
                    self.notes.push(
                        "the page set a timer that isn't followed: diff shows what it does"
                            .to_owned(),
                    );
                }
                return Ok(work);
            }
            if work.is_empty() && std::mem::replace(&mut frame_commits, new_frames) != new_frames {
                // A read is what finds a new frame, whose own load can then be followed.
                link.afterwards(self.sync()).await?;
            } else if lingering || work.iter().any(|it| it.r#type != WorkKind::Changes) {
                link.pause(PAUSE).await?;
            }
        }
    }

    /// How many documents the tab has had, and how many of the action's requests have ended.
    fn progress(&self, mark: &Mark) -> (u64, usize) {
        let counts = self.link.tab(|tab| {
            let ended = tab.traffic.flights.since(mark.requests).filter(|it| it.ended.is_some());
            (tab.navigation.commits, ended.count())
        });
        counts.unwrap_or_default()
    }
}
