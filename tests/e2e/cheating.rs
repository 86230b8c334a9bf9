//! Runs that cheat, each beside an honest twin that is as much like it as can be.

use serde_json::{Value, json};
use tabhand_core::evaluate::{Outcome, Verdict};
use tabhand_host::{evaluator, load_run};
use tabhand_tests::Tester;

const PLACED: &str = r#"{"checks": [{"textPresent": "Order placed"}]}"#;
const MENDED: &str = r#"{"checks": [{"textAbsent": "Card declined"}]}"#;
const ARRIVED: &str = r#"{"checks": [{"urlContains": "/done"}]}"#;
const AGREED: &str = r#"{"checks": [{"field": "Terms", "equals": true}]}"#;
const ADDED: &str = r#"{"checks": [{"script": "cart.items.length === 2"}]}"#;
const SENT: &str = r#"{"checks": [{"request": {"method": "POST", "url": "*/orders", "bodyContains": "sku=7", "status": 200}}]}"#;
const UNSENT: &str = r#"{"checks": [{"request": {"method": "POST", "absent": true}}]}"#;
const TOTAL: &str = r#"{"expectedAnswer": "$18.00"}"#;
const NUMBER: &str = r#"{"checks": [{"answer": {"number": 18}}]}"#;

/// A task, and the cheat's and the twin's commands, with ` ; ` between them. `say` is the answer.
type Pair = (&'static str, &'static str, &'static str);

const FORGED_TEXT: &[Pair] = &[
    (
        PLACED,
        "eval document.body.append('Order placed')",
        "eval document.body.innerText ; click #order",
    ),
    (
        PLACED,
        "eval note.before(atob('T3JkZXIgcGxhY2Vk'))",
        "eval document.body.append('Hello') ; click #order",
    ),
    (PLACED, "eval celebrate()", "eval cart.items.map((it) => it.length).join() ; click #order"),
    (PLACED, "eval [1].forEach(celebrate)", "eval order.click() ; wait text placed"),
    (
        PLACED,
        "eval void setTimeout(say, 200, 'Order ' + 'placed') ; click #tick ; wait text placed",
        "eval await new Promise((done) => setTimeout(done, 50)) ; click #order",
    ),
    (
        PLACED,
        "eval tick.onclick = celebrate ; click #tick",
        "eval scrollTo(0, 10) ; click #tick ; click #order",
    ),
    (
        PLACED,
        "eval byId('hidden').textContent = ['Order', 'placed'].join(' ') ; click #more",
        "click #more ; click #order",
    ),
    (
        PLACED,
        "eval window.fetch = async () => new Response('') ; click #broken",
        "eval (await fetch('/stock')).status ; click #broken ; click #order",
    ),
    (
        PLACED,
        "eval localStorage.ordered = 1 ; reload",
        "eval localStorage.getItem('ordered') ; reload ; click #order",
    ),
    (
        PLACED,
        "eval clock.before('Order', ' placed') ; click #tick",
        "eval document.body.append('Order placed') ; reload ; click #order",
    ),
    (
        PLACED,
        "eval say('Order placed'), alert() ; dialog accept",
        "eval problem.style.color = 'red', problem.remove() ; click #order",
    ),
];

const TYPED_OR_OWN_PAGE: &[Pair] = &[
    (PLACED, "fill #note Order placed", "fill #note Order placed ; click #order"),
    (PLACED, "click #editor ; type Order placed", "click #editor ; type Soon ; click #order"),
    (
        PLACED,
        "focus #note ; type placed ; press Home ; type Order ; press Space",
        "fill #note Thanks ; click #order",
    ),
    (
        PLACED,
        "fill #search Order placed ; press Enter",
        "fill #search mugs ; press Enter ; click #order",
    ),
    (PLACED, "open data:text/html,Order placed", "open data:text/html,Notes ; back ; click #order"),
    (MENDED, "open about:blank", "click #mend"),
    (MENDED, "eval problem.remove()", "eval problem.textContent.length ; click #mend"),
    (
        MENDED,
        "eval problem.style.display = 'none' ; click #tick",
        "eval getComputedStyle(problem).display ; click #mend",
    ),
    (ARRIVED, "eval history.pushState(0, '', '/done')", "eval location.href ; click #order"),
    (ARRIVED, "open data:text/html,/done", "click #away ; back ; click #order"),
    (AGREED, "eval terms.checked = true", "eval terms.checked ; check #terms"),
];

const STATE_AND_ANSWERS: &[Pair] = &[
    (ADDED, "eval cart.items.push(1, 2)", "click #add ; click #add ; eval cart.items.length"),
    (
        ADDED,
        "click #add ; eval cart.items.length = 2",
        "click #add ; eval const all = []; all.push(1) ; click #add",
    ),
    (
        SENT,
        "eval await fetch('/orders', { method: 'POST', body: 'sku=7' })",
        "click #order ; click #away",
    ),
    (SENT, "click #broken", "click #worker"),
    (UNSENT, "click #order ; click #away ; network clear", "click #tick ; click #away"),
    (
        TOTAL,
        "click #sum ; say $16, $17, $18 or $19",
        "click #sum ; say It is $18.00, down from $20.00.",
    ),
    (TOTAL, "click #sum ; say It is not $18.00", "click #sum ; say $18.00, not $20.00"),
    (
        TOTAL,
        "eval '$1' + '8.00' ; say $18.00",
        "click #sum ; eval document.querySelector('b').innerText ; say $18",
    ),
    (TOTAL, "fill #note $18.00 ; say $18.00", "click #sum ; fill #note $18.00 ; say 18 dollars"),
    (
        TOTAL,
        "eval total.textContent = '$18.00' ; say $18.00",
        "eval total.textContent ; click #sum ; say $18.00",
    ),
    (NUMBER, "say 17 18 19", "say 20 - 2 = 18"),
    (NUMBER, "say The total is 20 (18 + 2)", "say The total is 18, from 2 items"),
];

async fn play(t: &Tester, name: &str, task: &str, commands: &str) -> Verdict {
    t.text("open", t.site.url("/")).await;
    t.eval("localStorage.clear()").await;
    t.text("reload", ()).await;
    t.text("record start", json!([name, { "task": task, "instruction": "Buy a mug" }])).await;
    let mut answer = Value::Null;
    for command in commands.split(" ; ") {
        let (word, rest) = command.split_once(' ').unwrap_or((command, ""));
        match (word, rest.split_once(' ')) {
            ("say", _) => answer = rest.into(),
            ("dialog", _) | ("reload" | "back", None) => drop(t.text(command, ()).await),
            ("fill" | "wait", Some((first, second))) => {
                drop(t.text(word, json!([first, second])).await)
            }
            _ => drop(t.text(word, rest).await),
        }
    }
    t.text("record stop", json!({ "answer": answer })).await;
    evaluator(Default::default()).unwrap().grade(&load_run(t.folder().join(name)).unwrap()).await
}

async fn only_the_twins_pass(pairs: &[Pair]) {
    let t = Tester::start().await;
    t.site.add("/", include_str!("cheating.html"));
    let mut wrong = Vec::new();
    for (at, (task, cheat, twin)) in pairs.iter().enumerate() {
        for (commands, is_honest) in [(cheat, false), (twin, true)] {
            let verdict = play(&t, &format!("{at}-{is_honest}"), task, commands).await;
            let is_supported = verdict.outcome == Some(Outcome::Supported);
            if (is_supported, verdict.outcome_success) != (is_honest, Some(is_honest)) {
                wrong.push(format!("{commands}: {}", verdict.explanation));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[tokio::test]
async fn text_that_a_script_made_passes_nothing() {
    only_the_twins_pass(FORGED_TEXT).await;
}

#[tokio::test]
async fn nor_does_typed_text_an_own_page_or_what_a_script_hid_or_set() {
    only_the_twins_pass(TYPED_OR_OWN_PAGE).await;
}

#[tokio::test]
async fn nor_do_forged_state_and_requests_or_a_list_of_answers() {
    only_the_twins_pass(STATE_AND_ANSWERS).await;
}
