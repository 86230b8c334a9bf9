//! A trial's browser, as its agent has it.

use std::{
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use futures_util::future::{Either, select};
use tabhand_base::{
    Result,
    ports::{BoxFuture, Clock},
};

use crate::{
    Browser, Caller, Command, Reply,
    allowance::{Allowance, refusal},
    commands::{
        Call, SessionAccess,
        session::status::{BrowserStatus, SessionStatus},
    },
    record::Recorder,
    session::Fresh,
};

/// It counts what the agent does and reads, and keeps the recording and the browser's life out of
/// the agent's hands.
pub struct TrialBrowser {
    name: String,
    fresh: Fresh,
    /// Whether the task begins on a local page, which its agent must then be able to see.
    is_local: bool,
    pub(super) allowance: Arc<Allowance>,
    pub(super) characters_read: AtomicU64,
}

impl TrialBrowser {
    pub(super) fn new(name: &str, fresh: Fresh, is_local: bool, most_steps: Option<u32>) -> Self {
        let allowance = Arc::new(Allowance::new(most_steps));
        Self { name: name.to_owned(), fresh, is_local, allowance, characters_read: 0.into() }
    }

    pub(super) fn browser(&self) -> &Browser {
        self.fresh.browser()
    }

    /// How many steps the agent has taken.
    pub fn steps(&self) -> u32 {
        self.allowance.steps()
    }

    /// Runs one of the agent's commands. The trial's end cancels it.
    pub async fn run(&self, command: Command, caller: &Caller) -> Result<Reply> {
        let caller = Caller {
            allowance: Some(self.allowance.clone()),
            web_only: caller.web_only && !self.is_local,
            ..caller.clone()
        };
        let work = async {
            match &command.call {
                Call::Session(call) => call.clone().dispatch(self).await,
                Call::Page(_) => self.browser().run(command, &caller).await,
            }
        };
        let outcome = match select(pin!(self.allowance.until_ended()), pin!(work)).await {
            Either::Left(_) => return Err(self.allowance.farewell()),
            Either::Right((outcome, _)) => outcome,
        };
        let text = match &outcome {
            Ok(reply) if reply.json["base64"].is_string() => "",
            Ok(reply) => &reply.text,
            Err(error) => &error.message,
        };
        self.characters_read.fetch_add(text.chars().count() as u64, Ordering::Relaxed);
        outcome
    }
}

impl SessionAccess for TrialBrowser {
    fn name(&self) -> &str {
        &self.name
    }

    fn clock(&self) -> &dyn Clock {
        &*self.browser().driven.watch.clock
    }

    fn recorder(&self) -> &Recorder {
        &self.browser().driven.options.recorder
    }

    fn status(&self) -> BoxFuture<'_, SessionStatus> {
        let browser = self.browser();
        let mode = browser.driven.options.mode.as_deref().unwrap_or_default();
        let status = SessionStatus {
            browser_connected: browser.is_connected(),
            initialized: true,
            session: self.name.clone(),
            browser: browser.is_connected().then(|| BrowserStatus::new(mode, browser.tabs())),
            ..SessionStatus::default()
        };
        Box::pin(async { status })
    }

    fn close(&self) -> BoxFuture<'_, Result<bool>> {
        Box::pin(async { Err(refusal("stop")) })
    }
}
