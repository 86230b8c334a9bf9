//! `select` finds options that a custom list doesn't show at first, and leaves the list closed.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

async fn open(t: &Tester, traits: &str) {
    let url = t.site.add("/", include_str!("combo_boxes.html"));
    t.text("open", format!("{url}?{traits}")).await;
}

#[tokio::test]
async fn select_types_or_scrolls_to_the_option() {
    let t = Tester::start().await;
    for traits in ["", "readonly", "plain", "plain+readonly", "on-typing", "by-code"] {
        open(&t, traits).await;
        for (word, town) in [("Town 60", "Town 60"), ("osl", "Oslo, Norway"), ("Town 1", "Town 1")]
        {
            assert_eq!(t.json("select", json!(["#box", word])).await["selected"], json!([town]));
            assert_eq!(
                t.eval("[chosen.splice(0), popup.hidden]").await,
                json!([[town], true]),
                "{traits}"
            );
        }
    }
}

#[tokio::test]
async fn a_list_that_takes_several_is_closed_afterwards() {
    let t = Tester::start().await;
    for traits in ["several", "several+plain"] {
        open(&t, traits).await;
        t.text("select", json!(["#box", ["Porto", "Town 3", "Porto"]])).await;
        assert_eq!(t.eval("[chosen, popup.hidden]").await, json!([["Porto", "Town 3"], true]));
    }
}

#[tokio::test]
async fn a_word_that_names_no_one_option_chooses_nothing() {
    let t = Tester::start().await;
    for traits in ["readonly", "on-typing"] {
        open(&t, traits).await;
        assert_has!(
            t.fails(Code::Ambiguous, "select", json!(["#box", "Port"])).await.message,
            "Portsmouth"
        );
        t.fails(Code::NotFound, "select", json!(["#box", "Lima"])).await;
        assert_eq!(t.eval("[chosen, box.value]").await, json!([[], ""]));
    }
}
