//! A tab that gets an empty page for any address, so that no site is asked for anything and none of
//! its scripts runs. An origin's storage, and the clipboard, can be reached only from a page.

use std::sync::Arc;

use serde::de::IgnoredAny;
use tabhand_driver::{cdp::thrown, page::TabLink, watch::Watch};

use crate::commands::prelude::*;

pub(crate) struct BlankTab(pub TabLink);

impl BlankTab {
    pub async fn open(browser: &DrivenBrowser) -> Result<Self> {
        let (connection, watch) = (browser.connection.clone(), browser.watch.clone());
        // It is opened with no init scripts, which might write to the storage that it reads.
        let scripts = watch.with(|state| std::mem::take(&mut state.init_scripts));
        let restore = Restore(&watch, scripts);
        let id = browser.reach.open(&connection, &watch).await?;
        drop(restore);
        let session = watch.with(|state| state.tab(&id).map(|tab| tab.session.clone()));
        let gone = || Error::new(Code::NotFound, "the tab that tabhand opened was closed");
        let tab = Self(TabLink { connection, watch, id, session: session.ok_or_else(gone)? });
        tab.0.tab(|tab| tab.traffic.unlogged = true);
        let online = json!({ "offline": false, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1 });
        tab.0
            .call_all([
                ("Network.enable", json!({})),
                ("Network.setBypassServiceWorker", json!({ "bypass": true })),
                ("Network.emulateNetworkConditions", online),
                ("Fetch.enable", json!({})),
            ])
            .await?;
        Ok(tab)
    }

    /// Goes to `origin`, and gives the id of its local storage.
    pub async fn visit(&self, origin: &str) -> Result<Value> {
        self.0.call::<IgnoredAny>("Page.navigate", json!({ "url": origin })).await?;
        Ok(json!({ "securityOrigin": origin, "isLocalStorage": true }))
    }

    /// The value of a script in the page, or else what it threw.
    pub async fn evaluate(&self, script: &str) -> Result<Result<Value, String>> {
        let params = json!({
            "expression": script, "awaitPromise": true, "returnByValue": true, "userGesture": true,
        });
        let mut answer: Value = self.0.call("Runtime.evaluate", params).await?;
        Ok(match answer.get("exceptionDetails") {
            Some(details) => Err(one_line(thrown(details).lines().next().unwrap_or_default())),
            None => Ok(answer["result"]["value"].take()),
        })
    }

    /// Waits until the tab has gone, so that no result ever lists it.
    pub async fn close(&self, browser: &DrivenBrowser) -> Result<()> {
        browser.reach.close(&self.0.connection, &self.0.watch, &self.0.id).await
    }
}

impl Drop for BlankTab {
    fn drop(&mut self) {
        if self.0.tab(|_| ()).is_some() {
            self.0.connection.notify("", "Target.closeTarget", json!({ "targetId": self.0.id }));
        }
    }
}

/// Puts the init scripts back, even if the command is cancelled.
struct Restore<'a>(&'a Watch, Arc<[String]>);

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        self.0.with(|state| state.init_scripts = self.1.clone());
    }
}
