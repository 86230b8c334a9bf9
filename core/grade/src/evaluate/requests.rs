//! The `request` check.

use percent_encoding::percent_decode_str;
use tabhand_base::text::clip;
use url::{Position, Url};

use super::{claims::Claims, found::Found};
use crate::run::{RequestCheck, Run, SentRequest};

/// What the check looks for, in words.
pub(super) fn subject(check: &RequestCheck) -> String {
    let parts = [
        check.absent.filter(|it| *it).map(|_| "no".to_owned()),
        check.method.as_ref().map(|it| it.to_uppercase()),
        check.url.clone(),
        check.body_contains.as_ref().map(|it| format!("with {it}")),
        check.status.map(|it| it.to_string()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(super) fn check(run: &Run, claims: &Claims<'_>, check: &RequestCheck) -> Found {
    let (wanted, subject) = (check.absent != Some(true), subject(check));
    let requests = run.recorded.iter().flat_map(|it| &it.requests);
    let fitting: Vec<_> = requests.filter(|it| fits_but_for_body(check, it)).collect();
    let has_body = |request: &&&SentRequest| {
        let body = request.body.as_deref().unwrap_or_default();
        check
            .body_contains
            .iter()
            .all(|part| spellings(body).iter().any(|body| body.contains(part)))
    };
    let sent: Vec<_> = fitting.iter().filter(has_body).collect();
    let told =
        |it: &SentRequest| format!("step {} sent {} {}", it.step, it.method, clip(&it.url, 200));
    if let Some(request) = sent.iter().find(|it| !wanted || !claims.is_scripted(it.step)) {
        return Found::decided(wanted, told(request));
    }
    match sent.first() {
        Some(request) => Found::Claimed(format!("{}, by the agent's own script", told(request))),
        None if !run.recorded.as_ref().is_some_and(|it| it.all_requests) => {
            Found::Open("the run doesn't hold all of its requests".to_owned())
        }
        None if fitting.iter().any(|it| it.body_missing == Some(true)) => {
            Found::Open(format!("a request that may be {subject} has a body that wasn't kept"))
        }
        None => {
            Found::decided(!wanted, format!("no page sent {}", subject.trim_start_matches("no ")))
        }
    }
}

fn fits_but_for_body(check: &RequestCheck, request: &SentRequest) -> bool {
    let has_url = |pattern: &String| {
        let Ok(url) = Url::parse(&request.url) else { return false };
        // A pattern may leave out the origin, and the query.
        let start =
            if pattern.starts_with('/') { Position::BeforePath } else { Position::BeforeScheme };
        let parts = [Position::AfterQuery, Position::AfterPath].map(|end| &url[start..end]);
        parts.into_iter().flat_map(spellings).any(|address| matches(pattern, &address))
    };
    check.method.iter().all(|method| method.eq_ignore_ascii_case(&request.method))
        && check.status.is_none_or(|status| request.status == Some(status))
        && check.url.iter().all(has_url)
}

/// As it was sent, and with a form's escapes undone.
fn spellings(sent: &str) -> [String; 2] {
    [sent.to_owned(), percent_decode_str(&sent.replace('+', " ")).decode_utf8_lossy().into_owned()]
}

/// Whether all of `text` fits `pattern`, in which `*` stands for anything.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, (middle, last))) = pattern
        .split_once('*')
        .map(|(first, rest)| (first, rest.rsplit_once('*').unwrap_or(("", rest))))
    else {
        return pattern == text;
    };
    let inner = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner.is_some_and(|inner| {
        middle
            .split('*')
            .try_fold(inner, |rest, part| Some(&rest[rest.find(part)? + part.len()..]))
            .is_some()
    })
}
