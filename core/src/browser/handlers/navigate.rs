//! `open`, `back`, `forward`, `reload` and `viewport`.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text};
use tabhand_driver::{
    page::{LoadState, TabLink},
    watch::metrics,
};

use super::bounded;
use crate::{
    browser::{Turn, address},
    command::{
        navigate::{Back, Forward, Open, Reload, Viewport},
        results::{Effects, Navigated, Resized, Size, Via},
    },
};

/// How long the browser gets to show its error page, or to announce a download.
const AFTERMATH: Duration = Duration::from_secs(2);
const LARGEST_SIDE: u32 = 16_384;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Started {
    loader_id: Option<String>,
    error_text: Option<String>,
    is_download: bool,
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

pub(crate) async fn open(turn: &mut Turn<'_>, call: Open) -> Result<Navigated> {
    let url = address::resolve(&call.url, turn.caller)?;
    if !turn.current_is_open() && turn.fall_back().is_none() {
        let id = turn.browser.reach.open(&turn.browser.connection, &turn.browser.watch).await?;
        turn.switch_to(&id);
    }
    let effects = visit(turn, &url, call.wait).await?;
    describe(turn, effects).await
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

pub(crate) async fn viewport(turn: &mut Turn<'_>, call: Viewport) -> Result<Resized> {
    let width = bounded("width", Some(call.width), 0, 1..=LARGEST_SIDE)?;
    let height = bounded("height", Some(call.height), 0, 1..=LARGEST_SIDE)?;
    let scale = call.scale.unwrap_or(1.0);
    if !(0.1..=8.0).contains(&scale) {
        return Err(Error::new(Code::InvalidInput, "scale must be from 0.1 to 8"));
    }
    turn.page()?
        .link
        .call_all([("Emulation.setDeviceMetricsOverride", metrics(width, height, scale))])
        .await?;
    Ok(Resized {
        viewport: Size { width, height },
        effects: turn.report(Via::Browser, None).await?,
    })
}

/// Navigates the current tab and reports the page.
pub(super) async fn visit(
    turn: &mut Turn<'_>,
    url: &str,
    wait: Option<LoadState>,
) -> Result<Effects> {
    let link = depart(turn).await?;
    let shown =
        link.watch.with(|state| text::one_line(&text::clip(&state.secrets.mask_url(url), 200)));
    turn.awaited = Some(format!("{shown} to answer"));
    let commits = link.tab(|tab| tab.navigation.commits).unwrap_or_default();
    let downloads = link.watch.with(|state| state.downloads_begun);
    let started =
        link.outlived(link.finish(link.start("Page.navigate", json!({ "url": url }))).await)?;
    let started = started.transpose().map_err(|_| address::invalid(&shown))?;
    let started: Started =
        tabhand_base::json::read(&started.unwrap_or_default()).unwrap_or_default();
    match started.error_text.as_deref() {
        _ if started.is_download => link
            .until_state(AFTERMATH, |state| state.downloads_begun > downloads)
            .await
            .map(drop)?,
        // The server answered with no content, so the tab stays where it was.
        Some("net::ERR_ABORTED") => turn.notes.push(format!("{shown} gave no page to show")),
        error if started.loader_id.is_some() => {
            let limit = if error.is_some() { AFTERMATH } else { turn.limits.timeout() };
            let committed = link.until(limit, |tab| tab.navigation.commits > commits).await;
            link.outlived(committed)?;
            // An error status with an empty body is still the server's answer.
            if let Some(error) =
                error.filter(|error| *error != "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
            {
                return Err(failed(&shown, error));
            }
        }
        _ => {}
    }
    arrive(turn, wait).await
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
    let ended = turn.any_page()?.navigation_ended(super::DAY).await;
    link.outlived(ended)?;
    if let Some((url, Some(error))) =
        link.tab(|tab| (tab.url.clone(), tab.navigation.error.clone()))
    {
        return Err(failed(&text::one_line(&text::clip(&url, 200)), &error));
    }
    let effects = arrive(turn, wait).await?;
    describe(turn, effects).await
}

/// The link to the current tab, which a navigation brings back from a crash.
async fn depart(turn: &mut Turn<'_>) -> Result<TabLink> {
    let link = turn.any_page()?.link.clone();
    link.wake().await?;
    link.tab(|tab| tab.crashed = false);
    link.check().map(|()| link)
}

async fn arrive(turn: &mut Turn<'_>, wait: Option<LoadState>) -> Result<Effects> {
    turn.awaited = Some("the page to load".to_owned());
    let Some(state) = wait else { return turn.report(Via::Browser, None).await };
    let page = turn.any_page()?;
    let reached = page.reach(state).await;
    page.link.outlived(reached)?;
    turn.look(Via::Browser, true).await
}

async fn describe(turn: &mut Turn<'_>, effects: Effects) -> Result<Navigated> {
    let pages = super::tabs::listing(turn).await?;
    let current = pages.iter().find(|tab| tab.active).cloned().unwrap_or_default();
    let options = &turn.browser.options;
    let page = turn.any_page().ok();
    Ok(Navigated {
        url: current.url,
        title: page.as_ref().map_or(current.title, |page| page.current().title),
        status: page.and_then(|page| page.link.tab(|tab| tab.navigation.status)?),
        mode: options.mode.as_deref().unwrap_or("cdp").to_owned(),
        session: options.session.as_deref().unwrap_or("default").to_owned(),
        selected_target_id: current.target_id,
        pages,
        effects,
    })
}

fn failed(shown: &str, error: &str) -> Error {
    Error::new(Code::NavigationFailed, format!("can't open {shown}: {}", text::one_line(error)))
}
