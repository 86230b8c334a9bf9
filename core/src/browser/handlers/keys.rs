//! `type` and `press`.

use serde::Deserialize;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result};
use tabhand_driver::page::{Aim, Chord, Page, SCRATCH, Undo, keyboard};
use tabhand_snapshot::dom::Handle;

use super::milliseconds;
use crate::{
    browser::Turn,
    command::{
        act::{Press, Type},
        results::{Pressed, Typed, Via},
    },
};

/// For more than this, `fill` is the way.
const LONGEST_TEXT: usize = 100_000;
/// With `mistakes`, one letter in this many is mistyped first.
const SLIP_EVERY: usize = 11;

/// What `focusState` in `js/fields.js` gives.
#[derive(Deserialize)]
struct Focus {
    id: u32,
    readonly: bool,
    /// Whether it is a button, a link or the like, where text does nothing or a space presses it.
    wordless: bool,
    secret: bool,
    limited: bool,
    #[serde(skip)]
    document: u32,
}

impl Focus {
    fn handle(&self) -> Handle {
        Handle { document: self.document, element: self.id }
    }
}

pub(crate) async fn type_text(turn: &mut Turn<'_>, call: Type) -> Result<Typed> {
    let text = call.text.replace("\r\n", "\n");
    if text.chars().nth(LONGEST_TEXT).is_some() {
        return Err(Error::new(
            Code::LimitExceeded,
            format!("`type` takes {LONGEST_TEXT} characters at most"),
        )
        .with_hint("Use `fill`."));
    }
    if let Some(selector) = &call.selector {
        focus_named(turn, selector, "end").await?;
    }
    let page = turn.page()?;
    let focus = focused(page).await?;
    match &focus {
        Some(focus) if focus.readonly => {
            return Err(page.refuse(focus.handle(), "is read-only").await);
        }
        Some(focus) if focus.secret => {
            page.link.watch.with(|state| state.secrets.remember(text.trim_end_matches('\n')))
        }
        Some(focus) if !focus.wordless => {}
        _ if page_hears_keys(page).await? => {
            turn.notes.push("no field has focus; the keys went to the page".to_owned());
        }
        _ => {
            return Err(Error::new(
                Code::NotActionable,
                "no field has focus, so the text would go nowhere",
            )
            .with_hint("Click a field first, or name it with `--selector`."));
        }
    }
    // In a full field the slip wouldn't land, and its correction would take a real character.
    let slips = call.mistakes == Some(true) && focus.as_ref().is_some_and(|focus| !focus.limited);
    let link = &turn.page()?.link;
    let count = text.chars().count();
    for (index, character) in text.chars().enumerate() {
        if index > 0 && call.delay.is_some() {
            link.pause(milliseconds(call.delay))
                .await
                .map_err(|error| cut_short(error, index, count))?;
        }
        link.check().map_err(|error| cut_short(error, index, count))?;
        if slips && index % SLIP_EVERY == SLIP_EVERY / 2 && character.is_ascii_alphabetic() {
            keyboard::type_character(link, if character == 'x' { 'c' } else { 'x' }).await?;
            keyboard::press_named(link, "Backspace").await?;
        }
        link.outlived(keyboard::type_character(link, character).await)?;
    }
    Ok(Typed {
        typed: true,
        effects: turn.report(Via::Keyboard, focus.map(|focus| focus.document)).await?,
    })
}

pub(crate) async fn press(turn: &mut Turn<'_>, call: Press) -> Result<Pressed> {
    let chord = Chord::parse(&call.key)?;
    if let Some(selector) = &call.selector {
        focus_named(turn, selector, "keep").await?;
    }
    let page = turn.page()?;
    let before = focused(page).await?.map(|focus| focus.handle());
    let main = page.main;
    page.link.outlived(keyboard::press(&page.link, &chord).await)?;
    let settled = turn.settle(before.map(|handle| handle.document)).await?;
    // Focus is no part of a snapshot, but moving it may be all that a key does.
    if turn.current_is_open() {
        let page = turn.page()?;
        let link = page.link.clone();
        let after = link.afterwards(focused(page)).await?.flatten().map(|focus| focus.handle());
        if let Some(after) = after.filter(|after| Some(*after) != before && page.main == main) {
            link.afterwards(page.sync()).await?;
            let note = format!("focus on {}", page.name(after));
            turn.notes.push(note);
        }
    }
    Ok(Pressed { pressed: call.key, effects: turn.look(Via::Keyboard, settled).await? })
}

fn cut_short(mut error: Error, typed: usize, count: usize) -> Error {
    error.message += &format!(" (after {typed} of {count} characters)");
    error
}

async fn focus_named(turn: &mut Turn<'_>, selector: &str, caret: &str) -> Result<()> {
    let (page, named) = turn.locate(selector).await?;
    let field = field_of(page, named).await?;
    page.aim(field, Aim::Keys).await?;
    focus(page, field, caret).await
}

/// The field that an element is, labels or wraps; else the element.
pub(super) async fn field_of(page: &Page, named: Handle) -> Result<Handle> {
    Ok(Handle { element: page.call_on(named, "fieldId", json!([])).await?, ..named })
}

/// Gives the element focus; `caret` is as `focusOn` in `js/fields.js` takes it.
pub(super) async fn focus(page: &mut Page, handle: Handle, caret: &str) -> Result<()> {
    if !page.call_on::<bool>(handle, "focusOn", json!([caret])).await? {
        return Err(page.refuse(handle, "can't take focus").await);
    }
    // Keys go to the process that the browser believes has focus, and it hears of a change late.
    if page.documents.len() > 1 {
        page.call::<()>(handle.document, "nextFrame", json!([])).await?;
    }
    Ok(())
}

pub(super) async fn focus_is_secret(page: &mut Page) -> Result<bool> {
    Ok(focused(page).await?.is_some_and(|focus| focus.secret))
}

/// The focused element, inside any frames.
async fn focused(page: &mut Page) -> Result<Option<Focus>> {
    let mut focus: Option<Focus> = page.call_main("focusState", json!([])).await?;
    let mut document = page.main;
    while let Some(outer) = focus.as_mut() {
        outer.document = document;
        let Some(inner) = page.content_of(outer.handle()) else { break };
        match page.link.outlived(page.call(inner, "focusState", json!([])).await)?.flatten() {
            Some(found) => (focus, document) = (Some(found), inner),
            None => break,
        }
    }
    Ok(focus)
}

/// Whether the page takes keys with no field focused, as games and scanners' pages do.
async fn page_hears_keys(page: &Page) -> Result<bool> {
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
