//! The REPL, on a real terminal and fed by a pipe.

use std::{
    fs::{self, File},
    io::{Read, Write},
    os::{
        fd::{FromRawFd, OwnedFd},
        unix::process::CommandExt,
    },
    process::{Child, Output},
    ptr,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use tabhand_tests::Site;

use crate::{
    filesystem::PAGE,
    shell::{Shell, eventually},
};

/// `tabhand` on a pseudo-terminal that is its controlling one, so that Ctrl-C is a signal.
struct Terminal {
    child: Child,
    keys: File,
    unread: Arc<Mutex<Vec<u8>>>,
}

impl Terminal {
    fn open(shell: &Shell, args: &[&str]) -> Self {
        let (mut near, mut far) = (0, 0);
        let mut size = libc::winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the pointers are valid, and the two descriptors are new.
        let (keys, far) = unsafe {
            assert_eq!(
                libc::openpty(&mut near, &mut far, ptr::null_mut(), ptr::null_mut(), &raw mut size),
                0
            );
            [near, far].iter().for_each(|it| _ = libc::fcntl(*it, libc::F_SETFD, libc::FD_CLOEXEC));
            (File::from_raw_fd(near), OwnedFd::from_raw_fd(far))
        };
        let mut command = shell.command(args);
        command
            .env("TERM", "xterm")
            .stdin(far.try_clone().unwrap())
            .stdout(far.try_clone().unwrap())
            .stderr(far);
        // SAFETY: these calls are async-signal-safe.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY as _, 0);
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let unread = Arc::<Mutex<Vec<u8>>>::default();
        let (mut screen, shown) = (keys.try_clone().unwrap(), unread.clone());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                shown.lock().unwrap().extend(&buffer[..count]);
            }
        });
        Self { child: command.spawn().unwrap(), keys, unread }
    }

    /// Presses `keys`, waits for each of `expected` in turn, and gives what was shown until then.
    fn press(&mut self, keys: &str, expected: &[&str]) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        let (start, mut shown) = (Instant::now(), Vec::new());
        for part in expected {
            loop {
                let mut unread = self.unread.lock().unwrap();
                if let Some(at) = unread.windows(part.len()).position(|it| it == part.as_bytes()) {
                    shown.extend(unread.drain(..at + part.len()));
                    break;
                }
                let seen = String::from_utf8_lossy(&unread);
                assert!(
                    start.elapsed() < Duration::from_secs(90),
                    "no {part:?} after {keys:?}: {seen:?}"
                );
                drop(unread);
                thread::sleep(Duration::from_millis(10));
            }
        }
        String::from_utf8(shown).unwrap()
    }

    fn leave(mut self, keys: &str) {
        self.press(keys, &[]);
        eventually("the REPL ends", || self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn on_a_terminal_it_prompts_completes_cancels_and_remembers() {
    let (mut shell, site) = (Shell::new(), Site::start());
    shell.env = vec![("NO_COLOR", "1".into())];
    let mut terminal = Terminal::open(&shell, &["-s", "mine"]);
    terminal.press("", &["tabhand> "]);
    terminal.press("help\r", &["fs grep PATTERN", "tabhand> "]);
    terminal.press("cd /\t\x15contract --help\r", &["contract lint", "tabhand> "]);
    assert!(shell.daemons().is_empty(), "a prompt and a completion start no browser");

    let open = format!("page op\t{}\r", site.page("localhost", PAGE));
    terminal.press(&open, &["heading \"Basket\"", "tabhand localhost:", ":/> "]);
    let here = ":/main> ";
    let shown = terminal.press("cd /ma\t\r", &[here]);
    assert!(!shown.contains("\x1b[0m"), "{shown:?}");
    terminal.press("act type Cou\t' \"50%\" it'\\''s'\r", &[r#"= "SPR \"50%\" it's""#, here]);
    terminal.press("ls 'open\r", &["never closed", here]);
    terminal.press("cat h1\r", &["text:", here]);
    terminal.press("\x1b[A\r", &["text:", here]);

    terminal.press("half a line", &["half a line"]);
    terminal.press("\x03", &["\n", here]);
    terminal.press("eval \"fetch('/begun'); new Promise(() => {})\" --timeout 600000\r", &[]);
    eventually("the command runs", || site.requests().iter().any(|it| it.ends_with("/begun")));
    terminal.press("\x03", &["cancelled", here]);
    terminal.press("get value ./Coupon\r", &["SPR \"50%\" it's", here]);

    terminal.press("cd div\r", &[":/main/div[0]> "]);
    terminal
        .press("act click Close\r", &["notice: the working directory /main/div[0] is gone", here]);
    terminal.leave("q\r");
    assert_eq!(shell.text(&["-s", "mine", "fs", "pwd"]), "/main");
    let history = fs::read_to_string(shell.home.join("repl/history")).unwrap();
    assert!(history.contains("cat h1") && !history.contains("50%"), "{history}");

    shell.env = vec![("NO_COLOR", String::new())];
    let mut terminal = Terminal::open(&shell, &["repl", "--session=mine"]);
    terminal.press("", &["\x1b[36m localhost:", ":/main\x1b[0m"]);
    terminal.press("\x1b[A", &["act click Close"]);
    terminal.leave("\x15\x04");
}

fn piped(shell: &Shell, args: &[&str], script: &[u8]) -> Output {
    fs::write(shell.path("script"), script).unwrap();
    shell.command(args).stdin(File::open(shell.path("script")).unwrap()).output().unwrap()
}

#[test]
fn piped_input_is_a_script_that_fails_if_a_line_does() {
    let (shell, site) = (Shell::new(), Site::start());
    let url = site.page("localhost", PAGE);
    let script = format!(
        "\u{feff}# look\r\npage open {url}\r\n\r\ncd main\rtabhand fs cat 'Coupon'\r\nexit\r\nnonsense"
    );
    let output = piped(&shell, &["--json"], script.as_bytes());
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    let results: Vec<serde_json::Value> = printed.lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!((results.len(), &results[2]["value"]), (3, &"SPR".into()));

    let output = piped(&shell, &["repl"], b"ls nowhere\nbatch\nls 'a\n\xff\nrepl\npwd");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"/main\n"[..]));
    assert!(output.stderr.ends_with(b"lines 1, 2, 3, 4, 5 failed\n"), "{output:?}");
}
