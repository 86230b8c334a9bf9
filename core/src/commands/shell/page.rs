//! The `page` commands: `cli-anything-browser`'s names for moving between pages.

use tabhand_driver::page::{LoadState, script};

use super::{
    directory::{WorkingDirectory, working_directory},
    paging::noticed,
};
use crate::commands::{
    navigate::{
        history::{self, Back, Forward, Reload},
        open::{self, Navigated, Open},
    },
    prelude::*,
};

definitions! {
    /// Go to an http or https URL, and return to `/`.
    #[schemars(extend("x-stands-for" = "open"))]
    struct PageOpen {
        /// The address, with its scheme.
        url: String,
        /// Wait for this state, or time out.
        wait: Option<LoadState>,
        /// The schemes to allow, as a comma list (default `http,https`). On the command line,
        /// `CLI_ANYTHING_BROWSER_ALLOWED_SCHEMES` overrides it.
        allowed_schemes: Option<String>,
        /// Refuse a URL that names a loopback, private or link-local host. On the command line,
        /// `CLI_ANYTHING_BROWSER_BLOCK_PRIVATE=true` sets it.
        block_private: Option<bool>,
    }

    /// Load the page again, and return to `/`.
    #[schemars(extend("x-stands-for" = "reload"))]
    struct PageReload {}

    /// Go back in the tab's history, and return to `/`.
    #[schemars(extend("x-stands-for" = "back"))]
    struct PageBack {}

    /// Go forward in the tab's history, and return to `/`.
    #[schemars(extend("x-stands-for" = "forward"))]
    struct PageForward {}

    /// Show the page's address and title, and the working directory.
    #[schemars(extend("x-stands-for" = "status"))]
    struct PageInfo {}
}

/// The result of `page info`.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PageSummary {
    /// The page's address.
    pub url: String,
    /// The page's title.
    pub title: String,
    /// The working directory.
    pub working_dir: String,
    /// That the working directory had to move, because its element has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
}

impl Output for PageSummary {
    fn text(&self) -> String {
        let (url, title, place) = (one_line(&self.url), quote(&self.title), &self.working_dir);
        noticed(&self.notice, &format!("url: {url}\ntitle: {title}\nworking_dir: {place}"))
    }
}

/// The URL was checked when the command was made, so that a refusal starts no browser.
pub(crate) async fn page_open(turn: &mut Turn<'_>, call: PageOpen) -> Result<Navigated> {
    let page = open::open(turn, Open { url: call.url, wait: call.wait }).await?;
    Ok(at_the_root(turn, page))
}

pub(crate) async fn page_reload(turn: &mut Turn<'_>, _: PageReload) -> Result<Navigated> {
    let page = history::reload(turn, Reload { wait: None }).await?;
    Ok(at_the_root(turn, page))
}

pub(crate) async fn page_back(turn: &mut Turn<'_>, _: PageBack) -> Result<Navigated> {
    let page = history::back(turn, Back { wait: None }).await?;
    Ok(at_the_root(turn, page))
}

pub(crate) async fn page_forward(turn: &mut Turn<'_>, _: PageForward) -> Result<Navigated> {
    let page = history::forward(turn, Forward { wait: None }).await?;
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
    let title = page.call_main(script::page_title()).await?;
    let WorkingDirectory { path, notice } = working_directory(page).await?;
    Ok(PageSummary { url: page.current().url, title, working_dir: path, notice })
}

pub(crate) fn check_url(call: &PageOpen) -> Result<()> {
    super::url_rules::check(
        &call.url,
        call.allowed_schemes.as_deref(),
        call.block_private == Some(true),
    )
}
