//! `tap`.

use tabhand_driver::page::script::InputKind;

use crate::commands::prelude::*;

definitions! {
    /// Touch an element, as a finger does.
    ///
    /// A page that asks whether there is a touch screen finds one after `emulate --device`.
    struct Tap {
        /// The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }
}

results! {
    /// The result of `tap`.
    struct Tapped: Effects {
        /// Always true.
        tapped: bool,
    }
}

pub(crate) async fn tap(turn: &mut Turn<'_>, call: Tap) -> Result<Tapped> {
    let (page, handle) = turn.locate(&call.selector).await?;
    let at = page.aim(handle, Aim::Press(None)).await?;
    let expected = page.expect_on(handle, InputKind::Press).await?;
    let touch =
        |kind, points| ("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    let events =
        [touch("touchStart", json!([{ "x": at.x, "y": at.y }])), touch("touchEnd", json!([]))];
    page.link.outlived(page.link.call_all(events).await)?;
    page.confirm(expected).await?;
    Ok(Tapped { tapped: true, effects: turn.report(Via::Touch, Some(handle.document)).await? })
}
