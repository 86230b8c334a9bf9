//! Reading the top document and those in frames. All that are known are read side by side, and new
//! ones are opened side by side, so a page waits for its slowest frame and not for their sum.

use std::{collections::HashMap, pin::pin};

use futures_util::future::{Either, join, join_all, select};
use tabhand_base::Result;
use tabhand_snapshot::dom::{Document, Handle};

use super::{
    Liveness, Page,
    frame::{Frame, gone, is_gone},
    script,
};

/// How often one read starts a reader in a frame element whose documents keep going away.
const MOST_OPENINGS: u8 = 2;

/// What came of asking a frame for something.
enum Asked<T> {
    Answered(T),
    /// Its process is stuck.
    Silent,
    /// Its document, or its element, has gone.
    Gone,
}

impl Page {
    /// Reads the top document and every frame that is drawn. Cancel-safe.
    pub(super) async fn read_shown(&mut self) -> Result<()> {
        self.ensure_main().await?;
        self.has_unread_frame = false;
        let mut due = [&[self.main], &self.shown_frames[..]].concat();
        due.retain(|number| self.frames.contains_key(number));
        let (mut read, mut openings) = (Vec::new(), HashMap::new());
        loop {
            let ready = self.read_side_by_side(&due).await?;
            read.append(&mut due);
            let owners = self.drawn_owners(&read);
            let vanished = self.open_children(&owners, ready, &mut openings).await?;
            self.shown_frames = owners.iter().filter_map(|owner| self.content_of(*owner)).collect();
            due.extend(self.shown_frames.iter().filter(|number| !read.contains(number)));
            if due.is_empty() && !vanished {
                return Ok(());
            }
        }
    }

    /// The frame elements that are drawn, as far down as the documents in `read` tell.
    fn drawn_owners(&self, read: &[u32]) -> Vec<Handle> {
        let (mut owners, mut next) = (self.drawn_frames(self.main), 0);
        while let Some(&owner) = owners.get(next) {
            let inner =
                self.content_of(owner).filter(|it| read.contains(it) && !self.is_stalled(*it));
            owners.extend(inner.map(|inner| self.drawn_frames(inner)).unwrap_or_default());
            next += 1;
        }
        owners
    }

    /// Gives a reader to each of these frame elements that has none, from `ready` if it is there.
    /// Says whether a document went away meanwhile.
    async fn open_children(
        &mut self,
        owners: &[Handle],
        ready: Vec<Frame>,
        openings: &mut HashMap<Handle, u8>,
    ) -> Result<bool> {
        for frame in ready {
            match frame.owner.filter(|owner| owners.contains(owner)) {
                Some(owner) => self.add_child(owner, frame),
                None => drop(frame.start(&self.link, script::dispose())),
            }
        }
        let mut new = owners.to_vec();
        new.retain(|it| self.content_of(*it).is_none() && openings.get(it) < Some(&MOST_OPENINGS));
        let mut opening = Vec::new();
        for owner in &new {
            opening.push(self.open_child(*owner));
        }
        let opened = join_all(opening).await;
        let mut vanished = false;
        for (owner, opened) in new.into_iter().zip(opened) {
            let count = openings.entry(owner).or_default();
            *count += 1;
            match opened? {
                Asked::Answered(Some(frame)) => self.add_child(owner, frame),
                Asked::Answered(None) => *count = MOST_OPENINGS,
                Asked::Silent => (*count, self.has_unread_frame) = (MOST_OPENINGS, true),
                Asked::Gone => vanished = true,
            }
        }
        Ok(vanished)
    }

    fn add_child(&mut self, owner: Handle, frame: Frame) {
        let number = self.add(frame);
        if let Some(parent) = self.documents.get_mut(&owner.document) {
            parent.set_document_in(owner.element, Some(number));
        }
    }

    /// A reader for the document in a frame element, if it shows one.
    async fn open_child(&self, owner: Handle) -> Result<Asked<Option<Frame>>> {
        let (link, Ok(parent)) = (&self.link, self.frame(owner.document)) else {
            return Ok(Asked::Gone);
        };
        match ask(&self.liveness, &parent.session, parent.frame_in(link, owner.element)).await? {
            Asked::Answered(Some(id)) => open(&self.liveness, &parent.session, id, owner).await,
            Asked::Answered(None) => Ok(Asked::Answered(None)),
            Asked::Silent => Ok(Asked::Silent),
            Asked::Gone => Ok(Asked::Gone),
        }
    }

    /// Reads these documents, and takes those that have gone out of their frame elements. Gives the
    /// readers that it started for frames in them.
    async fn read_side_by_side(&mut self, numbers: &[u32]) -> Result<Vec<Frame>> {
        // If this is cancelled, nothing will say which of the documents had changed by then.
        let mut outdated = std::mem::replace(&mut self.outdated, true);
        let mut reading = Vec::new();
        let mut frames: HashMap<_, _> = self.frames.iter_mut().collect();
        let mut documents: HashMap<_, _> = self.documents.iter_mut().collect();
        for number in numbers {
            let kept = frames.remove(number).zip(documents.remove(number));
            reading.push(read_document(&self.liveness, kept));
        }
        let results = join_all(reading).await;
        let mut ready = Vec::new();
        for (number, result) in numbers.iter().zip(results) {
            let (changed, asked) = result?;
            outdated |= changed;
            match asked {
                Asked::Answered(mut opened) => ready.append(&mut opened),
                Asked::Silent => {}
                Asked::Gone => {
                    outdated = true;
                    let owner = self.frame(*number)?.owner.ok_or_else(gone)?;
                    if let Some(parent) = self.documents.get_mut(&owner.document) {
                        parent.set_document_in(owner.element, None);
                    }
                }
            }
        }
        self.outdated = outdated;
        Ok(ready)
    }
}

/// Brings one document up to date, and says whether that changed it. A first read takes several
/// round trips, and so does starting the readers of its frames, so those are started meanwhile.
async fn read_document(
    liveness: &Liveness,
    kept: Option<(&mut Frame, &mut Document)>,
) -> Result<(bool, Asked<Vec<Frame>>)> {
    let Some((frame, document)) = kept else { return Ok((false, Asked::Gone)) };
    let (link, session, number) = (&liveness.link, frame.session.clone(), document.number);
    let mut changed = false;
    let work = async {
        let may_have_frames = link.tab(|tab| tab.frame_commits > 0) == Some(true);
        let listing = (document.element_count() == 0 && may_have_frames)
            .then(|| frame.list_frames(link, None));
        let opening = async {
            let Some(listing) = listing else { return Vec::new() };
            let mut opening = Vec::new();
            // Whatever fails here is tried again once the read has found the frame's element.
            for (element, id) in listing.await.unwrap_or_default() {
                opening.push(open(liveness, &session, id, Handle { document: number, element }));
            }
            let opened = join_all(opening).await.into_iter().filter_map(|it| match it {
                Ok(Asked::Answered(frame)) => frame,
                _ => None,
            });
            opened.collect()
        };
        let (read, opened) = join(frame.read(link, document, &mut changed), opening).await;
        read.map(|()| opened)
    };
    let asked = ask(liveness, &session, work).await?;
    frame.stalled = matches!(asked, Asked::Silent);
    Ok((changed, asked))
}

/// Starts a reader in the frame `id`, whose element is in a document of the session `outer`.
async fn open(
    liveness: &Liveness,
    outer: &str,
    id: String,
    owner: Handle,
) -> Result<Asked<Option<Frame>>> {
    let link = &liveness.link;
    let remote = link.tab(|tab| tab.remote_frames.get(&id).cloned()).flatten();
    let session = remote.as_deref().unwrap_or(outer);
    ask(liveness, session, async { Frame::open(link, session, &id, Some(owner)).await.map(Some) })
        .await
}

/// Does `work` in a session, unless that is another process's and is stuck.
async fn ask<T>(
    liveness: &Liveness,
    session: &str,
    work: impl Future<Output = Result<T>>,
) -> Result<Asked<T>> {
    match select(pin!(liveness.frame_sticks(session)), pin!(work)).await {
        Either::Left((stuck, _)) => stuck.map(|()| Asked::Silent),
        Either::Right((Err(error), _)) if is_gone(&error) => Ok(Asked::Gone),
        Either::Right((result, _)) => result.map(Asked::Answered),
    }
}
