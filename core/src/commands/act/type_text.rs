//! `type`.

use tabhand_driver::page::{
    focus::{field_of, focus, focused, page_hears_keys},
    keyboard,
    script::{self, CaretPlacement, Focus},
};

use crate::commands::prelude::*;

/// For more than this, `fill` is the way.
const LONGEST_TEXT: usize = 100_000;
/// How many characters are typed, at most, between two checks that they arrive.
const LONGEST_RUN: usize = 64;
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
    let mut focus = focused(page).await?;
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
    let document = focus.as_ref().map(|focus| focus.document);
    let characters: Vec<_> = text.chars().collect();
    let (page, count) = (turn.page()?, characters.len());
    let (link, mut typed) = (page.link.clone(), 0);
    while typed < count {
        let run = typed..typed + run_length(&characters[typed..], focus.as_ref());
        let field = focus.as_ref().map(Focus::handle);
        let expected = page.expect_keys(field).await?;
        // In a full field the slip wouldn't land, and its correction would take a real character.
        let slips = call.mistakes == Some(true)
            && focus.as_ref().is_some_and(|focus| focus.room.is_none() && !focus.part_of_code);
        for (index, &character) in run.clone().zip(&characters[run.clone()]) {
            if index > 0 && call.delay.is_some() {
                link.pause(milliseconds(call.delay))
                    .await
                    .map_err(|error| cut_short(error, index, count))?;
            }
            link.check().map_err(|error| cut_short(error, index, count))?;
            if slips && index % SLIP_EVERY == SLIP_EVERY / 2 && character.is_ascii_alphabetic() {
                keyboard::type_character(&link, if character == 'x' { 'c' } else { 'x' }).await?;
                keyboard::press_named(&link, "Backspace").await?;
            }
            link.outlived(keyboard::type_character(&link, character).await)?;
        }
        page.confirm(expected).await.map_err(|error| cut_short(error, typed, count))?;
        let overflowed =
            focus.is_some_and(|focus| focus.room == Some(0)) && !moves_focus(characters[run.start]);
        typed = run.end;
        focus = None;
        if let Some(field) = field.filter(|_| typed < count && !moves_focus(characters[typed])) {
            link.afterwards(page.call_on(field, script::await_advance())).await?;
        }
        if typed < count || overflowed {
            focus = next_focus(page, field).await?;
        }
        if overflowed && typed == count && focus.as_ref().map(Focus::handle) == field {
            page.notes.push("the field was full before the end of the text".to_owned());
        }
    }
    Ok(Typed { typed: true, effects: turn.report(Via::Keyboard, document).await? })
}

fn moves_focus(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r')
}

/// How many of the remaining characters to type before looking at the page again. The last goes
/// alone, so that its arrival is known.
fn run_length(rest: &[char], focus: Option<&Focus>) -> usize {
    // Half the room, because a mask may add characters of its own.
    let room = focus.and_then(|focus| if focus.part_of_code { Some(0) } else { focus.room });
    let most = room.map_or(LONGEST_RUN, |room| (room / 2).min(LONGEST_RUN));
    let most = most.min(rest.len() - 1).max(1);
    rest[..most].iter().position(|&character| moves_focus(character)).map_or(most, |at| at + 1)
}

/// Where the focus is after keys went to `field`.
async fn next_focus(page: &mut Page, field: Option<Handle>) -> Result<Option<Focus>> {
    let link = page.link.clone();
    let focus = link.afterwards(focused(page)).await?.flatten();
    if page.documents.len() == 1 || focus.as_ref().map(Focus::handle) == field {
        return Ok(focus);
    }
    // A move to another frame's process takes a moment.
    link.afterwards(page.call_main(script::next_frame())).await?;
    Ok(link.afterwards(focused(page)).await?.flatten())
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
