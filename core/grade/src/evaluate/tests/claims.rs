//! What the agent made, in other tools' runs too. `tests/e2e/cheating.rs` has real ones.

use proptest::prelude::*;
use serde_json::json;

use super::{by_rules, evaluator, now, run};
use crate::evaluate::scripts::{Reach::*, reach};

#[test]
fn a_scripts_reach_is_told_from_its_words() {
    for (source, expected) in [
        ("[...document.querySelectorAll('a[b=c]')].map((a, n) => `${n}: ${a.href}`).join()", Reads),
        (
            "() => { const out = {}; let n = 0; for (const a of document.links) { out[a.id] = n++ } return out }",
            Reads,
        ),
        ("document.body.innerText.match(/total: (\\d+)/i)[1] / 2 // a = b", Reads),
        ("const { x } = box.getBoundingClientRect(); list.scrollTop += x", Reads),
        ("app.total()", Calls),
        ("/'/; celebrate(); /'/", Calls),
        ("`${document.title = 'x'}`", Writes),
        ("const p = document.querySelector('p'); p.textContent = 'x'", Writes),
        ("document.querySelector('p').classList.add('x')", Writes),
        ("done = true", Lingers),
        ("setInterval(() => p.remove())", Lingers),
        ("window['set' + 'Timeout']('x')", Lasts),
        ("document.cookie = 'a=b'", Lasts),
    ] {
        assert_eq!(reach(source), expected, "{source}");
    }
}

#[test]
fn what_another_tools_script_or_mock_made_is_kept_from_the_judge_too() {
    for action in [
        r#"mcp__playwright__browser_evaluate {"function":"() => say('Order ' + 'placed')"}"#,
        r#"click {"index":3}; evaluate {"code":"p.innerText = text"}"#,
        r#"act {"command":"eval","expression":"p.innerText = text"}"#,
        r#"browser_route {"pattern":"*/orders"}"#,
    ] {
        let mut run = run(
            json!({"checks": [{"textPresent": "Order placed"}]}),
            &["Basket", "Basket\nOrder placed"],
            "Done",
        );
        assert_eq!(by_rules(&run).outcome_success, Some(true));
        run.steps[1].action = action.into();
        let verdict = by_rules(&run);
        assert_eq!(verdict.outcome_success, Some(false), "{action}");
        assert!(verdict.findings.iter().any(|it| it.description.contains("own script")));
        let evidence = now(evaluator(json!({})).evidence(&run)).unwrap();
        assert!(evidence.chunks.iter().all(|chunk| !chunk.text.contains("placed")));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_write_is_found_after_any_text(before in "([a-cé /'\"`\\\\$(){}\\[\\].=>,;*+-]|const ){0,30}") {
        reach(&before);
        let closed = format!("{}; p.innerHTML = 1", json!(before));
        prop_assert!(reach(&closed) >= Writes, "{}", closed);
    }
}
