//! Asking about one element: its state, its box, and where its addresses lead.

use std::collections::HashMap;

use tabhand_base::Result;
use tabhand_snapshot::dom::Handle;

use super::{
    Page, Point,
    script::{self, Inspection, Rectangle},
};

pub async fn inspect(page: &Page, handle: Handle) -> Result<Inspection> {
    let mut inspection: Inspection = page.call_on(handle, script::inspect()).await?;
    for owner in page.owners(handle.document) {
        inspection.visible &= page.call_on(owner, script::inspect()).await?.visible;
    }
    Ok(inspection)
}

/// The element's box in the tab's viewport.
pub async fn rectangle(page: &mut Page, handle: Handle) -> Result<Rectangle> {
    let Inspection { visible, r#box: own, .. } = inspect(page, handle).await?;
    if !visible && own.width + own.height == 0.0 {
        return Err(page.refuse(handle, "is not visible, so it has no box").await);
    }
    Ok(own.from(&page.origin(handle.document).await?))
}

/// Each address as its own document resolves it.
pub async fn absolute(
    page: &Page,
    addresses: Vec<(Handle, String)>,
) -> Result<HashMap<Handle, String>> {
    let mut resolved = HashMap::new();
    for group in addresses.chunk_by(|a, b| a.0.document == b.0.document) {
        let (handles, given): (Vec<Handle>, Vec<&str>) =
            group.iter().map(|(handle, given)| (*handle, given.as_str())).unzip();
        let urls: Vec<String> =
            page.call(handles[0].document, script::absolute_urls(&given)).await?;
        resolved.extend(handles.into_iter().zip(urls));
    }
    Ok(resolved)
}

/// The element at a point, which must be in the viewport, and its XPath if that is wanted.
pub async fn under(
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
        path.insert_str(0, &page.call_on(step, script::xpath_of()).await?);
    }
    Ok((handle, Some(path)))
}
