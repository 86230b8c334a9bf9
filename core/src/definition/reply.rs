//! What a command gives back.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabhand_base::text::printable;

/// A command's result, as data and as plain output.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reply {
    /// What `--json` prints and the libraries return.
    pub json: Value,
    /// What plain output prints. It holds nothing that a terminal would obey.
    pub text: String,
}

impl Reply {
    pub(crate) fn of(result: &impl Output) -> Self {
        // Results are plain data with string keys, which always serialise.
        Self { json: serde_json::to_value(result).unwrap_or_default(), text: result.text() }
    }

    /// Whether it is the result of a test that didn't pass, for which a program exits with 1.
    #[doc(hidden)]
    pub fn is_failure(json: &Value) -> bool {
        json["passed"] == false
    }

    /// Puts a notice before the plain output, and under `notice`. It also goes into the JSON's
    /// `text` if that `shows_page`: in other results, `text` is a value that was read.
    pub(crate) fn announce(&mut self, notice: &str, shows_page: bool) {
        let earlier = self.json["notice"].as_str().map(str::to_owned);
        let told =
            earlier.as_ref().and_then(|it| self.text.strip_prefix(&format!("notice: {it}\n")));
        let notice = earlier.map_or(notice.to_owned(), |earlier| format!("{notice}; {earlier}"));
        self.text = format!("notice: {notice}\n{}", told.unwrap_or(&self.text));
        if let Some(result) = self.json.as_object_mut() {
            if shows_page && result.contains_key("text") {
                result.insert("text".into(), self.text.as_str().into());
            }
            result.insert("notice".into(), notice.into());
        }
    }
}

/// A result type in the command table.
pub(crate) trait Output: Serialize {
    /// What plain output prints.
    fn text(&self) -> String;
}

/// A value as plain output prints it: text as it is, and anything else as JSON.
pub(crate) fn shown_value(value: &Value) -> String {
    match value {
        Value::String(text) => printable(text),
        other => printable(&other.to_string()),
    }
}
