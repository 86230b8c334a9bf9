//! Sorting a journal's commands into actions, the waits that belong to them, and reads.

use std::{sync::Arc, time::Duration};

use serde_json::{Map, Value};
use tabhand_base::{Code, Error, Result, text};
use tabhand_grade::{
    evaluate::script_only_reads,
    run::{
        SentRequest,
        journal::{Call, Entry, View},
    },
};

use super::{DIALOG, Input, Nature, Plan, Step, stored_target};
use crate::{
    facts::MASK,
    outline::Outline,
    signs::{self, Kind},
    target::By,
};

#[derive(Default)]
struct Reader {
    steps: Vec<Step>,
    skipped: usize,
    idle_looks: Vec<(Arc<Outline>, Arc<Outline>)>,
    /// The page as the journal last had it, and that snapshot's first line.
    page: Arc<Outline>,
    header: String,
    /// The latest look, which may be one that was taken just before an action.
    latest: Arc<Outline>,
    /// When the last action ended.
    acted_at: Option<u64>,
    /// Whether a navigation has failed since the last action, so that the page is no longer its doing.
    is_adrift: bool,
    /// The downloads that have begun, and haven't been said to end.
    downloading: usize,
}

pub(super) fn plan(entries: Vec<Entry>, nature: &dyn Fn(&str) -> Option<Nature>) -> Result<Plan> {
    let (mut reader, mut task, mut number) = (Reader::default(), Default::default(), 0);
    let mut last_pause = Duration::ZERO;
    for entry in entries {
        match entry {
            Entry::Start(start) => {
                (task, reader.acted_at) = (start.task, start.at);
                reader.see(start.page);
            }
            Entry::Step(call) => {
                number += 1;
                let nature = nature(&call.command).ok_or_else(|| {
                    let command = text::quote(&text::clip(&call.command, 60));
                    Error::new(
                        Code::Unsupported,
                        format!("step {number} is the unknown command {command}"),
                    )
                    .with_hint("Use a newer tabhand.")
                })?;
                reader.take(number, call, nature);
            }
            Entry::End(end) => {
                last_pause = between(reader.acted_at, end.at);
                reader.look(end.page);
            }
            _ => {}
        }
    }
    let Reader { mut steps, skipped, idle_looks, page, .. } = reader;
    add_opening(&mut steps, page, task.init_url.as_deref());
    link(&mut steps);
    let first_tab = steps.iter().flat_map(|step| &step.signs).find_map(|sign| match sign.kind {
        Kind::TabOpened(index) | Kind::NowOnTab(index) => Some(index),
        _ => None,
    });
    let foreign_tabs = first_tab.map_or(0, |index| index.saturating_sub(1));
    Ok(Plan { task, steps, skipped, last_pause, idle_looks, foreign_tabs })
}

impl Reader {
    fn see(&mut self, view: Option<View>) {
        if let Some(View { url, text: Some(text), .. }) = view {
            self.page = Arc::new(Outline::parse(&url, &text));
            text.lines().next().unwrap_or_default().clone_into(&mut self.header);
        }
        self.latest = self.page.clone();
    }

    /// Takes a page that no input led to.
    fn look(&mut self, view: Option<View>) {
        let earlier = self.latest.clone();
        self.see(view);
        self.note_look(earlier);
    }

    fn note_look(&mut self, earlier: Arc<Outline>) {
        if !Arc::ptr_eq(&earlier, &self.latest) {
            self.idle_looks.push((earlier, self.latest.clone()));
        }
        if let Some(step) = self.steps.last_mut().filter(|it| !self.is_adrift && it.after.is_some())
        {
            step.later = self.latest.clone();
            // A result that wasn't whole is made whole by whatever looked next.
            if !step.is_settled {
                step.after = Some(self.latest.clone());
            }
        }
    }

    fn take(&mut self, number: usize, call: Call, nature: Nature) {
        let text = |key| call.params.get(key).and_then(Value::as_str).unwrap_or_default();
        match nature {
            Nature::Scripts if call.error.is_none() && !script_only_reads(text("expression")) => {
                return self.act(number, call, None, false);
            }
            Nature::Acts { enters, leaves } if sent_input(&call) => {
                return self.act(number, call, enters, leaves);
            }
            _ => self.skipped += 1,
        }
        self.is_adrift |= call.error.as_ref().is_some_and(|it| it.starts_with("navigation_failed"));
        let (is_seen, output) = (call.unseen != Some(true), call.output.unwrap_or_default());
        self.look(call.page);
        let is_wait = nature == Nature::Waits;
        let signs =
            if is_wait || call.command == "diff" { self.signs(&output) } else { Vec::new() };
        let Some(step) = self.steps.last_mut().filter(|_| !self.is_adrift) else { return };
        if is_wait && call.error.is_none() {
            step.is_settled = !signs.iter().any(|it| it.kind == Kind::StillWorking);
            step.after = is_seen.then(|| self.page.clone());
            step.output = format!("{}\n{output}", step.output).replace("no change\n", "");
            step.waited = between(self.acted_at, call.at);
        }
        let is_event = |it: &Kind| matches!(it, Kind::TabOpened(_) | Kind::Download { .. });
        step.signs.extend(signs.into_iter().filter(|it| is_wait || is_event(&it.kind)));
    }

    /// The signs in a result, with one for each download.
    fn signs(&mut self, output: &str) -> Vec<signs::Sign> {
        let mut signs = signs::read(output);
        signs.retain(|sign| match sign.kind {
            Kind::Download { has_ended: true, .. } if self.downloading > 0 => {
                self.downloading -= 1;
                false
            }
            Kind::Download { has_ended, .. } => {
                self.downloading += usize::from(!has_ended);
                true
            }
            _ => true,
        });
        signs
    }

    fn act(&mut self, number: usize, mut call: Call, enters: Option<&'static str>, leaves: bool) {
        if let Some(View { url, text: Some(text), .. }) = call.before.take() {
            let earlier =
                std::mem::replace(&mut self.latest, Arc::new(Outline::parse(&url, &text)));
            self.note_look(earlier);
        }
        let before = self.latest.clone();
        self.see(call.page.take());
        let (command, params) = plain_command(&call);
        let output = call.output.take().filter(|_| command != "eval").unwrap_or_default();
        let signs = self.signs(&output);
        let mut targets = stored_target::all(&call, &params, &before);
        let mut step = Step {
            number,
            focused_dialog: targets.remove(DIALOG).and_then(|it| it.line),
            targets,
            loads_scripts: loads_scripts(call.requests.as_deref().unwrap_or_default()),
            via: call.via.unwrap_or_default(),
            before,
            after: (call.unseen != Some(true)).then(|| self.page.clone()),
            reported: self.page.clone(),
            later: self.page.clone(),
            took: Duration::from_millis(call.ms.unwrap_or_default()),
            may_fail: call.error.is_some(),
            is_start: leaves && self.steps.iter().all(|it| it.is_start),
            has_loaded: output.lines().any(|line| line == self.header)
                && !command.starts_with("tab "),
            is_settled: !signs.iter().any(|it| it.kind == Kind::StillWorking),
            pause: between(self.acted_at, call.at),
            command,
            params,
            output,
            signs,
            ..Step::default()
        };
        let secrets = call.secrets.unwrap_or_default();
        step.input = Input::of(&step, enters, secrets, self.steps.last());
        if let Some(input) = &step.input {
            step.params.entry(&*input.key).or_insert(MASK.into());
        }
        (self.acted_at, self.is_adrift) = (call.at, false);
        // The keys of a password that was pressed one by one are all one input.
        if step.command == "press" && step.params.get("key") == Some(&MASK.into()) {
            step.params.shift_remove("key");
            step.params.insert("text".into(), MASK.into());
            step.command = "type".into();
            step.input = Input::of(&step, Some("text"), Vec::new(), None);
            if let Some(last) = self.steps.last_mut().filter(|it| it.via == PRESSED) {
                (last.after, last.later) = (step.after, step.later);
                return self.skipped += 1;
            }
            PRESSED.clone_into(&mut step.via);
        }
        self.steps.push(step);
    }
}

/// The `via` of a password that was pressed key by key.
const PRESSED: &str = "keys";

fn between(from: Option<u64>, to: Option<u64>) -> Duration {
    Duration::from_millis(from.zip(to).map_or(0, |(from, to)| to.saturating_sub(from)))
}

fn loads_scripts(requests: &[SentRequest]) -> bool {
    let mut paths: Vec<_> = requests.iter().filter_map(|it| it.url.split('?').next()).collect();
    paths.sort_unstable();
    let polls = paths.chunk_by(|a, b| a == b).any(|same| same.len() > 2);
    !polls && paths.iter().filter(|path| path.ends_with("js")).count() > 2
}

fn sent_input(call: &Call) -> bool {
    match (call.via.as_deref(), &call.error) {
        (Some(via), _) => via != "none",
        (None, None) => true,
        // A run that doesn't say has only these errors to show that input may have been sent.
        (None, Some(error)) => {
            error.starts_with("cancelled")
                || error.starts_with("not_actionable: ") && error.contains("was clicked")
        }
    }
}

/// The command by its usual name, where it has a second for another tool's users, and without the
/// options that only shape its result.
fn plain_command(call: &Call) -> (String, Map<String, Value>) {
    let mut params = call.params.clone();
    let shaping = ["budget", "full", "returnXpath", "allowedSchemes", "blockPrivate"];
    params.retain(|key, _| !shaping.contains(&&**key));
    if let Some(index) = call.tab {
        params.insert("tab".into(), index.into());
    }
    if let Some(path) = params.shift_remove("path").filter(|_| call.command.starts_with("act ")) {
        params.insert("selector".into(), path);
    } else if let Some(path) = call.params.get("path") {
        params.insert("path".into(), path.clone());
    }
    let plain = call.command.strip_prefix("act ").or(call.command.strip_prefix("page "));
    (plain.unwrap_or(&call.command).to_owned(), params)
}

/// A run that began on an open page begins by opening it. `last` is the run's last page.
fn add_opening(steps: &mut Vec<Step>, last: Arc<Outline>, init_url: Option<&str>) {
    let needs_page =
        |step: &Step| step.is_start || !step.targets.is_empty() || step.before.url.contains("://");
    let at = steps.iter().position(needs_page);
    if at.is_some_and(|at| steps[at].is_start) {
        return;
    }
    let page = at.map_or(last, |at| steps[at].before.clone());
    let url = Some(&*page.url).filter(|it| !it.is_empty() && *it != "about:blank").or(init_url);
    let Some(url) = url else { return };
    let params = Map::from_iter([("url".to_owned(), url.into())]);
    let (after, later) = (Some(page.clone()).filter(|it| !it.url.is_empty()), page.clone());
    let step = Step {
        command: "open".into(),
        params,
        after,
        reported: later.clone(),
        later,
        is_start: true,
        ..Step::default()
    };
    steps.insert(at.unwrap_or(steps.len()), Step { is_settled: true, ..step });
}

/// Tells each step what it must know of the others.
fn link(steps: &mut [Step]) {
    // Whatever prepares the browser, such as a saved login, comes before the start.
    let mut has_acted = false;
    for step in steps.iter_mut() {
        let opens =
            step.params.contains_key("url") && ["open", "tab new"].contains(&&*step.command);
        step.is_start = opens && !has_acted;
        has_acted |= !opens && (step.before.url.contains(':') && step.before.url != "about:blank");
    }
    let (mut renamable, mut answers) = (Vec::new(), false);
    for step in steps.iter_mut().rev() {
        // A run that only looks at a page has nothing else to be held to.
        step.is_start &= has_acted;
        (step.renamable, step.leads_to_dialog) = (renamable.clone(), answers);
        answers = step.answers_dialog();
        let has_id = |by: &By| matches!(by, By::TestId { .. } | By::Attribute { .. });
        let targets = step.targets.values().filter(|it| it.ways.iter().any(|way| has_id(&way.by)));
        renamable.extend(targets.map(|it| (it.role.clone(), it.name.clone())));
        renamable.sort();
        renamable.dedup();
    }
}
