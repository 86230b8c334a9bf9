//! Putting the hooks of `page-script/src/hooks` into a session's documents, and taking them out.

use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::Watch;
use crate::cdp::{Connection, Pending};

const HOOKS: &str = include_str!("../../page-script/hooks.bundle.js");
pub(super) const ADD: &str = "Page.addScriptToEvaluateOnNewDocument";

/// The parameters of the call that hooks a session's documents, present and future. `word` names
/// the events that the hooks and the page script talk through.
pub(super) fn installation(word: u64) -> Value {
    everywhere(format!("({HOOKS}).call('{word}')"))
}

/// The parameters of the call that runs `source` in a session's documents, present and future.
pub(super) fn everywhere(source: String) -> Value {
    json!({ "source": source, "runImmediately": true })
}

impl Watch {
    /// Gives every page its own functions back. The link, and the session on it, may live on.
    pub async fn remove_hooks(&self, connection: &Arc<Connection>) {
        let (setup, installed) =
            self.with(|state| (state.setup, std::mem::take(&mut state.own_scripts)));
        let sessions: Vec<String> = self.with(|state| {
            let tabs = state.tabs.iter().filter(|tab| tab.driven && setup.hooks);
            tabs.flat_map(|tab| tab.remote_frames.values().chain([&tab.session])).cloned().collect()
        });
        let removal = format!("visualViewport?.dispatchEvent(new Event('{} remove'))", setup.word);
        let removals = sessions.iter().map(|session| {
            (&**session, connection.send(session, ADD, everywhere(removal.clone())))
        });
        let scripts = installed.into_iter().map(|added| ("", added)).chain(removals);
        join_all(scripts.map(|(session, added)| forget(connection, session, added))).await;
    }
}

/// Keeps a script that was `added` from running in new documents.
async fn forget(connection: &Arc<Connection>, session: &str, added: Pending) {
    if let Ok(identifier) = added.await {
        let _ =
            connection.send(session, "Page.removeScriptToEvaluateOnNewDocument", identifier).await;
    }
}
