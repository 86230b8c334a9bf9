//! One command's turn at the browser: its deadline, its tab, and the clearing up after it.

mod capture;
mod changes;
mod downloads;
mod driven;
mod effects;
mod limits;
mod recovery;
pub(crate) mod report;
mod targets;

use std::{collections::HashMap, sync::Arc, time::Duration};

use serde_json::Value;
use tabhand_base::{
    Code, Error, Result,
    ports::{BoxFuture, Files},
    text,
};
use tabhand_driver::{
    page::{Page, Reading, TabLink, Target, Work},
    watch::Watch,
};
use tabhand_rerun::plan::Nature;
use tabhand_snapshot::dom::Handle;

use self::driven::Late;
use crate::{
    address,
    definition::{Effect, Reply, Row, Tag, params::milliseconds},
    options::Caller,
};

pub(crate) use self::{
    driven::{DrivenBrowser, TabInfo, ping_browser},
    effects::{Effects, Via},
    limits::{DAY, Limits},
    recovery::watched,
    targets::{Prelude, Surveyed},
};

/// How long a target gets to appear and become usable, unless the caller gives a timeout.
const PATIENCE: Duration = Duration::from_secs(1);
/// The part of a timeout that is kept for reading the page once the wait for effects has ended.
const REPORTING: Duration = Duration::from_secs(2);
/// How often a command starts over because the page replaced its target before any input.
const MOST_RESTARTS: u32 = 3;

/// What is kept from one command to the next.
pub(crate) struct Memory {
    pages: HashMap<String, Page>,
    /// The tabs that the caller knows of.
    pub known: Vec<KnownTab>,
    /// Whether the last command was cut short, and so may have left the page loading or looping.
    interrupted: bool,
}

pub(crate) struct KnownTab {
    pub id: String,
    pub url: String,
    pub opener: Option<String>,
    pub driven: bool,
}

impl Memory {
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

/// Runs the steps of a batch or a rerun. It is handed in, because the commands are built on turns.
pub(crate) trait Dispatcher: Sync {
    /// Checks a step, and gives its command's name and whether a batch may hold that command.
    fn check(&self, step: Value) -> Result<(&'static str, bool)>;

    fn run<'a>(&self, turn: &'a mut Turn<'_>, step: Value) -> BoxFuture<'a, Result<Reply>>;

    /// What the command `name` is to a rerun.
    fn nature(&self, name: &str) -> Option<Nature>;
}

/// How far a command has come with its page.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// It gives no input.
    Looking,
    /// It will give input, and hasn't turned to the current tab yet.
    Preparing,
    Acting,
}

pub(crate) struct Turn<'a> {
    pub(crate) browser: &'a DrivenBrowser,
    pub(crate) memory: &'a mut Memory,
    pub(crate) steps: &'a dyn Dispatcher,
    pub(crate) caller: &'a Caller,
    pub(crate) limits: Limits,
    stage: Stage,
    /// What was still at work when the command last waited for its effects.
    pending: Vec<Work>,
    /// The read with which that wait ended, if it made one for the result.
    reading: Option<Reading>,
    /// When, on the clock, to stop waiting for effects, so that there is time left to report them.
    last_wait: Duration,
    /// Whether the command waits for all that earlier ones began, for as long as its timeout allows.
    waits_for_all: bool,
    /// Lines for the result that no change or event covers.
    pub(crate) notes: Vec<String>,
    /// What a timeout should say was being waited for.
    pub(crate) awaited: Option<String>,
    /// How much of its timeout the command spent waiting for its turn.
    pub(crate) queued: Duration,
    patience: Duration,
    /// When, on the clock, the command times out.
    deadline: Duration,
    /// Whether it timed out because the whole browser is not answering.
    browser_is_silent: bool,
    /// What the recorder learnt before the input.
    pub(crate) prelude: Prelude,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(
        browser: &'a DrivenBrowser,
        memory: &'a mut Memory,
        caller: &'a Caller,
        steps: &'a dyn Dispatcher,
        limits: Limits,
    ) -> Self {
        Self {
            browser,
            memory,
            caller,
            steps,
            limits,
            stage: Stage::Looking,
            pending: Vec::new(),
            reading: None,
            last_wait: Duration::ZERO,
            waits_for_all: false,
            notes: Vec::new(),
            awaited: None,
            queued: Duration::ZERO,
            patience: Duration::ZERO,
            deadline: Duration::MAX,
            browser_is_silent: false,
            prelude: Prelude::default(),
        }
    }

    /// Does a command's `work` within its timeout plus `extra`, the time that it was asked to take.
    /// Unless it is `Compound`, it starts over if the page replaces its target before any input.
    pub(crate) async fn run(
        &mut self,
        row: Row,
        tags: &[Tag],
        extra: Duration,
        work: impl for<'t> Fn(&'t mut Turn<'_>) -> BoxFuture<'t, Result<Reply>>,
    ) -> Result<Reply> {
        let browser = self.browser;
        browser.connection.check()?;
        browser.gate.begin_command();
        let clock = &*browser.watch.clock;
        let settling = milliseconds(self.limits.settle.filter(|_| self.limits.timeout.is_none()));
        let limit = self.limits.timeout().saturating_add(extra).saturating_add(settling);
        self.deadline = clock.now() + limit.saturating_sub(self.queued);
        if std::mem::replace(&mut self.memory.interrupted, true) {
            self.after_cancelling().await;
        }
        self.memory.pages.values_mut().for_each(Page::forget_ahead);
        let left = self.time_left();
        // Most of an explicit timeout, so that the error can still say what is wrong with the target.
        let patience =
            self.limits.timeout.map_or(PATIENCE, |_| left.saturating_sub(PATIENCE).max(left / 2));
        self.patience = clock.now() + patience;
        self.last_wait = clock.now() + left.saturating_sub(REPORTING).max(left / 2);
        self.stage = if row.effect == Effect::Acts { Stage::Preparing } else { Stage::Looking };
        let compound = tags.contains(&Tag::Compound);
        let watchdog = self.watchdog(compound);
        let attempts = async {
            for _ in 0..if compound { 0 } else { MOST_RESTARTS } {
                match work(self).await {
                    Err(error) if error.code == Code::StaleRef => self.notes.clear(),
                    result => return result,
                }
            }
            work(self).await
        };
        let outcome = browser.in_time(left, watched(attempts, watchdog)).await;
        let mut result = match outcome {
            Ok(result) => result,
            Err(late) => {
                self.browser_is_silent = late == Late::Browser;
                Err(self.timed_out(row.name, limit, late).await)
            }
        };
        match (self.take_remedy(), &mut result) {
            (Some(remedy), Ok(reply)) => reply.announce(remedy.line(), !row.gives_value()),
            (Some(remedy), Err(error)) => error.message += &format!("; {}", remedy.line()),
            (None, _) => {}
        }
        let open = KnownTab::all(&browser.watch);
        self.memory.pages.retain(|id, _| open.iter().any(|tab| tab.id == *id));
        self.memory.pages.values().for_each(Page::tidy);
        self.memory.interrupted = false;
        result
    }

    /// The time on the browser's clock.
    pub(crate) fn now(&self) -> Duration {
        self.browser.watch.clock.now()
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_sub(self.browser.watch.clock.now())
    }

    /// Runs one step of a batch.
    pub(crate) async fn step(&mut self, step: Value) -> Result<Reply> {
        self.memory.interrupted = false;
        let result = self.steps.run(self, step).await;
        self.memory.interrupted = true;
        result
    }

    /// The current tab's page, if the caller may see it.
    pub(crate) fn page(&mut self) -> Result<&mut Page> {
        let caller = self.caller;
        let page = self.any_page()?;
        address::permit(&page.link.tab(|tab| tab.url.clone()).unwrap_or_default(), caller)?;
        Ok(page)
    }

    /// The current tab's page, whatever it shows. If that tab has closed, another becomes current
    /// and this fails to say so: no command may land on a tab that the caller didn't choose.
    pub(crate) fn any_page(&mut self) -> Result<&mut Page> {
        let DrivenBrowser { connection, watch, options, .. } = self.browser;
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
            .memory
            .pages
            .entry(id.clone())
            .or_insert_with(|| Page::new(link(), options.refs.clone()));
        page.patience = self.patience;
        if self.stage == Stage::Preparing {
            self.stage = Stage::Acting;
            page.begin_action();
        }
        Ok(page)
    }

    pub(crate) fn current_is_open(&self) -> bool {
        self.browser.watch.with(|state| state.tabs.iter().any(|tab| tab.id == state.current))
    }

    /// Makes a tab the current one. The caller will be shown it afresh.
    pub(crate) fn switch_to(&mut self, id: &str) {
        self.browser.watch.drive(&self.browser.connection, id);
        self.browser.watch.with(|state| state.current = id.to_owned());
        if let Some(page) = self.memory.pages.get_mut(id) {
            page.seen = None;
        }
        if self.stage == Stage::Acting {
            self.stage = Stage::Preparing;
        }
    }

    /// Moves from a closed tab to the one that opened it, or else the newest of ours, and gives
    /// that tab's index and address.
    pub(crate) fn fall_back(&mut self) -> Option<(usize, String)> {
        let closed = self.browser.watch.with(|state| state.current.clone());
        let opener = self
            .memory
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
    pub(crate) async fn locate(&mut self, selector: &str) -> Result<(&mut Page, Handle)> {
        let target = Target::parse(selector)?;
        let page = self.page()?;
        let handle = page.locate(&target).await?;
        Ok((page, handle))
    }

    pub(crate) fn files(&self) -> Result<&'a Arc<dyn Files>> {
        self.caller.files.as_ref().ok_or_else(no_files)
    }
}

pub(crate) fn no_files() -> Error {
    Error::new(Code::Unsupported, "this host has no files")
        .with_hint("Use the native build to read or write files.")
}
