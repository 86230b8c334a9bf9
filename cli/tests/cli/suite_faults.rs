//! A suite whose agents, set-up, browser or own process fail.

use std::{fs, process::Stdio};

use serde_json::{Value, json};
use tabhand_tests::Site;

use crate::{
    shell::{Shell, eventually, signal},
    suite::{arguments, verdicts, write_tasks},
};

fn each(shell: &Shell, pointer: &str) -> Value {
    verdicts(shell).iter().map(|it| it.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn an_agent_that_crashes_hangs_or_loops_fails_with_that_ending_and_leaves_no_process() {
    let (shell, site) = (Shell::new(), Site::start());
    write_tasks(&shell, &site, &["crash", "hang", "loop", "fine"]);
    let agent = "(setsid sleep 1000 &); tabhand click text=Buy; case $TABHAND_TASK_ID in
        crash) echo out of luck >&2; exit 3;;
        hang) trap '' TERM; sleep 1000;;
        loop) while :; do tabhand snapshot; done;; esac";
    let summary = shell.json(&arguments(agent, &["--task-timeout", "10", "--max-steps", "3"]));
    assert_eq!(summary["passRate"], 0.25);
    assert_eq!(
        each(&shell, "/effort/ending"),
        json!(["crashed", "timed_out", "step_limit", "completed"])
    );
    assert_eq!(each(&shell, "/outcomeSuccess"), json!([false, false, false, true]));
    assert_eq!(each(&shell, "/effort/steps")[2], 3);
    assert!(each(&shell, "/explanation")[0].as_str().unwrap().contains("out of luck"));
    assert_eq!(shell.processes(), [0; 0]);
}

#[test]
fn a_failed_set_up_or_site_is_tried_again_once_and_is_never_the_agents_failure() {
    let (shell, site) = (Shell::new(), Site::start());
    write_tasks(&shell, &site, &["once", "always"]);
    let down = json!({ "id": "down", "instruction": "Go", "initUrl": site.url("/x?status=503") });
    let tasks = fs::read_to_string(shell.path("tasks.jsonl")).unwrap();
    fs::write(shell.path("tasks.jsonl"), format!("{tasks}\n{down}")).unwrap();
    let setup = "case $TABHAND_TASK_ID in once) ! mkdir tried;; always) test -e mended;; esac";
    let args = arguments("tabhand click text=Buy", &["--setup", setup]);
    assert_eq!(shell.output(&args).status.code(), Some(1));
    assert_eq!(each(&shell, "/attempts"), json!([2, 2, 2]));
    assert_eq!(each(&shell, "/status"), json!(["graded", "ungraded", "ungraded"]));
    assert_eq!(each(&shell, "/failureClass"), json!([null, "harness", "environment"]));

    fs::write(shell.path("mended"), "").unwrap();
    shell.output(&args);
    assert_eq!(each(&shell, "/outcomeSuccess"), json!([true, true, null]));
}

#[test]
fn a_chrome_that_dies_is_replaced_and_its_trial_played_again() {
    let (shell, site) = (Shell::new(), Site::start());
    write_tasks(&shell, &site, &["a", "b"]);
    let agent = "mkdir waiting && sleep 1000; tabhand click text=Buy";
    let mut command = shell.command(&arguments(agent, &["--concurrency", "1"]));
    let suite = command.stdout(Stdio::piped()).spawn().unwrap();
    eventually("an agent waits", || shell.path("waiting").exists());
    let is_chrome = |pid: &u64| {
        let line = fs::read_to_string(format!("/proc/{pid}/cmdline")).unwrap_or_default();
        line.contains("--user-data-dir") && !line.contains("--type=")
    };
    shell.processes().into_iter().filter(is_chrome).for_each(|pid| signal("KILL", pid));
    assert!(suite.wait_with_output().unwrap().status.success());
    assert_eq!(each(&shell, "/attempts"), json!([2, 1]));
    assert_eq!(each(&shell, "/outcomeSuccess"), json!([true, true]));
    assert_eq!(shell.temporary_profiles(), 0);
}

#[test]
fn a_suite_that_is_killed_is_finished_by_the_same_command_with_each_trial_once() {
    let (shell, site) = (Shell::new(), Site::start());
    write_tasks(&shell, &site, &["a", "b", "c", "d"]);
    let agent = "case $TABHAND_TASK_ID in b|d) mkdir waiting-$TABHAND_TASK_ID && sleep 1000;; esac
        tabhand click text=Buy; echo $TABHAND_TASK_ID >> ended";
    let args = arguments(agent, &["--concurrency", "1"]);
    for (name, waiting) in [("INT", "waiting-b"), ("KILL", "waiting-d")] {
        let mut command = shell.command(&args);
        let mut suite = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        eventually("an agent waits", || shell.path(waiting).exists());
        assert!(shell.fails("blocked", &args).contains("another suite"));
        signal(name, suite.id().into());
        assert!(!suite.wait().unwrap().success());
        eventually("its agent and its Chrome end", || shell.processes().is_empty());
    }
    let stored = fs::read_to_string(shell.path("out/verdicts.jsonl")).unwrap();
    fs::write(shell.path("out/verdicts.jsonl"), stored + r#"{"version":1,"id":"d-"#).unwrap();

    assert_eq!(shell.json(&args)["passed"], 4);
    assert_eq!(each(&shell, "/taskId"), json!(["a", "b", "c", "d"]));
    assert_eq!(fs::read_to_string(shell.path("ended")).unwrap(), "a\nb\nc\nd\n");
    let sockets = fs::read_dir(shell.home.join("sessions")).unwrap();
    let left = sockets
        .filter(|it| it.as_ref().unwrap().file_name().to_string_lossy().starts_with("trial"));
    assert_eq!((shell.temporary_profiles(), left.count()), (0, 0));
}
