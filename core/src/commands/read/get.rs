//! `get` and `is`.

use tabhand_driver::page::{
    Found,
    inspect::{absolute, inspect, rectangle},
    script::{self, Rectangle},
};
use tabhand_snapshot::{dom::El, markdown, plain};

use crate::{commands::prelude::*, definition::shown_value};

definitions! {
    /// Read one thing from the page or an element.
    struct Get {
        /// What to read.
        what: Property,
        /// The element. `text`, `html` and `markdown` default to the whole page.
        selector: Option<String>,
        /// For `attr`, the attribute.
        name: Option<String>,
    }

    /// Tell whether an element is visible, checked or enabled.
    struct Is {
        /// What to check.
        check: Condition,
        /// The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }
}

choices! {
    enum Property { Url, Title, Text, Html, Value, Box, Markdown, Count, Visible, Checked, Attr }
    enum Condition { Visible, Checked, Enabled }
}

results! {
    /// What `get` or `is` read: only the keys that were asked for.
    struct Got {
        ;
        /// The page's address.
        url?: String,
        /// The page's title.
        title?: String,
        /// The visible text.
        text?: String,
        /// The inner HTML.
        html?: String,
        /// The field's value; a password's is masked.
        value?: String,
        /// The attribute, or null if the element has none of that name. A password is masked.
        attr?: Option<String>,
        /// The content as Markdown.
        markdown?: String,
        /// How many elements match.
        count?: usize,
        /// The middle of the box, in CSS pixels from the viewport's left.
        x?: i64,
        /// The middle of the box, in CSS pixels from the viewport's top.
        y?: i64,
        /// The box's left edge.
        left?: i64,
        /// The box's top edge.
        top?: i64,
        /// The box's width.
        width?: i64,
        /// The box's height.
        height?: i64,
        /// Whether the element is visible.
        visible?: bool,
        /// Whether the element is checked.
        checked?: bool,
        /// Whether the element is enabled.
        enabled?: bool,
    }
}

impl Output for Got {
    fn text(&self) -> String {
        let Value::Object(keys) = serde_json::to_value(self).unwrap_or_default() else {
            return String::new();
        };
        match keys.values().next() {
            Some(value) if keys.len() == 1 => shown_value(value),
            _ => keys
                .iter()
                .map(|(key, value)| format!("{key}={value}"))
                .collect::<Vec<_>>()
                .join(" "),
        }
    }
}

pub(crate) async fn get(turn: &mut Turn<'_>, call: Get) -> Result<Got> {
    let target = call.selector.as_deref().map(Target::parse).transpose()?;
    let name = call.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
    if name.is_some() != (call.what == Property::Attr) {
        return Err(usage("get", "attr needs a name, and nothing else takes one"));
    }
    let page = turn.page()?;
    let mut got = Got::default();
    match (call.what, &target) {
        (Property::Url | Property::Title, Some(_)) => {
            return Err(usage("get", "url and title take no selector"));
        }
        (Property::Url, None) => got.url = Some(page.current().url),
        (Property::Title, None) => got.title = Some(page.call_main(script::page_title()).await?),
        (Property::Html, None) => got.html = Some(page.call_main(script::html_of(None)).await?),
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
            got.html =
                Some(page.call(handle.document, script::html_of(Some(handle.element))).await?);
        }
        (Property::Value, Some(target)) => {
            let handle = page.find(target).await?.handle;
            got.value = Some(value(page, handle).await?);
        }
        (Property::Attr, Some(target)) => {
            let handle = page.find(target).await?.handle;
            let asked = script::shown_attribute(name.unwrap_or_default());
            got.attr = Some(page.call_on(handle, asked).await?);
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

pub(crate) const NO_TOGGLE: &str = "is not a checkbox, a radio button or a switch";

async fn value(page: &mut Page, handle: Handle) -> Result<String> {
    if let Some(value) = inspect(page, handle).await?.value {
        return Ok(value);
    }
    // A control made of plain elements has only the value that a snapshot shows.
    page.sync().await?;
    match page.tree.node_of(handle).and_then(|node| node.value.clone()) {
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
