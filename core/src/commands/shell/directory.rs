//! `fs cd` and `fs pwd`.

use super::{paging::noticed, visit::Visit};
use crate::commands::prelude::*;

definitions! {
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
}

/// The working directory.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct WorkingDirectory {
    /// Its path.
    pub path: String,
    /// That it had to move, because its element has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
}

impl Output for WorkingDirectory {
    fn text(&self) -> String {
        noticed(&self.notice, &self.path)
    }
}

pub(crate) async fn cd(turn: &mut Turn<'_>, call: FsCd) -> Result<WorkingDirectory> {
    let given = call.path.as_deref().unwrap_or("/");
    let Visit { page, place, path } = Visit::to(turn, Some(given)).await?;
    if place.is_some_and(|index| !page.tree.items[index].whole) {
        return Err(Error::new(Code::InvalidInput, format!("{path} is text, not a directory"))
            .with_hint("Read it with `fs cat`."));
    }
    let notice = page
        .whereabouts()
        .notice
        .filter(|_| tabhand_snapshot::path::as_target(given).starts_with("./"));
    Ok(WorkingDirectory { path: page.change_directory(place), notice })
}

pub(crate) async fn pwd(turn: &mut Turn<'_>, _: FsPwd) -> Result<WorkingDirectory> {
    working_directory(turn.page()?).await
}

/// The working directory now. `/` is always there, so it takes no read.
pub(super) async fn working_directory(page: &mut Page) -> Result<WorkingDirectory> {
    if page.last_directory().is_some() {
        page.refresh().await?;
    }
    Ok(follow(page))
}

/// Moves the working directory to where it is in the page as last read.
fn follow(page: &mut Page) -> WorkingDirectory {
    let here = page.whereabouts();
    WorkingDirectory { path: page.change_directory(here.place), notice: here.notice }
}
