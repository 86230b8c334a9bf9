//! Routes: which requests one matches, and what it answers.

use std::{sync::Arc, time::Duration};

use base64::{Engine, engine::general_purpose::STANDARD};
use regex_lite::Regex;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text};
use url::{Position, Url};

use super::{Asked, header};

const LONGEST_PATTERN: usize = 2000;

/// A pattern for URLs, in which `*` matches anything. One that begins with `/` is for the path.
pub struct UrlPattern {
    pub text: String,
    regex: Regex,
}

/// A rule for the requests that match a pattern.
pub struct Route {
    pub pattern: UrlPattern,
    pub outcome: Outcome,
    pub delay: Duration,
    /// How many requests it has matched.
    pub hits: usize,
}

#[derive(Clone)]
pub enum Outcome {
    Answer(Answer),
    Abort,
    /// The request goes on, after the delay.
    Pass,
}

/// A response that no server gave just now.
#[derive(Clone)]
pub struct Answer {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Arc<[u8]>,
}

impl UrlPattern {
    pub fn parse(pattern: &str) -> Result<Self> {
        let invalid = |why: &str| {
            let shown = text::quote(&text::clip(pattern, 100));
            Error::new(Code::InvalidInput, format!("the pattern {shown} {why}"))
                .with_hint("Give a path such as /api/*, or a URL such as https://*.example.com/*.")
        };
        if pattern.len() > LONGEST_PATTERN {
            return Err(invalid(&format!("is over {LONGEST_PATTERN} bytes")));
        }
        let start = pattern.split('*').next().unwrap_or_default();
        let begins = |scheme: &str| start.starts_with(scheme) || scheme.starts_with(start);
        if pattern.is_empty() || !["/", "http://", "https://"].into_iter().any(begins) {
            return Err(invalid("can match no URL: it must begin with /, * or http"));
        }
        if pattern.contains('#') {
            return Err(invalid("can match no request: a fragment is never sent"));
        }
        // The browser sends a space or a letter outside ASCII in its percent form.
        const ENCODED: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS.add(b' ');
        let encoded = percent_encoding::utf8_percent_encode(pattern, ENCODED).to_string();
        let parts: Vec<_> = encoded.split('*').map(regex_lite::escape).collect();
        let regex = Regex::new(&format!("^{}$", parts.join(".*")));
        let regex = regex.map_err(|error| invalid(&format!("can't be read: {error}")))?;
        Ok(Self { text: pattern.to_owned(), regex })
    }

    /// A pattern that names no query matches with any, and one that names no path matches the root.
    pub fn matches(&self, url: &str) -> bool {
        let Ok(url) = Url::parse(url) else { return false };
        let from =
            if self.text.starts_with('/') { Position::BeforePath } else { Position::BeforeScheme };
        let root = (&url[Position::BeforePath..] == "/").then_some(Position::BeforePath);
        let mut ends = [Position::AfterQuery, Position::AfterPath].into_iter().chain(root);
        ends.any(|end| self.regex.is_match(&url[from..end]))
    }
}

impl Answer {
    /// As a route gives it: whichever page asked may read it, and its preflight is granted.
    pub(crate) fn shared_with(&self, asked: &Asked) -> Self {
        let Some(origin) = header(asked.headers, "origin") else { return self.clone() };
        let mut answer = self.clone();
        let method = header(asked.headers, "access-control-request-method");
        if let Some(method) = method.filter(|_| asked.is_preflight()) {
            let names = header(asked.headers, "access-control-request-headers").unwrap_or_default();
            (answer.status, answer.body) = (204, Arc::default());
            answer.headers.push(("Access-Control-Allow-Methods".into(), method.into()));
            answer.headers.push(("Access-Control-Allow-Headers".into(), names.into()));
        }
        if header(&answer.headers, "access-control-allow-origin").is_none() {
            answer.headers.push(("Access-Control-Allow-Origin".into(), origin.into()));
            answer.headers.push(("Access-Control-Allow-Credentials".into(), "true".into()));
        }
        answer
    }

    /// The parameters of `Fetch.fulfillRequest`, but for the request's id.
    pub(crate) fn fulfilment(&self) -> Value {
        json!({
            "responseCode": self.status,
            // Without a phrase, the browser refuses a status that it doesn't know.
            "responsePhrase": if self.status == 200 { "OK" } else { "Status" },
            "responseHeaders": entries(&self.headers),
            "body": STANDARD.encode(&self.body),
        })
    }
}

/// Headers as the `Fetch` domain and HAR files list them.
pub(crate) fn entries(headers: &[(String, String)]) -> Value {
    headers.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect()
}

pub(crate) fn is_header(name: &str, value: &str) -> bool {
    let is_token = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
    !name.is_empty() && name.chars().all(is_token) && !value.contains(['\r', '\n', '\0'])
}

/// Reads `NAME:VALUE`. An error doesn't repeat it, since it may be a key.
pub fn parse_header(given: &str) -> Result<(String, String)> {
    let parts = given.split_once(':').map(|(name, value)| (name.trim(), value.trim()));
    let header = parts.filter(|(name, value)| is_header(name, value));
    header.map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or_else(|| {
        Error::new(Code::InvalidInput, "a header must be NAME:VALUE, on one line")
            .with_hint("Give it like this: X-Team:search.")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_the_whole_url_or_the_whole_path() {
        for (pattern, url, matches) in [
            ("/api/users", "https://a.test/api/users?page=2", true),
            ("/api/users", "https://a.test/api/users/7", false),
            ("/api/users", "https://a.test/v2/api/users", false),
            ("**/api/*", "https://a.test/v2/api/users/7", true),
            ("*.png", "https://a.test/logo.png?v=1", true),
            ("*.png", "https://a.test/logoxpng", false),
            ("/find?q=a", "https://a.test/find?q=b", false),
            ("/é (1)", "https://a.test/%C3%A9%20(1)", true),
            ("https://a.test", "https://a.test/", true),
            ("https://a.test/*", "https://a.test.b.test/", false),
        ] {
            assert_eq!(
                UrlPattern::parse(pattern).unwrap().matches(url),
                matches,
                "{pattern} {url}"
            );
        }
    }

    #[test]
    fn a_pattern_that_could_never_match_is_refused() {
        for pattern in ["", "api/users", "a.test/*", "ws://a.test/*", "/page#part"] {
            assert!(UrlPattern::parse(pattern).is_err(), "{pattern}");
        }
    }
}
