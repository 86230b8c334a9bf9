//! `get` and `is`.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;
use tabhand_base::{Code, Result};
use tabhand_driver::page::{Found, Origin, Page, Target};
use tabhand_snapshot::{
    dom::{El, Handle},
    markdown, plain,
};

use crate::{
    browser::Turn,
    command::{
        params::usage,
        read::{Condition, Get, Is, Property},
        results::Got,
    },
};

/// What `inspect` in `js/query.js` gives.
#[derive(Deserialize)]
pub(super) struct Inspection {
    pub visible: bool,
    pub enabled: bool,
    pub checked: Option<bool>,
    pub radio: bool,
    value: Option<String>,
    pub r#box: Rectangle,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    /// A frame's rectangle in the tab's viewport.
    pub fn from(self, &Origin { x, y, scale }: &Origin) -> Self {
        let (width, height) = (self.width * scale, self.height * scale);
        Self { x: x + self.x * scale, y: y + self.y * scale, width, height }
    }
}

pub(crate) async fn get(turn: &mut Turn<'_>, call: Get) -> Result<Got> {
    let target = call.selector.as_deref().map(Target::parse).transpose()?;
    let page = turn.page()?;
    let mut got = Got::default();
    match (call.what, &target) {
        (Property::Url | Property::Title, Some(_)) => {
            return Err(usage("get", "url and title take no selector"));
        }
        (Property::Url, None) => got.url = Some(page.current().url),
        (Property::Title, None) => got.title = Some(page.call_main("pageTitle", json!([])).await?),
        (Property::Html, None) => got.html = Some(page.call_main("htmlOf", json!([null])).await?),
        (Property::Text, _) => got.text = Some(text(page, target.as_ref()).await?),
        (Property::Markdown, _) => got.markdown = Some(markdown(page, target.as_ref()).await?),
        (_, None) => return Err(usage("get", "that needs a selector")),
        (Property::Count, Some(target)) => {
            got.count = Some(match page.find_all(target).await {
                Err(error) if error.code == Code::NotFound => 0,
                matches => matches?.count,
            });
        }
        (Property::Html, Some(target)) => {
            let handle = page.find(target).await?.handle;
            got.html = Some(page.call_on(handle, "htmlOf", json!([])).await?);
        }
        (Property::Value, Some(target)) => {
            let handle = page.find(target).await?.handle;
            got.value = Some(value(page, handle).await?);
        }
        (Property::Box, Some(target)) => {
            let handle = page.find(target).await?.handle;
            let Rectangle { x, y, width, height } = rectangle(page, handle).await?;
            let round = |number: f64| Some(number.round() as i64);
            (got.x, got.y) = (round(x + width / 2.0), round(y + height / 2.0));
            (got.left, got.top, got.width, got.height) =
                (round(x), round(y), round(width), round(height));
        }
        (Property::Visible, Some(target)) => return check(page, Condition::Visible, target).await,
        (Property::Checked, Some(target)) => return check(page, Condition::Checked, target).await,
    }
    Ok(got)
}

pub(crate) async fn is(turn: &mut Turn<'_>, call: Is) -> Result<Got> {
    let target = Target::parse(&call.selector)?;
    check(turn.page()?, call.check, &target).await
}

async fn check(page: &mut Page, condition: Condition, target: &Target) -> Result<Got> {
    let handle = page.find(target).await?.handle;
    let inspection = inspect(page, handle).await?;
    let mut got = Got::default();
    match condition {
        Condition::Visible => got.visible = Some(inspection.visible),
        Condition::Enabled => got.enabled = Some(inspection.enabled),
        Condition::Checked if inspection.checked.is_none() => {
            return Err(page.refuse(handle, NO_TOGGLE).await);
        }
        Condition::Checked => got.checked = inspection.checked,
    }
    Ok(got)
}

pub(super) const NO_TOGGLE: &str = "is not a checkbox, a radio button or a switch";

pub(super) async fn inspect(page: &Page, handle: Handle) -> Result<Inspection> {
    let mut inspection: Inspection = page.call_on(handle, "inspect", json!([])).await?;
    for owner in page.owners(handle.document) {
        inspection.visible &=
            page.call_on::<Inspection>(owner, "inspect", json!([])).await?.visible;
    }
    Ok(inspection)
}

/// The element's box in the tab's viewport.
pub(super) async fn rectangle(page: &mut Page, handle: Handle) -> Result<Rectangle> {
    let Inspection { visible, r#box: own, .. } = inspect(page, handle).await?;
    if !visible && own.width + own.height == 0.0 {
        return Err(page.refuse(handle, "is not visible, so it has no box").await);
    }
    Ok(own.from(&page.origin(handle.document).await?))
}

async fn value(page: &mut Page, handle: Handle) -> Result<String> {
    if let Some(value) = inspect(page, handle).await?.value {
        return Ok(value);
    }
    // A control made of plain elements has only the value that a snapshot shows.
    page.sync().await?;
    match page.tree.find(handle).and_then(|index| page.tree.items[index].node.value.clone()) {
        Some(value) => Ok(value),
        None => {
            Err(page.refuse(handle, "has no value").await.with_hint("Use `get text` for its text."))
        }
    }
}

async fn text(page: &mut Page, target: Option<&Target>) -> Result<String> {
    let Some(Found { handle, run }) = page.find_fresh(target).await? else {
        return Ok(String::new());
    };
    if let Some(run) = run {
        return Ok(page.tree.items[run].node.name.clone());
    }
    let text = El::at(&page.documents, handle).map(|root| plain::text(&page.documents, root));
    Ok(text.unwrap_or_default())
}

async fn markdown(page: &mut Page, target: Option<&Target>) -> Result<String> {
    let found = page.find_fresh(target).await?;
    let Some(root) = found.and_then(|found| El::at(&page.documents, found.handle)) else {
        return Ok(String::new());
    };
    let addresses = absolute(page, markdown::addresses(&page.documents, root)).await?;
    Ok(markdown::render(&page.documents, root, &addresses))
}

/// Each address as its own document resolves it.
pub(crate) async fn absolute(
    page: &Page,
    addresses: Vec<(Handle, String)>,
) -> Result<HashMap<Handle, String>> {
    let mut resolved = HashMap::new();
    for group in addresses.chunk_by(|a, b| a.0.document == b.0.document) {
        let (handles, given): (Vec<Handle>, Vec<&String>) =
            group.iter().map(|(handle, given)| (*handle, given)).unzip();
        let urls: Vec<String> = page.call(handles[0].document, "absolute", json!([given])).await?;
        resolved.extend(handles.into_iter().zip(urls));
    }
    Ok(resolved)
}
