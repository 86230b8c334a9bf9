//! `scroll` and `mouse scroll`.

use tabhand_driver::page::{
    arrival::Expected,
    inspect::{rectangle, under},
    mouse,
    script::{self, Axis, InputKind, Message, ScrollMovement, ScrollPlan},
};

use crate::commands::prelude::*;

/// A default scroll leaves this much of the old view, so that nothing is skipped.
const STRIDE: f64 = 0.85;

definitions! {
    /// Scroll the page or a box in it, and say how far it moved.
    struct Scroll {
        /// Which way. `top` and `bottom` go all the way; `to` brings the element into view.
        direction: Direction,
        /// The box, or something in it (default: the page, else its largest box that scrolls).
        selector: Option<String>,
        /// How far, in pixels (default: most of the box's size).
        by: Option<u32>,
    }

    /// Turn the wheel at a point of the viewport.
    struct MouseScroll {
        /// CSS pixels from the left.
        x: f64,
        /// CSS pixels from the top.
        y: f64,
        /// Pixels to the right.
        delta_x: f64,
        /// Pixels down.
        delta_y: f64,
        /// Also give the XPath of the element there.
        return_xpath: Option<bool>,
    }
}

choices! {
    enum Direction { Up, Down, Left, Right, Top, Bottom, To }
}

results! {
    /// The result of a scroll.
    struct Scrolled: Effects {
        /// Whether anything moved.
        scrolled: bool,
        /// Pixels moved to the right.
        delta_x: i64,
        /// Pixels moved down.
        delta_y: i64,
        /// Whether it can go no further that way.
        at_end: bool,
        ;
        /// The XPath of the element under the pointer.
        xpath?: String,
    }
}

pub(crate) async fn scroll(turn: &mut Turn<'_>, call: Scroll) -> Result<Scrolled> {
    if call.selector.as_ref().is_some_and(|selector| selector.parse::<f64>().is_ok()) {
        return Err(usage("scroll", "give the distance with `--by`"));
    }
    let (across, sign) = match call.direction {
        Direction::Up | Direction::Top => (false, -1.0),
        Direction::Down | Direction::Bottom => (false, 1.0),
        Direction::Left => (true, -1.0),
        Direction::Right => (true, 1.0),
        Direction::To => return scroll_to(turn, call.selector.as_deref()).await,
    };
    let axis = if across { Axis::X } else { Axis::Y };
    let target = call.selector.as_deref().map(Target::parse).transpose()?;
    let page = turn.page()?;
    let (mut named, mut planned) = (None, None);
    if let Some(target) = &target {
        let (handle, plan) =
            page.locate_and(target, script::plan_scroll_around(axis, sign)).await?;
        (named, planned) = (Some(handle), plan.flatten().map(|plan| (handle.document, plan)));
    }
    if planned.is_none() {
        page.sync().await?;
        planned = plan(page, named, axis, sign).await?;
    }
    let Some((document, plan)) = planned else {
        return finish(
            turn,
            Via::None,
            None,
            ScrollMovement { at_end: true, ..ScrollMovement::default() },
        )
        .await;
    };
    let wanted = match call.direction {
        Direction::Top | Direction::Bottom => plan.room + 1.0,
        _ => call.by.map_or((plan.size * STRIDE).round(), f64::from),
    };
    // No more than there is room for, or the rest would move the box around it.
    let distance = sign * wanted.min(plan.room + 1.0);
    let delta = if across { (distance, 0.0) } else { (0.0, distance) };
    let scroller = Handle { document, element: plan.id };
    let following = script::follow_scroll(delta.0, delta.1, true);
    let (via, movement) = match page.reachable(document, plan.points).await? {
        Some(at) if plan.room != 0.0 => {
            page.enter_frame(document, at).await?;
            let wheel = mouse::wheeling(at, delta);
            let given = page.give(document, wheel, following.clone(), Then::Report).await?;
            let movement = at_rest(page, document, following, given.answer).await?;
            if movement.is_some_and(is_still) {
                page.confirm(Expected::in_document(document)).await?;
            }
            (Via::Wheel, movement)
        }
        _ => {
            let via = if plan.room == 0.0 { Via::None } else { Via::Script };
            if via == Via::Script {
                page.call_on(scroller, script::scroll_by_script(delta.0, delta.1)).await?;
            }
            (via, page.link.afterwards(page.call(document, following)).await?)
        }
    };
    finish(turn, via, Some(document), movement.unwrap_or_default()).await
}

pub(crate) async fn mouse_scroll(turn: &mut Turn<'_>, call: MouseScroll) -> Result<Scrolled> {
    let (at, delta) = (Point { x: call.x, y: call.y }, (call.delta_x, call.delta_y));
    if delta.0.abs().max(delta.1.abs()) > 1e8 {
        return Err(Error::new(Code::InvalidInput, "a wheel may turn by 100000000 pixels at most"));
    }
    let page = turn.page()?;
    let (handle, xpath) = under(page, at, call.return_xpath).await?;
    let chain: Vec<_> = [handle].into_iter().chain(page.owners(handle.document)).collect();
    for &inner in &chain {
        page.call_on(inner, script::mark_scroll()).await?;
    }
    let expected = page.expect_near(handle, InputKind::Pointer).await?;
    page.enter_frame(handle.document, at).await?;
    page.link.outlived(page.link.call_all(mouse::wheeling(at, delta)).await)?;
    let mut movement = ScrollMovement { at_end: true, ..ScrollMovement::default() };
    // What a frame has no room for goes to the document around it.
    for inner in chain {
        let following = script::follow_scroll(delta.0, delta.1, false);
        let own = page.link.afterwards(page.call(inner.document, following.clone())).await?;
        let own = at_rest(page, inner.document, following, own).await?.unwrap_or_default();
        movement = ScrollMovement { scrollable: own.scrollable || movement.scrollable, ..own };
        if (own.x, own.y) != (0, 0) {
            break;
        }
    }
    if is_still(movement) {
        page.confirm(expected).await?;
    }
    Ok(Scrolled { xpath, ..finish(turn, Via::Wheel, Some(handle.document), movement).await? })
}

/// Whether nothing moved, which is when the wheel may not have arrived.
fn is_still(movement: ScrollMovement) -> bool {
    (movement.x, movement.y) == (0, 0)
}

async fn scroll_to(turn: &mut Turn<'_>, selector: Option<&str>) -> Result<Scrolled> {
    let (page, handle) =
        turn.locate(selector.ok_or_else(|| usage("scroll", "`to` needs a selector"))?).await?;
    let before = rectangle(page, handle).await?;
    page.call_on(handle, script::bring_into_view()).await?;
    // It only has to be in view, so a cover is no failure.
    if !page.owners(handle.document).is_empty() {
        let _ = page.aim(handle, Aim::Hover).await;
    }
    let after = rectangle(page, handle).await?;
    let (x, y) = ((before.x - after.x).round() as i64, (before.y - after.y).round() as i64);
    finish(
        turn,
        Via::Script,
        Some(handle.document),
        ScrollMovement { x, y, scrollable: true, ..ScrollMovement::default() },
    )
    .await
}

/// The box to scroll: the nearest around `named`, in its frame or further out; or with no name,
/// the page's main one, which may be in a frame.
async fn plan(
    page: &Page,
    named: Option<Handle>,
    axis: Axis,
    sign: f64,
) -> Result<Option<(u32, ScrollPlan)>> {
    let mut places: Vec<(u32, Option<u32>)> = Vec::new();
    match named {
        Some(handle) => {
            places.extend(page.content_of(handle).map(|inner| (inner, None)));
            let outwards = [handle].into_iter().chain(page.owners(handle.document));
            places.extend(outwards.map(|handle| (handle.document, Some(handle.element))));
        }
        None => {
            let frames = page.tree.items.iter().filter_map(|item| page.content_of(item.handle));
            places.extend([page.main].into_iter().chain(frames).map(|document| (document, None)));
        }
    }
    for (document, element) in places {
        if let Some(plan) = page.call(document, script::plan_scroll(element, axis, sign)).await? {
            return Ok(Some((document, plan)));
        }
    }
    Ok(None)
}

/// The answer to `following`. A document that can't wait for its frames is asked again after some.
async fn at_rest(
    page: &mut Page,
    document: u32,
    following: Message<ScrollMovement>,
    answer: Option<ScrollMovement>,
) -> Result<Option<ScrollMovement>> {
    if !answer.is_some_and(|it| it.timeless) {
        return Ok(answer);
    }
    page.forget_ahead();
    page.link.outlived(page.link.pause(POLL * 2).await)?;
    page.link.afterwards(page.call(document, following)).await
}

async fn finish(
    turn: &mut Turn<'_>,
    via: Via,
    document: Option<u32>,
    movement: ScrollMovement,
) -> Result<Scrolled> {
    let ScrollMovement { x, y, scrollable, at_end, .. } = movement;
    let leg = |pixels: i64, back, on| {
        (pixels != 0).then(|| format!("{} {}px", if pixels < 0 { back } else { on }, pixels.abs()))
    };
    let legs: Vec<_> =
        [leg(y, "up", "down"), leg(x, "left", "right")].into_iter().flatten().collect();
    turn.notes.push(match (legs.is_empty(), scrollable, at_end) {
        (false, _, true) => format!("scrolled {}, to the end", legs.join(" and ")),
        (false, _, false) => format!("scrolled {}", legs.join(" and ")),
        (true, true, true) => "not scrolled: already at the end".to_owned(),
        (true, true, false) => "not scrolled".to_owned(),
        (true, false, _) => "not scrolled: nothing there scrolls that way".to_owned(),
    });
    let effects = turn.report(via, document).await?;
    Ok(Scrolled {
        scrolled: !legs.is_empty(),
        delta_x: x,
        delta_y: y,
        at_end,
        xpath: None,
        effects,
    })
}
