//! `dialog accept` and `dialog dismiss`.

use tabhand_driver::{event::Event, watch::secrets::names_secret};

use tabhand_driver::{gate::origin, vault::Piece};

use crate::commands::prelude::*;

definitions! {
    /// Accept the open alert, confirm, prompt or leave-page dialog.
    struct DialogAccept {
        /// The answer to a prompt (default: the one it offers).
        text: Option<String>,
    }

    /// Dismiss the open dialog.
    struct DialogDismiss {}
}

pub(crate) async fn dialog_accept(turn: &mut Turn<'_>, call: DialogAccept) -> Result<Effects> {
    let Some(text) = &call.text else { return answer(turn, true, None).await };
    let pieces = turn.browser.options.world.vault.pieces(text)?;
    let opened_by = turn.browser.watch.with(|state| {
        state.blocker(&state.current.clone()).map(|tab| origin(&tab.dialog_url).unwrap_or_default())
    });
    opened_by.iter().try_for_each(|origin| pieces.iter().try_for_each(|it| it.permit(origin)))?;
    answer(turn, true, Some(pieces.iter().map(Piece::text).collect())).await
}

pub(crate) async fn dialog_dismiss(turn: &mut Turn<'_>, _: DialogDismiss) -> Result<Effects> {
    answer(turn, false, None).await
}

async fn answer(turn: &mut Turn<'_>, accept: bool, text: Option<String>) -> Result<Effects> {
    let link = turn.any_page()?.link.clone();
    let open = link.watch.with(|state| {
        state.blocker(&link.id).map(|tab| {
            (tab.id.clone(), tab.session.clone(), tab.dialog.clone(), tab.dialogs_closed)
        })
    });
    let Some((id, session, Some(Event::Dialog { message, default_value, .. }), closed)) = open
    else {
        return Err(Error::new(Code::NotFound, "no dialog is open")
            .with_hint("A dialog that the page draws itself has buttons: click one."));
    };
    if let Some(text) = text.as_ref().filter(|_| names_secret(&message)) {
        link.watch.with(|state| state.secrets.remember(text));
    }
    let params =
        json!({ "accept": accept, "promptText": text.or(default_value).unwrap_or_default() });
    let answered = link.connection.send(&session, "Page.handleJavaScriptDialog", params).await;
    // The page may already have opened its next one, which must stay on record.
    let now = link.now();
    link.watch.with(|state| {
        state
            .tab(&id)
            .filter(|tab| tab.dialogs_closed == closed)
            .map(|tab| tab.close_dialog(accept, now))
    });
    answered?;
    turn.report(Via::Browser, None).await
}
