//! The arguments and replies of aiming, clicking and scrolling.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Point;

/// What an element must be like to take the input, and where to aim in it.
#[derive(Serialize, JsonSchema)]
pub struct AimOptions {
    /// Which alignment to scroll to first, if any.
    pub scroll: Option<u32>,
    /// Whether a disabled element is refused.
    pub enabled: bool,
    /// Whether the input will be keys, which a field's own icon or placeholder can't block.
    pub keys: bool,
    /// Whether a moving element is refused.
    pub still: bool,
    /// A point in the element, in place of the best one.
    pub position: Option<Point>,
}

/// The points that reach an element, or why there are none.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AimResult {
    /// Best first.
    pub points: Vec<Point>,
    pub problem: Option<AimProblem>,
    /// The element that covers it.
    pub by: u32,
    /// Where the pointer rests on another element that has arrived under it.
    pub resting: Option<Point>,
    /// The document that `points` and `by` belong to. The driver fills it in.
    #[serde(skip)]
    pub document: u32,
}

/// Why an element can't take input.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AimProblem {
    Hidden,
    /// It is an option of a closed drop-down.
    Option,
    Disabled,
    Inert,
    Moving,
    /// It has `pointer-events: none`.
    Untouchable,
    Covered,
    /// No part of it is in the viewport.
    Outside,
}

/// How a guarded click went.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ClickOutcome {
    Landed,
    /// The press or the release was on another element.
    Missed,
    /// The element was disabled between the press and the release.
    Disabled,
    /// The page replaced the element between the press and the release.
    Rebuilt,
    /// The document has not heard of the press.
    Unheard,
}

/// The events that show that input arrived.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum InputKind {
    /// Any from the mouse.
    Pointer,
    /// A mouse button going down.
    Press,
    /// A key going down, or text.
    Keys,
}

/// The last event of some input.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct InputEnd {
    /// Its type in the page.
    pub event: &'static str,
    /// How many events of that type the input has.
    pub count: usize,
}

/// What has become of input.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "outcome", rename_all = "lowercase")]
pub enum Arrival {
    Arrived,
    Elsewhere { id: u32 },
    Nowhere,
}

/// The direction of a scroll.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
}

/// A box to scroll.
#[derive(Deserialize, JsonSchema)]
pub struct ScrollPlan {
    pub id: u32,
    /// How many pixels it can still move that way.
    pub room: f64,
    /// Its visible length along the axis.
    pub size: f64,
    /// Where the wheel would move it and no other box.
    pub points: Vec<Point>,
}

/// How far a scroll went.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScrollMovement {
    pub x: i64,
    pub y: i64,
    /// Whether any box there scrolls along the axis.
    pub scrollable: bool,
    pub at_end: bool,
    /// Whether the document runs no scripts, and so could not wait for the boxes to rest.
    pub timeless: bool,
}
