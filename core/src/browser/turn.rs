//! One command's turn at the browser: its deadline, its tab, and the clearing up after it.

use std::{collections::HashMap, sync::Arc, time::Duration};

use serde_json::json;
use tabhand_base::{
    Code, Error, Result,
    ports::{Files, within},
    text,
};
use tabhand_driver::{
    page::{Mark, Page, TabLink, Target},
    watch::Watch,
};
use tabhand_snapshot::dom::Handle;

use super::{Browser, Caller, address, handlers};
use crate::{
    Command, Reply,
    command::{Limits, PageCall},
};

/// How long a target gets to appear and become usable, unless the caller gives a timeout.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long a page gets to answer before its script counts as stuck.
const STUCK: Duration = Duration::from_secs(1);
/// How often a command starts over because the page replaced its target before any input.
const MOST_RESTARTS: u32 = 3;

/// What is kept from one command to the next.
pub(super) struct Driver {
    pages: HashMap<String, Page>,
    /// The tabs that the caller knows of.
    pub known: Vec<KnownTab>,
    /// Whether the last command was cut short, and so may have left the page loading or looping.
    interrupted: bool,
}

pub(super) struct KnownTab {
    pub id: String,
    pub url: String,
    pub opener: Option<String>,
    pub driven: bool,
}

impl Driver {
    pub fn new(watch: &Watch, first: String) -> Self {
        watch.with(|state| state.current = first);
        Self { pages: HashMap::new(), known: KnownTab::all(watch), interrupted: false }
    }

    pub fn dispose(&self) {
        self.pages.values().for_each(Page::dispose);
    }
}

impl KnownTab {
    pub fn all(watch: &Watch) -> Vec<Self> {
        let known = |tab: &tabhand_driver::watch::Tab| Self {
            id: tab.id.clone(),
            url: tab.url.clone(),
            opener: tab.opener.clone(),
            driven: tab.driven,
        };
        watch.with(|state| state.tabs.iter().map(known).collect())
    }
}

pub(crate) struct Turn<'a> {
    pub(super) browser: &'a Browser,
    pub(super) driver: &'a mut Driver,
    pub(super) caller: &'a Caller,
    pub(super) limits: Limits,
    /// Where things stood when the command first turned to its page.
    pub(super) mark: Option<Mark>,
    /// Lines for the result that no change or event covers.
    pub(super) notes: Vec<String>,
    /// What a timeout should say was being waited for.
    pub(super) awaited: Option<String>,
    patience: Duration,
}

impl<'a> Turn<'a> {
    pub(super) fn new(browser: &'a Browser, driver: &'a mut Driver, caller: &'a Caller) -> Self {
        Self {
            browser,
            driver,
            caller,
            limits: Limits { timeout: None, budget: None, full: None },
            mark: None,
            notes: Vec::new(),
            awaited: None,
            patience: Duration::ZERO,
        }
    }

    pub(super) async fn run(
        browser: &'a Browser,
        driver: &'a mut Driver,
        caller: &'a Caller,
        name: &str,
        call: PageCall,
        limits: Limits,
    ) -> Result<Reply> {
        browser.connection.check()?;
        browser.gate.begin_command();
        let clock = &*browser.watch.clock;
        let deadline = handlers::deadline(&call, &limits);
        // Most of an explicit timeout, so that the error can still say what is wrong with the target.
        let patience = limits
            .timeout
            .map_or(PATIENCE, |_| deadline.saturating_sub(PATIENCE).max(deadline / 2));
        let mut turn = Self { limits, ..Self::new(browser, driver, caller) };
        if std::mem::replace(&mut turn.driver.interrupted, true) {
            turn.recover().await;
        }
        turn.patience = clock.now() + patience;
        let result = match within(clock, deadline, turn.attempt(call)).await {
            Some(result) => result,
            None => Err(turn.timed_out(name, deadline).await),
        };
        let open = KnownTab::all(&browser.watch);
        turn.driver.pages.retain(|id, _| open.iter().any(|tab| tab.id == *id));
        turn.driver.pages.values().for_each(Page::tidy);
        turn.driver.interrupted = false;
        result
    }

    async fn attempt(&mut self, call: PageCall) -> Result<Reply> {
        // Once input is given, a vanished element is no error. A batch's steps have their own turns.
        let restarts = if matches!(call, PageCall::Batch(_)) { 0 } else { MOST_RESTARTS };
        for _ in 0..restarts {
            match call.clone().dispatch(self).await {
                Err(error) if error.code == Code::StaleRef => self.notes.clear(),
                result => return result,
            }
        }
        call.dispatch(self).await
    }

    /// Runs one step of a batch.
    pub(super) async fn step(&mut self, command: Command) -> Result<Reply> {
        self.driver.interrupted = false;
        let result = handlers::run_recorded(self.browser, self.driver, self.caller, command).await;
        self.driver.interrupted = true;
        result
    }

    async fn timed_out(&mut self, name: &str, deadline: Duration) -> Error {
        let awaited =
            self.awaited.take().map(|what| format!(" waiting for {what}")).unwrap_or_default();
        let remedy = self.recover().await.map(|remedy| format!("; {remedy}")).unwrap_or_default();
        Error::new(
            Code::Timeout,
            format!("`{name}` timed out after {} ms{awaited}{remedy}", deadline.as_millis()),
        )
    }

    /// Makes the current page answer again, and says what that took.
    async fn recover(&mut self) -> Option<&'static str> {
        let page =
            self.driver.pages.get(&self.browser.watch.with(|state| state.current.clone()))?;
        let link = &page.link;
        if link.tab(|tab| tab.navigation.pending.is_some())? {
            link.within(STUCK, link.start("Page.stopLoading", json!({}))).await;
            link.tab(|tab| tab.navigation.pending = None);
            return Some("the navigation was stopped");
        }
        let mut remedy = None;
        let remote: Vec<_> = link.tab(|tab| tab.remote_frames.values().cloned().collect())?;
        for session in [&link.session].into_iter().chain(&remote) {
            if !page.answers(session, STUCK).await.ok()? {
                link.within(
                    STUCK,
                    link.connection.send(session, "Runtime.terminateExecution", json!({})),
                )
                .await;
                remedy = Some("the page's script was stuck and has been stopped");
            }
        }
        remedy
    }

    /// The current tab's page, if the caller may see it.
    pub(super) fn page(&mut self) -> Result<&mut Page> {
        let caller = self.caller;
        let page = self.any_page()?;
        address::permit(&page.link.tab(|tab| tab.url.clone()).unwrap_or_default(), caller)?;
        Ok(page)
    }

    /// The current tab's page, whatever it shows. If that tab has closed, another becomes current
    /// and this fails to say so: no command may land on a tab that the caller didn't choose.
    pub(super) fn any_page(&mut self) -> Result<&mut Page> {
        let Browser { connection, watch, options, .. } = self.browser;
        connection.check()?;
        let current = watch.with(|state| {
            let id = state.current.clone();
            state.tab(&id).map(|tab| (id, tab.session.clone()))
        });
        let Some((id, session)) = current else {
            let now = self.fall_back().map(|(index, url)| {
                format!("; tab {index} {} is current now", text::one_line(&url))
            });
            return Err(Error::new(
                Code::NotFound,
                format!("the current tab has closed{}", now.unwrap_or_default()),
            )
            .with_hint("Run `tab list`, or open a page."));
        };
        let link = || TabLink {
            connection: connection.clone(),
            watch: watch.clone(),
            id: id.clone(),
            session,
        };
        let page = self
            .driver
            .pages
            .entry(id.clone())
            .or_insert_with(|| Page::new(link(), options.refs.clone()));
        page.patience = self.patience;
        self.mark.get_or_insert_with(|| page.mark());
        Ok(page)
    }

    pub(super) fn current_is_open(&self) -> bool {
        self.browser.watch.with(|state| state.tabs.iter().any(|tab| tab.id == state.current))
    }

    /// Makes a tab the current one. The caller will be shown it afresh.
    pub(super) fn switch_to(&mut self, id: &str) {
        self.browser.watch.drive(&self.browser.connection, id);
        self.browser.watch.with(|state| state.current = id.to_owned());
        if let Some(page) = self.driver.pages.get_mut(id) {
            page.seen = None;
        }
        self.mark = None;
    }

    /// Moves from a closed tab to the one that opened it, or else the newest of ours, and gives
    /// that tab's index and address.
    pub(super) fn fall_back(&mut self) -> Option<(usize, String)> {
        let closed = self.browser.watch.with(|state| state.current.clone());
        let opener = self
            .driver
            .known
            .iter()
            .find(|tab| tab.id == closed)
            .and_then(|tab| tab.opener.clone());
        let open = KnownTab::all(&self.browser.watch).into_iter().enumerate();
        let (index, tab) =
            open.max_by_key(|(_, tab)| (Some(&tab.id) == opener.as_ref(), tab.driven))?;
        self.switch_to(&tab.id);
        Some((index, tab.url))
    }

    /// The element that `selector` names, with the page that it is on.
    pub(super) async fn locate(&mut self, selector: &str) -> Result<(&mut Page, Handle)> {
        let target = Target::parse(selector)?;
        let page = self.page()?;
        let handle = page.locate(&target).await?;
        Ok((page, handle))
    }

    pub(super) fn files(&self) -> Result<&'a Arc<dyn Files>> {
        let none = || {
            Error::new(Code::Unsupported, "this host has no files")
                .with_hint("Use the native build to read or write files.")
        };
        self.caller.files.as_ref().ok_or_else(none)
    }
}
