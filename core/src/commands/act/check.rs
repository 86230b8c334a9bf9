//! `check` and `uncheck`.

use tabhand_driver::page::{
    inspect::inspect,
    mouse::Press,
    script::{self, Inspection},
};

use crate::commands::{prelude::*, read::get::NO_TOGGLE};

/// How long a control that follows on a timer gets, at least.
const LATE: Duration = Duration::from_millis(500);

definitions! {
    /// Turn a checkbox, radio button or switch on.
    struct Check {
        /// The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }

    /// Turn a checkbox or switch off.
    struct Uncheck {
        /// The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }
}

results! {
    /// The result of `check` or `uncheck`.
    struct Checked: Effects {
        /// The control's state now.
        checked: bool,
    }
}

pub(crate) async fn check(turn: &mut Turn<'_>, call: Check) -> Result<Checked> {
    set(turn, &call.selector, true).await
}

pub(crate) async fn uncheck(turn: &mut Turn<'_>, call: Uncheck) -> Result<Checked> {
    set(turn, &call.selector, false).await
}

async fn set(turn: &mut Turn<'_>, selector: &str, checked: bool) -> Result<Checked> {
    let (page, named) = turn.locate(selector).await?;
    let Some(element) = page.call_on(named, script::toggle_id()).await? else {
        return Err(page.refuse(named, NO_TOGGLE).await);
    };
    let toggle = Handle { element, ..named };
    let before = inspect(page, toggle).await?;
    if before.radio && !checked {
        return Err(page
            .refuse(toggle, "can't be unchecked")
            .await
            .with_hint("Check another radio button of its group."));
    }
    let wanted = State::Checked(checked);
    let mut state = State::of(&before);
    if state == wanted {
        return Ok(Checked { checked, effects: turn.look(Via::None, true).await? });
    }
    // A control with three states goes round them in an order of its own, so it may take two clicks.
    let mut may_repeat = true;
    loop {
        turn.page()?.click(toggle, None, Press::default()).await?;
        let settled = turn.settle(Some(toggle.document)).await?;
        let after = if turn.current_is_open() {
            state_after(turn.any_page()?, toggle, state).await?
        } else {
            None
        };
        match after.filter(|after| *after != wanted) {
            None => return Ok(Checked { checked, effects: turn.look(Via::Mouse, settled).await? }),
            Some(after) if after != state && may_repeat => (state, may_repeat) = (after, false),
            Some(_) => {
                let why = if may_repeat { "kept its state" } else { "gave it another state" };
                return Err(turn
                    .any_page()?
                    .refuse(toggle, &format!("was clicked, but the page {why}"))
                    .await
                    .with_hint("Run `diff` to see what the click did."));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Checked(bool),
    Mixed,
}

impl State {
    fn of(toggle: &Inspection) -> Self {
        if toggle.mixed { Self::Mixed } else { Self::Checked(toggle.checked == Some(true)) }
    }
}

/// The control's state once it has left `before`, or has had time to. `None` if it has gone.
async fn state_after(page: &Page, toggle: Handle, before: State) -> Result<Option<State>> {
    let limit = page.patience.max(page.link.now() + LATE);
    loop {
        let state = page.link.afterwards(inspect(page, toggle)).await?.as_ref().map(State::of);
        if state != Some(before) || page.link.now() >= limit {
            return Ok(state);
        }
        page.link.outlived(page.link.pause(POLL).await)?;
    }
}
