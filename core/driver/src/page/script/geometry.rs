//! Places in a viewport, in CSS pixels, and what is drawn at them on a screenshot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A point in CSS pixels from a viewport's top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "(f64, f64)", into = "(f64, f64)")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for (f64, f64) {
    fn from(Point { x, y }: Point) -> Self {
        (x, y)
    }
}

/// A box in a viewport.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    /// A frame's rectangle in the tab's viewport.
    pub fn from(self, &FrameOrigin { x, y, scale }: &FrameOrigin) -> Self {
        let (width, height) = (self.width * scale, self.height * scale);
        Self { x: x + self.x * scale, y: y + self.y * scale, width, height }
    }
}

/// Where a frame's viewport starts in the one around it, and how much it is scaled.
#[derive(Deserialize, JsonSchema)]
pub struct FrameOrigin {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

/// A box to outline on a screenshot, and the ref to label it with.
#[derive(Serialize, JsonSchema)]
pub struct RefMark {
    pub r#ref: String,
    #[serde(flatten)]
    pub r#box: Rectangle,
}

/// A box that scrolls up and down.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScrollingBox {
    pub id: u32,
    /// Whether it is the document's own.
    pub is_page: bool,
    pub width: f64,
    pub height: f64,
    /// The height of the content that it doesn't show.
    pub hidden: f64,
}

/// How to encode a picture.
#[derive(Serialize, JsonSchema)]
pub struct PictureFormat {
    /// A MIME type.
    pub r#type: String,
    /// From 0 to 1.
    pub quality: f64,
}
