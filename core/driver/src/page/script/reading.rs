//! The arguments and replies of questions about the page.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Rectangle;

/// What the script can tell about changes without looking up any style.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChangeCheck {
    /// Whether content and controls are as the last read found them.
    pub as_read: bool,
    /// How many mutations and scrolls the document has had.
    pub count: u64,
}

/// What a selector is written in.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum QueryLanguage {
    Css,
    Xpath,
}

/// What a selector matched.
#[derive(Deserialize, JsonSchema)]
pub struct QueryResult {
    /// How many elements, which may be more than `ids` lists.
    pub count: usize,
    pub ids: Vec<u32>,
    /// The browser's complaint, if the selector is not valid.
    pub malformed: Option<String>,
}

/// An element's state and box.
#[derive(Deserialize, JsonSchema)]
pub struct Inspection {
    pub visible: bool,
    pub enabled: bool,
    /// Left out unless it stands for a checkbox, a radio button or a switch.
    pub checked: Option<bool>,
    /// Whether it is neither on nor off, whatever `checked` says.
    pub mixed: bool,
    pub radio: bool,
    /// Left out unless it stands for a field.
    pub value: Option<String>,
    pub r#box: Rectangle,
}
