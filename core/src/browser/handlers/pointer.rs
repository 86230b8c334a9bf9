//! `click`, `hover` and `drag`, by element and by point.

use serde_json::json;
use tabhand_base::Result;
use tabhand_driver::page::{
    Aim, Modifiers, Page, Point, Target,
    mouse::{self, Button, Press},
};
use tabhand_snapshot::dom::Handle;

use super::{bounded, milliseconds, numbers};
use crate::{
    browser::Turn,
    command::{
        act::{Click, Drag, Hover, MouseClick, MouseDrag, MouseHover},
        results::{Clicked, Dragged, Hovered, Via},
    },
};

/// Far enough for the browser and for libraries to take a press for the start of a drag.
const NUDGE: f64 = 6.0;
/// A list that sorts by dragging makes room only once the pointer is past an item's middle.
const PAST: f64 = 2.0;

pub(crate) async fn click(turn: &mut Turn<'_>, call: Click) -> Result<Clicked> {
    let mut press = press(call.button, call.click_count)?;
    press.held = call.modifiers.as_deref().map(Modifiers::parse).transpose()?.unwrap_or_default();
    let position = call.position.map(|given| numbers("position", &given, "x,y")).transpose()?;
    let (page, handle) = turn.locate(&call.selector).await?;
    page.click(handle, position.map(|[x, y]| Point { x, y }), press).await?;
    Ok(Clicked {
        clicked: true,
        xpath: None,
        effects: turn.report(Via::Mouse, Some(handle.document)).await?,
    })
}

pub(crate) async fn hover(turn: &mut Turn<'_>, call: Hover) -> Result<Hovered> {
    let (page, handle) = turn.locate(&call.selector).await?;
    let at = page.aim(handle, Aim::Hover).await?;
    page.link.outlived(page.enter_frame(handle.document, at).await)?;
    page.link.outlived(mouse::move_to(&page.link, at).await)?;
    Ok(Hovered {
        hovered: true,
        xpath: None,
        effects: turn.report(Via::Mouse, Some(handle.document)).await?,
    })
}

pub(crate) async fn mouse_click(turn: &mut Turn<'_>, call: MouseClick) -> Result<Clicked> {
    let (press, at) = (press(call.button, call.click_count)?, Point { x: call.x, y: call.y });
    let page = turn.page()?;
    let (handle, xpath) = under(page, at, call.return_xpath).await?;
    page.enter_frame(handle.document, at).await?;
    page.link.outlived(mouse::click(&page.link, at, press).await)?;
    Ok(Clicked {
        clicked: true,
        xpath,
        effects: turn.report(Via::Mouse, Some(handle.document)).await?,
    })
}

pub(crate) async fn mouse_hover(turn: &mut Turn<'_>, call: MouseHover) -> Result<Hovered> {
    let at = Point { x: call.x, y: call.y };
    let page = turn.page()?;
    let (handle, xpath) = under(page, at, call.return_xpath).await?;
    page.link.outlived(mouse::move_to(&page.link, at).await)?;
    Ok(Hovered {
        hovered: true,
        xpath,
        effects: turn.report(Via::Mouse, Some(handle.document)).await?,
    })
}

pub(crate) async fn drag(turn: &mut Turn<'_>, call: Drag) -> Result<Dragged> {
    let steps = steps(call.steps)?;
    let to = Target::parse(&call.to)?;
    let (page, source) = turn.locate(&call.from).await?;
    let destination = page.locate(&to).await?;
    // Nothing is picked up unless it can be put down.
    page.aim(destination, Aim::Hover).await?;
    let from = page.aim(source, Aim::Press(None)).await?;
    page.enter_frame(source.document, from).await?;
    let in_sight = page.glimpse(destination).await?;
    let reorders = source.document == destination.document
        && page.call_on(source, "isAlike", json!([destination.element, 4.0 * PAST])).await?;
    let link = page.link.clone();
    page.call::<bool>(destination.document, "takeDrop", json!([])).await?;
    let gesture = async {
        let mut drag = mouse::Drag::start(&link, from, Press::default()).await?;
        let to = match in_sight {
            Some(to) => to,
            None => {
                drag.glide(Point { x: from.x + NUDGE, y: from.y + NUDGE }, 2, milliseconds(None))
                    .await?;
                page.aim(destination, Aim::Hover).await?
            }
        };
        let past = |from: f64, to: f64| match to - from {
            way if reorders && way.abs() > NUDGE => to + PAST.copysign(way),
            _ => to,
        };
        let to = Point { x: past(from.x, to.x), y: past(from.y, to.y) };
        drag.glide(to, steps, milliseconds(None)).await?;
        drag.finish(page, destination.document).await
    };
    let native = link.outlived(gesture.await)? == Some(true);
    let settled = turn.settle(Some(source.document)).await?;
    if native && turn.current_is_open() {
        let asked = turn.any_page()?.call(destination.document, "takeDrop", json!([]));
        if link.afterwards(asked).await? == Some(false) {
            turn.notes.push("the page did not take the drop there".to_owned());
        }
    }
    Ok(Dragged {
        dragged: true,
        effects: turn.look(Via::Mouse, settled).await?,
        ..Dragged::default()
    })
}

pub(crate) async fn mouse_drag(turn: &mut Turn<'_>, call: MouseDrag) -> Result<Dragged> {
    let (press, steps) = (press(call.button, None)?, steps(call.steps)?);
    let (from, to) =
        (Point { x: call.from_x, y: call.from_y }, Point { x: call.to_x, y: call.to_y });
    let page = turn.page()?;
    let (source, from_xpath) = under(page, from, call.return_xpath).await?;
    // A drag may end outside the viewport, as when a slider is pulled all the way.
    let to_xpath = if call.return_xpath == Some(true) {
        under(page, to, call.return_xpath).await?.1
    } else {
        None
    };
    page.enter_frame(source.document, from).await?;
    let gesture = async {
        let mut drag = mouse::Drag::start(&page.link, from, press).await?;
        drag.glide(to, steps, milliseconds(call.delay)).await?;
        drag.finish(page, source.document).await
    };
    page.link.outlived(gesture.await)?;
    Ok(Dragged {
        dragged: true,
        from_xpath,
        to_xpath,
        effects: turn.report(Via::Mouse, Some(source.document)).await?,
    })
}

/// The element at a point, which must be in the viewport, and its XPath if that is wanted.
pub(super) async fn under(
    page: &mut Page,
    at: Point,
    xpath: Option<bool>,
) -> Result<(Handle, Option<String>)> {
    let handle = page.element_at(at).await?;
    if xpath != Some(true) {
        return Ok((handle, None));
    }
    let mut path = String::new();
    for step in [handle].into_iter().chain(page.owners(handle.document)) {
        path.insert_str(0, &page.call_on::<String>(step, "xpathOf", json!([])).await?);
    }
    Ok((handle, Some(path)))
}

fn press(button: Option<Button>, count: Option<u32>) -> Result<Press> {
    Ok(Press {
        button: button.unwrap_or(Button::Left),
        count: bounded("clickCount", count, 1, 1..=10)?,
        ..Press::default()
    })
}

fn steps(given: Option<u32>) -> Result<u32> {
    bounded("steps", given, 10, 1..=1000)
}
