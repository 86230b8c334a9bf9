//! Gives a code to `browse`'s failures, which are only text.

use tabhand_base::{Code, Error, ports::Finished, text};

/// oclif's exit status for an argv that it can't read.
const USAGE_STATUS: i32 = 2;

/// Text that marks a kind of failure. The marker nearest to the start wins, because a message may
/// go on to quote a selector or a page.
const MARKERS: [(&str, Code); 24] = [
    ("Unknown ref ", Code::StaleRef),
    ("Could not find an element", Code::NotFound),
    ("does not resolve in the current page", Code::NotFound),
    ("Tab index ", Code::NotFound),
    ("Tab targetId ", Code::NotFound),
    ("No Chrome or Chromium found", Code::NotFound),
    ("No debuggable local browser", Code::NotFound),
    ("Element not visible", Code::NotActionable),
    ("Could not compute box model", Code::NotActionable),
    ("Target is not an <input", Code::NotActionable),
    ("waitForSelector: Timeout", Code::Timeout),
    ("timed out after", Code::Timeout),
    ("Timed out waiting", Code::Timeout),
    ("Cannot navigate to invalid URL", Code::InvalidInput),
    ("net::ERR_", Code::NavigationFailed),
    ("No active page", Code::BrowserGone),
    ("No active tab", Code::BrowserGone),
    ("No Page found", Code::BrowserGone),
    ("CDP connection closed", Code::BrowserGone),
    ("Driver daemon ", Code::BrowserGone),
    ("failed to initialize", Code::BrowserGone),
    ("Connection timeout", Code::BrowserGone),
    ("ECONNREFUSED", Code::BrowserGone),
    ("ECONNRESET", Code::BrowserGone),
];

/// The error for a run of `command` that did not succeed.
pub(super) fn explain(command: &str, finished: &Finished) -> Error {
    let said = summary(&finished.stderr);
    let marked = MARKERS.iter().filter_map(|(marker, code)| Some((said.find(marker)?, *code)));
    let code = match (finished.status, marked.min_by_key(|(at, _)| *at)) {
        (None, _) => return Error::new(Code::BrowserGone, format!("browse {command} was killed")),
        (Some(USAGE_STATUS), _) => return drifted(&format!("browse {command}: {said}")),
        _ if command == "eval" && said.starts_with("StagehandEvalError") => Code::ScriptError,
        (_, Some((_, code))) => code,
        (_, None) => Code::InvalidInput,
    };
    let error = Error::new(code, format!("browse {command}: {said}"));
    match code {
        Code::Timeout => error.with_hint("Check the page, or allow longer with `timeout`."),
        Code::NotFound if said.starts_with("Tab ") => error.with_hint("Run `tab list`."),
        Code::NotFound if said.starts_with("No ") => error.with_hint("Run `browse doctor`."),
        _ => error,
    }
}

/// The error for a `browse` that doesn't behave as the one in its contract.
pub(super) fn drifted(message: &str) -> Error {
    Error::new(Code::ContractDrift, message)
        .with_hint("This back end is made for browse 0.9.3: `npm install browse@0.9.3`.")
}

pub(super) fn quoted(text: &str) -> String {
    text::quote(&text::clip(text, 200))
}

/// Standard error on one line.
fn summary(stderr: &str) -> String {
    // A bad number gives its validator's raw list of issues.
    let issues = serde_json::from_str::<Vec<serde_json::Value>>(stderr).unwrap_or_default();
    let said =
        match issues.first().map(|issue| (issue["path"][0].as_str(), issue["message"].as_str())) {
            Some((Some(name), Some(message))) => format!("{name}: {message}"),
            _ => {
                let before_usage = stderr.split("\nUSAGE").next().unwrap_or_default();
                let words = before_usage.split_whitespace().filter(|word| *word != "›");
                words.collect::<Vec<_>>().join(" ")
            }
        };
    if said.is_empty() {
        "it failed without a word".to_owned()
    } else {
        text::one_line(&text::clip(&said, 600))
    }
}
