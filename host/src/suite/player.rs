//! Playing trials on this machine.

use std::{path::Path, sync::Arc};

use tabhand_core::{
    Caller, Result, Session,
    ports::BoxFuture,
    suite::{self, Agent, Assignment, Effort, Player, Pool},
};

use crate::{LocalFiles, downloads::DownloadFolder};

/// Plays each trial on a browser of `pool`, with the agent that `agent` gives for it.
pub struct LocalPlayer<'a, F> {
    /// The browsers.
    pub pool: &'a Pool,
    /// From an assignment to its agent.
    pub agent: F,
}

impl<A: Agent, F: Fn(&Assignment) -> A + Send + Sync> Player for LocalPlayer<'_, F> {
    fn open(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(self.pool.open())
    }

    fn play<'a>(&'a self, assignment: &'a Assignment) -> BoxFuture<'a, Result<Effort>> {
        Box::pin(async move {
            let (session, agent) = (self.pool.lend()?, (self.agent)(assignment));
            let played = play_in(&session, assignment, &agent).await;
            self.pool.take_back(session, played.as_ref().err().map(|error| error.code)).await;
            played
        })
    }
}

/// Plays a trial in a fresh browser of `session`. Its downloads go into its run's folder.
pub async fn play_in(
    session: &Session,
    assignment: &Assignment,
    agent: &dyn Agent,
) -> Result<Effort> {
    let harness = Caller::with_files(Arc::new(LocalFiles::new(".")));
    let downloads = DownloadFolder(Path::new(&assignment.folder).join("downloads"));
    suite::play(session, assignment, agent, &harness, Arc::new(downloads)).await
}
