//! Pages that change under the pointer, or that only seem to take input.

use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use crate::assert_has;

#[tokio::test]
async fn a_click_follows_an_element_that_its_own_press_moves() {
    let t = Tester::on(r#"<script>clicks = []</script><input id=field onblur="warning.hidden = false"><p id=warning hidden style="height: 90px">Check that</p>
        <p><button id=send onclick="clicks.push('send')">Send</button>
        <p><button id=shy onmousedown="this.style.scale = 0; setTimeout(() => this.style.scale = 1, 60)" onclick="clicks.push('shy')">Shy</button>
        <p><button id=opener onpointerdown="clicks.push('opener'); layer.hidden = false">Open</button>
        <div id=layer hidden style="position: fixed; inset: 0">Layer</div>"#).await;
    t.text("fill", json!(["#field", "a"])).await;
    for button in ["#send", "#shy", "#opener"] {
        t.text("click", button).await;
    }
    assert_eq!(t.eval("clicks").await, json!(["send", "shy", "opener"]));
}

#[tokio::test]
async fn a_click_waits_out_an_element_that_collapses_while_it_is_hovered() {
    let t = Tester::on(r#"<script>clicks = []</script><style>.loading:hover { scale: 0 }</style>
        <div onclick="clicks.push(event.target.id)" id=row><button id=icon class=loading onmouseover="setTimeout(() => this.className = '', 40)">More</button></div>"#).await;
    t.text("click", "#icon").await;
    assert_eq!(t.eval("clicks").await, json!(["icon"]));
}

#[tokio::test]
async fn a_wrapper_is_as_disabled_as_the_control_that_fills_it() {
    let t = Tester::on(r#"<script>clicks = 0</script><span id=part style="display: inline-block"><template shadowrootmode=open><button disabled><slot></slot></button></template>Later</span>
        <div id=card onclick="clicks++" style="text-align: center"><button disabled>Buy</button></div>"#).await;
    assert_has!(t.fails(Code::NotActionable, "click", "#part").await.message, "is disabled");
    t.text("click", "#card").await;
    assert_eq!(t.eval("clicks").await, 1);
}

#[tokio::test]
async fn an_icon_that_replaces_another_is_not_called_the_same() {
    let t = Tester::on(r#"<p id=bar><button class=trash onclick="bar.innerHTML = '<button class=send></button>'"></button>"#).await;
    assert_eq!(
        t.text("click", "@e1").await,
        "- button hint:\"trash\" @e1\n+ button hint:\"send\" @e2"
    );
}

#[tokio::test]
async fn a_wrapper_that_shows_only_a_link_is_clicked_on_the_link() {
    let t = Tester::on(r##"<script>clicks = []</script><div role=tab style="padding: 0 20px; width: fit-content"><a href="#" onclick="clicks.push('tab')">2</a></div>
        <div id=card onclick="clicks.push('card')" style="width: fit-content">Card <a href="#" onclick="clicks.push('link')">with a link</a> in it</div>"##).await;
    t.text("click", "role=tab").await;
    t.text("click", "#card").await;
    assert_eq!(t.eval("clicks").await, json!(["tab", "card"]));
}

#[tokio::test]
async fn a_custom_list_keeps_what_is_chosen_and_a_deaf_one_is_an_error() {
    let t = Tester::on(r#"<div id=many role=listbox aria-multiselectable=true onclick="event.target.ariaSelected = event.target.ariaSelected == 'false'">
        <div role=option aria-selected=true>A</div><div role=option aria-selected=false>B</div></div>
        <div id=deaf role=listbox><div role=option aria-selected=false>C</div></div>"#).await;
    t.text("select", json!(["#many", ["A", "B"]])).await;
    assert_eq!(
        t.eval("[...many.children].map(it => it.ariaSelected)").await,
        json!(["true", "true"])
    );
    let error = t.fails(Code::NotActionable, "select", json!(["#deaf", "C"])).await;
    assert_has!(error.message, "did not select");
}

#[tokio::test]
async fn a_state_that_is_only_a_class_or_a_colour_shows() {
    let t = Tester::start().await;
    let shown = t.show(r#"<span class="chip not-selected" onclick="this.className = 'chip is-selected'">Small</span>
        <div class=swatch style="background: red; height: 9px" onclick="0"></div><ul onclick="0"><li>One<li><a href=/>Two</a></ul>"#).await;
    assert_has!(shown, "generic \"Small\" @e1 clickable\n");
    assert_has!(shown, "hint:\"swatch red\" @e2");
    assert_has!(shown, "listitem \"One\" @e4 clickable\n  listitem\n");
    assert_eq!(t.text("click", "@e1").await, "~ generic \"Small\" @e1 looks-selected clickable");
}

#[tokio::test]
async fn a_press_that_makes_no_click_says_so() {
    let t = Tester::on(r#"<script>clicks = 0</script><input id=a onblur="box.innerHTML = box.innerHTML"><p id=box><button id=twin onclick="clicks++">A</button></p>
        <input id=b onblur="off.disabled = true"><button id=off onclick="clicks++">B</button>
        <button id=loud onmousedown="alert('Hm')" onclick="clicks++">C</button><p id=option onmousedown="this.remove()">D</p>"#).await;
    for (field, button, fate) in [("#a", "#twin", "was rebuilt"), ("#b", "#off", "was disabled")] {
        t.text("fill", json!([field, "x"])).await;
        assert_has!(t.fails(Code::NotActionable, "click", button).await.message, fate);
    }
    assert_has!(t.text("click", "#option").await, "- paragraph \"D\"");
    assert_has!(t.text("click", "#loud").await, "there was no click\nalert \"Hm\"");
    t.text("dialog accept", ()).await;
    assert_eq!(t.eval("clicks").await, 0);
}

#[tokio::test]
async fn a_drop_that_is_not_taken_and_a_state_that_follows_late_are_told_truly() {
    let t = Tester::on(r#"<p id=card draggable=true>Card<p id=wall style="margin-top: 90px">Wall</p>
        <p id=tray ondragover="return false" ondrop="this.textContent = 'Full'">Tray</p>
        <div id=late role=checkbox aria-checked=false onclick="setTimeout(() => this.ariaChecked = true, 200)">Late</div>"#).await;
    assert_eq!(
        t.text("drag", json!(["#card", "#wall"])).await,
        "the page did not take the drop there"
    );
    assert!(t.text("drag", json!(["#card", "#tray"])).await.starts_with("~ paragraph \"Full\""));
    assert_has!(t.text("check", "#late").await, "checked");
}

#[tokio::test]
async fn fields_named_like_the_doms_own_properties_change_nothing() {
    let names = "id children matches closest style shadowRoot getAttribute getAttributeNames hasAttribute parentNode nodeType";
    let fields: String = names.split(' ').map(|name| format!("<input name={name}>")).collect();
    let t = Tester::on(&format!(r#"<img name=documentElement><img name=activeElement><img name=title>
        <form class=a style="color: red">{fields}<button type=button onclick="window.hit = true">Go</button></form>"#)).await;
    t.text("fill", json!(["[name=matches]", "x"])).await;
    t.text("click", "text=Go").await;
    assert_eq!(t.eval("[hit, document.forms[0].matches.value]").await, json!([true, "x"]));
}

#[tokio::test]
async fn a_menu_that_opens_under_the_resting_pointer_takes_the_item_that_is_clicked() {
    let t = Tester::on(r#"<style>p, li { margin: 0; height: 40px } ul { position: absolute; top: 0; width: 90% }</style>
        <p style="margin-top: 16px">Rest<p><input id=field style="margin-top: 90px"><ul id=menu hidden><li>Gabon<li>Gambia</ul><script>
        let active, isNew = true;
        field.oninput = () => menu.hidden = false;
        menu.onmouseover = ({ target }) => {
            if (isNew) addEventListener("mousemove", () => active = target, { once: true });
            else active = target;
            isNew = false;
        };
        menu.onclick = () => field.value = active.textContent;
    </script>"#).await;
    t.text("click", "text=Rest").await;
    t.text("fill", json!(["#field", "Ga"])).await;
    t.eval("new Promise(function wait(done) { isNew ? setTimeout(wait, 10, done) : done() })")
        .await;
    assert_has!(t.text("click", "text=Gambia").await, "= \"Gambia\"");
}
