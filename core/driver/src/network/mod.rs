//! What becomes of a request that the browser holds: the session's rules, routes and recording.

mod access;
mod replay;
pub(crate) mod routes;

pub(crate) use self::replay::writes;
pub use self::{
    access::{Access, origin_of},
    replay::{Archive, Replay},
    routes::{Answer, Outcome, Route, UrlPattern, parse_header},
};

/// The largest body that is kept, or that a route answers with.
pub const LARGEST_BODY: usize = 20 << 20;

/// A request, as the rules see it.
pub struct Asked<'a> {
    pub method: &'a str,
    pub url: &'a str,
    pub headers: &'a [(String, String)],
    pub body: Option<&'a str>,
}

impl Asked<'_> {
    /// Whether the browser is asking if another origin's page may send a request.
    pub(crate) fn is_preflight(&self) -> bool {
        self.method == "OPTIONS" && header(self.headers, "access-control-request-method").is_some()
    }
}

/// The first header of that name.
pub fn header<'a>(headers: &'a [(String, String)], name: &str) -> Option<&'a str> {
    headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
}

/// The protocol's map of headers as a list. It joins repeated ones with line feeds.
pub(crate) fn header_list(
    map: serde_json::Map<String, serde_json::Value>,
) -> Vec<(String, String)> {
    let mut list = Vec::new();
    for (name, values) in &map {
        let values = values.as_str().unwrap_or_default().split('\n');
        list.extend(values.map(|value| (name.clone(), value.to_owned())));
    }
    list
}
