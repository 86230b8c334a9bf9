//! `screenshot --annotate` labels what the picture shows, and the page sees nothing of it.

use serde_json::{Value, json};
use tabhand_tests::Tester;

const PAGE: &str = r#"<body style="margin: 0; height: 3000px"><style>button, iframe, div { position: absolute; border: 0; width: 80px; height: 30px }</style>
    <button style="left: 100px; top: 50px">Shown</button>
    <button style="left: 300px; top: 50px">Covered</button><div style="left: 300px; top: 50px; background: white"></div>
    <div style="top: 200px; overflow: hidden"><button style="top: 100px">Clipped</button></div>
    <iframe style="left: 400px; top: 100px; width: 200px; height: 100px" src="{other}/inner"></iframe>
    <button style="left: 10px; top: 2000px">Far</button>
    <script>changes = 0; addEventListener("load", () => new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true, attributes: true }))</script>"#;

fn places(picture: &Value) -> Vec<String> {
    let drawn = picture["annotations"].as_array().unwrap().iter();
    drawn.map(|it| format!("{} {},{}", it["text"].as_str().unwrap(), it["x"], it["y"])).collect()
}

/// Whether the picture's pixel at the point is neither white nor grey.
async fn is_inked(t: &Tester, picture: &Value, x: u32, y: u32) -> bool {
    let script = format!(
        "const image = new Image(); image.src = 'data:image/png;base64,{}'; await image.decode();
        const pen = new OffscreenCanvas(1, 1).getContext('2d'); pen.drawImage(image, -{x}, -{y});
        const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data; return red != green || green != blue",
        picture["base64"].as_str().unwrap()
    );
    t.eval(&script).await == true
}

#[tokio::test]
async fn refs_are_drawn_where_their_elements_show() {
    let t = Tester::start().await;
    t.site.add("/inner", r#"<body style="margin: 10px"><button>Inner</button><p style="margin-top: 500px"><a href=/>Below</a>"#);
    t.show(PAGE).await;
    let picture = t.json("screenshot", json!({ "annotate": true })).await;
    assert_eq!(
        places(&picture),
        [r#"button "Shown" @e1 100.0,50.0"#, r#"button "Inner" @e3 410.0,110.0"#]
    );
    assert!(is_inked(&t, &picture, 100, 70).await && is_inked(&t, &picture, 101, 37).await);
    assert!(!is_inked(&t, &picture, 300, 70).await);
    assert!(!is_inked(&t, &t.json("screenshot", ()).await, 100, 70).await);
    assert_eq!(t.eval("changes").await, 0);

    t.eval("scrollTo(0, 1900)").await;
    let whole = t.json("screenshot", json!({ "annotate": true, "fullPage": true })).await;
    assert!(places(&whole).contains(&r#"button "Far" @e5 10.0,2000.0"#.to_owned()));
    assert!(is_inked(&t, &whole, 10, 2020).await);
    let saved = t.text("screenshot", json!({ "annotate": true, "path": "a.jpg" })).await;
    assert_eq!(saved, "a.jpg\nbutton \"Far\" @e5");
    assert!(std::fs::read(t.folder().join("a.jpg")).unwrap().starts_with(&[0xff, 0xd8]));
}
