//! A click on something that holds other things lands where a person would put it.

use serde_json::json;
use tabhand_tests::Tester;

use crate::assert_has;

const LOG: &str = "<script>hits = []; addEventListener('click', e => hits.push(e.composedPath().find(it => it.id)?.id))</script>";

#[tokio::test]
async fn an_expanded_item_is_clicked_on_its_own_row() {
    let t = Tester::start().await;
    let kids = |count| "<li role=treeitem id=kid>File".repeat(count);
    let item = "role=treeitem aria-expanded=true";
    for page in [
        format!(
            "<ul role=tree><li {item} id=own>Docs<ul role=group id=group>{}</ul></ul>",
            kids(4)
        ),
        format!(
            "<ul role=tree style='margin-top:2000px'><li {item}><span id=own>Docs</span><ul role=group>{}</ul></ul>",
            kids(300)
        ),
        format!(
            "<div role=tree><div {item}><div><button id=fold>▾</button> <a href=# id=own>Docs</a></div>{}</div></div>",
            "<div role=treeitem id=kid>File</div>".repeat(5)
        ),
        format!(
            "<div role=tree><div {item} id=own><template shadowrootmode=open><p><slot></slot></p><div role=group><slot name=in></slot></div></template>Docs{}</div></div>",
            "<div slot=in role=treeitem id=kid>File</div>".repeat(9)
        ),
    ] {
        t.show(&format!("{LOG}{page}")).await;
        t.text("click", "role=treeitem[expanded]").await;
        assert_eq!(t.eval("hits").await, json!(["own"]), "{page}");
    }
}

#[tokio::test]
async fn each_child_of_a_container_that_takes_their_clicks_has_a_ref() {
    let t = Tester::start().await;
    for (children, pears) in [
        ("<div id=a>Apples</div><div id=b>Pears</div><div id=c>Plums</div>", "Pears"),
        (
            "Fruit: <span id=a>Apples</span>, <span id=b>Pears</span>, <span id=c>Plums</span>",
            "Pears",
        ),
        ("<h3>Fruit</h3><section><p id=a>Apples<p id=b>Pears</section>", "Pears"),
        (
            "<div><i>1</i><i>2</i><i>3</i></div><div><i>4</i><i id=b>Pears</i><i>6</i></div>",
            "Pears",
        ),
        (
            "<style>u { display: inline-block; padding: 9px }</style><u id=a></u><u id=b></u><u id=c></u>",
            "hint:\"b\"",
        ),
    ] {
        let shown = t.show(&format!("{LOG}<div id=parent onclick=0>{children}</div>")).await;
        let line = shown.lines().find(|line| line.contains(pears)).unwrap_or_default();
        let own = line.split(' ').find(|word| word.starts_with("@e"));
        t.text("click", own.unwrap_or_else(|| panic!("{shown}"))).await;
        assert_eq!(t.eval("hits").await, json!(["b"]), "{shown}");
    }
}

#[tokio::test]
async fn a_click_on_the_container_says_which_child_it_hit() {
    let t = Tester::on(&format!(
        "{LOG}<div onclick=0><div>Apples</div><div id=b>Pears</div><div>Plums</div></div>"
    ))
    .await;
    assert_eq!(t.text("click", "@e1").await, "the click landed on generic \"Pears\" @e3 clickable");
    assert_eq!(t.text("click", "@e3").await, "no change");
    assert_eq!(t.eval("hits").await, json!(["b", "b"]));
    t.show("<div id=wide onclick=0><span>A</span> <span>B</span> <span>C</span></div>").await;
    assert_eq!(t.text("click", "#wide").await, "the click landed on none of its children");
}

#[tokio::test]
async fn one_thing_made_of_parts_keeps_one_ref() {
    let t = Tester::start().await;
    for parts in [
        "<span class=icon></span><span>Save</span>",
        "Read <b>this</b> and <b>that</b>",
        "<span>Inbox</span> <span>3</span>",
        "<span></span><span></span><span></span>",
    ] {
        let shown = t.show(&format!("<div onclick=0 style=cursor:pointer>{parts}</div>")).await;
        assert_eq!(shown.matches("@e").count(), 1, "{shown}");
        assert_has!(shown, "clickable");
    }
}
