//! Definitions of the commands that act on a page.

use tabhand_base::choices;
use tabhand_driver::page::mouse::Button;

use super::params::{Step, Words};

definitions! {
    /// Click an element.
    struct Click {
        /// The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// The mouse button (default left).
        button: Option<Button>,
        /// How many clicks: 2 is a double click (default 1).
        click_count: Option<u32>,
        /// Keys to hold, such as `Control` or `Shift+Alt`.
        modifiers: Option<String>,
        /// Click at `x,y` from the element's top left corner.
        position: Option<String>,
    }

    /// Move the pointer onto an element.
    struct Hover {
        /// The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }

    /// Replace the value of a field.
    struct Fill {
        /// The field: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// The new value. An empty one clears the field.
        value: String,
        /// Press Enter afterwards.
        press_enter: Option<bool>,
    }

    /// Type text, key by key, into whatever has focus.
    struct Type {
        /// The text.
        text: String,
        /// Focus this element first. Its content is kept.
        selector: Option<String>,
        /// Milliseconds between keys.
        delay: Option<u32>,
        /// Now and then, hit a wrong key and correct it.
        mistakes: Option<bool>,
    }

    /// Press a key or a chord.
    struct Press {
        /// The key, such as `Enter`, `a` or `Control+a`.
        key: String,
        /// Focus this element first.
        selector: Option<String>,
    }

    /// Choose options in a select or a list box.
    struct Select {
        /// The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// Each option's value or label.
        value: Words,
    }

    /// Turn a checkbox, radio button or switch on.
    struct Check {
        /// The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }

    /// Turn a checkbox or switch off.
    struct Uncheck {
        /// The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }

    /// Give files to a file input, or to the button that opens one.
    struct Upload {
        /// The input or button: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// The files, relative to the caller's directory.
        file: Words,
    }

    /// Scroll the page or a box in it, and say how far it moved.
    struct Scroll {
        /// Which way. `top` and `bottom` go all the way; `to` brings the element into view.
        direction: Direction,
        /// The box, or something in it (default: the page, else its largest box that scrolls).
        selector: Option<String>,
        /// How far, in pixels (default: most of the box's size).
        by: Option<u32>,
    }

    /// Drag one element onto another.
    struct Drag {
        /// What to drag: a ref, path, `role=`, `text=`, XPath or CSS selector.
        from: String,
        /// Where to drop it.
        to: String,
        /// How many pointer moves to make (default 10).
        steps: Option<u32>,
    }

    /// Click at a point of the viewport.
    struct MouseClick {
        /// CSS pixels from the left.
        x: f64,
        /// CSS pixels from the top.
        y: f64,
        /// The mouse button (default left).
        button: Option<Button>,
        /// How many clicks: 2 is a double click (default 1).
        click_count: Option<u32>,
        /// Also give the XPath of the element there.
        return_xpath: Option<bool>,
    }

    /// Move the pointer to a point of the viewport.
    struct MouseHover {
        /// CSS pixels from the left.
        x: f64,
        /// CSS pixels from the top.
        y: f64,
        /// Also give the XPath of the element there.
        return_xpath: Option<bool>,
    }

    /// Turn the wheel at a point of the viewport.
    struct MouseScroll {
        /// CSS pixels from the left.
        x: f64,
        /// CSS pixels from the top.
        y: f64,
        /// Pixels to the right.
        delta_x: f64,
        /// Pixels down.
        delta_y: f64,
        /// Also give the XPath of the element there.
        return_xpath: Option<bool>,
    }

    /// Drag from one point of the viewport to another.
    struct MouseDrag {
        /// The start, in CSS pixels from the left.
        from_x: f64,
        /// The start, in CSS pixels from the top.
        from_y: f64,
        /// The end, in CSS pixels from the left.
        to_x: f64,
        /// The end, in CSS pixels from the top.
        to_y: f64,
        /// The mouse button (default left).
        button: Option<Button>,
        /// How many pointer moves to make (default 10).
        steps: Option<u32>,
        /// Milliseconds between moves.
        delay: Option<u32>,
        /// Also give the XPath of the elements at both ends.
        return_xpath: Option<bool>,
    }

    /// Accept the open alert, confirm, prompt or leave-page dialog.
    struct DialogAccept {
        /// The answer to a prompt (default: the one it offers).
        text: Option<String>,
    }

    /// Dismiss the open dialog.
    struct DialogDismiss {}

    /// Run several page commands in order, stopping at the first that fails.
    struct Batch {
        /// The commands. All are checked before the first one runs.
        steps: Vec<Step>,
    }
}

choices! {
    enum Direction { Up, Down, Left, Right, Top, Bottom, To }
}
