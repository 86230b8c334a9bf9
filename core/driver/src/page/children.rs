//! Reading the documents in frames. Frames at one depth are read side by side, so a page waits for
//! its slowest frame and not for their sum.

use std::{collections::HashMap, pin::pin};

use futures_util::future::{Either, join_all, select};
use tabhand_base::Result;
use tabhand_snapshot::dom::{Document, Handle};

use super::{
    Liveness, Page,
    frame::{Frame, is_gone},
};

/// What came of asking a frame for something.
enum Asked<T> {
    Answered(T),
    /// Its process is stuck.
    Silent,
    /// Its document, or its element, has gone.
    Gone,
}

impl Page {
    /// Reads every frame that is drawn. Cancel-safe.
    pub(super) async fn read_frames(&mut self) -> Result<()> {
        self.has_unread_frame = false;
        let mut owners = self.drawn_frames(self.main);
        while !owners.is_empty() {
            let mut read = Vec::new();
            // The second round is for the documents that replaced known ones.
            for _ in 0..2 {
                let vanished = self.open_children(&owners).await?;
                owners = self.read_children(&owners, &mut read).await?;
                owners.extend(vanished);
            }
            owners = read.into_iter().flat_map(|number| self.drawn_frames(number)).collect();
        }
        Ok(())
    }

    /// Starts a reader in each of these frame elements that has none. Gives those whose document
    /// went away meanwhile.
    async fn open_children(&mut self, owners: &[Handle]) -> Result<Vec<Handle>> {
        let new: Vec<_> =
            owners.iter().copied().filter(|owner| self.content_of(*owner).is_none()).collect();
        let mut opening = Vec::new();
        for owner in &new {
            opening.push(self.open_child(*owner));
        }
        let opened = join_all(opening).await;
        let mut vanished = Vec::new();
        for (owner, opened) in new.into_iter().zip(opened) {
            match opened? {
                Asked::Answered(Some(frame)) => {
                    let number = self.add(frame);
                    if let Some(parent) = self.documents.get_mut(&owner.document) {
                        parent.set_document_in(owner.element, Some(number));
                    }
                }
                Asked::Answered(None) => {}
                Asked::Silent => self.has_unread_frame = true,
                Asked::Gone => vanished.push(owner),
            }
        }
        Ok(vanished)
    }

    /// A reader for the document in a frame element, if it shows one.
    async fn open_child(&self, owner: Handle) -> Result<Asked<Option<Frame>>> {
        let (link, Ok(parent)) = (&self.link, self.frame(owner.document)) else {
            return Ok(Asked::Gone);
        };
        let id = match ask(&self.liveness, &parent.session, parent.frame_in(link, owner.element))
            .await?
        {
            Asked::Answered(Some(id)) => id,
            Asked::Answered(None) => return Ok(Asked::Answered(None)),
            Asked::Silent => return Ok(Asked::Silent),
            Asked::Gone => return Ok(Asked::Gone),
        };
        let remote = link.tab(|tab| tab.remote_frames.get(&id).cloned()).flatten();
        let session = remote.unwrap_or_else(|| parent.session.clone());
        let opening = async { Frame::open(link, &session, &id, Some(owner)).await.map(Some) };
        ask(&self.liveness, &session, opening).await
    }

    /// Reads the documents in these frame elements, and adds their numbers to `read`. Gives the
    /// elements whose document has gone.
    async fn read_children(
        &mut self,
        owners: &[Handle],
        read: &mut Vec<u32>,
    ) -> Result<Vec<Handle>> {
        let known: Vec<_> =
            owners.iter().filter_map(|owner| Some((*owner, self.content_of(*owner)?))).collect();
        // If this is cancelled, nothing will say which of the documents had changed by then.
        let mut outdated = std::mem::replace(&mut self.outdated, true);
        let mut reading = Vec::new();
        let mut frames: HashMap<_, _> = self.frames.iter_mut().collect();
        let mut documents: HashMap<_, _> = self.documents.iter_mut().collect();
        for (_, number) in &known {
            let kept = frames.remove(number).zip(documents.remove(number));
            reading.push(read_child(&self.liveness, kept));
        }
        let results = join_all(reading).await;
        let mut gone = Vec::new();
        for ((owner, number), result) in known.into_iter().zip(results) {
            match result? {
                Asked::Answered(changed) => {
                    outdated |= changed;
                    read.push(number);
                }
                Asked::Silent => {}
                Asked::Gone => {
                    outdated = true;
                    if let Some(parent) = self.documents.get_mut(&owner.document) {
                        parent.set_document_in(owner.element, None);
                    }
                    gone.push(owner);
                }
            }
        }
        self.outdated = outdated;
        Ok(gone)
    }
}

/// Brings one document up to date, and says whether that changed it.
async fn read_child(
    liveness: &Liveness,
    kept: Option<(&mut Frame, &mut Document)>,
) -> Result<Asked<bool>> {
    let Some((frame, document)) = kept else { return Ok(Asked::Gone) };
    let (session, mut changed) = (frame.session.clone(), false);
    let asked = ask(liveness, &session, frame.read(&liveness.link, document, &mut changed)).await?;
    frame.stalled = matches!(asked, Asked::Silent);
    Ok(match asked {
        Asked::Gone => Asked::Gone,
        // A read that got stuck halfway has changed the document all the same.
        Asked::Silent if !changed => Asked::Silent,
        _ => Asked::Answered(changed),
    })
}

/// Does `work` in a session, unless that is another process's and is stuck.
async fn ask<T>(
    liveness: &Liveness,
    session: &str,
    work: impl Future<Output = Result<T>>,
) -> Result<Asked<T>> {
    let result = if session == liveness.link.session {
        work.await
    } else if !liveness.frame_answers(session).await? {
        return Ok(Asked::Silent);
    } else {
        match select(pin!(work), pin!(liveness.frame_sticks(session))).await {
            Either::Left((result, _)) => result,
            Either::Right((stuck, _)) => return stuck.map(|()| Asked::Silent),
        }
    };
    match result {
        Err(error) if is_gone(&error) => Ok(Asked::Gone),
        result => result.map(Asked::Answered),
    }
}
