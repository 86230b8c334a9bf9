//! A loopback web server whose pages a test adds as it goes.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{Router, body::Body, extract::Request, response::Response};

/// Serves added pages, and `ok` for any other path. The query shapes the answer: `delay=MS`,
/// `status=CODE`, `empty`, `download=NAME` and `no-store`.
pub struct Site {
    pub port: u16,
    pages: Arc<Mutex<HashMap<String, String>>>,
    server: tokio::task::JoinHandle<()>,
}

impl Site {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let pages: Arc<Mutex<HashMap<String, String>>> = Arc::default();
        let served = pages.clone();
        let router = Router::new().fallback(move |request: Request| {
            let page = served.lock().unwrap().get(request.uri().path()).cloned();
            answer(page, request.uri().query().unwrap_or_default().to_owned())
        });
        let server = tokio::spawn(async { axum::serve(listener, router).await.unwrap() });
        Self { port, pages, server }
    }

    /// Adds a page and gives its URL. In it, `{other}` stands for this server as another site.
    pub fn add(&self, path: &str, html: &str) -> String {
        let html = html
            .replace("{other}", &format!("http://localhost:{}", self.port))
            .replace("{own}", &self.url(""));
        self.pages.lock().unwrap().insert(path.to_owned(), format!("<!doctype html>{html}"));
        self.url(path)
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.abort();
    }
}

async fn answer(page: Option<String>, query: String) -> Response {
    let mut response = Response::builder().header("content-type", "text/html; charset=utf-8");
    let mut body = page.unwrap_or_else(|| "ok".to_owned());
    for part in query.split('&') {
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
