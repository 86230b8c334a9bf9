//! What `status` says. It starts nothing, and waits for no command.

use super::{
    ledger::{Ledger, Stage},
    opening::Held,
    phase::Machine,
};
use crate::commands::session::status::{BrowserStatus, SessionStatus};

impl Machine {
    pub async fn status(&self) -> SessionStatus {
        let (owner, held) = (&self.owner, self.held());
        let live = held.as_deref().filter(|held| held.browser.is_connected());
        let initialized = held.is_some() || owner.was_used();
        let mut status = SessionStatus {
            browser_connected: live.is_some(),
            initialized,
            session: owner.name.clone(),
            pid: owner.options.pid.filter(|_| initialized),
            browser: live.map(|held| self.describe(held)),
            ..SessionStatus::default()
        };
        list_leftovers(&owner.ledger, &mut status).await;
        if !owner.provider.outlives_host() {
            // A local session still shows what a remote one of the same name left behind.
            let stored = Ledger::new(owner.options.store.clone(), owner.clock.clone(), "");
            list_leftovers(&stored, &mut status).await;
        }
        status
    }

    fn describe(&self, held: &Held) -> BrowserStatus {
        let provider = &self.owner.provider;
        BrowserStatus {
            browser_pid: held.pid,
            browser_id: provider.outlives_host().then(|| held.id.clone()),
            ..BrowserStatus::new(provider.mode(), held.browser.tabs())
        }
    }
}

async fn list_leftovers(ledger: &Ledger, status: &mut SessionStatus) {
    let (records, failure) = ledger.list().await;
    status.warning = failure.map(|error| error.message);
    for record in records.into_iter().filter(|record| ledger.is_free(record)) {
        let in_hand = ledger.is_mine(&record);
        match record.stage {
            Stage::Suspect { id } => status.suspect.push(id),
            Stage::Unconfirmed => status.unconfirmed.push(record.tag),
            _ if in_hand => {}
            Stage::Active { id } => status.detached.push(id),
            Stage::Creating => status.unconfirmed.push(record.tag),
        }
    }
}
