//! Avoids the browser's own prompts, which only a person could answer and which block all input
//! to their tab, and keeps a line about each for the next result.

use serde::Deserialize;
use tabhand_base::{
    lock::Lock,
    text::{clip, one_line},
};

use crate::{cdp::Event, watch::Watch};

/// The schemes that the browser opens itself, besides those that start with `chrome`. They mirror
/// the page script's `other-applications.ts`.
const OWN_SCHEMES: &str =
    "http https ws wss file about blob data javascript filesystem view-source devtools";
/// A page chooses how many it raises, so one result names no more than this.
const MOST_LINES: usize = 5;

#[derive(Default)]
pub(crate) struct Prompts(Lock<Vec<String>>);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Params {
    r#type: String,
    url: String,
    request: Request,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    url: String,
}

impl Prompts {
    pub fn avoid(&self, watch: &Watch, event: &Event) {
        let params = || event.params::<Params>().unwrap_or_default();
        match event.method {
            // The first is all that the browser says of a navigation that the page script cancels.
            "Page.frameScheduledNavigation" | "Page.windowOpen" => {
                self.note_address(watch, event, &params().url)
            }
            "Network.requestWillBeSent" => match params() {
                Params { r#type, request, .. } if r#type == "Document" => {
                    self.note_address(watch, event, &request.url)
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn note_address(&self, watch: &Watch, event: &Event, url: &str) {
        let Ok(parsed) = url::Url::parse(url) else { return };
        let scheme = parsed.scheme();
        if scheme.starts_with("chrome") || OWN_SCHEMES.split(' ').any(|own| own == scheme) {
            return;
        }
        let url =
            watch.with(|state| state.follows(event.session).then(|| state.secrets.mask_url(url)));
        if let Some(url) = url {
            let url = one_line(&clip(&url, 300));
            self.note(format!("refused to open {url}: it needs another application"));
        }
    }

    pub fn note(&self, line: String) {
        self.0.with(|lines| {
            if lines.len() < MOST_LINES && !lines.contains(&line) {
                lines.push(line);
            }
        });
    }

    pub fn take(&self) -> Vec<String> {
        self.0.with(std::mem::take)
    }
}
