//! Finding and moving the keyboard focus.

use serde_json::{Value, json};
use tabhand_base::Result;
use tabhand_snapshot::dom::Handle;

use super::{
    Page, SCRATCH, Target, Undo,
    script::{self, CaretPlacement, FieldPlan, Focus, PreparedField},
};

/// The field that an element is, labels or wraps; else the element.
pub async fn field_of(page: &Page, named: Handle) -> Result<Handle> {
    let field = Handle { element: page.call_on(named, script::field_id()).await?, ..named };
    // An editor may be a whole document in a frame.
    let Some(document) = page.content_of(field).filter(|inner| !page.is_stalled(*inner)) else {
        return Ok(field);
    };
    let body = page.call(document, script::editable_body()).await?;
    Ok(body.map_or(field, |element| Handle { document, element }))
}

/// Finds a target and focuses the field that it stands for, to be filled with `value` or else to
/// take keys. Gives that field, if it needed no scrolling or waiting and is in the top document.
/// Otherwise it gives the target's element, and has done nothing.
pub async fn prepare(
    page: &mut Page,
    target: &Target,
    value: Option<&str>,
    caret: CaretPlacement,
) -> Result<(Handle, Option<PreparedField>)> {
    let message = |page: &Page| {
        let (value, after_frame) = (value.map(str::to_owned), page.documents.len() > 1);
        script::prepare_field(FieldPlan { value, caret, after_frame })
    };
    let (named, prepared) = match page.locate_and(target, message(page)).await? {
        (named, Some(prepared)) => (named, prepared),
        (named, None) if named.document != page.main => (named, None),
        (named, None) => (named, page.call_on(named, message(page)).await?),
    };
    let Some(mut prepared) = prepared else { return Ok((named, None)) };
    let field = Handle { element: prepared.id, ..named };
    if let Some(value) = value.filter(|_| prepared.secret) {
        page.link.watch.with(|state| state.secrets.remember(value));
    }
    if !prepared.focused {
        return Err(page.refuse(field, "can't take focus").await);
    }
    if let Some(focus) = &mut prepared.focus {
        focus.document = field.document;
    }
    Ok((field, Some(prepared)))
}

/// Gives the element focus.
pub async fn focus(page: &mut Page, handle: Handle, caret: CaretPlacement) -> Result<()> {
    if !page.call_on(handle, script::focus_on(caret)).await? {
        return Err(page.refuse(handle, "can't take focus").await);
    }
    // Keys go to the process that the browser believes has focus, and it hears of a change late.
    if page.documents.len() > 1 {
        page.call(handle.document, script::next_frame()).await?;
    }
    Ok(())
}

pub async fn focus_is_secret(page: &mut Page) -> Result<bool> {
    Ok(focused(page).await?.is_some_and(|focus| focus.secret))
}

/// The focused element, inside any frames.
pub async fn focused(page: &mut Page) -> Result<Option<Focus>> {
    let mut focus: Option<Focus> = page.call_main(script::focus_state()).await?;
    let mut document = page.main;
    while let Some(outer) = focus.as_mut() {
        outer.document = document;
        let Some(inner) = page.content_of(outer.handle()) else { break };
        match page.link.outlived(page.call(inner, script::focus_state()).await)?.flatten() {
            Some(found) => (focus, document) = (Some(found), inner),
            None => break,
        }
    }
    Ok(focus)
}

/// Whether the page takes keys with no field focused, as games and scanners' pages do.
pub async fn page_hears_keys(page: &Page) -> Result<bool> {
    let link = &page.link;
    let mut undo = Undo::new(link);
    undo.push("Runtime.releaseObjectGroup", json!({ "objectGroup": SCRATCH }));
    for expression in ["window", "document", "document.body ?? document"] {
        let found: Value = link
            .call("Runtime.evaluate", json!({ "expression": expression, "objectGroup": SCRATCH }))
            .await?;
        let own: Value = link
            .call(
                "DOMDebugger.getEventListeners",
                json!({ "objectId": found["result"]["objectId"] }),
            )
            .await?;
        let mut listeners = own["listeners"].as_array().into_iter().flatten();
        if listeners
            .any(|listener| listener["type"].as_str().is_some_and(|kind| kind.starts_with("key")))
        {
            return Ok(true);
        }
    }
    Ok(false)
}
