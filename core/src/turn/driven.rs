//! The parts of a connected browser that commands work with.

use std::{pin::pin, sync::Arc, time::Duration};

use serde_json::json;
use tabhand_base::{Result, ports::within};
use tabhand_driver::{
    cdp::{Connection, Pending},
    gate::Gate,
    tabs::Reach,
    watch::Watch,
};

use crate::options::BrowserOptions;

/// How long a page or the browser gets to answer at a command's deadline.
pub(super) const STUCK: Duration = Duration::from_secs(1);

results! {
    /// One tab.
    struct TabInfo {
        /// Its place in the list, from 0.
        index: usize,
        /// Its id, which lasts as long as the tab.
        target_id: String,
        /// Its title.
        title: String,
        /// Its address.
        url: String,
        /// Whether it is the current tab.
        active: bool,
    }
}

pub(crate) struct DrivenBrowser {
    pub connection: Arc<Connection>,
    pub watch: Arc<Watch>,
    pub gate: Arc<Gate>,
    pub reach: Reach,
    pub options: BrowserOptions,
}

/// What a command was still waiting for at its deadline.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Late {
    /// The browser as a whole, which answers nothing.
    Browser,
    Page,
}

/// A call that the browser's own process answers, whatever its pages are doing.
pub(crate) fn ping_browser(connection: &Arc<Connection>) -> Pending {
    connection.send("", "Browser.getVersion", json!({}))
}

impl DrivenBrowser {
    /// The output of `work`, unless `limit` passes first. The browser is pinged shortly before
    /// that, so that finding out whether it is to blame takes no time beyond the limit.
    pub(super) async fn in_time<T>(
        &self,
        limit: Duration,
        work: impl Future<Output = T>,
    ) -> Result<T, Late> {
        let (clock, last) = (&*self.watch.clock, limit.min(STUCK));
        let mut work = pin!(work);
        if let Some(output) = within(clock, limit - last, &mut work).await {
            return Ok(output);
        }
        let ping = ping_browser(&self.connection);
        if let Some(output) = within(clock, last, &mut work).await {
            return Ok(output);
        }
        Err(within(clock, STUCK - last, ping).await.map_or(Late::Browser, |_| Late::Page))
    }

    /// The tabs as last heard of, without waiting for the browser or a running command.
    pub(crate) fn tabs(&self) -> Vec<TabInfo> {
        self.watch.with(|state| {
            let info = |(index, tab): (usize, &tabhand_driver::watch::Tab)| TabInfo {
                index,
                target_id: tab.id.clone(),
                title: tab.title.clone(),
                url: tab.url.clone(),
                active: tab.id == state.current,
            };
            state.tabs.iter().enumerate().map(info).collect()
        })
    }

    /// The tabs, with their titles asked for anew.
    pub async fn fresh_tabs(&self) -> Result<Vec<TabInfo>> {
        self.reach.refresh(&self.connection, &self.watch).await?;
        Ok(self.tabs())
    }
}
