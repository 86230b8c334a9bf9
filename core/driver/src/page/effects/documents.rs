//! Putting a question about an action to each of the documents that it may have reached.

use std::time::Duration;

use futures_util::future::join_all;
use serde::de::DeserializeOwned;
use tabhand_base::Result;

use super::{Reading, ahead::Ahead};
use crate::page::{
    POLL, Page,
    frame::{Reply, unreadable, value_of},
    script::{self, Activity, ActivityQuestion, Message, Span},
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
    pub(in crate::page) fn ask<R>(
        &self,
        documents: &[u32],
        message: &Message<R>,
    ) -> Vec<(u32, Reply<R>)> {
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

    /// The frame that got the input, unless that is the top one.
    fn acted_frame(&self) -> Option<u32> {
        self.actions.document.filter(|it| *it != self.main && !self.is_stalled(*it))
    }

    /// The followed frames that got no input.
    pub(super) fn other_frames(&self) -> Vec<u32> {
        let mut others = self.followed();
        others.retain(|it| *it != self.main && Some(*it) != self.acted_frame());
        others
    }

    /// Lets a frame pass, and gives the activity of the top document, and then that of the frame
    /// that got the input. One of them may have been asked `ahead`.
    pub(super) async fn measure_activity(
        &mut self,
        mut question: ActivityQuestion,
        ahead: Option<Ahead>,
    ) -> Result<Vec<Activity>> {
        let acted = self.acted_frame();
        let mut first = None;
        if let Some(Ahead { document, activity, .. }) = ahead
            && let Some(activity) = self.link.outlived(value_of(&self.link, activity).await)?
        {
            let activity = serde_json::from_value(activity).map_err(|error| unreadable(&error))?;
            self.take_in(&activity);
            first = Some(activity).filter(|_| document == acted.unwrap_or(self.main));
        }
        let mut inner = None;
        if let Some(document) = acted {
            inner = first.take();
            if inner.is_none() {
                let own = ActivityQuestion { is_load: false, ..question };
                inner =
                    self.link.outlived(self.call(document, script::measure_activity(own)).await)?;
                inner.iter().for_each(|it| self.take_in(it));
            }
            question.patience = 0.0;
        }
        let top = match first {
            Some(top) => top,
            None => {
                let top = self.call_main(script::measure_activity(question)).await?;
                self.take_in(&top);
                top
            }
        };
        if top.timeless {
            self.link.pause(POLL).await?;
        }
        Ok([top].into_iter().chain(inner).collect())
    }

    /// Asks the other frames for their activity and, if it `reads`, reads the page in the same
    /// round trip. It follows the top document's frame, so that a message which that document
    /// posted has arrived.
    pub(super) async fn measure_others(
        &mut self,
        with_earlier: bool,
        reads: bool,
    ) -> Result<(Vec<Activity>, Option<Reading>)> {
        let question =
            ActivityQuestion { span: Span::Lately, with_earlier, is_load: false, patience: 0.0 };
        let mut asked = self.ask(&self.other_frames(), &script::measure_activity(question));
        let reading = if reads { self.read_on_trial().await? } else { None };
        asked.retain(|(document, _)| !self.is_stalled(*document));
        let others: Vec<_> = self.answers_to(asked).await.into_iter().map(|(_, it)| it).collect();
        others.iter().for_each(|it| self.take_in(it));
        Ok((others, reading))
    }

    /// Keeps what a document tells only once: which requests are polls', and of a download.
    fn take_in(&mut self, activity: &Activity) {
        self.actions.download_asked |= activity.download;
        self.link.tab(|tab| {
            for (url, is_poll) in activity.requests.iter().rev() {
                tab.traffic.flights.attribute(self.actions.latest.requests, url, *is_poll);
            }
        });
    }
}
