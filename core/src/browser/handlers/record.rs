//! `record start` and `record stop`, and noting each command between them.
//!
//! The recorder looks at the page without counting as the caller's look, so results are the same
//! with and without it.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, build, ports::within, text::clip};
use tabhand_grade::run::journal;
use tabhand_snapshot::Query;

use super::keys::focus_is_secret;
use crate::{
    Browser, Caller, Command, Reply,
    browser::{Turn, report, turn::Driver},
    command::{
        Call, PageCall,
        record::{RecordStart, RecordStop, Recorded},
    },
    record::{self, Sight},
};

/// How long the recorder waits for a page, or for its picture, before going on without.
const LOOK: Duration = Duration::from_secs(10);
/// In characters, for a page and for a command's output.
const LONGEST_TEXT: usize = 2_000_000;
const LARGEST_IMAGE: u64 = 20 << 20;

pub(crate) async fn record_start(turn: &mut Turn<'_>, call: RecordStart) -> Result<Recorded> {
    let sight = sight(turn, call.screenshots == Some(true)).await;
    let Browser { options, watch, .. } = turn.browser;
    options.recorder.start(call, turn.caller, &*watch.clock, sight).await
}

pub(crate) async fn record_stop(turn: &mut Turn<'_>, call: RecordStop) -> Result<Recorded> {
    let Browser { options, watch, .. } = turn.browser;
    let sight = sight(turn, options.recorder.takes_screenshots().await).await;
    options.recorder.stop(call, &*watch.clock, sight).await
}

/// Gives a command its turn, and adds it to the recording if there is one.
pub(in crate::browser) async fn run_recorded(
    browser: &Browser,
    driver: &mut Driver,
    caller: &Caller,
    command: Command,
) -> Result<Reply> {
    let (name, row, recorder) = (command.name(), command.row(), &browser.options.recorder);
    let params = recorder.is_on().then(|| command.params().clone());
    let Call::Page(call) = command.call else {
        let message = format!("`{name}` is a command for a session, not for one browser");
        return Err(Error::new(Code::Unsupported, message));
    };
    // A batch is recorded as its steps, which come through here one by one. The REPL asks
    // for the status before every prompt.
    let skipped = matches!(
        call,
        PageCall::Batch(_)
            | PageCall::RecordStart(_)
            | PageCall::RecordStop(_)
            | PageCall::ShellStatus(_)
    );
    let Some(mut params) = params.filter(|_| !skipped) else {
        return Turn::run(browser, driver, caller, name, call, command.limits).await;
    };
    let spells = matches!(&call, PageCall::Press(press) if is_character(&press.key));
    let mut doubt = spells && in_password(&mut Turn::new(browser, driver, caller)).await;
    let result = Turn::run(browser, driver, caller, name, call, command.limits).await;

    let mut turn = Turn::new(browser, driver, caller);
    // Text that never reached its field can't be told from a password.
    doubt |= (result.is_err() && (spells || name != "press"))
        || (spells && in_password(&mut turn).await);
    let pictured = !row.read_only() && recorder.takes_screenshots().await;
    let sight = sight(&mut turn, pictured).await;
    record::hide_input(name, &mut params, &sight.secrets, doubt);
    let at = Some(record::now(&*browser.watch.clock));
    let mut entry = build!(journal::Call { command: name.to_owned(), params, at });
    let mut image = None;
    match &result {
        Ok(reply) if name == "screenshot" => image = picture_in(&reply.json, caller).await,
        Ok(reply) => entry.output = Some(clip(&reply.text, LONGEST_TEXT)),
        Err(error) => entry.error = Some(format!("{}: {}", error.code, error.message)),
    }
    recorder.add(entry, image, sight).await;
    result
}

/// Whether a key such as `a`, `Shift+A` or `Digit1` may enter a character.
fn is_character(chord: &str) -> bool {
    let key = chord.rsplit('+').next().unwrap_or(chord).to_lowercase();
    let moves = ["enter", "tab", "escape", "backspace", "delete", "home", "end"];
    !moves.contains(&&*key) && !key.starts_with("arrow") && !key.starts_with("page")
}

/// Whether the focus is, or may be, in a password field.
async fn in_password(turn: &mut Turn<'_>) -> bool {
    let clock = &*turn.browser.watch.clock;
    let Some(Ok(page)) = turn.current_is_open().then(|| turn.page()) else { return true };
    !matches!(within(clock, LOOK, focus_is_secret(page)).await, Some(Ok(false)))
}

async fn sight(turn: &mut Turn<'_>, pictured: bool) -> Sight {
    let watch = &turn.browser.watch;
    let secrets = watch.with(|state| state.secrets.known().to_vec());
    let mut sight = Sight { secrets, ..Sight::default() };
    // Asking for a closed tab's page would move to another, which is the next command's to report.
    let Some(Ok(page)) = turn.current_is_open().then(|| turn.page()) else { return sight };
    let link = page.link.clone();
    let synced = within(&*watch.clock, LOOK, link.afterwards(page.sync())).await;
    // The page may have moved on to something that this caller may not see.
    let Some(Ok(page)) =
        (matches!(synced, Some(Ok(Some(())))) && turn.current_is_open()).then(|| turn.page())
    else {
        return sight;
    };
    let snapshot = report::snapshot(page, &Query::default(), usize::MAX).await.ok();
    sight.page = snapshot.map(|snapshot| (snapshot.url, clip(&snapshot.text, LONGEST_TEXT)));
    if pictured {
        let capture = async {
            link.wake().await.ok()?;
            let params = json!({ "format": "jpeg", "quality": 70, "optimizeForSpeed": true });
            let captured: Value = link.call("Page.captureScreenshot", params).await.ok()?;
            STANDARD.decode(captured["data"].as_str()?).ok()
        };
        sight.picture = within(&*watch.clock, LOOK, capture).await.flatten();
    }
    sight
}

/// The picture that `screenshot` gave or saved, and its file extension.
async fn picture_in(result: &Value, caller: &Caller) -> Option<(Vec<u8>, &'static str)> {
    let bytes = match result["saved"].as_str() {
        Some(path) => caller.files.as_ref()?.read(path, LARGEST_IMAGE).await.ok()?,
        None => STANDARD.decode(result["base64"].as_str()?).ok()?,
    };
    let kind = if result["mimeType"] == "image/png" { "png" } else { "jpg" };
    (bytes.len() as u64 <= LARGEST_IMAGE).then_some((bytes, kind))
}
