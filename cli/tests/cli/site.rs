//! A loopback site that shows any page it is asked for, and remembers every request.

use std::{
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use axum::{
    Router,
    extract::Request,
    http::header::{CONTENT_TYPE, HOST},
    response::{IntoResponse, Redirect, Response},
};

pub struct Site {
    port: u16,
    pages: Arc<Mutex<Vec<String>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Site {
    /// It serves until the tests end.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let port = listener.local_addr().unwrap().port();
        let site = Self { port, pages: Arc::default(), requests: Arc::default() };
        let (pages, requests) = (site.pages.clone(), site.requests.clone());
        let app = Router::new().fallback(move |request: Request| {
            let host = request.headers()[HOST].to_str().unwrap().split(':').next().unwrap();
            requests.lock().unwrap().push(format!("{host}{}", request.uri().path()));
            std::future::ready(respond(&request, &pages.lock().unwrap()))
        });
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), app).await
            })
        });
        site
    }

    /// `localhost` and `127.0.0.1` are different hosts, and both are this site.
    pub fn url(&self, host: &str, path: &str) -> String {
        format!("http://{host}:{}{path}", self.port)
    }

    /// The address of a new page.
    pub fn page(&self, host: &str, html: &str) -> String {
        let mut pages = self.pages.lock().unwrap();
        pages.push(html.to_owned());
        self.url(host, &format!("/{}", pages.len() - 1))
    }

    /// Each request so far, as its host and path.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn respond(request: &Request, pages: &[String]) -> Response {
    let html = |body: &str| ([(CONTENT_TYPE, "text/html")], body.to_owned()).into_response();
    match &request.uri().path()[1..] {
        "redirect" => Redirect::temporary(request.uri().query().unwrap()).into_response(),
        "sign-in" => ([("set-cookie", "token=t1; HttpOnly")], html("signed in")).into_response(),
        "cookies" => {
            html(request.headers().get("cookie").map_or("none", |it| it.to_str().unwrap()))
        }
        page => html(page.parse().map_or("<title>Other</title>", |page: usize| &pages[page])),
    }
}
