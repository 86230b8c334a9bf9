//! The credentials and headers that let a session into a site. Each goes only to its own origin.

use tabhand_base::{Code, Error, Result};
use url::Url;

use super::parse_header;

/// The browser sets these itself, and drops a request that is given one.
const RESERVED: [&str; 7] =
    ["host", "content-length", "connection", "keep-alive", "te", "trailer", "transfer-encoding"];

/// It has no `Debug`: all of it is secret.
#[derive(Default)]
pub struct Access {
    /// Each origin's user and password.
    logins: Vec<(String, (String, String))>,
    headers: Vec<(String, (String, String))>,
    /// The user and password for the proxy.
    pub proxy_login: Option<(String, String)>,
}

impl Access {
    /// Reads `ORIGIN=USER:PASSWORD` and `ORIGIN=NAME:VALUE`. No error repeats what was given.
    pub fn new(logins: &[String], headers: &[String]) -> Result<Self> {
        let mut access = Self::default();
        for given in logins {
            let login = split_origin(given).and_then(|(origin, rest)| {
                let (user, password) = rest.split_once(':')?;
                Some((origin, (user.to_owned(), password.to_owned())))
            });
            access.logins.push(login.ok_or_else(|| malformed("httpAuth", "USER:PASSWORD"))?);
        }
        for given in headers {
            let (origin, rest) =
                split_origin(given).ok_or_else(|| malformed("headers", "NAME:VALUE"))?;
            let (name, value) = parse_header(rest)?;
            let lower = name.to_lowercase();
            if RESERVED.contains(&&*lower) || lower.starts_with("proxy-") || lower == "cookie" {
                let message = format!("the browser sets the header {name} itself");
                return Err(Error::new(Code::InvalidInput, message)
                    .with_hint("For a cookie, use `cookies set`."));
            }
            access.headers.push((origin, (name, value)));
        }
        Ok(access)
    }

    pub fn is_empty(&self) -> bool {
        self.logins.is_empty() && self.headers.is_empty() && self.proxy_login.is_none()
    }

    pub(crate) fn login_for(&self, origin: &str) -> Option<&(String, String)> {
        let origin = origin_of(origin)?;
        self.logins.iter().rfind(|(own, _)| *own == origin).map(|(_, login)| login)
    }

    /// `sent` with the headers that a request to `url` gets, if it gets any.
    pub(crate) fn headers_for(
        &self,
        url: &str,
        sent: &[(String, String)],
    ) -> Option<Vec<(String, String)>> {
        let origin = (!self.headers.is_empty()).then(|| origin_of(url))??;
        let own = self.headers.iter().filter(|(own, _)| *own == origin);
        let added: Vec<_> = own.map(|(_, header)| header.clone()).collect();
        let kept = sent.iter().filter(|(name, _)| super::header(&added, name).is_none());
        (!added.is_empty()).then(|| kept.cloned().chain(added.clone()).collect())
    }

    /// The passwords and the headers' values.
    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        let pairs = self.logins.iter().chain(&self.headers).map(|(_, pair)| pair);
        pairs.chain(&self.proxy_login).map(|(_, secret)| &**secret)
    }
}

/// The scheme, host and port of a web page's URL.
pub fn origin_of(url: &str) -> Option<String> {
    let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(url.origin().ascii_serialization())
}

fn split_origin(given: &str) -> Option<(String, &str)> {
    let (origin, rest) = given.split_once('=')?;
    let url = Url::parse(origin.trim()).ok()?;
    let is_bare = url.path() == "/" && url.username().is_empty() && !origin.contains(['*', '?']);
    Some((origin_of(url.as_str()).filter(|_| is_bare)?, rest))
}

fn malformed(option: &str, rest: &str) -> Error {
    Error::new(Code::InvalidInput, format!("`{option}` takes ORIGIN={rest}"))
        .with_hint("An origin has a scheme and no path, as https://example.com:8443 has.")
}
