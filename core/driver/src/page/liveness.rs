//! Whether a tab's processes answer, and ending a script that keeps one from answering.
//!
//! A ping stays out until it is answered, however many commands that takes. So a process that was
//! found stuck is known to be stuck still, or free again, with no further wait.

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures_util::future::{BoxFuture, FutureExt, Shared};
use serde_json::json;
use tabhand_base::{Result, lock::Lock};

use super::TabLink;

/// How long a frame in another process gets to show that it isn't stuck.
const FRAME_LIMIT: Duration = Duration::from_secs(3);
/// An old ping may have been held up by a dialog or a navigation that has only just ended.
const SHORTEST_WAIT: Duration = Duration::from_millis(100);
/// How long a call that interrupts scripts may take.
const INTERRUPTION: Duration = Duration::from_secs(2);
/// Time for an overdue timer to fire once the script before it has been ended.
const RELAPSE: Duration = Duration::from_millis(100);
/// Cancels the timers and animation frames of a window and its frames. Ids count up from 1.
const STOP_TIMERS: &str = "(function stop(window) {
  try {
    for (let id = window.setTimeout(() => {}); id > 0; id--) window.clearTimeout(id);
    for (let id = window.requestAnimationFrame(() => {}); id > 0; id--) window.cancelAnimationFrame(id);
  } catch {}
  for (let index = 0; index < window.length; index++) stop(window[index]);
})(window)";

/// What came just before a ping.
#[derive(Clone, Copy, PartialEq)]
pub enum After {
    Nothing,
    /// A command was cancelled, and may have left a script running.
    Cancelling,
    /// A script was ended. With no answer, another one has taken its place.
    Ending,
}

/// What was done to a stuck page, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    /// Its script was told to end, and the page didn't confirm that.
    Unconfirmed,
    Script,
    /// Its script was ended and its timers were cancelled.
    Timers,
    Process,
}

impl Remedy {
    pub fn line(self) -> &'static str {
        match self {
            Self::Unconfirmed => "the page is not answering, even to a request to stop its script",
            Self::Script => "the page's script was stuck and has been stopped",
            Self::Timers => "the page's script was stuck and has been stopped, with its timers",
            Self::Process => "the page's script kept getting stuck, so its process was stopped",
        }
    }
}

struct Ping {
    answer: Shared<BoxFuture<'static, ()>>,
    sent: Duration,
    after: After,
    /// Whether a wait for it has run out.
    overdue: bool,
}

impl Ping {
    fn is_out(&self) -> bool {
        self.answer.clone().now_or_never().is_none()
    }
}

/// The pings of one tab. Clones share them.
#[derive(Clone)]
pub struct Liveness {
    pub link: TabLink,
    /// The latest ping of each session.
    pings: Arc<Lock<HashMap<String, Ping>>>,
    /// What no result has told of yet.
    remedy: Arc<Lock<Option<Remedy>>>,
}

impl Liveness {
    pub(super) fn new(link: TabLink) -> Self {
        Self { link, pings: Arc::default(), remedy: Arc::default() }
    }

    /// Pings a session, unless a ping is still out.
    pub fn ping(&self, session: &str, after: After) {
        if self.silent_after(session).is_none() {
            let call = json!({ "expression": "0" });
            let call = self.link.connection.send(session, "Runtime.evaluate", call);
            let answer = call.map(drop).boxed().shared();
            let ping = Ping { answer, sent: self.link.now(), after, overdue: false };
            self.pings.with(|pings| pings.insert(session.to_owned(), ping));
        }
    }

    /// Pings every frame that runs in another process, and gives their sessions.
    pub fn ping_frames(&self) -> Vec<String> {
        let sessions: Vec<String> =
            self.link.tab(|tab| tab.remote_frames.values().cloned().collect()).unwrap_or_default();
        let own = &self.link.session;
        self.pings.with(|pings| pings.retain(|it, _| it == own || sessions.contains(it)));
        sessions.iter().for_each(|session| self.ping(session, After::Nothing));
        sessions
    }

    /// What came before the session's ping, if that is still out.
    pub fn silent_after(&self, session: &str) -> Option<After> {
        self.pings.with(|pings| pings.get(session).filter(|it| it.is_out()).map(|it| it.after))
    }

    /// Whether the session's latest ping is answered within `limit` of being sent. Fails if a
    /// dialog, a crash or a close is why it isn't.
    pub async fn answers(&self, session: &str, limit: Duration) -> Result<bool> {
        let ping =
            self.pings.with(|pings| pings.get(session).map(|it| (it.answer.clone(), it.sent)));
        let Some((answer, sent)) = ping else { return Ok(true) };
        let left = (sent + limit).saturating_sub(self.link.now()).max(SHORTEST_WAIT);
        let answered =
            self.link.unless_interrupted(self.link.within(left, answer)).await?.is_some();
        self.pings.with(|pings| pings.get_mut(session).map(|ping| ping.overdue = !answered));
        Ok(answered)
    }

    /// Whether a frame's session answers. One that was found stuck is not waited for again.
    async fn frame_answers(&self, session: &str) -> Result<bool> {
        let stuck = |ping: &Ping| ping.overdue && ping.is_out();
        match self.pings.with(|pings| pings.get(session).map(stuck)) {
            Some(true) => return Ok(false),
            Some(false) => {}
            None => self.ping(session, After::Nothing),
        }
        self.answers(session, FRAME_LIMIT).await
    }

    /// Completes if a frame in another process doesn't answer, or stops answering while it is being
    /// read. It is allowed longer during the read, which itself keeps a large frame busy.
    pub(super) async fn frame_sticks(&self, session: &str) -> Result<()> {
        if session == self.link.session {
            return std::future::pending().await;
        }
        if !self.frame_answers(session).await? {
            return Ok(());
        }
        loop {
            self.link.pause(FRAME_LIMIT / 3).await?;
            self.ping(session, After::Nothing);
            if !self.answers(session, FRAME_LIMIT * 3).await? {
                return Ok(());
            }
        }
    }

    /// Ends the script that a session is running. Its timers go too if `timers` is set, or if the
    /// script took the place of one that was ended, since a timer would only start it again.
    pub async fn end_script(&self, session: &str, timers: bool) -> Remedy {
        let timers = timers || self.silent_after(session) == Some(After::Ending);
        let send = |method, params| self.link.connection.send(session, method, params);
        let scripts_off =
            |off| send("Emulation.setScriptExecutionDisabled", json!({ "value": off }));
        let mut undo = super::Undo::new(&self.link);
        // Noted first, because this future may be dropped at any await.
        let earlier = self.remedy.with(|it| it.replace(it.unwrap_or(Remedy::Unconfirmed)));
        if timers {
            // Or the next timer would fire before the call that cancels it.
            drop(scripts_off(true));
            undo.push_to(
                session,
                "Emulation.setScriptExecutionDisabled",
                json!({ "value": false }),
            );
        }
        let ending = self.link.within(INTERRUPTION, send("Runtime.terminateExecution", json!({})));
        if !matches!(ending.await, Some(Ok(_))) {
            return Remedy::Unconfirmed;
        }
        let remedy = if timers { Remedy::Timers } else { Remedy::Script };
        self.remedy.with(|it| *it = earlier.max(Some(remedy)));
        if timers {
            let stopping = send("Runtime.evaluate", json!({ "expression": STOP_TIMERS }));
            self.link.within(INTERRUPTION, stopping).await;
        }
        drop(undo);
        self.link.watch.clock.sleep(RELAPSE).await;
        self.pings.with(|pings| pings.remove(session));
        self.ping(session, After::Ending);
        remedy
    }

    /// Ends the process of the tab's top document, as a browser offers to when a page hangs. The
    /// tab is then crashed until it navigates.
    pub async fn end_process(&self) {
        self.remedy.with(|it| *it = Some(Remedy::Process));
        self.link.connection.notify(&self.link.session, "Page.crash", json!({}));
        // The crash interrupts this wait, which is all that it is for.
        let _ = self.link.until(INTERRUPTION * 5, |tab| tab.crashed).await;
        self.pings.with(HashMap::clear);
    }

    /// What was done to the page that no result has told of yet.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy.with(|it| *it)
    }

    /// As [`remedy`](Self::remedy), for the result that tells of it.
    pub fn take_remedy(&self) -> Option<Remedy> {
        self.remedy.with(Option::take)
    }
}
