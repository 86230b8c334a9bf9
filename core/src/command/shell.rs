//! Definitions of the commands that show a page as a filesystem.
//!
//! `x-stands-for` marks the commands that are there for `cli-anything-browser`'s users, and names
//! tabhand's own way to do the same.

use tabhand_base::choices;
use tabhand_driver::page::LoadState;

definitions! {
    /// List a directory of the page.
    struct FsLs {
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// Also show values, states and how many entries each one holds.
        #[schemars(extend("x-short" = "l"))]
        long: Option<bool>,
        /// List everything under it.
        #[schemars(extend("x-short" = "r"))]
        recursive: Option<bool>,
        /// List only this role or tag.
        r#type: Option<String>,
        /// List at most this many.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many.
        offset: Option<u32>,
        /// Give only how many there are.
        count: Option<bool>,
    }

    /// Change the working directory, where relative paths start.
    ///
    /// It follows its element when the page shifts. If the element goes, it moves to the nearest
    /// surviving parent and says so. A new page starts at `/`.
    struct FsCd {
        /// A path or a ref (default `/`).
        path: Option<String>,
    }

    /// Show the working directory.
    struct FsPwd {}

    /// Show an element's details and text.
    struct FsCat {
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// Skip this many characters of the text.
        offset: Option<u32>,
    }

    /// Search the labels, roles and values under a directory.
    struct FsGrep {
        /// Text, in any case, or a `/regex/`.
        pattern: String,
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// List only this role or tag.
        r#type: Option<String>,
        /// List at most this many.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many.
        offset: Option<u32>,
        /// Give only how many there are.
        count: Option<bool>,
    }

    /// Find the entries under a directory by role, by words, or both.
    struct FsFind {
        /// Text, in any case, or a `/regex/` (default: anything). If it is alone and starts as a
        /// path or a ref does, it is the path.
        pattern: Option<String>,
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// List only this role or tag.
        r#type: Option<String>,
        /// List at most this many.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many.
        offset: Option<u32>,
        /// Give only how many there are.
        count: Option<bool>,
    }

    /// Show a directory and all under it, indented.
    struct FsTree {
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// Show only this many levels below the top one.
        max_depth: Option<u32>,
        /// Skip this many entries.
        offset: Option<u32>,
    }

    /// Extract a table. A cell that spans is repeated in each place that it covers.
    struct FsTable {
        /// The table, something in it, or a directory that holds one (default: the working
        /// directory).
        path: Option<String>,
        /// How plain output is written (default markdown).
        format: Option<Format>,
        /// Give at most this many rows.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many rows.
        offset: Option<u32>,
    }

    /// Extract the links under a directory, with absolute addresses.
    struct FsLinks {
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// How plain output is written (default markdown).
        format: Option<Format>,
        /// Give at most this many.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many.
        offset: Option<u32>,
    }

    /// Go to an http or https URL, and return to `/`.
    #[schemars(extend("x-stands-for" = "open"))]
    struct PageOpen {
        /// The address, with its scheme.
        url: String,
        /// Wait for this state, or time out.
        wait: Option<LoadState>,
        /// The schemes to allow, as a comma list (default `http,https`). On the command line,
        /// `CLI_ANYTHING_BROWSER_ALLOWED_SCHEMES` overrides it.
        allowed_schemes: Option<String>,
        /// Refuse a URL that names a loopback, private or link-local host. On the command line,
        /// `CLI_ANYTHING_BROWSER_BLOCK_PRIVATE=true` sets it.
        block_private: Option<bool>,
    }

    /// Load the page again, and return to `/`.
    #[schemars(extend("x-stands-for" = "reload"))]
    struct PageReload {}

    /// Go back in the tab's history, and return to `/`.
    #[schemars(extend("x-stands-for" = "back"))]
    struct PageBack {}

    /// Go forward in the tab's history, and return to `/`.
    #[schemars(extend("x-stands-for" = "forward"))]
    struct PageForward {}

    /// Show the page's address and title, and the working directory.
    #[schemars(extend("x-stands-for" = "status"))]
    struct PageInfo {}

    /// Click the element at a path.
    #[schemars(extend("x-stands-for" = "click"))]
    struct ActClick {
        /// A path, which may be relative, or a ref.
        path: String,
    }

    /// Focus the element at a path and type into it. What it holds is kept.
    #[schemars(extend("x-stands-for" = "type"))]
    struct ActType {
        /// A path, which may be relative, or a ref.
        path: String,
        /// The text.
        text: String,
    }

    /// Show the address, the working directory and the history's size, without starting a browser.
    #[schemars(extend("x-stands-for" = "status"))]
    struct ShellStatus {}

    /// Start the session's browser now. Any command that needs it would.
    #[schemars(extend("x-stands-for" = "open"))]
    struct DaemonStart {}

    /// Close the session's browser, as `stop` does.
    #[schemars(extend("x-stands-for" = "stop"))]
    struct DaemonStop {}
}

choices! {
    enum Format { Markdown, Csv, Json }
}
