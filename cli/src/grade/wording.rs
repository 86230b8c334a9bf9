//! Verdicts and totals, as a terminal shows them.

use std::io::{self, Write};

use tabhand_core::{
    evaluate::{Status, Verdict},
    printable,
    tally::{Agreement, Comparison, Summary},
};

use super::totals::Totals;
use crate::output::count;

pub const PROGRESS: &str = "{bar:40} {pos}/{len} runs, {eta} left";
/// How many ids a line lists. `--summary` has them all.
const LISTED: usize = 10;

pub fn to_stderr(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Text from a run or a judge, which must not be able to forge a line.
pub fn flat(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// One line, followed `in_full` by what it rests on.
pub fn verdict(verdict: &Verdict, in_full: bool) -> String {
    let word = match (verdict.status, verdict.outcome_success) {
        (Status::Ungraded, _) => "ungraded",
        (_, Some(true)) => "pass",
        (_, Some(false)) => "fail",
        (_, None) => "undecided",
    };
    let outcome = verdict.outcome.map(|it| format!("{}: ", it.as_str())).unwrap_or_default();
    let mut lines =
        vec![format!("{word:9} {}  {outcome}{}", flat(&verdict.id), flat(&verdict.explanation))];
    let mut detail = |text: String| lines.extend(in_full.then(|| format!("  {}", flat(&text))));
    for check in &verdict.checks {
        let mark = check.passed.map_or("?", |passed| if passed { "✓" } else { "✗" });
        detail(format!("{mark} {} {:?}: {}", check.kind, check.subject, check.detail));
    }
    for score in &verdict.per_criterion {
        let earned = score.earned_points.map_or("-".to_owned(), |points| points.to_string());
        detail(format!("{earned}/{} {}: {}", score.max_points, score.criterion, score.explanation));
    }
    for anchor in verdict.anchors.iter().filter(|anchor| !anchor.found) {
        detail(format!("the answer's {:?} is on no page", anchor.value));
    }
    verdict.execution.issues.iter().for_each(|issue| detail(issue.clone()));
    verdict.error.iter().for_each(|error| detail(error.hint.clone()));
    lines.join("\n") + "\n"
}

pub fn totals(totals: &Totals) -> String {
    let it = &totals.summary;
    let mut lines = vec![format!(
        "{}: {} passed, {} failed, {} undecided, {} ungraded",
        count(it.runs, "run"),
        it.passed,
        it.failed,
        it.undecided,
        it.ungraded
    )];
    let (decided, apart) = (it.passed + it.failed, it.undecided + it.ungraded);
    lines.push(match it.pass_rate {
        Some(rate) => {
            format!("pass rate {:.1}% of {decided} decided; {apart} left out", rate * 100.0)
        }
        None => "no pass rate: no run was decided".to_owned(),
    });
    lines.extend(skew(it));
    if !totals.skipped.is_empty() {
        lines.push(format!("JSON files in no known format, skipped: {}", listing(&totals.skipped)));
    }
    if totals.resumed > 0 {
        lines.push(format!("{} kept from before", count(totals.resumed, "verdict")));
    }
    if it.judge_calls > 0 {
        let calls = count(it.judge_calls as usize, "judge call");
        lines.push(format!("{calls}: {} tokens in, {} out", it.input_tokens, it.output_tokens));
    }
    lines.extend(it.labels.iter().flat_map(agreement));
    if let Some(replayed) = &totals.replayed {
        for (stamp, ids) in &replayed.changed {
            lines.push(format!("{stamp} changed since freezing: {}", listing(ids)));
        }
        lines.extend(comparison(&replayed.comparison));
    }
    lines.join("\n")
}

/// The pass rate over all runs, if some were left out, with a warning if they could move it much.
pub fn skew(it: &Summary) -> Vec<String> {
    let apart = it.undecided + it.ungraded;
    let Some(least) = it.pass_rate_over_all.filter(|_| apart > 0) else { return Vec::new() };
    let most = (it.passed + apart) as f64 / it.runs as f64;
    let mut lines =
        vec![format!("over all {}: {:.1}% passed", count(it.runs, "run"), least * 100.0)];
    if it.pass_rate.is_some() && it.undecided * 10 >= it.runs {
        let [least, most] = [least, most].map(|share| share * 100.0);
        lines.push(format!(
            "warning: undecided runs may skew the pass rate: it lies from {least:.1}% to {most:.1}%"
        ));
    }
    lines
}

fn agreement(it: &Agreement) -> [String; 4] {
    let show = |value: Option<f64>| value.map_or("n/a".to_owned(), |value| format!("{value:.3}"));
    let [precision, recall, f1, kappa] = [it.precision, it.recall, it.f1, it.kappa].map(show);
    [
        format!(
            "labels: {} compared; left out: {} undecided or ungraded, {} unlabelled, {} with no run",
            it.compared,
            it.excluded,
            it.unlabelled,
            count(it.unmatched, "label")
        ),
        format!("  precision {precision}, recall {recall}, F1 {f1}, kappa {kappa}"),
        format!("  false positives: {}", listing(&it.false_positive_ids)),
        format!("  false negatives: {}", listing(&it.false_negative_ids)),
    ]
}

fn comparison(it: &Comparison) -> [String; 3] {
    [
        format!("compared: {}; {} left out", count(it.pairs, "pair"), it.excluded),
        format!(
            "  {} only before: {}, only now: {}; McNemar's exact p = {:.4}",
            it.measure, it.only_before, it.only_after, it.p_value
        ),
        format!("  discordant: {}", listing(&it.discordant)),
    ]
}

pub fn listing(ids: &[String]) -> String {
    let shown: Vec<_> = ids.iter().take(LISTED).map(|id| flat(id)).collect();
    match ids.len() {
        0 => "0".to_owned(),
        all => format!("{all} ({}{})", shown.join(", "), if all > LISTED { ", …" } else { "" }),
    }
}
