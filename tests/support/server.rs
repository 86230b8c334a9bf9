//! An HTTP server on loopback, for tests with or without a runtime of their own.

use std::{net::TcpListener, thread};

use axum::Router;
use futures_util::future::select;
use tokio::sync::oneshot;

/// Serves from a thread of its own. Dropping it closes the port and every connection.
pub struct Server {
    pub port: u16,
    _stop: oneshot::Sender<()>,
}

impl Server {
    pub fn start(router: Router) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let port = listener.local_addr().unwrap().port();
        let (stop, stopped) = oneshot::channel();
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(async {
                let listener = tokio::net::TcpListener::from_std(listener).unwrap();
                select(axum::serve(listener, router).into_future(), stopped).await;
            });
        });
        Self { port, _stop: stop }
    }
}
