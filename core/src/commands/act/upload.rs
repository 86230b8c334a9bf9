//! `upload`.

use tabhand_driver::page::{
    Undo,
    mouse::Press,
    script::{self, FileInput},
};

use crate::{commands::prelude::*, definition::params::Words};

/// How long a click gets to open a file picker.
const PICKER: Duration = Duration::from_millis(1500);

definitions! {
    /// Give files to a file input, or to the button that opens one.
    struct Upload {
        /// The input or button: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// The files, relative to the caller's directory.
        file: Words,
    }
}

results! {
    /// The result of `upload`.
    struct Uploaded: Effects {
        /// Always true.
        uploaded: bool,
        /// The files, as they were named.
        files: Vec<String>,
    }
}

/// The input that will get the files.
struct Receiver {
    session: String,
    /// The parameters of `DOM.setFileInputFiles` that name it.
    params: Value,
    multiple: bool,
}

pub(crate) async fn upload(turn: &mut Turn<'_>, call: Upload) -> Result<Uploaded> {
    if call.file.0.is_empty() {
        return Err(usage("upload", "name at least one file"));
    }
    let mut paths = Vec::new();
    for file in &call.file.0 {
        paths.push(turn.files()?.locate(file).await?);
    }
    let (page, named) = turn.locate(&call.selector).await?;
    let Receiver { session, mut params, multiple } =
        match page.call_on(named, script::file_input()).await? {
            Some(FileInput { disabled: true, .. }) => {
                return Err(page.refuse(named, "is disabled").await);
            }
            Some(FileInput { id, multiple, .. }) => {
                let (session, object) = page.remote(Handle { element: id, ..named }).await?;
                Receiver { session, params: json!({ "objectId": object }), multiple }
            }
            None => open_picker(page, named).await?,
        };
    if paths.len() > 1 && !multiple {
        return Err(Error::new(
            Code::InvalidInput,
            format!("that input takes one file, not {}", paths.len()),
        ));
    }
    params["files"] = paths.into();
    let link = &page.link;
    let given = link.finish(link.connection.send(&session, "DOM.setFileInputFiles", params)).await;
    link.outlived(given)?.transpose()?;
    Ok(Uploaded {
        uploaded: true,
        files: call.file.0,
        effects: turn.report(Via::Browser, Some(named.document)).await?,
    })
}

/// Clicks a button that stands in for a hidden input, and catches the picker that it opens.
async fn open_picker(page: &mut Page, button: Handle) -> Result<Receiver> {
    let link = page.link.clone();
    let (session, _) = page.remote(button).await?;
    let intercept = "Page.setInterceptFileChooserDialog";
    let mut undo = Undo::new(&link);
    undo.push_to(
        &session,
        intercept,
        json!({ "enabled": link.watch.with(|state| state.setup.owned) }),
    );
    link.finish(link.connection.send(&session, intercept, json!({ "enabled": true }))).await??;
    link.tab(|tab| tab.chooser = None);
    page.click(button, None, Press::default()).await?;
    link.until(PICKER, |tab| tab.chooser.is_some()).await?;
    match link
        .tab(|tab| tab.chooser.take())
        .flatten()
        .filter(|chooser| chooser.backend_node_id.is_some())
    {
        Some(chooser) => Ok(Receiver {
            params: json!({ "backendNodeId": chooser.backend_node_id }),
            multiple: chooser.mode == "selectMultiple",
            session: chooser.session,
        }),
        None => Err(page
            .refuse(button, "is not a file input, and clicking it opened no file picker")
            .await),
    }
}
