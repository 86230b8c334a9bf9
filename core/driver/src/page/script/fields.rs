//! The arguments and replies of working with form controls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tabhand_snapshot::dom::Handle;

use super::{Arrival, Point};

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
#[serde(rename_all = "camelCase")]
pub struct Focus {
    pub id: u32,
    pub readonly: bool,
    /// Whether it is a button, a link or the like, where text does nothing or a space presses it.
    pub wordless: bool,
    pub secret: bool,
    /// How many more characters fit, if it has a `maxlength`.
    pub room: Option<usize>,
    /// Whether it is one of a row of small boxes, as for a one-time code.
    pub part_of_code: bool,
    /// The document that `id` belongs to. The caller fills it in.
    #[serde(skip)]
    pub document: u32,
}

impl Focus {
    pub fn handle(&self) -> Handle {
        Handle { document: self.document, element: self.id }
    }
}

/// What a field is wanted for.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FieldPlan {
    /// The value to fill it with, if it isn't for keys.
    pub value: Option<String>,
    pub caret: CaretPlacement,
    /// Whether to let a frame pass once it has the focus.
    pub after_frame: bool,
}

/// A field that can take input, and that has been offered the focus.
#[derive(Deserialize, JsonSchema)]
pub struct PreparedField {
    pub id: u32,
    pub secret: bool,
    pub kind: FieldKind,
    /// Whether it took the focus.
    pub focused: bool,
    /// The focused element, if the document is listening for keys there.
    pub focus: Option<Focus>,
}

/// The keys that are to follow those just typed.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MoreKeys {
    /// The field that they are for.
    pub id: u32,
    /// Whether the field gets time to pass the focus on first.
    pub may_advance: bool,
    /// Given if they may come all at once: the most milliseconds that the page may spend on one.
    pub longest_key: Option<f64>,
}

/// What has become of the keys just typed.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TypedKeys {
    pub arrival: Arrival,
    /// How many characters at their end were kept from the page.
    pub held_back: usize,
    /// The field, if it has kept the focus. The document is then listening for the next keys.
    pub focus: Option<Focus>,
    /// Whether the next keys may come all at once.
    pub guarded: bool,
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
    /// Left out for a password, and for an editor that draws only part of its text.
    pub value: Option<String>,
    /// Whether it is the value that was wanted.
    pub same: bool,
}

/// An `<input type=file>`.
#[derive(Deserialize, JsonSchema)]
pub struct FileInput {
    pub id: u32,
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

/// How a field takes its value.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    Text,
    /// An input that takes no text, such as a date.
    Picker,
    /// A range input, or a slider or spin button that is no text field.
    Slider,
    /// The unseen input of an editor that draws its text itself.
    Editor,
}

/// A control that holds a number and takes no text.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct Slider {
    pub now: f64,
    /// Whether it is an `<input type=range>`.
    pub native: bool,
    pub vertical: bool,
    /// Whether its number grows to the left or downwards.
    pub reversed: bool,
    /// Where the pointer can take hold of it.
    pub thumb: Option<Point>,
}

/// A range input that has been put one step away from its goal.
#[derive(Deserialize, JsonSchema)]
pub struct RangePreset {
    /// The nearest number to the wanted one that it can hold.
    pub goal: f64,
    pub now: f64,
}

/// A control that may open a list of options.
#[derive(Deserialize, JsonSchema)]
pub struct ComboBox {
    pub expanded: bool,
    /// Whether it, or the field in it, says that it has a list.
    pub suggests: bool,
    pub filter: Option<ListFilter>,
    /// Its list's rows, if the ones that are drawn have no role.
    pub rows: Option<Vec<SelectOption>>,
}

/// The text field of a combo box.
#[derive(Deserialize, JsonSchema)]
pub struct ListFilter {
    pub id: u32,
    pub text: String,
}
