//! `drag` and `mouse drag`.

use tabhand_driver::page::{
    inspect::under,
    mouse::{self, Button, Press},
    script,
};

use super::click::press;
use crate::commands::prelude::*;

/// Far enough for the browser and for libraries to take a press for the start of a drag.
const NUDGE: f64 = 6.0;
/// A list that sorts by dragging makes room only once the pointer is past an item's middle.
const PAST: f64 = 2.0;

definitions! {
    /// Drag one element onto another.
    struct Drag {
        /// What to drag: a ref, path, `role=`, `text=`, XPath or CSS selector.
        from: String,
        /// Where to drop it.
        to: String,
        /// How many pointer moves to make (default 10).
        steps: Option<u32>,
    }

    /// Drag from one point of the viewport to another.
    struct MouseDrag {
        /// The start, in CSS pixels from the left.
        from_x: f64,
        /// The start, in CSS pixels from the top.
        from_y: f64,
        /// The end, in CSS pixels from the left.
        to_x: f64,
        /// The end, in CSS pixels from the top.
        to_y: f64,
        /// The mouse button (default left).
        button: Option<Button>,
        /// How many pointer moves to make (default 10).
        steps: Option<u32>,
        /// Milliseconds between moves.
        delay: Option<u32>,
        /// Also give the XPath of the elements at both ends.
        return_xpath: Option<bool>,
    }
}

results! {
    /// The result of a drag.
    struct Dragged: Effects {
        /// Always true.
        dragged: bool,
        ;
        /// The XPath of the element at the start.
        from_xpath?: String,
        /// The XPath of the element at the end.
        to_xpath?: String,
    }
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
    let in_view = page.point_in_view(destination).await?;
    let reorders = source.document == destination.document
        && page.call_on(source, script::is_alike(destination.element, 4.0 * PAST)).await?;
    let link = page.link.clone();
    page.call(destination.document, script::take_drop()).await?;
    let gesture = async {
        let mut drag = mouse::Drag::start(&link, from, Press::default()).await?;
        let to = match in_view {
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
        let asked = turn.any_page()?.call(destination.document, script::take_drop());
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

fn steps(given: Option<u32>) -> Result<u32> {
    bounded("steps", given, 10, 1..=1000)
}

pub(crate) fn drag_time(call: &Drag, limits: &Limits) -> Duration {
    limits.pacing(call.steps.unwrap_or(10) as usize, None)
}

pub(crate) fn mouse_drag_time(call: &MouseDrag, limits: &Limits) -> Duration {
    limits.pacing(call.steps.unwrap_or(10) as usize, call.delay)
}
