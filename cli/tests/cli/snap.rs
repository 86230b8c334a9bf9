//! A Chromium that is confined as a snap is: real Chromium in a mount namespace, where the user's
//! hidden folders can't be written to and other files can't be seen.

use std::{fs, os::unix::fs::PermissionsExt};

use tabhand_tests::Site;

use crate::shell::Shell;

#[test]
fn a_snap_keeps_its_profile_downloads_and_takes_uploads() {
    let mut shell = Shell::new();
    let (user, outside) = (shell.path("user"), shell.path("outside"));
    shell.home = user.join(".tabhand");
    for folder in [&shell.home, &outside, &shell.path("snap/bin")] {
        fs::create_dir_all(folder).unwrap();
    }
    let (chrome, snap) = (tabhand_host::find_chrome().unwrap(), shell.path("snap/bin/chromium"));
    let hide =
        format!("mount -t tmpfs -o ro none {:?} && mount -t tmpfs none {outside:?}", shell.home);
    for (script, line) in [
        (&snap, format!(r#"unshare -Urm sh -c '{hide} && exec "$@"' - {chrome:?} --no-sandbox"#)),
        // As Ubuntu's own package has it.
        (&shell.path("chromium-browser"), snap.display().to_string()),
    ] {
        fs::write(script, format!("#!/bin/sh\nexec {line} \"$@\"\n")).unwrap();
        fs::set_permissions(script, fs::Permissions::from_mode(0o755)).unwrap();
    }
    shell.env.push(("HOME", user.display().to_string()));
    shell.env.push(("TABHAND_CHROME", shell.path("chromium-browser").display().to_string()));

    let refused = shell.fails("invalid_input", &["--downloads", "outside", "get", "url"]);
    assert!(refused.contains("is a snap"), "{refused}");
    let site = Site::start();
    let page = site.add("/", "<a download=a.txt href='data:,bill'>Bill</a><input type=file>");
    shell.text(&["--profile", "work", "open", &page]);
    shell.text(&["click", "a"]);
    let own = user.join("snap/chromium/common/tabhand");
    assert_eq!(fs::read_to_string(own.join("downloads/a.txt")).unwrap(), "bill");
    assert!(own.join("profiles/work/Default").is_dir());

    fs::write(outside.join("cv.txt"), "my life").unwrap();
    shell.text(&["upload", "input", "outside/cv.txt"]);
    assert_eq!(shell.text(&["eval", "document.querySelector('input').files[0].text()"]), "my life");
}
