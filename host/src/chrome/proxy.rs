//! The proxy that a launched Chrome goes through.
//!
//! The driver's check of requests sees no WebSocket, so Chrome's resolver refuses the hosts that
//! aren't allowed. A proxy would resolve them itself. So with allowed hosts, Chrome gets a script
//! that sends only those to the proxy, and leaves the rest to the resolver.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::json;
use tabhand_core::{Code, Error, Result};
use url::Url;

/// It has no `Debug`, because it may hold a password.
pub(crate) struct Proxy(Url);

impl Proxy {
    /// Reads `host:port`, or an `http`, `https` or `socks5` URL. No error repeats it.
    pub fn parse(given: &str) -> Result<Self> {
        let invalid = |why: &str| {
            Error::new(Code::InvalidInput, format!("`proxy` {why}"))
                .with_hint("Give it like this: http://user:password@proxy.example.com:3128.")
        };
        let scheme = if given.contains("://") { "" } else { "http://" };
        let url = Url::parse(&format!("{scheme}{}", given.trim())).ok();
        let url = url.filter(|url| url.has_host() && matches!(url.path(), "" | "/"));
        let url = url.ok_or_else(|| invalid("is not the address of a proxy"))?;
        match url.scheme() {
            "http" | "https" => Ok(Self(url)),
            "socks5" | "socks5h" if url.username().is_empty() => Ok(Self(url)),
            "socks5" | "socks5h" => Err(invalid("has a user, and Chrome can't sign in to SOCKS")),
            _ => Err(invalid("must be http, https or socks5")),
        }
    }

    pub fn login(&self) -> Option<(String, String)> {
        let plain = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let password = self.0.password().unwrap_or_default();
        (!self.0.username().is_empty()).then(|| (plain(self.0.username()), plain(password)))
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default()
    }

    fn authority(&self) -> String {
        format!("{}:{}", self.host(), self.0.port_or_known_default().unwrap_or(1080))
    }

    /// The arguments that send every request through it, those for this machine too.
    pub fn for_all(&self) -> [String; 2] {
        let server = format!("{}://{}", self.0.scheme().trim_end_matches('h'), self.authority());
        [format!("--proxy-server={server}"), "--proxy-bypass-list=<-loopback>".to_owned()]
    }

    /// The argument that sends through it only `hosts`, but for the domains in `bypassed`.
    pub fn only_for(&self, hosts: &[String], bypassed: &str) -> String {
        let kind = match self.0.scheme() {
            "http" => "PROXY",
            "https" => "HTTPS",
            _ => "SOCKS5",
        };
        let domains = bypassed.split([',', ';']).map(|it| it.trim().trim_start_matches(['*', '.']));
        let domains: Vec<_> = domains.filter(|it| !it.is_empty()).collect();
        let script = format!(
            "function FindProxyForURL(url, host) {{
               const allowed = {}.some((it) => shExpMatch(host, it));
               const bypassed = {}.some((it) => host === it || host.endsWith('.' + it));
               return allowed && !bypassed ? {} : 'DIRECT';
             }}",
            json!(hosts),
            json!(domains),
            json!(format!("{kind} {}", self.authority())),
        );
        let script = utf8_percent_encode(&script, NON_ALPHANUMERIC);
        format!("--proxy-pac-url=data:application/x-ns-proxy-autoconfig,{script}")
    }
}
