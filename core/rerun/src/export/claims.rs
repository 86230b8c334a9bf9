//! The few assertions that stand for a step's effect in an exported program.
//!
//! Another tool sees a page in its own way, so only what any would see is claimed: the address, text
//! that a person reads, named controls, and the state of the step's own target.

use std::sync::Arc;

use crate::{
    Drift, Outline,
    facts::{self, Fact, Kind},
    outline::{Line, folded},
    plan::Step,
    variation::{Piece, has_digit, has_letter, lasting, numberless, pieces, tokens},
};

const MOST_TEXTS: usize = 3;
/// Words by which a page says that it can take the next step.
const READY: &str = "idle ready connected loaded complete completed done";
/// How many of a step's changes are looked through.
const MOST_TRIED: usize = 500;
const LONGEST_TEXT: usize = 120;
/// The rank of a text such as `1`, which may be anything's.
const BARE_DIGITS: u8 = 6;
/// The roles of the lines whose name is the text that they show.
const WRITTEN: &str = "text generic paragraph heading listitem cell gridcell rowheader status alert \
    tooltip term definition caption blockquote note log";

pub(super) enum Claim {
    Address(String),
    Shows(Shown),
    Lacks(Shown),
    /// The step's target holds the text that it was given.
    Holds,
    /// The step's target is `checked` or `pressed`, or is not.
    State(&'static str, bool),
    /// One text comes before another.
    Precedes(Shown, Shown),
}

pub(super) struct Shown {
    pub page: Arc<Outline>,
    pub line: usize,
    /// Its role, if it is a control or a dialog, which is found by that.
    pub role: Option<String>,
    pub text: String,
    /// Whether the text is all of an element's, and may be part of another that the page has.
    pub is_whole: bool,
    /// Whether its ids may be new ones next time. Those of a row, or of the page before, are data.
    pub has_new_ids: bool,
}

impl Shown {
    /// Its line's role, if its text may be a label. A snapshot doesn't say whether it is, but gives
    /// a ref to what has one.
    pub fn labelled_role(&self) -> Option<&String> {
        let line = &self.page.lines[self.line];
        line.reference.as_ref().map(|_| &line.role)
    }
}

/// `earlier` is the page before the step before.
pub(super) fn of(step: &Step, earlier: &Outline, drift: &Drift) -> Vec<Claim> {
    // An address needn't lead to all that the page had when the recording began.
    let Some(after) = step.after.as_ref().filter(|_| step.number > 0) else { return Vec::new() };
    let (was, is) = (drift.facts(&step.before), drift.facts(after));
    let mut claims = Vec::new();
    let has_moved = was[0].key != is[0].key;
    if has_moved && !step.is_start && after.url.starts_with("http") {
        claims.push(Claim::Address(drift.rewrite(&facts::address(&after.url))));
    }
    let start = if step.has_loaded && !has_moved { &[][..] } else { &was[1..] };
    let changes = Changes::new(step, after, earlier, drift, facts::added(start, &is[1..]));
    let mut shown = changes.texts();
    if step.is_start && shown.len() > 2 {
        shown.drain(1..shown.len() - 1);
    }
    if shown.is_empty() {
        shown.extend(changes.controls().next());
    }
    let is_quiet = shown.is_empty() && !has_moved;

    // Only an assertion makes a program wait, and the next step may need what came last.
    let (reported, later) = (drift.facts(&step.reported), drift.facts(&step.later));
    let late =
        Changes::new(step, &step.later, earlier, drift, facts::added(&reported[1..], &later[1..]));
    let mut last: Vec<_> = changes.readiness().into_iter().collect();
    // A page's frame is often there before the content at its end.
    last.extend(changes.last_text().filter(|_| step.is_start));
    if later[0].key == is[0].key {
        last.extend(
            late.readiness()
                .or_else(|| late.texts().into_iter().next())
                .or_else(|| late.controls().last()),
        );
    }
    for claim in last {
        shown.extend(shown.iter().all(|it| it.text != claim.text).then_some(claim));
    }
    claims.extend(changes.own_state());
    claims.extend(shown.into_iter().map(Claim::Shows));
    if !has_moved {
        claims.extend(changes.removal(&facts::added(&is[1..], &was[1..]), is_quiet));
        claims.extend(changes.order(&was, &is).filter(|_| is_quiet));
    }
    claims
}

struct Changes<'a> {
    step: &'a Step,
    after: &'a Arc<Outline>,
    earlier: &'a Outline,
    drift: &'a Drift,
    added: Vec<&'a Fact>,
}

fn is_written(page: &Outline, index: usize) -> bool {
    let line = &page.lines[index];
    let is_short = line.name.chars().count() <= LONGEST_TEXT && !line.name.contains('\n');
    let has_words = pieces(&line.name, "").iter().any(|piece| match piece {
        Piece::Fixed(text) => text.contains(char::is_alphanumeric),
        Piece::Id(_) => lasting(&line.name).is_none(),
        Piece::Time(_) => false,
    });
    WRITTEN.split(' ').any(|role| role == line.role) && page.is_leaf(index) && is_short && has_words
}

/// Whether a control can be found and seen by its role. A drop-down's options are never drawn,
/// and tools differ on a field's name.
fn has_plain_role(page: &Outline, index: usize) -> bool {
    let line = &page.lines[index];
    let is_listed = line.role == "option"
        && is_in(page, index, &["combobox"])
        && !is_in(page, index, &["listbox"]);
    line.role.starts_with(char::is_lowercase) && !line.is("file") && !is_listed && !line.is_field()
}

fn is_in(page: &Outline, index: usize, roles: &[&str]) -> bool {
    page.ancestry(index).any(|it| roles.contains(&&*page.lines[it].role))
}

/// Whether some line of the page has `text` in its name, and whether as all of it.
fn mentions(page: &Outline, text: &str) -> (bool, bool) {
    let text = folded(text);
    let names =
        page.lines.iter().map(|line| folded(&line.name)).filter(|name| name.contains(&text));
    names.fold((false, false), |(_, whole), name| (true, whole || name == text))
}

impl<'a> Changes<'a> {
    fn new(
        step: &'a Step,
        after: &'a Arc<Outline>,
        earlier: &'a Outline,
        drift: &'a Drift,
        mut added: Vec<&'a Fact>,
    ) -> Self {
        added.retain(|fact| !drift.passes_over(fact, after));
        added.truncate(MOST_TRIED);
        Self { step, after, earlier, drift, added }
    }

    fn shown(&self, page: &Arc<Outline>, index: usize, other: &Outline) -> Shown {
        let Line { role, name, .. } = &page.lines[index];
        let is_named = page.lines[index].is_control() || page.lines[index].is_dialog();
        let is_number = |c: char| c.is_ascii_digit();
        // `Saved` is part of `Not saved`.
        let is_short = name.split(' ').count() <= 2;
        let may_be_part = is_short
            || name.starts_with(is_number)
            || name.ends_with(is_number)
            || mentions(other, name).0;
        let (role, is_whole) = (is_named.then(|| role.clone()), may_be_part && role != "text");
        let is_known =
            |piece: &Piece| matches!(piece, Piece::Id(id) if mentions(&self.step.before, id).0);
        let has_new_ids = page.record_of(index).is_none() && !pieces(name, "").iter().any(is_known);
        // A sign at either end is often drawn by a style, and is then no part of the page's text.
        let bare = name.trim_matches(|c: char| c.is_whitespace() || ":*›»•·|/>".contains(c));
        let text = self.drift.rewrite(if is_named || bare.is_empty() { name } else { bare });
        Shown {
            page: page.clone(),
            line: index,
            role,
            text,
            is_whole: is_whole && bare == name,
            has_new_ids,
        }
    }

    /// Whether a changed input leaves it known what the line will say.
    fn is_known(&self, line: &Line) -> bool {
        !(self.drift.numbers_vary && numberless(&line.name) != line.name)
    }

    /// The new texts, with messages first, then headings and amounts.
    fn texts(&self) -> Vec<Shown> {
        let (page, before) = (self.after, &self.step.before);
        let is_new = |fact: &&&Fact| {
            let line = &page.lines[fact.line];
            let (part, whole) = mentions(before, &line.name);
            let is_told_apart = self.step.has_loaded || !whole && (!part || line.role != "text");
            fact.kind == Kind::Text
                && is_written(page, fact.line)
                && is_told_apart
                && (self.step.command == "hover" || !is_in(page, fact.line, &["tooltip"]))
                && self.is_known(line)
        };
        let mut texts: Vec<_> = self.added.iter().filter(is_new).map(|it| it.line).collect();
        let is_message = |index: usize| is_in(page, index, &["alert", "status"]);
        // What didn't last may have been a sign of work, which a quicker run never shows.
        let lasted = |index: &usize| mentions(&self.step.later, &page.lines[*index].name).1;
        if texts.iter().any(lasted) {
            texts.retain(|index| lasted(index) || is_message(*index));
        }
        let rank = |index: &usize| {
            let line = &page.lines[*index];
            let label = page.lines[..*index].iter().rev().find(|it| !it.name.is_empty());
            let is_sum =
                [Some(line), label].iter().flatten().any(|it| folded(&it.name).contains("total"));
            // What a reload or a closing dialog brings back says least.
            let was_covered = before.lines.iter().any(Line::is_dialog);
            let is_old = mentions(before, &line.name).1
                || was_covered && mentions(self.earlier, &line.name).1;
            let kind = match () {
                () if is_message(*index) => 0,
                () if has_digit(&line.name) && is_sum => 1,
                () if line.role == "heading" => 2,
                () if line.name.len() < 3 && !has_letter(&line.name) => BARE_DIGITS,
                () if has_digit(&line.name) && page.record_of(*index).is_none() => 3,
                () if has_letter(&line.name) => 4,
                () => 5,
            };
            (is_old, kind)
        };
        texts.sort_by_cached_key(rank);
        // The best is always claimed; another only if it adds something.
        let first = texts.first().copied();
        texts.retain(|it| Some(*it) == first || !rank(it).0 && rank(it).1 != BARE_DIGITS);
        let mut seen = std::collections::HashSet::new();
        texts.retain(|index| seen.insert(&page.lines[*index].name));
        // A page is usually drawn from its top, so its last text says that the rest has come.
        let last = texts
            .iter()
            .copied()
            .max()
            .filter(|last| !texts.iter().take(MOST_TEXTS).any(|it| it == last));
        texts
            .into_iter()
            .take(MOST_TEXTS)
            .chain(last)
            .map(|index| self.shown(page, index, before))
            .collect()
    }

    fn last_text(&self) -> Option<Shown> {
        let is_fit = |fact: &&&Fact| {
            fact.kind == Kind::Text
                && is_written(self.after, fact.line)
                && has_letter(&self.after.lines[fact.line].name)
        };
        Some(self.shown(self.after, self.added.iter().rfind(is_fit)?.line, &self.step.before))
    }

    /// A new text or control that says that the page is ready.
    fn readiness(&self) -> Option<Shown> {
        let says_so = |it: &Shown| {
            tokens(&folded(&it.text)).any(|word| READY.split(' ').any(|it| it == word))
        };
        let texts =
            self.added.iter().filter(|it| it.kind == Kind::Text && is_written(self.after, it.line));
        let texts = texts.map(|it| self.shown(self.after, it.line, &self.step.before));
        let lasted = |it: &Shown| mentions(&self.step.later, &self.after.lines[it.line].name).1;
        self.controls().chain(texts).find(|it| says_so(it) && lasted(it))
    }

    fn controls(&self) -> impl Iterator<Item = Shown> {
        let is_fit = |fact: &&&Fact| {
            let line = &self.after.lines[fact.line];
            fact.kind == Kind::Control
                && has_plain_role(self.after, fact.line)
                && self.is_known(line)
                && line.name.len() <= LONGEST_TEXT
                && !self.step.before.lines.iter().any(|it| {
                    it.role == line.role && folded(&it.name).contains(&folded(&line.name))
                })
        };
        self.added
            .iter()
            .filter(is_fit)
            .map(|it| self.shown(self.after, it.line, &self.step.before))
    }

    fn own_state(&self) -> Option<Claim> {
        let target = self.step.targets.get("selector")?;
        let own = self.step.before.lines.get(target.line?).filter(|_| !target.role.is_empty())?;
        let is_own = |line: &&Line| line.reference.is_some() && line.reference == own.reference;
        let now = self.after.lines.iter().find(is_own).filter(|now| now.name == own.name)?;
        let is_alone = self
            .after
            .lines
            .iter()
            .filter(|it| (&it.role, &it.name) == (&now.role, &now.name))
            .count()
            == 1;
        let input = self.step.input.as_ref().filter(|it| !it.is_hidden());
        let is_box = target.tag == "textarea" || target.tag.starts_with("input");
        // A long locator is not worth a second line.
        let is_in_row = target.ways.iter().flat_map(|way| &way.within).any(|it| it.is_row());
        let holds = input.is_some_and(|it| now.value.as_deref().unwrap_or_default() == it.recorded);
        match &*self.step.command {
            "fill" if holds && is_box && is_alone && !is_in_row && self.step.via != "script" => {
                Some(Claim::Holds)
            }
            "click" | "tap" => {
                let state =
                    ["checked", "pressed"].into_iter().find(|it| now.is(it) != own.is(it))?;
                Some(Claim::State(state, now.is(state)))
            }
            _ => None,
        }
    }

    /// A dialog that closed or a row that went; with `any`, also another text or an option.
    fn removal(&self, removed: &[&Fact], any: bool) -> Option<Claim> {
        let before = &self.step.before;
        // What a dialog or a menu covers is still there for other tools.
        let covers = |line: &&Line| line.is_dialog() || line.role == "menu";
        let is_new = |line: &Line| {
            !before.lines.iter().any(|it| {
                (&it.role, &it.name, &it.reference) == (&line.role, &line.name, &line.reference)
            })
        };
        if self.after.lines.iter().filter(covers).any(is_new) || self.step.command == "scroll" {
            return None;
        }
        let rows = |page: &Outline| {
            page.lines.iter().filter(|it| it.role == "row" || it.role == "listitem").count()
        };
        let is_fit = |fact: &&&Fact| {
            let line = &before.lines[fact.line];
            let is_row = before.record_of(fact.line).is_some() && rows(self.after) < rows(before);
            let is_gone = line.is_dialog()
                || is_written(before, fact.line) && has_letter(&line.name) && (any || is_row);
            let is_message = is_in(before, fact.line, &["alert", "status", "log"]);
            let is_option = any && line.role == "option" && has_plain_role(before, fact.line);
            (fact.kind == Kind::Text && is_gone || fact.kind == Kind::Control && is_option)
                && !is_message
                && lasting(&line.name).is_none()
                && !self.drift.passes_over(fact, before)
                && !mentions(self.after, &line.name).0
        };
        let fact = removed.iter().take(MOST_TRIED).find(is_fit)?;
        Some(Claim::Lacks(self.shown(before, fact.line, self.after)))
    }

    /// Two texts that changed places. A grid may draw its rows in any order.
    fn order(&self, was: &[Fact], is: &[Fact]) -> Option<Claim> {
        let old = facts::order(was, &[is]);
        let place = |fact: &Fact| old.iter().position(|it| it.key == fact.key);
        let mut new = facts::order(is, &[was]);
        new.truncate(MOST_TRIED);
        new.retain(|it| {
            let name = &self.after.lines[it.line].name;
            is_written(self.after, it.line)
                && has_letter(name)
                && is.iter().filter(|other| other.key == it.key).count() == 1
                && !is_in(self.after, it.line, &["grid", "treegrid"])
        });
        let pair = new.windows(2).find(|pair| place(pair[0]) > place(pair[1]))?;
        let [first, second] =
            [pair[0], pair[1]].map(|it| self.shown(self.after, it.line, self.after));
        Some(Claim::Precedes(first, second))
    }
}
