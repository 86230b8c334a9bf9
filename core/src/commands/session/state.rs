//! `state save` and `state load`.

use std::collections::HashMap;

use serde::de::IgnoredAny;
use tabhand_driver::page::TabLink;

use super::{
    cookie::{Cookie, DroppedCookie},
    state_file::{self, Item, Origin, StateFile},
};
use crate::commands::prelude::*;

/// How many dropped cookies plain output names.
const MOST_LISTED: usize = 20;

definitions! {
    /// Save cookies and local storage to a file that only you can read.
    ///
    /// Local storage is saved for the origins that are open in a tab, or that this browser has
    /// visited. Whoever has the file is signed in as you.
    struct StateSave {
        /// The file.
        path: String,
    }

    /// Add the cookies and local storage of a saved file to the browser.
    ///
    /// It also reads Playwright's storage state, and a bare list of cookies. A page that is open may need a `reload`.
    struct StateLoad {
        /// The file.
        path: String,
    }
}

/// What `state save` or `state load` carried.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct StateSummary {
    /// The file, as it was named.
    pub path: String,
    /// How many cookies.
    pub cookies: usize,
    /// How many origins' local storage.
    pub origins: usize,
    /// The cookies that the browser didn't keep, which `cookies` doesn't count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<Vec<DroppedCookie>>,
}

impl Output for StateSummary {
    fn text(&self) -> String {
        let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (cookies, origins) = (count(self.cookies, "cookie"), count(self.origins, "origin"));
        let mut text = format!("{}: {cookies}, local storage of {origins}", one_line(&self.path));
        let dropped = self.dropped.as_deref().unwrap_or_default();
        for DroppedCookie { name, domain, reason } in dropped.iter().take(MOST_LISTED) {
            let (name, domain) = (quote(&clip(name, 100)), one_line(&clip(domain, 100)));
            text += &format!("\ndropped cookie {name} of {domain}: {reason}");
        }
        if dropped.len() > MOST_LISTED {
            text += &format!("\n… and {} more dropped: see --json", dropped.len() - MOST_LISTED);
        }
        text
    }
}

#[derive(Deserialize)]
struct Cookies {
    cookies: Vec<Cookie>,
}

#[derive(Deserialize)]
struct Entries {
    entries: Vec<(String, String)>,
}

pub(crate) async fn state_save(turn: &mut Turn<'_>, call: StateSave) -> Result<StateSummary> {
    let (browser, files) = (turn.browser, turn.files()?);
    browser.reach.require_browser()?;
    let Cookies { cookies } =
        browser.connection.send("", "Storage.getCookies", json!({})).read().await?;
    let origins = browser.gate.origins().into_iter();
    let origins = origins.map(|origin| Origin { origin, local_storage: Vec::new() }).collect();
    let mut state = allowed_part(browser, StateFile::new(cookies, origins));
    if !state.origins.is_empty() {
        let tab = StorageTab::open(browser).await?;
        for stored in &mut state.origins {
            let area = json!({ "storageId": tab.visit(&stored.origin).await? });
            let Entries { entries } = tab.0.call("DOMStorage.getDOMStorageItems", area).await?;
            stored
                .local_storage
                .extend(entries.into_iter().map(|(name, value)| Item { name, value }));
        }
        tab.close(browser).await?;
    }
    state.origins.retain(|stored| !stored.local_storage.is_empty());
    // It is plain data with string keys, which always serialises.
    files.write_private(&call.path, &serde_json::to_vec_pretty(&state).unwrap_or_default()).await?;
    Ok(summary(call.path, &state))
}

pub(crate) async fn state_load(turn: &mut Turn<'_>, call: StateLoad) -> Result<StateSummary> {
    let (browser, files) = (turn.browser, turn.files()?);
    browser.reach.require_browser()?;
    let bytes = files.read(&call.path, state_file::LARGEST).await?;
    let mut state = allowed_part(browser, StateFile::read(&call.path, &bytes)?);
    let refused = |what: &str, error: Error| match error.code {
        Code::NotActionable => {
            Error::new(Code::InvalidInput, format!("{what} can't be set: {error}"))
                .with_hint("Give a file that `state save` wrote.")
        }
        _ => error,
    };
    let set = set_cookies(browser, &mut state.cookies).await;
    let dropped = set.map_err(|error| refused("the cookies", error))?;
    if !state.origins.is_empty() {
        let tab = StorageTab::open(browser).await?;
        for Origin { origin, local_storage } in &state.origins {
            let filled = async {
                let area = tab.visit(origin).await?;
                let set = |Item { name, value }: &Item| {
                    let item = json!({ "storageId": area, "key": name, "value": value });
                    ("DOMStorage.setDOMStorageItem", item)
                };
                let calls: Vec<_> = local_storage.iter().map(set).collect();
                tab.0.call_all(calls).await
            };
            let what = format!("the local storage of {}", text::quote(&text::clip(origin, 100)));
            filled.await.map_err(|error| refused(&what, error))?;
        }
        tab.close(browser).await?;
    }
    let dropped = Some(dropped).filter(|dropped| !dropped.is_empty());
    Ok(StateSummary { dropped, ..summary(call.path, &state) })
}

/// Gives the browser `cookies`, and takes those that it didn't keep out of them. It drops a cookie
/// without a word, so they are read back.
async fn set_cookies(
    browser: &DrivenBrowser,
    cookies: &mut Vec<Cookie>,
) -> Result<Vec<DroppedCookie>> {
    let (now, mut dropped) = (browser.watch.clock.unix_time(), Vec::new());
    cookies.retain(|it| it.flaw(now).map(|flaw| dropped.push(it.dropped(flaw))).is_none());
    browser.connection.send("", "Storage.setCookies", json!({ "cookies": cookies })).await?;
    let kept: Cookies = browser.connection.send("", "Storage.getCookies", json!({})).read().await?;
    let mut values: HashMap<_, Vec<_>> = HashMap::new();
    kept.cookies.iter().for_each(|it| values.entry(it.key()).or_default().push(it.value()));
    cookies.retain(|cookie| {
        let reason = match values.get(&cookie.key()) {
            Some(values) if values.contains(&cookie.value()) => return true,
            Some(_) => "another cookie of that name has its place",
            None => "the browser didn't keep it; check its domain, and how many that domain has",
        };
        dropped.push(cookie.dropped(reason));
        false
    });
    Ok(dropped)
}

/// A session that is kept to some hosts neither takes nor gives away what belongs to others.
fn allowed_part(browser: &DrivenBrowser, mut state: StateFile) -> StateFile {
    let hosts = &browser.options.allowed_hosts;
    state.cookies.retain(|cookie| hosts.gets_cookie(&cookie.domain));
    state.origins.retain(|stored| hosts.refused(&stored.origin).is_none());
    state
}

fn summary(path: String, state: &StateFile) -> StateSummary {
    StateSummary { path, cookies: state.cookies.len(), origins: state.origins.len(), dropped: None }
}

/// Local storage can be reached only from a page of its origin. This tab gets an empty page for
/// any address, so no site is asked for anything and none of its scripts runs.
struct StorageTab(TabLink);

impl StorageTab {
    async fn open(browser: &DrivenBrowser) -> Result<Self> {
        let (connection, watch) = (browser.connection.clone(), browser.watch.clone());
        let id = browser.reach.open(&connection, &watch).await?;
        let session = watch.with(|state| state.tab(&id).map(|tab| tab.session.clone()));
        let gone = || Error::new(Code::NotFound, "the tab for local storage was closed");
        let tab = Self(TabLink { connection, watch, id, session: session.ok_or_else(gone)? });
        tab.0
            .call_all([
                ("Network.enable", json!({})),
                ("Network.setBypassServiceWorker", json!({ "bypass": true })),
                ("Fetch.enable", json!({})),
            ])
            .await?;
        Ok(tab)
    }

    /// Goes to `origin`, and gives the id of its local storage.
    async fn visit(&self, origin: &str) -> Result<Value> {
        self.0.call::<IgnoredAny>("Page.navigate", json!({ "url": origin })).await?;
        Ok(json!({ "securityOrigin": origin, "isLocalStorage": true }))
    }

    /// Waits until the tab has gone, so that no result ever lists it.
    async fn close(&self, browser: &DrivenBrowser) -> Result<()> {
        browser.reach.close(&self.0.connection, &self.0.watch, &self.0.id).await
    }
}

impl Drop for StorageTab {
    fn drop(&mut self) {
        if self.0.tab(|_| ()).is_some() {
            self.0.connection.notify("", "Target.closeTarget", json!({ "targetId": self.0.id }));
        }
    }
}
