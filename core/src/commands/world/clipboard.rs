//! `clipboard read` and `clipboard write`.

use crate::{
    commands::{prelude::*, session::blank_tab::BlankTab},
    world::grant,
};

/// The clipboard is used from a page of its own, so that no site is given the permission.
const ORIGIN: &str = "https://clipboard.tabhand.invalid";

definitions! {
    /// Give the text on the clipboard. A headless browser has a clipboard of its own.
    struct ClipboardRead {}

    /// Put text on the clipboard.
    struct ClipboardWrite {
        /// The text.
        text: String,
    }
}

results! {
    /// The clipboard's content.
    struct Clipboard {
        /// Its text.
        text: String,
    }

    /// The result of `clipboard write`.
    struct Copied {
        /// How many characters were put there.
        characters: usize,
    }
}

impl Output for Clipboard {
    fn text(&self) -> String {
        text::printable(&self.text)
    }
}

impl Output for Copied {
    fn text(&self) -> String {
        format!("copied {} characters", self.characters)
    }
}

async fn run(browser: &DrivenBrowser, permission: &str, script: &str) -> Result<Value> {
    browser.reach.require_browser()?;
    browser.connection.send("", "Browser.setPermission", grant(permission, Some(ORIGIN))).await?;
    let tab = BlankTab::open(browser).await?;
    tab.visit(ORIGIN).await?;
    tab.0.wake().await?;
    let value = tab.evaluate(script).await?;
    tab.close(browser).await?;
    value.map_err(|why| {
        Error::new(Code::NotActionable, format!("the clipboard can't be used: {why}"))
    })
}

pub(crate) async fn clipboard_read(turn: &mut Turn<'_>, _: ClipboardRead) -> Result<Clipboard> {
    let text = run(turn.browser, "clipboard-read", "navigator.clipboard.readText()").await?;
    Ok(Clipboard { text: text.as_str().unwrap_or_default().to_owned() })
}

pub(crate) async fn clipboard_write(turn: &mut Turn<'_>, call: ClipboardWrite) -> Result<Copied> {
    let script = format!("navigator.clipboard.writeText({})", json!(call.text));
    run(turn.browser, "clipboard-write", &script).await?;
    Ok(Copied { characters: call.text.chars().count() })
}
