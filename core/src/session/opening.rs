//! Getting a browser: the one that a dead host left, or a new one.

use std::{pin::pin, time::Duration};

use futures_channel::oneshot;
use futures_util::future::{Either, Shared, select};
use tabhand_base::{
    Code, Error, Result,
    lock::Lock,
    ports::{Retry, within},
};

use super::{
    deadline::limited,
    ledger::{Record, Stage},
    owner::{History, Owner},
};
use crate::{Browser, session::Refusal};

pub(super) const LOST: &str = "the previous browser is gone";
const ATTEMPTS: u32 = 3;
const CREATE_LIMIT: Duration = Duration::from_secs(30);
const CONNECT_LIMIT: Duration = Duration::from_secs(60);
/// The longest pause between attempts that a provider may ask for.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long a command waits for earlier browsers to be released.
const TIDY_LIMIT: Duration = Duration::from_secs(5);

/// Completes when a close has overtaken the opening.
pub(super) type Unwanted = Shared<oneshot::Receiver<()>>;

/// A browser that the session has open.
pub(crate) struct Held {
    pub browser: Browser,
    pub id: String,
    pub pid: Option<u32>,
    pub(super) record: Record,
    notice: Lock<Option<String>>,
}

impl Held {
    /// That this browser replaced another, once.
    pub fn take_notice(&self) -> Option<String> {
        self.notice.with(Option::take)
    }
}

impl Owner {
    /// Opens a browser. Whatever it made on the way to a failure is released or on record.
    pub async fn open(&self, mut predecessor: Option<String>, unwanted: Unwanted) -> Result<Held> {
        let (records, failure) = self.ledger.list_free().await;
        failure.map_or(Ok(()), Err)?;
        for mut record in records {
            let Stage::Active { id } = record.stage.clone() else { continue };
            if self.history.with(|history| *history == History::Closed) {
                self.ledger.claim(&mut record, Stage::Suspect { id }).await?;
                continue;
            }
            if !self.ledger.claim(&mut record, Stage::Active { id: id.clone() }).await? {
                continue;
            }
            if let Ok(held) = self.set_up(&record, &id, &unwanted).await {
                return Ok(held);
            }
            predecessor.get_or_insert_with(|| LOST.to_owned());
            // If this fails it is suspect all the same, and the store's fault shows again below.
            let _ = self.ledger.advance(&mut record, Stage::Suspect { id }).await;
        }
        // First, because they may be what fills the provider's limit on browsers.
        unless(&unwanted, within(&*self.clock, TIDY_LIMIT, self.retry_releases())).await?;

        let created = self.create(&unwanted).await;
        let opened = match created {
            Ok((record, id)) => self.set_up_new(record, id, &unwanted).await,
            Err(error) => Err(error),
        };
        let (records, _) = self.ledger.list_free().await;
        if records.iter().any(|record| record.stage == Stage::Unconfirmed) {
            let _ =
                unless(&unwanted, within(&*self.clock, TIDY_LIMIT, self.retry_releases())).await;
        }
        let notice = predecessor.map(|fate| format!("{fate}; this is a new one"));
        opened.inspect(|held| held.notice.with(|slot| *slot = notice))
    }

    /// Asks for a browser. Each attempt has its own tag, which is on record before it is sent.
    async fn create(&self, unwanted: &Unwanted) -> Result<(Record, String)> {
        let mut attempt = 0;
        loop {
            let mut record = self.ledger.draft(Stage::Creating);
            let stored = self.ledger.advance(&mut record, Stage::Creating).await;
            // A close doesn't cut the request short: its answer is the surest way to the id.
            let created = match stored {
                Ok(()) => {
                    within(&*self.clock, CREATE_LIMIT, self.provider.create(&record.tag)).await
                }
                Err(error) => Some(Err(error.into())),
            };
            let refusal = match created {
                Some(Ok(id)) => return Ok((record, id)),
                Some(Err(refusal)) => refusal,
                None => self.silence(),
            };
            // If these fail, the record stays as `Creating`, which is treated in the same way.
            let _ = match refusal.may_exist {
                true => self.ledger.advance(&mut record, Stage::Unconfirmed).await,
                false => self.ledger.clear(&record).await,
            };
            let pause = refusal.retry.pause(attempt, PATIENCE, &*self.clock);
            attempt += 1;
            let pause = pause.filter(|_| attempt < ATTEMPTS).ok_or(refusal.error)?;
            unless(unwanted, self.clock.sleep(pause)).await?;
        }
    }

    fn silence(&self) -> Refusal {
        let message = format!("no browser was given within {} s", CREATE_LIMIT.as_secs());
        let error = Error::new(Code::Timeout, message).with_hint("Try again.");
        Refusal { error, may_exist: self.provider.outlives_host(), retry: Retry::Never }
    }

    async fn set_up_new(
        &self,
        mut record: Record,
        id: String,
        unwanted: &Unwanted,
    ) -> Result<Held> {
        let error = match self.ledger.advance(&mut record, Stage::Active { id: id.clone() }).await {
            Ok(()) => match self.set_up(&record, &id, unwanted).await {
                Ok(held) => return Ok(held),
                Err(error) => error,
            },
            Err(error) => error,
        };
        let _ = self.ledger.advance(&mut record, Stage::Suspect { id: id.clone() }).await;
        match self.release(&record, &id).await {
            Err(release) if release.code == Code::ReleaseFailed => {
                let message = format!("{}; {}", error.message, release.message);
                Err(Error::new(Code::ReleaseFailed, message))
            }
            _ => Err(error),
        }
    }

    async fn set_up(&self, record: &Record, id: &str, unwanted: &Unwanted) -> Result<Held> {
        let connect = async {
            let mut link = self.provider.connect(id).await?;
            link.options.mode = Some(self.provider.mode().to_owned());
            link.options.session = Some(self.name.clone());
            link.options.allowed_hosts = self.options.allowed_hosts.clone();
            link.options.no_page_hooks |= self.options.no_page_hooks;
            link.options.world = self.options.world.clone();
            link.options.refs = self.refs.clone();
            link.options.recorder = self.recorder.clone();
            link.options.target_id = self.options.target_id.clone().or(link.options.target_id);
            let browser =
                Browser::connect(link.transport, self.clock.clone(), link.options).await?;
            Ok((browser, link.pid))
        };
        let late = (Code::Timeout, "connecting to the browser");
        match unless(unwanted, limited(&*self.clock, CONNECT_LIMIT, late, connect)).await? {
            Ok((browser, pid)) => {
                self.history.with(|history| *history = History::Opened);
                let (id, record) = (id.to_owned(), record.clone());
                Ok(Held { browser, id, pid, record, notice: Lock::default() })
            }
            Err(error) => {
                let explained = self.provider.explain(id, error.clone());
                Err(within(&*self.clock, TIDY_LIMIT, explained).await.unwrap_or(error))
            }
        }
    }
}

/// The output of `work`, unless a close comes first.
async fn unless<T>(unwanted: &Unwanted, work: impl Future<Output = T>) -> Result<T> {
    match select(unwanted.clone(), pin!(work)).await {
        Either::Left(_) => Err(Error::new(Code::BrowserGone, "the browser is gone: it was closed")),
        Either::Right((output, _)) => Ok(output),
    }
}
