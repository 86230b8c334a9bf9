//! The part of a result that says what an action changed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_driver::{event::Event, page::Work};
use tabhand_snapshot::{Change, Snapshot};

use crate::definition::Output;

results! {
    /// What changed since the caller last looked.
    struct Effects {
        /// What plain output prints.
        text: String,
        /// The changes that `text` shows.
        changes: Vec<Change>,
        /// What happened that the tree doesn't show, such as a dialog, a download or a failed request.
        events: Vec<Event>,
        /// How input was delivered.
        via: Via,
        /// False if the page was still at work when the wait for it ended.
        settled: bool,
        /// What was still at work. `wait settled` goes on waiting for it.
        pending: Vec<Work>,
        /// Whether the budget left something out.
        truncated: bool,
        ;
        /// The new document, when there is one. `changes` is then empty.
        snapshot?: Snapshot,
    }
}

impl Output for Effects {
    fn text(&self) -> String {
        self.text.clone()
    }
}

/// How input reached the page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Via {
    /// There was no input.
    #[default]
    None,
    /// Trusted pointer events.
    Mouse,
    /// Trusted touch events.
    Touch,
    /// Trusted wheel events.
    Wheel,
    /// Trusted key events.
    Keyboard,
    /// Trusted text input, as from an input method.
    Text,
    /// The browser itself: its history, its dialogs, its file picker.
    Browser,
    /// A script set the value, so its events are not trusted.
    Script,
}
