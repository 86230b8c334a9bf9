//! What needs the whole browser: finding, opening and closing tabs, and downloads. A transport to
//! a single page, as an extension has, offers none of it.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text};

use crate::{
    cdp::{Connection, Failure},
    watch::{Setup, TargetInfo, Watch},
};

/// What is at the far end of the transport.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Browser,
    Page,
}

/// How to begin with a browser.
pub struct Start {
    pub setup: Setup,
    /// The folder for downloads, if not the browser's own.
    pub downloads: Option<String>,
    /// The tab to start on, if not the first.
    pub target_id: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Targets {
    target_id: String,
    target_info: TargetInfo,
    target_infos: Vec<TargetInfo>,
}

impl Reach {
    /// Finds out what the transport reaches and lists its tabs. Gives the tab to start on.
    pub async fn discover(
        connection: &Arc<Connection>,
        watch: &Watch,
        start: &Start,
    ) -> Result<(Self, String)> {
        let info =
            match connection.send("", "Target.getTargetInfo", json!({})).read::<Targets>().await {
                Err(failure @ Failure::Closed(_)) => return Err(failure.into()),
                answer => answer.unwrap_or_default().target_info,
            };
        let reach = if info.r#type == "browser" { Self::Browser } else { Self::Page };
        let setup = Setup { pauses: reach == Self::Browser, ..start.setup };
        watch.with(|state| state.setup = setup);
        let first = match reach {
            Self::Browser => first_tab(connection, watch, start).await?,
            Self::Page => only_tab(connection, watch, info).await?,
        };
        watch.drive(connection, &first);
        Ok((reach, first))
    }

    /// Opens a blank tab, without bringing its window to the front, and gives its id.
    pub async fn open(self, connection: &Arc<Connection>, watch: &Watch) -> Result<String> {
        self.require_browser()?;
        let blank = json!({ "url": "about:blank", "background": true });
        let Targets { target_id, .. } =
            connection.send("", "Target.createTarget", blank).read().await?;
        watch.until(|state| (state.closed || state.tab(&target_id).is_some()).then_some(())).await;
        connection.check()?;
        Ok(target_id)
    }

    pub async fn close(self, connection: &Arc<Connection>, watch: &Watch, id: &str) -> Result<()> {
        self.require_browser()?;
        connection.send("", "Target.closeTarget", json!({ "targetId": id })).await?;
        watch.until(|state| (state.closed || state.tab(id).is_none()).then_some(())).await;
        Ok(connection.check()?)
    }

    /// Asks for the tabs' titles, which no event tells. The browser answers even for frozen tabs.
    pub async fn refresh(self, connection: &Arc<Connection>, watch: &Watch) -> Result<()> {
        let method =
            if self == Self::Browser { "Target.getTargets" } else { "Target.getTargetInfo" };
        let targets: Targets =
            connection.send("", method, json!({})).read().await.unwrap_or_default();
        watch.with(|state| {
            targets
                .target_infos
                .iter()
                .chain([&targets.target_info])
                .for_each(|info| state.retitle(info))
        });
        Ok(connection.check()?)
    }

    pub fn require_browser(self) -> Result<()> {
        match self {
            Self::Browser => Ok(()),
            Self::Page => Err(Error::new(
                Code::Unsupported,
                "this transport reaches a single page, so it has no other tabs",
            )
            .with_hint("Connect to the whole browser to work with tabs.")),
        }
    }
}

async fn first_tab(connection: &Arc<Connection>, watch: &Watch, start: &Start) -> Result<String> {
    if let Some(folder) = &start.downloads {
        let behavior =
            json!({ "behavior": "allowAndName", "downloadPath": folder, "eventsEnabled": true });
        connection.notify("", "Browser.setDownloadBehavior", behavior);
    }
    if connection.context().is_some() {
        return Reach::Browser.open(connection, watch).await;
    }
    // The tabs that are there already are announced before the reply.
    let attach = json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": [{ "type": "page" }] });
    connection.send("", "Target.setAutoAttach", attach).await?;
    let tabs: Vec<_> = watch
        .with(|state| state.tabs.iter().map(|tab| (tab.id.clone(), tab.url.clone())).collect());
    if let Some(wanted) = &start.target_id {
        let known = || {
            tabs.iter()
                .map(|(id, url)| format!("\n  {id} {}", text::one_line(url)))
                .collect::<String>()
        };
        return tabs.iter().find(|(id, _)| id == wanted).map(|(id, _)| id.clone()).ok_or_else(
            || {
                Error::new(
                    Code::NotFound,
                    format!("no tab has the id {}{}", text::quote(wanted), known()),
                )
                .with_hint("Name one of these.")
            },
        );
    }
    let is_tool =
        |url: &str| ["devtools:", "chrome-extension:"].iter().any(|scheme| url.starts_with(scheme));
    match tabs
        .into_iter()
        .filter(|(_, url)| !is_tool(url))
        .min_by_key(|(_, url)| url.starts_with("chrome:"))
    {
        Some((id, _)) => Ok(id),
        None => Reach::Browser.open(connection, watch).await,
    }
}

async fn only_tab(
    connection: &Arc<Connection>,
    watch: &Watch,
    mut info: TargetInfo,
) -> Result<String> {
    if info.target_id.is_empty() {
        let tree: Value = connection.send("", "Page.getFrameTree", json!({})).read().await?;
        let word =
            |key: &str| tree["frameTree"]["frame"][key].as_str().unwrap_or_default().to_owned();
        (info.target_id, info.url) = (word("id"), word("url") + &word("urlFragment"));
    }
    let id = info.target_id.clone();
    watch.with(|state| state.add_tab(info, ""));
    Ok(id)
}
