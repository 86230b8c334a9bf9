//! Skipping a read when nothing has changed, which makes a listing cheap on a page whose reads must
//! restyle many elements: one made of shadow trees, say, or with scoped rules.
//!
//! | What a read can find | What shows it here |
//! |---|---|
//! | elements, text, attributes, scrolling | the reader's count of records |
//! | style with no record: `:hover`, focus, edited sheets, closed shadow roots | the browser's counts of style and layout passes |
//! | values, checked states, open shadow roots | comparing them with what was read |
//! | listeners | listing them: the browser's count of them falls only when garbage is collected |
//! | a new document in any frame | its reader is gone, or it has none |
//!
//! Counts only grow, and are taken before the read that they vouch for, so a change during that
//! read costs another read and is never lost.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tabhand_base::Result;

use super::{
    Page,
    frame::{Frame, is_gone},
    script::ChangeCheck,
};

/// A frame in another process may be frozen. A read knows what to do about that.
const FRAME_LIMIT: Duration = Duration::from_secs(1);

/// Each document's number and counts.
pub(super) type Stamp = Vec<(u32, [u64; 3])>;

#[derive(Deserialize)]
struct Metrics {
    metrics: Vec<Metric>,
}

#[derive(Deserialize)]
struct Metric {
    name: String,
    value: f64,
}

impl Page {
    /// As [`sync`](Self::sync), but reads only if something may have changed. Cancel-safe.
    pub async fn refresh(&mut self) -> Result<()> {
        let before = self.stamp.take();
        if !self.frames.is_empty() && self.frames.values().all(Frame::reads_cheaply) {
            return self.sync().await;
        }
        let (stamp, as_read) = match self.take_stamp().await {
            Err(error) if is_gone(&error) => (None, false),
            taken => taken?.map_or((None, false), |(stamp, as_read)| (Some(stamp), as_read)),
        };
        if !as_read || stamp != before {
            self.sync().await?;
        }
        self.stamp = stamp;
        Ok(())
    }

    /// The counts, and whether all that they don't cover is as it was read. `None` if some
    /// document can't say.
    async fn take_stamp(&mut self) -> Result<Option<(Stamp, bool)>> {
        if self.has_stalled_frame() {
            return Ok(None);
        }
        let (link, mut stamp, mut as_read) = (self.link.clone(), Stamp::new(), !self.outdated);
        let mut documents = vec![self.main];
        while let Some(document) = documents.pop() {
            let counted = match self.frame(document)?.session == link.session {
                true => self.count(document).await?,
                false => {
                    link.within(FRAME_LIMIT, self.count(document)).await.unwrap_or(Ok(None))?
                }
            };
            let Some((counts, same)) = counted else { return Ok(None) };
            stamp.push((document, counts));
            as_read &= same;
            for owner in self.drawn_frames(document) {
                match self.content_of(owner) {
                    Some(inner) => documents.push(inner),
                    None if as_read => {
                        let frame = self.frame(document)?.frame_in(&link, owner.element).await?;
                        as_read = frame.is_none();
                    }
                    None => {}
                }
            }
        }
        stamp.sort();
        Ok(Some((stamp, as_read)))
    }

    async fn count(&mut self, number: u32) -> Result<Option<([u64; 3], bool)>> {
        let (Some(frame), Some(document)) =
            (self.frames.get_mut(&number), self.documents.get(&number))
        else {
            return Ok(None);
        };
        let link = &self.link;
        link.check()?;
        link.connection.notify(&frame.session, "Performance.enable", json!({}));
        let ChangeCheck { as_read, count } = frame.check_for_changes(link, document).await?;
        // Only now: this call overtakes any that are still queued.
        let metrics = link.connection.send(&frame.session, "Performance.getMetrics", json!({}));
        let Ok(Metrics { metrics }) = link.finish(metrics.read()).await? else { return Ok(None) };
        let metric = |name| metrics.iter().find(|it| it.name == name).map(|it| it.value as u64);
        let passes = metric("RecalcStyleCount").zip(metric("LayoutCount"));
        Ok(passes.map(|(styles, layouts)| ([count, styles, layouts], as_read)))
    }
}
