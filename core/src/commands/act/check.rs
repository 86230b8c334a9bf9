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
    if before.checked == Some(checked) {
        return Ok(Checked { checked, effects: turn.look(Via::None, true).await? });
    }
    page.click(toggle, None, Press::default()).await?;
    let settled = turn.settle(Some(toggle.document)).await?;
    if turn.current_is_open() {
        let page = turn.any_page()?;
        let limit = page.patience.max(page.link.now() + LATE);
        let differs = |after: Inspection| after.checked != Some(checked);
        while page.link.afterwards(inspect(page, toggle)).await?.is_some_and(differs) {
            if page.link.now() < limit {
                page.link.outlived(page.link.pause(POLL).await)?;
                continue;
            }
            return Err(page
                .refuse(toggle, "was clicked, but the page kept its state")
                .await
                .with_hint("Run `diff` to see what the click did."));
        }
    }
    Ok(Checked { checked, effects: turn.look(Via::Mouse, settled).await? })
}
