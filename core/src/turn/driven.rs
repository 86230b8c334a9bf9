//! The parts of a connected browser that commands work with.

use std::sync::Arc;

use tabhand_base::Result;
use tabhand_driver::{cdp::Connection, gate::Gate, tabs::Reach, watch::Watch};

use crate::options::BrowserOptions;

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

impl DrivenBrowser {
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
