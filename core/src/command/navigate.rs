//! Definitions of the commands that move between pages and tabs.

use tabhand_driver::page::LoadState;

use super::params::Word;

definitions! {
    /// Go to a URL and show the page.
    struct Open {
        /// The address. Without a scheme it is https, or http for a local host or a port.
        url: String,
        /// Wait for this state, or time out. By default a page that is slow to finish loading is
        /// shown as it stands.
        wait: Option<LoadState>,
    }

    /// Go back in the tab's history.
    struct Back {
        /// Wait for this state, or time out.
        wait: Option<LoadState>,
    }

    /// Go forward in the tab's history.
    struct Forward {
        /// Wait for this state, or time out.
        wait: Option<LoadState>,
    }

    /// Load the page again.
    struct Reload {
        /// Wait for this state, or time out.
        wait: Option<LoadState>,
    }

    /// Open a tab and make it the current one.
    struct TabNew {
        /// The address to open in it.
        url: Option<String>,
    }

    /// List the tabs.
    struct TabList {}

    /// Make another tab the current one.
    struct TabSwitch {
        /// The tab's index, from 0, or its target id.
        tab: Word,
    }

    /// Close a tab.
    struct TabClose {
        /// The tab's index, from 0, or its target id (default: the current tab).
        tab: Option<Word>,
    }

    /// Set the size of the current tab's viewport.
    struct Viewport {
        /// Width in CSS pixels.
        width: u32,
        /// Height in CSS pixels.
        height: u32,
        /// Device pixels for each CSS pixel (default 1).
        scale: Option<f64>,
    }
}
