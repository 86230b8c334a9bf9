//! `type`.

use tabhand_driver::page::{
    arrival::Expected,
    focus::{field_of, focus, focused, page_hears_keys, prepare},
    script::{CaretPlacement, Focus},
    typing::Manner,
};

use crate::commands::prelude::*;

/// For more than this, `fill` is the way.
const LONGEST_TEXT: usize = 100_000;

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
    let (focus, expected) =
        focus_for_keys(turn, call.selector.as_deref(), CaretPlacement::End).await?;
    let page = turn.page()?;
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
    let delay = call.delay.map(|_| milliseconds(call.delay));
    let manner = Manner { delay, mistakes: call.mistakes == Some(true) };
    turn.page()?.type_text(&text, focus, expected, manner).await?;
    Ok(Typed { typed: true, effects: turn.report(Via::Keyboard, document).await? })
}

/// Focuses the field that `selector` names, if there is one. Gives the focused element, whose
/// document is then listening for keys.
pub(super) async fn focus_for_keys(
    turn: &mut Turn<'_>,
    selector: Option<&str>,
    caret: CaretPlacement,
) -> Result<(Option<Focus>, Expected)> {
    let target = selector.map(Target::parse).transpose()?;
    let page = turn.page()?;
    if let Some(target) = &target {
        match prepare(page, target, None, caret).await? {
            (field, Some(prepared)) if prepared.focus.is_some() => {
                return Ok((prepared.focus, Expected::in_document(field.document)));
            }
            (_, Some(_)) => {}
            (named, None) => {
                let field = field_of(page, named).await?;
                page.aim(field, Aim::Keys).await?;
                focus(page, field, caret).await?;
            }
        }
    }
    let focus = focused(page).await?;
    let expected = page.expect_keys(focus.as_ref().map(Focus::handle)).await?;
    Ok((focus, expected))
}

pub(crate) fn typing_time(call: &Type, limits: &Limits) -> Duration {
    limits.pacing(call.text.len(), call.delay)
}
