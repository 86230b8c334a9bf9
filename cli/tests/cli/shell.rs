//! A user's shell: a directory, a home for tabhand, and the processes that come of them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

pub struct Shell {
    directory: TempDir,
    pub home: PathBuf,
    pub env: Vec<(&'static str, String)>,
}

impl Shell {
    pub fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        Self { home: directory.path().join("home"), directory, env: Vec::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabhand"));
        command.args(args).current_dir(self.directory.path()).stdin(Stdio::null());
        command.env("TABHAND_HOME", &self.home).env_remove("TABHAND_SESSION");
        command
            .env_remove("BROWSERBASE_API_KEY")
            .env_remove("TABHAND_CONFIG")
            .envs(self.env.clone());
        command
    }

    pub fn output(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    /// What a command that must succeed prints.
    pub fn text(&self, args: &[&str]) -> String {
        let output = self.output(args);
        assert!(output.status.success(), "{args:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    }

    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[&["--json"], args].concat())).unwrap()
    }

    /// The message of a command that must fail with `code`.
    pub fn fails(&self, code: &str, args: &[&str]) -> String {
        let output = self.output(&[&["--json"], args].concat());
        let failure: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(failure["code"], code, "{args:?}: {failure}");
        assert_eq!(output.status.code(), Some(if code == "usage" { 2 } else { 1 }));
        assert!(failure["hint"].as_str().is_some_and(|hint| !hint.is_empty()));
        failure["error"].as_str().unwrap().to_owned()
    }

    /// A process id from `status`: `pid` or `browserPid`.
    pub fn pid(&self, key: &str) -> u64 {
        self.json(&["status"])[key].as_u64().unwrap()
    }

    /// The live processes that were started with this home, or that name it.
    pub fn processes(&self) -> Vec<u64> {
        let home = self.home.to_str().unwrap();
        let mentions = |pid: &u64| {
            let read = |part| fs::read(format!("/proc/{pid}/{part}")).unwrap_or_default();
            String::from_utf8_lossy(&[read("environ"), read("cmdline")].concat()).contains(home)
        };
        let pids = fs::read_dir("/proc").unwrap().flatten();
        pids.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(mentions).collect()
    }

    pub fn daemons(&self) -> Vec<u64> {
        let is_daemon = |pid: &u64| {
            let line = fs::read_to_string(format!("/proc/{pid}/cmdline"));
            line.is_ok_and(|line| line.contains("__daemon"))
        };
        self.processes().into_iter().filter(is_daemon).collect()
    }

    pub fn temporary_profiles(&self) -> usize {
        fs::read_dir(self.home.join("tmp")).map_or(0, Iterator::count)
    }

    pub fn socket(&self) -> PathBuf {
        Path::new(self.json(&["doctor"])["paths"]["socket"].as_str().unwrap()).to_owned()
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        if !cfg!(target_os = "linux") {
            return drop(self.output(&["stop", "--force", "--no-config"]));
        }
        for daemon in self.daemons() {
            signal("CONT", daemon);
            signal("TERM", daemon);
        }
        if !thread::panicking() {
            eventually("its daemons end", || self.daemons().is_empty());
        }
    }
}

pub fn signal(name: &str, pid: u64) {
    Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).output().unwrap();
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
