//! What the browser's validation says, and checkboxes with three states.

use serde_json::json;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn a_stopped_form_gives_the_browsers_message() {
    let t = Tester::start().await;
    t.site.add("/inner", "<form><input aria-label=Code required><button>Send</button></form>");
    let pages = [
        ("<form><input aria-label=Code type=email value=ada><button>Send</button></form>", "'@'"),
        ("<form><input aria-label=Code required hidden><button>Send</button></form>", "fill out"),
        (
            "<input id=c aria-label=Code><button onclick=\"c.setCustomValidity('Taken'); c.reportValidity()\">Send</button>",
            "\"Taken\"",
        ),
        (
            "<div><template shadowrootmode=open><form><input aria-label=Code type=number max=5 value=9><button>Send</button></form></template></div>",
            "equal to 5",
        ),
        ("<iframe src={other}/inner></iframe>", "fill out"),
    ];
    for (html, message) in pages {
        t.show(html).await;
        // The second time nothing else changes.
        for _ in 0..2 {
            let said = t.text("click", "role=button").await;
            assert_has!(said, "the browser rejects ");
            assert_has!(said, message);
        }
        assert_eq!(t.text("diff", ()).await, "no change");
    }
    t.show("<form><input id=a pattern=\\d+></form>").await;
    assert_has!(t.text("fill", json!(["#a", "x", {"pressEnter": true}])).await, "requested format");
    t.show("<input id=a required><button onclick='a.checkValidity()'>Look</button>").await;
    assert_eq!(t.text("click", "role=button").await, "no change");
}

#[tokio::test]
async fn a_mixed_checkbox_ends_as_asked() {
    let t = Tester::start().await;
    let cycling = |order: &str| {
        format!(
            "<div id=c role=checkbox aria-checked=mixed onclick='ariaChecked = order[++at % 3]'>All</div><script>at = 0; order = '{order}'.split(' ')</script>"
        )
    };
    let pages = [
        "<input id=c type=checkbox><script>c.indeterminate = true</script>".to_owned(),
        "<input id=c type=checkbox checked><script>c.indeterminate = true</script>".to_owned(),
        cycling("mixed true false"),
        cycling("mixed false true"),
    ];
    for html in pages {
        for commands in [["uncheck", "check"], ["check", "uncheck"]] {
            t.show(&html).await;
            for command in commands {
                t.text(command, "#c").await;
                let state =
                    t.eval("c.ariaChecked ?? String(c.indeterminate ? 'mixed' : c.checked)").await;
                assert_eq!(state, (command == "check").to_string(), "{command} on {html}");
            }
        }
    }
}
