//! Drops files on an element, as from the desktop.

use tabhand_driver::page::{Undo, script};

use super::parcel::{Parcel, method, run};
use crate::commands::prelude::*;

const DRAG: &str = "Input.dispatchDragEvent";
/// How many frames a page gets to ask for the drop. It may first lay a cover over the zone.
const HOVERING_FRAMES: u32 = 4;

/// Says whether the page took the files. They are let go only if it asks for them, because the
/// browser would otherwise open them.
pub(super) async fn drop_on(page: &mut Page, zone: Handle, parcel: &Parcel) -> Result<bool> {
    let at = page.aim(zone, Aim::Hover).await?;
    page.enter_frame(zone.document, at).await?;
    let paths = parcel.paths();
    let event = |kind: &str| {
        let data = json!({ "items": [], "files": paths, "dragOperationsMask": 1 | 2 | 16 });
        json!({ "type": kind, "x": at.x, "y": at.y, "data": data })
    };
    let link = &page.link;
    page.call(zone.document, script::take_drop()).await?;
    page.call(zone.document, script::take_drop_wish()).await?;
    let mut undo = Undo::new(link);
    // Off the page first, so that the zone hears the files leave.
    let mut away = event("dragOver");
    (away["x"], away["y"]) = (json!(-1), json!(-1));
    undo.push(DRAG, event("dragCancel"));
    undo.push(DRAG, away);
    link.call_all([(DRAG, event("dragEnter"))]).await?;
    for frames in 0..HOVERING_FRAMES {
        page.call(zone.document, script::next_frame()).await?;
        link.call_all([(DRAG, event("dragOver"))]).await?;
        if page.call(zone.document, script::take_drop_wish()).await? && frames > 0 {
            let mut restore = Undo::new(link);
            if parcel.is_sent() {
                load_drop(page, zone, parcel, &mut restore).await?;
            }
            undo.pop();
            undo.pop();
            link.outlived(link.call_all([(DRAG, event("drop"))]).await)?;
            link.afterwards(page.call(zone.document, script::next_frame())).await?;
            let dropped = link.afterwards(page.call(zone.document, script::take_drop())).await?;
            return Ok(dropped != Some(false));
        }
    }
    Ok(false)
}

/// Sends the files' bytes, and has a drop carry them until `restore` is dropped.
async fn load_drop(
    page: &Page,
    zone: Handle,
    parcel: &Parcel,
    restore: &mut Undo<'_>,
) -> Result<()> {
    if parcel.sources.iter().any(|source| source.is_folder) {
        let message = "a folder can't be dropped in a browser that can't open this machine's files";
        return Err(Error::new(Code::Unsupported, message).with_hint("Name the files in it."));
    }
    let (session, object) = page.remote(zone).await?;
    if let Some(holder) = parcel.send(&page.link, &session, &object).await? {
        restore.push_to(
            &session,
            "Runtime.callFunctionOn",
            method(&holder, "endDrop", Value::Null),
        );
        run(&page.link, &session, method(&holder, "beginDrop", Value::Null)).await?;
    }
    Ok(())
}
