//! Starting Chrome, and seeing that nothing of it is left afterwards.

mod find;
mod focus;
pub mod install;
mod options;
mod other_applications;
mod process;
mod profile;
mod proxy;
mod snap;

pub(crate) use proxy::Proxy;

use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

pub use find::find_chrome;
pub(crate) use find::{resolve as resolve_chrome, version};
pub use options::LaunchOptions;
use process::Process;
use profile::Profile;
pub(crate) use profile::is_path as is_profile_path;
use snap::Snap;
use tabhand_core::{
    AllowedHosts, BrowserOptions, Code, Error, Result, ports::Transport, printable,
};

use crate::{Home, blocking::blocking, downloads::DownloadFolder};

/// How results name a launched browser.
pub(crate) const MODE: &str = "managed-local";
const HEADLESS_VIEWPORT: (u32, u32) = (1280, 720);

/// A Chrome that was started here. Dropping it ends it at once.
pub(crate) struct Chrome {
    pub pid: u32,
    /// How a driver should treat this browser.
    pub options: BrowserOptions,
    running: Arc<Mutex<Running>>,
}

/// The process is declared first so that it ends before its profile goes.
struct Running {
    process: Process,
    profile: Profile,
}

impl Chrome {
    /// Starts the process. It may not be ready, or may yet fail: see [`explain`](Self::explain).
    pub async fn start(options: &LaunchOptions) -> Result<(Self, Arc<dyn Transport>)> {
        let options = options.clone();
        blocking(move || Self::spawn(&options)).await
    }

    fn spawn(launch: &LaunchOptions) -> Result<(Self, Arc<dyn Transport>)> {
        launch.check()?;
        let mut home = Home::at_or_default(launch.home.as_deref());
        let program = resolve_chrome(launch.chrome.as_deref(), &home)?;
        if let Some(snap) = Snap::of(&program) {
            let profile = launch.profile.as_deref().filter(|it| is_profile_path(it)).map(Path::new);
            profile
                .into_iter()
                .chain(launch.downloads.as_deref())
                .try_for_each(|it| snap.check(it))?;
            home = snap.home(home);
        }
        let downloads = launch.downloads_folder(&home)?;
        let mut profile = match &launch.profile {
            Some(name) => Profile::lasting(&home, name)?,
            None => Profile::temporary(&home)?,
        };
        let search_path = other_applications::keep_closed(&profile.path);
        let (process, pipe) =
            Process::spawn(&program, launch.arguments(&profile.path), search_path).map_err(
                |error| {
                    Error::new(Code::BrowserGone, format!("can't start {program:?}: {error}"))
                        .with_hint(find::ADVICE)
                },
            )?;
        profile.note_user(process.pid());
        // Swept after the spawn, so that Chrome starts up meanwhile.
        home.sweep();

        let mut options = BrowserOptions::default();
        options.owned = true;
        options.no_page_hooks = launch.no_page_hooks;
        options.allowed_hosts = AllowedHosts::new(&launch.allow_hosts)?;
        options.mode = Some(MODE.into());
        options.viewport = (!launch.headed).then_some(HEADLESS_VIEWPORT);
        options.downloads = Some(Arc::new(DownloadFolder(downloads)));
        let pid = process.pid();
        let running = Arc::new(Mutex::new(Running { process, profile }));
        let pipe: Arc<dyn Transport> = Arc::new(pipe);
        let pipe = if launch.headed { focus::guard(pipe, pid) } else { pipe };
        Ok((Self { pid, options, running }, pipe))
    }

    /// Ends a Chrome that never became ready, and adds the last that it printed to `error`.
    pub async fn explain(&self, error: Error) -> Error {
        if !matches!(error.code, Code::BrowserGone | Code::Timeout) {
            return error;
        }
        let ended = self.with(|running| {
            let status = running.process.end(Duration::from_millis(500));
            Ok((status, running.process.last_output()))
        });
        let Ok((status, output)) = ended.await else { return error };
        let cause = status.map_or(error.message, |status| status.to_string());
        let hint = match output.to_lowercase() {
            said if said.contains("x server") || said.contains("$display") => {
                "There is no display: leave out --headed (or `headed` in tabhand.toml), or set DISPLAY."
            }
            said if said.contains("non-default data directory") => {
                "Chrome can't be driven on its default profile: name another, or use --auto-connect."
            }
            said if said.contains("sandbox") => {
                "Allow Chrome's sandbox on this system, or pass --chrome-arg=--no-sandbox."
            }
            _ => "Check that this Chrome starts by itself, or name another in TABHAND_CHROME.",
        };
        let message = format!("Chrome did not start ({cause})\n{}", printable(&output));
        Error::new(Code::BrowserGone, message.trim_end()).with_hint(hint)
    }

    /// Gives a Chrome that was asked to quit time to do so, ends what is left of it, and removes a
    /// temporary profile. Once begun, it finishes even if the future is dropped.
    pub async fn end(&self) -> Result<()> {
        self.with(|running| {
            // A lasting profile is worth waiting for: Chrome writes its cookies as it quits.
            let grace = if running.profile.temporary { 2 } else { 8 };
            running.process.end(Duration::from_secs(grace));
            running.profile.release()
        })
        .await
    }

    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Running) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let running = self.running.clone();
        blocking(move || work(&mut running.lock().unwrap_or_else(PoisonError::into_inner))).await
    }
}
