//! `route add`, `route list` and `route clear`.

use tabhand_driver::network::{
    Answer, LARGEST_BODY, Outcome, Route, UrlPattern, header, parse_header,
};

use crate::{commands::prelude::*, definition::params::Words};

const MOST_ROUTES: usize = 1000;
/// In milliseconds.
const LONGEST_DELAY: u32 = 600_000;

definitions! {
    /// Answer, delay or fail the requests that match a pattern, in every tab, frame and worker.
    ///
    /// The newest route that matches is used. With only a delay, the request then goes on.
    struct RouteAdd {
        /// A whole URL, or a path that begins with `/`. `*` matches anything.
        pattern: String,
        /// Answer with this status (default 200).
        status: Option<u32>,
        /// Answer with this text.
        body: Option<String>,
        /// Answer with this file.
        file: Option<String>,
        /// Answer with this header, as `NAME:VALUE`. Without a `Content-Type`, one is chosen.
        response_header: Option<Words>,
        /// Wait this many milliseconds first.
        delay: Option<u32>,
        /// Fail the request, as a broken network would.
        abort: Option<bool>,
    }

    /// List the routes, and how many requests each has matched.
    struct RouteList {}

    /// Remove one route, or all.
    struct RouteClear {
        /// Its pattern (default: all).
        pattern: Option<String>,
    }
}

results! {
    /// The routes that there are now.
    struct Routes {
        /// Oldest first.
        routes: Vec<RouteInfo>,
    }

    /// One route.
    struct RouteInfo {
        /// Its pattern.
        pattern: String,
        /// Whether it fails its requests.
        abort: bool,
        /// How many milliseconds it waits.
        delay: u32,
        /// How many requests it has matched.
        hits: usize,
        ;
        /// The status that it answers with.
        status?: u16,
    }
}

impl Output for Routes {
    fn text(&self) -> String {
        let line = |RouteInfo { pattern, abort, delay, hits, status }: &RouteInfo| {
            let outcome = if *abort { "abort" } else { "pass" };
            let outcome = status.map_or(outcome.to_owned(), |status| status.to_string());
            let after = if *delay > 0 { format!(" after {delay} ms") } else { String::new() };
            format!("{} -> {outcome}{after}, {hits} matched", one_line(pattern))
        };
        let lines: Vec<_> = self.routes.iter().map(line).collect();
        if lines.is_empty() { "no routes".to_owned() } else { lines.join("\n") }
    }
}

impl RouteAdd {
    fn answers(&self) -> bool {
        let has_body = self.body.is_some() || self.file.is_some();
        has_body || self.status.is_some() || self.response_header.is_some()
    }

    fn headers(&self) -> Result<Vec<(String, String)>> {
        self.response_header.iter().flat_map(|it| &it.0).map(|it| parse_header(it)).collect()
    }
}

pub(crate) fn check_route(call: &RouteAdd) -> Result<()> {
    UrlPattern::parse(&call.pattern)?;
    bounded("status", call.status, 200, 200..=599)?;
    bounded("delay", call.delay, 0, 0..=LONGEST_DELAY)?;
    call.headers()?;
    let mistake = match (call.answers(), call.abort == Some(true)) {
        _ if call.body.is_some() && call.file.is_some() => "body and file exclude each other",
        (true, true) => "abort excludes an answer",
        (false, false) if call.delay.is_none() => "give a status, a body, a file, a delay or abort",
        _ => return Ok(()),
    };
    Err(usage("route add", mistake))
}

pub(crate) async fn route_add(turn: &mut Turn<'_>, call: RouteAdd) -> Result<Routes> {
    let DrivenBrowser { gate, connection, reach, .. } = turn.browser;
    if gate.with_routes(|routes| routes.len()) >= MOST_ROUTES {
        let message = format!("a browser may have {MOST_ROUTES} routes at most");
        return Err(Error::new(Code::LimitExceeded, message).with_hint("Use `route clear`."));
    }
    let body = match &call.file {
        Some(path) => turn.files()?.read(path, LARGEST_BODY as u64).await?,
        None => call.body.clone().unwrap_or_default().into_bytes(),
    };
    let mut headers = call.headers()?;
    if header(&headers, "content-type").is_none() {
        headers.push(("Content-Type".to_owned(), type_of(call.file.as_deref(), &body).to_owned()));
    }
    let status = call.status.unwrap_or(200) as u16;
    let outcome = match call.abort {
        Some(true) => Outcome::Abort,
        _ if call.answers() => Outcome::Answer(Answer { status, headers, body: body.into() }),
        _ => Outcome::Pass,
    };
    let (pattern, delay) = (UrlPattern::parse(&call.pattern)?, milliseconds(call.delay));
    gate.add_route(connection, *reach, Route { pattern, outcome, delay, hits: 0 }).await?;
    route_list(turn, RouteList {}).await
}

/// The kind of a body. The browser tells the kinds of picture, font and sound apart by itself.
fn type_of(file: Option<&str>, body: &[u8]) -> &'static str {
    let extension = file.and_then(|it| it.rsplit_once('.')).map(|(_, it)| it.to_lowercase());
    match extension.as_deref() {
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("xml") => "application/xml",
        Some("pdf") => "application/pdf",
        Some("wasm") => "application/wasm",
        Some("html" | "htm") => "text/html; charset=utf-8",
        Some("json") => "application/json",
        _ => match body.trim_ascii_start().first() {
            Some(b'{' | b'[') => "application/json",
            Some(b'<') => "text/html; charset=utf-8",
            _ if str::from_utf8(body).is_ok() => "text/plain; charset=utf-8",
            _ => "unknown/unknown",
        },
    }
}

pub(crate) async fn route_list(turn: &mut Turn<'_>, _: RouteList) -> Result<Routes> {
    let info = |route: &Route| RouteInfo {
        pattern: route.pattern.text.clone(),
        abort: matches!(route.outcome, Outcome::Abort),
        delay: route.delay.as_millis() as u32,
        hits: route.hits,
        status: if let Outcome::Answer(it) = &route.outcome { Some(it.status) } else { None },
    };
    Ok(Routes { routes: turn.browser.gate.with_routes(|all| all.iter().map(info).collect()) })
}

pub(crate) async fn route_clear(turn: &mut Turn<'_>, call: RouteClear) -> Result<Routes> {
    let is_meant =
        |route: &mut Route| call.pattern.as_ref().is_none_or(|it| *it == route.pattern.text);
    let removed = turn.browser.gate.with_routes(|all| all.extract_if(.., is_meant).count());
    if let Some(pattern) = call.pattern.filter(|_| removed == 0) {
        let message = format!("no route has the pattern {}", quote(&clip(&pattern, 100)));
        return Err(Error::new(Code::NotFound, message).with_hint("Run `route list`."));
    }
    route_list(turn, RouteList {}).await
}
