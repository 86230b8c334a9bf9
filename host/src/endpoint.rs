//! From the address that a user gives to a WebSocket link.

use std::{sync::Arc, time::Duration};

use serde_json::Value;
use tabhand_core::{
    Code, Error, Result,
    ports::{BoxFuture, Dialer, Http, HttpRequest, Transport},
};
use tokio::net::TcpStream;
use url::Url;

use crate::{
    http::{HttpClient, is_loopback},
    websocket::WebSocket,
};

/// Long enough for a user to answer Chrome's own prompt to allow the connection.
const CONNECT_LIMIT: Duration = Duration::from_secs(30);
const LOOKUP_LIMIT: Duration = Duration::from_secs(10);
const CONNECT_ADVICE: &str = "Check the address, and that Chrome runs with --remote-debugging-port \
    and a --user-data-dir of its own: it ignores the port on its default profile. For that profile, \
    use --auto-connect.";

/// Where a browser listens. It has no `Debug`, because its path and query may hold a key.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Endpoint(Url, Vec<(String, String)>);

impl Endpoint {
    /// Reads a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL.
    pub fn parse(address: &str) -> Result<Self> {
        let address = address.trim();
        let is_port = |text: &str| text.parse::<u16>().is_ok_and(|port| port > 0);
        let url = match address.rsplit_once(':') {
            _ if address.contains("://") => Url::parse(address).ok(),
            None if is_port(address) => Url::parse(&format!("http://127.0.0.1:{address}")).ok(),
            Some((_, port)) if is_port(port) => Url::parse(&format!("http://{address}")).ok(),
            _ => None,
        };
        url.filter(|url| ["http", "https", "ws", "wss"].contains(&url.scheme()))
            .map(|url| Self(url, Vec::new()))
            .ok_or_else(|| {
                Error::new(Code::InvalidInput, "that is not the address of a browser")
                    .with_hint("Give a port, host:port, or an http, https, ws or wss URL.")
            })
    }

    /// The same with headers, each `NAME:VALUE`, for its requests.
    pub fn with_headers(self, headers: &[String]) -> Result<Self> {
        let headers = headers.iter().map(|it| tabhand_core::parse_header(it));
        Ok(Self(self.0, headers.collect::<Result<_>>()?))
    }

    /// The host and port: all that is safe to show.
    pub fn authority(&self) -> String {
        let port = self.0.port_or_known_default().unwrap_or_default();
        format!("{}:{port}", self.0.host_str().unwrap_or_default())
    }

    /// Whether anything listens there. Unlike a link, this makes Chrome ask its user nothing.
    pub async fn is_listening(&self) -> bool {
        let connected = tokio::time::timeout(LOOKUP_LIMIT, TcpStream::connect(self.authority()));
        connected.await.is_ok_and(|stream| stream.is_ok())
    }

    /// Opens a link to the browser.
    pub async fn connect(&self) -> Result<Arc<dyn Transport>> {
        let link = tokio::time::timeout(CONNECT_LIMIT, self.link()).await;
        match link.unwrap_or_else(|_| Err("it did not answer".to_owned())) {
            Ok(socket) => Ok(Arc::new(socket)),
            Err(cause) => Err(Error::new(
                Code::BrowserGone,
                format!("can't connect to a browser at {}: {cause}", self.authority()),
            )
            .with_hint(CONNECT_ADVICE)),
        }
    }

    async fn link(&self) -> Result<WebSocket, String> {
        if !self.0.scheme().starts_with("ws") {
            return self.open(&self.look_up().await?).await;
        }
        match self.open(&self.0).await {
            // Chrome has no socket at its root, but services that front it often do.
            Err(cause) if self.0.path() == "/" && self.0.query().is_none() => {
                self.open(&self.look_up().await.map_err(|_| cause)?).await
            }
            link => link,
        }
    }

    /// A server may name a socket elsewhere, and that one doesn't get the headers.
    async fn open(&self, socket: &Url) -> Result<WebSocket, String> {
        let place = |url: &Url| (url.host().map(|it| it.to_owned()), url.port_or_known_default());
        WebSocket::connect(socket, if place(socket) == place(&self.0) { &self.1 } else { &[] })
            .await
    }

    /// Asks the browser's HTTP server for its socket.
    async fn look_up(&self) -> Result<Url, String> {
        let secure = matches!(self.0.scheme(), "https" | "wss");
        let base = self.0.path().trim_end_matches('/').trim_end_matches("/json/version");
        let at = |scheme, path: &str| {
            let mut url = self.0.clone();
            // These four schemes can always replace each other.
            let _ = url.set_scheme(&format!("{scheme}{}", if secure { "s" } else { "" }));
            url.set_path(path);
            url
        };
        let url = at("http", &format!("{base}/json/version")).into();
        let request = HttpRequest { method: "GET", url, headers: self.1.clone(), body: Vec::new() };
        let response = tokio::time::timeout(LOOKUP_LIMIT, HttpClient::new().send(request))
            .await
            .map_err(|_| "it did not answer")?
            .map_err(|failure| failure.to_string())?;
        if response.status == 404 {
            // Debugging that was switched on in chrome://inspect has a socket and no HTTP pages.
            return Ok(at("ws", "/devtools/browser"));
        }
        let named = serde_json::from_slice::<Value>(&response.body)
            .ok()
            .and_then(|version| Url::parse(version["webSocketDebuggerUrl"].as_str()?).ok())
            .ok_or_else(|| format!("it is not a DevTools server (HTTP {})", response.status))?;
        if !is_loopback(&named) || is_loopback(&self.0) {
            return Ok(named);
        }
        // A browser behind a proxy or in a container names the address that it has there.
        let mut reachable = at("ws", named.path());
        reachable.set_query(named.query().or(self.0.query()));
        Ok(reachable)
    }
}

/// Connects to a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL.
#[derive(Debug, Clone, Copy, Default)]
pub struct WebSocketDialer;

impl Dialer for WebSocketDialer {
    fn dial<'a>(&'a self, address: &'a str) -> BoxFuture<'a, Result<Arc<dyn Transport>>> {
        Box::pin(async { Endpoint::parse(address)?.connect().await })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_address_is_read_and_only_its_host_is_shown() {
        for (address, shown) in [
            ("9222", "127.0.0.1:9222"),
            ("localhost:9222", "localhost:9222"),
            ("[::1]:9222", "[::1]:9222"),
            ("http://localhost:9222/", "localhost:9222"),
            ("wss://user:secret@example.test/secret?key=secret", "example.test:443"),
        ] {
            assert_eq!(Endpoint::parse(address).unwrap().authority(), shown);
        }
        for address in ["", "0", "70000", "chrome", "ftp://a:1", "ws://", "a b:1?key=secret"] {
            let error = Endpoint::parse(address).err().unwrap();
            assert_eq!(error.code, Code::InvalidInput, "{address}");
            assert!(!error.message.contains("secret"));
        }
    }
}
