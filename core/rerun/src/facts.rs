//! What a page says, as facts that outlast its refs, classes, wrappers and the order of its rows.

use std::collections::{HashMap, HashSet};

use tabhand_snapshot::role;

use crate::{
    outline::{Outline, brief, folded},
    variation::{has_digit, has_letter, is_about_an_amount, numberless, timeless, tokens},
};

/// What a recording has in the place of a password.
pub(crate) const MASK: &str = "••••";
/// The states that a page declares. The others come from classes, the pointer or the focus.
const STATES: &str = "checked mixed pressed selected expanded collapsed current ascending descending disabled invalid";

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Fact {
    pub kind: Kind,
    /// Its line, unless it is the address.
    pub line: usize,
    /// What is compared: its row, role, name and detail, without times.
    pub key: String,
    /// The words of the key that may be ids.
    pub ids: Vec<String>,
    /// What stays of it when its numbers change.
    pub shape: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Address,
    Text,
    Control,
    Value,
    State(&'static str),
}

type Worded = (String, Vec<String>);

/// The page's address, without the query and the place in the page.
pub(crate) fn address(url: &str) -> String {
    let Ok(mut parsed) = url::Url::parse(url) else { return url.to_owned() };
    let route = parsed.fragment().filter(|it| it.starts_with(['/', '!'])).map(str::to_owned);
    parsed.set_fragment(route.as_deref().and_then(|route| route.split('?').next()));
    parsed.set_query(None);
    // These fail for an address that can't have credentials.
    let _ = (parsed.set_username(""), parsed.set_password(None));
    parsed.into()
}

/// The facts of a page, its address first. A time that is among `inputs` was meant, and is kept. A
/// row goes by its first words or, if a badge has come before them, by those among `known_rows`.
pub(crate) fn of(page: &Outline, inputs: &[String], known_rows: &HashSet<String>) -> Vec<Fact> {
    let is_meant = |time: &str| inputs.iter().any(|input| input.contains(time));
    let word = |text: &str, label: &str| timeless(&folded(text), label, is_meant);
    let mut facts = vec![address_of(page)];
    let (mut rows, mut labels) = (HashMap::<usize, Worded>::new(), Labels::default());
    for (index, line) in page.lines.iter().enumerate() {
        let label = labels.next(page, index);
        let row = page.record_of(index).map(|record| {
            rows.entry(record).or_insert_with(|| {
                let texts = page.texts_in(record).into_iter().take(8);
                let worded = texts.map(|(_, text)| word(text, ""));
                worded
                    .min_by_key(|(it, ids)| {
                        (!known_rows.contains(it), !has_letter(it), !ids.is_empty())
                    })
                    .unwrap_or_default()
            })
        });
        let (row, name) = (row.map(|it| it.clone()).unwrap_or_default(), word(&line.name, label));
        // Outside a row, a bare number belongs to its label, or to the heading of its card.
        let heading = || {
            page.lines[..index].iter().rev().take(3).find(|it| it.role == "heading" && !it.is("h1"))
        };
        let owner = match row.0.is_empty() && !has_letter(&line.name) {
            true if label.ends_with(':') || is_about_an_amount(label) => label,
            true => heading().map_or("", |it| &it.name),
            false => "",
        };
        let mut add = |kind, role: &str, (detail, ids): Worded| {
            let key = format!("{}\t{role}\t{}\t{detail}", row.0, name.0);
            // A bare number is known by what stands before it.
            let known_by = if has_letter(&name.0) { "" } else { label };
            let shape = numberless(&format!("{key}\t{known_by}"));
            let ids = [&row.1[..], &name.1, &ids].concat();
            facts.push(Fact { kind, line: index, key, ids, shape });
        };
        match (line.name.is_empty(), line.is_control()) {
            (true, _) => {}
            (false, true) => add(Kind::Control, &line.role, Worded::default()),
            (false, false) => add(Kind::Text, "", word(owner, "")),
        }
        if let Some(value) = line.value.as_ref().filter(|_| line.role != "listitem") {
            add(Kind::Value, &line.role, word(&format!("= {value}"), ""));
        }
        for state in STATES.split(' ').filter(|state| line.is(state)) {
            add(Kind::State(state), &line.role, (state.to_owned(), Vec::new()));
        }
    }
    facts
}

fn address_of(page: &Outline) -> Fact {
    let key = address(&page.url).to_lowercase();
    let path = key.splitn(4, '/').nth(3).unwrap_or_default();
    let ids = tokens(path).filter(|word| has_digit(word)).map(str::to_owned).collect();
    Fact { kind: Kind::Address, line: 0, shape: numberless(&key), key, ids }
}

/// Finds what announces each line in turn: its column's header, or the text before it.
#[derive(Default)]
struct Labels<'a> {
    headers: Vec<&'a str>,
    /// How many cells the current row has had.
    column: usize,
    last: &'a str,
}

impl<'a> Labels<'a> {
    fn next(&mut self, page: &'a Outline, index: usize) -> &'a str {
        let line = &page.lines[index];
        let mut label = self.last;
        match &*line.role {
            "table" | "grid" | "treegrid" => self.headers.clear(),
            "row" => self.column = 0,
            "columnheader" => self.headers.push(page.texts_in(index).first().map_or("", |it| it.1)),
            role if role::is_cell(role) => {
                label = self.headers.get(self.column).unwrap_or(&label);
                self.column += 1;
            }
            _ => {}
        }
        self.last = if line.name.is_empty() { label } else { &line.name };
        label
    }
}

impl Fact {
    /// What its row goes by, if it is in one.
    pub fn row(&self) -> Option<&str> {
        self.key.split_once('\t').map(|it| it.0).filter(|it| !it.is_empty())
    }

    /// The fact in words, given the page that it is of.
    pub fn describe(&self, page: &Outline) -> String {
        let Some(line) = page.lines.get(self.line).filter(|_| self.kind != Kind::Address) else {
            return format!("the address {}", brief(&address(&page.url)));
        };
        let detail = match self.kind {
            Kind::Value => format!(" = {}", brief(line.value.as_deref().unwrap_or_default())),
            Kind::State(state) => format!(" {state}"),
            _ => String::new(),
        };
        let first = page.record_of(self.line).and_then(|it| page.texts_in(it).first().copied());
        let row = first.filter(|(at, _)| *at != self.line);
        let row = row.map(|(_, text)| format!(" in the row {}", brief(text))).unwrap_or_default();
        format!("{}{detail}{row}", line.brief())
    }
}

/// How often each key occurs.
#[derive(Default, PartialEq)]
pub(crate) struct Counts(HashMap<String, usize>);

impl Counts {
    pub fn of(facts: &[Fact], key: impl Fn(&Fact) -> String) -> Self {
        let mut counts = HashMap::new();
        facts.iter().for_each(|fact| *counts.entry(key(fact)).or_default() += 1);
        Self(counts)
    }

    pub fn by_key(facts: &[Fact]) -> Self {
        Self::of(facts, |fact| fact.key.clone())
    }

    pub fn get(&self, key: &str) -> usize {
        self.0.get(key).copied().unwrap_or_default()
    }
}

/// The facts that `after` has more of than `before`, each once.
pub(crate) fn added<'a>(before: &[Fact], after: &'a [Fact]) -> Vec<&'a Fact> {
    let (had, mut has) = (Counts::by_key(before), Counts::by_key(after));
    let is_new = |fact: &&Fact| has.0.remove(&fact.key).is_some_and(|now| now > had.get(&fact.key));
    after.iter().filter(is_new).collect()
}

/// The shapes of the facts whose numbers differ between two looks at a page.
pub(crate) fn ticked(before: &[Fact], after: &[Fact]) -> Vec<String> {
    let gone = added(after, before).into_iter().map(|fact| &fact.shape);
    let gone: HashSet<_> = gone.collect();
    let mut shapes: Vec<_> = added(before, after).into_iter().map(|it| it.shape.clone()).collect();
    shapes.retain(|shape| gone.contains(shape));
    shapes.sort();
    shapes.dedup();
    shapes
}

/// The texts that stand equally often in each of the pages, in the order of the first.
pub(crate) fn order<'a>(page: &'a [Fact], others: &[&[Fact]]) -> Vec<&'a Fact> {
    let counts: Vec<_> = others.iter().chain([&page]).map(|it| Counts::by_key(it)).collect();
    let is_kept =
        |fact: &&Fact| counts.iter().all(|it| it.get(&fact.key) == counts[0].get(&fact.key));
    page.iter()
        .filter(|fact| matches!(fact.kind, Kind::Text | Kind::Control))
        .filter(is_kept)
        .collect()
}
