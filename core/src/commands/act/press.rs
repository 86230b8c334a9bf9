//! `press`.

use tabhand_driver::page::{focus::focused, keyboard, script::CaretPlacement};

use super::type_text::focus_for_keys;
use crate::commands::prelude::*;

definitions! {
    /// Press a key or a chord.
    struct Press {
        /// The key, such as `Enter`, `a` or `Control+a`. `ControlOrMeta` is Meta in a browser on a Mac.
        key: String,
        /// Focus this element first.
        selector: Option<String>,
    }
}

results! {
    /// The result of `press`.
    struct Pressed: Effects {
        /// The key, as it was named.
        pressed: String,
    }
}

pub(crate) async fn press(turn: &mut Turn<'_>, call: Press) -> Result<Pressed> {
    let chord = turn.page()?.chord(&call.key).await?;
    let (focus, expected) =
        focus_for_keys(turn, call.selector.as_deref(), CaretPlacement::Keep).await?;
    let page = turn.page()?;
    let (before, main) = (focus.map(|focus| focus.handle()), page.main);
    page.deliver(expected, keyboard::pressing(&chord), Then::Settle).await?;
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

/// Whether a key such as `a`, `Shift+A` or `Digit1` may enter a character.
pub(crate) fn is_character(chord: &str) -> bool {
    let key = chord.rsplit('+').next().unwrap_or(chord).to_lowercase();
    let moves = ["enter", "tab", "escape", "backspace", "delete", "home", "end"];
    !moves.contains(&&*key) && !key.starts_with("arrow") && !key.starts_with("page")
}
