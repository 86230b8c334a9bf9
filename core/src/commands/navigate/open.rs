//! `open`, and the steps that every navigation shares.

use tabhand_driver::page::{LoadState, TabLink};

use crate::{address, commands::prelude::*, turn::TabInfo};

/// How long the browser gets to show its error page, or to announce a download.
const AFTERMATH: Duration = Duration::from_secs(2);

definitions! {
    /// Go to a URL and show the page.
    struct Open {
        /// The address. Without a scheme it is https, or http for a local host or a port.
        url: String,
        /// Wait for this state, or time out. By default a page that is slow to finish loading is
        /// shown as it stands.
        wait: Option<LoadState>,
    }
}

results! {
    /// The page after a navigation.
    struct Navigated: Effects {
        /// Its address.
        url: String,
        /// Its title.
        title: String,
        /// How the browser was obtained.
        mode: String,
        /// The session's name.
        session: String,
        /// Every tab.
        pages: Vec<TabInfo>,
        /// The current tab's target id.
        selected_target_id: String,
        ;
        /// The HTTP status of its document.
        status?: u16,
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Started {
    loader_id: Option<String>,
    error_text: Option<String>,
    is_download: bool,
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

/// The link to the current tab, which a navigation brings back from a crash.
pub(super) async fn depart(turn: &mut Turn<'_>) -> Result<TabLink> {
    let link = turn.any_page()?.link.clone();
    turn.free_page().await;
    link.wake().await?;
    link.tab(|tab| tab.crashed = false);
    link.check().map(|()| link)
}

pub(super) async fn arrive(turn: &mut Turn<'_>, wait: Option<LoadState>) -> Result<Effects> {
    let watchdog = turn.arrival_watchdog();
    crate::turn::watched(load(turn, wait), watchdog).await
}

async fn load(turn: &mut Turn<'_>, wait: Option<LoadState>) -> Result<Effects> {
    turn.awaited = Some("the page to load".to_owned());
    let Some(state) = wait else { return turn.report(Via::Browser, None).await };
    let page = turn.any_page()?;
    let reached = page.reach(state).await;
    page.link.outlived(reached)?;
    turn.look(Via::Browser, true).await
}

pub(super) async fn describe(turn: &mut Turn<'_>, effects: Effects) -> Result<Navigated> {
    let mut pages = turn.browser.tabs();
    // The only tab's title has just been read, unless it has none and so goes by its address.
    match (&mut pages[..], effects.snapshot.as_ref().filter(|it| !it.title.is_empty())) {
        ([only], Some(read)) => {
            only.title = turn.browser.watch.with(|state| {
                let title = state.secrets.mask_url(&read.title);
                state.tabs.iter_mut().for_each(|tab| tab.title = title.clone());
                title
            })
        }
        _ => pages = turn.browser.fresh_tabs().await?,
    }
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

pub(super) fn failed(shown: &str, error: &str) -> Error {
    Error::new(Code::NavigationFailed, format!("can't open {shown}: {}", text::one_line(error)))
}
