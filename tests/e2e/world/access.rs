//! Credentials, headers, permissions and init scripts.

use std::sync::{Arc, Mutex};

use axum::{
    http::{HeaderMap, StatusCode},
    response::IntoResponse,
    routing::any,
};
use serde_json::json;
use tabhand_tests::{Site, Tester};

use super::{everywhere, open_nest, thrice};
use crate::assert_has;

/// `ada:p:w` in base64.
const SIGNED: &str = "Basic YWRhOnA6dw==";

/// Asks for a password at `/private`, and notes the host, the login and the key of each request.
fn guard(site: &Site) -> Arc<Mutex<Vec<String>>> {
    let heard = Arc::<Mutex<Vec<String>>>::default();
    let noted = heard.clone();
    let answer = async move |headers: HeaderMap| {
        let get = |name| headers.get(name).map_or("-", |it| it.to_str().unwrap());
        let host = get("host").split(':').next().unwrap();
        noted.lock().unwrap().push(format!("{host} {} {}", get("authorization"), get("x-key")));
        match get("authorization") {
            SIGNED => "welcome".into_response(),
            _ => (StatusCode::UNAUTHORIZED, [("www-authenticate", "Basic realm=a")], "who?")
                .into_response(),
        }
    };
    site.route("/private", any(answer));
    heard
}

#[tokio::test]
async fn a_login_and_a_header_reach_their_origin_and_no_other() {
    let site = Site::start();
    let (heard, own) = (guard(&site), site.url(""));
    let t = Tester::launch(|options| {
        options.world.http_auth = vec![format!("{own}=ada:p:w")];
        options.world.headers = vec![format!("{own}/=X-Key: k=1")];
    })
    .await;
    // From a frame of another site, before the browser knows the login.
    assert_has!(t.show(&format!("<iframe src={own}/private></iframe>")).await, "welcome");
    t.show(&format!("<a href={own}/private target=_blank>Tab</a>")).await;
    t.text("click", "text=Tab").await;
    assert_has!(t.text("tab switch", "1").await, "welcome");

    let elsewhere = site.url_on("localhost", "/private");
    let told = t.text("open", site.url(&format!("/redirect?{elsewhere}"))).await;
    assert_has!(told, "--http-auth http://localhost:");
    t.text("open", site.url("/")).await;
    t.eval(&format!("fetch('/redirect?{elsewhere}', {{ mode: 'no-cors' }}).then(() => 0)")).await;
    let heard = heard.lock().unwrap().clone();
    let (foreign, own): (Vec<_>, Vec<_>) = heard.iter().partition(|it| it.starts_with("localhost"));
    assert!(foreign.len() >= 2 && foreign.iter().all(|it| *it == "localhost - -"), "{heard:?}");
    assert!(own.iter().all(|it| it.ends_with(" k=1")), "{heard:?}");

    t.text("network har", json!({"path": "a.har"})).await;
    let file = std::fs::read_to_string(t.folder().join("a.har")).unwrap();
    assert!(file.contains("/private") && !file.contains("k=1") && !file.contains("YWRhOnA6dw"));
}

#[tokio::test]
async fn a_wrong_password_is_tried_once_and_said_to_be_wrong() {
    let site = Site::start();
    let heard = guard(&site);
    let t =
        Tester::launch(|it| it.world.http_auth = vec![format!("{}=ada:no", site.url(""))]).await;
    assert_has!(t.text("open", site.url("/private")).await, "refused the user and password");
    assert_eq!(heard.lock().unwrap().len(), 2);
}

#[tokio::test]
async fn an_init_script_and_a_permission_hold_everywhere() {
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, "\u{feff}window.scriptsBefore = document.scripts.length").unwrap();
    let first = Tester::launch(|options| {
        options.world.init_scripts = vec![script.path().to_str().unwrap().to_owned()];
        options.world.permissions = vec!["geolocation".to_owned()];
    })
    .await;
    let code = "navigator.permissions.query({ name: 'geolocation' }).then((it) => it.state + scriptsBefore)";
    for t in [&first, &first.isolated().await] {
        open_nest(t).await;
        assert_eq!(everywhere(t, code).await, thrice("granted0"));
    }
}
