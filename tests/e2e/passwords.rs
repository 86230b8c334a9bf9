//! A password is masked however it got into its field, and checks on a run see past the masking.

use serde_json::{Value, json};
use tabhand_core::{evaluate::Options, run::Task};
use tabhand_tests::Tester;

use crate::assert_has;

const SECRET: &str = "hunter2secret";
const FORM: &str = "<form action=/in><input name=u id=u><input name=p id=p type=password>\
    <button>Go</button></form>";

/// All that the usual ways of looking at the page print.
async fn everything_shown(t: &Tester) -> String {
    let mut seen = Vec::new();
    for (name, args) in [
        ("snapshot", json!([])),
        ("get", json!("url")),
        ("get", json!("html")),
        ("get", json!("text")),
        ("console", json!([])),
        ("network", json!([])),
        ("tab list", json!([])),
    ] {
        seen.push(t.json(name, args).await);
    }
    json!(seen).to_string()
}

fn journal(t: &Tester, run: &str) -> String {
    std::fs::read_to_string(t.folder().join(run).join("run.jsonl")).unwrap()
}

#[tokio::test]
async fn a_password_is_masked_however_it_got_into_its_field() {
    let t = Tester::start().await;
    let tabbed =
        |secret: &str| vec![("type", json!([format!("ada\t{secret}\n"), {"selector": "#u"}]))];
    let shadow = format!("<div><template shadowrootmode=closed>{FORM}</template></div>");
    let eager = FORM.replace("password", "password oninput='value.length == 6 && form.submit()'");
    let by_script = "<input id=u><input type=password onkeydown=\"if (event.key == 'Enter') \
        location = '/in?x=' + value\">";
    let keys = "k3y5".chars().map(|key| ("press", json!([key, {"selector": "#p"}])));
    for (html, secret, steps) in [
        (FORM, SECRET, tabbed(SECRET)),
        (FORM, "swordfish", tabbed("swordfish")),
        (by_script, "by-5cript", tabbed("by-5cript")),
        (&eager, "493817", vec![("type", json!(["ada\t493817", {"selector": "#u"}]))]),
        (
            &shadow,
            "5hadow-pw",
            vec![("type", json!(["ada\t5hadow-pw\n", {"selector": "role=textbox[name=\"u\"]"}]))],
        ),
        (FORM, "k3y5", keys.chain([("press", json!("Enter"))]).collect()),
        (
            FORM,
            "by-3val",
            vec![
                ("eval", json!("p.value = 'by-3val'; p.form.submit()")),
                ("wait", json!(["url", "/in"])),
            ],
        ),
        (
            &FORM.replace("password", "password value=pre-5et"),
            "pre-5et",
            vec![("click", json!("button"))],
        ),
    ] {
        t.show(&html.replace("id=u", "id=u aria-label=u")).await;
        let mut shown = String::new();
        for (name, args) in steps {
            shown += &t.json(name, args).await.to_string();
        }
        shown += &everything_shown(&t).await;
        assert_has!(t.eval("location.search").await.to_string(), secret);
        assert!(!shown.contains(secret) && shown.contains("=••••"), "{secret} in {shown}");
    }
}

#[tokio::test]
async fn a_field_that_takes_a_password_fields_place_is_masked() {
    let t = Tester::start().await;
    let replace =
        "const next = document.createElement('input'); next.value = p.value; p.replaceWith(next)";
    for (secret, extra, show) in [
        (SECRET, "", replace),
        ("swordfish", "", replace),
        (
            "tw1n-field",
            "<input id=twin hidden>",
            "twin.value = p.value; twin.hidden = false; p.hidden = true",
        ),
        ("rebuilt", "", "box.outerHTML = `<p><input name=p value=${p.value}>`"),
    ] {
        t.show(&format!(
            "<input id=u aria-label=User><div id=box><input type=password id=p name=p>{extra}</div>
             <button onclick=\"{show}\">Show</button>"
        ))
        .await;
        t.text("fill", json!(["#u", "ada"])).await;
        t.text("fill", json!(["#p", secret])).await;
        let shown = t.text("click", "button").await + &everything_shown(&t).await;
        let plain = "[...document.querySelectorAll('input:not([type])')].at(-1).value";
        assert_eq!(t.eval(plain).await, secret);
        assert!(!shown.contains(secret), "{secret} in {shown}");
        assert_eq!(t.text("get", json!(["value", "#u"])).await, "ada");
    }
    t.show("<input id=u><input id=p style='-webkit-text-security: disc'>").await;
    for (field, shown) in [("#p", "••••"), ("#u", "admin")] {
        t.text("fill", json!([field, "admin"])).await;
        assert_eq!(t.text("get", json!(["value", field])).await, shown);
    }
}

#[tokio::test]
async fn a_run_holds_no_password_that_was_given_to_a_prompt_or_in_an_address() {
    let t = Tester::on(
        "<button onclick='o.value = got = prompt(this.title)'>Ask</button><output id=o></output>",
    )
    .await;
    t.text("record start", "run").await;
    for (question, answer) in
        [("Password?", SECRET), ("Your PIN", "opensesame"), ("Well?", "un-5een")]
    {
        t.eval(&format!(
            "document.querySelector('button').title = {question:?}; o.hidden = {}",
            question == "Well?"
        ))
        .await;
        t.text("click", "button").await;
        t.text("dialog accept", answer).await;
        assert_eq!(t.eval("got.length").await, answer.len());
    }
    t.text("open", t.site.url("/").replace("//", "//ada:url-5ecret@")).await;
    // With no scheme it may be refused, and is recorded all the same.
    let _ = t.run("open", t.site.url("/").replace("http://", "ada:letmein@")).await;
    t.text("record stop", ()).await;
    let text = journal(&t, "run");
    for secret in [SECRET, "opensesame", "un-5een", "url-5ecret", "letmein"] {
        assert!(!text.contains(secret), "{secret} in {text}");
    }
}

#[tokio::test]
async fn a_password_that_is_also_a_word_of_the_site_changes_no_verdict() {
    let t = Tester::start().await;
    for (user, word) in [("ada", "admin"), ("demo", "demo"), ("ada", "2026"), ("test1", "test1")] {
        let home = format!("<h1>The {word} area</h1><input aria-label=Role value={word}>");
        t.site.add(&format!("/{word}/home"), &home);
        let form = FORM.replace("/in", &format!("/{word}/home?tab={word} method=post"));
        t.text("record start", json!([word, {"instruction": format!("Sign in with {word}")}]))
            .await;
        t.show(&form).await;
        t.text("fill", json!(["#u", user])).await;
        t.text("fill", json!(["#p", word, {"pressEnter": true}])).await;
        t.text("record stop", json!({"answer": format!("The role is {word}")})).await;

        let text = journal(&t, word);
        let entries: Vec<Value> =
            text.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert_eq!(entries[0]["task"]["instruction"], "Sign in with ••••");
        assert_eq!(entries[3]["params"]["value"], "••••");

        let mut run = tabhand_host::load_run(t.folder().join(word)).unwrap();
        let checks = json!([
            {"urlContains": format!("/{word}/home")},
            {"textPresent": format!("The {word} area")},
            {"field": "Role", "equals": word},
            {"textAbsent": word},
        ]);
        run.task = Task::from_json(
            &json!({"instruction": "Sign in", "checks": checks, "expectedAnswer": word}),
        )
        .unwrap();
        let verdict =
            tabhand_host::offline_evaluator(Options::default()).unwrap().grade(&run).await;
        let passed: Vec<_> = verdict.checks.iter().map(|check| check.passed).collect();
        assert_eq!(passed, [true, true, true, false, true].map(Some), "{text}");
    }
}
