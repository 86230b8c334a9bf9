//! A Chrome that the user started, with debugging on.

use std::{
    fs,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
};

use crate::shell::eventually;

pub struct OwnChrome {
    process: Child,
    pub port: String,
    pub socket_path: String,
}

impl OwnChrome {
    pub fn start(profile: &Path) -> Self {
        let process = Command::new(tabhand_host::find_chrome().unwrap())
            .args(["--headless", "--no-sandbox", "--remote-debugging-port=0", "--no-first-run"])
            .args([
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
            ])
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1")
            .args([&format!("--user-data-dir={}", profile.display()), "about:blank"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        let mut chrome = Self { process, port: String::new(), socket_path: String::new() };
        eventually("Chrome listens", || {
            let text = fs::read_to_string(profile.join("DevToolsActivePort")).unwrap_or_default();
            let Some((port, path)) = text.split_once('\n') else { return false };
            (chrome.port, chrome.socket_path) = (port.to_owned(), path.to_owned());
            true
        });
        chrome
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn is_running(&mut self) -> bool {
        self.process.try_wait().unwrap().is_none()
    }
}

impl Drop for OwnChrome {
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill -KILL -{}", self.pid())]).output();
        let _ = self.process.wait();
    }
}
