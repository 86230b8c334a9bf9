//! Deadlines and stuck scripts, on the scripted transport and virtual time.

use futures_util::future::join;
use serde_json::Value;

use super::{tests::Rig, *};

async fn eval(rig: &Rig, expression: &str, timeout: u32) -> Result<Reply> {
    let command = Command::new("eval", json!({ "expression": expression, "timeout": timeout }))?;
    rig.browser.run(command, &Caller::default()).await
}

#[test]
fn a_cancelled_commands_script_is_ended_only_to_save_another_and_that_one_says_so() {
    Rig::play(async |rig| {
        assert!(within(&*rig.clock, Duration::from_secs(1), rig.eval("spin")).await.is_none());
        assert_eq!(rig.browser.driven.connection.waiting(), 0);
        let console = Command::new("console", Value::Null).unwrap();
        rig.browser.run(console, &Caller::default()).await.unwrap();
        assert_eq!(rig.page.with(|page| page.stops), 0);

        let reply = eval(&rig, "next", 20_000).await.unwrap();
        assert_eq!((rig.clock.now().as_secs(), rig.page.with(|page| page.stops)), (16, 1));
        assert_eq!(reply.json["result"], "next");
        assert!(reply.json["notice"].as_str().unwrap().contains("has been stopped"));
        assert_eq!(rig.eval("last").await.unwrap(), "last");
    });
}

#[test]
fn a_silent_browser_costs_no_more_than_the_timeout_and_is_sent_no_ending() {
    Rig::play(async |rig| {
        let (first, second) = join(eval(&rig, "freeze", 2000), eval(&rig, "1", 3000)).await;
        for error in [first.unwrap_err(), second.unwrap_err()] {
            assert!(error.message.ends_with("the browser is not answering"), "{error}");
        }
        assert_eq!((rig.clock.now().as_millis(), rig.page.with(|page| page.stops)), (3000, 0));
    });
}

#[test]
fn a_timeout_that_passes_in_the_queue_keeps_the_command_from_running() {
    Rig::play(async |rig| {
        let queued = async { (eval(&rig, "late", 3000).await, rig.clock.now()) };
        let (_, (result, when)) = join(rig.eval("hang"), queued).await;
        assert!(result.unwrap_err().message.ends_with("waiting for an earlier command"));
        assert_eq!(when, Duration::from_secs(3));
    });
}
