//! Serves the page on loopback, and fetches the log of the input that it has received.

use std::{io, net::Ipv4Addr, time::Duration};

use futures_util::{SinkExt, StreamExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_core::{Code, Error, Result};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    task::JoinHandle,
    time::timeout,
};
use tokio_tungstenite::{WebSocketStream, accept_async};

const PAGE: &str = include_str!("page.html");
const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_REQUEST: u64 = 64 << 10;

/// One input event, as the page logged it.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BakeoffEvent")]
#[serde(rename_all = "camelCase")]
pub struct Input {
    /// The DOM event's type.
    pub kind: String,
    /// The id of the element that received it, or `page`.
    pub target: String,
    pub is_trusted: bool,
    /// In the viewport.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<(f64, f64)>,
    /// In the element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<(f64, f64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

/// The page's server. The log comes over a socket of its own, so it owes nothing to the tool
/// under test, and asking for it gives everything so far with no guess at how long to wait.
pub struct Site {
    pub url: String,
    server: JoinHandle<()>,
    log_listener: TcpListener,
    log: Option<WebSocketStream<TcpStream>>,
}

impl Site {
    /// An `inert` page logs input but shows no effect.
    pub async fn start(inert: bool) -> Result<Self> {
        let (pages, port) = listen().await?;
        let (log_listener, log_port) = listen().await?;
        let inert = if inert { "&inert" } else { "" };
        let url = format!("http://127.0.0.1:{port}/?runner={log_port}{inert}");
        let server = tokio::spawn(async move {
            while let Ok((stream, _)) = pages.accept().await {
                tokio::spawn(send_page(stream));
            }
        });
        Ok(Self { url, server, log_listener, log: None })
    }

    /// The input that the page has received since this was last called.
    pub async fn take_log(&mut self) -> Result<Vec<Input>> {
        let log = timeout(PATIENCE, self.ask()).await.unwrap_or_else(|late| Err(late.into()));
        log.map_err(|cause| {
            Error::new(Code::BrowserGone, format!("the page didn't send its log: {cause}"))
                .with_hint("Leave the bake-off's tab alone while it runs.")
        })
    }

    async fn ask(&mut self) -> Result<Vec<Input>, Box<dyn std::error::Error + Send + Sync>> {
        let socket = match &mut self.log {
            Some(socket) => socket,
            None => self.log.insert(accept_async(self.log_listener.accept().await?.0).await?),
        };
        socket.send("log".into()).await?;
        let answer = socket.next().await.ok_or("it has closed")??;
        Ok(serde_json::from_slice(&answer.into_data())?)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.abort();
    }
}

async fn listen() -> Result<(TcpListener, u16)> {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await;
    bound.and_then(|listener| listener.local_addr().map(|at| (listener, at.port()))).map_err(
        |cause| {
            Error::new(Code::Unsupported, format!("can't listen on loopback: {cause}"))
                .with_hint("The bake-off serves its page on 127.0.0.1.")
        },
    )
}

/// Answers any request with the page.
async fn send_page(mut stream: TcpStream) -> io::Result<()> {
    let mut head = BufReader::new((&mut stream).take(LONGEST_REQUEST)).lines();
    while head.next_line().await?.is_some_and(|line| !line.is_empty()) {}
    let response = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {}\r\n\
         Connection: close\r\n\r\n{PAGE}",
        PAGE.len()
    );
    stream.write_all(response.as_bytes()).await
}
