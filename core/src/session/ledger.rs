//! The record of the browsers that a session answers for.
//!
//! ```text
//! Creating ──▶ Active ──▶ Suspect ──▶ cleared, once the provider says that it is over
//!     └──▶ Unconfirmed ─────┘
//! ```
//!
//! Each state is written before the step that it stands for, so a crash at any point leaves a
//! record from which the next process can finish. A browser becomes suspect as its release begins,
//! and nothing leads back from there.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tabhand_base::{
    Code, Error, Result,
    lock::Lock,
    ports::{Clock, Store},
    text,
};

use super::deadline::limited;

const VERSION: u64 = 1;
const STORE_LIMIT: Duration = Duration::from_secs(5);
/// Each lost race means that another process made progress, so few are ever needed.
const MOST_RACES: u32 = 100;

/// One browser, or one request for a browser.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    pub tag: String,
    pub provider: String,
    pub holder: String,
    /// When it was requested, in seconds since 1970.
    pub since: u64,
    #[serde(flatten)]
    pub stage: Stage,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "camelCase")]
pub(super) enum Stage {
    /// The request may be under way.
    Creating,
    /// The request ended with no clear answer.
    Unconfirmed,
    /// In use, or waiting for its host to come back.
    Active { id: String },
    /// To be released, and never used again.
    Suspect { id: String },
}

#[derive(Serialize, Deserialize)]
struct Document {
    version: u64,
    browsers: Vec<Record>,
}

/// Changes by tag; `None` clears a record.
type Changes = BTreeMap<String, Option<Record>>;

pub(super) struct Ledger {
    store: Option<Arc<dyn Store>>,
    clock: Arc<dyn Clock>,
    provider: String,
    holder: String,
    /// What the store doesn't hold yet. It counts all the same, so a broken store can neither make
    /// this process forget a browser nor bring a closed one back.
    unwritten: Lock<Changes>,
    writing: async_lock::Mutex<()>,
}

impl Ledger {
    pub fn new(store: Option<Arc<dyn Store>>, clock: Arc<dyn Clock>, provider: &str) -> Self {
        let holder = match &store {
            Some(store) => store.holder().to_owned(),
            None => format!("{:x}", clock.unix_time().as_nanos()),
        };
        let (provider, unwritten) = (provider.to_owned(), Lock::default());
        Self { store, clock, provider, holder, unwritten, writing: async_lock::Mutex::new(()) }
    }

    /// A record with a new tag, not yet written.
    pub fn draft(&self, stage: Stage) -> Record {
        static DRAFTED: AtomicU64 = AtomicU64::new(0);
        Record {
            tag: format!("{}-{}", self.holder, DRAFTED.fetch_add(1, Ordering::Relaxed)),
            provider: self.provider.clone(),
            holder: self.holder.clone(),
            since: self.clock.unix_time().as_secs(),
            stage,
        }
    }

    pub fn age(&self, record: &Record) -> Duration {
        self.clock.unix_time().saturating_sub(Duration::from_secs(record.since))
    }

    pub fn is_mine(&self, record: &Record) -> bool {
        record.holder == self.holder
    }

    /// Whether this session may act on `record`: no other live process is using it.
    pub fn is_free(&self, record: &Record) -> bool {
        matches!(record.stage, Stage::Suspect { .. } | Stage::Unconfirmed)
            || self.is_mine(record)
            || !self.store.as_ref().is_some_and(|store| store.is_live(&record.holder))
    }

    /// Every record that is known, and why there may be more.
    pub async fn list(&self) -> (Vec<Record>, Option<Error>) {
        let (mut records, failure) = match &self.store {
            None => (Vec::new(), None),
            Some(store) => match self.limit(async { read(store.load().await?.as_deref()) }).await {
                Ok(records) => (records, None),
                Err(error) => (Vec::new(), Some(error)),
            },
        };
        apply(&mut records, &self.unwritten.with(|changes| changes.clone()));
        (records, failure)
    }

    /// As [`list`](Self::list), but only this provider's records that are free.
    pub async fn list_free(&self) -> (Vec<Record>, Option<Error>) {
        let (mut records, failure) = self.list().await;
        records.retain(|record| record.provider == self.provider && self.is_free(record));
        (records, failure)
    }

    /// Moves `record` to `stage`. It has moved for this process even if the store fails.
    pub async fn advance(&self, record: &mut Record, stage: Stage) -> Result<()> {
        record.stage = stage;
        self.unwritten.with(|changes| changes.insert(record.tag.clone(), Some(record.clone())));
        self.write(None).await.map(drop)
    }

    pub async fn clear(&self, record: &Record) -> Result<()> {
        self.unwritten.with(|changes| match self.store {
            Some(_) => changes.insert(record.tag.clone(), None),
            None => changes.remove(&record.tag),
        });
        self.write(None).await.map(drop)
    }

    /// Takes over a free `record` at `stage`, unless another process has changed it first.
    pub async fn claim(&self, record: &mut Record, stage: Stage) -> Result<bool> {
        if self.is_mine(record) {
            return self.advance(record, stage).await.map(|()| true);
        }
        let claimed = Record { holder: self.holder.clone(), stage, ..record.clone() };
        let won = self.write(Some((record, &claimed))).await?;
        *record = claimed;
        Ok(won)
    }

    /// Stores the unwritten changes, and makes a `swap` if its first record is still there.
    async fn write(&self, swap: Option<(&Record, &Record)>) -> Result<bool> {
        let Some(store) = &self.store else { return Ok(true) };
        self.limit(async {
            let _alone = self.writing.lock().await;
            for _ in 0..MOST_RACES {
                let before = store.load().await?;
                let mut records = read(before.as_deref())?;
                let written = self.unwritten.with(|changes| changes.clone());
                apply(&mut records, &written);
                if let Some((old, new)) = swap {
                    match records.iter_mut().find(|record| *record == old) {
                        Some(record) => record.clone_from(new),
                        None => return Ok(false),
                    }
                }
                if store.replace(before.as_deref(), spell(records).as_deref()).await? {
                    let stored = |tag: &String, change: &_| written.get(tag) == Some(change);
                    self.unwritten.with(|changes| changes.retain(|tag, it| !stored(tag, &*it)));
                    return Ok(true);
                }
            }
            Err(Error::new(Code::CleanupFailed, "the record of browsers keeps changing"))
        })
        .await
    }

    async fn limit<T>(&self, step: impl Future<Output = Result<T>>) -> Result<T> {
        let late = (Code::CleanupFailed, "reaching the record of browsers");
        limited(&*self.clock, STORE_LIMIT, late, step).await
    }
}

fn apply(records: &mut Vec<Record>, changes: &Changes) {
    records.retain(|record| !changes.contains_key(&record.tag));
    records.extend(changes.values().flatten().cloned());
}

/// A text that can't be read is an error, and so is never overwritten: it may name a paid browser.
pub(super) fn read(text: Option<&str>) -> Result<Vec<Record>> {
    let Some(text) = text.map(|text| text.trim_start_matches('\u{feff}')) else {
        return Ok(Vec::new());
    };
    let damaged = |error: serde_json::Error| {
        let cause = text::one_line(&text::clip(&error.to_string(), 200));
        Error::new(Code::InvalidInput, format!("the record of remote browsers is damaged: {cause}"))
            .with_hint(
                "End its browsers at the provider, then remove the file that `doctor` names.",
            )
    };
    let document: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
    if let Some(version) = document["version"].as_u64().filter(|&version| version > VERSION) {
        let message = format!("the record of remote browsers has version {version}");
        return Err(Error::new(Code::Unsupported, message).with_hint("Use a newer tabhand."));
    }
    Ok(tabhand_base::json::read::<Document>(&document)
        .map_err(serde::de::Error::custom)
        .map_err(damaged)?
        .browsers)
}

fn spell(browsers: Vec<Record>) -> Option<String> {
    let document = Some(Document { version: VERSION, browsers });
    serde_json::to_string_pretty(&document.filter(|it| !it.browsers.is_empty())?).ok()
}
