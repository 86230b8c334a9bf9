//! `upload`.

use tabhand_driver::page::{
    Undo,
    script::{self, FileInput},
};
use tabhand_snapshot::dom::{El, listens};

use self::{drop_zone::drop_on, input::Input, parcel::Parcel};
use crate::{commands::prelude::*, definition::params::Words};

mod drop_zone;
mod input;
mod parcel;
mod picker;
mod remote_object;

/// In bytes. A file this large is worth more than the dismissal of sign-in prompts.
const LARGE_FILE: u64 = 32 << 20;

definitions! {
    /// Give files to a file input, a button that opens a picker, or a drop zone.
    struct Upload {
        /// The input, button or zone: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// The files, or a folder, relative to the caller's directory.
        file: Words,
    }
}

results! {
    /// The result of `upload`.
    struct Uploaded: Effects {
        /// Always true.
        uploaded: bool,
        /// The files, as they were named.
        files: Vec<String>,
    }
}

pub(crate) async fn upload(turn: &mut Turn<'_>, call: Upload) -> Result<Uploaded> {
    if call.file.0.is_empty() {
        return Err(usage("upload", "name at least one file"));
    }
    let (disk, mut sources) = (turn.files()?, Vec::new());
    for file in &call.file.0 {
        sources.push(disk.locate_upload(file).await?);
    }
    if sources.iter().flat_map(|source| &source.files).any(|file| file.size > LARGE_FILE) {
        turn.browser.gate.spare_uploads(&turn.browser.connection);
    }
    let (page, named) = turn.locate(&call.selector).await?;
    let parcel = Parcel::pack(page, named, sources, &**disk).await?;
    match page.call_on(named, script::file_input()).await? {
        Some(FileInput { disabled: true, .. }) => {
            return Err(page.refuse(named, "is disabled").await);
        }
        Some(FileInput { id, .. }) => {
            let (session, object) = page.remote(Handle { element: id, ..named }).await?;
            let input = Input::at(&page.link, session, json!({ "objectId": object })).await?;
            input.give(&page.link, &parcel).await?;
        }
        None => give_without_input(page, named, &parcel).await?,
    }
    let via = if parcel.is_sent() { Via::Script } else { Via::Browser };
    Ok(Uploaded {
        uploaded: true,
        files: call.file.0,
        effects: turn.report(via, Some(named.document)).await?,
    })
}

/// Gives the files to the picker that the element opens, or drops them on it.
async fn give_without_input(page: &mut Page, named: Handle, parcel: &Parcel) -> Result<()> {
    page.sync().await?;
    let hears_drops = El::at(&page.documents, named).is_some_and(|it| it.listens(listens::DROP));
    let role = page.tree.node_of(named).map(|node| node.role.as_str());
    // Many pages take every drop only to keep the browser from opening it, so a button that opens
    // no picker isn't taken for a zone.
    let may_be_zone = !matches!(role, Some("button" | "link"));
    if !(hears_drops && drop_on(page, named, parcel).await?) {
        let link = page.link.clone();
        let mut undo = Undo::new(&link);
        if let Some(input) = picker::open(page, named, &mut undo).await? {
            return input.give(&link, parcel).await;
        }
        if hears_drops || !may_be_zone || !drop_on(page, named, parcel).await? {
            let why = "is not a file input or a drop zone, and clicking it opened no file picker";
            return Err(page.refuse(named, why).await);
        }
    }
    let note = format!("dropped on {}", page.name(named));
    page.notes.push(note);
    Ok(())
}
