//! The ways in which a page differs though it has all that the step should bring: something stays,
//! nothing moves, or the step does more than it did.

use super::Expectation;
use crate::{
    Drift, Outline,
    facts::{self, Counts, Fact, Kind},
    variation::is_about_an_amount,
};

impl Expectation<'_> {
    pub(super) fn lingering(&self, drift: &Drift) -> Vec<String> {
        let key = |fact: &Fact| drift.keys_for(fact).swap_remove(0);
        let [was, is] = [&self.was, &self.is].map(|it| Counts::of(it, key));
        let [before, now] =
            [&self.before, &self.last].map(|it| Counts::of(it, |it| drift.live_key(it)));
        let lingers = |fact: &&Fact| {
            let key = key(fact);
            let fewer = was.get(&key).saturating_sub(is.get(&key));
            let allowed = is.get(&key).max(before.get(&key).saturating_sub(fewer));
            fewer > 0 && now.get(&key) > allowed && !drift.passes_over(fact, &self.step.before)
        };
        let lingering = facts::added(&self.is, &self.was).into_iter().filter(lingers);
        lingering.map(|fact| format!("still there: {}", fact.describe(&self.step.before))).collect()
    }

    /// For a step that only moved things. Where they began in another order, nothing says where they
    /// should end, but they must move.
    pub(super) fn misordered(&self) -> Option<&'static str> {
        let words: Vec<_> = self.brought().into_iter().filter(|it| it.kind == Kind::Text).collect();
        if words.iter().any(|it| it.row().is_some()) {
            return None;
        }
        // Beside a new message, which may have pushed other things about, only rows count.
        let counts =
            |fact: &&Fact| fact.row().is_some() || words.is_empty() && fact.kind == Kind::Text;
        let pages = [&self.was[..], &self.is, &self.before, &self.last];
        let [was, is, before, now] = pages.map(|page| -> Vec<_> {
            facts::order(page, &pages).into_iter().filter(counts).map(|it| &it.key).collect()
        });
        match was != is && now != is {
            true if now == before => Some("nothing moved"),
            true if before == was => Some("things are in another order"),
            _ => None,
        }
    }

    /// Rows that went along with those that the step removed, a row that it added twice, and an
    /// amount that it changed, though the recorded step did none of that.
    pub(super) fn overreach(&self, page: &Outline, drift: &Drift) -> Vec<String> {
        if self.step.has_loaded || self.step.command.ends_with("scroll") {
            return Vec::new();
        }
        let key = |fact: &Fact| drift.keys_for(fact).swap_remove(0);
        let [was, is] = [&self.was, &self.is].map(|it| Counts::of(it, key));
        let [before, now] =
            [&self.before, &self.last].map(|it| Counts::of(it, |it| drift.live_key(it)));
        let rows = |facts: &[Fact]| {
            facts.iter().filter(|it| it.kind == Kind::Text && it.row().is_some()).count()
        };
        let removed_rows =
            rows(&self.is) < rows(&self.was) && self.brought().iter().all(|it| it.row().is_none());
        let (recorded, ticked) =
            (self.step.after.as_deref().unwrap_or(page), facts::ticked(&self.before, &self.last));
        let mut faults = Vec::new();
        for fact in facts::added(&[], &self.is).into_iter().filter(|it| it.kind == Kind::Text) {
            let key = key(fact);
            let [was, is, before, now] = [&was, &is, &before, &now].map(|it| it.get(&key));
            let is_amount = || is_about_an_amount(&fact.key) && ticked.contains(&fact.shape);
            let fault = match fact.row() {
                _ if was == is
                    && before >= was
                    && now == 0
                    && (removed_rows && fact.row().is_some() || is_amount()) =>
                {
                    "no longer there"
                }
                Some(_)
                    if is > was && now > is && now > before + is - was && !drift.numbers_vary =>
                {
                    "added more than once"
                }
                _ => continue,
            };
            faults.extend(
                (!drift.passes_over(fact, recorded))
                    .then(|| format!("{fault}: {}", fact.describe(recorded))),
            );
        }
        faults
    }

    /// Whether the step did nothing, on a page that had its words from before the last step.
    pub(super) fn is_dead(&self, drift: &Drift) -> bool {
        let earlier = Counts::by_key(&drift.earlier);
        let words: Vec<_> = self.brought().into_iter().filter(|it| it.kind == Kind::Text).collect();
        self.step.command == "click"
            && !self.has_loaded
            && self.signs.is_empty()
            && !words.is_empty()
            && words
                .iter()
                .all(|it| earlier.get(&it.key) > 0 && !drift.restless.contains(&it.shape))
            && Counts::by_key(&self.before) == Counts::by_key(&self.last)
            && drift.earlier.len() > 1
    }
}
