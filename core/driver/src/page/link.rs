//! Calls to one tab. Each gives up as soon as a dialog, a crash or a close means no answer will come.

use std::{pin::pin, sync::Arc, time::Duration};

use futures_util::future::{Either, select};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, ports::within};

use crate::{
    cdp::{Connection, Failure, Pending},
    watch::{State, Tab, Watch},
};

/// How often the page is asked again about something that no event announces.
pub const POLL: Duration = Duration::from_millis(40);
/// How long the browser may refuse calls while a new document takes over from the old.
const CHANGEOVER: Duration = Duration::from_secs(2);
/// From this round trip on, a browser is far enough away for guessing ahead to pay.
const DISTANT: Duration = Duration::from_millis(30);

#[derive(Clone)]
pub struct TabLink {
    pub connection: Arc<Connection>,
    pub watch: Arc<Watch>,
    /// The tab's target id.
    pub id: String,
    pub session: String,
}

impl TabLink {
    /// Reads or changes what is known of the tab, unless it has closed.
    pub fn tab<R>(&self, read: impl FnOnce(&mut Tab) -> R) -> Option<R> {
        self.watch.with(|state| state.tab(&self.id).map(read))
    }

    /// Sends a call to the tab's own session.
    pub fn start(&self, method: &'static str, params: Value) -> Pending {
        self.connection.send(&self.session, method, params)
    }

    /// Makes a call to the tab's own session, and reads its result.
    pub async fn call<T: DeserializeOwned>(
        &self,
        method: &'static str,
        params: Value,
    ) -> Result<T> {
        let limit = self.now() + CHANGEOVER;
        loop {
            self.check()?;
            match self.finish(self.start(method, params.clone()).read()).await? {
                Err(Failure::Refused { message, .. })
                    if message == "Not attached to an active page" && self.now() < limit =>
                {
                    self.pause(POLL).await?
                }
                answer => return Ok(answer?),
            }
        }
    }

    /// Makes the page draw frames and take keys even behind other tabs and windows.
    pub async fn wake(&self) -> Result<()> {
        if self.tab(|tab| tab.awake || tab.crashed) == Some(false) {
            // Chrome's renderer crashes if this overlaps a navigation.
            self.until(Duration::from_secs(10), |tab| tab.navigation.pending.is_none()).await?;
            let sent = self.now();
            self.call_all([("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }))])
                .await?;
            self.note_round_trip(sent);
            self.tab(|tab| tab.awake = true);
        }
        Ok(())
    }

    /// Sends several calls at once and waits for them all.
    pub async fn call_all(
        &self,
        calls: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Result<()> {
        self.check()?;
        let pending: Vec<_> =
            calls.into_iter().map(|(method, params)| self.start(method, params)).collect();
        for call in pending {
            self.finish(call).await??;
        }
        Ok(())
    }

    /// Waits for a call. The outer error is an interruption, the inner one the call's own.
    pub async fn finish<T>(
        &self,
        call: impl Future<Output = Result<T, Failure>>,
    ) -> Result<Result<T, Failure>> {
        match self.unless_interrupted(call).await? {
            Err(failure @ Failure::Closed(_)) => Err(failure.into()),
            Err(failure) => self.check().map(|()| Err(failure)),
            answer => Ok(answer),
        }
    }

    pub async fn unless_interrupted<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        match select(pin!(work), pin!(self.watch.until(|state| self.interruption(state)))).await {
            Either::Left((output, _)) => Ok(output),
            Either::Right((error, _)) => {
                Err(self.connection.check().err().map_or(error, Error::from))
            }
        }
    }

    /// Fails if the page can't be talked to now.
    pub fn check(&self) -> Result<()> {
        self.connection.check()?;
        self.watch.with(|state| self.interruption(state)).map_or(Ok(()), Err)
    }

    fn interruption(&self, state: &mut State) -> Option<Error> {
        // A browser that is quitting closes its tabs first.
        if state.closed || state.tabs.is_empty() {
            return Some(Error::new(Code::BrowserGone, "the browser is gone"));
        }
        if let Some(dialog) = state.blocker(&self.id).and_then(|tab| tab.dialog.as_ref()) {
            return Some(Error::new(Code::DialogOpen, dialog.line()));
        }
        match state.tab(&self.id) {
            None => Some(Error::new(Code::NotFound, "the tab closed").with_hint("Run `tab list`.")),
            Some(tab) if tab.crashed => Some(
                Error::new(Code::BrowserGone, "the tab crashed")
                    .with_hint("Run `reload`, or open a page."),
            ),
            Some(_) => None,
        }
    }

    /// Waits up to `limit` for the tab to be `ready`, and says whether it became so.
    pub async fn until(&self, limit: Duration, ready: impl Fn(&Tab) -> bool) -> Result<bool> {
        self.until_state(limit, move |state| state.tab(&self.id).is_some_and(|tab| ready(tab)))
            .await
    }

    pub async fn until_state(
        &self,
        limit: Duration,
        ready: impl Fn(&mut State) -> bool,
    ) -> Result<bool> {
        let waiting = self.watch.until(move |state| ready(state).then_some(()));
        Ok(self.unless_interrupted(self.within(limit, waiting)).await?.is_some())
    }

    /// The output of `work`, or `None` once the tab starts to navigate: the browser holds back
    /// calls to a page from then until the new document arrives.
    pub async fn unless_navigating<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let navigating =
            self.watch.until(|state| state.tab(&self.id)?.navigation.pending.as_ref().map(drop));
        match select(pin!(navigating), pin!(work)).await {
            Either::Left(_) => None,
            Either::Right((output, _)) => Some(output),
        }
    }

    /// `None` in place of an error that only says that input had its effect: it opened a dialog,
    /// closed the tab, or took away the document.
    pub fn outlived<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if matches!(error.code, Code::DialogOpen | Code::StaleRef) => Ok(None),
            Err(error) if error.code != Code::BrowserGone && self.tab(|_| ()).is_none() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Asks the page about input that was just given, if the page is still there to ask.
    pub async fn afterwards<T>(
        &self,
        question: impl Future<Output = Result<T>>,
    ) -> Result<Option<T>> {
        self.unless_navigating(question).await.map_or(Ok(None), |answer| self.outlived(answer))
    }

    /// Takes in the time of a call that was `sent` then, and has just been answered.
    pub(super) fn note_round_trip(&self, sent: Duration) {
        let took = self.now().saturating_sub(sent);
        self.watch
            .with(|state| state.round_trip = Some(took.min(state.round_trip.unwrap_or(took))));
    }

    /// How long a round trip takes, if the browser is far away.
    pub fn distance(&self) -> Option<Duration> {
        self.watch.with(|state| state.round_trip).filter(|it| *it >= DISTANT)
    }

    pub fn now(&self) -> Duration {
        self.watch.clock.now()
    }

    pub async fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        within(&*self.watch.clock, limit, work).await
    }

    pub async fn pause(&self, duration: Duration) -> Result<()> {
        self.unless_interrupted(self.watch.clock.sleep(duration)).await
    }
}

/// Calls that must follow whatever happens, such as letting go of a key. They are sent, last
/// first, when this is dropped.
pub struct Undo<'a> {
    link: &'a TabLink,
    calls: Vec<(String, &'static str, Value)>,
}

impl<'a> Undo<'a> {
    pub fn new(link: &'a TabLink) -> Self {
        Self { link, calls: Vec::new() }
    }

    pub fn push(&mut self, method: &'static str, params: Value) {
        self.push_to(&self.link.session, method, params);
    }

    pub fn push_to(&mut self, session: &str, method: &'static str, params: Value) {
        self.calls.push((session.to_owned(), method, params));
    }

    /// Takes back the last call.
    pub fn pop(&mut self) {
        self.calls.pop();
    }
}

impl Drop for Undo<'_> {
    fn drop(&mut self) {
        for (session, method, params) in self.calls.drain(..).rev() {
            self.link.connection.notify(&session, method, params);
        }
    }
}
