//! Whether the browser holds requests for us. It holds those of all its contexts or of none, so the
//! gates of one Chrome share this.

use std::sync::Arc;

use serde_json::json;
use tabhand_base::lock::Lock;

use crate::cdp::{Connection, Pending};

#[derive(Default)]
pub(super) struct Holding(Lock<State>);

#[derive(Default)]
struct State {
    is_on: bool,
    /// Whether sign-in challenges come to us, and not to a person.
    takes_challenges: bool,
    /// Whether some rule or route has needed it.
    is_needed: bool,
}

impl Holding {
    pub fn is_on(&self) -> bool {
        self.0.with(|state| state.is_on)
    }

    /// Starts holding, unless the browser does already.
    pub fn start(
        &self,
        connection: &Arc<Connection>,
        needed: bool,
        challenges: bool,
    ) -> Option<Pending> {
        let (was_on, challenges) = self.0.with(|state| {
            state.is_needed |= needed;
            state.takes_challenges |= challenges;
            (std::mem::replace(&mut state.is_on, true), state.takes_challenges)
        });
        let params = json!({ "handleAuthRequests": challenges });
        (!was_on).then(|| connection.send("", "Fetch.enable", params))
    }

    /// Stops holding. Unless `forced`, it does so only if nothing has needed it.
    pub fn stop(&self, connection: &Arc<Connection>, forced: bool) {
        let stops =
            |state: &mut State| (forced || !state.is_needed) && std::mem::take(&mut state.is_on);
        if self.0.with(stops) {
            connection.notify("", "Fetch.disable", json!({}));
        }
    }
}
