//! The page server of the Rust tests. A test adds pages and routes as it goes.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Router,
    body::Body,
    extract::Request,
    handler::Handler,
    http::{HeaderMap, Uri, header},
    response::{Html, Redirect, Response},
    routing::{MethodRouter, any},
};

use crate::server::Server;

/// Answers as `127.0.0.1` and as `localhost`, which a browser takes for two sites.
///
/// A path that was not added shows `ok`. The query shapes that answer and any page's: `delay=MS`,
/// `status=CODE`, `empty`, `download=NAME` and `no-store`. Three routes are there from the start:
/// `/redirect?URL`, `/sign-in`, which sets a cookie, and `/cookies`, which shows those it was sent.
pub struct Site {
    state: Arc<Mutex<State>>,
    server: Server,
}

#[derive(Default)]
struct State {
    routes: HashMap<String, MethodRouter>,
    requests: Vec<String>,
}

impl Site {
    pub fn start() -> Self {
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        let router = Router::new().fallback(move |request: Request| {
            let host = request.headers()[header::HOST].to_str().unwrap().split(':').next().unwrap();
            let (mut state, path) = (shared.lock().unwrap(), request.uri().path());
            state.requests.push(format!("{host}{path}"));
            let route = state.routes.get(path).cloned().unwrap_or_else(|| page("ok".into()));
            route.call(request, ())
        });
        let site = Self { state, server: Server::start(router) };
        site.route("/redirect", any(async |uri: Uri| Redirect::temporary(uri.query().unwrap())));
        site.route("/sign-in", any(([("set-cookie", "token=t1; HttpOnly")], Html("signed in"))));
        site.route("/cookies", any(show_cookies));
        site
    }

    /// Answers exactly `path` with any axum handler, in place of what was there. Gives its URL.
    pub fn route(&self, path: &str, route: MethodRouter) -> String {
        self.state.lock().unwrap().routes.insert(path.to_owned(), route);
        self.url(path)
    }

    /// Adds a page and gives its URL. In `html`, `{own}` stands for this server's origin, and
    /// `{other}` for its origin as another site.
    pub fn add(&self, path: &str, html: &str) -> String {
        let html =
            html.replace("{other}", &self.url_on("localhost", "")).replace("{own}", &self.url(""));
        self.route(path, page(format!("<!doctype html>{html}")))
    }

    /// Adds `html`, as it is, at a new path. Gives its URL on `host`.
    pub fn page(&self, host: &str, html: &str) -> String {
        let routes = &mut self.state.lock().unwrap().routes;
        let path = format!("/{}", routes.len());
        routes.insert(path.clone(), page(html.to_owned()));
        self.url_on(host, &path)
    }

    pub fn url(&self, path: &str) -> String {
        self.url_on("127.0.0.1", path)
    }

    pub fn url_on(&self, host: &str, path: &str) -> String {
        format!("http://{host}:{}{path}", self.server.port)
    }

    /// Each request so far, as its host and path: `localhost/cookies`.
    pub fn requests(&self) -> Vec<String> {
        self.state.lock().unwrap().requests.clone()
    }
}

async fn show_cookies(headers: HeaderMap) -> Html<String> {
    Html(headers.get(header::COOKIE).map_or("none", |it| it.to_str().unwrap()).to_owned())
}

fn page(html: String) -> MethodRouter {
    any(move |uri: Uri| shaped_by_query(html, uri))
}

async fn shaped_by_query(mut body: String, uri: Uri) -> Response {
    let mut response = Response::builder().header("content-type", "text/html; charset=utf-8");
    for part in uri.query().unwrap_or_default().split('&') {
        match part.split_once('=').unwrap_or((part, "")) {
            ("delay", ms) => tokio::time::sleep(Duration::from_millis(ms.parse().unwrap())).await,
            ("status", code) => response = response.status(code),
            ("empty", _) => body.clear(),
            ("no-store", _) => response = response.header("cache-control", "no-store"),
            ("download", name) => {
                response = response
                    .header("content-disposition", format!("attachment; filename*=UTF-8''{name}"));
            }
            _ => {}
        }
    }
    response.body(Body::from(body)).unwrap()
}
