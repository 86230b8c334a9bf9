//! Reads where the user's own pointer is and which window has focus.

use schemars::JsonSchema;
use serde::Serialize;
use x11rb::{
    connection::Connection,
    protocol::xproto::{ConnectionExt, Window},
    rust_connection::RustConnection,
};

/// The user's desktop, where it can be read: under X11.
pub struct Desktop {
    screen: Option<Screen>,
    last: Reading,
}

struct Screen {
    display: RustConnection,
    root: Window,
}

/// The desktop at one moment.
#[derive(Debug, Clone, Copy, Default)]
struct Reading {
    pointer: Option<(i16, i16)>,
    focus: Option<Window>,
}

/// What became of the pointer and the focus.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Disturbance {
    /// Whether the user's pointer moved.
    pub pointer: Finding,
    /// Whether another window took the focus.
    pub focus: Finding,
}

/// Whether something on the desktop changed.
// Ordered so that the greater of two findings stands for both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Finding {
    #[default]
    Unchanged,
    NotChecked,
    Changed,
}

impl Desktop {
    /// A headless run has no window, so its desktop isn't watched.
    pub fn watch(headed: bool) -> Self {
        // XWayland and XQuartz know only of X programs, so they would miss most changes.
        let is_whole = !cfg!(target_os = "macos") && std::env::var_os("WAYLAND_DISPLAY").is_none();
        let screen = (headed && is_whole).then(Screen::connect).flatten();
        Self { last: screen.as_ref().map(Screen::read).unwrap_or_default(), screen }
    }

    /// What has changed since the last look, so that nothing can slip between two calls.
    pub fn look(&mut self) -> Disturbance {
        let now = self.screen.as_ref().map(Screen::read).unwrap_or_default();
        let before = std::mem::replace(&mut self.last, now);
        Disturbance {
            pointer: Finding::between(before.pointer, now.pointer),
            focus: Finding::between(before.focus, now.focus),
        }
    }
}

impl Screen {
    fn connect() -> Option<Self> {
        let (display, number) = RustConnection::connect(None).ok()?;
        Some(Self { root: display.setup().roots.get(number)?.root, display })
    }

    fn read(&self) -> Reading {
        let pointer = self.display.query_pointer(self.root).ok().and_then(|ask| ask.reply().ok());
        let focus = self.display.get_input_focus().ok().and_then(|ask| ask.reply().ok());
        Reading {
            pointer: pointer.map(|pointer| (pointer.root_x, pointer.root_y)),
            focus: focus.map(|focus| focus.focus),
        }
    }
}

impl Disturbance {
    pub fn and(self, other: Self) -> Self {
        Self { pointer: self.pointer.max(other.pointer), focus: self.focus.max(other.focus) }
    }

    pub fn any(self) -> bool {
        self.pointer == Finding::Changed || self.focus == Finding::Changed
    }
}

impl Finding {
    fn between<T: PartialEq>(before: Option<T>, after: Option<T>) -> Self {
        match before.zip(after) {
            None => Self::NotChecked,
            Some((before, after)) if before == after => Self::Unchanged,
            Some(_) => Self::Changed,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Unchanged => "unchanged",
            Self::NotChecked => "not checked",
            Self::Changed => "CHANGED",
        }
    }
}
