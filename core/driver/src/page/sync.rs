//! Bringing the kept documents and tree up to date, through every frame.

use std::{sync::Arc, time::Duration};

use tabhand_base::Result;
use tabhand_snapshot::{
    Tree,
    dom::{Document, Handle, style},
};

use super::{
    Page,
    frame::{Frame, is_gone, ping},
};

/// How many documents in a row may vanish mid-read, as in a chain of redirects.
const MOST_LOSSES: u32 = 20;
/// How long a frame in another process gets to show that it isn't frozen, and how long again.
const FIRST_PING: Duration = Duration::from_secs(3);
const LATER_PING: Duration = Duration::from_millis(100);

impl Page {
    /// Reads what changed since the last time. Cancel-safe.
    pub async fn sync(&mut self) -> Result<()> {
        let mut tries = 0;
        loop {
            let result = self.read_main().await;
            if !self.lost_main(&result, &mut tries) {
                break result?;
            }
        }
        let mut parents = vec![self.main];
        while let Some(parent) = parents.pop() {
            for owner in self.drawn_frames(parent) {
                parents.extend(self.read_child(owner).await?);
            }
        }
        if std::mem::take(&mut self.outdated) {
            self.drop_orphans();
            self.tree = Arc::new(Tree::build(&mut self.documents, self.main, &|| self.refs.next()));
        }
        Ok(())
    }

    /// Whether some frame didn't answer the last read.
    pub fn has_stalled_frame(&self) -> bool {
        self.frames.values().any(|frame| frame.stalled)
    }

    /// Whether the document runs in another process than the top one.
    pub fn is_remote(&self, document: u32) -> bool {
        self.frames.get(&document).is_some_and(|frame| frame.session != self.link.session)
    }

    pub fn is_stalled(&self, document: u32) -> bool {
        self.frames.get(&document).is_none_or(|frame| frame.stalled)
    }

    pub(super) async fn ensure_main(&mut self) -> Result<()> {
        if !self.frames.contains_key(&self.main) {
            self.link.check()?;
            self.link.wake().await?;
            let frame = Frame::open(&self.link, &self.link.session, &self.link.id, None).await?;
            self.main = self.add(frame);
        }
        Ok(())
    }

    /// If `result` says that the top document has gone, forgets it and says whether to try again.
    pub(super) fn lost_main<T>(&mut self, result: &Result<T>, tries: &mut u32) -> bool {
        if !result.as_ref().is_err_and(is_gone) {
            return false;
        }
        self.frames.clear();
        self.documents.clear();
        self.tree = Arc::default();
        *tries += 1;
        *tries < MOST_LOSSES
    }

    fn add(&mut self, frame: Frame) -> u32 {
        self.last_document += 1;
        let number = self.last_document;
        self.frames.insert(number, frame);
        self.documents.insert(number, Document { number, ..Document::default() });
        number
    }

    async fn read_main(&mut self) -> Result<()> {
        self.ensure_main().await?;
        self.read(self.main).await
    }

    async fn read(&mut self, number: u32) -> Result<()> {
        match (self.frames.get_mut(&number), self.documents.get_mut(&number)) {
            (Some(frame), Some(document)) => {
                frame.read(&self.link, document, &mut self.outdated).await
            }
            _ => Ok(()),
        }
    }

    pub(super) fn drawn_frames(&self, document: u32) -> Vec<Handle> {
        let elements =
            self.documents.get(&document).into_iter().flat_map(|kept| kept.elements.values());
        let drawn = elements.filter(|element| element.is_frame() && !element.styled(style::HIDDEN));
        drawn.map(|element| Handle { document, element: element.id }).collect()
    }

    /// Reads the document in a frame element, and gives its number if it could be read.
    async fn read_child(&mut self, owner: Handle) -> Result<Option<u32>> {
        // The second try is for the document that replaced the known one.
        for _ in 0..2 {
            match self.try_child(owner).await {
                Err(error) if is_gone(&error) => {
                    let parent = self.documents.get_mut(&owner.document);
                    self.outdated |=
                        parent.and_then(|parent| parent.frames.remove(&owner.element)).is_some();
                }
                result => return result,
            }
        }
        Ok(None)
    }

    async fn try_child(&mut self, owner: Handle) -> Result<Option<u32>> {
        let parent_session = self.frame(owner.document)?.session.clone();
        let number = match self.content_of(owner) {
            Some(number) => {
                let frame = self.frame(number)?;
                let limit = if frame.stalled { LATER_PING } else { FIRST_PING };
                let stalled =
                    frame.session != parent_session && !self.answers(&frame.session, limit).await?;
                self.frames.entry(number).and_modify(|frame| frame.stalled = stalled);
                if stalled {
                    return Ok(None);
                }
                number
            }
            None => {
                let Some(id) =
                    self.frame(owner.document)?.frame_in(&self.link, owner.element).await?
                else {
                    return Ok(None);
                };
                let remote = self.link.tab(|tab| tab.remote_frames.get(&id).cloned()).flatten();
                if let Some(session) = &remote
                    && !self.answers(session, FIRST_PING).await?
                {
                    return Ok(None);
                }
                let frame =
                    Frame::open(&self.link, &remote.unwrap_or(parent_session), &id, Some(owner))
                        .await?;
                let number = self.add(frame);
                if let Some(parent) = self.documents.get_mut(&owner.document) {
                    parent.frames.insert(owner.element, number);
                }
                number
            }
        };
        self.read(number).await.map(|()| Some(number))
    }

    /// Whether a session answers within `limit`.
    pub async fn answers(&self, session: &str, limit: Duration) -> Result<bool> {
        Ok(self.link.within(limit, ping(&self.link, session)).await.transpose()?.is_some())
    }

    /// Forgets the documents that no frame element shows any more.
    fn drop_orphans(&mut self) {
        let mut kept = vec![self.main];
        let mut next = 0;
        while let Some(document) = kept.get(next).and_then(|number| self.documents.get_mut(number))
        {
            document.frames.retain(|element, _| document.elements.contains_key(element));
            kept.extend(document.frames.values());
            next += 1;
        }
        self.frames.retain(|number, _| kept.contains(number));
        self.documents.retain(|number, _| kept.contains(number));
    }
}
