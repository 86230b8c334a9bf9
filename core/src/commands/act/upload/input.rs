//! Gives files to an `<input type=file>`, which need not be in its document.

use tabhand_base::ports::UploadSource;
use tabhand_driver::page::TabLink;

use super::{
    parcel::{Parcel, method, run},
    remote_object::{call_on, in_own_world},
};
use crate::commands::prelude::*;

/// How long the browser gets to list a folder.
const LISTING: Duration = Duration::from_secs(10);
const UNTIL_CHANGED: &str = "function () {
    return new Promise((resolve) => {
        for (const type of ['change', 'cancel']) this.addEventListener(type, () => resolve(), { once: true });
    });
}";

pub(super) struct Input {
    session: String,
    object: String,
    multiple: bool,
    takes_folder: bool,
}

impl Input {
    /// `node` names the input as `DOM.describeNode` takes it.
    pub async fn at(link: &TabLink, session: String, node: Value) -> Result<Self> {
        let (described, object) = in_own_world(link, &session, node).await?;
        let attributes = described["attributes"].as_array().into_iter().flatten().step_by(2);
        let has = |name: &str| attributes.clone().any(|own| own == name);
        Ok(Self {
            session,
            object,
            multiple: has("multiple"),
            takes_folder: has("webkitdirectory"),
        })
    }

    pub async fn give(self, link: &TabLink, parcel: &Parcel) -> Result<()> {
        self.check(&parcel.sources)?;
        if let Some(holder) = parcel.send(link, &self.session, &self.object).await? {
            let given = run(link, &self.session, method(&holder, "giveToInput", Value::Null));
            return link.outlived(given.await).map(drop);
        }
        let send = |method, params| link.connection.send(&self.session, method, params);
        // The browser answers before it has listed a folder.
        let listed = self.takes_folder.then(|| {
            let mut wait = call_on(&self.object, UNTIL_CHANGED);
            wait["awaitPromise"] = true.into();
            send("Runtime.callFunctionOn", wait)
        });
        let paths: Vec<_> = parcel.paths();
        let given =
            send("DOM.setFileInputFiles", json!({ "objectId": self.object, "files": paths }));
        link.outlived(link.finish(given).await)?.transpose()?;
        if let Some(listed) = listed {
            link.outlived(link.within(LISTING, link.finish(listed)).await.transpose())?;
        }
        Ok(())
    }

    fn check(&self, sources: &[UploadSource]) -> Result<()> {
        let has_folder = sources.iter().any(|source| source.is_folder);
        let message = match sources.len() {
            1 if self.takes_folder && has_folder => return Ok(()),
            _ if self.takes_folder => "that input takes one folder".to_owned(),
            _ if has_folder => "that input takes files, and a folder is not a file".to_owned(),
            count if count > 1 && !self.multiple => {
                format!("that input takes one file, not {count}")
            }
            _ => return Ok(()),
        };
        Err(Error::new(Code::InvalidInput, message))
    }
}
