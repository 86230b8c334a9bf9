//! The wait after input. Nothing in it is a fixed sleep: a page that does nothing costs one frame.

use std::time::Duration;

use tabhand_base::Result;

use super::{
    Mark, Reading, Work, WorkKind,
    loading::{BEGINNING, DOCUMENT},
    work::Survey,
};
use crate::page::{
    POLL, Page, TabLink,
    script::{self, Activity, ActivityQuestion, ReadyState, Span},
};

/// Between two questions to a page, about work that it can't wait out by itself. Each also takes a
/// frame.
const PAUSE: Duration = Duration::from_millis(15);
/// The longest that a document which is at work puts off its answer.
const LONGEST_QUESTION: Duration = Duration::from_secs(5);

/// What to wait for, and how long.
#[derive(Clone, Copy)]
pub struct Waiting {
    /// The longest wait after the input, or after a new document has been parsed.
    pub cap: Duration,
    /// The time, on the clock, by which to have stopped whatever the cap.
    pub deadline: Duration,
    /// Whether to include what earlier actions began, if their results said `still working`.
    pub with_earlier: bool,
    /// Whether the result follows at once, so that the wait's last round may read the page for it.
    pub reads: bool,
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
        (self.actions.was_awaited, self.actions.download_asked) = (true, false);
        self.ask(&self.followed(), &script::begin_action(self.actions.unfinished.is_some()));
    }

    /// Waits for the effects of the latest action, and gives those that haven't ended, with the
    /// last round's read if it made one. `document` is where the input went, if that is known.
    pub async fn settle(
        &mut self,
        document: Option<u32>,
        waiting: Waiting,
    ) -> Result<(Vec<Work>, Option<Reading>)> {
        self.actions.document = document.or(self.actions.document);
        if let Some(first) = self.actions.unfinished.as_ref().filter(|_| waiting.with_earlier) {
            self.actions.latest = first.clone();
        }
        self.actions.was_awaited = true;
        let mark = self.actions.latest.clone();
        // Set beforehand, because a dialog or a cancelled call may end the wait.
        let earlier = self.actions.unfinished.clone();
        self.actions.unfinished.get_or_insert_with(|| mark.clone());
        let (work, reading) = self.wait_for_causes(&mark, waiting).await?;
        if work.is_empty() {
            self.actions.unfinished = earlier.filter(|_| !waiting.with_earlier);
        }
        Ok((work, reading.filter(|_| waiting.reads)))
    }

    async fn wait_for_causes(
        &mut self,
        mark: &Mark,
        waiting: Waiting,
    ) -> Result<(Vec<Work>, Option<Reading>)> {
        let (link, with_earlier) = (self.link.clone(), waiting.with_earlier);
        let navigating = || (vec![Work::new(WorkKind::Navigation, "a page is on its way")], None);
        let patience = if with_earlier { waiting.cap.min(DOCUMENT) } else { DOCUMENT };
        let (mut commits, mut frame_commits) = (mark.commits, mark.frame_commits);
        // When the action, or the latest document, began; and when the cap began to run.
        let (mut began, mut counted_from) = (link.now(), None);
        let mut was_at_work = false;
        loop {
            if self.actions.ahead.is_none() && !self.navigation_ended(patience).await? {
                return Ok(navigating());
            }
            let now_commits = link.tab(|tab| tab.navigation.commits).unwrap_or_default();
            if now_commits != commits {
                (commits, began, counted_from) = (now_commits, link.now(), None);
                self.forget_ahead();
            }
            let is_load = commits != mark.commits;
            let cap_end = |from: Duration| (from + waiting.cap).min(waiting.deadline);

            let mut ahead = self.actions.ahead.take();
            let mut reading = ahead.as_mut().and_then(|it| it.reading.take());
            let sent = ahead.as_ref().map_or(link.now(), |it| it.sent);
            // A new document may yet have to be parsed, which has a limit of its own.
            let end = counted_from.map_or(cap_end(link.now()).min(began + patience), cap_end);
            let left = end.saturating_sub(link.now());
            let question = ActivityQuestion {
                span: Span::NextFrame,
                with_earlier,
                is_load,
                patience: left.min(LONGEST_QUESTION).as_millis() as f64,
            };
            let measuring = self.measure_activity(question, ahead);
            let Some(mut activities) = link.unless_navigating(measuring).await.transpose()? else {
                continue;
            };
            let parsing = is_load && activities[0].ready_state == ReadyState::Loading;
            if has_moved_on(&link, commits) || parsing {
                if link.now() > began + patience {
                    return Ok(navigating());
                }
                link.pause(if parsing { POLL } else { Duration::ZERO }).await?;
                continue;
            }
            // The cap is for the page's work. A slow machine's first frame is none of that.
            let worked = longest(&activities, |it| it.since_first);
            let from = *counted_from.get_or_insert(link.now().saturating_sub(worked).max(sent));
            let put_off = longest(&activities, |it| it.put_off);
            was_at_work |= !put_off.is_zero();
            let survey = |activities: &[Activity]| {
                let now = link.now();
                let survey = Survey { mark, activities, is_load, now, waited: now - from };
                let (work, lingering) = link.watch.with(|state| survey.of(state, &link.id));
                // The page gets a frame to act on an answer that came during this one.
                (work, lingering, was_answered(&link, mark, sent + put_off))
            };

            let waits_by_itself = activities.last().is_some_and(Activity::is_at_work);
            if !self.other_frames().is_empty() {
                let (work, lingering, answered) = survey(&activities);
                let may_be_last = work.is_empty() && !lingering && !answered && !was_at_work;
                let reads = waiting.reads && may_be_last && link.distance().is_some();
                let asking = self.measure_others(with_earlier, reads);
                match link.unless_navigating(asking).await.transpose()? {
                    Some((others, read)) if !has_moved_on(&link, commits) => {
                        activities.extend(others);
                        reading = read;
                    }
                    _ if link.now() > began + patience => return Ok(navigating()),
                    _ => continue,
                }
            }
            // A document that runs no scripts answers before its frame, so the read may be early too.
            if self.await_beginnings(mark, cap_end(from)).await? || activities[0].timeless {
                reading = None;
            }

            let (work, lingering, answered) = survey(&activities);
            // Documents are asked in turn, so one may have told another something in between.
            let lingering = std::mem::replace(&mut was_at_work, !work.is_empty())
                && activities.len() > 1
                || lingering;
            let new_frames = link.tab(|tab| tab.frame_commits).unwrap_or_default();
            let is_over = work.is_empty() && !lingering && !answered && new_frames == frame_commits;
            if is_over || link.now() >= cap_end(from) {
                if activities.iter().any(|it| it.unhooked_timers) {
                    self.notes.push(
                        "the page set a timer that isn't followed: diff shows what it does"
                            .to_owned(),
                    );
                }
                return Ok((work, reading.filter(|_| is_over)));
            }
            if work.is_empty() && std::mem::replace(&mut frame_commits, new_frames) != new_frames {
                // A read is what finds a new frame, whose own load can then be followed.
                link.afterwards(self.read_documents()).await?;
            } else if !waits_by_itself
                && (lingering || work.iter().any(|it| it.r#type != WorkKind::Changes))
            {
                self.pause_for(&work).await?;
            }
        }
    }

    /// Waits for a download or a tab that the page has asked for to begin. Says whether it had to.
    async fn await_beginnings(&mut self, mark: &Mark, end: Duration) -> Result<bool> {
        let link = &self.link;
        let download = std::mem::take(&mut self.actions.download_asked);
        if download {
            let left = end.saturating_sub(link.now());
            link.until_state(left, |state| state.downloads_begun > mark.downloads).await?;
        }
        let tab = link.tab(|tab| tab.tab_asked.is_some()) == Some(true);
        if tab {
            link.until(BEGINNING, |tab| tab.tab_asked.is_none()).await?;
            link.tab(|tab| tab.tab_asked = None);
        }
        Ok(download || tab)
    }

    /// Waits before the next question, or until a request ends. A distant page isn't asked while
    /// that is likely to happen, since an answer that is on its way then is of no use.
    async fn pause_for(&self, work: &[Work]) -> Result<()> {
        let (link, now) = (&self.link, self.link.now());
        let requesting = work.iter().any(|it| it.r#type == WorkKind::Request);
        let limit = link.distance().filter(|_| requesting).map_or(PAUSE, |trip| trip * 3);
        link.until(limit, |tab| requesting && tab.traffic.flights.last_end > now).await.map(drop)
    }
}

/// Whether the tab is leaving, or has left, the document that it had after `commits`.
fn has_moved_on(link: &TabLink, commits: u64) -> bool {
    let has = link.tab(|tab| {
        let navigation = &tab.navigation;
        navigation.asked.is_some() || navigation.pending.is_some() || navigation.commits != commits
    });
    has == Some(true)
}

/// Whether one of the action's requests has ended `since` then. A document's own doesn't count: what
/// comes of it is that document's load.
fn was_answered(link: &TabLink, mark: &Mark, since: Duration) -> bool {
    let was = link.tab(|tab| {
        let mut flights = tab.traffic.flights.since(mark.requests);
        flights.any(|it| it.ended >= Some(since) && it.request.resource_type != "Document")
    });
    was == Some(true)
}

/// The longest of the times, in milliseconds, that the documents give.
fn longest(activities: &[Activity], time: fn(&Activity) -> f64) -> Duration {
    Duration::from_millis(activities.iter().map(time).fold(0.0, f64::max).min(1e9) as u64)
}
