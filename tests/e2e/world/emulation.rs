//! `emulate` and `tap`.

use axum::{http::HeaderMap, routing::any};
use serde_json::json;
use tabhand_core::Code;
use tabhand_tests::Tester;

use super::{everywhere, in_worker, open_nest, thrice};
use crate::assert_has;

const CLOCK: &str = "[Date.now(), new Date().getHours(), (1234.5).toLocaleString(),
    new Intl.DateTimeFormat().format(), navigator.userAgent].join(' ')";
const LOOKS: &str = "['(prefers-color-scheme: dark)', '(prefers-reduced-motion)']
    .map((it) => matchMedia(it).matches).concat(navigator.language).join()";
const PLACE: &str = "new Promise((done) => navigator.geolocation.getCurrentPosition(
    (it) => done(it.coords.latitude), () => done('refused')))";

#[tokio::test]
async fn it_holds_in_open_and_new_frames_workers_and_tabs_until_it_is_reset() {
    let t = Tester::start().await;
    open_nest(&t).await;
    let looks = t.eval(LOOKS).await;
    let wishes = json!({
        "locale": "de-DE", "timezone": "Asia/Tokyo", "time": "2030-01-31T00:00:00Z",
        "userAgent": "Mine/1", "colorScheme": "dark", "reducedMotion": true, "geolocation": "48.5,2",
    });
    assert_has!(t.text("emulate", wishes).await, "timezone Asia/Tokyo");
    let clock = "1896048000000 9 1.234,5 31.1.2030 Mine/1";
    assert_eq!(everywhere(&t, CLOCK).await, thrice(clock));
    open_nest(&t).await;
    assert_eq!(everywhere(&t, CLOCK).await, thrice(clock));
    assert_eq!(in_worker(&t, CLOCK).await, clock);
    assert_eq!(everywhere(&t, LOOKS).await, thrice("true,true,de-DE"));
    assert_eq!(everywhere(&t, PLACE).await, thrice(48.5));
    let echo = async |it: HeaderMap| format!("{:?} {:?}", it["user-agent"], it["accept-language"]);
    t.site.route("/who", any(echo));
    let heard = everywhere(&t, "fetch('/who').then((it) => it.text())").await;
    assert!(
        heard.iter().all(|it| it.as_str().unwrap().starts_with("\"Mine/1\" \"de-DE")),
        "{heard:?}"
    );

    t.text("emulate", json!({"reset": true})).await;
    open_nest(&t).await;
    assert_eq!(everywhere(&t, LOOKS).await, thrice(looks));
    assert_eq!(
        everywhere(&t, "Math.abs(Date.now() - performance.timeOrigin) < 1e6").await,
        thrice(true)
    );
}

#[tokio::test]
async fn offline_cuts_off_every_part_of_the_page() {
    let t = Tester::start().await;
    open_nest(&t).await;
    let code = format!(
        "fetch('{}', {{ mode: 'no-cors' }}).then(() => 'up', () => 'down')",
        t.site.url("/a")
    );
    for (offline, seen) in [(true, "down"), (false, "up")] {
        t.text("emulate", json!({"offline": offline})).await;
        let seen_by =
            [t.eval(&code).await, super::in_frame(&t, &code).await, in_worker(&t, &code).await];
        assert_eq!(seen_by, thrice(seen));
    }
}

#[tokio::test]
async fn a_phone_has_its_size_and_takes_taps_in_a_frame_too() {
    let t = Tester::start().await;
    let button = |name| {
        format!(
            "<button ontouchstart='this.touched = event.isTrusted' onclick='this.textContent = `${{this.touched}} ${{event.pointerType}}`'>{name}</button>"
        )
    };
    t.site.add("/inner", &button("Far"));
    t.text("emulate", json!({"device": "pixel 7"})).await;
    for head in ["<meta name=viewport content='width=device-width'>", ""] {
        t.show(&format!(
            "{head}<p style='height: 2000px'></p>{}<iframe src={{other}}/inner></iframe>",
            button("Near")
        ))
        .await;
        for name in ["text=Near", "text=Far"] {
            assert_has!(t.text("tap", name).await, "true touch");
        }
    }
    let seen = t.eval("[screen.width, devicePixelRatio, navigator.userAgentData.mobile, navigator.maxTouchPoints]").await;
    assert_eq!(seen, json!([412, 2.625, true, 5]));
}

#[tokio::test]
async fn a_bad_wish_is_named_and_none_of_its_neighbours_is_granted() {
    let t = Tester::on("<p>Hello").await;
    let before = t.eval(LOOKS).await;
    for (key, value, cause) in [
        ("device", "Nokia", "no known device"),
        ("timezone", "Mars/Olympus", "not a time zone"),
        ("locale", "not a locale", "not a locale"),
        ("geolocation", "91,0", "not a place"),
        ("time", "2030-01-31T09:00:00", "with a zone"),
    ] {
        let error = t
            .fails(Code::InvalidInput, "emulate", json!({key: value, "colorScheme": "dark"}))
            .await;
        assert_has!(error.message, cause);
    }
    assert_eq!(t.eval(LOOKS).await, before);
}
