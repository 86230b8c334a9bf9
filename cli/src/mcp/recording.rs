//! `tabhand mcp --record`.

use std::{path::Path, sync::Arc, time::SystemTime};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tabhand_core::{Caller, Code, Command, Result, run::journal};
use tabhand_host::{LocalFiles, Session};

use crate::args::usage;

#[derive(Default, Deserialize, JsonSchema)]
pub struct Flags {
    /// Record the client's commands in this folder, or in a new one beside it if it holds a run.
    record: Option<String>,
    /// With `--record`: the task file.
    task: Option<String>,
    /// With `--record`: keep a picture of the page after each action.
    screenshots: Option<bool>,
}

impl Flags {
    pub fn is_on(&self) -> bool {
        self.record.is_some()
    }

    pub fn check(&self) -> Result<()> {
        match (&self.record, &self.task, self.screenshots) {
            (Some(_), ..) | (None, None, None) => Ok(()),
            _ => Err(usage("mcp", "--task and --screenshots need --record")),
        }
    }

    pub async fn start(&self, session: &Session) -> Result<()> {
        let Some(folder) = &self.record else { return Ok(()) };
        // A client starts its server with the same flags every time, so the folder may be taken.
        let (mut path, mut id) = (folder.clone(), None);
        if Path::new(folder).join(journal::FILE).exists() {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
            path = format!("{}-{now}", folder.trim_end_matches(['/', '\\']));
            id = Path::new(folder).file_name().and_then(|name| name.to_str());
        }
        let params =
            json!({ "path": path, "id": id, "task": self.task, "screenshots": self.screenshots });
        // The user named these files, so the client's confinement doesn't apply.
        let user = Caller::with_files(Arc::new(LocalFiles::new(".")));
        session.run(Command::new("record start", params)?, &user).await.map(drop)
    }
}

/// Ends whatever recording the client has left going.
pub async fn stop(session: &Session, caller: &Caller) -> Result<()> {
    match session.run(Command::new("record stop", Value::Null)?, caller).await {
        Err(error) if error.code != Code::NotFound => Err(error),
        _ => Ok(()),
    }
}
