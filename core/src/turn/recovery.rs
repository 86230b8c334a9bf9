//! Getting a page to answer again. A script is ended only when it would cost a command its result,
//! never because a call was cancelled, and the result then says so.

use std::{convert::Infallible, future::pending, pin::pin, time::Duration};

use futures_util::future::{Either, join_all, select};
use serde_json::json;
use tabhand_base::{Code, Error, ports::within};
use tabhand_driver::page::{After, Liveness, Remedy};

use super::{
    Turn,
    driven::{Late, STUCK, ping_browser},
};

/// How long a page's script may keep the caller from leaving that page.
const BEFORE_LEAVING: Duration = Duration::from_secs(5);
/// The same, for the script of a cancelled command, which is more likely to be of some use.
const BEFORE_LEAVING_CANCELLED: Duration = Duration::from_secs(15);
/// How long a script may run on a page that has just had another ended.
const AGAIN: Duration = Duration::from_secs(3);
const PING_EVERY: Duration = Duration::from_millis(250);

impl Turn<'_> {
    fn liveness(&self) -> Option<Liveness> {
        let current = self.browser.watch.with(|state| state.current.clone());
        self.memory.pages.get(&current).map(|page| page.liveness.clone())
    }

    /// Clears up after a cancelled command. A script that it began runs on.
    pub(super) async fn after_cancelling(&mut self) {
        if let Some(page) = self.liveness() {
            stop_navigation(&page).await;
            page.ping(&page.link.session, After::Cancelling);
        }
    }

    /// Runs beside a command. If an earlier command left the page stuck, it ends the script while
    /// there is still time for this one. A `compound` command leaves that to its steps.
    pub(super) fn watchdog(&self, compound: bool) -> impl Future<Output = Infallible> + use<> {
        let (page, left) = (self.liveness().filter(|_| !compound), self.time_left());
        async move {
            if let Some(page) = page {
                let patience = match page.silent_after(&page.link.session) {
                    Some(After::Cancelling) => Some(left * 3 / 4),
                    Some(After::Ending) => Some(AGAIN.min(left / 2)),
                    _ => None,
                };
                if let Some(patience) = patience
                    && is_stuck(&page, patience).await
                {
                    page.end_script(&page.link.session, false).await;
                }
            }
            pending().await
        }
    }

    /// Frees the page before a navigation. A new document that is due in a stuck process never
    /// arrives, and from then on no call reaches the script that holds it up.
    pub(crate) async fn free_page(&mut self) {
        // A new tab has no script yet, and its process may be slow to start.
        let is_new = |page: &Liveness| {
            page.link.tab(|tab| tab.navigation.commits == 0 && tab.url == "about:blank")
                == Some(true)
        };
        let Some(page) = self.liveness().filter(|page| !is_new(page)) else { return };
        let session = &page.link.session;
        page.ping(session, After::Nothing);
        let patience = match page.silent_after(session) {
            None => return,
            Some(After::Nothing) => BEFORE_LEAVING,
            Some(After::Cancelling) => BEFORE_LEAVING_CANCELLED,
            Some(After::Ending) => STUCK,
        };
        if is_stuck(&page, patience.min(self.time_left() / 3)).await
            && page.end_script(session, true).await == Remedy::Timers
            // Messages from a worker or a socket can start a script as often as a timer.
            && is_stuck(&page, AGAIN.min(self.time_left() / 3)).await
        {
            page.end_process().await;
        }
    }

    /// Runs beside the wait for a new document. If the one before it was stuck, this is likely to
    /// be the same page, and to get stuck in the same way.
    pub(crate) fn arrival_watchdog(&self) -> impl Future<Output = Infallible> + use<> {
        let page = self.liveness().filter(|page| page.remedy().is_some());
        let patience = AGAIN.min(self.time_left() / 3);
        async move {
            let Some(page) = page else { return pending().await };
            loop {
                page.link.watch.clock.sleep(PING_EVERY).await;
                page.ping(&page.link.session, After::Nothing);
                if is_stuck(&page, patience).await {
                    page.end_script(&page.link.session, true).await;
                }
            }
        }
    }

    /// The error for a command that ran out of time, once its page has been made to answer again.
    pub(super) async fn timed_out(&mut self, name: &str, limit: Duration, late: Late) -> Error {
        let awaited =
            self.awaited.take().map(|what| format!(" waiting for {what}")).unwrap_or_default();
        let message = format!("`{name}` timed out after {} ms{awaited}", limit.as_millis());
        if late == Late::Browser {
            // Nothing is sent: it would be carried out whenever the browser woke.
            return Error::new(Code::Timeout, format!("{message}; the browser is not answering"))
                .with_hint(
                    "Check that its process is running and reachable, or end it with `stop`.",
                );
        }
        let Some(page) = self.liveness() else { return Error::new(Code::Timeout, message) };
        if stop_navigation(&page).await {
            return Error::new(Code::Timeout, format!("{message}; the navigation was stopped"));
        }
        page.ping(&page.link.session, After::Nothing);
        let sessions = [vec![page.link.session.clone()], page.ping_frames()].concat();
        let mut freeing = Vec::new();
        for session in &sessions {
            freeing.push(async {
                if page.answers(session, STUCK).await == Ok(false) {
                    page.end_script(session, false).await;
                }
            });
        }
        join_all(freeing).await;
        Error::new(Code::Timeout, message)
    }

    /// What was done to stuck pages since a result last told of it.
    pub(super) fn take_remedy(&self) -> Option<Remedy> {
        self.memory.pages.values().filter_map(|page| page.liveness.take_remedy()).max()
    }
}

/// The output of `work`, with `watchdog` running beside it.
pub(crate) async fn watched<T>(
    work: impl Future<Output = T>,
    watchdog: impl Future<Output = Infallible>,
) -> T {
    // The watchdog goes first, to note that a script has ended before `work`, now free, can finish.
    match select(pin!(watchdog), pin!(work)).await {
        Either::Left((never, _)) => match never {},
        Either::Right((output, _)) => output,
    }
}

/// Whether the top document's ping stays out for `patience`, with no other cause than a script: no
/// dialog, no navigation and no silent browser.
async fn is_stuck(page: &Liveness, patience: Duration) -> bool {
    let link = &page.link;
    link.unless_navigating(page.answers(&link.session, patience.max(STUCK))).await
        == Some(Ok(false))
        && within(&*link.watch.clock, STUCK, ping_browser(&link.connection)).await.is_some()
        && page.silent_after(&link.session).is_some()
}

/// Stops a navigation that is under way, and says whether there was one.
async fn stop_navigation(page: &Liveness) -> bool {
    let link = &page.link;
    let pending = link.tab(|tab| tab.navigation.pending.is_some()) == Some(true);
    if pending {
        link.within(STUCK, link.start("Page.stopLoading", json!({}))).await;
        link.tab(|tab| tab.navigation.pending = None);
    }
    pending
}
