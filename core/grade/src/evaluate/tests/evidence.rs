//! Anchors, and what fills the budget.

use proptest::prelude::*;
use serde_json::json;

use super::{by_rules, evaluator, now, run};
use crate::evaluate::text::{compact::compact, length, needle::Needle};

#[test]
fn a_value_is_found_through_its_spelling_and_never_inside_another() {
    for (value, page, found) in [
        ("$1,299.00", "1.299,00 €", true),
        ("$1,299.00", "only 1 299,00 €", true),
        ("1299", "1\u{202f}299", true),
        ("1.299 €", "EUR1299", true),
        ("12", "１２個", true),
        ("15", "15min", true),
        ("Zoë Strauß", "ZOE\u{308}\u{a0} STRAUSS", true),
        ("ORD-0042", "#ord 42", true),
        ("March 4th, 2025", "2025-03-04T10:00", true),
        ("2025-03-04", "4 Mar 2025", true),
        ("https://www.a.test/b", "a.test/b/", true),
        ("東京", "明日の東京都", true),
        ("12", "312 12.5 1,200 0.12 @e12 12ab34", false),
        ("299", "1 299,00 €", false),
        ("$12", "12 items", false),
        ("3/4/2025", "4/3/2025", false),
        ("AB12", "AB12C", false),
        ("Ann", "Annual", false),
    ] {
        assert_eq!(Needle::value(value).is_in(page), found, "{value} in {page}");
    }
}

#[test]
fn an_answers_values_are_pulled_out_and_the_unseen_are_reported() {
    let answer = "It's by Ada Lovelace: “a fine mug”, order AB-12 on May 3, 2024, $5 each, 17 in all (http://a.test/x).";
    let verdict = by_rules(&run(json!({}), &["ada lovelace", "5,00 €"], answer));
    let anchors: Vec<_> =
        verdict.anchors.iter().map(|a| (&*a.kind, &*a.value, &a.steps[..])).collect();
    let expected: [(_, _, &[usize]); 7] = [
        ("name", "Ada Lovelace", &[0]),
        ("identifier", "AB-12", &[]),
        ("date", "May 3, 2024", &[]),
        ("price", "$5", &[1]),
        ("number", "17", &[]),
        ("url", "http://a.test/x", &[]),
        ("quote", "a fine mug", &[]),
    ];
    assert_eq!(anchors, expected);
}

#[test]
fn a_tree_loses_its_ids_and_repeats_but_no_words() {
    let tree = "[1] list ''\n\t[2] link 'It\\'s here', clickable\n\t\tStaticText 'here'\n\t[3] row ''\n\
        \t\t[4] cell '5'\n\t\t[5] cell '5'\n[6]<span />\n[2024 edition] Plain, visible text";
    assert_eq!(compact(tree), "links: It's here\n| 5 | 5\n[2024 edition] Plain, visible text");
}

#[test]
fn a_small_budget_holds_the_end_the_anchors_and_each_criterion() {
    let page =
        |at: usize| (0..60).map(|row| format!("total of shelf {at}x{row}\n")).collect::<String>();
    let mut pages: Vec<_> = (0..50).map(page).collect();
    pages[7].push_str("Sum due 1.299,00 €");
    pages[20].push_str("Gift wrapping chosen");
    pages[49].insert_str(0, "Thank you\n");
    let rubric = json!({"rubric": [{"criterion": "Wrap", "description": "Has gift wrapping", "maxPoints": 1}]});
    let run = run(rubric, &pages.iter().map(|page| &**page).collect::<Vec<_>>(), "$1,299");
    let evidence = now(evaluator(json!({"budget": 4000})).evidence(&run)).unwrap();
    for (step, text) in [(7, "Sum due 1.299,00 €"), (20, "Gift wrapping"), (49, "Thank you")] {
        assert!(
            evidence.chunks.iter().any(|chunk| chunk.step == step && chunk.text.contains(text)),
            "{text}"
        );
    }
    assert!(evidence.truncated && evidence.actions.last().unwrap().starts_with("49. "));
}

#[test]
fn a_page_seen_twice_is_shown_once() {
    let evidence =
        now(evaluator(json!({})).evidence(&run(json!({}), &["Same", "Same"], ""))).unwrap();
    let chunks: Vec<_> = evidence.chunks.iter().map(|chunk| (chunk.step, &*chunk.text)).collect();
    assert_eq!(chunks, [(1, "http://shop/basket"), (1, "Same")]);
}

#[test]
fn a_table_is_kept_whole_with_its_paging_while_menus_are_shown_once_or_not_at_all() {
    let menu: String = (0..40).map(|at| format!("\t[{at}] link 'Department {at}'\n")).collect();
    let page = |number: usize| {
        let row = |at| {
            format!(
                "\t\trow ''\n\t\t\tcell 'Order {number}x{at}'\n\t\t\tcell 'Customer number {at}'\n"
            )
        };
        let rows: String = (0..60).map(row).collect();
        format!(
            "RootWebArea 'Orders {number}'\n{menu}\ttable ''\n{rows}\tStaticText 'Page {number} of 30'"
        )
    };
    let pages: Vec<_> = (0..30).map(page).collect();
    let run =
        run(json!({}), &pages.iter().map(|page| &**page).collect::<Vec<_>>(), "\"Order 7x31\"");
    let evidence = now(evaluator(json!({"budget": 8000})).evidence(&run)).unwrap();
    let text: String = evidence.chunks.iter().map(|chunk| format!("{}\n", chunk.text)).collect();
    let table: String =
        (0..60).map(|at| format!("| Order 7x{at} | Customer number {at}\n")).collect();
    assert!(text.contains(&format!("{table}Page 7 of 30")), "{text}");
    assert!(evidence.truncated && text.matches("Department 1 ").count() <= 1);
}

#[test]
fn a_step_shows_what_it_changed_and_says_what_it_shares() {
    let terms = "These terms are long enough to be worth leaving out where they are repeated.\n";
    let page = |status| format!("- item {terms}{status}");
    let run = run(json!({}), &[&page("Empty"), &page("Saved"), "Bye"], "");
    let evidence = now(evaluator(json!({})).evidence(&run)).unwrap();
    let second = evidence.chunks.iter().find(|chunk| chunk.step == 1).unwrap();
    assert_eq!((&*second.text, second.gap_before.as_deref()), ("Saved", Some("text as in step 0")));
}

#[test]
fn a_short_number_is_found_only_beside_a_word_of_the_task() {
    for (page, found) in [("Page 5 of 9", false), ("Totals\n5", true)] {
        assert_eq!(by_rules(&run(json!({}), &[page], "5")).anchors[0].found, found, "{page}");
    }
}

#[test]
fn an_error_is_given_as_the_tools_message_and_not_as_a_failure() {
    let mut run = run(json!({}), &["Saved"], "");
    run.steps[0].error = Some("Timeout 500ms exceeded.\nCall log".into());
    let evidence = now(evaluator(json!({})).evidence(&run)).unwrap();
    assert_eq!(evidence.actions, ["0. click (the tool said \"Timeout 500ms exceeded.\")"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_stays_within_the_budget(
        pages in prop::collection::vec("([0-9１.,，' \u{a0}\n$€é東😀\"\\\\\\[\\]:/-]|May|link |\u{301}){0,300}", 0..5),
        answer in "([0-9１.,' \u{a0}\n$€É東😀“”\":/-]|May|http://){0,40}",
        budget in 100..900usize,
    ) {
        let task = json!({"expectedAnswer": answer, "checks": [{"textPresent": "1"}, {"field": "a", "equals": ""}]});
        let run = run(task, &pages.iter().map(|page| &**page).collect::<Vec<_>>(), &answer);
        let evidence = now(evaluator(json!({"budget": budget})).evidence(&run)).unwrap();
        prop_assert!(evidence.chunks.iter().map(|chunk| length(&chunk.text)).sum::<usize>() <= budget);
        prop_assert_eq!(by_rules(&run).anchors, evidence.anchors);
    }
}
