//! Waiting for a navigation to end, and for a document to reach a state that the caller names.

use std::time::Duration;

use tabhand_base::{Result, choices};

use crate::page::{
    POLL, Page,
    script::{ActivityQuestion, ReadyState, Span},
};

/// For a new document to arrive, and again for it to be parsed.
pub(super) const DOCUMENT: Duration = Duration::from_secs(10);
/// For a navigation or a tab that was asked for to begin.
pub(super) const BEGINNING: Duration = Duration::from_millis(500);
const NETWORK_IDLE: Duration = Duration::from_millis(500);

choices! {
    enum LoadState { Load, DomContentLoaded, NetworkIdle }
}

impl Page {
    /// Waits up to `limit` for a navigation under way to commit or end; false if it didn't.
    pub async fn navigation_ended(&self, limit: Duration) -> Result<bool> {
        if self.link.tab(|tab| tab.navigation.asked.is_some()) == Some(true) {
            self.link.until(BEGINNING, |tab| tab.navigation.asked.is_none()).await?;
            self.link.tab(|tab| tab.navigation.asked = None);
        }
        self.link.until(limit, |tab| tab.navigation.pending.is_none()).await
    }

    /// Waits, without a cap of its own, until the document has reached `state`.
    pub async fn reach(&mut self, state: LoadState) -> Result<()> {
        let wanted = if state == LoadState::DomContentLoaded {
            ReadyState::Interactive
        } else {
            ReadyState::Complete
        };
        let question = ActivityQuestion {
            span: Span::NextFrame,
            with_earlier: false,
            is_load: false,
            patience: 0.0,
        };
        loop {
            let arrived = self.navigation_ended(DOCUMENT).await?
                && self.measure_activity(question, None).await?[0].ready_state >= wanted;
            let now = self.link.now();
            let idle = self.link.tab(|tab| {
                !tab.traffic.flights.any_open(now)
                    && now >= tab.traffic.flights.last_end + NETWORK_IDLE
            });
            if arrived && (state != LoadState::NetworkIdle || idle == Some(true)) {
                return Ok(());
            }
            self.link.pause(POLL).await?;
        }
    }
}
