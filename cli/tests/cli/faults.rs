//! A browser that has been stopped, and a disk with no room.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use serde_json::Value;
use tabhand_tests::Site;

use crate::shell::{Shell, signal};

/// Runs tabhand from a shell script, where it is `"$@"`, and gives its JSON. A write past the limit
/// on file sizes then fails as on a full disk, where it would otherwise raise a signal.
fn in_script(shell: &Shell, script: &str, args: &[&str]) -> Value {
    let tabhand = shell.command(&[&["--json"], args].concat());
    let mut sh = Command::new("sh");
    sh.args(["-c", &format!("trap '' XFSZ; {script}"), "sh"]).arg(tabhand.get_program());
    sh.args(tabhand.get_args()).current_dir(shell.path(""));
    sh.env("TABHAND_HOME", &shell.home).env_remove("TABHAND_SESSION");
    serde_json::from_slice(&sh.output().unwrap().stdout).unwrap()
}

#[test]
fn a_stopped_browser_is_named_and_no_script_is_blamed() {
    let (shell, site) = (Shell::new(), Site::start());
    shell.text(&["open", &site.page("localhost", "<h1>Here</h1>")]);
    let browser = shell.pid("browserPid");
    signal("STOP", browser);
    let output = shell.output(&["snapshot", "--timeout", "2000"]);
    signal("CONT", browser);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains("the browser is not answering"), "{message}");
    assert!(!message.contains("script"), "{message}");
    assert_eq!(shell.text(&["get", "text", "h1"]), "Here");
}

#[cfg(target_os = "linux")]
#[test]
fn a_screenshot_that_has_no_room_leaves_the_file_that_was_there() {
    let (shell, site) = (Shell::new(), Site::start());
    in_script(&shell, r#"exec "$@""#, &["open", &site.page("localhost", "<h1>Picture</h1>")]);
    let (folder, file) = (shell.path("shots"), shell.path("shots/kept.png"));
    fs::create_dir(&folder).unwrap();
    fs::write(&file, "the old picture").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&file, shell.path("link.png")).unwrap();
    let daemon = shell.pid("pid") as libc::pid_t;
    let limit_files = |bytes| {
        let limit = libc::rlimit { rlim_cur: bytes, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: it only reads `limit`, which outlives the call.
        let set =
            unsafe { libc::prlimit(daemon, libc::RLIMIT_FSIZE, &limit, std::ptr::null_mut()) };
        assert_eq!(set, 0);
    };
    let screenshot = |path| in_script(&shell, r#"exec "$@""#, &["screenshot", "--path", path]);

    limit_files(1000);
    for path in ["shots/kept.png", "link.png", "shots/new.png"] {
        let failure = screenshot(path);
        assert!(failure["hint"].as_str().unwrap().contains("size of files"), "{failure}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "the old picture");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    limit_files(libc::RLIM_INFINITY);
    let failure = screenshot("/dev/full");
    assert!(failure["hint"].as_str().unwrap().contains("disk is full"), "{failure}");
    screenshot("link.png");
    assert!(fs::read(&file).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn doctor_finds_that_there_is_no_room() {
    let report = in_script(&Shell::new(), r#"ulimit -f 8; exec "$@""#, &["doctor"]);
    let checks = report["checks"].as_array().unwrap();
    let disk = checks.iter().find(|check| check["name"] == "disk").unwrap();
    assert_eq!((&disk["status"], &report["verdict"]), (&"fail".into(), &"fail".into()));
}
