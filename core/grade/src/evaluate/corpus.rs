//! A run's observations, made ready for searching. No claim is in here.

use std::ops::Range;

use fnv::FnvHashMap;

use super::{
    claims::Claims,
    text::{
        compact::compact,
        hash,
        needle::Needle,
        token::{Token, tokens},
    },
};
use crate::run::{Moment, Run, Source};

/// Beyond this many matches a value is everywhere, and more of them tell nothing.
const MOST_HITS: usize = 2_000;

/// One observation, however many times it was seen.
pub(super) struct Document {
    pub source: Source,
    /// When in its last step it was seen.
    pub moment: Moment,
    /// The steps that saw it, in order. There is at least one.
    pub steps: Vec<usize>,
    pub text: String,
    pub tokens: Vec<Token>,
}

impl Document {
    /// The last step that saw it.
    pub fn step(&self) -> usize {
        self.steps.last().copied().unwrap_or_default()
    }
}

/// A place in the corpus.
#[derive(Debug, Clone)]
pub(super) struct Hit {
    pub document: usize,
    pub range: Range<usize>,
}

pub(super) struct Corpus<'a> {
    pub run: &'a Run,
    pub claims: Claims<'a>,
    /// In the order in which they were last seen.
    pub documents: Vec<Document>,
}

impl<'a> Corpus<'a> {
    pub fn new(run: &'a Run) -> Self {
        let mut documents: Vec<Document> = Vec::new();
        let mut known = FnvHashMap::default();
        let claims = Claims::of(run);
        let steps = run.steps.iter().enumerate();
        let all = steps
            .flat_map(|(at, step)| step.observations.iter().enumerate().map(move |it| (at, it)));
        for (step, (place, seen)) in all.rev() {
            let text = claims.honest(step, place).unwrap_or(&seen.text);
            let text = match seen.source {
                Source::Page | Source::Output => compact(text),
                _ => text.trim().to_owned(),
            };
            if text.is_empty() {
                continue;
            }
            let at = *known.entry(hash(&text) ^ seen.source as u64).or_insert(documents.len());
            if at == documents.len() {
                let (source, moment, tokens) = (seen.source, seen.moment, tokens(&text));
                documents.push(Document { source, moment, steps: Vec::new(), text, tokens });
            }
            documents[at].steps.push(step);
        }
        documents.reverse();
        documents.iter_mut().for_each(|document| document.steps.reverse());
        Self { run, claims, documents }
    }

    /// The matches of each needle, latest document first, in one pass over the corpus.
    pub fn find(&self, needles: &[Needle]) -> Vec<Vec<Hit>> {
        let mut by_first_key = FnvHashMap::<u64, Vec<usize>>::default();
        for (at, needle) in needles.iter().enumerate() {
            for key in needle.first_keys() {
                let listed = by_first_key.entry(key).or_default();
                if listed.last() != Some(&at) {
                    listed.push(at);
                }
            }
        }
        let mut hits = vec![Vec::new(); needles.len()];
        for (document, held) in self.documents.iter().enumerate().rev() {
            let action = self.echoed_action(held);
            let action_tokens = tokens(action);
            let mut echoes = vec![None; if action.is_empty() { 0 } else { needles.len() }];
            for (at, token) in held.tokens.iter().enumerate() {
                for &which in by_first_key.get(&token.key).into_iter().flatten() {
                    let needle = &needles[which];
                    let Some(range) = needle.match_at(&held.text, &held.tokens, at) else {
                        continue;
                    };
                    let asked = || needle.matches(action, &action_tokens).next().is_some();
                    let echo = echoes.get_mut(which).is_some_and(|e| *e.get_or_insert_with(asked));
                    if !echo && hits[which].len() < MOST_HITS {
                        hits[which].push(Hit { document, range });
                    }
                }
            }
        }
        hits
    }

    /// The action whose words a tool's output may only be repeating, as `eval '"done"'` does.
    /// Such words are the agent's, so they match nothing.
    fn echoed_action(&self, document: &Document) -> &str {
        match document.source {
            Source::Output | Source::Error => &self.run.steps[document.step()].action,
            _ => "",
        }
    }

    pub fn text(&self, hit: &Hit) -> &str {
        &self.documents[hit.document].text[hit.range.clone()]
    }

    /// The last document of a kind.
    pub fn last(&self, source: Source) -> Option<usize> {
        self.documents.iter().rposition(|document| document.source == source)
    }
}
