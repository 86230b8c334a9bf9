//! `hover` and `mouse hover`.

use tabhand_driver::page::{inspect::under, mouse, script::InputKind};

use crate::commands::prelude::*;

definitions! {
    /// Move the pointer onto an element.
    struct Hover {
        /// The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }

    /// Move the pointer to a point of the viewport.
    struct MouseHover {
        /// CSS pixels from the left.
        x: f64,
        /// CSS pixels from the top.
        y: f64,
        /// Also give the XPath of the element there.
        return_xpath: Option<bool>,
    }
}

results! {
    /// The result of a hover.
    struct Hovered: Effects {
        /// Always true.
        hovered: bool,
        ;
        /// The XPath of the element under the pointer.
        xpath?: String,
    }
}

pub(crate) async fn hover(turn: &mut Turn<'_>, call: Hover) -> Result<Hovered> {
    let (page, handle) = turn.locate(&call.selector).await?;
    let at = page.aim(handle, Aim::Hover).await?;
    let expected = page.expect_on(handle, InputKind::Pointer).await?;
    page.link.outlived(page.enter_frame(handle.document, at).await)?;
    page.deliver(expected, mouse::moving(at), Then::Report).await?;
    Ok(Hovered {
        hovered: true,
        xpath: None,
        effects: turn.report(Via::Mouse, Some(handle.document)).await?,
    })
}

pub(crate) async fn mouse_hover(turn: &mut Turn<'_>, call: MouseHover) -> Result<Hovered> {
    let at = Point { x: call.x, y: call.y };
    let page = turn.page()?;
    let (handle, xpath) = under(page, at, call.return_xpath).await?;
    let expected = page.expect_near(handle, InputKind::Pointer).await?;
    page.link.outlived(page.enter_frame(handle.document, at).await)?;
    page.deliver(expected, mouse::moving(at), Then::Report).await?;
    Ok(Hovered {
        hovered: true,
        xpath,
        effects: turn.report(Via::Mouse, Some(handle.document)).await?,
    })
}
