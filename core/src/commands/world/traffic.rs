//! `network show` and `network har`.

use futures_util::future::join_all;
use tabhand_base::pattern::Pattern;
use tabhand_driver::{
    har,
    watch::{Body, Exchange, LOGGED, Request},
};

use crate::commands::{prelude::*, read::logs::caught_up};

/// How many characters of each body are shown, unless the caller says otherwise.
const BODY_BUDGET: usize = 8000;
/// How long the browser gets to give bodies. A frame that has them may be frozen.
const BODY_WAIT: Duration = Duration::from_secs(20);

definitions! {
    /// Show one request and its response, with their headers and bodies.
    struct NetworkShow {
        /// Its number, which `network` lists.
        id: u32,
    }

    /// Save the requests of every tab, frame and worker as a HAR file that only you can read.
    ///
    /// It holds the cookies that servers set. Passwords and secrets are masked.
    struct NetworkHar {
        /// The file.
        path: String,
        /// Save only URLs that hold this text or match this `/regex/`.
        filter: Option<String>,
    }
}

results! {
    /// One request, in full.
    struct RequestDetails {
        /// The request, as `network` lists it.
        request: Request,
        /// Its headers, but for the cookies and credentials that the browser adds.
        request_headers: Vec<Header>,
        /// The response's headers.
        response_headers: Vec<Header>,
        /// Whether a body was cut to the budget.
        truncated: bool,
        ;
        /// The request's body.
        request_body?: String,
        /// The response's body, if it is text.
        response_body?: String,
        /// The response's body in base64, if it is not text and `full` was given.
        base64?: String,
        /// Why a body is not given.
        missing?: String,
    }

    /// An HTTP header.
    struct Header {
        /// Its name.
        name: String,
        /// Its value.
        value: String,
    }

    /// The result of `network har`.
    struct SavedHar {
        /// The file's absolute path.
        saved: String,
        /// How many requests it has.
        entries: usize,
        /// What it lacks. The file's `comment` says the same.
        notes: Vec<String>,
    }
}

impl Output for RequestDetails {
    fn text(&self) -> String {
        let Request { method, url, status, error, .. } = &self.request;
        let headers = |all: &[Header]| {
            all.iter().map(|it| one_line(&format!("  {}: {}", it.name, it.value))).collect()
        };
        let body =
            |body: &Option<String>| body.iter().map(|it| format!("body {}", quote(it))).collect();
        let outcome = error.clone().or(status.map(|it| it.to_string())).unwrap_or("pending".into());
        let parts: [Vec<String>; 8] = [
            vec![one_line(&format!("{method} {url}"))],
            headers(&self.request_headers),
            body(&self.request_body),
            vec![one_line(&format!("response {outcome}"))],
            headers(&self.response_headers),
            body(&self.response_body),
            self.missing.iter().map(|why| format!("no body: {why}")).collect(),
            self.truncated.then(|| "… a body was cut: use --full".to_owned()).into_iter().collect(),
        ];
        parts.concat().join("\n")
    }
}

impl Output for SavedHar {
    fn text(&self) -> String {
        let first = format!("saved {} requests to {}", self.entries, one_line(&self.saved));
        self.notes.iter().fold(first, |text, note| text + "\n" + &one_line(note))
    }
}

/// The logged requests that are `wanted`, with their responses' bodies, masked.
async fn gather(
    turn: &mut Turn<'_>,
    wanted: impl Fn(&Exchange) -> bool,
) -> Result<Vec<(Exchange, Body)>> {
    let link = caught_up(turn).await?;
    let mut exchanges: Vec<_> =
        link.watch.with(|state| state.exchanges.all().filter(|it| wanted(it)).cloned().collect());
    let bodies = exchanges.iter().map(|it| link.within(BODY_WAIT, it.body(&link.connection)));
    let late = || Body::Missing("the browser didn't give it in time");
    let mut bodies: Vec<_> =
        join_all(bodies).await.into_iter().map(|it| it.unwrap_or_else(late)).collect();
    let credentials: Vec<_> = turn.browser.options.world.credentials().collect();
    link.watch.with(|state| {
        for exchange in &mut exchanges {
            exchange.request_headers.retain(|(_, value)| !credentials.contains(&&**value));
            exchange.mask(&state.secrets);
        }
        bodies.iter_mut().for_each(|body| body.mask(&state.secrets));
    });
    Ok(exchanges.into_iter().zip(bodies).collect())
}

pub(crate) async fn network_show(turn: &mut Turn<'_>, call: NetworkShow) -> Result<RequestDetails> {
    let found = gather(turn, |it| it.request.id == Some(call.id)).await?.pop();
    let (exchange, body) = found.ok_or_else(|| {
        Error::new(Code::NotFound, format!("no request has the id {}", call.id))
            .with_hint(format!("Run `network`. The latest {LOGGED} requests are kept."))
    })?;
    let budget = turn.limits.budget_or(BODY_BUDGET);
    let listed =
        |all: Vec<_>| all.into_iter().map(|(name, value)| Header { name, value }).collect();
    let mut details = RequestDetails {
        request: exchange.request,
        request_headers: listed(exchange.request_headers),
        response_headers: listed(exchange.response_headers),
        request_body: exchange.request_body,
        missing: exchange.is_body_lost.then(|| LOST_REQUEST_BODY.to_owned()),
        ..RequestDetails::default()
    };
    match body {
        Body::None => {}
        Body::Text(text) => details.response_body = Some(text),
        Body::Base64(text) if budget == usize::MAX => details.base64 = Some(text),
        Body::Base64(_) => details.missing = Some("it is not text; --full --json gives it".into()),
        Body::Missing(why) => details.missing = Some(why.to_owned()),
    }
    for body in details.request_body.iter_mut().chain(&mut details.response_body) {
        details.truncated |= body.chars().nth(budget).is_some();
        *body = clip(body, budget);
    }
    Ok(details)
}

const LOST_REQUEST_BODY: &str = "the request's is a file, or is over 256 KiB";

pub(crate) async fn network_har(turn: &mut Turn<'_>, call: NetworkHar) -> Result<SavedHar> {
    let files = turn.files()?;
    let filter = call.filter.as_deref().map(Pattern::parse).transpose()?;
    let is_wanted = |it: &Exchange| {
        it.url.starts_with("http")
            && filter.as_ref().is_none_or(|only| only.matches(&it.request.url))
    };
    let all = gather(turn, is_wanted).await?;
    let mut notes = Vec::new();
    let left_out = turn.browser.watch.with(|state| state.exchanges.left_out);
    if left_out > 0 {
        notes.push(format!(
            "{left_out} requests are left out: only the latest {LOGGED} are kept, and none while \
             `network off`"
        ));
    }
    notes.extend(call.filter.map(|it| format!("only URLs that match {} are here", quote(&it))));
    let lacking = all.iter().filter_map(|(exchange, body)| match body {
        Body::Missing(why) => Some((exchange, *why)),
        _ => exchange.is_body_lost.then_some((exchange, LOST_REQUEST_BODY)),
    });
    let lacking: Vec<_> = lacking.collect();
    if let Some((first, why)) = lacking.first() {
        let (count, first) = (lacking.len(), first.request.brief(""));
        notes.push(format!("{count} of the requests lack a body, such as {first}: {why}"));
    }
    let entries = all.iter().map(|(exchange, body)| har::entry(exchange, body)).collect();
    // It is plain data with string keys, which always serialises.
    let bytes = serde_json::to_vec_pretty(&har::file(entries, &notes)).unwrap_or_default();
    Ok(SavedHar {
        saved: files.write_private(&call.path, &bytes).await?,
        entries: all.len(),
        notes,
    })
}
