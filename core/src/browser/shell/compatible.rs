//! The `page`, `act` and `session` commands: `cli-anything-browser`'s names for what tabhand does.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tabhand_base::Result;

use super::visit::{selector, working_directory};
use crate::{
    browser::{Turn, handlers},
    command::{
        act::{Click, Type},
        listings::{DaemonState, PageSummary, ShellState, WorkingDirectory},
        navigate::{Back, Forward, Open, Reload},
        results::{Clicked, Navigated, Typed},
        shell::*,
    },
};

/// How long `session status` waits for a page before it says what it last knew. A timeout would
/// stop the page's script, which asking for a status must never do.
const STATUS_LIMIT: Duration = Duration::from_secs(3);

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct History {
    current_index: usize,
    entries: Vec<Visited>,
}

#[derive(Deserialize)]
struct Visited {
    url: String,
}

/// The URL was checked when the command was made, so that a refusal starts no browser.
pub(crate) async fn page_open(turn: &mut Turn<'_>, call: PageOpen) -> Result<Navigated> {
    let page = handlers::open(turn, Open { url: call.url, wait: call.wait }).await?;
    Ok(at_the_root(turn, page))
}

pub(crate) async fn page_reload(turn: &mut Turn<'_>, _: PageReload) -> Result<Navigated> {
    let page = handlers::reload(turn, Reload { wait: None }).await?;
    Ok(at_the_root(turn, page))
}

pub(crate) async fn page_back(turn: &mut Turn<'_>, _: PageBack) -> Result<Navigated> {
    let page = handlers::back(turn, Back { wait: None }).await?;
    Ok(at_the_root(turn, page))
}

pub(crate) async fn page_forward(turn: &mut Turn<'_>, _: PageForward) -> Result<Navigated> {
    let page = handlers::forward(turn, Forward { wait: None }).await?;
    Ok(at_the_root(turn, page))
}

/// A move within one document leaves the directory's element there, so it takes this to leave it.
fn at_the_root(turn: &mut Turn<'_>, result: Navigated) -> Navigated {
    if let Ok(page) = turn.any_page() {
        page.change_directory(None);
    }
    result
}

pub(crate) async fn page_info(turn: &mut Turn<'_>, _: PageInfo) -> Result<PageSummary> {
    let page = turn.page()?;
    let title = page.call_main("pageTitle", json!([])).await?;
    let WorkingDirectory { path, notice } = working_directory(page).await?;
    Ok(PageSummary { url: page.current().url, title, working_dir: path, notice })
}

pub(crate) async fn act_click(turn: &mut Turn<'_>, call: ActClick) -> Result<Clicked> {
    let selector = selector(&call.path);
    let click =
        Click { selector, button: None, click_count: None, modifiers: None, position: None };
    handlers::click(turn, click).await
}

pub(crate) async fn act_type(turn: &mut Turn<'_>, call: ActType) -> Result<Typed> {
    let selector = Some(selector(&call.path));
    handlers::type_text(turn, Type { text: call.text, selector, delay: None, mistakes: None }).await
}

pub(crate) async fn status(turn: &mut Turn<'_>, _: ShellStatus) -> Result<ShellState> {
    let mut state = ShellState::empty(true);
    if !turn.current_is_open() {
        return Ok(state);
    }
    let page = turn.page()?;
    let link = page.link.clone();
    // The browser answers this itself, even while a dialog holds up the page.
    let history = link.start("Page.getNavigationHistory", json!({})).read::<History>();
    let history = link.within(STATUS_LIMIT, history).await.and_then(Result::ok);
    let History { current_index, entries } = history.unwrap_or_default();
    let blank_start = entries.first().is_some_and(|first| first.url == "about:blank");
    state.history_length = current_index.saturating_sub(blank_start.into());
    state.forward_stack_length = entries.len().saturating_sub(current_index + 1);

    match link.within(STATUS_LIMIT, link.unless_navigating(working_directory(page))).await {
        Some(Some(Ok(now))) => (state.working_dir, state.notice) = (now.path, now.notice),
        _ => state.working_dir = page.last_directory().unwrap_or("/").to_owned(),
    }
    state.current_url = page.current().url;
    Ok(state)
}

/// A session has opened its browser by the time that any page command runs.
pub(crate) async fn daemon_start(_: &mut Turn<'_>, _: DaemonStart) -> Result<DaemonState> {
    Ok(DaemonState { daemon: "started" })
}
