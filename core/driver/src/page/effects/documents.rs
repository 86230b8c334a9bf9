//! Putting a question about an action to each of the documents that it may have reached.

use std::time::Duration;

use futures_util::future::join_all;
use serde::de::DeserializeOwned;
use tabhand_base::Result;

use crate::page::{
    POLL, Page,
    frame::{Reply, value_of},
    script::{self, Activity, ActivityQuestion, Message},
};

/// Besides the top document and the one that got the input, only the newest frames are followed.
const MOST_FRAMES: usize = 12;
/// A frame in another process may be frozen. The read that follows knows what to do about that.
const FRAME_LIMIT: Duration = Duration::from_secs(1);

impl Page {
    /// The documents that are followed, the top one first.
    pub(super) fn followed(&self) -> Vec<u32> {
        let mut documents: Vec<_> =
            self.frames.keys().copied().filter(|it| !self.is_stalled(*it)).collect();
        documents
            .sort_by_key(|&it| (it != self.main, Some(it) != self.actions.document, u32::MAX - it));
        documents.truncate(MOST_FRAMES + 2);
        documents
    }

    /// Sends `message` to each of `documents` at once.
    pub(super) fn ask<R>(&self, documents: &[u32], message: &Message<R>) -> Vec<(u32, Reply<R>)> {
        let ask = |&document: &u32| {
            Some((document, self.frames.get(&document)?.start(&self.link, message.clone())))
        };
        documents.iter().filter_map(ask).collect()
    }

    /// The answers of those documents that are still there to give one.
    pub(super) async fn answers_to<R: DeserializeOwned>(
        &self,
        asked: Vec<(u32, Reply<R>)>,
    ) -> Vec<(u32, R)> {
        let answers = asked.into_iter().map(|(document, reply)| async move {
            let answer = match self.frames.get(&document)?.session == self.link.session {
                true => self.link.unless_navigating(value_of(&self.link, reply)).await,
                false => self.link.within(FRAME_LIMIT, value_of(&self.link, reply)).await,
            };
            Some((document, answer?.ok()?))
        });
        join_all(answers).await.into_iter().flatten().collect()
    }

    /// Lets a frame pass, and gives each followed document's activity, the top one's first.
    pub(super) async fn measure_activity(&mut self, with_earlier: bool) -> Result<Vec<Activity>> {
        let question =
            |after_frame| script::measure_activity(ActivityQuestion { after_frame, with_earlier });
        let acted = self.actions.document.filter(|it| *it != self.main && !self.is_stalled(*it));
        let mut inner = None;
        if let Some(document) = acted {
            inner = self.link.outlived(self.call(document, question(true)).await)?;
        }
        let top = self.call_main(question(true)).await?;
        if top.timeless {
            self.link.pause(POLL).await?;
        }
        // Only now, so that a message which the top document posted has arrived.
        let mut others = self.followed();
        others.retain(|it| *it != self.main && Some(*it) != acted);
        let others = self.answers_to(self.ask(&others, &question(false))).await;
        Ok([top].into_iter().chain(inner).chain(others.into_iter().map(|(_, it)| it)).collect())
    }
}
