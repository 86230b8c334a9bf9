//! Putting finished downloads where the caller can open them, and telling of them.

use std::time::Duration;

use tabhand_base::{
    ports::within,
    text::{one_line, quote},
};
use tabhand_driver::{
    event::{DownloadState, Event},
    page::{Work, WorkKind},
    watch::Download,
};

use super::Turn;

/// The least time that the host gets for one file. Renaming one needs no more.
const LEAST_WAIT: Duration = Duration::from_secs(1);

impl Turn<'_> {
    /// The downloads that have begun or ended since the caller was last told. One that is still on
    /// its way from a remote browser's machine counts as work.
    pub(super) async fn download_events(&mut self) -> Vec<Event> {
        let watch = &self.browser.watch;
        let end = match self.waits_for_all {
            true => self.last_wait,
            false => self.last_wait.min(watch.clock.now() + self.limits.settle()),
        };
        let mut events = Vec::new();
        for mut download in watch.with(|state| state.downloads.clone()) {
            if download.state == DownloadState::Completed {
                let is_awaited = self.waits_for_all || !download.told;
                let left =
                    if is_awaited { end.saturating_sub(watch.clock.now()) } else { LEAST_WAIT };
                self.bring(&mut download, left.max(LEAST_WAIT)).await;
            }
            let Download { id, url, name, state, size, path, told, .. } = download;
            watch.with(|watched| {
                watched.downloads.retain(|it| it.id != id || state == DownloadState::Started);
                watched.downloads.iter_mut().for_each(|it| it.told |= it.id == id);
            });
            if state != DownloadState::Started || !told {
                let size = (state == DownloadState::Completed).then_some(size);
                events.push(Event::Download { state, url, name, path, size });
            }
        }
        events
    }

    /// Has the host keep a download that the browser has finished, and notes how that went.
    async fn bring(&mut self, download: &mut Download, limit: Duration) {
        let name = quote(&download.name);
        let Some(folder) = &self.browser.options.downloads else {
            let place = "in the attached browser's own folder, on its machine";
            return self.notes.push(format!("the download {name} is {place}"));
        };
        let keeping = folder.keep(&download.id, &download.name);
        match within(&*self.browser.watch.clock, limit, keeping).await {
            Some(Ok(file)) => (download.path, download.size) = (Some(file.path), file.size),
            Some(Err(error)) => {
                let cause = one_line(&error.message);
                self.notes
                    .push(format!("the download {name} stays where the browser put it: {cause}"));
            }
            None => {
                download.state = DownloadState::Started;
                self.pending.push(Work::new(WorkKind::Download, format!("the download of {name}")));
            }
        }
    }
}
