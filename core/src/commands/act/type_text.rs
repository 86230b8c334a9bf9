//! `type`.

use tabhand_driver::page::{
    focus::{field_of, focus, focused, page_hears_keys},
    keyboard,
    script::CaretPlacement,
};

use crate::commands::prelude::*;

/// For more than this, `fill` is the way.
const LONGEST_TEXT: usize = 100_000;
/// With `mistakes`, one letter in this many is mistyped first.
const SLIP_EVERY: usize = 11;

definitions! {
    /// Type text, key by key, into whatever has focus.
    struct Type {
        /// The text.
        text: String,
        /// Focus this element first. Its content is kept.
        selector: Option<String>,
        /// Milliseconds between keys.
        delay: Option<u32>,
        /// Now and then, hit a wrong key and correct it.
        mistakes: Option<bool>,
    }
}

results! {
    /// The result of `type`.
    struct Typed: Effects {
        /// Always true.
        typed: bool,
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
        focus_named(turn, selector, CaretPlacement::End).await?;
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

fn cut_short(mut error: Error, typed: usize, count: usize) -> Error {
    error.message += &format!(" (after {typed} of {count} characters)");
    error
}

pub(super) async fn focus_named(
    turn: &mut Turn<'_>,
    selector: &str,
    caret: CaretPlacement,
) -> Result<()> {
    let (page, named) = turn.locate(selector).await?;
    let field = field_of(page, named).await?;
    page.aim(field, Aim::Keys).await?;
    focus(page, field, caret).await
}

pub(crate) fn typing_time(call: &Type, limits: &Limits) -> Duration {
    limits.pacing(call.text.len(), call.delay)
}
