//! Whether a run ended where it did because the task's site was down or shut it out.

use url::Url;

use super::{claims::Claims, deeds::Deeds, final_page::visible};
use crate::run::{Run, Source};

/// What a site, or the browser in its place, shows when the site is in the way.
const SIGNS: [&str; 12] = [
    "verify you are human",
    "verify that you are human",
    "not a robot",
    "unusual traffic",
    "too many requests",
    "internal server error",
    "bad gateway",
    "gateway timeout",
    "service unavailable",
    "err_connection_",
    "err_name_not_resolved",
    "err_empty_response",
];
/// These are the site's doing only if it never let the agent in.
const REFUSALS: [&str; 2] = ["access denied", "403 forbidden"];
/// A longer page has more to it than such a sign.
const LONGEST_PAGE: usize = 3000;

/// The sign of an outage or a block at the run's end, unless the agent had left the task's site.
pub(super) fn outage(run: &Run, claims: &Claims<'_>) -> Option<String> {
    if claims.final_page_is_scripted || has_left(run) {
        return None;
    }
    let failed = run.recorded.as_ref().and_then(|it| it.load_error.as_deref());
    let is_sites = |error: &&str| {
        ["HTTP 5", "HTTP 429"].iter().any(|it| error.starts_with(it))
            || ["CONNECTION", "TIMED_OUT", "NAME_NOT", "EMPTY_RESPONSE", "UNREACHABLE"]
                .iter()
                .any(|it| error.contains(it))
    };
    if let Some(error) = failed.filter(is_sites) {
        return Some(format!("the last page gave {error}"));
    }
    let Some((_, page)) = run.last(Source::Page) else {
        let error = run.steps.iter().rev().find_map(|step| step.error.as_deref())?;
        return Some(error)
            .filter(|it| it.contains("net::ERR") && is_sites(it))
            .map(|_| "no page could be opened".into());
    };
    let text =
        Some(&page.text).filter(|it| it.len() < LONGEST_PAGE && !claims.final_page_is_own)?;
    let never_got_in =
        run.observations().all(|(_, seen)| seen.source != Source::Page || seen.text == *text);
    let refusals = REFUSALS.into_iter().filter(|_| never_got_in);
    let shown = visible(text, |_, _| false);
    let sign = SIGNS
        .into_iter()
        .chain(refusals)
        .find(|it| shown.contains(it) && claims.entered(it).is_none())?;
    Some(format!("the last page says \"{sign}\""))
}

/// Whether the run ends on another site than the one that it was given, or else first went to.
fn has_left(run: &Run) -> bool {
    let site = |url: &str| {
        let url =
            Url::parse(&if url.contains("://") { url.into() } else { format!("http://{url}") })
                .ok()?;
        Some((url.host_str()?.trim_start_matches("www.").to_owned(), url.port()))
    };
    let urls = run
        .observations()
        .filter(|(_, seen)| seen.source == Source::Url && seen.text.starts_with("http"));
    let mut sites = urls.filter_map(|(_, seen)| site(&seen.text));
    let (first, last) = (sites.next(), sites.next_back());
    let home = run.task.init_url.as_deref().and_then(site).or(first.clone());
    let opened = || run.steps.iter().rev().find_map(|step| site(&Deeds::of(&step.action).opened?));
    last.or(first).or_else(opened).zip(home).is_some_and(|(last, home)| last != home)
}
