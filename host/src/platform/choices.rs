//! What each operating system wants, as plain functions that can be tested on any of them.

use std::{ffi::OsString, path::PathBuf};

/// Looks up an environment variable.
type Variables<'a> = &'a dyn Fn(&str) -> Option<OsString>;

/// Each browser's folder and its program.
const WINDOWS_BROWSERS: [(&str, &str); 5] = [
    (r"Google\Chrome", "chrome.exe"),
    (r"Google\Chrome SxS", "chrome.exe"),
    ("Chromium", "chrome.exe"),
    (r"Microsoft\Edge", "msedge.exe"),
    (r"BraveSoftware\Brave-Browser", "brave.exe"),
];
/// Each browser's application and its data folder.
const MAC_BROWSERS: [(&str, &str); 5] = [
    ("Google Chrome", "Google/Chrome"),
    ("Chromium", "Chromium"),
    ("Google Chrome Canary", "Google/Chrome Canary"),
    ("Microsoft Edge", "Microsoft Edge"),
    ("Brave Browser", "BraveSoftware/Brave-Browser"),
];
const LINUX_PROGRAMS: [&str; 3] =
    ["/opt/google/chrome/chrome", "/usr/bin/chromium", "/snap/bin/chromium"];
const LINUX_DATA_FOLDERS: [&str; 5] = [
    "google-chrome",
    "google-chrome-beta",
    "chromium",
    "microsoft-edge",
    "BraveSoftware/Brave-Browser",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum System {
    Linux,
    Mac,
    Windows,
}

/// A build of Chrome for Testing.
pub(crate) struct Build {
    /// Google's name for its platform.
    pub platform: &'static str,
    /// Its program, inside its archive.
    pub program: PathBuf,
}

impl System {
    pub const THIS: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::Mac,
        _ => Self::Linux,
    };

    /// On Windows `--version` opens a window.
    pub fn chrome_prints_version(self) -> bool {
        self != Self::Windows
    }

    /// Where Chrome is installed when it isn't on `PATH`.
    pub fn chrome_places(self, variable: Variables<'_>) -> Vec<PathBuf> {
        let under = |roots: &[Option<OsString>], inside: String| -> Vec<_> {
            roots.iter().flatten().map(|root| joined(root, &inside)).collect()
        };
        match self {
            Self::Linux => LINUX_PROGRAMS.map(PathBuf::from).into(),
            Self::Mac => {
                let roots = [Some(OsString::new()), variable("HOME")];
                let inside = |app| format!("/Applications/{app}.app/Contents/MacOS/{app}");
                MAC_BROWSERS.iter().flat_map(|it| under(&roots, inside(it.0))).collect()
            }
            Self::Windows => {
                let roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].map(variable);
                let inside = |(folder, program)| format!(r"\{folder}\Application\{program}");
                WINDOWS_BROWSERS.into_iter().flat_map(|it| under(&roots, inside(it))).collect()
            }
        }
    }

    /// The folders where the user's own browsers keep their data.
    pub fn chrome_data_folders(self, variable: Variables<'_>) -> Vec<PathBuf> {
        let under = |root: &str, insides: &[String]| -> Option<Vec<_>> {
            let root = variable(root).filter(|root| !root.is_empty())?;
            Some(insides.iter().map(|inside| joined(&root, inside)).collect())
        };
        let folders = match self {
            Self::Linux => {
                let named = |above| LINUX_DATA_FOLDERS.map(|name| format!("{above}/{name}"));
                let own = under("XDG_CONFIG_HOME", &named(""))
                    .or_else(|| under("HOME", &named("/.config")));
                let snap = under("HOME", &["/snap/chromium/common/chromium".to_owned()]);
                Some(own.into_iter().chain(snap).flatten().collect())
            }
            Self::Mac => under(
                "HOME",
                &MAC_BROWSERS.map(|it| format!("/Library/Application Support/{}", it.1)),
            ),
            Self::Windows => {
                under("LOCALAPPDATA", &WINDOWS_BROWSERS.map(|it| format!(r"\{}\User Data", it.0)))
            }
        };
        folders.unwrap_or_default()
    }

    /// The build for a processor, which is named as in `std::env::consts::ARCH`.
    pub fn chrome_for_testing(self, processor: &str) -> Option<Build> {
        const MAC_APP: &str =
            "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing";
        let (platform, program) = match (self, processor) {
            (Self::Linux, "x86_64") => ("linux64", "chrome"),
            (Self::Linux, "aarch64") => ("linux-arm64", "chrome"),
            (Self::Mac, "x86_64") => ("mac-x64", MAC_APP),
            (Self::Mac, "aarch64") => ("mac-arm64", MAC_APP),
            // Windows on Arm runs the x64 build.
            (Self::Windows, "x86_64" | "aarch64") => ("win64", "chrome.exe"),
            (Self::Windows, "x86") => ("win32", "chrome.exe"),
            _ => return None,
        };
        Some(Build { platform, program: PathBuf::from(format!("chrome-{platform}")).join(program) })
    }
}

/// `Path::join` would use the separator of the system that runs it.
fn joined(root: &OsString, inside: &str) -> PathBuf {
    let mut path = root.clone();
    path.push(inside);
    path.into()
}

/// The flags that Windows starts a background process with. It gets a group of its own, which a
/// Ctrl-C doesn't reach, and a console with no window, which its own children then share. With no
/// console at all, each of those would open a window.
#[cfg(any(windows, test))]
pub(super) const fn windows_background_flags() -> u32 {
    const NEW_PROCESS_GROUP: u32 = 0x200;
    const NO_WINDOW: u32 = 0x0800_0000;
    NEW_PROCESS_GROUP | NO_WINDOW
}

#[cfg(test)]
mod tests {
    use super::*;

    fn variable(name: &str) -> Option<OsString> {
        let set =
            [("HOME", "/Users/ada"), ("ProgramFiles", r"C:\Apps"), ("LOCALAPPDATA", r"C:\Ada")];
        set.iter().find(|it| it.0 == name).map(|it| it.1.into())
    }

    #[test]
    fn each_system_has_its_own_places() {
        for (system, program, data) in [
            (System::Linux, "/snap/bin/chromium", "/Users/ada/.config/google-chrome"),
            (
                System::Mac,
                "/Users/ada/Applications/Chromium.app/Contents/MacOS/Chromium",
                "/Users/ada/Library/Application Support/Google/Chrome",
            ),
            (
                System::Windows,
                r"C:\Apps\Microsoft\Edge\Application\msedge.exe",
                r"C:\Ada\Google\Chrome\User Data",
            ),
        ] {
            assert!(system.chrome_places(&variable).contains(&program.into()), "{system:?}");
            assert_eq!(system.chrome_data_folders(&variable)[0], PathBuf::from(data));
            // With no home, nothing may be looked for under the working directory.
            assert_eq!(system.chrome_data_folders(&|_| None), [] as [PathBuf; 0]);
        }
    }

    #[test]
    fn each_system_has_its_own_build() {
        let build = |system: System, processor| system.chrome_for_testing(processor).unwrap();
        assert_eq!(
            build(System::Windows, "aarch64").program,
            PathBuf::from("chrome-win64/chrome.exe")
        );
        assert!(build(System::Mac, "aarch64").program.starts_with("chrome-mac-arm64"));
        assert_eq!(build(System::Linux, "aarch64").platform, "linux-arm64");
        assert!(System::Linux.chrome_for_testing("riscv64").is_none());
    }

    #[test]
    fn a_background_process_on_windows_has_a_console_but_no_window() {
        let (detached, no_window) = (0x8, 0x0800_0000);
        assert_eq!(windows_background_flags() & (detached | no_window), no_window);
    }
}
