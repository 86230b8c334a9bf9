//! The back end on a scripted program. `tests/contract` runs it on the real `browse`.

use std::task::{Context, Poll, Waker};

use serde_json::json;
use tabhand_base::{
    lock::Lock,
    ports::{BoxFuture, Finished},
};

use super::*;

/// Answers a line that starts with a known prefix, and hangs on any other. Its clock moves only
/// by the sleeps that wait for the daemon.
#[derive(Default)]
struct Script {
    answers: Vec<(&'static str, Finished)>,
    lines: Lock<Vec<String>>,
    now: Lock<Duration>,
    daemon_lives_for: Duration,
}

impl Runner for Script {
    fn run<'a>(&'a self, argv: &'a [String]) -> BoxFuture<'a, Result<Finished>> {
        let line = argv.join(" ");
        let answer = self.answers.iter().find(|(prefix, _)| line.starts_with(prefix));
        self.lines.with(|lines| lines.push(line));
        match answer {
            Some((_, finished)) => Box::pin(async { Ok(finished.clone()) }),
            None => Box::pin(std::future::pending()),
        }
    }

    fn is_running(&self, _: u32) -> bool {
        self.now() < self.daemon_lives_for
    }
}

impl Clock for Script {
    fn now(&self) -> Duration {
        self.now.with(|now| *now)
    }

    fn unix_time(&self) -> Duration {
        Duration::ZERO
    }

    fn sleep(&self, duration: Duration) -> BoxFuture<'static, ()> {
        if duration > EXIT_POLL {
            return Box::pin(std::future::pending());
        }
        self.now.with(|now| *now += duration);
        Box::pin(async {})
    }
}

fn prints(json: Value) -> Finished {
    Finished { status: Some(0), stdout: json.to_string(), stderr: String::new() }
}

fn open(mut script: Script) -> (Browse, Arc<Script>) {
    script.answers.push(("status", prints(json!({"pid": 7, "url": "u", "title": "T"}))));
    script.answers.push(("stop", prints(json!({"stopped": true}))));
    let script = Arc::new(script);
    let flags = json!({"headed": true}).as_object().cloned();
    let options = BrowseOptions { session: Some("s".to_owned()), flags, ..Default::default() };
    (Browse::new(script.clone(), script.clone(), options).unwrap(), script)
}

fn poll<T>(future: std::pin::Pin<&mut impl Future<Output = T>>) -> Poll<T> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

fn now<T>(future: impl Future<Output = T>) -> T {
    let Poll::Ready(output) = poll(pin!(future)) else { panic!("it is waiting") };
    output
}

fn run(browse: &Browse, command: Value) -> Result<Reply> {
    now(browse.run(Command::from_json(command).unwrap(), &Caller::default()))
}

#[test]
fn a_command_becomes_the_argv_that_the_contract_allows() {
    let answers = vec![
        ("is", prints(json!({"visible": true}))),
        ("fill", prints(json!({}))),
        ("get", prints(json!({"html": "<option>p</option><option>q</option>"}))),
        ("select", prints(json!({}))),
    ];
    let (browse, script) = open(Script { answers, ..Script::default() });
    let fill = json!({"command": "fill", "selector": "#a", "value": "-x", "pressEnter": true, "timeout": 5});
    run(&browse, fill).unwrap();
    run(&browse, json!({"command": "select", "selector": "#b", "value": ["p", "q"]})).unwrap();
    now(browse.close()).unwrap();
    assert_eq!(
        script.lines.with(|lines| lines.clone()),
        [
            "is visible #a --headed --local --session s",
            "fill --press-enter --headed --local --session s -- #a -x",
            "get html #b --headed --local --session s",
            "select #b p --value q --headed --local --session s",
            "status --session s",
            "stop --force --session s",
        ]
    );
}

#[test]
fn what_browse_lacks_is_unsupported_before_anything_runs() {
    let (browse, script) = open(Script::default());
    for (command, what) in [
        (json!({"command": "diff"}), "`diff`"),
        (json!({"command": "get", "what": "count", "selector": "a"}), "`get count`"),
        (json!({"command": "wait", "type": "text", "arg": "a"}), "`wait text`"),
        (json!({"command": "click", "selector": "a", "button": "right"}), "`button`"),
        (json!({"command": "click", "selector": "/main/a[0]"}), "/main/a[0]"),
        (
            json!({"command": "batch", "steps": [{"command": "back"}, {"command": "diff"}]}),
            "step 2",
        ),
    ] {
        let error = run(&browse, command).unwrap_err();
        assert!(error.code == Code::Unsupported && error.message.contains(what), "{error:?}");
    }
    assert!(script.lines.with(|lines| lines.is_empty()));
}

#[test]
fn a_program_that_is_not_the_contracts_browse_is_drift() {
    let stderr = " ›   Error: Nonexistent flag: --local\n\nUSAGE\n  $ browse back".to_owned();
    let refusal = Finished { status: Some(2), stderr, ..Finished::default() };
    let answers = vec![
        ("back", refusal),
        ("forward", prints(json!("ok"))),
        ("reload", prints(json!({"pages": 1}))),
    ];
    let (browse, _) = open(Script { answers, ..Script::default() });
    let error = |name: &str| run(&browse, json!({"command": name})).unwrap_err();
    assert_eq!(error("back").message, "browse back: Error: Nonexistent flag: --local");
    assert_eq!(
        ["back", "forward", "reload"].map(|name| error(name).code),
        [Code::ContractDrift; 3]
    );
}

#[test]
fn closing_ends_a_running_command_and_waits_for_the_daemon() {
    let daemon_lives_for = Duration::from_secs(3);
    let (browse, script) = open(Script { daemon_lives_for, ..Script::default() });
    let caller = Caller::default();
    let mut hung = pin!(browse.run(Command::new("back", Value::Null).unwrap(), &caller));
    assert!(poll(hung.as_mut()).is_pending());
    let mut closing = pin!(browse.close());
    assert!(poll(closing.as_mut()).is_pending());
    assert_eq!(now(hung).unwrap_err().code, Code::BrowserGone);
    now(closing).unwrap();
    now(browse.close()).unwrap();
    assert_eq!((script.now(), script.lines.with(|lines| lines.len())), (daemon_lives_for, 3));
    assert_eq!(run(&browse, json!({"command": "back"})).unwrap_err().code, Code::BrowserGone);
}

#[test]
fn a_daemon_that_stays_is_reported() {
    let (browse, _) = open(Script { daemon_lives_for: Duration::MAX, ..Script::default() });
    let error = now(browse.close()).unwrap_err();
    assert!(error.code == Code::CleanupFailed && error.message.contains("process 7"), "{error:?}");
}

#[test]
fn a_snapshot_can_be_read_on_to_its_end_within_its_budget() {
    let rows = (1..=40).map(|row| format!("\n  [0-{row}] button: Row {}", "é".repeat(row * 5)));
    let tree: String = ["[0-0] main".to_owned()].into_iter().chain(rows).collect();
    let xpaths: Map<_, _> = (0..=40).map(|row| (format!("0-{row}"), json!("/x"))).collect();
    let answers = vec![("snapshot", prints(json!({"tree": tree, "xpathMap": xpaths})))];
    let (browse, _) = open(Script { answers, ..Script::default() });
    let mut offset = 0;
    while offset < 41 {
        let part =
            run(&browse, json!({"command": "snapshot", "budget": 200, "offset": offset})).unwrap();
        assert!(
            part.text.chars().count() <= 200 && part.json["truncated"] == true,
            "{}",
            part.text
        );
        assert_eq!(part.json["nodes"][0]["ref"], format!("@0-{offset}"));
        offset += part.json["nodes"].as_array().unwrap().len();
    }
    assert_eq!(run(&browse, json!({"command": "snapshot"})).unwrap().json["truncated"], false);
}
