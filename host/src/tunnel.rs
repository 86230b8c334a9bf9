//! The stream under a WebSocket: direct, or through the proxy that the environment names.

use hyper_rustls::HttpsConnector;
use hyper_util::{
    client::{
        legacy::connect::{
            HttpConnector,
            proxy::{SocksV5, Tunnel},
        },
        proxy::matcher::{Intercept, Matcher},
    },
    rt::TokioIo,
};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_tungstenite::tungstenite::http::Uri;
use tower_service::Service;
use url::{Position, Url};

use crate::{
    http::{innermost, is_loopback},
    tls,
};

const SOCKS_PORT: u16 = 1080;

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

/// Connects to the host of a `ws` or `wss` URL. A failure names neither that URL nor a password.
pub(crate) async fn open(socket: &Url) -> Result<Box<dyn Stream>, String> {
    let target = origin(socket).ok_or("its address is not valid")?;
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_nodelay(true);
    match proxy_for(socket, &Matcher::from_env()) {
        Some(proxy) => through(&proxy, tcp, target).await.map_err(|cause| {
            format!("the proxy {} failed: {cause}", proxy.uri().host().unwrap_or_default())
        }),
        None => Ok(Box::new(tcp.call(target).await.map_err(|it| innermost(&it))?.into_inner())),
    }
}

/// The origin that a request to the same server would have.
fn origin(socket: &Url) -> Option<Uri> {
    let scheme = if socket.scheme() == "wss" { "https" } else { "http" };
    let host = &socket[Position::BeforeHost..Position::AfterHost];
    format!("{scheme}://{host}:{}", socket.port_or_known_default()?).parse().ok()
}

/// A socket goes the way of a request to the same server, and so to this machine directly.
fn proxy_for(socket: &Url, rules: &Matcher) -> Option<Intercept> {
    rules.intercept(&origin(socket)?).filter(|_| !is_loopback(socket))
}

async fn through(
    proxy: &Intercept,
    tcp: HttpConnector,
    target: Uri,
) -> Result<Box<dyn Stream>, String> {
    let address = proxy.uri();
    match address.scheme_str().unwrap_or_default() {
        scheme @ ("http" | "https") => {
            let trust = tls::config(scheme == "https").map_err(|it| it.to_string())?;
            let mut tunnel = Tunnel::new(address.clone(), HttpsConnector::from((tcp, trust)));
            if let Some(login) = proxy.basic_auth() {
                tunnel = tunnel.with_auth(login.clone());
            }
            Ok(Box::new(TokioIo::new(tunnel.call(target).await.map_err(|it| innermost(&it))?)))
        }
        scheme @ ("socks5" | "socks5h") => {
            let (host, port) = (address.host().unwrap_or_default(), address.port_u16());
            let address = format!("http://{host}:{}", port.unwrap_or(SOCKS_PORT));
            let address = address.parse().map_err(|_| "its address is not valid")?;
            let mut socks = SocksV5::new(address, tcp).local_dns(scheme == "socks5");
            if let Some((user, password)) = proxy.raw_auth() {
                socks = socks.with_auth(user.to_owned(), password.to_owned());
            }
            Ok(Box::new(socks.call(target).await.map_err(|it| innermost(&it))?.into_inner()))
        }
        other => Err(format!("it is {other}, not http, https or socks5")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_socket_takes_the_proxy_of_its_scheme_unless_it_is_exempt() {
        let rules = Matcher::builder().https("http://secure:1").all("socks5h://any:2");
        let rules = rules.no(".inside.test, 10.0.0.0/8").build();
        for (socket, expected) in [
            ("wss://cloud.test/?key=1", Some("secure")),
            ("ws://cloud.test:9222/", Some("any")),
            ("wss://a.inside.test/", None),
            ("ws://10.1.2.3:9222/", None),
            ("ws://localhost:9222/", None),
            ("ws://[::1]:9222/", None),
        ] {
            let proxy = proxy_for(&socket.parse().unwrap(), &rules);
            assert_eq!(proxy.as_ref().and_then(|it| it.uri().host()), expected, "{socket}");
        }
    }
}
