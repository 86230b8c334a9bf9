//! The arguments and replies of working with form controls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_snapshot::dom::Handle;

/// What to select in a field that is given focus.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CaretPlacement {
    /// Everything, so that typing replaces it.
    All,
    /// The end, unless the field already has focus.
    End,
    /// Whatever is selected now.
    Keep,
}

/// The focused element, and what typing would do there.
#[derive(Deserialize, JsonSchema)]
pub struct Focus {
    pub id: u32,
    pub readonly: bool,
    /// Whether it is a button, a link or the like, where text does nothing or a space presses it.
    pub wordless: bool,
    pub secret: bool,
    /// Whether it has a `maxlength`.
    pub limited: bool,
    /// The document that `id` belongs to. The caller fills it in.
    #[serde(skip)]
    pub document: u32,
}

impl Focus {
    pub fn handle(&self) -> Handle {
        Handle { document: self.document, element: self.id }
    }
}

/// Why a field can't be filled. `type` is an input's type, or another element's tag.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "problem", rename_all = "lowercase")]
pub enum FillProblem {
    Readonly,
    Unfillable { r#type: String },
    Malformed { r#type: String, example: String },
}

/// What a field holds.
#[derive(Deserialize, JsonSchema)]
pub struct FieldValue {
    /// Left out for a password.
    pub value: Option<String>,
    /// Whether it is the value that was wanted.
    pub same: bool,
}

/// An `<input type=file>`.
#[derive(Deserialize, JsonSchema)]
pub struct FileInput {
    pub id: u32,
    pub multiple: bool,
    pub disabled: bool,
}

/// A native `<select>`.
#[derive(Deserialize, JsonSchema)]
pub struct SelectState {
    pub id: u32,
    pub multiple: bool,
    /// Whether it is a drop-down rather than a list box.
    pub dropdown: bool,
    /// Whether the browser runs on macOS, where other keys work it.
    pub mac: bool,
    pub options: Vec<SelectOption>,
}

/// One option of a `<select>`, or of a control that imitates one.
#[derive(Clone, Deserialize, JsonSchema)]
pub struct SelectOption {
    pub id: u32,
    pub value: String,
    pub label: String,
    pub disabled: bool,
    pub selected: bool,
}
