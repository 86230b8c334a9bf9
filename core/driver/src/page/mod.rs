//! The page driver: reads one tab and gives it input.
//!
//! It needs only "send to a session" and that tab's events, so it runs just as well over a
//! transport that reaches a single page.

mod aim;
pub mod arrival;
mod by_ref;
mod by_words;
mod children;
mod directory;
mod effects;
mod find;
pub mod focus;
mod frame;
mod input;
pub mod inspect;
pub mod keyboard;
mod keys;
mod landing;
mod link;
mod liveness;
mod mac_keys;
pub mod mouse;
mod named_secrets;
mod refresh;
mod scope;
pub mod script;
mod shortcut;
pub mod slider;
mod sync;
mod target;
pub mod typing;
mod validation;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use serde::de::DeserializeOwned;

use self::frame::Frame;
pub use self::frame::SCRATCH;
pub use self::{
    aim::Aim,
    effects::{Actions, Asides, LoadState, Reading, Waiting, Work, WorkKind},
    find::Found,
    input::{InputEvent, Then},
    keys::{Chord, Modifiers},
    link::{POLL, TabLink, Undo},
    liveness::{After, Liveness, Remedy},
    script::Point,
    target::{Form, Target},
};
use tabhand_base::Result;
use tabhand_snapshot::{
    KeptTree, Tree,
    dom::{Documents, El, Handle},
};

use self::script::{ElementMessage, Message};
use crate::RefCounter;

/// The function that turns what a caller's script gave into plain data.
pub const PLAIN_VALUE: &str = include_str!("../../page-script/eval-value.bundle.js");

/// The function that stands in for the pickers of the File System Access API during an upload.
pub const FILE_PICKER: &str = include_str!("../../page-script/file-picker.bundle.js");

/// The function that rebuilds files from their bytes, for a browser that can't open them.
pub const SENT_FILES: &str = include_str!("../../page-script/sent-files.bundle.js");

/// One tab, and what is kept of it between commands.
pub struct Page {
    pub link: TabLink,
    pub liveness: Liveness,
    refs: RefCounter,
    /// The reader in each document, by the document's number.
    frames: HashMap<u32, Frame>,
    /// The documents in the frames that the last read found drawn.
    shown_frames: Vec<u32>,
    /// Whether the last read found a frame that was stuck before it could be given a reader.
    has_unread_frame: bool,
    pub documents: Documents,
    /// The number of the top document; 0 before the first read.
    pub main: u32,
    /// How many documents the tab had committed when the top one was given its reader.
    main_commits: Option<u64>,
    last_document: u32,
    pub tree: Arc<Tree>,
    /// Whether `documents` has changed since `tree` was built.
    outdated: bool,
    /// Makes the next `tree` from what has changed.
    kept_tree: KeptTree,
    /// The counts from before the last read that a listing asked for.
    stamp: Option<refresh::Stamp>,
    directory: directory::Directory,
    /// What the caller last saw.
    pub seen: Option<Seen>,
    /// How many documents the tab had committed when the caller was last shown a new one.
    shown_commits: u64,
    /// Until when, on the clock, the running command waits for its target to become usable.
    pub patience: Duration,
    /// What the running command's result must say about its input.
    pub notes: Vec<String>,
    pub actions: Actions,
    /// The child that the last click was aimed at, if its target holds several.
    pub landing: Option<String>,
}

/// The page as the caller last saw it.
#[derive(Clone)]
pub struct Seen {
    pub document: u32,
    pub tree: Arc<Tree>,
    pub url: String,
    pub title: String,
}

impl Page {
    pub fn new(link: TabLink, refs: RefCounter) -> Self {
        Self {
            liveness: Liveness::new(link.clone()),
            link,
            refs,
            frames: HashMap::new(),
            shown_frames: Vec::new(),
            has_unread_frame: false,
            documents: Documents::default(),
            main: 0,
            main_commits: None,
            last_document: 0,
            tree: Arc::default(),
            outdated: false,
            kept_tree: KeptTree::default(),
            stamp: None,
            directory: directory::Directory::default(),
            seen: None,
            shown_commits: 0,
            patience: Duration::ZERO,
            notes: Vec::new(),
            actions: Actions::default(),
            landing: None,
        }
    }

    /// Sends a message to a document's script. `stale_ref` means that the document, or an element
    /// that the message names, has gone.
    pub async fn call<R: DeserializeOwned>(&self, document: u32, message: Message<R>) -> Result<R> {
        let sent = self.link.now();
        let answer = self.frame(document)?.call(&self.link, message).await?;
        self.link.note_round_trip(sent);
        Ok(answer)
    }

    /// Sends a message about an element to the script of the element's document.
    pub async fn call_on<R: DeserializeOwned>(
        &self,
        handle: Handle,
        message: ElementMessage<R>,
    ) -> Result<R> {
        self.call(handle.document, message.about(handle.element)).await
    }

    /// Sends a message to the top document's script, whichever document that is by now.
    pub async fn call_main<R: DeserializeOwned>(&mut self, message: Message<R>) -> Result<R> {
        let mut tries = 0;
        loop {
            let result = match self.ensure_main().await {
                Ok(()) => self.call(self.main, message.clone()).await,
                Err(error) => Err(error),
            };
            if !self.lost_main(&result, &mut tries) {
                return result;
            }
        }
    }

    fn frame(&self, document: u32) -> Result<&Frame> {
        self.frames.get(&document).ok_or_else(frame::gone)
    }

    /// The frame elements that a document is inside, innermost first.
    pub fn owners(&self, document: u32) -> Vec<Handle> {
        let owner = |document: u32| self.frames.get(&document)?.owner;
        std::iter::successors(owner(document), |handle| owner(handle.document)).collect()
    }

    /// The top document's root element, as last read.
    pub fn root(&self) -> Option<El<'_>> {
        let document = self.documents.get(&self.main)?;
        document.get(document.root)
    }

    /// The document in a frame element, as last read.
    pub fn content_of(&self, frame: Handle) -> Option<u32> {
        self.documents.get(&frame.document)?.document_in(frame.element)
    }

    /// The page as last read.
    pub fn current(&self) -> Seen {
        Seen {
            document: self.main,
            tree: self.tree.clone(),
            url: self.link.tab(|tab| tab.url.clone()).unwrap_or_default(),
            title: self
                .documents
                .get(&self.main)
                .map(|main| main.title.clone())
                .unwrap_or_default(),
        }
    }

    /// Whether the tab has navigated since this was last asked.
    pub fn take_commits(&mut self) -> bool {
        let commits = self.link.tab(|tab| tab.navigation.commits).unwrap_or_default();
        std::mem::replace(&mut self.shown_commits, commits) != commits
    }

    /// The elements that are in the viewport.
    pub async fn in_view(&self) -> Result<HashSet<Handle>> {
        let mut handles = HashSet::new();
        let mut asked =
            self.ask(&[&[self.main], &self.shown_frames[..]].concat(), &script::in_view());
        let mut documents = vec![self.main];
        while let Some(document) = documents.pop() {
            let Some(at) = asked.iter().position(|(it, _)| *it == document) else { continue };
            let ids: Vec<u32> = match frame::value_of(&self.link, asked.swap_remove(at).1).await {
                Err(error) if frame::is_gone(&error) => continue,
                ids => ids?,
            };
            for handle in ids.into_iter().map(|element| Handle { document, element }) {
                documents.extend(self.content_of(handle).filter(|inner| !self.is_stalled(*inner)));
                handles.insert(handle);
            }
        }
        Ok(handles)
    }

    /// The session and the remote object of an element, for a protocol call that takes one.
    pub async fn remote(&self, handle: Handle) -> Result<(String, String)> {
        let frame = self.frame(handle.document)?;
        let object = frame.object(&self.link, script::element_of().about(handle.element)).await?;
        Ok((frame.session.clone(), object))
    }

    /// The names and values that the last read found, in no order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.tree
            .entries(self.tree.descendants(None))
            .flat_map(|it| [&*it.node.name, it.node.value.as_deref().unwrap_or("")])
    }

    /// Lets go of the remote objects that a command used.
    pub fn tidy(&self) {
        self.frames.values().for_each(|frame| frame.tidy(&self.link));
    }

    /// Takes the readers out of the page.
    pub fn dispose(&self) {
        self.frames.values().for_each(|frame| drop(frame.start(&self.link, script::dispose())));
    }
}
