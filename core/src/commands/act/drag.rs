//! `drag` and `mouse drag`.

use tabhand_driver::page::{
    inspect::{rectangle, under},
    mouse::{self, Button, Press},
    script::{self, InputKind},
};

use super::click::press;
use crate::commands::prelude::*;

/// Far enough for the browser and for libraries to take a press for the start of a drag.
const NUDGE: f64 = 6.0;
/// A list that sorts by dragging makes room only once the pointer is past an item's middle.
const PAST: f64 = 2.0;
/// In CSS pixels, each way.
const FARTHEST: f64 = 100_000.0;

definitions! {
    /// Drag one element onto another, or by a distance.
    struct Drag {
        /// What to drag: a ref, path, `role=`, `text=`, XPath or CSS selector.
        from: String,
        /// Where to drop it.
        to: Option<String>,
        /// Instead, how far to drag it: `dx,dy` in CSS pixels, right and down.
        by: Option<String>,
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

pub(crate) fn check_drag(call: &Drag) -> Result<()> {
    match (&call.to, &call.by) {
        (None, None) => Err(usage("drag", "say where: give `to` or `by`")),
        (Some(_), Some(_)) => Err(usage("drag", "`to` and `by` exclude each other")),
        _ => Ok(()),
    }
}

pub(crate) async fn drag(turn: &mut Turn<'_>, call: Drag) -> Result<Dragged> {
    let steps = steps(call.steps)?;
    let Some(to) = &call.to else {
        return drag_by(turn, &call.from, call.by.as_deref().unwrap_or_default(), steps).await;
    };
    let to = Target::parse(to)?;
    let (page, source) = turn.locate(&call.from).await?;
    let destination = page.locate(&to).await?;
    // Nothing is picked up unless it can be put down.
    page.aim(destination, Aim::Hover).await?;
    let from = page.aim(source, Aim::Press(None)).await?;
    page.enter_frame(source.document, from).await?;
    let in_view = match page.point_in_view(destination).await? {
        Some(point) => Some(middle_under(page, source, destination).await?.unwrap_or(point)),
        None => None,
    };
    let reorders = source.document == destination.document
        && page.call_on(source, script::is_alike(destination.element, 4.0 * PAST)).await?;
    let link = page.link.clone();
    page.call(destination.document, script::take_drop()).await?;
    let expected = page.expect_on(source, InputKind::Press).await?;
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
    page.confirm(expected).await?;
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

/// The destination's middle, if what covers it is the source, which is about to move.
async fn middle_under(
    page: &mut Page,
    source: Handle,
    destination: Handle,
) -> Result<Option<Point>> {
    let (over, under) = (rectangle(page, source).await?, rectangle(page, destination).await?);
    let middle = Point { x: under.x + under.width / 2.0, y: under.y + under.height / 2.0 };
    let covers = (over.x..over.x + over.width).contains(&middle.x)
        && (over.y..over.y + over.height).contains(&middle.y)
        && over.width * over.height < under.width * under.height;
    Ok(covers.then_some(middle))
}

async fn drag_by(turn: &mut Turn<'_>, source: &str, by: &str, steps: u32) -> Result<Dragged> {
    let [dx, dy] = numbers("by", by, "dx,dy")?;
    if dx.abs().max(dy.abs()) > FARTHEST {
        let message = format!("a drag may go {FARTHEST} pixels each way at most");
        return Err(Error::new(Code::LimitExceeded, message));
    }
    let (page, source) = turn.locate(source).await?;
    let from = page.aim(source, Aim::Press(None)).await?;
    page.enter_frame(source.document, from).await?;
    let along = |part: f64| Point { x: from.x + dx * part, y: from.y + dy * part };
    let gesture = async {
        let mut drag = mouse::Drag::start(&page.link, from, Press::default()).await?;
        // Many libraries measure from the move that starts the drag, so that one is short.
        drag.glide(along((NUDGE / dx.hypot(dy)).min(1.0)), 3, milliseconds(None)).await?;
        drag.glide(along(1.0), steps, milliseconds(None)).await?;
        drag.finish(page, source.document).await
    };
    page.link.outlived(gesture.await)?;
    let effects = turn.report(Via::Mouse, Some(source.document)).await?;
    Ok(Dragged { dragged: true, effects, ..Dragged::default() })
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
    let expected = page.expect_near(source, InputKind::Pointer).await?;
    let gesture = async {
        let mut drag = mouse::Drag::start(&page.link, from, press).await?;
        drag.glide(to, steps, milliseconds(call.delay)).await?;
        drag.finish(page, source.document).await
    };
    page.link.outlived(gesture.await)?;
    page.confirm(expected).await?;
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
