//! `tab new`, `tab list`, `tab switch` and `tab close`.

use crate::{
    address,
    commands::prelude::*,
    definition::params::Word,
    turn::{KnownTab, TabInfo},
};

definitions! {
    /// Open a tab and make it the current one.
    struct TabNew {
        /// The address to open in it.
        url: Option<String>,
    }

    /// List the tabs.
    struct TabList {}

    /// Make another tab the current one.
    struct TabSwitch {
        /// The tab's index, from 0, or its target id.
        tab: Word,
    }

    /// Close a tab.
    struct TabClose {
        /// The tab's index, from 0, or its target id (default: the current tab).
        tab: Option<Word>,
    }
}

results! {
    /// The browser's tabs.
    struct Tabs {
        /// Every tab, oldest first.
        tabs: Vec<TabInfo>,
    }

    /// The result of `tab new`.
    struct TabOpened: Effects {
        #[serde(flatten)]
        tab: TabInfo,
    }

    /// The result of `tab switch`.
    struct TabSwitched: Effects {
        /// Always true.
        switched: bool,
        #[serde(flatten)]
        tab: TabInfo,
    }

    /// The result of `tab close`.
    struct TabClosed: Effects {
        /// Always true.
        closed: bool,
        /// The place that the tab had.
        index: usize,
        /// The tab's id.
        target_id: String,
        /// The id of the tab that is current now.
        selected_target_id: String,
    }
}

impl Output for Tabs {
    fn text(&self) -> String {
        let line = |tab: &TabInfo| {
            let mark = if tab.active { '*' } else { ' ' };
            format!("{mark} {} {} {}", tab.index, quote(&tab.title), one_line(&tab.url))
        };
        self.tabs.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

pub(crate) async fn tab_new(turn: &mut Turn<'_>, call: TabNew) -> Result<TabOpened> {
    let url = call.url.map(|url| address::resolve(&url, turn.caller)).transpose()?;
    let DrivenBrowser { connection, watch, reach, .. } = turn.browser;
    let previous = watch.with(|state| state.current.clone());
    let id = reach.open(connection, watch).await?;
    turn.switch_to(&id);
    let index = current(turn).await?.index;
    turn.notes.push(format!("now on tab {index}"));
    // The note says it; the event would tell the caller to switch to the tab that they are on.
    turn.memory.known.extend(KnownTab::all(watch).into_iter().filter(|tab| tab.id == id));
    let effects = match url {
        Some(url) => super::open::visit(turn, &url, None).await,
        None => turn.look(Via::Browser, true).await,
    };
    if effects.is_err() {
        watch.with(|state| state.current = previous);
        turn.memory.known.retain(|tab| tab.id != id);
        let _ = reach.close(connection, watch, &id).await;
    }
    Ok(TabOpened { effects: effects?, tab: current(turn).await? })
}

pub(crate) async fn tab_list(turn: &mut Turn<'_>, _: TabList) -> Result<Tabs> {
    let tabs = turn.browser.fresh_tabs().await?;
    if turn.current_is_open() {
        turn.tab_events();
    }
    Ok(Tabs { tabs })
}

pub(crate) async fn tab_switch(turn: &mut Turn<'_>, call: TabSwitch) -> Result<TabSwitched> {
    turn.browser.reach.require_browser()?;
    let tab = pick(turn.browser.fresh_tabs().await?, &call.tab.0)?;
    address::permit(&tab.url, turn.caller)?;
    turn.tab_events();
    turn.switch_to(&tab.target_id);
    let page = turn.page()?;
    let arrived = page.navigation_ended(DAY).await;
    page.link.outlived(arrived)?;
    let effects = turn.look(Via::Browser, true).await?;
    Ok(TabSwitched { switched: true, tab: current(turn).await?, effects })
}

pub(crate) async fn tab_close(turn: &mut Turn<'_>, call: TabClose) -> Result<TabClosed> {
    let DrivenBrowser { connection, watch, reach, .. } = turn.browser;
    reach.require_browser()?;
    let tabs = turn.browser.fresh_tabs().await?;
    let count = tabs.len();
    let tab = match call.tab {
        Some(word) => pick(tabs, &word.0)?,
        None => {
            turn.any_page()?;
            current(turn).await?
        }
    };
    if count == 1 {
        return Err(Error::new(Code::InvalidInput, "the only tab can't be closed")
            .with_hint("Use `stop` to close the browser."));
    }
    turn.tab_events();
    turn.memory.known.iter_mut().for_each(|known| known.driven |= known.id == tab.target_id);
    reach.close(connection, watch, &tab.target_id).await?;
    let effects = turn.look(Via::Browser, true).await?;
    let selected_target_id = watch.with(|state| state.current.clone());
    Ok(TabClosed {
        closed: true,
        index: tab.index,
        target_id: tab.target_id,
        selected_target_id,
        effects,
    })
}

async fn current(turn: &Turn<'_>) -> Result<TabInfo> {
    Ok(turn.browser.fresh_tabs().await?.into_iter().find(|tab| tab.active).unwrap_or_default())
}

fn pick(tabs: Vec<TabInfo>, word: &str) -> Result<TabInfo> {
    let named =
        |tab: &&TabInfo| word.parse() == Ok(tab.index) || tab.target_id.eq_ignore_ascii_case(word);
    tabs.iter().find(named).cloned().ok_or_else(|| {
        let message = format!(
            "there is no tab {}:\n{}",
            text::quote(&text::clip(word, 60)),
            Tabs { tabs }.text()
        );
        Error::new(Code::NotFound, message).with_hint("Name a tab by its index or its target id.")
    })
}
