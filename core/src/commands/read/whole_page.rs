//! `screenshot --full-page`: getting all of the page drawn, and saying what isn't.

use tabhand_driver::page::{
    inspect::inspect,
    script::{self, ScrollingBox},
};
use tabhand_snapshot::line::count;

use crate::commands::prelude::*;

/// How long images get to arrive once the page has asked for them.
const IMAGES: Duration = Duration::from_secs(3);
/// The part of the viewport that a box must fill to be taken for the page.
const MAIN_SHARE: f64 = 0.25;
/// How many boxes that hide content a result names.
const LISTED: usize = 5;

/// A box that scrolls, and the document that it is in.
type Scroller = (u32, ScrollingBox);

/// Loads what is lazy from `top` to `bottom`, and unfolds the box that the page scrolls in so far
/// as `bottom` allows. Gives a line for each thing that a picture would still lack.
pub(super) async fn unfold(turn: &mut Turn<'_>, top: f64, bottom: f64) -> Result<Vec<String>> {
    let page = turn.page()?;
    let (width, height) = page.call_main(script::viewport_size()).await?;
    let (width, height) = (f64::from(width), f64::from(height));
    let (own, boxes) = scrollers(page).await?;
    let length = height + own.as_ref().map_or(0.0, |own| own.hidden);
    let area = |(_, it): &&Scroller| it.width * it.height;
    // Another process draws only as much of its frame as is in the viewport.
    let main = boxes
        .iter()
        .filter(|(document, _)| !page.is_remote(*document))
        .max_by(|a, b| area(a).total_cmp(&area(b)))
        .filter(|it| area(it) >= MAIN_SHARE * width * height && length < 2.0 * height)
        .map(|(document, it)| Handle { document: *document, element: it.id });
    let page_box = own.map(|own| Handle { document: page.main, element: own.id });
    let mut swept = false;
    for scroller in main.into_iter().chain(page_box) {
        page.call_on(scroller, script::sweep(top, bottom)).await?;
        swept = true;
    }
    if swept {
        turn.settle(None).await?;
    }
    let page = turn.page()?;
    let mut loading = await_images(page).await?;
    let mut missing = Vec::new();
    if let Some(main) = main {
        let (_, boxes) = scrollers(page).await?;
        let now =
            boxes.iter().find(|(document, it)| (*document, it.id) == (main.document, main.element));
        if let Some((_, it)) = now {
            let extra = it.hidden.min(bottom - length).max(0.0);
            let inner = (!it.is_page).then_some(main);
            for element in inner.into_iter().chain(page.owners(main.document)) {
                page.call_on(element, script::unfold(extra)).await?;
            }
            if loading == 0 {
                loading = await_images(page).await?;
            }
            let blank = page.call_on(main, script::blank_height()).await?;
            if blank > it.height {
                let name = page.name(main);
                missing.push(format!(
                    "the last {blank:.0} px of {name} are blank: it may draw only the rows in view"
                ));
            }
        }
    }
    if loading > 0 {
        missing.push(format!("{} that had not loaded", count(loading, "image")));
    }
    let (_, mut boxes) = scrollers(page).await?;
    boxes.sort_by(|a, b| b.1.hidden.total_cmp(&a.1.hidden));
    for (document, it) in boxes.iter().take(LISTED) {
        let frame = page.owners(*document).first().copied().filter(|_| it.is_page);
        let name = page.name(frame.unwrap_or(Handle { document: *document, element: it.id }));
        missing.push(format!("{:.0} px that are scrolled out of {name}", it.hidden));
    }
    if boxes.len() > LISTED {
        missing.push(format!("what is scrolled out of {} more", boxes.len() - LISTED));
    }
    missing.extend(undrawn_frames(page, height).await?);
    Ok(missing)
}

/// A line for each frame from another site that reaches out of a viewport of this `height`.
async fn undrawn_frames(page: &mut Page, height: f64) -> Result<Vec<String>> {
    let remote = documents(page).into_iter().filter(|document| page.is_remote(*document));
    let mut frames: Vec<_> = remote.filter_map(|it| page.owners(it).last().copied()).collect();
    frames.sort_by_key(|frame| frame.element);
    frames.dedup();
    let mut lines = Vec::new();
    for frame in frames {
        let Some(it) = page.link.outlived(inspect(page, frame).await)? else { continue };
        let is_outside = it.r#box.y < 0.0 || it.r#box.y + it.r#box.height > height;
        if it.visible && is_outside && it.r#box.height > 1.0 && lines.len() < LISTED {
            let name = page.name(frame);
            lines.push(format!("what is out of view of {name}, which is from another site"));
        }
    }
    Ok(lines)
}

/// Undoes [`unfold`].
pub(super) async fn fold_back(page: &Page) -> Result<()> {
    for document in documents(page) {
        page.link.outlived(page.call(document, script::fold_back()).await)?;
    }
    Ok(())
}

/// The top document's own box if that scrolls, and every other box that does.
async fn scrollers(page: &mut Page) -> Result<(Option<ScrollingBox>, Vec<Scroller>)> {
    page.sync().await?;
    let (mut own, mut others) = (None, Vec::new());
    for document in documents(page) {
        let boxes = page.link.outlived(page.call(document, script::scrolling_boxes()).await)?;
        for it in boxes.into_iter().flatten() {
            match it.is_page && document == page.main {
                true => own = Some(it),
                false => others.push((document, it)),
            }
        }
    }
    Ok((own, others))
}

/// Waits for the images that are loading, and gives how many still are.
async fn await_images(page: &Page) -> Result<usize> {
    let limit = page.link.now() + IMAGES;
    loop {
        let mut loading = 0;
        for document in documents(page) {
            let own = page.link.outlived(page.call(document, script::loading_images()).await)?;
            loading += own.unwrap_or(0);
        }
        if loading == 0 || page.link.now() >= limit {
            return Ok(loading);
        }
        page.link.pause(POLL).await?;
    }
}

fn documents(page: &Page) -> Vec<u32> {
    page.documents.keys().copied().filter(|document| !page.is_stalled(*document)).collect()
}
