//! A task's own checks, which need no model.

use percent_encoding::percent_decode_str;
use tabhand_base::text::{clip, quote};
use unicode_normalization::UnicodeNormalization;

use super::{
    anchors,
    answers::{Answer, Stance},
    claims::{Claims, Look},
    corpus::{Corpus, Hit},
    final_page::{self, Held, count, current, visible},
    found::{Checked, Found},
    reading::acts,
    requests,
    text::{fold, needle::Needle, node::Node, token::tokens},
};
use crate::run::{AnswerCheck, Check, Moment, Run, Seen, Source};

pub(super) const EXPECTED_ANSWER: &str = "expectedAnswer";

/// An expected answer of more words than this could be put in other words and still be right.
const MOST_EXACT_WORDS: usize = 6;
const OWN_PAGE: &str = "the final page is one that the agent made";

/// `is_down` says that the final page is an outage's.
pub(super) fn run_all(corpus: &Corpus<'_>, is_down: bool) -> Vec<Checked> {
    let (run, claims) = (corpus.run, &corpus.claims);
    let checker = Checker { run, claims, is_down };
    let checks = run.task.checks.iter().flatten().filter_map(|check| checker.one(check));
    let expected =
        run.task.expected_answer.as_deref().map(|it| expected(corpus, it).of(EXPECTED_ANSWER, it));
    checks.chain(expected).collect()
}

fn brief(text: &str) -> String {
    quote(&clip(text, 200))
}

struct Checker<'a> {
    run: &'a Run,
    claims: &'a Claims<'a>,
    is_down: bool,
}

impl Checker<'_> {
    fn one(&self, check: &Check) -> Option<Checked> {
        Some(match check {
            Check { url_contains: Some(part), .. } => self.url(part).of("urlContains", part),
            Check { text_present: Some(text), .. } => self.present(text).of("textPresent", text),
            Check { text_absent: Some(text), .. } => self.absent(text).of("textAbsent", text),
            Check { field: Some(name), equals: Some(value), numeric, .. } => self
                .field(name, value, *numeric == Some(true))
                .of("field", &format!("{name} = {value}")),
            Check { script: Some(script), .. } => self.script(script).of("script", script),
            Check { request: Some(request), .. } => requests::check(self.run, self.claims, request)
                .of("request", &requests::subject(request)),
            Check { answer: Some(answer), .. } => {
                self.answer(answer).of("answer", &serde_json::to_string(answer).unwrap_or_default())
            }
            _ => return None,
        })
    }

    fn url(&self, part: &str) -> Found {
        let Some((step, seen)) = current(self.run, Source::Url) else {
            return Found::Open("the run doesn't show its final address".to_owned());
        };
        let has = |url: &str| {
            url.contains(part) || percent_decode_str(url).decode_utf8_lossy().contains(part)
        };
        let detail = format!("the final address is {}", brief(&seen.text));
        let load_error = self.run.recorded.as_ref().and_then(|it| it.load_error.as_deref());
        match load_error {
            _ if !has(&seen.text) => Found::Failed(detail),
            _ if self.claims.final_page_is_own => Found::Claimed(OWN_PAGE.to_owned()),
            _ if self.claims.made(|look| has(look.url).into()).0 > 0 => {
                Found::Claimed(format!("{detail}, which the agent's own script made it"))
            }
            _ if self.is_down => Found::Open(format!("{detail}, but its page didn't load")),
            Some(error) => Found::Failed(format!("{detail}, but it gave {error}")),
            None => Found::seen(detail, &seen.text, step, Source::Url),
        }
    }

    /// The final page, or else what shows part of it, if that has `text`; and how often it has.
    fn sighting(&self, text: &str) -> Option<(usize, Source, &str, usize)> {
        let (run, page) = (self.run, current(self.run, Source::Page));
        // OCR text and tool output from the last action onwards can prove that a text is there, but
        // not that it is absent.
        let last_action = run.steps.iter().rposition(|step| acts(&step.action)).unwrap_or(0);
        let late = run.observations().filter(|(step, seen)| {
            let recent =
                *step > last_action || (*step == last_action && seen.moment == Moment::After);
            let is_echo = || count(&fold(&run.steps[*step].action), text) > 0;
            let is_output = seen.source == Source::Output && page.is_none();
            recent
                && run.final_page() != Seen::Nothing
                && (seen.source == Source::Ocr || (is_output && !is_echo()))
        });
        page.into_iter().chain(late).find_map(|(step, seen)| {
            // A diff also lists what went away.
            let kept = seen
                .text
                .split_inclusive('\n')
                .filter(|line| seen.source != Source::Output || !line.starts_with("- "));
            let times = count(&visible(&kept.collect::<String>(), |_, _| true), text);
            (times > 0).then_some((step, seen.source, &*seen.text, times))
        })
    }

    fn present(&self, text: &str) -> Found {
        let (named, claims) = (brief(text), self.claims);
        let Some((step, source, page, times)) = self.sighting(text) else {
            return self
                .unseen(&named)
                .unwrap_or(Found::Failed(format!("the final page doesn't show {named}")));
        };
        let untyped =
            |page: &str| count(&visible(page, |node, value| !claims.is_typed(node, value)), text);
        let shown = untyped(page).min(times);
        let forged = claims.made(|look| untyped(look.page)).0;
        match () {
            () if claims.final_page_is_own => Found::Claimed(OWN_PAGE.to_owned()),
            () if shown == 0
                || (shown < times || source != Source::Page || self.is_in_address(text))
                    && self.is_echo(text) =>
            {
                Found::Claimed(format!(
                    "the final page shows {named} only because the agent typed it"
                ))
            }
            () if shown <= forged
                || claims.wrote(text)
                || (source != Source::Page && claims.final_page_is_scripted) =>
            {
                Found::Claimed(format!("the agent's own script put {named} on the page"))
            }
            () => Found::seen(format!("the final page shows {named}"), text, step, source),
        }
    }

    fn is_in_address(&self, text: &str) -> bool {
        let query = current(self.run, Source::Url).and_then(|(_, url)| url.text.split_once('?'));
        query.is_some_and(|(_, query)| {
            count(&fold(&percent_decode_str(&query.replace('+', " ")).decode_utf8_lossy()), text)
                > 0
        })
    }

    /// Whether the agent entered a text that the task didn't give it, and sent it nowhere. A page
    /// that has it then only repeats it, as in "No results for …".
    fn is_echo(&self, text: &str) -> bool {
        let Some(step) = self.claims.entered(text).filter(|_| text.contains(char::is_alphabetic))
        else {
            return false;
        };
        let mut requests = self.run.recorded.iter().flat_map(|it| &it.requests);
        let was_sent = requests.any(|it| it.step >= step && it.method != "GET");
        !was_sent && count(&fold(&self.run.task.instruction), text) == 0
    }

    /// The result of a search that found nothing, if the page wasn't seen whole.
    fn unseen(&self, named: &str) -> Option<Found> {
        let detail = match current(self.run, Source::Page) {
            None => format!("the run has no text of its final page to search for {named}"),
            Some(_) if self.run.final_page() == Seen::Part => {
                format!("the part of the final page that was kept doesn't show {named}")
            }
            Some(_) => return None,
        };
        Some(Found::Open(detail))
    }

    fn absent(&self, text: &str) -> Found {
        let named = brief(text);
        let times = |look: Look<'_>| count(&visible(look.page, |_, _| true), text);
        match self.unseen(&named) {
            _ if self.sighting(text).is_some() => {
                Found::Failed(format!("the final page shows {named}"))
            }
            Some(open) => open,
            None if self.claims.final_page_is_own => Found::Claimed(OWN_PAGE.to_owned()),
            None if self.claims.made(times).1 > 0 => {
                Found::Claimed(format!("the agent's own script took {named} off the page"))
            }
            None if self.claims.lingers => {
                Found::Claimed(format!("the agent's own script may have kept {named} off the page"))
            }
            None if self.is_down
                || self.run.recorded.as_ref().is_some_and(|it| it.load_error.is_some()) =>
            {
                Found::Open("the final page didn't load".to_owned())
            }
            None => Found::decided(true, format!("the final page doesn't show {named}")),
        }
    }

    fn field(&self, name: &str, wanted: &str, is_numeric: bool) -> Found {
        let (page, named) = (current(self.run, Source::Page), brief(name));
        let Some((step, held)) =
            page.and_then(|(step, page)| Some((step, final_page::fields(&page.text, name)?)))
        else {
            return Found::Open("the run doesn't show the fields of its final page".to_owned());
        };
        let is_wanted = |held: &Held| match held {
            Held::Checked(checked) => {
                *checked == matches!(&*fold(wanted), "true" | "checked" | "on" | "yes" | "1")
            }
            Held::Text(value) => is_same_value(value, wanted, is_numeric),
            Held::Hidden => false,
        };
        let detail = match &held[..] {
            [] => {
                return self
                    .unseen(&named)
                    .unwrap_or(Found::Failed(format!("the final page has no field {named}")));
            }
            [first, others @ ..] if others.iter().any(|other| other != first) => {
                return Found::Open(format!(
                    "{} fields are named {named}, and they differ",
                    held.len()
                ));
            }
            [Held::Hidden, ..] => {
                return Found::Open(format!("{named} is a password, which isn't recorded"));
            }
            [Held::Checked(checked), ..] => {
                format!("{named} is {}checked", if *checked { "" } else { "not " })
            }
            [Held::Text(value), ..] => format!("{named} holds {}", brief(value)),
        };
        let times = |look: Look<'_>| {
            final_page::fields(look.page, name).iter().flatten().filter(|it| is_wanted(it)).count()
        };
        match () {
            () if !is_wanted(&held[0]) => Found::Failed(detail),
            () if self.claims.final_page_is_own => Found::Claimed(OWN_PAGE.to_owned()),
            () if self.claims.made(times).0 > 0 => {
                Found::Claimed(format!("{detail}, by the agent's own script"))
            }
            () => Found::seen(detail, name, step, Source::Page),
        }
    }

    fn script(&self, script: &str) -> Found {
        let mut values = self.run.recorded.iter().flat_map(|it| &it.scripts);
        let Some(found) = values.find(|it| it.script == script) else {
            return Found::Open(format!("{} wasn't run when the recording stopped", brief(script)));
        };
        let detail = match &found.error {
            Some(error) => format!("{} failed: {error}", brief(script)),
            None => {
                format!("{} gave {}", brief(script), found.value.as_deref().unwrap_or("undefined"))
            }
        };
        match found.holds {
            None => Found::Open(detail),
            Some(true) if self.claims.final_page_is_own => Found::Claimed(OWN_PAGE.to_owned()),
            Some(true) if self.claims.final_page_is_scripted => Found::Claimed(format!(
                "{detail}, after a script of the agent's that may have changed the page"
            )),
            Some(holds) => Found::decided(holds, detail),
        }
    }

    fn answer(&self, check: &AnswerCheck) -> Found {
        let Some(text) = &self.run.answer else {
            return Found::Failed("the run has no answer".to_owned());
        };
        let answer = Answer::new(text, &self.run.task.instruction);
        let (is_right, wanted) =
            (answer.is(check), serde_json::to_string(check).unwrap_or_default());
        let verb = match is_right {
            true => "fits",
            false if check.number.is_some() && answer.number().is_none() => {
                "gives no single number for"
            }
            false => "doesn't fit",
        };
        Found::decided(
            is_right,
            format!("the answer {} {verb} {}", brief(text), clip(&wanted, 200)),
        )
    }
}

/// Through spacing and Unicode forms. A whole number, or one that was given as a number, may also
/// have idle zeros after its point.
fn is_same_value(held: &str, wanted: &str, is_numeric: bool) -> bool {
    let even = |text: &str| {
        text.split_whitespace().collect::<Vec<_>>().join(" ").nfd().collect::<String>()
    };
    let short = |text: &str| match text.trim() {
        text if text.contains('.') => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        text => text.to_owned(),
    };
    let is_number = wanted.parse::<f64>().is_ok() && (is_numeric || !wanted.contains('.'));
    even(held) == even(wanted) || (is_number && short(held) == short(wanted))
}

/// It passes only if the answer gives the value and the run also saw it.
fn expected(corpus: &Corpus<'_>, value: &str) -> Found {
    let named = brief(value);
    let Some(answer) = &corpus.run.answer else {
        return Found::Failed(format!("the run has no answer, and {named} was expected"));
    };
    let said = brief(answer);
    match Answer::new(answer, &corpus.run.task.instruction).stance(value) {
        _ if fold(answer) == fold(value) => {}
        Stance::Gives => {}
        Stance::Denies => return Found::Failed(format!("the answer {said} denies {named}")),
        Stance::Lists => {
            return Found::Failed(format!(
                "the answer {said} offers {named} only as one of several"
            ));
        }
        Stance::Unclear => {
            return Found::Open(format!("the answer {said} has {named} among other values"));
        }
        Stance::Lacks => {
            let values = anchors::values(value);
            let reworded =
                values.len() > 1 && values.iter().all(|value| value.needle.is_in(answer));
            let is_exact = tokens(value).len() <= MOST_EXACT_WORDS && !reworded;
            let detail = format!("the answer {said} doesn't contain {named}");
            return if is_exact { Found::Failed(detail) } else { Found::Open(detail) };
        }
    }
    let needle = Needle::value(value);
    let hits = corpus.find(std::slice::from_ref(&needle)).concat();
    if let Some(hit) = hits.iter().find(|hit| !is_typed(corpus, hit, value)) {
        let held = &corpus.documents[hit.document];
        let detail = format!("the answer gives {named}, which step {} shows", held.step());
        return Found::seen(detail, corpus.text(hit), held.step(), held.source);
    }
    let is_made = corpus.claims.hides_any()
        && corpus.run.observations().any(|(_, seen)| needle.is_in(&seen.text));
    match is_made || !hits.is_empty() {
        true => Found::Claimed(format!(
            "the answer gives {named}, which only the agent's own text shows"
        )),
        false => Found::Open(format!("the answer gives {named}, but no observation shows it")),
    }
}

/// Whether a place shows `value` only because the agent entered it there or in an address.
fn is_typed(corpus: &Corpus<'_>, hit: &Hit, value: &str) -> bool {
    let held = &corpus.documents[hit.document];
    let line = held.text[..hit.range.start].rsplit(['\n', '·', '|']).next().unwrap_or_default();
    let is_value = Node::read(line.trim_start_matches(['+', '~', ' ']))
        .is_some_and(|node| node.rest.contains('='));
    let was_opened = || corpus.run.steps.iter().any(|step| step.action.contains(&held.text));
    let is_address = held.source == Source::Url;
    ((is_value || is_address) && corpus.claims.entered(value).is_some())
        || (is_address && was_opened())
}
