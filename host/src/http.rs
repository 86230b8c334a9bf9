//! The HTTP port, over reqwest.

use std::{sync::OnceLock, time::Duration};

use reqwest::{Client, Method, redirect::Policy};
use tabhand_core::ports::{BoxFuture, Http, HttpFailure, HttpRequest, HttpResponse};
use url::{Host, Url};

use crate::tls;

const LARGEST_BODY: usize = 64 << 20;
const CONNECT_LIMIT: Duration = Duration::from_secs(10);

/// An HTTP client that trusts the system's certificates, uses the environment's proxy for all but
/// loopback addresses, and reads at most 64 MiB of a response.
#[derive(Debug, Default)]
pub struct HttpClient {
    /// Indexed by whether the URL is secure, then whether it is loopback. Each is built when first needed.
    clients: [[OnceLock<Result<Client, String>>; 2]; 2],
}

impl HttpClient {
    /// A client with no connections yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn client(&self, url: &Url) -> Result<&Client, HttpFailure> {
        let (secure, direct) = (url.scheme() == "https", is_loopback(url));
        let built = self.clients[usize::from(secure)][usize::from(direct)].get_or_init(|| {
            let builder = Client::builder()
                .tls_backend_preconfigured(tls::config(secure).map_err(|e| e.to_string())?)
                .user_agent(concat!("tabhand/", env!("CARGO_PKG_VERSION")))
                .connect_timeout(CONNECT_LIMIT)
                .redirect(Policy::none());
            if direct { builder.no_proxy() } else { builder }.build().map_err(cause)
        });
        built.as_ref().map_err(|cause| HttpFailure::Invalid(cause.clone()))
    }
}

impl Http for HttpClient {
    fn send(&self, request: HttpRequest) -> BoxFuture<'_, Result<HttpResponse, HttpFailure>> {
        Box::pin(async move {
            let invalid = |error: &dyn ToString| HttpFailure::Invalid(error.to_string());
            let url = Url::parse(&request.url).map_err(|error| invalid(&error))?;
            let method = Method::from_bytes(request.method.as_bytes()).map_err(|e| invalid(&e))?;
            let mut builder = self.client(&url)?.request(method, url);
            for (name, value) in request.headers {
                builder = builder.header(name, value);
            }
            if !request.body.is_empty() {
                builder = builder.body(request.body);
            }
            let mut response = builder.send().await.map_err(classify)?;
            let mut body = Vec::new();
            while let Some(chunk) = response.chunk().await.map_err(classify)? {
                if body.len() + chunk.len() > LARGEST_BODY {
                    return Err(HttpFailure::Interrupted("the response is over 64 MiB".into()));
                }
                body.extend_from_slice(&chunk);
            }
            let headers = (response.headers().iter())
                .map(|(name, value)| (name, String::from_utf8_lossy(value.as_bytes())))
                .map(|(name, value)| (name.to_string(), value.into_owned()))
                .collect();
            Ok(HttpResponse { status: response.status().as_u16(), headers, body })
        })
    }
}

fn classify(error: reqwest::Error) -> HttpFailure {
    match (error.is_builder(), error.is_connect()) {
        (true, _) => HttpFailure::Invalid(cause(error)),
        (_, true) => HttpFailure::Unreached(cause(error)),
        _ => HttpFailure::Interrupted(cause(error)),
    }
}

/// The innermost cause, which is the useful one, and never the URL.
fn cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let mut cause: &dyn std::error::Error = &error;
    while let Some(source) = cause.source() {
        cause = source;
    }
    cause.to_string()
}

/// Whether `url` names this machine.
pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
        name => name == Some(Host::Domain("localhost")),
    }
}
