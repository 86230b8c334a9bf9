//! The part of an effect that no page shows: dialogs, tabs, downloads and requests.

use super::Expectation;
use crate::{
    Drift, Outline, facts,
    outline::folded,
    signs::{Kind, Sign, stem},
    variation::tokens,
};

/// Words by which a page says that something went wrong.
const COMPLAINTS: [&str; 9] =
    ["not", "cannot", "error", "failed", "failure", "invalid", "sorry", "unable", "wrong"];

/// Whether a live sign stands for a recorded one.
fn is_same(recorded: &Kind, live: &Kind, drift: &Drift) -> bool {
    match (recorded, live) {
        (Kind::Dialog { kind, message }, Kind::Dialog { kind: other, message: said }) => {
            kind == other && drift.gist(message) == drift.gist(said)
        }
        (Kind::Download { name, .. }, Kind::Download { name: other, .. })
        | (Kind::Sent(name), Kind::Sent(other)) => {
            [name, &drift.rewrite(name)].iter().any(|name| stem(name) == stem(other))
        }
        (Kind::Transient(text), Kind::Transient(other))
        | (Kind::Focus(text), Kind::Focus(other)) => {
            let name = |text: &str| drift.gist(text.split(" hint:").next().unwrap_or(text));
            name(text) == name(other)
        }
        (Kind::Trouble(what), Kind::Trouble(other)) => what == other,
        _ => std::mem::discriminant(recorded) == std::mem::discriminant(live),
    }
}

fn may_be_early(kind: &Kind) -> bool {
    matches!(kind, Kind::TabOpened(_) | Kind::TabClosed(_) | Kind::Download { .. })
}

impl Expectation<'_> {
    /// Whether the step has shown what no waiting will mend.
    pub fn is_lost(&self, drift: &Drift) -> bool {
        self.surprises(drift).next().is_some()
    }

    /// The trouble and the dialogs that the recording didn't have.
    fn surprises(&self, drift: &Drift) -> impl Iterator<Item = &Sign> {
        self.signs.iter().filter(move |live| {
            let is_dialog = matches!(live.kind, Kind::Dialog { .. });
            let had = |is_it: &dyn Fn(&Sign) -> bool| self.step.signs.iter().any(is_it);
            let came_later =
                self.step.leads_to_dialog && !had(&|it| matches!(it.kind, Kind::Dialog { .. }));
            (live.is_trouble() || is_dialog && !came_later)
                && !had(&|it| {
                    is_same(&it.kind, &live.kind, drift) && it.is_trouble() == live.is_trouble()
                })
        })
    }

    pub(super) fn event_differences(&self, page: Option<&Outline>, drift: &Drift) -> Vec<String> {
        let mut differences: Vec<_> =
            self.surprises(drift).map(|sign| format!("unexpected: {}", sign.said)).collect();
        differences.dedup();
        let has_evidence = self.has_evidence();
        let has_changed =
            !self.last.is_empty() && !facts::added(&self.before, &self.last).is_empty();
        let heard = |wanted: &Kind| {
            self.signs.iter().chain(&drift.early_signs).any(|it| is_same(wanted, &it.kind, drift))
        };
        let shows = |text: &str| {
            let names = page.iter().flat_map(|page| &page.lines).map(|line| &*line.name);
            drift.gist(&names.collect::<Vec<_>>().join(" ")).contains(&drift.gist(text))
        };
        for sign in &self.step.signs {
            let is_due = match &sign.kind {
                kind if heard(kind) => false,
                Kind::Dialog { .. } => true,
                kind if may_be_early(kind) => true,
                // The rest are all that a step shows when the page stays as it was.
                _ if has_evidence => false,
                Kind::Transient(text) => !shows(text),
                // These two are told only when nothing else is.
                Kind::Sent(_) | Kind::LooksDifferent => !has_changed && !self.has_other_news(),
                Kind::Focus(_) | Kind::Scrolled => true,
                _ => false,
            };
            differences.extend(is_due.then(|| format!("missing: {}", sign.said)));
        }
        if !has_evidence {
            differences.extend(self.quiet_faults(page));
        }
        differences
    }

    fn has_other_news(&self) -> bool {
        let is_news = |it: &Sign| matches!(it.kind, Kind::Sent(_) | Kind::Transient(_));
        self.signs.iter().any(is_news)
    }

    /// For a step that left the page as it was, the signs that it failed this time.
    fn quiet_faults(&self, page: Option<&Outline>) -> Vec<String> {
        let is_error = |sign: &&Sign| sign.kind == Kind::PageError;
        let error = self
            .signs
            .iter()
            .find(is_error)
            .filter(|_| !self.step.signs.iter().any(|it| is_error(&it)));
        let mut faults: Vec<_> =
            error.map(|it| format!("unexpected: {}", it.said)).into_iter().collect();
        let Some(page) = page.filter(|_| !self.last.is_empty()) else { return faults };
        if self.step.has_loaded && !self.has_loaded {
            faults.push("the page was not loaded again".to_owned());
        }
        let news = facts::added(&self.before[1..], &self.last[1..]).into_iter();
        let mut alerts = news.filter(|it| it.kind == facts::Kind::Text).filter(|it| {
            let is_complaint =
                tokens(&folded(&page.lines[it.line].name)).any(|word| COMPLAINTS.contains(&word));
            is_complaint || page.ancestry(it.line).any(|at| page.lines[at].role == "alert")
        });
        let alert = alerts.next().filter(|_| !self.has_loaded);
        faults.extend(alert.map(|it| format!("unexpected: {}", it.describe(page))));
        faults
    }

    /// Keeps the tabs and downloads that this step was not expected to have, and lets go of those
    /// that it was.
    pub(super) fn keep_early_signs(&self, drift: &mut Drift) {
        let mut early = std::mem::take(&mut drift.early_signs);
        early.extend(self.signs.iter().filter(|it| may_be_early(&it.kind)).cloned());
        early.retain(|live| !self.step.signs.iter().any(|it| is_same(&it.kind, &live.kind, drift)));
        drift.early_signs = early;
    }
}
