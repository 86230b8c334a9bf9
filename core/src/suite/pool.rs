//! The Chromes that a suite's trials share.

use std::sync::Arc;

use tabhand_base::{Code, Result, lock::Lock};

use crate::Session;

/// Chrome's own process grows a little with each context, so it is replaced after this many.
const TRIALS_PER_CHROME: u32 = 200;

/// Trials share one Chrome at a time. A remote browser serves one trial, so each has a session.
pub struct Pool {
    new_session: Box<dyn Fn() -> Result<Session> + Send + Sync>,
    /// The session that the next trial gets, and how many it has served.
    current: Lock<Option<(Arc<Session>, u32)>>,
}

impl Pool {
    /// `new_session` must give each the same name, so that any can release what another left.
    pub fn new(new_session: impl Fn() -> Result<Session> + Send + Sync + 'static) -> Self {
        Self { new_session: Box::new(new_session), current: Lock::default() }
    }

    /// Releases what a killed suite left, and fails if no browser can be had.
    pub async fn open(&self) -> Result<()> {
        self.close().await?;
        let session = Arc::new((self.new_session)()?);
        session.start().await?;
        self.current.with(|current| *current = Some((session, 0)));
        Ok(())
    }

    /// A session for one trial, which is to be given back.
    pub fn lend(&self) -> Result<Arc<Session>> {
        // It is made outside the lock, and starts nothing if it isn't needed.
        let spare = Arc::new((self.new_session)()?);
        Ok(self.current.with(|current| {
            let (session, served) = current.take().unwrap_or_else(|| (spare.clone(), 0));
            if session.is_shareable() && served + 1 < TRIALS_PER_CHROME {
                *current = Some((session.clone(), served + 1));
            }
            session
        }))
    }

    /// Takes a session back, with the code of its trial's failure if there was one. The last trial
    /// to use a Chrome that gets no more closes it.
    pub async fn take_back(&self, session: Arc<Session>, failure: Option<Code>) {
        if matches!(failure, Some(Code::BrowserGone | Code::Timeout)) {
            self.current.with(|current| current.take_if(|(it, _)| Arc::ptr_eq(it, &session)));
        }
        if let Some(session) = Arc::into_inner(session) {
            // A browser that isn't released stays on record, and `close` tries again.
            let _ = session.close().await;
        }
    }

    /// Ends the shared Chrome, and every remote browser that no trial is using.
    pub async fn close(&self) -> Result<()> {
        match self.current.with(Option::take) {
            Some((session, _)) => session.close().await.map(drop),
            None => (self.new_session)()?.close().await.map(drop),
        }
    }
}
