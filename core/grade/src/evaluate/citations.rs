//! Checking a judge's quotations against the observations.

use serde_json::Value;
use tabhand_base::text::clip;

use super::{
    Citation,
    corpus::{Corpus, Hit},
    text::{
        fold, is_filler,
        needle::Needle,
        token::{is_ideograph, tokens},
    },
};
use crate::run::json::Loose;

const MOST_CITATIONS: usize = 100;
const MOST_PARTS: usize = 8;

/// `chunks` are the places of the evidence that the judge saw.
pub(super) fn verify(corpus: &Corpus<'_>, chunks: &[Hit], cited: &[Value]) -> Vec<Citation> {
    let cited = &cited[..cited.len().min(MOST_CITATIONS)];
    let quotes: Vec<_> =
        cited.iter().map(|cited| cited["quote"].text().replace("&lt;", "<")).collect();
    let parts: Vec<_> = quotes.iter().map(|quote| parts(quote)).collect();
    let mut hits = corpus.find(&parts.concat()).into_iter();
    let each = cited.iter().zip(&quotes).zip(&parts);
    each.map(|((cited, quote), parts)| {
        let hits: Vec<_> = hits.by_ref().take(parts.len()).collect();
        let named = cited["chunk"].as_u64().and_then(|at| usize::try_from(at).ok());
        let named = named.filter(|at| *at < chunks.len());
        let chunk_of = |hit: &Hit| {
            chunks
                .iter()
                .position(|c| c.document == hit.document && c.range.contains(&hit.range.start))
        };
        // The parts of a shortened quote must come from one observation.
        let whole =
            |hit: &&Hit| hits.iter().all(|part| part.iter().any(|h| h.document == hit.document));
        let places = hits.first().into_iter().flatten().filter(whole);
        let best =
            places.min_by_key(|hit| chunk_of(hit).map_or(2, |at| u8::from(Some(at) != named)));
        let held = best.map(|hit| &corpus.documents[hit.document]);
        Citation {
            quote: clip(quote, 2000),
            verified: best.is_some(),
            chunk: best.map_or(named, chunk_of),
            step: held.map(|held| held.step()),
            source: held.map(|held| held.source),
        }
    })
    .collect()
}

/// The stretches of a quote between its ellipses; none if it is too slight to prove anything.
fn parts(quote: &str) -> Vec<Needle> {
    let telling = tokens(quote).iter().any(|token| {
        let word = &quote[token.range()];
        let ideographs = word.starts_with(is_ideograph) && quote.chars().count() > 1;
        token.is_number || ideographs || (word.len() > 1 && !is_filler(&fold(word)))
    });
    let parts = quote.split('…').flat_map(|part| part.split("...")).map(Needle::phrase);
    let parts: Vec<_> = parts.filter(|part| part.first_keys().next().is_some()).collect();
    if telling && parts.len() <= MOST_PARTS { parts } else { Vec::new() }
}
