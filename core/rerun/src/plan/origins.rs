//! Moving a run to another origin.

use serde_json::Value;
use tabhand_base::{Code, Error, Result};
use url::{Position, Url};

use crate::outline::brief;

/// Replaces origins in every text of a journal's lines. Each of `given` is `OLD=NEW`.
pub(super) fn replace(lines: &mut [Value], given: &[String]) -> Result<()> {
    let used = used(lines);
    let mut pairs = Vec::new();
    for pair in given {
        let invalid = |why: String| {
            let hint = format!("Give OLD=NEW, where the run's origins are: {}.", used.join(", "));
            Error::new(Code::Usage, format!("the origin {}: {why}", brief(pair))).with_hint(hint)
        };
        let (old, new) = pair.split_once('=').ok_or_else(|| invalid("it has no `=`".to_owned()))?;
        // With a mistake here, the rerun would go to the site that it was meant to leave alone.
        let is_meant =
            |it: &&String| origin(old, it.split(':').next().unwrap_or("http")).as_ref() == Some(it);
        let old = used
            .iter()
            .find(is_meant)
            .ok_or_else(|| invalid(format!("the run never was at {}", brief(old))))?;
        let (scheme, old_host) = old.split_once("://").unwrap_or_default();
        let new =
            origin(new, scheme).ok_or_else(|| invalid(format!("{} is no origin", brief(new))))?;
        pairs.push((old.clone(), new.clone(), true));
        pairs.push((old_host.to_owned(), new, false));
    }
    lines.iter_mut().filter(|_| !pairs.is_empty()).for_each(|line| rewrite(line, "", &pairs));
    Ok(())
}

/// A bare origin, with `scheme` if it has none.
fn origin(given: &str, scheme: &str) -> Option<String> {
    let whole =
        if given.contains("://") { given.to_owned() } else { format!("{scheme}://{given}") };
    let url = Url::parse(whole.trim()).ok().filter(|url| &url[Position::BeforePath..] == "/")?;
    url.scheme().starts_with("http").then(|| url.origin().ascii_serialization())
}

/// The origins of the run's pages and of the addresses that it opened.
fn used(lines: &[Value]) -> Vec<String> {
    let urls = lines
        .iter()
        .flat_map(|it| [&it["params"]["url"], &it["page"]["url"], &it["task"]["initUrl"]]);
    let urls = urls.filter_map(|url| Url::parse(url.as_str()?).ok());
    let mut origins: Vec<_> = urls
        .filter(|url| url.origin().is_tuple())
        .map(|url| url.origin().ascii_serialization())
        .collect();
    origins.sort();
    origins.dedup();
    origins
}

/// Each pair has the old spelling, the new origin, and whether that spelling has its scheme.
fn rewrite(value: &mut Value, key: &str, pairs: &[(String, String, bool)]) {
    match value {
        Value::String(text) => *text = rewritten(text, key == "url", pairs),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite(item, key, pairs)),
        Value::Object(keys) => keys.iter_mut().for_each(|(key, value)| rewrite(value, key, pairs)),
        _ => {}
    }
}

/// All pairs are applied in one pass, so that none undoes another.
fn rewritten(text: &str, is_address: bool, pairs: &[(String, String, bool)]) -> String {
    let is_part = |c: char| c.is_alphanumeric() || c == '-';
    let goes_on = |rest: &str| rest.strip_prefix(['.', ':']).unwrap_or(rest).starts_with(is_part);
    let mut found: Vec<_> = pairs
        .iter()
        .flat_map(|pair| text.match_indices(&pair.0).map(move |(at, _)| (at, pair)))
        .filter(|(at, (old, ..))| {
            !text[..*at].ends_with(|c| is_part(c) || c == '.') && !goes_on(&text[at + old.len()..])
        })
        .collect();
    found.sort_by_key(|(at, _)| *at);
    let (mut rewritten, mut done) = (String::new(), 0);
    for (at, (old, new, has_scheme)) in found {
        let new_host = new.split_once("://").map_or(&**new, |it| it.1);
        let new = match (*has_scheme || is_address && at == 0, is_address || old.contains(':')) {
            _ if at < done => continue,
            (true, _) => new,
            (false, true) => new_host,
            // A bare host may be a page's own word, as in a mail address.
            (false, false) => continue,
        };
        rewritten.extend([&text[done..at], new]);
        done = at + old.len();
    }
    rewritten + &text[done..]
}
