//! `storage list`, `storage set` and `storage clear`.

use tabhand_driver::page::script::{self, StorageArea, StorageChange};

use crate::commands::prelude::*;

/// How many characters of a value plain output shows, unless it is the only one.
const SHOWN: usize = 200;

definitions! {
    /// List the page's local or session storage.
    struct StorageList {
        /// List only this key.
        key: Option<String>,
        /// Which storage (default local).
        area: Option<Area>,
        /// A frame, or an element in one, whose storage is meant.
        frame: Option<String>,
    }

    /// Set an item of the page's local or session storage.
    struct StorageSet {
        /// Its key.
        key: String,
        /// Its value.
        value: String,
        /// Which storage (default local).
        area: Option<Area>,
        /// A frame, or an element in one, whose storage is meant.
        frame: Option<String>,
    }

    /// Remove one item, or all, from the page's local or session storage.
    struct StorageClear {
        /// Its key (default: all).
        key: Option<String>,
        /// Which storage (default local).
        area: Option<Area>,
        /// A frame, or an element in one, whose storage is meant.
        frame: Option<String>,
    }
}

choices! {
    enum Area { Local, Session }
}

results! {
    /// What a storage holds.
    struct StorageItems {
        /// Whose it is.
        origin: String,
        /// The items, by key.
        items: Vec<StorageItem>,
    }

    /// One item of a storage.
    struct StorageItem {
        /// Its key.
        key: String,
        /// Its value.
        value: String,
    }

    /// A storage after a change.
    struct StorageChanged {
        /// Whose it is.
        origin: String,
        /// How many items it has now.
        count: usize,
    }
}

impl Output for StorageItems {
    fn text(&self) -> String {
        let most = if self.items.len() == 1 { usize::MAX } else { SHOWN };
        let line =
            |it: &StorageItem| format!("{}={}", one_line(&it.key), quote(&clip(&it.value, most)));
        let lines: Vec<_> = self.items.iter().map(line).collect();
        if lines.is_empty() { "no items".to_owned() } else { lines.join("\n") }
    }
}

impl Output for StorageChanged {
    fn text(&self) -> String {
        let noun = if self.count == 1 { "item" } else { "items" };
        format!("{} now has {} {noun} there", one_line(&self.origin), self.count)
    }
}

async fn use_storage(
    turn: &mut Turn<'_>,
    area: Option<Area>,
    frame: Option<&str>,
    change: StorageChange,
) -> Result<StorageArea> {
    let message = script::use_storage(area == Some(Area::Session), change);
    let found = match frame {
        None => turn.page()?.call_main(message).await?,
        Some(selector) => {
            let (page, handle) = turn.locate(selector).await?;
            page.sync().await?;
            page.call(page.content_of(handle).unwrap_or(handle.document), message).await?
        }
    };
    match found.refusal.as_deref() {
        None => Ok(found),
        Some("QuotaExceededError") => Err(Error::new(Code::LimitExceeded, "that storage is full")),
        Some(_) => Err(Error::new(Code::NotActionable, "this page has no storage")
            .with_hint("Open a web page first. A blank or sandboxed one has none.")),
    }
}

pub(crate) async fn storage_list(turn: &mut Turn<'_>, call: StorageList) -> Result<StorageItems> {
    let found = use_storage(turn, call.area, call.frame.as_deref(), StorageChange::None).await?;
    let wanted =
        found.items.into_iter().filter(|(key, _)| call.key.as_ref().is_none_or(|it| it == key));
    let mut items: Vec<_> = wanted.map(|(key, value)| StorageItem { key, value }).collect();
    items.iter_mut().for_each(|it| turn.browser.options.world.vault.mask(&mut it.value));
    Ok(StorageItems { origin: found.origin, items })
}

pub(crate) async fn storage_set(turn: &mut Turn<'_>, call: StorageSet) -> Result<StorageChanged> {
    let change = StorageChange::Set { key: call.key, value: call.value };
    let found = use_storage(turn, call.area, call.frame.as_deref(), change).await?;
    Ok(StorageChanged { origin: found.origin, count: found.items.len() })
}

pub(crate) async fn storage_clear(
    turn: &mut Turn<'_>,
    call: StorageClear,
) -> Result<StorageChanged> {
    let change = call.key.map_or(StorageChange::Clear, |key| StorageChange::Remove { key });
    let found = use_storage(turn, call.area, call.frame.as_deref(), change).await?;
    Ok(StorageChanged { origin: found.origin, count: found.items.len() })
}
