//! `state save` and `state load`.

use std::collections::HashMap;

use tabhand_driver::{DATABASES_SCRIPT, gate::origin, page::TabLink, watch::Seed};

use super::{
    blank_tab::BlankTab,
    cookie::{Cookie, DroppedCookie},
    state_file::{self, Item, Origin, StateFile},
};
use crate::commands::prelude::*;

/// How many dropped cookies plain output names.
const MOST_LISTED: usize = 20;

definitions! {
    /// Save cookies and storage to a file that only you can read.
    ///
    /// Local storage and IndexedDB are saved for the origins that are open in a tab, or that this
    /// browser has visited, and session storage for the open tabs. Whoever has the file is signed in as you.
    struct StateSave {
        /// The file.
        path: String,
    }

    /// Add the cookies and storage of a saved file to the browser.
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
    /// How many origins' storage.
    pub origins: usize,
    /// The cookies that the browser didn't keep, which `cookies` doesn't count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<Vec<DroppedCookie>>,
    /// What no script can take out of IndexedDB, and so was not saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Vec<String>>,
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
        for skipped in self.skipped.iter().flatten().take(MOST_LISTED) {
            text += &format!("\nnot saved: {}", one_line(&clip(skipped, 200)));
        }
        text
    }
}

#[derive(Deserialize)]
pub(crate) struct Cookies {
    pub cookies: Vec<Cookie>,
}

#[derive(Deserialize)]
struct Entries {
    entries: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Databases {
    databases: Vec<Value>,
    skipped: Vec<String>,
}

impl Entries {
    fn items(self) -> Vec<Item> {
        self.entries.into_iter().map(|(name, value)| Item { name, value }).collect()
    }
}

pub(crate) async fn state_save(turn: &mut Turn<'_>, call: StateSave) -> Result<StateSummary> {
    let (browser, files) = (turn.browser, turn.files()?);
    browser.reach.require_browser()?;
    let Cookies { cookies } =
        browser.connection.send("", "Storage.getCookies", json!({})).read().await?;
    let origins = browser.gate.origins().into_iter();
    let origins = origins.map(|origin| Origin { origin, ..Origin::default() }).collect();
    let mut state = allowed_part(browser, StateFile::new(cookies, origins));
    let mut skipped = Vec::new();
    if !state.origins.is_empty() {
        let tab = BlankTab::open(browser).await?;
        for stored in &mut state.origins {
            let area = json!({ "storageId": tab.visit(&stored.origin).await? });
            let entries: Entries = tab.0.call("DOMStorage.getDOMStorageItems", area).await?;
            stored.local_storage = entries.items();
            stored.session_storage = session_storage(browser, &stored.origin).await;
            let saved = tab.evaluate(&format!("({DATABASES_SCRIPT}).call(null)")).await?;
            match saved.and_then(|it| Databases::deserialize(it).map_err(|it| it.to_string())) {
                Ok(saved) => {
                    stored.indexed_db = saved.databases;
                    skipped.extend(saved.skipped);
                }
                Err(why) => skipped.push(format!("the IndexedDB of {}: {why}", stored.origin)),
            }
        }
        tab.close(browser).await?;
    }
    state.trim();
    // It is plain data with string keys, which always serialises.
    files.write_private(&call.path, &serde_json::to_vec_pretty(&state).unwrap_or_default()).await?;
    let skipped = Some(skipped).filter(|skipped| !skipped.is_empty());
    Ok(StateSummary { skipped, ..summary(call.path, &state) })
}

/// The session storage of a tab that shows `wanted`, the current one if that does.
async fn session_storage(browser: &DrivenBrowser, wanted: &str) -> Vec<Item> {
    let session = browser.watch.with(|state| {
        let showing =
            state.tabs.iter().filter(|tab| !tab.traffic.unlogged || tab.id == state.current);
        let showing = showing.filter(|tab| origin(&tab.url).as_deref() == Some(wanted));
        showing.max_by_key(|tab| tab.id == state.current).map(|tab| tab.session.clone())
    });
    let Some(session) = session else { return Vec::new() };
    let area = json!({ "storageId": { "securityOrigin": wanted, "isLocalStorage": false } });
    let entries = browser.connection.send(&session, "DOMStorage.getDOMStorageItems", area);
    entries.read().await.map(Entries::items).unwrap_or_default()
}

/// Session storage belongs to one tab, and can be set only while that shows its origin. So the
/// current tab gets it now if it does, and otherwise when it first does.
async fn seed_session_storage(link: &TabLink, stored: &Origin) -> Result<()> {
    let (wanted, items) = (json!(stored.origin), json!(stored.session_storage));
    let source = format!(
        "if (origin === {wanted}) for (const it of {items}) sessionStorage.setItem(it.name, it.value)"
    );
    let script =
        json!({ "source": source, "worldName": "tabhand storage", "runImmediately": true });
    let identifier = link.call("Page.addScriptToEvaluateOnNewDocument", script).await?;
    let seed = Seed { session: link.session.clone(), origin: stored.origin.clone(), identifier };
    link.watch.with(|state| state.seeds.push(seed));
    if let Some(shown) = link.tab(|tab| origin(&tab.url)).flatten() {
        link.watch.end_seeding(&link.connection, &link.session, &shown);
    }
    Ok(())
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
        let tab = BlankTab::open(browser).await?;
        for Origin { origin, local_storage, indexed_db, .. } in &state.origins {
            let filled = async {
                let area = tab.visit(origin).await?;
                let set = |Item { name, value }: &Item| {
                    let item = json!({ "storageId": area, "key": name, "value": value });
                    ("DOMStorage.setDOMStorageItem", item)
                };
                let calls: Vec<_> = local_storage.iter().map(set).collect();
                tab.0.call_all(calls).await?;
                let restore = format!("({DATABASES_SCRIPT}).call({})", json!(indexed_db));
                let restored = tab.evaluate(&restore).await?;
                restored.map(drop).map_err(|why| Error::new(Code::NotActionable, why))
            };
            let what = format!(
                "the local storage or IndexedDB of {}",
                text::quote(&text::clip(origin, 100))
            );
            filled.await.map_err(|error| refused(&what, error))?;
        }
        tab.close(browser).await?;
    }
    for stored in state.origins.iter().filter(|it| !it.session_storage.is_empty()) {
        seed_session_storage(&turn.any_page()?.link, stored).await?;
    }
    let dropped = Some(dropped).filter(|dropped| !dropped.is_empty());
    Ok(StateSummary { dropped, ..summary(call.path, &state) })
}

/// Gives the browser `cookies`, and takes those that it didn't keep out of them. It drops a cookie
/// without a word, so they are read back.
pub(crate) async fn set_cookies(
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
    StateSummary {
        path,
        cookies: state.cookies.len(),
        origins: state.origins.len(),
        dropped: None,
        skipped: None,
    }
}
