//! Holding a live page to a step's recorded effect.
//!
//! What the recorded step added must be there, and what it removed must be gone. Whatever else the
//! page has, such as a new banner, is no difference.

mod events;
mod overreach;

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use crate::{
    Drift,
    facts::{self, Counts, Fact, Kind},
    outline::{Outline, folded},
    plan::Step,
    signs::{self, Sign},
    variation::has_letter,
};

/// A fact changes by itself once it has done so this often, over this long, with no input.
const TICKS: (usize, Duration) = (3, Duration::from_millis(2500));

pub struct Expectation<'a> {
    step: &'a Step,
    /// The facts of the recorded page before and after the step.
    was: Vec<Fact>,
    is: Vec<Fact>,
    /// Those of the recorded page when the agent went on.
    later: Vec<Fact>,
    /// Those of the live page before it, and at the last look.
    before: Vec<Fact>,
    last: Vec<Fact>,
    signs: Vec<Sign>,
    /// The keys that were there at some look: a toast may go while a table is still loading.
    met: HashSet<String>,
    ticks: HashMap<String, Vec<Duration>>,
    has_loaded: bool,
}

impl<'a> Expectation<'a> {
    /// `page` is the live one, before the step.
    pub fn new(step: &'a Step, page: &Outline, drift: &mut Drift) -> Self {
        let was = drift.facts(&step.before);
        drift.learn_known_ids(&was);
        Self {
            step,
            was,
            is: step.after.as_deref().map(|page| drift.facts(page)).unwrap_or_default(),
            later: drift.facts(&step.later),
            before: drift.facts(page),
            last: Vec::new(),
            signs: Vec::new(),
            met: HashSet::new(),
            ticks: HashMap::new(),
            has_loaded: false,
        }
    }

    /// Whether the live `page` has what came by itself after `done`, while the agent was thinking,
    /// and is rid of a message that the `next` step is to show anew.
    pub fn is_ready(done: &Step, next: Option<&Step>, page: &Outline, drift: &Drift) -> bool {
        let facts = |page: Option<&Outline>| page.map(|it| drift.facts(it)).unwrap_or_default();
        let left = facts(done.after.as_deref().filter(|_| !done.is_start));
        let (found, live) =
            (drift.facts(&done.later), Counts::of(&drift.facts(page), |it| drift.live_key(it)));
        let is_there = |fact: &Fact| drift.keys_for(fact).iter().any(|key| live.get(key) > 0);
        let has_come = facts::added(&left, &found).into_iter().all(|fact| {
            is_there(fact) || !fact.ids.is_empty() || drift.passes_over(fact, &done.later)
        });
        let after = facts(next.and_then(|it| it.after.as_deref()));
        let (expired, anew) = (facts::added(&found, &left), facts::added(&found, &after));
        let lingers = |it: &&Fact| is_there(it) && anew.iter().any(|new| new.key == it.key);
        has_come && !expired.iter().any(lingers)
    }

    /// Whether the live `page` has all that the page after `step` had.
    pub fn is_at(step: &Step, page: &Outline, drift: &Drift) -> bool {
        facts::added(&drift.facts(page), &drift.facts(&step.later)).is_empty()
    }

    /// Takes the text of the step's result, or of a later look. `has_loaded` says that it showed a
    /// new document.
    pub fn hear(&mut self, text: &str, has_loaded: bool) {
        self.signs.extend(signs::read(text));
        self.has_loaded |= has_loaded;
    }

    /// How the effect so far differs from the recorded one. `page` is missing while a dialog is open.
    pub fn differences(
        &mut self,
        page: Option<&Outline>,
        time: Duration,
        drift: &mut Drift,
    ) -> Vec<String> {
        let mut differences = Vec::new();
        match (self.step.after.as_deref(), page) {
            (Some(recorded), Some(page)) => {
                let now = drift.facts(page);
                self.note_ticks(&now, time, drift);
                self.last = now;
                self.learn(recorded, page, drift);
                differences = self.page_differences(recorded, page, drift);
            }
            (Some(_), None) if !self.step.leads_to_dialog => {
                differences.push("the page can't be read".to_owned());
            }
            _ => {}
        }
        differences.splice(..0, self.event_differences(page, drift));
        differences
    }

    /// Ends a step that had its effect.
    pub fn close(self, drift: &mut Drift) {
        self.keep_early_signs(drift);
        drift.earlier = if self.has_loaded { self.last } else { self.before };
    }

    fn note_ticks(&mut self, now: &[Fact], time: Duration, drift: &mut Drift) {
        for shape in facts::ticked(&self.last, now) {
            let times = self.ticks.entry(shape.clone()).or_default();
            times.push(time);
            if times.len() >= TICKS.0 && time - times[0] >= TICKS.1 {
                drift.restless.insert(shape);
            }
        }
    }

    /// Learns this rerun's ids, and how a changed input reads in its field.
    fn learn(&self, recorded: &Outline, page: &Outline, drift: &mut Drift) {
        let (added, live) =
            (facts::added(&self.was, &self.is), facts::added(&self.before, &self.last));
        if self.step.input.as_ref().is_some_and(|input| input.is_changed()) {
            let values = |facts: &[&Fact], page: &Outline| -> Vec<_> {
                let lines = facts.iter().filter(|it| it.kind == Kind::Value);
                lines.map(|it| page.lines[it.line].clone()).collect()
            };
            if let ([old], [new]) = (&values(&added, recorded)[..], &values(&live, page)[..]) {
                let (old, new) = (old.value.as_deref(), new.value.as_deref());
                drift.swap(old.unwrap_or_default(), new.unwrap_or_default(), true);
            }
        }
        drift.pair_ids(&added, &live, page, &self.before, !self.step.is_start);
    }

    /// Whether the recorded step changed any fact, or their order.
    fn has_evidence(&self) -> bool {
        !self.is.is_empty()
            && self.was.iter().map(|it| &it.key).ne(self.is.iter().map(|it| &it.key))
    }

    fn page_differences(
        &mut self,
        recorded: &Outline,
        page: &Outline,
        drift: &Drift,
    ) -> Vec<String> {
        let (address, actual) = (&self.is[0], &self.last[0]);
        let is_there = drift.keys_for(address).contains(&actual.key);
        if !is_there && !drift.passes_over(address, recorded) && !self.step.is_start {
            return vec![format!(
                "expected {}, not {}",
                address.describe(recorded),
                actual.describe(page)
            )];
        }
        if let Some(status) = page.status.filter(|_| page.status != recorded.status) {
            return vec![format!("the page came with HTTP {status}")];
        }
        if self.step.is_start {
            return Vec::new();
        }
        let mut differences = self.missing(recorded, page, drift);
        if self.was[0].key == self.is[0].key {
            differences.extend(self.lingering(drift));
            differences.extend(self.misordered().map(str::to_owned));
            differences.extend(self.overreach(page, drift));
            if differences.is_empty() && self.is_dead(drift) {
                differences.push("nothing changed; the page already showed the effect".to_owned());
            }
        }
        differences
    }

    /// The facts that the recorded step brought. When it loaded the same page again, that is all.
    fn brought(&self) -> Vec<&Fact> {
        let is_reloaded = self.step.has_loaded && self.was[0].key == self.is[0].key;
        facts::added(if is_reloaded { &[] } else { &self.was[1..] }, &self.is[1..])
    }

    fn missing(&mut self, recorded: &Outline, page: &Outline, drift: &Drift) -> Vec<String> {
        let [was, is] = [&self.was, &self.is].map(|it| Counts::by_key(it));
        let [before, now] =
            [&self.before, &self.last].map(|it| Counts::of(it, |it| drift.live_key(it)));
        let mut brought = self.brought();
        brought.retain(|fact| !drift.passes_over(fact, recorded) && !self.met.contains(&fact.key));
        // A later step finds its element by more than its name, and says so if that has changed.
        let may_be_renamed = |fact: &&Fact| {
            let line = &recorded.lines[fact.line];
            self.step.renamable.iter().any(|(role, name)| *role == line.role && *name == line.name)
        };
        if !self.brought().iter().all(may_be_renamed) {
            brought.retain(|fact| !may_be_renamed(fact));
        }
        // A new wrapper may put a label and its amount on lines of their own.
        let solid = |text: &str| folded(text).replace(' ', "");
        let runs = std::cell::LazyCell::new(|| {
            let names: Vec<_> =
                page.lines.iter().map(|it| solid(&it.name)).filter(|it| !it.is_empty()).collect();
            (2..=3)
                .flat_map(|count| names.windows(count).map(<[_]>::concat))
                .collect::<HashSet<_>>()
        });
        let is_split = |fact: &Fact| {
            let name = &recorded.lines[fact.line].name;
            fact.kind == Kind::Text && has_letter(name) && runs.contains(&solid(name))
        };
        // The recorded result may have caught the page on its way to where it now is.
        let (successors, lasting) =
            (facts::added(&self.is, &self.later), Counts::by_key(&self.later));
        let is_there = |fact: &&Fact| drift.keys_for(fact).iter().any(|key| now.get(key) > 0);
        let has_gone_on = !successors.is_empty() && successors.iter().all(is_there);
        brought.retain(|fact| !has_gone_on || lasting.get(&fact.key) > 0);
        let (met, missing): (Vec<_>, Vec<_>) = brought.into_iter().partition(|fact| {
            let keys = drift.keys_for(fact);
            let count = |counts: &Counts| keys.iter().map(|key| counts.get(key)).sum::<usize>();
            let (all, more) =
                (is.get(&fact.key), is.get(&fact.key).saturating_sub(was.get(&fact.key)));
            let wanted = if more == 0 { all } else { all.min(count(&before) + more) };
            count(&now) >= wanted || self.came_and_went(fact, recorded, drift) || is_split(fact)
        });
        let news = facts::added(&self.before, &self.last);
        let describe = |fact: &Fact| {
            let is_instead = |it: &&&Fact| it.shape == fact.shape && is.get(&it.key) == 0;
            match news.iter().find(is_instead) {
                Some(other) => {
                    format!("expected {}, not {}", fact.describe(recorded), other.describe(page))
                }
                None => format!("missing: {}", fact.describe(recorded)),
            }
        };
        let missing = missing.into_iter().take(1000).map(describe).collect();
        let met: Vec<_> = met.into_iter().map(|fact| fact.key.clone()).collect();
        self.met.extend(met);
        missing
    }

    /// Whether the fact didn't last in the recording either, and was here for a moment.
    fn came_and_went(&self, fact: &Fact, recorded: &Outline, drift: &Drift) -> bool {
        let name = &recorded.lines[fact.line].name;
        let has_it = |sign: &Sign| match &sign.kind {
            signs::Kind::Transient(text) => drift.gist(text).contains(&drift.gist(name)),
            _ => false,
        };
        let stayed = || self.step.later.lines.iter().any(|line| folded(&line.name) == folded(name));
        !name.is_empty() && self.signs.iter().any(has_it) && !stayed()
    }
}
