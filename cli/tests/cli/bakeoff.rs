//! `tabhand bakeoff` on real Chromium: headless, with its controls, and on an X desktop.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use x11rb::{
    COPY_FROM_PARENT, CURRENT_TIME, NONE,
    connection::Connection,
    properties::WmHints,
    protocol::xproto::{AtomEnum, ConnectionExt, InputFocus, Window, WindowClass},
    rust_connection::RustConnection,
};

/// The exit code and the standard output.
fn bakeoff(args: &[&str], env: &[(&str, &str)]) -> (i32, String) {
    let home = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_tabhand"))
        .arg("bakeoff")
        .args(args)
        .env("TABHAND_HOME", home.path())
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("XDG_SESSION_TYPE")
        .envs(env.iter().copied())
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn report(args: &[&str], env: &[(&str, &str)]) -> (i32, Value) {
    let (code, json) = bakeoff(&[args, &["--json"]].concat(), env);
    (code, serde_json::from_str(&json).unwrap())
}

/// The names of the tasks whose `key` is true.
fn tasks_with<'a>(report: &'a Value, key: &str) -> Vec<&'a str> {
    let tasks = report["tasks"].as_array().unwrap_or_else(|| panic!("{report}"));
    tasks.iter().filter(|task| task[key] == true).map(|t| t["name"].as_str().unwrap()).collect()
}

#[test]
fn all_eleven_tasks_pass_three_times_with_short_telling_responses() {
    for _ in 0..3 {
        let (code, report) = report(&[], &[]);
        assert_eq!((code, tasks_with(&report, "passed").len()), (0, 11), "{report}");
        assert_eq!(tasks_with(&report, "responseTells").len(), 11, "{report}");
        let sizes = report["tasks"].as_array().unwrap().iter().map(|task| {
            let responses = task["responses"].as_array().unwrap().iter();
            responses.map(|text| text.as_str().unwrap().chars().count()).sum::<usize>()
        });
        let (longest, total) = (sizes.clone().max().unwrap(), sizes.sum::<usize>());
        assert!(longest <= 200 && total <= 900, "{report}");
        assert_eq!(report["responseChars"], total);
    }
}

#[test]
fn the_table_has_a_row_a_task_and_says_what_was_not_checked() {
    let (code, table) = bakeoff(&[], &[]);
    assert_eq!((code, table.lines().filter(|l| l.ends_with("  pass")).count()), (0, 11), "{table}");
    assert!(table.contains("pointerdown pointerup click") && table.contains("11/11 passed"));
    assert!(table.contains("your pointer: not checked"), "{table}");
}

#[test]
fn scripted_input_fails_even_where_its_effect_shows() {
    let (code, report) = report(&["--control", "scripted"], &[]);
    assert_eq!((code, &report["passed"]), (1, &0.into()), "{report}");
    assert!(tasks_with(&report, "trustedInput").is_empty(), "{report}");
    // Scripts can do everything but the three hovers.
    assert_eq!(tasks_with(&report, "effectVisible").len(), 8, "{report}");
}

#[test]
fn trusted_input_fails_where_no_effect_shows() {
    let (code, report) = report(&["--control", "inert"], &[]);
    assert_eq!((code, &report["passed"]), (1, &0.into()), "{report}");
    assert!(tasks_with(&report, "effectVisible").is_empty(), "{report}");
    // No button is revealed, and a read-only field takes no typing and so no Return.
    assert!(tasks_with(&report, "trustedInput").len() >= 8, "{report}");
}

#[test]
fn a_missing_browser_is_one_clear_error() {
    let (code, failure) = report(&[], &[("TABHAND_CHROME", "/no/such/chrome")]);
    assert_eq!(code, 1);
    assert!(failure["error"].as_str().unwrap().contains("/no/such/chrome"), "{failure}");
}

#[test]
fn a_headed_run_leaves_the_pointer_and_the_focus_alone() {
    let desktop = Desktop::start();
    let (code, report) = report(&["--headed"], &[("DISPLAY", &desktop.name)]);
    assert_eq!((code, &report["passed"]), (0, &11.into()), "{report}");
    assert_eq!([&report["pointer"], &report["focus"]], ["unchanged"; 2]);
    let pointer = desktop.display.query_pointer(desktop.root).unwrap().reply().unwrap();
    assert_eq!((pointer.root_x, pointer.root_y), RESTING_PLACE);
}

#[test]
fn a_headed_run_fails_when_the_pointer_and_the_focus_do_change() {
    let desktop = Desktop::start();
    let (code, report) = thread::scope(|scope| {
        let run = scope.spawn(|| report(&["--headed"], &[("DISPLAY", &desktop.name)]));
        for step in (0..).take_while(|_| !run.is_finished()) {
            desktop.move_pointer((RESTING_PLACE.0 - step % 100, RESTING_PLACE.1));
            desktop.focus(desktop.windows[step as usize % 2]);
            thread::sleep(Duration::from_millis(20));
        }
        run.join().unwrap()
    });
    assert_eq!([&report["pointer"], &report["focus"]], ["changed"; 2], "{report}");
    assert_eq!(code, 1);
}

#[test]
fn a_clicked_window_soon_takes_the_users_focus_again() {
    let (desktop, home) = (Desktop::start(), tempfile::tempdir().unwrap());
    let tabhand = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabhand"));
        command.args(args).env("TABHAND_HOME", home.path()).env("DISPLAY", &desktop.name);
        command.output().unwrap().status.success()
    };
    let clicked =
        tabhand(&["open", "about:blank", "--headed"]) && tabhand(&["mouse", "click", "5", "5"]);
    let refuses_focus = |window: Window| {
        let hints = WmHints::get(&desktop.display, window).unwrap().reply().unwrap();
        hints.is_some_and(|hints| hints.input == Some(false))
    };
    let windows = desktop.managed_windows();
    let deadline = Instant::now() + Duration::from_secs(60);
    while windows.iter().copied().any(refuses_focus) && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(50));
    }
    let still_refusing = windows.iter().copied().any(refuses_focus);
    assert!(tabhand(&["stop"]) && clicked);
    assert_eq!((windows.len(), still_refusing), (3, false));
}

/// A corner that the browser's window doesn't cover.
const RESTING_PLACE: (i16, i16) = (2390, 1590);

/// Xvfb with a window manager, and two windows of the user's own. The first has the focus.
struct Desktop {
    name: String,
    display: RustConnection,
    root: Window,
    windows: [Window; 2],
    _programs: [Program; 2],
}

struct Program(Child);

impl Drop for Program {
    fn drop(&mut self) {
        // TERM lets Xvfb remove its socket.
        let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        let _ = self.0.wait();
    }
}

impl Desktop {
    fn start() -> Self {
        let start = |command: &mut Command| {
            let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
            Program(child.expect("`make test` installs Xvfb and openbox"))
        };
        let flags = "-displayfd 1 -noreset -nolisten tcp -screen 0 2400x1600x24".split(' ');
        let mut xvfb = start(Command::new("Xvfb").args(flags));
        let number = BufReader::new(xvfb.0.stdout.as_mut().unwrap()).lines().next();
        let name = format!(":{}", number.unwrap().unwrap());
        let (display, screen) = RustConnection::connect(Some(&name)).unwrap();
        let root = display.setup().roots[screen].root;

        // openbox runs its startup command once it is managing windows.
        let mut openbox =
            start(Command::new("openbox").args(["--startup", "echo ready"]).env("DISPLAY", &name));
        let mut said = BufReader::new(openbox.0.stdout.as_mut().unwrap()).lines();
        assert!(said.any(|line| line.unwrap() == "ready"));

        let windows = [(); 2].map(|()| display.generate_id().unwrap());
        let desktop = Self { name, display, root, windows, _programs: [openbox, xvfb] };
        windows.iter().rev().for_each(|&window| desktop.open(window));
        desktop.move_pointer(RESTING_PLACE);
        desktop
    }

    /// Opens a window and waits for the window manager to give it the focus, as it would a browser.
    fn open(&self, window: Window) {
        let Self { display, root, .. } = self;
        let (class, options) = (WindowClass::INPUT_OUTPUT, Default::default());
        let made = display.create_window(
            0,
            window,
            *root,
            0,
            0,
            200,
            100,
            0,
            class,
            COPY_FROM_PARENT,
            &options,
        );
        made.unwrap().check().unwrap();
        display.map_window(window).unwrap();
        let deadline = Instant::now() + Duration::from_secs(60);
        while display.get_input_focus().unwrap().reply().unwrap().focus != window {
            assert!(Instant::now() < deadline, "the window manager gave no focus");
            thread::sleep(Duration::from_millis(20));
        }
    }

    fn managed_windows(&self) -> Vec<Window> {
        let name = self.display.intern_atom(false, b"_NET_CLIENT_LIST").unwrap().reply().unwrap();
        let list = self.display.get_property(false, self.root, name.atom, AtomEnum::ANY, 0, 99);
        list.unwrap().reply().unwrap().value32().unwrap().collect()
    }

    fn focus(&self, window: Window) {
        let asked = self.display.set_input_focus(InputFocus::PARENT, window, CURRENT_TIME);
        asked.unwrap().check().unwrap();
    }

    fn move_pointer(&self, (x, y): (i16, i16)) {
        self.display.warp_pointer(NONE, self.root, 0, 0, 0, 0, x, y).unwrap().check().unwrap();
    }
}
