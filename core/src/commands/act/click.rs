//! `click` and `mouse click`.

use tabhand_driver::page::{
    inspect::under,
    mouse::{self, Button, Press},
    script::InputKind,
};

use crate::commands::prelude::*;

definitions! {
    /// Click an element.
    struct Click {
        /// The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// The mouse button (default left).
        button: Option<Button>,
        /// How many clicks: 2 is a double click (default 1).
        click_count: Option<u32>,
        /// Keys to hold, such as `Control` or `Shift+Alt`.
        modifiers: Option<String>,
        /// Click at `x,y` from the element's top left corner.
        position: Option<String>,
    }

    /// Click at a point of the viewport.
    struct MouseClick {
        /// CSS pixels from the left.
        x: f64,
        /// CSS pixels from the top.
        y: f64,
        /// The mouse button (default left).
        button: Option<Button>,
        /// How many clicks: 2 is a double click (default 1).
        click_count: Option<u32>,
        /// Also give the XPath of the element there.
        return_xpath: Option<bool>,
    }
}

results! {
    /// The result of a click.
    struct Clicked: Effects {
        /// Always true.
        clicked: bool,
        ;
        /// The XPath of the element under the pointer.
        xpath?: String,
    }
}

pub(crate) async fn click(turn: &mut Turn<'_>, call: Click) -> Result<Clicked> {
    let mut press = press(call.button, call.click_count)?;
    if let Some(held) = &call.modifiers {
        press.held = turn.page()?.modifiers(held).await?;
    }
    let position = call.position.map(|given| numbers("position", &given, "x,y")).transpose()?;
    let (target, page) = (Target::parse(&call.selector)?, turn.page()?);
    let handle = page.click_target(&target, position.map(|[x, y]| Point { x, y }), press).await?;
    page.notes.extend(page.landing.take().map(|child| format!("the click landed on {child}")));
    Ok(Clicked {
        clicked: true,
        xpath: None,
        effects: turn.report(Via::Mouse, Some(handle.document)).await?,
    })
}

pub(crate) async fn mouse_click(turn: &mut Turn<'_>, call: MouseClick) -> Result<Clicked> {
    let (press, at) = (press(call.button, call.click_count)?, Point { x: call.x, y: call.y });
    let page = turn.page()?;
    let (handle, xpath) = under(page, at, call.return_xpath).await?;
    let expected = page.expect_near(handle, InputKind::Pointer).await?;
    page.enter_frame(handle.document, at).await?;
    page.deliver(expected, mouse::clicking(at, press), Then::Report).await?;
    Ok(Clicked {
        clicked: true,
        xpath,
        effects: turn.report(Via::Mouse, Some(handle.document)).await?,
    })
}

pub(super) fn press(button: Option<Button>, count: Option<u32>) -> Result<Press> {
    Ok(Press {
        button: button.unwrap_or(Button::Left),
        count: bounded("clickCount", count, 1, 1..=10)?,
        ..Press::default()
    })
}
