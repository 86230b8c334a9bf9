//! What the recorder takes from the page. It doesn't count as the caller's look, so results are the
//! same with and without a recording.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, ports::within, text::clip};
use tabhand_driver::{
    page::{Page, focus::focus_is_secret},
    vault::Vault,
};
use tabhand_grade::run::journal::LONGEST_TEXT;
use tabhand_snapshot::Query;

use super::{Turn, driven::STUCK};
use crate::record::{Capture, requests};

/// How long the recorder waits for a page, or for its picture, before going on without.
const LOOK: Duration = Duration::from_secs(10);

/// Whether a picture of the page might show a named secret. A password field shows only dots.
fn shows_secret(page: &Page, vault: &Vault) -> bool {
    !vault.is_empty() && page.texts().any(|text| vault.is_named_in(text))
}

impl Turn<'_> {
    /// Fails if a picture of the page might show a named secret, which no mask would reach there.
    pub(crate) async fn permit_picture(&mut self) -> Result<()> {
        let vault = &self.browser.options.world.vault;
        if vault.is_empty() {
            return Ok(());
        }
        let page = self.page()?;
        page.sync().await?;
        if shows_secret(page, vault) {
            return Err(Error::new(
                Code::Blocked,
                "the page shows a secret, so it can't be pictured",
            )
            .with_hint("Use `snapshot`, which masks it."));
        }
        Ok(())
    }

    /// How long the recorder may wait. A timeout that the caller gave holds for a recorded command
    /// too, but for a moment to see how the page was left.
    fn look_limit(&self) -> Duration {
        match self.limits.timeout {
            _ if self.browser_is_silent => Duration::ZERO,
            Some(_) => self.time_left().min(self.limits.timeout()).clamp(STUCK, LOOK),
            None => LOOK,
        }
    }

    /// Whether the focus is, or may be, in a password field.
    pub(crate) async fn in_password(&mut self) -> bool {
        let (clock, limit) = (&*self.browser.watch.clock, self.look_limit());
        let Some(Ok(page)) = self.current_is_open().then(|| self.page()) else { return true };
        !matches!(within(clock, limit, focus_is_secret(page)).await, Some(Ok(false)))
    }

    pub(crate) async fn capture(&mut self, pictured: bool) -> Capture {
        let mut capture = self.capture_page(pictured).await;
        // Only now, because a read finds the passwords that a script has put into fields.
        let (secrets, sent) =
            self.browser.watch.with(|it| (it.secrets.known(), it.sent.drain(false)));
        (capture.secrets, capture.requests) =
            (secrets, sent.into_iter().map(requests::kept).collect());
        capture
    }

    /// The address and the whole snapshot of the page as last read, with secrets masked.
    pub(super) async fn last_read(&mut self) -> Option<(String, String)> {
        let vault = &self.browser.options.world.vault;
        let page = self.page().ok()?;
        let snapshot = super::report::snapshot(page, &Query::default(), usize::MAX).await.ok()?;
        let mut shown = (snapshot.url, clip(&snapshot.text, LONGEST_TEXT));
        [&mut shown.0, &mut shown.1].into_iter().for_each(|it| vault.mask(it));
        Some(shown)
    }

    /// The same for the page that a result was just made from, unless that couldn't be read.
    pub(crate) async fn as_reported(&mut self) -> Option<(String, String)> {
        let is_open = self.current_is_open() && self.page().is_ok_and(|it| it.link.check().is_ok());
        if is_open { self.last_read().await } else { None }
    }

    pub(crate) async fn capture_page(&mut self, pictured: bool) -> Capture {
        let (watch, limit) = (&self.browser.watch, self.look_limit());
        let mut capture = Capture::default();
        // Asking for a closed tab's page would move to another, which is the next command's to report.
        let Some(Ok(page)) = self.current_is_open().then(|| self.page()) else { return capture };
        let link = page.link.clone();
        let synced = within(&*watch.clock, limit, link.afterwards(page.sync())).await;
        // The page may have moved on to something that this caller may not see.
        let Some(Ok(page)) =
            (matches!(synced, Some(Ok(Some(())))) && self.current_is_open()).then(|| self.page())
        else {
            return capture;
        };
        let pictured = pictured && !shows_secret(page, &watch.with(|it| it.secrets.vault.clone()));
        capture.page = self.last_read().await;
        capture.load_error = link
            .tab(|tab| {
                let status = tab.navigation.status.filter(|status| *status >= 400);
                tab.navigation.error.clone().or(status.map(|status| format!("HTTP {status}")))
            })
            .flatten();
        if pictured {
            let taking = async {
                link.wake().await.ok()?;
                let params = json!({ "format": "jpeg", "quality": 70, "optimizeForSpeed": true });
                let captured: Value = link.call("Page.captureScreenshot", params).await.ok()?;
                STANDARD.decode(captured["data"].as_str()?).ok()
            };
            capture.picture = within(&*watch.clock, self.look_limit(), taking).await.flatten();
        }
        capture
    }
}
