//! The HTTP port, over reqwest.

use std::{path::Path, sync::OnceLock, time::Duration};

use reqwest::{Client, Method, Response, header::LOCATION, redirect::Policy};
use tabhand_core::ports::{BoxFuture, Http, HttpFailure, HttpRequest, HttpResponse};
use tokio::io::AsyncWriteExt;
use url::{Host, Url};

use crate::{files::failure, tls};

const LARGEST_BODY: usize = 64 << 20;
const LARGEST_SAVED: u64 = 4 << 30;
const MOST_REDIRECTS: usize = 5;
const STALL_LIMIT: Duration = Duration::from_secs(60);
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

impl HttpClient {
    /// Writes the body at `url` to a new file, and gives the status. Nothing is written unless that
    /// is 200. It follows redirects, but without `headers`, which may hold a key. `progress` is told
    /// how many bytes have come, and of how many.
    pub(crate) async fn save(
        &self,
        url: &str,
        mut headers: &[(String, String)],
        file: &Path,
        progress: &(dyn Fn(u64, Option<u64>) + Sync),
    ) -> Result<u16, String> {
        let mut url = Url::parse(url).map_err(|error| error.to_string())?;
        for _ in 0..=MOST_REDIRECTS {
            let request = self.client(&url).map_err(|it| it.to_string())?.get(url.clone());
            let request = headers.iter().fold(request, |it, (name, value)| it.header(name, value));
            let response = unless_stalled(request.send()).await?;
            let next =
                response.headers().get(LOCATION).and_then(|it| url.join(it.to_str().ok()?).ok());
            match next.filter(|_| response.status().is_redirection()) {
                Some(next) if url.scheme() == "https" && next.scheme() != "https" => {
                    return Err("it redirects to an address that isn't https".to_owned());
                }
                Some(next) => (url, headers) = (next, &[]),
                None if response.status() != 200 => return Ok(response.status().as_u16()),
                None => return write_body(response, file, progress).await.map(|()| 200),
            }
        }
        Err("it redirects too often".to_owned())
    }
}

async fn write_body(
    mut response: Response,
    path: &Path,
    progress: &(dyn Fn(u64, Option<u64>) + Sync),
) -> Result<(), String> {
    let unwritable = |error| failure("write", path, &error).message;
    let mut file = tokio::fs::File::create(path).await.map_err(unwritable)?;
    let (mut written, total) = (0, response.content_length());
    while let Some(chunk) = unless_stalled(response.chunk()).await? {
        written += chunk.len() as u64;
        if written.max(total.unwrap_or(0)) > LARGEST_SAVED {
            return Err(format!("it is over {} GiB", LARGEST_SAVED >> 30));
        }
        file.write_all(&chunk).await.map_err(unwritable)?;
        progress(written, total);
    }
    file.flush().await.map_err(unwritable)
}

async fn unless_stalled<T>(work: impl Future<Output = reqwest::Result<T>>) -> Result<T, String> {
    let stalled = |_| format!("nothing came for {} s", STALL_LIMIT.as_secs());
    tokio::time::timeout(STALL_LIMIT, work).await.map_err(stalled)?.map_err(cause)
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
    innermost(&error.without_url())
}

pub(crate) fn innermost(mut cause: &dyn std::error::Error) -> String {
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
