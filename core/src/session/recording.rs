//! Starting and ending a recording while there is no browser, without opening one.

use tabhand_base::Result;

use super::Session;
use crate::{
    Caller, Command, Reply,
    command::{Call, PageCall},
    record::Sight,
};

impl Session {
    /// The result of `command` if it is `record start` or `record stop`, and there is no page to
    /// add to the recording.
    pub(super) async fn record_unseen(
        &self,
        command: &Command,
        caller: &Caller,
    ) -> Option<Result<Reply>> {
        let unseen = || !self.machine.held().is_some_and(|held| held.browser.is_connected());
        let (recorder, clock) = (&self.machine.owner.recorder, &*self.machine.owner.clock);
        let recorded = match &command.call {
            Call::Page(PageCall::RecordStart(call)) if unseen() => {
                recorder.start(call.clone(), caller, clock, Sight::default()).await
            }
            Call::Page(PageCall::RecordStop(call)) if unseen() => {
                recorder.stop(call.clone(), clock, Sight::default()).await
            }
            _ => return None,
        };
        Some(recorded.map(|recorded| Reply::of(&recorded)))
    }
}
