//! From what a caller typed to a URL, and which URLs a caller may see.

use tabhand_base::{Code, Error, Result, text};

use crate::options::Caller;

/// Chrome's own limit.
const LONGEST: usize = 2 * 1024 * 1024;

/// The URL that `given` stands for, if the caller may open it. The browser does the parsing.
pub(crate) fn resolve(given: &str, caller: &Caller) -> Result<String> {
    if given.len() > LONGEST {
        return Err(Error::new(
            Code::LimitExceeded,
            format!("a URL may have {LONGEST} bytes at most"),
        ));
    }
    let given = cleaned(given);
    let url = match scheme(&given) {
        Some(scheme) if scheme == "javascript" => {
            return Err(invalid(&given).with_hint("Use `eval` to run a script."));
        }
        Some(_) => given,
        None if given.is_empty() || given.starts_with(['/', '.', '\\', '~']) => {
            return Err(invalid(&given));
        }
        None => {
            let host = given.split(['/', '?', '#']).next().unwrap_or_default();
            if host.contains(' ') {
                return Err(invalid(&given));
            }
            let numeric = host.chars().all(|c| c.is_ascii_digit() || c == '.');
            let local = numeric || !host.contains('.') || host.ends_with(".localhost");
            let has_port = host.contains(':') && !host.ends_with(":443");
            format!("{}://{given}", if local || has_port { "http" } else { "https" })
        }
    };
    permit(&url, caller).map(|()| url)
}

/// Without the characters that browsers ignore, which could hide a scheme from a check.
pub(crate) fn cleaned(given: &str) -> String {
    given.trim_matches(|c: char| c <= ' ').replace(['\t', '\n', '\r'], "")
}

pub(crate) fn invalid(given: &str) -> Error {
    Error::new(
        Code::InvalidInput,
        format!("{} is not a URL that can be opened", text::quote(&text::clip(given, 200))),
    )
    .with_hint(
        "Give an address such as https://example.com, localhost:3000 or file:///path/page.html.",
    )
}

/// Fails if the caller may not open or read the page at `url`.
pub(crate) fn permit(url: &str, caller: &Caller) -> Result<()> {
    if let Some(host) = caller.hosts.refused(url) {
        return Err(caller.hosts.error(&host));
    }
    let blank = url.is_empty() || url.split(['#', '?']).next() == Some("about:blank");
    let scheme = scheme(url.strip_prefix("blob:").unwrap_or(url)).unwrap_or_default();
    if !caller.web_only || blank || matches!(&*scheme, "http" | "https" | "data") {
        return Ok(());
    }
    Err(Error::new(
        Code::Blocked,
        format!("{} is not a web page", text::quote(&text::clip(url, 200))),
    )
    .with_hint("This caller may use only http and https pages."))
}

/// The scheme in lower case. `localhost:3000` has none.
pub(crate) fn scheme(url: &str) -> Option<String> {
    let (scheme, rest) = url.split_once(':')?;
    let port = rest.split(['/', '?', '#']).next().is_some_and(|port| port.parse::<u16>().is_ok());
    let spelled = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    (spelled && !port).then(|| scheme.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_scheme_is_the_likely_one() {
        for (given, url) in [
            ("localhost:8000/basket", "http://localhost:8000/basket"),
            ("127.0.0.1", "http://127.0.0.1"),
            ("[::1]:80/a", "http://[::1]:80/a"),
            (" example.com/a:b ", "https://example.com/a:b"),
            ("example.com:8080", "http://example.com:8080"),
            ("about:blank", "about:blank"),
            ("file:///a b", "file:///a b"),
        ] {
            assert_eq!(resolve(given, &Caller::default()).unwrap(), url);
        }
        for given in ["", "./page.html", "two words", "JavaScript:go()"] {
            assert_eq!(resolve(given, &Caller::default()).unwrap_err().code, Code::InvalidInput);
        }
    }

    #[test]
    fn a_web_only_caller_gets_no_other_scheme_however_spelled() {
        let caller = Caller { web_only: true, ..Caller::default() };
        for given in [
            "file:///x",
            "\u{1} FI\tLE:/x",
            "view-source:file:///x",
            "chrome://version",
            "about:version",
            "blob:file:///x",
        ] {
            assert_eq!(resolve(given, &caller).unwrap_err().code, Code::Blocked, "{given}");
        }
        assert!(resolve("HTTP://a", &caller).is_ok() && resolve("about:blank", &caller).is_ok());
    }
}
