//! Browsers that share nothing with those that a session has given before.

use std::sync::Arc;

use tabhand_base::{
    Result,
    ports::{Clock, Downloads},
};

use super::{Session, opening::Held};
use crate::Browser;

/// A browser for one trial of a suite.
pub(crate) enum Fresh {
    Isolated(Box<Browser>),
    /// A provider's browser as it came, since its proxies and its recording are set up for that one.
    Whole(Arc<Held>),
}

impl Fresh {
    pub fn browser(&self) -> &Browser {
        match self {
            Self::Isolated(browser) => browser,
            Self::Whole(held) => &held.browser,
        }
    }
}

impl Session {
    /// Another browser in the session's Chrome, with its own cookies, storage, downloads, tabs and
    /// refs. It ends when the session closes.
    pub async fn isolated(&self) -> Result<Browser> {
        self.start().await?.browser.isolated().await
    }

    /// Its browser, which is opened if there is none or that has died.
    pub(crate) async fn start(&self) -> Result<Arc<Held>> {
        self.machine.access(true).held().await
    }

    pub(crate) fn clock_port(&self) -> &dyn Clock {
        &*self.machine.owner.clock
    }

    /// Whether several trials can have fresh browsers from it at once.
    pub(crate) fn is_shareable(&self) -> bool {
        !self.machine.owner.provider.outlives_host()
    }

    pub(crate) async fn fresh(&self, downloads: Arc<dyn Downloads>) -> Result<Fresh> {
        let held = self.start().await?;
        if !self.is_shareable() {
            return Ok(Fresh::Whole(held));
        }
        // Only a browser that was launched here can write to a folder here.
        let downloads = held.browser.driven.options.downloads.as_ref().map(|_| downloads);
        Ok(Fresh::Isolated(Box::new(held.browser.isolate(downloads).await?)))
    }

    pub(crate) async fn discard_fresh(&self, browser: &Browser) {
        match self.is_shareable() {
            true => browser.close().await,
            // A browser that isn't released stays on record, and the next close reports it.
            false => drop(self.close().await),
        }
    }
}
