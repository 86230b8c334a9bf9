//! HTTP, for services that the core talks to.

use super::BoxFuture;

/// An HTTP client. It follows no redirect, so that a key in a header goes only where it was sent.
pub trait Http: Send + Sync {
    /// Sends one request, once, with no deadline of its own. Any status is a response.
    fn send(&self, request: HttpRequest) -> BoxFuture<'_, Result<HttpResponse, HttpFailure>>;
}

/// A request. It has no `Debug`, because its headers may hold a key.
#[derive(Clone, PartialEq, Eq)]
pub struct HttpRequest {
    /// The method, in capitals.
    pub method: &'static str,
    /// The absolute URL.
    pub url: String,
    /// Header names and values.
    pub headers: Vec<(String, String)>,
    /// The body; empty for none.
    pub body: Vec<u8>,
}

/// A response, read to its end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HttpResponse {
    /// The status code.
    pub status: u16,
    /// Header names and values.
    pub headers: Vec<(String, String)>,
    /// The body.
    pub body: Vec<u8>,
}

impl HttpResponse {
    /// The first value of a header, whatever its name's case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim())
    }

    /// Whether the status is 2xx.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }
}

/// Why there is no response. The cause names neither the URL nor a header's value.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HttpFailure {
    /// The request can't be sent as it is.
    #[error("{0}")]
    Invalid(String),
    /// The server never saw the request.
    #[error("{0}")]
    Unreached(String),
    /// The server may have acted on the request.
    #[error("{0}")]
    Interrupted(String),
}
