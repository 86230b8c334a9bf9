//! `focus`.

use tabhand_driver::page::{
    focus,
    script::{self, CaretPlacement},
};

use crate::commands::prelude::*;

definitions! {
    /// Give an element the keyboard focus, without clicking it.
    struct Focus {
        /// The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }
}

results! {
    /// The result of `focus`.
    struct Focused: Effects {
        /// Always true.
        focused: bool,
    }
}

pub(crate) async fn focus(turn: &mut Turn<'_>, call: Focus) -> Result<Focused> {
    let (page, named) = turn.locate(&call.selector).await?;
    let handle = Handle { element: page.call_on(named, script::focusable_id()).await?, ..named };
    page.aim(handle, Aim::Keys).await?;
    let focusing = focus::focus(page, handle, CaretPlacement::End).await;
    page.link.outlived(focusing)?;
    Ok(Focused { focused: true, effects: turn.report(Via::Script, Some(handle.document)).await? })
}
