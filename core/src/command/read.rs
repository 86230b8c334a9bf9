//! Definitions of the commands that read a page.

use tabhand_base::choices;
use tabhand_driver::watch::Level;

use super::params::Word;

definitions! {
    /// Show the page as a tree, with a ref on whatever can be acted on.
    ///
    /// What is in view comes first. Past the budget the rest is folded, and each fold names the
    /// command that shows it.
    struct TakeSnapshot {
        /// Show only this element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: Option<String>,
        /// Show only what has a ref.
        #[schemars(extend("x-short" = "i"))]
        interactive: Option<bool>,
        /// Show only lines that hold this text or match this `/regex/`, with their ancestors.
        filter: Option<String>,
        /// Show only this many levels below the top one.
        max_depth: Option<u32>,
        /// Skip this many lines and read on from there.
        offset: Option<u32>,
        /// Leave `nodes` empty in the JSON.
        compact: Option<bool>,
    }

    /// Show what changed since the last snapshot, diff or action.
    struct TakeDiff {}

    /// Read one thing from the page or an element.
    struct Get {
        /// What to read.
        what: Property,
        /// The element. `text`, `html` and `markdown` default to the whole page.
        selector: Option<String>,
    }

    /// Tell whether an element is visible, checked or enabled.
    struct Is {
        /// What to check.
        check: Condition,
        /// The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
    }

    /// Run JavaScript in the page and give its value, awaiting a promise.
    struct Eval {
        /// The script.
        expression: String,
    }

    /// Take a picture of the page.
    struct Screenshot {
        /// Write the picture to this file.
        #[schemars(extend("x-short" = "p"))]
        path: Option<String>,
        /// Give the picture as base64, not as a file.
        base64: Option<bool>,
        /// Take the whole page, not only the viewport.
        full_page: Option<bool>,
        /// Draw the refs on the picture.
        annotate: Option<bool>,
        /// Take only this element.
        selector: Option<String>,
        /// Take only this part: `x,y,width,height`.
        clip: Option<String>,
        /// The format (default: by the file's name, else png).
        r#type: Option<ImageType>,
        /// JPEG quality, from 0 to 100.
        quality: Option<u32>,
        /// With `disabled`, finish or rewind animations first.
        animations: Option<Animations>,
        /// With `hide`, leave out the text caret.
        caret: Option<Caret>,
    }

    /// Wait for something to happen, then show what changed.
    struct Wait {
        /// What to wait for.
        r#type: WaitFor,
        /// The load state (load, domcontentloaded, networkidle), the element, the text, part of
        /// the URL (`*` matches anything), or milliseconds.
        arg: Option<Word>,
        /// The state that the element or text must reach (default visible).
        state: Option<Presence>,
    }

    /// List the current tab's console messages and uncaught errors.
    struct Console {
        /// List only this level and worse.
        level: Option<Level>,
        /// List the last this many (default 50).
        limit: Option<u32>,
        /// Forget the messages afterwards.
        clear: Option<bool>,
    }

    /// List the current tab's network requests.
    struct Network {
        /// List the requests (default), forget them, or switch the listing on or off.
        action: Option<NetworkAction>,
        /// List only URLs that hold this text or match this `/regex/`.
        filter: Option<String>,
        /// List the last this many (default 50).
        limit: Option<u32>,
    }
}

choices! {
    enum Property { Url, Title, Text, Html, Value, Box, Markdown, Count, Visible, Checked }
    enum Condition { Visible, Checked, Enabled }
    enum ImageType { Png, Jpeg }
    enum Animations { Allow, Disabled }
    enum Caret { Hide, Initial }
    enum WaitFor { Load, Selector, Text, Url, Timeout }
    enum Presence { Attached, Detached, Hidden, Visible }
    enum NetworkAction { List, Clear, On, Off }
}
