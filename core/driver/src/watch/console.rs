//! A tab's recent console messages and uncaught errors.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabhand_base::{choices, text::clip};

use super::secrets::Secrets;
use crate::cdp::{self, Event};

const KEPT: usize = 1000;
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
}

impl Console {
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
                (Level::Error, format!("Uncaught {}", cdp::thrown(details)))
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
