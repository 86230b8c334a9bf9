//! `screenshot --annotate`: which refs a picture shows, and where.

use std::collections::HashMap;

use tabhand_driver::page::script::{self, Rectangle};
use tabhand_snapshot::line;

use crate::commands::prelude::*;

/// More labels than this hide the picture.
const MOST: usize = 500;

results! {
    /// A ref on a screenshot. Its box is in CSS pixels from the picture's top left corner.
    struct Annotation {
        /// Such as `@e2`.
        r#ref: String,
        /// Its line in a snapshot, shortened.
        text: String,
        /// Its left edge.
        x: f64,
        /// Its top edge.
        y: f64,
        /// Its width.
        width: f64,
        /// Its height.
        height: f64,
    }
}

/// The refs that show in `part` of the viewport's plane, in document order, placed within `part`.
pub(super) async fn annotations(page: &mut Page, part: Rectangle) -> Result<Vec<Annotation>> {
    page.sync().await?;
    let items = &page.tree.items;
    let mut wanted: HashMap<u32, Vec<u32>> = HashMap::new();
    for item in items.iter().filter(|item| item.node.r#ref.is_some()) {
        wanted.entry(item.handle.document).or_default().push(item.handle.element);
    }
    let mut boxes = HashMap::new();
    for (document, elements) in wanted {
        let mut window = Some(part);
        for owner in page.owners(document) {
            let frame = shown(page, owner.document, &[owner.element]).await?.pop().flatten();
            window = window.zip(frame).and_then(|(window, frame)| overlap(window, frame));
        }
        let Some(window) = window else { continue };
        for (own, element) in shown(page, document, &elements).await?.into_iter().zip(elements) {
            boxes.insert(Handle { document, element }, own.and_then(|own| overlap(own, window)));
        }
    }
    let placed = items.iter().filter_map(|item| {
        let (r#ref, own) = item.node.r#ref.clone().zip(*boxes.get(&item.handle)?)?;
        Some(Annotation {
            r#ref,
            text: line::brief(&item.node),
            x: (own.x - part.x).round(),
            y: (own.y - part.y).round(),
            width: own.width.round(),
            height: own.height.round(),
        })
    });
    Ok(placed.take(MOST).collect())
}

/// The part of each element that isn't clipped or covered, in the tab's viewport.
async fn shown(page: &Page, document: u32, elements: &[u32]) -> Result<Vec<Option<Rectangle>>> {
    if page.is_stalled(document) {
        return Ok(Vec::new());
    }
    let origin = page.origin(document).await?;
    let boxes: Vec<Option<Rectangle>> = page.call(document, script::shown_boxes(elements)).await?;
    Ok(boxes.into_iter().map(|own| Some(own?.from(&origin))).collect())
}

fn overlap(a: Rectangle, b: Rectangle) -> Option<Rectangle> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let width = (a.x + a.width).min(b.x + b.width) - x;
    let height = (a.y + a.height).min(b.y + b.height) - y;
    (width >= 1.0 && height >= 1.0).then_some(Rectangle { x, y, width, height })
}
