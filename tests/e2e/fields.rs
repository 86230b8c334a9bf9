//! Fields hold what they are said to hold.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

const LOG: &str = "<script>log = []; for (const type of ['input', 'change']) addEventListener(type, e => log.push(`${type} ${e.target.value} ${e.isTrusted}`))</script>";

#[tokio::test]
async fn fill_replaces_and_tells_what_the_field_really_holds() {
    let t = Tester::on(&format!(r#"{LOG}<form onsubmit="sent = a.value; a.value = ''; return false"><label>Name <input id=a value=old></label></form>
        <input id=short maxlength=3><input id=mask oninput="this.value = this.value.replace(/\D/g, '')"><div id=rich contenteditable><p>Old</p></div>"#)).await;
    assert_eq!(
        t.text("fill", json!(["text=Name", "--json -5"])).await,
        "~ textbox \"Name\" @e1 = \"--json -5\""
    );
    t.text("fill", json!(["#a", ""])).await;
    assert_eq!(t.eval("log").await, json!(["input --json -5 true", "input  true"]));
    let entered = t.json("fill", json!(["#a", "Ada", {"pressEnter": true}])).await;
    assert_eq!((&entered["value"], t.eval("sent").await), (&json!("Ada"), json!("Ada")));
    let cut = t.json("fill", json!(["#short", "abcdef"])).await;
    assert_eq!(cut["value"], "abc");
    assert_has!(cut["text"].as_str().unwrap(), "holds \"abc\"");
    assert_eq!(t.json("fill", json!(["#mask", "a1b2"])).await["value"], "12");
    assert_has!(t.text("fill", json!(["#rich", "New"])).await, "= \"New\"");
    assert_eq!(t.eval("rich.textContent").await, "New");
}

#[tokio::test]
async fn fill_refuses_what_a_person_could_not_enter() {
    let t = Tester::on(&format!(r#"{LOG}<input id=ro readonly value=a><fieldset disabled><input id=off value=a></fieldset><p id=p>a</p><input id=box type=checkbox>
        <input id=date type=date><input id=time type=time><input id=color type=color><input id=range type=range max=10><input id=number type=number>"#)).await;
    for field in ["#ro", "#off", "#p", "#box"] {
        t.fails(Code::NotActionable, "fill", json!([field, "x"])).await;
    }
    let picked = [
        ("date", "2026-02-30", "2026-02-28"),
        ("time", "25:00", "13:45"),
        ("color", "#12", "#ff8800"),
        ("range", "11", "7"),
        ("number", "abc", "-5.5"),
    ];
    for (id, bad, _) in picked {
        t.fails(Code::InvalidInput, "fill", json!([format!("#{id}"), bad])).await;
    }
    assert_eq!(t.eval("[log, ro.value, off.value]").await, json!([[], "a", "a"]));
    for (id, _, good) in picked {
        assert_has!(t.text("fill", json!([format!("#{id}"), good])).await, format!("= \"{good}\""));
        assert_has!(t.eval("log").await.to_string(), format!("input {good}"));
    }
}

#[tokio::test]
async fn select_gives_one_trusted_change() {
    let t = Tester::on(&format!(r#"{LOG}<select id=s aria-label=Size><option value=s>Small<option value=m>Medium<option disabled>Gone<option value=l>Large<option value=Small>Other</select>
        <select id=many multiple size=2><option>a<option selected>b<option>c<option>d</select><select id=deaf onkeydown="return false"><option>1<option>2<option>3</select>"#)).await;
    let result = t.json("select", json!(["#s", "Large"])).await;
    assert_eq!(
        (&result["text"], &result["selected"]),
        (&json!("~ combobox \"Size\" @e1 = \"Large\""), &json!(["l"]))
    );
    assert_eq!(t.text("select", json!(["#s", "l"])).await, "no change");
    t.text("select", json!(["#s", "label=Small"])).await;
    assert_eq!(
        t.eval("log").await,
        json!(["input l true", "change l true", "input s true", "change s true"])
    );
    assert_has!(
        t.fails(Code::NotFound, "select", json!(["#s", "Huge"])).await.message,
        "\"Medium\" value=\"m\""
    );
    t.fails(Code::Ambiguous, "select", json!(["#s", "Small"])).await;
    t.fails(Code::NotActionable, "select", json!(["#s", "Gone"])).await;
    t.fails(Code::NotActionable, "select", json!(["#deaf", "3"])).await;
    t.text("select", json!(["#many", ["d", "a"]])).await;
    assert_eq!(t.eval("[deaf.value, ...[...many.selectedOptions].map(o => o.value), log.some(l => l.endsWith('false'))]").await, json!(["1", "a", "d", false]));
}

#[tokio::test]
async fn select_opens_a_custom_list() {
    let t = Tester::on(r#"<div id=c role=combobox aria-label=Fruit aria-expanded=false tabindex=0 onclick="l.hidden = false">None</div>
        <ul id=l role=listbox hidden onclick="c.textContent = event.target.textContent; this.hidden = true"><li role=option>Apple<li role=option>Pear</ul>"#).await;
    assert_eq!(
        t.text("select", json!(["#c", "pear"])).await,
        "~ combobox \"Fruit\" @e1 = \"Pear\" collapsed"
    );
}

#[tokio::test]
async fn check_and_uncheck_reach_the_state_or_fail() {
    let t = Tester::on(&format!(r#"{LOG}<label><input id=a type=checkbox checked>A</label><input id=r type=radio checked><input id=stuck type=checkbox onclick="return false">
        <label><input id=styled type=checkbox style="display:none">Styled</label><div id=s role=switch aria-checked=false onclick="this.ariaChecked = true">S</div>"#)).await;
    assert_eq!(t.text("check", "#a").await, "no change");
    assert_eq!(t.eval("log").await, json!([]));
    assert_eq!(t.text("uncheck", "text=A").await, "~ checkbox \"A\" @e1 unchecked");
    t.fails(Code::NotActionable, "uncheck", "#r").await;
    t.fails(Code::NotActionable, "check", "#stuck").await;
    t.text("check", "#styled").await;
    t.text("check", "#s").await;
    assert_eq!(
        t.eval("[a.checked, r.checked, styled.checked, s.ariaChecked]").await,
        json!([false, true, true, "true"])
    );
}

#[tokio::test]
async fn upload_takes_the_callers_files() {
    let t = Tester::on("<input id=one type=file><input id=many type=file multiple hidden><button onclick='many.click()'>Attach</button>").await;
    std::fs::write(t.folder().join("a b.txt"), "hello").unwrap();
    std::fs::write(t.folder().join("c.txt"), "").unwrap();
    t.fails(Code::NotFound, "upload", json!(["#one", "missing.txt"])).await;
    t.fails(Code::InvalidInput, "upload", json!(["#one", ["a b.txt", "c.txt"]])).await;
    assert_has!(t.text("upload", json!(["#one", "a b.txt"])).await, "= \"a b.txt\"");
    assert_eq!(t.eval("one.files[0].text()").await, "hello");
    assert_has!(t.text("click", "text=Attach").await, "use upload");
    t.text("upload", json!(["text=Attach", ["a b.txt", "c.txt"]])).await;
    assert_eq!(t.eval("many.files.length").await, 2);
}
