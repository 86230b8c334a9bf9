//! Every message: its name in the script, its arguments and its reply.

use schemars::SchemaGenerator;
use serde_json::{Value, json};
use tabhand_snapshot::dom::Update;

use super::{
    Call, ElementMessage, Message, RemoteObject, Signature, effects::*, fields::*, geometry::*,
    messages, pointer::*, reading::*,
};

messages! {
    about_the_document {
        /// An `Update`, as JSON text, with what differs from read number `received`. `listeners`
        /// answers what the last `Appearance` asked.
        "read" read(received: u32, refs: &[(u32, u32)], listeners: &[(u32, u8)]) -> String;
        /// Whether a read would find anything new since read number `received`.
        "checkForChanges" check_for_changes(received: u32) -> ChangeCheck;
        /// The element `only`, or else the visible frame elements, each after its id.
        "frameElements" frame_elements(only: Option<u32>) -> RemoteObject;
        /// The elements that the last read thought might hold a closed shadow root, unless they
        /// are more than `most`.
        "takeSuspects" take_suspects(most: u32) -> RemoteObject;
        /// The elements that were new at the last read, each after its id, unless they are more
        /// than `most`.
        "takeArrivals" take_arrivals(most: u32) -> RemoteObject;
        /// Takes the text of a style sheet that the last read wanted.
        "learnSheet" learn_sheet(address: &str, text: &str) -> ();
        /// Makes a suspect of every element that could hold a shadow root.
        "suspectEveryHost" suspect_every_host() -> ();
        /// Takes closed shadow roots as remote objects, and says whether there were any.
        "enterClosed" enter_closed() -> bool;
        /// Takes nodes as remote objects, and gives each one's id, or 0 if it has none here.
        "identify" identify() -> Vec<u32>;
        /// Removes the script's observers and listeners.
        "dispose" dispose() -> ();

        /// Makes a call about the element `id`, if that is as it was last read.
        "ifAsRead" if_as_read(id: u32, call: Call) -> Option<(u32, Value)>;
        /// Makes a call about the element that a selector matches, if it matches just one.
        "ifOnlyMatch" if_only_match(language: QueryLanguage, query: &str, call: Call) -> Option<(u32, Value)>;
        /// Makes a call once the expected input has been handled, and earlier such calls have ended.
        "afterInput" after_input(end: Option<InputEnd>, call: Call) -> Value;
        /// The browser has answered for the input, so `afterInput` needn't wait to hear its end.
        "inputEnded" input_ended() -> ();

        /// The elements that a selector matches, with the ids of the first `most`.
        "findAll" find_all(language: QueryLanguage, query: &str, most: usize) -> QueryResult;
        /// As `findAll`, among what the elements `ids` hold, or else in the whole document.
        "findInside" find_inside(ids: Option<Vec<u32>>, language: QueryLanguage, query: &str, most: usize) -> QueryResult;
        /// The elements that are in the viewport.
        "inView" in_view() -> Vec<u32>;
        /// The element at a point, unless that is outside the viewport.
        "idAt" id_at(x: f64, y: f64) -> Option<u32>;
        /// An element's inner HTML, or the whole document's, without passwords.
        "htmlOf" html_of(id: Option<u32>) -> String;
        /// Resolves addresses against the document's base URL.
        "absoluteUrls" absolute_urls(addresses: &[&str]) -> Vec<String>;
        /// The document's title.
        "pageTitle" page_title() -> String;
        /// The viewport's width and height.
        "viewportSize" viewport_size() -> (u32, u32);

        /// Answers once the next frame has been drawn.
        "nextFrame" next_frame() -> ();
        /// Lets a frame pass, and says whether an animation may be moving something.
        "isAnimating" is_animating() -> bool;

        /// An action begins. `keep_earlier` says that earlier ones haven't been waited out.
        "beginAction" begin_action(keep_earlier: bool) -> ();
        /// What the document is still doing for the action.
        "measureActivity" measure_activity(question: ActivityQuestion) -> Activity;
        /// A result is being made, which is whole if `settled`.
        "takeSideEffects" take_side_effects(settled: bool) -> SideEffects;
        /// The first half of `takeSideEffects`, for a read that may not become the result.
        "sideEffects" side_effects() -> SideEffects;
        /// The second half, once that read has become the result.
        "endAction" end_action(settled: bool) -> ();
        /// The elements that have changed only by themselves, from the last result to the last read.
        "restlessElements" restless_elements() -> Vec<u32>;

        /// Whether the document knows that the pointer is over it.
        "isHovered" is_hovered() -> bool;
        /// Where to release the button, if the guarded element has moved since the press.
        "followPress" follow_press() -> Option<Point>;
        /// Removes the click guard.
        "disarm" disarm() -> ClickOutcome;
        /// Whether a drop has fired since this was last asked.
        "takeDrop" take_drop() -> bool;
        /// Whether the page has asked for what is being dragged, since this was last asked.
        "takeDropWish" take_drop_wish() -> bool;
        /// Listens for input that is aimed at `id`. With `exact`, no other element will do.
        "expectInput" expect_input(kind: InputKind, id: Option<u32>, exact: bool) -> ();
        /// What has become of the expected input so far.
        "inputArrival" input_arrival() -> Arrival;

        /// The focused element.
        "focusState" focus_state() -> Option<Focus>;
        /// What has become of the keys so far. Gets ready for more if the focus has stayed.
        "afterKeys" after_keys(more: Option<MoreKeys>) -> TypedKeys;
        /// Whether the element watched so far got an `input` event. Starts watching `id`.
        "watchInput" watch_input(id: Option<u32>) -> bool;
        /// Whether the browser runs on macOS, where shortcuts differ.
        "isMac" is_mac() -> bool;
        /// The body, if the whole document is an editor.
        "editableBody" editable_body() -> Option<u32>;
        /// Scrolls the list that shows these options to its top or onwards. False if it stayed.
        "scrollOptions" scroll_options(ids: &[u32], to_top: bool) -> bool;

        /// Picks the box to scroll: the one around `id`, or else the page's main one. Marks it, and
        /// listens for the wheel.
        "planScroll" plan_scroll(id: Option<u32>, axis: Axis, sign: f64) -> Option<ScrollPlan>;
        /// How far the boxes noted by `markScroll` have moved, once they rest.
        "followScroll" follow_scroll(dx: f64, dy: f64, nearest: bool) -> ScrollMovement;

        /// Holds the page still for a screenshot. Two falses undo that.
        "prepareScreenshot" prepare_screenshot(stop_animations: bool, hide_caret: bool) -> ();
        /// The boxes that have content above or below what they show.
        "scrollingBoxes" scrolling_boxes() -> Vec<ScrollingBox>;
        /// How many images have not arrived yet.
        "loadingImages" loading_images() -> usize;
        /// Undoes every `unfold`.
        "foldBack" fold_back() -> ();
        /// The part of each element that is neither clipped nor covered.
        "shownBoxes" shown_boxes(ids: &[u32]) -> Vec<Option<Rectangle>>;
        /// Draws on a base64 picture that is `width` CSS pixels wide.
        "drawRefs" draw_refs(picture: &str, format: PictureFormat, width: f64, marks: &[RefMark]) -> String;
    }

    about_an_element {
        /// The element itself.
        "elementOf" element_of() -> RemoteObject;
        /// Whether it is sure to show what was last read. Like every message about an element, it
        /// fails if the element has gone.
        "isAsRead" is_as_read() -> bool;
        /// One of its attributes. A password's value is masked.
        "shownAttribute" shown_attribute(name: &str) -> Option<String>;
        /// Its state and its box.
        "inspect" inspect() -> Inspection;
        /// Its XPath within its document.
        "xpathOf" xpath_of() -> String;
        /// Whether `other` is an item of the same kind, at least `side` pixels each way.
        "isAlike" is_alike(other: u32, side: f64) -> bool;

        /// The points at which it can take input.
        "aim" aim(options: AimOptions) -> AimResult;
        /// As `aim`, and then cancels a press that lands elsewhere, until `disarm`.
        "aimAndArm" aim_and_arm(options: AimOptions) -> AimResult;
        /// Maps points out of this frame element, and keeps those that still reach it.
        "throughFrame" through_frame(points: &[Point], still: bool, scrolled: bool) -> AimResult;
        /// Where this frame element's viewport is.
        "frameOrigin" frame_origin() -> FrameOrigin;

        /// The field that it is, labels or wraps; else itself.
        "fieldId" field_id() -> u32;
        /// Itself if it takes focus; else the field that it stands for, or the control that it is in.
        "focusableId" focusable_id() -> u32;
        /// The checkbox, radio button or switch that it stands for.
        "toggleId" toggle_id() -> Option<u32>;
        /// The file input that it stands for.
        "fileInput" file_input() -> Option<FileInput>;
        /// The `<select>` that it stands for.
        "selectState" select_state() -> Option<SelectState>;
        /// Selects an option with no event; -1 selects none.
        "presetSelect" preset_select(index: i64) -> ();
        /// Focuses it, and says whether the focus stayed.
        "focusOn" focus_on(caret: CaretPlacement) -> bool;
        /// Takes the field that it stands for through every step before keys, if none needs the core.
        "prepareField" prepare_field(plan: FieldPlan) -> Option<PreparedField>;
        /// Why it can't be filled with `value`.
        "fillProblem" fill_problem(value: &str) -> Option<FillProblem>;
        /// How it takes its value.
        "fieldKind" field_kind() -> FieldKind;
        /// Sets an input that takes no text, such as a date.
        "setPickerValue" set_picker_value(value: &str) -> ();
        /// Offers it text as a paste, and says whether it took that.
        "pasteInto" paste_into(text: &str) -> bool;
        /// Its state as a slider, once its number differs from `before` or has had time to.
        "readSlider" read_slider(before: Option<f64>) -> Slider;
        /// Puts a range input one step away from `wanted`, with no event.
        "presetRange" preset_range(wanted: f64) -> RangePreset;
        /// Sets a range input with no event.
        "restoreRange" restore_range(value: f64) -> ();
        /// Its state as a combo box.
        "comboBox" combo_box() -> ComboBox;
        /// Gives it time to pass the focus on, if it is a field that looks about to.
        "awaitAdvance" await_advance() -> ();
        /// What it holds, and whether that is `wanted`.
        "compareValue" compare_value(wanted: &str) -> FieldValue;
        /// Whether it is, or has been, a password field.
        "holdsSecret" holds_secret() -> bool;

        /// As `planScroll`, unless it is a frame element.
        "planScrollAround" plan_scroll_around(axis: Axis, sign: f64) -> Option<ScrollPlan>;
        /// Notes the scroll positions of the boxes around it.
        "markScroll" mark_scroll() -> ();
        /// Scrolls it without the wheel.
        "scrollByScript" scroll_by_script(left: f64, top: f64) -> ();
        /// Scrolls it to the middle of the viewport.
        "bringIntoView" bring_into_view() -> ();
        /// Scrolls through its content between two heights and back, so that lazy content loads.
        "sweep" sweep(from: f64, to: f64) -> ();
        /// Makes it and the boxes around it `extra` pixels taller.
        "unfold" unfold(extra: f64) -> ();
        /// How many pixels at its end have nothing drawn in them.
        "blankHeight" blank_height() -> f64;
    }
}
