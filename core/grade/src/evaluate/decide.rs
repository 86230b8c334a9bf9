//! From checks, or from a judge's reply, to an outcome, a score and a pass.

use serde_json::Value;

use super::{
    CheckResult, CriterionScore, FailureClass, FailurePoint, Finding, Options, Outcome, PassMode,
    TaskValidity, Verdict, checks::EXPECTED_ANSWER, claims::CLAIMS, schema::CATEGORIES, text::fold,
};
use crate::run::{Criterion, Ending, Format, Run, Seen, json::Loose};

/// The process score at which a run passes.
const PASS_MARK: f64 = 0.8;

const ADD_A_JUDGE: &str = "Give the task `checks` or an `expectedAnswer`, or add a judge with \
    `--judge openai/MODEL`, `google/MODEL` or `anthropic/MODEL`.";

impl Verdict {
    pub(super) fn note(
        &mut self,
        category: &str,
        severity: &str,
        description: impl Into<String>,
    ) -> &mut Finding {
        let (category, severity) = (category.to_owned(), severity.to_owned());
        let at = self.findings.len();
        self.findings.push(Finding {
            category,
            severity,
            description: description.into(),
            ..Finding::default()
        });
        &mut self.findings[at]
    }

    /// Why a check passes only by what the agent itself made, if one does.
    fn claim(&self) -> Option<String> {
        let mut claims =
            self.findings.iter().filter(|it| it.category == CLAIMS && it.severity == "blocking");
        claims.next().map(|it| it.description.clone())
    }

    fn details(&self, passed: Option<bool>) -> String {
        let checks = self.checks.iter().filter(|check| check.passed == passed);
        checks.map(|check| &*check.detail).collect::<Vec<_>>().join("; ")
    }
}

/// Why a run fails whatever it shows, so that no judge need be asked. Other tools' step limits
/// don't count: their benchmarks pass a run whose page is right when the steps run out.
pub(super) fn forfeit(run: &Run) -> Option<&'static str> {
    match run.ending {
        Ending::Crashed => Some("The agent crashed."),
        Ending::TimedOut => Some("The agent ran out of time."),
        Ending::StepLimit if run.format == Format::Tabhand => Some("The agent ran out of steps."),
        _ => (run.steps.is_empty() && run.answer.is_none())
            .then_some("The run has no steps and no answer."),
    }
}

/// Decides what the task's checks decide.
pub(super) fn by_rules(run: &Run, verdict: &mut Verdict, options: &Options) {
    let has = |passed| verdict.checks.iter().any(|check| check.passed == passed);
    let (outcome, explanation) = if let Some(reason) = forfeit(run) {
        (Outcome::Contradicted, reason.to_owned())
    } else if has(Some(false)) {
        (Outcome::Contradicted, format!("A check failed: {}.", verdict.details(Some(false))))
    } else if let Some(claim) = verdict.claim() {
        (Outcome::Unresolved, claim)
    } else if has(None) {
        (Outcome::Unresolved, format!("Rules can't tell: {}. {ADD_A_JUDGE}", verdict.details(None)))
    } else if has(Some(true)) {
        (Outcome::Supported, format!("Every check passed: {}.", verdict.details(Some(true))))
    } else {
        (Outcome::Unresolved, format!("Rules can't tell: the task has no checks. {ADD_A_JUDGE}"))
    };
    (verdict.outcome, verdict.explanation) = (Some(outcome), explanation);
    verdict.per_criterion = run
        .task
        .criteria()
        .iter()
        .map(|item| unscored(item, "Only a model judge scores criteria."))
        .collect();
    verdict.outcome_success = match (outcome, options.pass_mode.unwrap_or_default()) {
        // A run that was only left out of the pass rate would gain by forging.
        _ if forfeit(run).is_some() || verdict.claim().is_some() => Some(false),
        (Outcome::Supported, PassMode::Outcome) => Some(true),
        (Outcome::Contradicted, PassMode::Outcome | PassMode::Both) => Some(false),
        (Outcome::Unresolved, _) => None,
        _ => {
            verdict.explanation +=
                " This pass mode needs a process score, which only a judge gives.";
            None
        }
    };
    verdict.failure_class = blame(run, verdict);
}

/// Takes in a reply that fits the schema. The verdict already has its checked citations.
pub(super) fn by_judgment(run: &Run, reply: &Value, verdict: &mut Verdict, options: &Options) {
    // A judge can tell that an answer in other words is still the expected one.
    let binding =
        |check: &&CheckResult| check.passed == Some(false) && check.kind != EXPECTED_ANSWER;
    let failed_literally = verdict.checks.iter().find(binding).map(|check| check.detail.clone());
    let literal = verdict.checks.len();
    verdict.checks.extend(judged_checks(reply));
    let open = |check: &&CheckResult| {
        check.passed == Some(false) || (check.kind == "requirement" && check.passed.is_none())
    };
    let unmet = verdict.checks[literal..].iter().find(open).map(|check| check.subject.clone());
    let invented = verdict.citations.iter().filter(|citation| !citation.verified).count();
    let cited = invented < verdict.citations.len();
    let (outcome, overruled) = match (reply["outcome"].text(), failed_literally, unmet) {
        ("contradicted", ..) => (Outcome::Contradicted, None),
        (_, Some(detail), _) => {
            (Outcome::Contradicted, Some(format!("A check of the task failed: {detail}.")))
        }
        ("supported", ..) if verdict.claim().is_some() => (Outcome::Unresolved, verdict.claim()),
        ("supported", _, Some(subject)) => (
            Outcome::Unresolved,
            Some(format!("The judge said supported, but didn't pass its own check: {subject}.")),
        ),
        ("supported", ..) if cited => (Outcome::Supported, None),
        ("supported", ..) => (
            Outcome::Unresolved,
            Some("The judge said supported, but quoted nothing that was observed.".to_owned()),
        ),
        _ => (Outcome::Unresolved, None),
    };
    verdict.outcome = Some(outcome);
    reply["explanation"].text().trim().clone_into(&mut verdict.explanation);
    if let Some(reason) = overruled {
        verdict.explanation = format!("{reason} The judge wrote: {}", verdict.explanation);
        verdict.note("verifier_uncertainty", "blocking", reason);
    }
    if invented > 0 {
        let total = verdict.citations.len();
        verdict.note(
            "verifier_uncertainty",
            "warning",
            format!("{invented} of the judge's {total} quotations are in no observation."),
        );
    }
    score(run.task.criteria(), reply["criteria"].items(), verdict);
    verdict.task_validity = Some(validity(&reply["taskValidity"]));
    verdict.first_point_of_failure =
        failure(run, &reply["firstPointOfFailure"]).filter(|_| outcome != Outcome::Supported);
    verdict.outcome_success = passes(verdict, options);
    verdict.failure_class = blame(run, verdict);
}

/// Takes a run that didn't pass out of the pass rate, if the site and not the agent is to blame.
pub(super) fn excuse(verdict: &mut Verdict, outage: Option<String>) {
    if verdict.outcome == Some(Outcome::Supported)
        || verdict.outcome_success == Some(true)
        || verdict.claim().is_some()
    {
        return;
    }
    if let Some(sign) = outage {
        verdict.explanation = format!("The site was in the way: {sign}. {}", verdict.explanation);
        verdict.failure_class = Some(FailureClass::Environment);
    }
    if verdict.failure_class == Some(FailureClass::Environment) {
        (verdict.outcome, verdict.outcome_success) = (Some(Outcome::Unresolved), None);
    }
}

fn judged_checks(reply: &Value) -> impl Iterator<Item = CheckResult> {
    const SUBJECTS: [(&str, &str); 3] = [
        ("criticalPoint", "no irreversible step without permission"),
        ("constraints", "the right item and every constraint"),
        ("deliverable", "everything asked for was delivered"),
    ];
    let fixed = SUBJECTS.into_iter().map(|(kind, subject)| (kind, subject, &reply["checks"][kind]));
    let listed = reply["requirements"]
        .items()
        .iter()
        .map(|item| ("requirement", item["requirement"].text(), item));
    fixed.chain(listed).map(|(kind, subject, check)| CheckResult {
        kind: kind.to_owned(),
        subject: subject.to_owned(),
        passed: (check["result"] != "unknown").then(|| check["result"] == "pass"),
        detail: check["explanation"].text().to_owned(),
    })
}

fn unscored(item: &Criterion, why: &str) -> CriterionScore {
    let (criterion, explanation) = (item.criterion.clone(), why.to_owned());
    CriterionScore {
        criterion,
        max_points: item.max_points,
        explanation,
        ..CriterionScore::default()
    }
}

/// The rubric, not the judge, says what can be earned. A criterion that the judge skipped earns
/// nothing and stays in the sum; one whose condition is unmet leaves it.
fn score(rubric: &[Criterion], given: &[Value], verdict: &mut Verdict) {
    let scored = |item: &Criterion, given: &Value| {
        let met = item.condition.as_ref().map(|_| given["conditionMet"] == true);
        let earned =
            given["earnedPoints"].as_f64().map(|points| points.min(item.max_points).max(0.0));
        CriterionScore {
            earned_points: earned.filter(|_| met != Some(false)),
            condition_met: met,
            evidence_insufficient: given["evidenceInsufficient"].as_bool(),
            ..unscored(item, given["explanation"].text())
        }
    };
    verdict.per_criterion = if rubric.is_empty() {
        let derived = |given: &Value| Criterion {
            criterion: given["criterion"].text().to_owned(),
            max_points: given["maxPoints"].as_f64().unwrap_or_default().clamp(0.0, 1e9),
            condition: (given["conditionMet"] == false).then(String::new),
            ..Criterion::default()
        };
        given.iter().map(|given| scored(&derived(given), given)).collect()
    } else {
        let matched = rubric.iter().zip(pair(rubric, given));
        matched
            .map(|(item, given)| {
                given.map_or(unscored(item, "The judge skipped it."), |given| scored(item, given))
            })
            .collect()
    };
    let counted = verdict.per_criterion.iter().filter(|item| item.condition_met != Some(false));
    let earned = counted.clone().filter_map(|item| item.earned_points).reduce(|a, b| a + b);
    let possible: f64 = counted.map(|item| item.max_points).sum();
    verdict.process_score = earned.filter(|_| possible > 0.0).map(|earned| earned / possible);
    let unsettled =
        verdict.per_criterion.iter().filter(|item| item.evidence_insufficient == Some(true));
    verdict.evidence_insufficient = unsettled.map(|item| item.criterion.clone()).collect();
}

/// The judge's entry for each criterion: by name, or by place if it reworded the name.
fn pair<'a>(rubric: &[Criterion], given: &'a [Value]) -> Vec<Option<&'a Value>> {
    let mut free: Vec<_> =
        given.iter().map(|entry| Some((fold(entry["criterion"].text()), entry))).collect();
    let by_name = rubric.iter().map(|item| {
        let name = fold(&item.criterion);
        free.iter_mut().find_map(|entry| entry.take_if(|(given, _)| *given == name))
    });
    let by_name: Vec<_> = by_name.collect();
    let by_place = |(at, named): (usize, Option<_>)| named.or_else(|| free.get_mut(at)?.take());
    by_name
        .into_iter()
        .enumerate()
        .map(by_place)
        .map(|entry| entry.map(|(_, entry)| entry))
        .collect()
}

fn validity(given: &Value) -> TaskValidity {
    let (is_ambiguous, is_invalid) = (given["isAmbiguous"] == true, given["isInvalid"] == true);
    TaskValidity {
        is_ambiguous,
        is_invalid,
        ambiguity_reason: given["reason"].filled().filter(|_| is_ambiguous),
        invalid_reason: given["reason"].filled().filter(|_| is_invalid),
        ..TaskValidity::default()
    }
}

fn failure(run: &Run, given: &Value) -> Option<FailurePoint> {
    let code = given["errorCode"].as_str()?;
    let kind: usize = code.get(..1)?.parse().ok()?;
    Some(FailurePoint {
        step_index: (given["stepIndex"].as_f64()? as usize).min(run.steps.len().saturating_sub(1)),
        error_code: code.to_owned(),
        category: (*CATEGORIES.get(kind.checked_sub(1)?)?).to_owned(),
        description: given["description"].filled(),
    })
}

fn passes(verdict: &Verdict, options: &Options) -> Option<bool> {
    // Sums of tenths fall a hair short of the mark.
    let process = verdict.process_score.map(|score| score >= PASS_MARK - 1e-9);
    let clean = verdict.checks.iter().all(|check| check.passed != Some(false));
    if verdict.claim().is_some() {
        return Some(false);
    }
    let outcome = match verdict.outcome {
        Some(Outcome::Unresolved) => options.relaxed && clean && process == Some(true),
        outcome => outcome == Some(Outcome::Supported),
    };
    match options.pass_mode.unwrap_or_default() {
        PassMode::Outcome => Some(outcome),
        PassMode::Process => process,
        PassMode::Both => {
            if outcome {
                process
            } else {
                Some(false)
            }
        }
    }
}

fn blame(run: &Run, verdict: &Verdict) -> Option<FailureClass> {
    let code = verdict.first_point_of_failure.as_ref().map_or("", |point| &point.error_code);
    let invalid = verdict.task_validity.as_ref().is_some_and(|validity| validity.is_invalid);
    match verdict.outcome_success {
        Some(true) => None,
        None if verdict.outcome == Some(Outcome::Supported) => None,
        _ if invalid || code.starts_with(['7', '8']) => Some(FailureClass::Task),
        _ if verdict.claim().is_some() => Some(FailureClass::Agent),
        _ if code == "3.4" => Some(FailureClass::Environment),
        None if run.final_page() != Seen::Whole => Some(FailureClass::Harness),
        _ if matches!(run.ending, Ending::CutShort | Ending::Error) => Some(FailureClass::Harness),
        None if verdict.outcome == Some(Outcome::Unresolved) => None,
        _ => Some(FailureClass::Agent),
    }
}
