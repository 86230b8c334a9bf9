//! A tab's recent console messages and uncaught errors.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabhand_base::{choices, text::clip};

use super::secrets::Secrets;
use crate::cdp::{self, Event};

const KEPT: usize = 1000;
const ERRORS_KEPT: usize = 20;
const LONGEST: usize = 2000;

choices! {
    #[derive(PartialOrd, Ord)]
    enum Level { Debug, Log, Warning, Error }
}

/// One console message or uncaught error.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ConsoleMessage")]
pub struct Message {
    /// How serious it is.
    pub level: Level,
    /// What it says.
    pub text: String,
}

#[derive(Default)]
pub struct Console {
    pub messages: VecDeque<Message>,
    /// How many errors nothing has caught.
    pub errors_thrown: u64,
    /// The last of those, each with its number, until a result has been made.
    errors: VecDeque<(u64, String)>,
    /// The errors that the page has thrown with no action under way.
    unprompted: VecDeque<String>,
}

impl Console {
    /// The errors after number `thrown`, each once, without those that the page throws by itself.
    pub fn take_errors(&mut self, thrown: u64) -> Vec<String> {
        let mut errors = Vec::new();
        for (number, error) in self.errors.drain(..) {
            if self.unprompted.contains(&error) || errors.contains(&error) {
                continue;
            }
            if number > thrown {
                errors.push(error);
            } else {
                self.unprompted.truncate(ERRORS_KEPT);
                self.unprompted.push_front(error);
            }
        }
        errors
    }

    pub(super) fn take(&mut self, event: &Event, secrets: &Secrets) -> Option<()> {
        let (level, text) = match event.method {
            "Runtime.consoleAPICalled" => {
                let call: Value = event.params()?;
                let level = match call["type"].as_str()? {
                    "error" | "assert" => Level::Error,
                    "warning" => Level::Warning,
                    "debug" | "trace" => Level::Debug,
                    _ => Level::Log,
                };
                (
                    level,
                    call["args"].as_array()?.iter().map(cdp::show).collect::<Vec<_>>().join(" "),
                )
            }
            "Runtime.exceptionThrown" => {
                let details = &event.params::<Value>()?["exceptionDetails"];
                let error = format!("Uncaught {}", cdp::thrown(details));
                self.errors_thrown += 1;
                self.errors.drain(..self.errors.len().saturating_sub(ERRORS_KEPT));
                self.errors
                    .push_back((self.errors_thrown, clip(&secrets.mask(error.clone()), 300)));
                (Level::Error, error)
            }
            _ => return None,
        };
        if self.messages.len() == KEPT {
            self.messages.pop_front();
        }
        self.messages.push_back(Message { level, text: clip(&secrets.mask(text), LONGEST) });
        Some(())
    }
}
