//! `back`, `forward` and `reload`.

use tabhand_driver::page::LoadState;

use super::open::{Navigated, arrive, depart, describe, failed};
use crate::{address, commands::prelude::*};

definitions! {
    /// Go back in the tab's history.
    struct Back {
        /// Wait for this state, or time out.
        wait: Option<LoadState>,
    }

    /// Go forward in the tab's history.
    struct Forward {
        /// Wait for this state, or time out.
        wait: Option<LoadState>,
    }

    /// Load the page again.
    struct Reload {
        /// Wait for this state, or time out.
        wait: Option<LoadState>,
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct History {
    current_index: usize,
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    id: i64,
    url: String,
}

pub(crate) async fn back(turn: &mut Turn<'_>, call: Back) -> Result<Navigated> {
    traverse(turn, -1, call.wait).await
}

pub(crate) async fn forward(turn: &mut Turn<'_>, call: Forward) -> Result<Navigated> {
    traverse(turn, 1, call.wait).await
}

pub(crate) async fn reload(turn: &mut Turn<'_>, call: Reload) -> Result<Navigated> {
    turn.page()?;
    go(turn, "Page.reload", json!({}), call.wait).await
}

async fn traverse(turn: &mut Turn<'_>, step: isize, wait: Option<LoadState>) -> Result<Navigated> {
    let History { current_index, entries } =
        depart(turn).await?.call("Page.getNavigationHistory", json!({})).await?;
    let Some(entry) = current_index.checked_add_signed(step).and_then(|index| entries.get(index))
    else {
        let message = format!(
            "there is no {} page in this tab's history",
            if step < 0 { "earlier" } else { "later" }
        );
        return Err(
            Error::new(Code::NavigationFailed, message).with_hint("Use `open` to go to a page.")
        );
    };
    address::permit(&entry.url, turn.caller)?;
    go(turn, "Page.navigateToHistoryEntry", json!({ "entryId": entry.id }), wait).await
}

/// Makes a call that starts a navigation some time after it is answered.
async fn go(
    turn: &mut Turn<'_>,
    method: &'static str,
    params: Value,
    wait: Option<LoadState>,
) -> Result<Navigated> {
    let link = depart(turn).await?;
    turn.awaited = Some("the page to answer".to_owned());
    let now = link.now();
    link.tab(|tab| tab.navigation.asked = Some(now));
    link.outlived(link.call::<Value>(method, params).await)?;
    let ended = turn.any_page()?.navigation_ended(DAY).await;
    link.outlived(ended)?;
    if let Some((url, Some(error))) =
        link.tab(|tab| (tab.url.clone(), tab.navigation.error.clone()))
    {
        return Err(failed(&text::one_line(&text::clip(&url, 200)), &error));
    }
    let effects = arrive(turn, wait).await?;
    describe(turn, effects).await
}
