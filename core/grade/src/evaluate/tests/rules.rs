//! What is decided without a model.

use serde_json::json;

use super::{by_rules, run};
use crate::{
    evaluate::{FailureClass, Outcome::*, Verdict, reading},
    run::{Ending, Format, Run, Source, Step, Task},
};

const BASKET: &str = "Basket · http://shop/error\nmain\n  textbox \"Coupon:\" @e1 = \"SPRING\" invalid\n  \
    checkbox \"Gift\" @e2 checked\n  textbox \"PIN\" @e3 password\n  alert \"Coupon  applied\"\n  \
    text \"Total $18.00, 312 points, unsaved\"";

#[test]
fn checks_are_about_the_final_page() {
    for (check, outcome) in [
        (json!({"urlContains": "/basket"}), Supported),
        (json!({"urlContains": "/done"}), Contradicted),
        (json!({"textPresent": "coupon APPLIED"}), Supported),
        (json!({"textPresent": "$18"}), Supported),
        (json!({"textPresent": "12 points"}), Contradicted),
        (json!({"textPresent": "Saved"}), Contradicted),
        (json!({"textPresent": "Order placed"}), Contradicted),
        (json!({"textAbsent": "Error"}), Supported),
        (json!({"textAbsent": "invalid"}), Supported),
        (json!({"textAbsent": "Total"}), Contradicted),
        (json!({"field": "Coupon", "equals": "SPRING"}), Supported),
        (json!({"field": "Coupon", "equals": ""}), Contradicted),
        (json!({"field": "Gift", "equals": true}), Supported),
        (json!({"field": "PIN", "equals": "1"}), Unresolved),
        (json!({"field": "Name", "equals": "a"}), Contradicted),
    ] {
        let verdict =
            by_rules(&run(json!({"checks": [check]}), &["Error", BASKET], "Order placed"));
        assert_eq!(verdict.outcome, Some(outcome), "{check}: {}", verdict.explanation);
    }
}

#[test]
fn a_field_equals_a_number_or_a_text_in_any_of_its_forms() {
    for (held, wanted, outcome) in [
        ("18.50", json!(18.50), Supported),
        ("18.00", json!(18), Supported),
        ("180", json!(18), Contradicted),
        ("1.10", json!("1.1"), Contradicted),
        ("café", json!("cafe\u{301}"), Supported),
        ("cafe", json!("café"), Contradicted),
    ] {
        let task = json!({"checks": [{"field": "Price", "equals": wanted}]});
        let verdict = by_rules(&run(task, &[&format!("textbox \"Price\" @e1 = \"{held}\"")], ""));
        assert_eq!(verdict.outcome, Some(outcome), "{held}");
    }
}

#[test]
fn what_was_not_recorded_decides_no_check() {
    let checks = json!([{"textAbsent": "Error"}, {"textPresent": "Saved"}, {"script": "1"},
        {"request": {"method": "POST", "absent": true}}, {"textPresent": "Fine"}]);
    let mut run = run(json!({"checks": checks}), &["Fine…"], "Done");
    run.recorded.get_or_insert_default().final_page = crate::run::Seen::Part;
    let passed: Vec<_> = by_rules(&run).checks.iter().map(|check| check.passed).collect();
    assert_eq!(passed, [None, None, None, None, Some(true)]);
}

#[test]
fn a_page_from_before_the_last_action_decides_nothing() {
    let mut run = run(json!({"checks": [{"textAbsent": "Error"}]}), &["Fine"], "Done");
    run.format = Format::Stagehand;
    run.steps.push(Step { action: "click {}".into(), ..Step::default() });
    assert_eq!(by_rules(&run).outcome, Some(Unresolved));
}

#[test]
fn an_expected_answer_must_be_both_given_and_seen() {
    for (page, answer, success) in [
        (BASKET, "It is 18 dollars", Some(true)),
        (BASKET, "$118.00", Some(false)),
        (BASKET, "-$18.00", Some(false)),
        ("18 items", "$18.00", None),
    ] {
        let verdict = by_rules(&run(json!({"expectedAnswer": "$18.00"}), &[page], answer));
        assert_eq!(verdict.outcome_success, success, "{answer}");
    }
}

#[test]
fn a_tool_that_repeats_the_agent_proves_nothing() {
    let mut run = run(json!({"expectedAnswer": "$18.00"}), &["$18.00"], "$18.00");
    run.steps[0].action = r#"eval {"expression":"'$18.00'"}"#.into();
    run.steps[0].observations[1].source = Source::Output;
    assert_eq!(by_rules(&run).outcome, Some(Unresolved));
}

#[test]
fn without_checks_only_hard_facts_decide() {
    let mut unchecked = run(json!({}), &[BASKET], "Done");
    let verdict = by_rules(&unchecked);
    assert_eq!((verdict.outcome_success, verdict.failure_class), (None, None));
    assert!(verdict.explanation.contains("--judge") && verdict.execution.browser_used);
    unchecked.ending = Ending::CutShort;
    assert_eq!(by_rules(&unchecked).failure_class, Some(FailureClass::Harness));
    let blocked = by_rules(&run(json!({}), &["Verify you are human"], "Done"));
    assert_eq!(blocked.failure_class, Some(FailureClass::Environment));
    let empty = by_rules(&Run::default());
    assert_eq!((empty.outcome_success, empty.execution.browser_used), (Some(false), false));
}

#[test]
fn an_answers_records_are_counted() {
    for (answer, kind, records) in [
        ("Here:\n| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |", "table", 2),
        ("name;price\nmug;3\n\"a;b\";4", "delimited", 2),
        ("```json\n{\"items\": [1, 2, 3]}\n```", "json", 3),
        ("Found:\n1. a\n   - note\n2. b", "list", 2),
        ("Well, it is blue.\nAlso, it is cheap.", "prose", 1),
    ] {
        let read = reading::structure(Some(answer));
        assert_eq!((&*read.kind, read.records), (kind, records), "{answer}");
    }
}

#[test]
fn a_fallback_clause_is_found() {
    let task =
        Task::new("Book a table. If none is available, report that. If you like, say hello.");
    assert_eq!(reading::fallback_clauses(&task), ["If none is available, report that."]);
}

#[test]
fn a_stagehand_result_and_a_verdict_both_round_trip() {
    let result = json!({
        "outcomeSuccess": false,
        "explanation": "No",
        "processScore": 0.5,
        "perCriterion": [{"criterion": "a", "maxPoints": 4, "earnedPoints": null, "explanation": "", "conditionMet": true}],
        "firstPointOfFailure": {"stepIndex": 2, "errorCode": "2.3", "category": "Hallucination"},
        "taskValidity": {"isAmbiguous": true, "isInvalid": false, "ambiguityCodes": ["7.1"]},
        "evidenceInsufficient": ["a"],
        "findings": [{"category": "other", "severity": "info", "description": "d", "relatedSteps": [1]}],
        "rawSteps": {"reasoning": "r"},
    });
    let written = json!(Verdict::from_json(result.clone()).unwrap());
    result.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&written[key], value));
    let verdict = by_rules(&run(json!({"expectedAnswer": "18"}), &[BASKET], "18"));
    assert_eq!(Verdict::from_json(json!(verdict)).unwrap(), verdict);
    assert!(Verdict::from_json(json!({"version": 2, "outcomeSuccess": true})).is_err());
}
