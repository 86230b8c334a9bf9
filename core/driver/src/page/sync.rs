//! Bringing the kept documents and tree up to date, through every frame.

use std::sync::Arc;

use tabhand_base::Result;
use tabhand_snapshot::dom::{Document, Handle};

use super::{
    Page,
    frame::{Frame, is_gone},
};

/// How many documents in a row may vanish mid-read, as in a chain of redirects.
const MOST_LOSSES: u32 = 20;

impl Page {
    /// Reads what changed since the last time. Cancel-safe.
    pub async fn sync(&mut self) -> Result<()> {
        self.read_documents().await?;
        self.build_tree();
        Ok(())
    }

    /// The first half of a [`sync`](Self::sync), which gives out no refs. Cancel-safe.
    pub(super) async fn read_documents(&mut self) -> Result<()> {
        // Ahead of the reads, so that a frame which is only busy with its read has answered.
        self.liveness.ping_frames();
        let mut tries = 0;
        loop {
            let result = self.read_shown().await;
            if !self.lost_main(&result, &mut tries) {
                return result;
            }
        }
    }

    pub(super) fn build_tree(&mut self) {
        if std::mem::take(&mut self.outdated) {
            self.drop_orphans();
            self.tree = self.kept_tree.update(&mut self.documents, self.main, &|| self.refs.next());
        }
    }

    /// Whether some frame didn't answer the last read.
    pub fn has_stalled_frame(&self) -> bool {
        self.has_unread_frame || self.frames.values().any(|frame| frame.stalled)
    }

    /// Whether the document runs in another process than the top one.
    pub fn is_remote(&self, document: u32) -> bool {
        self.frames.get(&document).is_some_and(|frame| frame.session != self.link.session)
    }

    pub fn is_stalled(&self, document: u32) -> bool {
        self.frames.get(&document).is_none_or(|frame| frame.stalled)
    }

    pub(super) async fn ensure_main(&mut self) -> Result<()> {
        let commits = |page: &Self| page.link.tab(|tab| tab.navigation.commits);
        // Asking the old reader would only tell, a round trip later, that it has gone.
        if commits(self) > self.main_commits {
            self.forget_documents();
        }
        if !self.frames.contains_key(&self.main) {
            self.link.check()?;
            self.link.wake().await?;
            let frame = Frame::open(&self.link, &self.link.session, &self.link.id, None).await?;
            (self.main, self.main_commits) = (self.add(frame), commits(self));
        }
        Ok(())
    }

    /// If `result` says that the top document has gone, forgets it and says whether to try again.
    pub(super) fn lost_main<T>(&mut self, result: &Result<T>, tries: &mut u32) -> bool {
        if !result.as_ref().is_err_and(is_gone) {
            return false;
        }
        self.forget_documents();
        *tries += 1;
        *tries < MOST_LOSSES
    }

    fn forget_documents(&mut self) {
        self.frames.clear();
        self.documents.clear();
        self.tree = Arc::default();
    }

    pub(super) fn add(&mut self, frame: Frame) -> u32 {
        self.last_document += 1;
        let number = self.last_document;
        self.frames.insert(number, frame);
        self.documents.insert(number, Document::new(number));
        number
    }

    pub(super) fn drawn_frames(&self, document: u32) -> Vec<Handle> {
        let drawn = self.documents.get(&document).into_iter().flat_map(Document::drawn_frames);
        drawn.map(|element| Handle { document, element: element.id }).collect()
    }

    /// Forgets the documents that no frame element shows any more.
    fn drop_orphans(&mut self) {
        let mut kept = vec![self.main];
        let mut next = 0;
        while let Some(document) = kept.get(next).and_then(|number| self.documents.get(number)) {
            kept.extend(document.framed_documents());
            next += 1;
        }
        self.frames.retain(|number, _| kept.contains(number));
        self.documents.retain(|number, _| kept.contains(number));
    }
}
