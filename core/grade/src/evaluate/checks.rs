//! A task's own checks, which need no model.

use percent_encoding::percent_decode_str;
use tabhand_base::text::{clip, quote};

use super::{
    CheckResult, Citation, anchors,
    corpus::Corpus,
    final_page::{self, Held, current},
    reading::acts,
    text::{fold, needle::Needle, token::tokens},
};
use crate::run::{Check, Moment, Run, Source};

pub(super) const EXPECTED_ANSWER: &str = "expectedAnswer";

/// An expected answer of more words than this could be put in other words and still be right.
const MOST_EXACT_WORDS: usize = 6;

/// A check's result, and the observed text that made it pass.
pub(super) type Checked = (CheckResult, Option<Citation>);

pub(super) fn run_all(corpus: &Corpus<'_>) -> Vec<Checked> {
    let run = corpus.run;
    let checks = run.task.checks.iter().flatten().filter_map(|check| one(run, check));
    checks.chain(run.task.expected_answer.as_deref().map(|value| expected(corpus, value))).collect()
}

fn one(run: &Run, check: &Check) -> Option<Checked> {
    Some(match check {
        Check { url_contains: Some(part), .. } => url(run, part),
        Check { text_present: Some(text), .. } => shown(run, "textPresent", text, true),
        Check { text_absent: Some(text), .. } => shown(run, "textAbsent", text, false),
        Check { field: Some(name), equals: Some(value), .. } => field(run, name, value),
        _ => return None,
    })
}

fn result(
    kind: &str,
    subject: &str,
    passed: Option<bool>,
    detail: impl Into<String>,
) -> CheckResult {
    CheckResult {
        kind: kind.to_owned(),
        subject: subject.to_owned(),
        passed,
        detail: detail.into(),
    }
}

fn cite(quote: &str, step: usize, source: Source) -> Citation {
    Citation {
        quote: clip(quote, 300),
        verified: true,
        chunk: None,
        step: Some(step),
        source: Some(source),
    }
}

fn brief(text: &str) -> String {
    quote(&clip(text, 200))
}

fn url(run: &Run, part: &str) -> Checked {
    let Some((step, seen)) = current(run, Source::Url) else {
        return (result("urlContains", part, None, "the run doesn't show its final address"), None);
    };
    let decoded = percent_decode_str(&seen.text).decode_utf8_lossy();
    let passed = seen.text.contains(part) || decoded.contains(part);
    let detail = format!("the final address is {}", brief(&seen.text));
    (
        result("urlContains", part, Some(passed), detail),
        passed.then(|| cite(&seen.text, step, Source::Url)),
    )
}

fn shown(run: &Run, kind: &str, text: &str, wanted: bool) -> Checked {
    let page = current(run, Source::Page);
    // OCR text and tool output from the last action onwards show only part of the final page:
    // they can prove that a text is there, but not that it is absent.
    let last_action = run.steps.iter().rposition(|step| acts(&step.action)).unwrap_or(0);
    let late_evidence = run.observations().filter(|(step, seen)| {
        let recent = *step > last_action || (*step == last_action && seen.moment == Moment::After);
        let echo = || final_page::shows(&fold(&run.steps[*step].action), text);
        recent
            && (seen.source == Source::Ocr
                || (seen.source == Source::Output && page.is_none() && !echo()))
    });
    let found = page.into_iter().chain(late_evidence).find(|(_, seen)| {
        // A diff also lists what went away.
        let kept = seen
            .text
            .lines()
            .filter(|line| seen.source != Source::Output || !line.starts_with("- "));
        final_page::shows(&final_page::visible(&kept.collect::<Vec<_>>().join("\n")), text)
    });
    let (passed, verb) = match (found, page) {
        (Some(_), _) => (Some(wanted), "the final page shows"),
        (None, Some(_)) => (Some(!wanted), "the final page doesn't show"),
        (None, None) => (None, "the run has no text of its final page to search for"),
    };
    let citation = found.filter(|_| wanted).map(|(step, seen)| cite(text, step, seen.source));
    (result(kind, text, passed, format!("{verb} {}", brief(text))), citation)
}

fn field(run: &Run, name: &str, wanted: &str) -> Checked {
    let page = current(run, Source::Page);
    let held = page.and_then(|(_, page)| final_page::fields(&page.text, name));
    let named = brief(name);
    let (passed, detail) = match held.as_deref() {
        None => (None, "the run doesn't show the fields of its final page".to_owned()),
        Some([]) => (Some(false), format!("the final page has no field {named}")),
        Some([first, others @ ..]) if others.iter().any(|other| other != first) => {
            (None, format!("{} fields are named {named}, and they differ", others.len() + 1))
        }
        Some([Held::Hidden, ..]) => (None, format!("{named} is a password, which isn't recorded")),
        Some([Held::Checked(checked), ..]) => {
            let on = matches!(&*fold(wanted), "true" | "checked" | "on" | "yes" | "1");
            (
                Some(on == *checked),
                format!("{named} is {}checked", if *checked { "" } else { "not " }),
            )
        }
        Some([Held::Text(value), ..]) => {
            let same = value.split_whitespace().eq(wanted.split_whitespace());
            (Some(same), format!("{named} holds {}", brief(value)))
        }
    };
    let citation =
        page.filter(|_| passed == Some(true)).map(|(step, _)| cite(name, step, Source::Page));
    (result("field", &format!("{name} = {wanted}"), passed, detail), citation)
}

/// It passes only if the answer gives the value and the run also saw it.
fn expected(corpus: &Corpus<'_>, value: &str) -> Checked {
    let done = |passed, detail: String| result(EXPECTED_ANSWER, value, passed, detail);
    let named = brief(value);
    let Some(answer) = &corpus.run.answer else {
        return (
            done(Some(false), format!("the run has no answer, and {named} was expected")),
            None,
        );
    };
    let needle = Needle::value(value);
    let read = tokens(answer);
    let signed = |at: usize| is_negative(answer, at) == value.trim().starts_with(['-', '−']);
    let unpriced = needle.clone().unpriced();
    let given = unpriced.matches(answer, &read).any(|range| signed(range.start));
    if !given && fold(answer) != fold(value) {
        let values = anchors::values(value);
        let reworded = !values.is_empty() && values.iter().all(|value| value.needle.is_in(answer));
        let exact = tokens(value).len() <= MOST_EXACT_WORDS && !(reworded && values.len() > 1);
        let detail = format!("the answer {} doesn't contain {named}", brief(answer));
        return (done(exact.then_some(false), detail), None);
    }
    let hits = corpus.find(&[needle]);
    match hits[0].first() {
        Some(hit) => {
            let held = &corpus.documents[hit.document];
            let detail = format!("the answer gives {named}, which step {} shows", held.step());
            (done(Some(true), detail), Some(cite(corpus.text(hit), held.step(), held.source)))
        }
        None => {
            (done(None, format!("the answer gives {named}, but no observation shows it")), None)
        }
    }
}

/// Whether the number at byte `at` has a minus sign, as opposed to a dash between two things.
fn is_negative(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches(super::text::token::is_currency);
    let signed = before.strip_suffix(['-', '−']);
    text[at..].starts_with(|c: char| c.is_ascii_digit())
        && signed.is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
}
