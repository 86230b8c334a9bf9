//! Ending browsers. Every step has a deadline, and is tried whatever failed before it.

use std::{sync::Arc, time::Duration};

use futures_util::{FutureExt, future::join_all};
use tabhand_base::{Code, Error, Result, text};

use super::{
    deadline::limited,
    ledger::{Record, Stage},
    opening::Held,
    owner::{History, Owner},
};

const DRIVER_LIMIT: Duration = Duration::from_secs(5);
const RELEASE_LIMIT: Duration = Duration::from_secs(15);
const FIND_LIMIT: Duration = Duration::from_secs(10);
const HOOK_LIMIT: Duration = Duration::from_secs(10);
/// How long after a request a browser might still appear.
const WATCH_FOR: Duration = Duration::from_secs(300);
/// "No such browser" may only mean a wrong key, until the browser is too old to be running.
const LONGEST_LIFE: Duration = Duration::from_secs(24 * 3600);

impl Owner {
    /// Ends `held` and every other browser that no live process is using. It says whether there
    /// was any.
    pub async fn close(&self, held: Option<Arc<Held>>) -> Result<bool> {
        let used =
            self.history.with(|it| std::mem::replace(it, History::Closed)) == History::Opened;
        let (mut failures, mut own) = (Vec::new(), None);
        if let Some(held) = held {
            let mut record = held.record.clone();
            failures = self.detach(&held, &mut record).await;
            own = Some(record);
        }
        // The browser in hand is released even if the store can't be read.
        let (mut records, unreadable) = self.ledger.list_free().await;
        records.retain(|record| own.as_ref().is_none_or(|own| own.tag != record.tag));
        records.extend(own);
        let any = records.iter().any(|record| !matches!(record.stage, Stage::Unconfirmed));
        failures.extend(unreadable);
        failures.extend(join_all(records.into_iter().map(|it| self.settle(it))).await.concat());
        if let Some(hook) = self.options.on_close.as_ref().filter(|_| used) {
            let late = (Code::CleanupFailed, "the close hook");
            failures.extend(limited(&*self.clock, HOOK_LIMIT, late, hook()).await.err());
        }
        together(failures).map(|()| used || any)
    }

    /// Clears up after a browser whose link has ended.
    pub async fn discard(&self, held: Option<Arc<Held>>) -> Result<bool> {
        // A browser that outlives its host may have lost only its link: the next opening tries it.
        if let Some(held) = held.filter(|_| !self.provider.outlives_host()) {
            let mut record = held.record.clone();
            self.detach(&held, &mut record).await;
            self.release(&record, &held.id).await?;
        }
        Ok(true)
    }

    /// Tries again to end whatever is known to be unwanted. What fails stays on record.
    pub async fn retry_releases(&self) {
        let (mut records, _) = self.ledger.list_free().await;
        records.retain(|record| match record.stage {
            Stage::Suspect { .. } | Stage::Unconfirmed => true,
            Stage::Creating => !self.ledger.is_mine(record),
            Stage::Active { .. } => false,
        });
        join_all(records.into_iter().map(|record| self.settle(record))).await;
    }

    /// Ends the browser `id` and clears its `record`, which is already suspect.
    pub async fn release(&self, record: &Record, id: &str) -> Result<()> {
        let late = (Code::ReleaseFailed, "the release");
        match limited(&*self.clock, RELEASE_LIMIT, late, self.provider.release(id)).await {
            Ok(()) => {}
            Err(error) if error.code == Code::CleanupFailed => return Err(error),
            Err(error)
                if error.code == Code::NotFound && self.ledger.age(record) > LONGEST_LIFE => {}
            Err(error) => {
                let message =
                    format!("browser {} may still be running: {error}", text::one_line(id));
                return Err(Error::new(Code::ReleaseFailed, message));
            }
        }
        self.ledger.clear(record).await
    }

    /// Marks `held` as never to be used again, then ends its link.
    async fn detach(&self, held: &Held, record: &mut Record) -> Vec<Error> {
        let suspect = Stage::Suspect { id: held.id.clone() };
        let marked = self.ledger.advance(record, suspect).await;
        let late = (Code::CleanupFailed, "closing the driver");
        let closed = limited(&*self.clock, DRIVER_LIMIT, late, held.browser.close().map(Ok)).await;
        [marked, closed].into_iter().filter_map(Result::err).collect()
    }

    /// Sees one record through to its end, and gives what failed.
    async fn settle(&self, mut record: Record) -> Vec<Error> {
        let (id, mut failures) = match record.stage.clone() {
            Stage::Creating | Stage::Unconfirmed => return self.look_for(record).await,
            Stage::Suspect { id } => (id, Vec::new()),
            Stage::Active { id } => {
                match self.ledger.claim(&mut record, Stage::Suspect { id: id.clone() }).await {
                    Ok(true) => (id, Vec::new()),
                    Err(error) if self.ledger.is_mine(&record) => (id, vec![error]),
                    // Another process may have just connected to it.
                    lost => return lost.err().into_iter().collect(),
                }
            }
        };
        failures.extend(self.release(&record, &id).await.err());
        failures
    }

    /// Releases whatever a request with no clear answer made.
    async fn look_for(&self, mut request: Record) -> Vec<Error> {
        let late = (Code::ReleaseFailed, "the search");
        let found = limited(&*self.clock, FIND_LIMIT, late, self.provider.find(&request.tag)).await;
        let ids = match found {
            Ok(ids) => ids,
            Err(error) => {
                let message = format!("a browser may have been created and not found: {error}");
                return vec![Error::new(Code::ReleaseFailed, message)];
            }
        };
        let mut outcomes = Vec::new();
        if ids.is_empty() && self.ledger.age(&request) < WATCH_FOR {
            if request.stage == Stage::Creating {
                outcomes.push(self.ledger.advance(&mut request, Stage::Unconfirmed).await);
            }
        } else {
            let mut found = Vec::new();
            for id in ids {
                let mut record = self.ledger.draft(Stage::Unconfirmed);
                outcomes.push(
                    self.ledger.advance(&mut record, Stage::Suspect { id: id.clone() }).await,
                );
                found.push((record, id));
            }
            outcomes.push(self.ledger.clear(&request).await);
            outcomes.extend(join_all(found.iter().map(|(it, id)| self.release(it, id))).await);
        }
        outcomes.into_iter().filter_map(Result::err).collect()
    }
}

/// One failure as it is; several as one, with the code that costs most to ignore.
fn together(failures: Vec<Error>) -> Result<()> {
    let mut distinct: Vec<Error> = Vec::new();
    for failure in failures {
        if !distinct.contains(&failure) {
            distinct.push(failure);
        }
    }
    if distinct.len() < 2 {
        return distinct.pop().map_or(Ok(()), Err);
    }
    let unreleased = distinct.iter().any(|failure| failure.code == Code::ReleaseFailed);
    let messages: Vec<_> = distinct.iter().map(|failure| failure.message.as_str()).collect();
    Err(Error::new(
        if unreleased { Code::ReleaseFailed } else { Code::CleanupFailed },
        format!("{} steps of closing failed: {}", messages.len(), messages.join("; ")),
    ))
}
