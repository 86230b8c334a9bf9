//! How a rerun has come to differ from its recording for good reasons: new ids, changed inputs, and
//! what changes by itself.

use std::collections::{HashMap, HashSet};

use tabhand_base::{Result, pattern::Pattern};

use crate::{
    facts::{self, Fact, Kind, MASK},
    outline::{Outline, folded},
    plan::{Plan, Step},
    signs::Sign,
    variation::{has_letter, is_random, numberless, replace_words, timeless, tokens},
};

/// How many pairs of facts are tried for new ids in one look at a page.
const MOST_PAIRS: usize = 250_000;

#[derive(Default)]
pub struct Drift {
    /// All that the run enters, recorded or changed, folded.
    inputs: Vec<String>,
    /// The words of the recording that have been entered so far. None of them is a new id.
    entered: HashSet<String>,
    swaps: Vec<Swap>,
    /// Whether a changed number or choice may have changed any other number.
    pub(crate) numbers_vary: bool,
    /// What each recorded id is in this rerun.
    ids: HashMap<String, NewId>,
    /// The ids of the recording's earlier pages. No later step made them.
    known_ids: HashSet<String>,
    /// What the recording's rows go by.
    rows: HashSet<String>,
    ignored: Vec<Pattern>,
    /// The shapes of the facts that change by themselves.
    pub(crate) restless: HashSet<String>,
    /// The live page's facts before the last action, or after it if it loaded a page.
    pub(crate) earlier: Vec<Fact>,
    /// Tabs and downloads that came before the step in which the recording heard of them.
    pub(crate) early_signs: Vec<Sign>,
}

/// A text that stands in the place of a recorded one.
struct Swap {
    old: String,
    new: String,
    /// Whether the old text may also be the page's own word, and so still stand.
    may_stay: bool,
}

struct NewId {
    id: String,
    /// Whether one of the run's actions made it, so that later steps must use it.
    is_made: bool,
}

impl Drift {
    /// `ignored` are the patterns of the texts that aren't compared.
    pub fn new(plan: &Plan, ignored: &[String]) -> Result<Self> {
        let inputs = plan.steps.iter().filter_map(|step| step.input.as_ref());
        let inputs = inputs.flat_map(|input| [&input.recorded, &input.text]);
        let mut drift = Self {
            inputs: inputs.map(|text| folded(text)).collect(),
            ignored: ignored.iter().map(|it| Pattern::parse(it)).collect::<Result<_>>()?,
            ..Self::default()
        };
        let pages = plan.steps.iter().flat_map(|step| step.after.iter().chain([&step.before]));
        let facts = pages.flat_map(|page| drift.facts(page));
        drift.rows = facts.filter_map(|fact| fact.row().map(str::to_owned)).collect();
        let mut ticks = HashMap::<String, usize>::new();
        for (first, later) in &plan.idle_looks {
            for shape in facts::ticked(&drift.facts(first), &drift.facts(later)) {
                *ticks.entry(shape).or_default() += 1;
            }
        }
        // Once may be an effect that came late.
        drift.restless = ticks.into_iter().filter(|it| it.1 > 1).map(|it| it.0).collect();
        Ok(drift)
    }

    pub(crate) fn facts(&self, page: &Outline) -> Vec<Fact> {
        facts::of(page, &self.inputs, &self.rows)
    }

    /// Takes note of the input of `step`, which may not be the recorded one. `pages` came before it.
    pub fn enter(&mut self, step: &Step, pages: &[&Outline]) {
        let Some(input) = &step.input else { return };
        let old = folded(&input.recorded);
        self.entered.extend(tokens(&old).map(str::to_owned));
        if !input.is_changed() {
            return;
        }
        let is_number = !has_letter(&input.recorded) || !has_letter(&input.text);
        let has_it = |text: &str| replace_words(&folded(text), &old, "") != folded(text);
        let was_shown = pages.iter().flat_map(|page| &page.lines).any(|line| has_it(&line.name));
        self.numbers_vary |= is_number && !input.text.is_empty() || step.command == "select";
        self.swap(&input.recorded, &input.text, is_number || was_shown);
    }

    /// Takes note that the page has `new` where it had `old`.
    pub fn swap(&mut self, old: &str, new: &str, may_stay: bool) {
        let (old, new) = (old.trim().to_owned(), new.trim().to_owned());
        if folded(&old) != folded(&new) && !self.swaps.iter().any(|it| it.old == old) {
            self.swaps.push(Swap { old, new, may_stay });
        }
    }

    /// A recorded name or text as this rerun's page has it.
    pub fn rewrite(&self, text: &str) -> String {
        // A short number is as likely a page's or a row's.
        let swaps = self.swaps.iter().filter(|it| has_letter(&it.old) || it.old.len() > 3);
        // `Save draft` stays so when the title is no longer `draft`, and `apple pie` for `apple p`.
        let swaps = swaps.filter(|it| !it.may_stay || folded(&it.old) == folded(text));
        let swaps = swaps.filter(|it| {
            !folded(&it.new).contains(&folded(&it.old)) || !folded(text).contains(&folded(&it.new))
        });
        let text = swaps.fold(text.to_owned(), |text, it| replace_words(&text, &it.old, &it.new));
        self.with_made_ids(&text)
    }

    /// A recorded address or input, with the ids that this rerun's actions have made.
    pub fn with_made_ids(&self, text: &str) -> String {
        let mut last = "";
        let rewrite = |word| {
            let is_marked = std::mem::replace(&mut last, word).ends_with(['#', '/', '=']);
            let new = self.ids.get(&str::to_lowercase(word)).filter(|new| new.is_made);
            new.filter(|_| is_marked || word.len() > 3).map_or(word, |new| &*new.id)
        };
        tokens(text).map(rewrite).collect()
    }

    /// What a live fact is counted under.
    pub(crate) fn live_key(&self, fact: &Fact) -> String {
        self.loosened(fact, fact.key.clone())
    }

    fn loosened(&self, fact: &Fact, key: String) -> String {
        if self.numbers_vary && fact.kind != Kind::Address { numberless(&key) } else { key }
    }

    /// The keys that a recorded fact may have now, the likeliest first.
    pub(crate) fn keys_for(&self, fact: &Fact) -> Vec<String> {
        let mut keys = vec![self.translated(fact, true), self.translated(fact, false)];
        keys.iter_mut().for_each(|key| *key = self.loosened(fact, std::mem::take(key)));
        keys.dedup();
        keys
    }

    /// With `all`, also with the words replaced that may have stayed as they were.
    fn translated(&self, fact: &Fact, all: bool) -> String {
        let renew = |word: &str| match self.ids.get(word) {
            Some(new) if word.len() > 3 || all && fact.ids.iter().any(|id| id == word) => {
                new.id.to_lowercase()
            }
            _ => word.to_owned(),
        };
        let key = if self.ids.is_empty() {
            fact.key.clone()
        } else {
            tokens(&fact.key).map(renew).collect()
        };
        // A search for more letters still finds the same words.
        let swaps = self.swaps.iter().filter(|it| all || !it.may_stay && fact.kind == Kind::Value);
        swaps.fold(key, |key, it| replace_words(&key, &folded(&it.old), &folded(&it.new)))
    }

    /// A recorded message or a live one, as the two are compared.
    pub(crate) fn gist(&self, text: &str) -> String {
        let (text, ids) = timeless(&folded(&self.rewrite(text)), "", |_| false);
        let text = ids.iter().fold(text, |text, id| replace_words(&text, id, "#"));
        if self.numbers_vary { numberless(&text) } else { text }
    }

    /// Whether a recorded fact of `page` is left out of comparisons.
    pub(crate) fn passes_over(&self, fact: &Fact, page: &Outline) -> bool {
        let line = page.lines.get(fact.line).filter(|_| fact.kind != Kind::Address);
        let texts = line.map_or(vec![&page.url], |it| it.value.iter().chain([&it.name]).collect());
        let is_cleared = |swap: &Swap| swap.new.is_empty() && fact.key.contains(&folded(&swap.old));
        self.restless.contains(&fact.shape)
            || fact.key.contains(MASK) && !line.is_some_and(|line| line.is("password"))
            || self.swaps.iter().any(is_cleared)
            || self.ignored.iter().any(|it| texts.iter().any(|text| it.matches(text)))
    }

    pub(crate) fn learn_known_ids(&mut self, facts: &[Fact]) {
        self.known_ids.extend(facts.iter().flat_map(|fact| fact.ids.iter().cloned()));
    }

    /// Pairs the ids that a step brought into the recording with those that it has brought into
    /// the live `page`: facts that are alike but for such ids. `is_made` is as in [`NewId`].
    pub(crate) fn pair_ids(
        &mut self,
        recorded: &[&Fact],
        live: &[&Fact],
        page: &Outline,
        earlier: &[Fact],
        is_made: bool,
    ) {
        let wanted: HashSet<_> = recorded.iter().map(|it| self.translated(it, true)).collect();
        let given: HashSet<_> = live.iter().map(|it| &it.key).collect();
        let mut spare: Vec<_> = live.iter().filter(|it| !wanted.contains(&it.key)).collect();
        let was_there: HashSet<_> = earlier.iter().flat_map(|it| &it.ids).collect();
        for fact in recorded.iter().take(MOST_PAIRS / spare.len().max(1)) {
            let key = self.translated(fact, true);
            if given.contains(&key) {
                continue;
            }
            let is_new = |(old, new): &(String, String)| {
                let is_entered = self.entered.contains(old);
                let is_taken = self.ids.contains_key(old) || self.known_ids.contains(old);
                !is_entered && !is_taken && !was_there.contains(new)
            };
            let alike = spare.iter().enumerate().filter_map(|(at, other)| {
                Some((at, differing_ids(&key, fact, other).filter(|it| it.iter().all(is_new))?))
            });
            let mut alike: Vec<_> = alike.take(2).collect();
            let is_single = alike.len() == 1;
            let Some((at, pairs)) = alike.drain(..).next() else { continue };
            // Among several, any would do for the comparison, but none may be acted on.
            if is_single || pairs.iter().all(|(old, _)| is_random(old)) {
                spare.remove(at);
                let is_sole = recorded.iter().filter(|it| it.shape == fact.shape).count() == 1;
                for (old, new) in pairs {
                    let is_made = is_made && is_single && is_sole;
                    self.ids.insert(old, NewId { id: as_written(&new, page), is_made });
                }
            }
        }
    }
}

/// The words in which `key`, that of `recorded`, differs from the key of `live`, if all are ids.
fn differing_ids(key: &str, recorded: &Fact, live: &Fact) -> Option<Vec<(String, String)>> {
    if recorded.kind != live.kind || recorded.ids.is_empty() && live.ids.is_empty() {
        return None;
    }
    let (mut theirs, mut pairs) = (tokens(&live.key), Vec::new());
    for old in tokens(key) {
        let new = theirs.next()?;
        if old != new {
            let is_id = |fact: &Fact, word| fact.ids.iter().any(|id| id == word);
            // A random word may by chance have no digit.
            match (is_id(recorded, old), is_id(live, new)) {
                (true, true) => {}
                (true, false) | (false, true) if old.len() == new.len() && old.len() > 4 => {}
                _ => return None,
            }
            pairs.push((old.to_owned(), new.to_owned()));
        }
    }
    theirs.next().is_none().then_some(pairs)
}

/// A folded word in the case that the page has it.
fn as_written(word: &str, page: &Outline) -> String {
    let texts = page.lines.iter().flat_map(|line| line.value.iter().chain([&line.name]));
    let mut words = std::iter::once(&page.url).chain(texts).flat_map(|text| tokens(text));
    words.find(|it| it.eq_ignore_ascii_case(word)).unwrap_or(word).to_owned()
}
