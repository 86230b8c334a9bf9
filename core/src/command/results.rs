//! The results of page commands. Where the `browse` CLI has the command, its keys are here too.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabhand_base::text::{one_line, printable, quote};
use tabhand_driver::{
    event::Event,
    watch::{Message, Request},
};
use tabhand_snapshot::{Change, Snapshot};

use super::Output;

/// Gives results their derives. Keys after the `;` are left out when they have no value, and
/// `: Effects` adds the keys that every action has.
macro_rules! results {
    ($(
        $(#[$meta:meta])* struct $name:ident $(: $effects:ident)? {
            $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
            $(; $($(#[$optional_meta:meta])* $optional:ident?: $optional_type:ty,)*)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "camelCase")]
        pub(crate) struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            $($(
                $(#[$optional_meta])*
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $optional: Option<$optional_type>,
            )*)?
            $(#[serde(flatten, skip_deserializing)] pub effects: $effects,)?
        }

        $(impl Output for $name {
            fn text(&self) -> String {
                $effects::text(&self.effects)
            }
        })?
    )*};
}

results! {
    /// What changed since the caller last looked.
    struct Effects {
        /// What plain output prints.
        text: String,
        /// The changes that `text` shows.
        changes: Vec<Change>,
        /// Dialogs, tabs, downloads and navigations.
        events: Vec<Event>,
        /// How input was delivered.
        via: Via,
        /// False if the page was still loading or changing when the wait for it ended.
        settled: bool,
        /// Whether the budget left something out.
        truncated: bool,
        ;
        /// The new document, when there is one. `changes` is then empty.
        snapshot?: Snapshot,
    }

    /// The page after a navigation.
    struct Navigated: Effects {
        /// Its address.
        url: String,
        /// Its title.
        title: String,
        /// How the browser was obtained.
        mode: String,
        /// The session's name.
        session: String,
        /// Every tab.
        pages: Vec<TabInfo>,
        /// The current tab's target id.
        selected_target_id: String,
        ;
        /// The HTTP status of its document.
        status?: u16,
    }

    /// One tab.
    struct TabInfo {
        /// Its place in the list, from 0.
        index: usize,
        /// Its id, which lasts as long as the tab.
        target_id: String,
        /// Its title.
        title: String,
        /// Its address.
        url: String,
        /// Whether it is the current tab.
        active: bool,
    }

    /// The browser's tabs.
    struct Tabs {
        /// Every tab, oldest first.
        tabs: Vec<TabInfo>,
    }

    /// The result of `tab new`.
    struct TabOpened: Effects {
        #[serde(flatten)]
        tab: TabInfo,
    }

    /// The result of `tab switch`.
    struct TabSwitched: Effects {
        /// Always true.
        switched: bool,
        #[serde(flatten)]
        tab: TabInfo,
    }

    /// The result of `tab close`.
    struct TabClosed: Effects {
        /// Always true.
        closed: bool,
        /// The place that the tab had.
        index: usize,
        /// The tab's id.
        target_id: String,
        /// The id of the tab that is current now.
        selected_target_id: String,
    }

    /// The result of `viewport`.
    struct Resized: Effects {
        /// The new size.
        viewport: Size,
    }

    /// A size in CSS pixels.
    struct Size {
        /// Width.
        width: u32,
        /// Height.
        height: u32,
    }

    /// What `get` or `is` read: only the keys that were asked for.
    struct Got {
        ;
        /// The page's address.
        url?: String,
        /// The page's title.
        title?: String,
        /// The visible text.
        text?: String,
        /// The inner HTML.
        html?: String,
        /// The field's value; a password's is masked.
        value?: String,
        /// The content as Markdown.
        markdown?: String,
        /// How many elements match.
        count?: usize,
        /// The middle of the box, in CSS pixels from the viewport's left.
        x?: i64,
        /// The middle of the box, in CSS pixels from the viewport's top.
        y?: i64,
        /// The box's left edge.
        left?: i64,
        /// The box's top edge.
        top?: i64,
        /// The box's width.
        width?: i64,
        /// The box's height.
        height?: i64,
        /// Whether the element is visible.
        visible?: bool,
        /// Whether the element is checked.
        checked?: bool,
        /// Whether the element is enabled.
        enabled?: bool,
    }

    /// The result of `eval`.
    struct Evaluated {
        ;
        /// The script's value; absent for `undefined`.
        result?: Value,
        /// The dialog that the script opened. It has no value until that is answered.
        events?: Vec<Event>,
    }

    /// A screenshot.
    struct Picture {
        /// `image/png` or `image/jpeg`.
        mime_type: String,
        ;
        /// The file that was written, as it was named.
        saved?: String,
        /// The picture, when no file was written.
        base64?: String,
        /// With `annotate`, the refs that were drawn.
        annotations?: Vec<Annotation>,
    }

    /// A ref on a screenshot. Its box is in CSS pixels from the picture's top left corner.
    struct Annotation {
        /// Such as `@e2`.
        r#ref: String,
        /// Its line in a snapshot, shortened.
        text: String,
        /// Its left edge.
        x: f64,
        /// Its top edge.
        y: f64,
        /// Its width.
        width: f64,
        /// Its height.
        height: f64,
    }

    /// The result of `wait`.
    struct Waited: Effects {
        /// Always true.
        waited: bool,
    }

    /// Console output.
    struct Messages {
        /// The messages, oldest first.
        messages: Vec<Message>,
        /// How many earlier ones were left out.
        omitted: usize,
    }

    /// Network activity.
    struct Requests {
        /// The requests, oldest first.
        requests: Vec<Request>,
        /// How many earlier ones were left out.
        omitted: usize,
        /// Whether requests are being listed.
        enabled: bool,
        /// Whether the list was emptied.
        cleared: bool,
    }

    /// The result of a click.
    struct Clicked: Effects {
        /// Always true.
        clicked: bool,
        ;
        /// The XPath of the element under the pointer.
        xpath?: String,
    }

    /// The result of a hover.
    struct Hovered: Effects {
        /// Always true.
        hovered: bool,
        ;
        /// The XPath of the element under the pointer.
        xpath?: String,
    }

    /// The result of `fill`.
    struct Filled: Effects {
        /// Always true.
        filled: bool,
        /// Whether Enter was pressed.
        pressed_enter: bool,
        ;
        /// What the field really holds. Absent for a password.
        value?: String,
    }

    /// The result of `type`.
    struct Typed: Effects {
        /// Always true.
        typed: bool,
    }

    /// The result of `press`.
    struct Pressed: Effects {
        /// The key, as it was named.
        pressed: String,
    }

    /// The result of `select`.
    struct Selected: Effects {
        /// The values of the chosen options.
        selected: Vec<String>,
    }

    /// The result of `check` or `uncheck`.
    struct Checked: Effects {
        /// The control's state now.
        checked: bool,
    }

    /// The result of `upload`.
    struct Uploaded: Effects {
        /// Always true.
        uploaded: bool,
        /// The files, as they were named.
        files: Vec<String>,
    }

    /// The result of a scroll.
    struct Scrolled: Effects {
        /// Whether anything moved.
        scrolled: bool,
        /// Pixels moved to the right.
        delta_x: i64,
        /// Pixels moved down.
        delta_y: i64,
        /// Whether it can go no further that way.
        at_end: bool,
        ;
        /// The XPath of the element under the pointer.
        xpath?: String,
    }

    /// The result of a drag.
    struct Dragged: Effects {
        /// Always true.
        dragged: bool,
        ;
        /// The XPath of the element at the start.
        from_xpath?: String,
        /// The XPath of the element at the end.
        to_xpath?: String,
    }

    /// The result of `batch`.
    struct Batched {
        /// What plain output prints.
        text: String,
        /// Each step's result.
        results: Vec<Value>,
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

impl Output for Effects {
    fn text(&self) -> String {
        self.text.clone()
    }
}

impl Output for Snapshot {
    fn text(&self) -> String {
        self.text.clone()
    }
}

impl Output for Batched {
    fn text(&self) -> String {
        self.text.clone()
    }
}

impl Output for Tabs {
    fn text(&self) -> String {
        let line = |tab: &TabInfo| {
            let mark = if tab.active { '*' } else { ' ' };
            format!("{mark} {} {} {}", tab.index, quote(&tab.title), one_line(&tab.url))
        };
        self.tabs.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

impl Output for Got {
    fn text(&self) -> String {
        let Value::Object(keys) = serde_json::to_value(self).unwrap_or_default() else {
            return String::new();
        };
        match keys.values().next() {
            Some(value) if keys.len() == 1 => plain(value),
            _ => keys
                .iter()
                .map(|(key, value)| format!("{key}={value}"))
                .collect::<Vec<_>>()
                .join(" "),
        }
    }
}

impl Output for Evaluated {
    fn text(&self) -> String {
        match (&self.events, &self.result) {
            (Some(events), _) => events.iter().map(Event::line).collect::<Vec<_>>().join("\n"),
            (None, Some(value)) => plain(value),
            (None, None) => "undefined".to_owned(),
        }
    }
}

impl Output for Picture {
    fn text(&self) -> String {
        let Some(saved) = &self.saved else { return self.base64.clone().unwrap_or_default() };
        self.annotations.iter().flatten().fold(one_line(saved), |all, it| all + "\n" + &it.text)
    }
}

impl Output for Messages {
    fn text(&self) -> String {
        let line = |m: &Message| format!("{:?} ", m.level).to_lowercase() + &quote(&m.text);
        listing(self.messages.iter().map(line), self.omitted, "no messages")
    }
}

impl Output for Requests {
    fn text(&self) -> String {
        let line = |request: &Request| {
            let outcome = request.error.clone().or(request.status.map(|status| status.to_string()));
            let outcome = outcome.as_deref().unwrap_or("pending");
            one_line(&format!("{} {} {outcome}", request.method, request.url))
        };
        let empty = if self.enabled { "no requests" } else { "listing is off" };
        listing(self.requests.iter().map(line), self.omitted, empty)
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => printable(text),
        other => printable(&other.to_string()),
    }
}

fn listing(lines: impl Iterator<Item = String>, omitted: usize, empty: &str) -> String {
    let earlier = (omitted > 0).then(|| format!("… {omitted} earlier: raise --limit"));
    let lines: Vec<_> = earlier.into_iter().chain(lines).collect();
    if lines.is_empty() { empty.to_owned() } else { lines.join("\n") }
}
