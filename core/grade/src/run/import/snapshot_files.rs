//! The pages that Playwright's MCP server writes to files, and only links from its results.

use tabhand_base::{Result, ports::Folder};

use crate::run::{
    Moment, Run, Source,
    files::{self, LARGEST_RUN},
    json,
};

/// Adds each linked page to its step. As with screenshots, only the run's folder is looked in.
pub(super) fn bring_in(run: &mut Run, folder: &dyn Folder) -> Result<()> {
    let (mut missing, mut room) = (0, LARGEST_RUN);
    for step in &mut run.steps {
        let lines = step.observations.iter().flat_map(|seen| seen.text.lines());
        let mut links =
            lines.filter_map(|line| line.strip_prefix("- [Snapshot](")?.strip_suffix(')'));
        let Some(link) = links.next().map(str::to_owned) else { continue };
        let name = link.rsplit(['/', '\\']).next().unwrap_or_default();
        let places = [link.clone(), format!(".playwright-mcp/{name}"), name.to_owned()];
        let mut found = places.iter().filter_map(|place| {
            files::read(folder, &files::inside(place).ok()?, LARGEST_RUN).transpose()
        });
        let Some(page) = found.next().transpose()? else {
            missing += 1;
            continue;
        };
        room =
            room.checked_sub(page.len()).ok_or_else(|| files::too_large("the run", LARGEST_RUN))?;
        step.saw(Source::Page, Moment::After, json::decode(&page));
    }
    if missing > 0 {
        run.issues
            .push(format!("snapshot files that are linked but missing were skipped: {missing}"));
    }
    Ok(())
}
