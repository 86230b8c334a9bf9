//! Catches the file picker that a click opens.

use tabhand_driver::page::{FILE_PICKER, TabLink, Undo, mouse::Press};

use super::{
    input::Input,
    remote_object::{call_on, in_own_world},
};
use crate::commands::prelude::*;

/// How long a click gets to open a file picker.
const PICKER: Duration = Duration::from_millis(1500);

/// Clicks `button`, and gives the input that stands for the picker, if one opens. The page has its
/// own pickers back once `undo` is dropped.
pub(super) async fn open(
    page: &mut Page,
    button: Handle,
    undo: &mut Undo<'_>,
) -> Result<Option<Input>> {
    let link = page.link.clone();
    let (session, object) = page.remote(button).await?;
    let intercept = "Page.setInterceptFileChooserDialog";
    let owned = link.watch.with(|state| state.setup.owned);
    undo.push_to(&session, intercept, json!({ "enabled": owned }));
    link.finish(link.connection.send(&session, intercept, json!({ "enabled": true }))).await??;
    let stand_in = stand_in(&link, &session, &object).await?;
    if let Some(stand_in) = &stand_in {
        undo.push_to(
            &session,
            "Runtime.callFunctionOn",
            call_on(stand_in, "function () { this.end(); }"),
        );
    }
    link.tab(|tab| tab.chooser = None);
    page.click(button, None, Press::default()).await?;
    let limit = link.now() + PICKER;
    loop {
        let is_late = link.now() >= limit;
        if let Some(chooser) = link.tab(|tab| tab.chooser.take()).flatten() {
            let Some(node) = chooser.backend_node_id else {
                return Err(page.refuse(button, "opens a picker that can't be given files").await);
            };
            return Input::at(&link, chooser.session, json!({ "backendNodeId": node }))
                .await
                .map(Some);
        }
        if let Some(stand_in) = &stand_in {
            let ask = call_on(stand_in, "function () { return this.input; }");
            let asked = link.finish(link.connection.send(&session, "Runtime.callFunctionOn", ask));
            let input = asked.await?.unwrap_or_default()["result"]["objectId"].clone();
            if input.is_string() {
                return Input::at(&link, session, json!({ "objectId": input })).await.map(Some);
            }
        }
        if is_late {
            return Ok(None);
        }
        link.until(POLL, |tab| tab.chooser.is_some()).await?;
    }
}

/// Puts the page script's `file-picker.ts` in the world of an element's page, if hooks may go there.
async fn stand_in(link: &TabLink, session: &str, element: &str) -> Result<Option<String>> {
    if !link.watch.with(|state| state.setup.hooks) {
        return Ok(None);
    }
    let (_, element) = in_own_world(link, session, json!({ "objectId": element })).await?;
    let start =
        link.connection.send(session, "Runtime.callFunctionOn", call_on(&element, FILE_PICKER));
    let started = link.finish(start).await??;
    let object = started["result"]["objectId"].as_str().map(str::to_owned);
    Ok(object.filter(|_| started.get("exceptionDetails").is_none()))
}
