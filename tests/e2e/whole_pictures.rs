//! A screenshot shows all that was asked for, or says what it lacks.

use serde_json::{Value, json};
use tabhand_tests::Tester;

use crate::assert_has;

const RED: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='200'><rect width='200' height='200' fill='red'/></svg>";
const END: &str =
    "<div style='height:3000px'></div><div style='height:200px;background:red'></div>";

/// The picture's width and height, and whether it is red 50 px from its bottom left corner.
async fn measure(t: &Tester, picture: &Value) -> (u64, u64, bool) {
    let script = format!(
        "const image = new Image(); image.src = 'data:image/png;base64,{}'; await image.decode();
        const pen = new OffscreenCanvas(1, 1).getContext('2d'); pen.drawImage(image, -50, 50 - image.height);
        return [image.width, image.height, pen.getImageData(0, 0, 1, 1).data.join() == '255,0,0,255']",
        picture["base64"].as_str().unwrap()
    );
    serde_json::from_value(t.eval(&script).await).unwrap()
}

async fn whole(t: &Tester, html: &str) -> Value {
    t.show(&format!("<style>body {{ margin: 0 }} img {{ display: block }}</style>{html}")).await;
    t.json("screenshot", json!({ "fullPage": true })).await
}

#[tokio::test]
async fn lazy_images_are_loaded() {
    let t = Tester::start().await;
    let slowly = async || {
        tokio::time::sleep(std::time::Duration::from_millis(300)).await;
        ([("content-type", "image/svg+xml"), ("cache-control", "no-store")], RED)
    };
    t.site.route("/red", axum::routing::any(slowly));
    let on_sight = |load| {
        format!(
            "<script>new IntersectionObserver(([it]) => it.isIntersecting && ({load})).observe(i)</script>"
        )
    };
    for image in [
        "<img loading=lazy src=/red width=200 height=200>".to_owned(),
        "<img loading=lazy src=/red>".to_owned(),
        format!("<img id=i width=200 height=200>{}", on_sight("i.src ||= '/red'")),
        format!(
            "<div id=i style=height:200px></div>{}",
            on_sight("i.innerHTML ||= '<img src=/red>'")
        ),
    ] {
        let picture = whole(&t, &format!("<div style=height:9000px></div>{image}")).await;
        let (_, height, is_red) = measure(&t, &picture).await;
        assert_eq!((height, is_red, &picture["missing"]), (9200, true, &Value::Null), "{image}");
        assert_eq!(t.eval("scrollY").await, 0);
    }
    t.site.route("/never", axum::routing::any(std::future::pending::<()>));
    let picture = whole(&t, "<div style=height:9000px></div><img loading=lazy src=/never>").await;
    assert_eq!(picture["missing"], json!(["1 image that had not loaded"]));
}

#[tokio::test]
async fn a_page_that_scrolls_inside_a_box_is_taken_whole() {
    let t = Tester::start().await;
    t.site.add("/inner", &format!("<body style=margin:0>{END}"));
    for page in [
        format!(
            "<div style='height:100vh;display:flex;flex-direction:column'><h1>App</h1><main id=b style='flex:1;overflow:auto'>{END}</main></div>"
        ),
        format!(
            "<style>html, body {{ height: 100%; overflow: hidden }}</style><main id=b style='position:absolute;inset:40px 0 0;overflow:auto'>{END}</main>"
        ),
        format!(
            "<div style='position:fixed;inset:0;display:grid;grid-template-rows:40px 1fr'><b>App</b><main id=b style=overflow:auto>{END}</main></div>"
        ),
        "<iframe id=b src=/inner style='display:block;border:0;width:100%;height:100vh'></iframe>"
            .to_owned(),
    ] {
        let picture = whole(&t, &format!("{page}<script>b.scrollTop = 70; state = () => [b.scrollTop, b.clientHeight].join(); before = state()</script>")).await;
        let (_, height, is_red) = measure(&t, &picture).await;
        assert!(
            height >= 3200 && is_red && picture["missing"].is_null(),
            "{page}: {height} {}",
            picture["missing"]
        );
        assert_eq!(t.eval("state()").await, t.eval("before").await);
    }
}

#[tokio::test]
async fn what_stays_out_of_the_picture_is_named() {
    let t = Tester::start().await;
    whole(
        &t,
        &format!("<section aria-label=Terms style='height:100px;overflow:auto'>{END}</section>"),
    )
    .await;
    let saved = t.text("screenshot", json!({ "fullPage": true, "path": "a.png" })).await;
    assert_has!(saved, "a.png\nmissing: 3100 px that are scrolled out of region \"Terms\"");
    let picture = whole(
        &t,
        "<main style='height:100vh;overflow:auto'><div style=height:9000px>Row 1</div></main>",
    )
    .await;
    assert_has!(picture["missing"][0].as_str().unwrap(), "blank");
    t.site.add("/inner", END);
    let picture =
        whole(&t, "<iframe src={other}/inner style=width:99%;height:95vh></iframe>").await;
    assert_has!(picture["missing"][0].as_str().unwrap(), "scrolled out of iframe");
    let picture =
        whole(&t, "<div style=height:3000px></div><iframe src={other}/ok></iframe>").await;
    assert_has!(picture["missing"][0].as_str().unwrap(), "another site");
}

#[tokio::test]
async fn an_element_with_no_box_is_taken_by_its_childrens() {
    let t = Tester::start().await;
    let red = "<div style='width:100px;height:60px;background:red'></div>";
    let contents = |inside: &str| format!("<div id=c style=display:contents>{inside}</div>");
    for page in [
        contents(&red.repeat(2)),
        format!(
            "<div style=height:3000px></div>{}",
            contents(&format!("<span style=display:contents>{red}</span>{red}"))
        ),
        format!(
            "<div style='height:300px;overflow:auto'><div style=height:900px></div>{}<div style=height:900px></div></div>",
            contents(&red.repeat(2))
        ),
    ] {
        t.show(&page).await;
        let picture = t.json("screenshot", json!({ "selector": "#c" })).await;
        assert_eq!(measure(&t, &picture).await, (100, 120, true), "{page}");
    }
}
