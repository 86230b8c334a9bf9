//! The hosts that a browser's pages may reach.

use std::sync::Arc;

use tabhand_base::{Code, Error, Result, text};
use url::{Host, Position, Url};

/// A list of hosts. An empty one, the default, allows every host.
#[derive(Debug, Clone, Default)]
pub struct AllowedHosts(Arc<[Rule]>);

#[derive(Debug)]
struct Rule {
    host: String,
    subdomains: bool,
    port: Option<u16>,
}

impl AllowedHosts {
    /// Reads patterns such as `example.com`, `localhost:3000` and `*.example.com`, which is that
    /// domain and all under it. Without a port, any port is allowed. Commas separate patterns too.
    pub fn new(patterns: &[String]) -> Result<Self> {
        let patterns = patterns.iter().flat_map(|patterns| patterns.split(','));
        patterns.map(Rule::parse).collect::<Result<_>>().map(Self)
    }

    /// Whether every host is allowed.
    pub fn is_open(&self) -> bool {
        self.0.is_empty()
    }

    /// The allowed names without their ports; `*.` stands for any subdomain.
    pub fn names(&self) -> Vec<String> {
        let under = self.0.iter().filter(|rule| rule.subdomains).map(|it| format!("*.{}", it.host));
        self.0.iter().map(|rule| rule.host.clone()).chain(under).collect()
    }

    /// The host of `url`, if that is not allowed. A URL with no host asks the network for nothing.
    #[doc(hidden)]
    pub fn refused(&self, url: &str) -> Option<String> {
        if self.is_open() {
            return None;
        }
        let Ok(url) = Url::parse(url.strip_prefix("blob:").unwrap_or(url)) else {
            // The browser might make more of it.
            return (!url.is_empty()).then(|| text::one_line(&text::clip(url, 100)));
        };
        let host =
            url.host_str().filter(|_| matches!(url.scheme(), "http" | "https" | "ws" | "wss"))?;
        let allowed = self.0.iter().any(|rule| {
            rule.covers(host.strip_suffix('.').unwrap_or(host))
                && rule.port.is_none_or(|own| Some(own) == url.port_or_known_default())
        });
        (!allowed).then(|| text::clip(&url[Position::BeforeHost..Position::AfterPort], 100))
    }

    /// Whether a cookie for `domain` would be sent to an allowed host.
    #[doc(hidden)]
    pub fn gets_cookie(&self, domain: &str) -> bool {
        let reaches = |rule: &Rule| {
            rule.covers(domain.trim_start_matches('.'))
                || domain.starts_with('.') && rule.host.ends_with(domain)
        };
        self.is_open() || self.0.iter().any(reaches)
    }

    #[doc(hidden)]
    pub fn error(&self, host: &str) -> Error {
        Error::new(Code::Blocked, format!("{host} is not an allowed host"))
            .with_hint(format!("This session may reach only {}.", self.listed()))
    }

    /// The patterns, for a message.
    pub(crate) fn listed(&self) -> String {
        let spell = |rule: &Rule| {
            let port = rule.port.map(|port| format!(":{port}")).unwrap_or_default();
            format!("{}{}{port}", if rule.subdomains { "*." } else { "" }, rule.host)
        };
        self.0.iter().map(spell).collect::<Vec<_>>().join(", ")
    }
}

impl Rule {
    fn parse(pattern: &str) -> Result<Self> {
        let under = pattern.trim().strip_prefix("*.");
        let is_name = |host: &str| {
            let plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
            host.split('.').all(|label| !label.is_empty() && label.chars().all(plain))
        };
        let named = under.unwrap_or(pattern.trim());
        let parsed = split_port(named).and_then(|(host, port)| match Host::parse(host).ok()? {
            Host::Domain(_) if !is_name(host) => None,
            host => Some((host.to_string(), port)),
        });
        match parsed {
            Some((host, port)) => Ok(Self { host, subdomains: under.is_some(), port }),
            _ => Err(Error::new(
                Code::InvalidInput,
                format!("{} is not a host", text::quote(&text::clip(pattern, 100))),
            )
            .with_hint("Give example.com, *.example.com or localhost:3000, in ASCII (xn--).")),
        }
    }

    fn covers(&self, host: &str) -> bool {
        let before = host.strip_suffix(&self.host);
        before.is_some_and(|before| before.is_empty() || self.subdomains && before.ends_with('.'))
    }
}

/// A pattern's host, with no final dot, and its port.
fn split_port(authority: &str) -> Option<(&str, Option<u16>)> {
    let (host, port) = match authority.rsplit_once(':').filter(|_| !authority.ends_with(']')) {
        Some((host, port)) => (host, Some(port.parse().ok()?)),
        None => (authority, None),
    };
    Some((host.strip_suffix('.').unwrap_or(host), port))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hosts(patterns: &str) -> Result<AllowedHosts> {
        AllowedHosts::new(&[patterns.to_owned()])
    }

    #[test]
    fn only_a_listed_host_is_allowed_however_the_url_is_dressed() {
        let hosts = hosts("A.test, *.b.test, c.test:443, [::1]").unwrap();
        for url in [
            "http://a.test",
            "HTTPS://u:p@A.TEST.:8443/x?y@z",
            "wss://b.test/",
            "http://x.y.b.test#",
            "https://c.test/",
            "http://[::1]:80/",
            "data:text/html,http://evil.test",
        ] {
            assert_eq!(hosts.refused(url), None, "{url}");
        }
        for url in [
            "http://x.a.test",
            "http://a.test.evil.test",
            "http://evilb.test",
            "http://a.test@evil.test",
            "http://evil.test\\@a.test",
            "http://evil.test/a.test",
            "http:evil.test",
            "blob:https://evil.test/id",
            "http://c.test",
            "http://a.test:x",
        ] {
            assert!(hosts.refused(url).is_some(), "{url}");
        }
    }

    #[test]
    fn a_pattern_that_could_never_match_is_refused() {
        for pattern in ["", "*", "https://a.test", "a.test/x", "a*.test", "a:99999", "é.test", "a,"]
        {
            assert_eq!(hosts(pattern).unwrap_err().code, Code::InvalidInput, "{pattern}");
        }
    }

    #[test]
    fn a_parent_domains_cookie_reaches_an_allowed_subdomain() {
        let hosts = hosts("app.a.test").unwrap();
        let domains = ["app.a.test", ".app.a.test", ".a.test", "a.test", "other.a.test"];
        assert_eq!(domains.map(|it| hosts.gets_cookie(it)), [true, true, true, false, false]);
    }
}
