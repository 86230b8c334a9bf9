//! One behaviour a test.

use std::{sync::Arc, time::Duration};

use futures_util::future::{join, join_all};
use serde_json::json;
use tabhand_base::{
    Code, Error,
    lock::Lock,
    ports::{Clock, within},
};

use super::world::{
    Fault::{self, *},
    Host,
    Step::{self, *},
    World,
};
use crate::SessionOptions;

fn start() -> (World, Host) {
    let world = World::new(1);
    let host = world.start(SessionOptions::default());
    (world, host)
}

impl World {
    fn script(&self, faults: &[(Step, Fault)]) {
        self.facts.with(|facts| facts.script = faults.to_vec());
    }

    fn touch(&self, host: &Host) -> tabhand_base::Result<String> {
        self.time.run(host.clone().touch())
    }

    fn close(&self, host: &Host) -> tabhand_base::Result<bool> {
        self.time.run(host.clone().close())
    }

    fn status(&self, host: &Host) -> serde_json::Value {
        self.time.run(host.clone().run("status")).unwrap().json
    }

    fn wait(&self, seconds: u64) {
        self.time.run(self.time.sleep(Duration::from_secs(seconds)));
    }

    fn count(&self, step: Step) -> usize {
        self.facts.with(|facts| facts.log.iter().filter(|done| **done == step).count())
    }
}

#[test]
fn one_browser_is_made_lazily_for_concurrent_callers_and_a_fresh_one_after_a_close() {
    let (world, host) = start();
    assert_eq!(world.status(&host)["browserConnected"], false);
    assert_eq!((world.close(&host), world.count(Create)), (Ok(false), 0));
    let ids = world.time.run(join_all((0..20).map(|_| host.clone().touch())));
    assert_eq!(ids, vec![Ok("b1".to_owned()); 20]);
    assert_eq!((world.close(&host), world.close(&host)), (Ok(true), Ok(false)));
    assert_eq!((world.running().len(), world.stored()), (0, None));
    assert_eq!(world.touch(&host).unwrap(), "b2");
}

#[test]
fn a_call_during_a_close_waits_for_the_release() {
    let (world, host) = start();
    world.touch(&host).unwrap();
    let (closed, id) = world.time.run(join(host.clone().close(), host.touch()));
    assert_eq!((closed, id.unwrap().as_str()), (Ok(true), "b2"));
    let log = world.facts.with(|facts| facts.log.clone());
    let last = |step| log.iter().rposition(|done| *done == step);
    assert!(last(Release) < last(Create) && last(Retrieve) < last(Create), "{log:?}");
}

#[test]
fn a_close_overtakes_an_opening_that_hangs() {
    let (world, host) = start();
    world.script(&[(Dial, Hang)]);
    let (pause, closer) = (world.time.sleep(Duration::from_secs(1)), host.clone());
    let (call, closed) = world.time.run(join(host.touch(), async {
        pause.await;
        closer.close().await
    }));
    assert_eq!((call.unwrap_err().code, closed.is_ok()), (Code::BrowserGone, true));
    assert!(world.running().is_empty() && world.time.now() < Duration::from_secs(5));
}

#[test]
fn a_cancelled_close_is_finished_all_the_same() {
    let (world, host) = start();
    world.touch(&host).unwrap();
    let (time, closer) = (world.time.clone(), host.clone());
    let cut_short =
        world.time.run(async move { within(&*time, Duration::ZERO, closer.close()).await });
    world.wait(5);
    assert_eq!((cut_short, world.running().len(), world.stored()), (None, 0, None));
}

#[test]
fn a_doubtful_release_stays_suspect_is_never_overwritten_and_is_retried() {
    let (world, host) = start();
    for (id, suspect) in [("b1", json!(["b1"])), ("b2", json!(["b1", "b2"]))] {
        world.script(&[(Release, Ignored); 9]);
        assert_eq!(world.touch(&host).unwrap(), id);
        assert_eq!(world.close(&host).unwrap_err().code, Code::ReleaseFailed);
        let mut listed = world.status(&host)["suspect"].as_array().unwrap().clone();
        listed.sort_by_key(ToString::to_string);
        assert_eq!(json!(listed), suspect);
    }
    world.script(&[]);
    world.wait(60);
    assert_eq!((world.running().len(), world.stored()), (0, None));
}

#[test]
fn a_session_that_has_ended_by_itself_counts_as_released() {
    for status in ["COMPLETED", "TIMED_OUT", "ERROR"] {
        let (world, host) = start();
        world.touch(&host).unwrap();
        world.cut("b1", Some(status));
        world.script(&[(Release, Refused(400))]);
        assert_eq!((world.close(&host), world.stored()), (Ok(true), None));
    }
}

#[test]
fn an_unknown_session_stays_on_record_until_it_is_too_old_to_be_running() {
    let (world, host) = start();
    world.touch(&host).unwrap();
    world.crash(host);
    for (hours, outcome) in [(1, Err(Code::ReleaseFailed)), (24, Ok(true))] {
        world.wait(hours * 3600);
        world.script(&[(Release, Refused(404)), (Retrieve, Refused(404))]);
        let host = world.start(SessionOptions::default());
        assert_eq!(world.close(&host).map_err(|error| error.code), outcome);
        world.crash(host);
    }
}

#[test]
fn every_step_of_a_close_is_tried_and_every_failure_is_told() {
    let (world, runs) = (World::new(1), Arc::new(Lock::<u32>::default()));
    let (failure, counted) = (Error::new(Code::ScriptError, "the hook failed"), runs.clone());
    let thrown = failure.clone();
    let host = world.start(SessionOptions {
        on_close: Some(Arc::new(move || {
            counted.with(|runs| *runs += 1);
            Box::pin(std::future::ready(Err(thrown.clone())))
        })),
        ..SessionOptions::default()
    });
    // The driver gets no answer as it lets go; the release is sent all the same.
    world.script(&[(Dial, Ignored)]);
    world.touch(&host).unwrap();
    assert_eq!((world.close(&host), world.running().len()), (Err(failure), 0));
    assert_eq!((world.close(&host), runs.with(|runs| *runs)), (Ok(false), 1));

    world.touch(&host).unwrap();
    world.script(&[(Save, Unreached), (Release, Refused(401))]);
    let error = world.close(&host).unwrap_err();
    assert_eq!(error.code, Code::ReleaseFailed);
    for part in ["3 steps", "the disk failed", "b2 may still be running", "the hook failed"] {
        assert!(error.message.contains(part), "{error}");
    }
}

#[test]
fn a_restarted_host_reconnects_unless_the_browser_has_ended() {
    let (world, mut host) = start();
    world.touch(&host).unwrap();
    for (ended, id) in [(None, "b1"), (Some("TIMED_OUT"), "b2")] {
        world.crash(host);
        world.cut("b1", ended);
        host = world.start(SessionOptions::default());
        assert_eq!(world.status(&host)["detached"], json!(["b1"]));
        let reply = world.time.run(host.clone().run("tab list")).unwrap();
        assert_eq!(reply.json["tabs"][0]["targetId"], id);
        assert_eq!(reply.json["notice"].is_string(), ended.is_some());
    }
}

#[test]
fn a_live_hosts_browser_is_left_alone() {
    let (world, first) = start();
    let second = world.start(SessionOptions::default());
    assert_eq!([world.touch(&first).unwrap(), world.touch(&second).unwrap()], ["b1", "b2"]);
    world.close(&second).unwrap();
    assert_eq!(world.running(), ["b1"]);
}

#[test]
fn nothing_is_created_or_used_unless_it_is_on_record() {
    let (world, host) = start();
    world.script(&[(Save, Unreached)]);
    assert_eq!((world.touch(&host).is_err(), world.count(Create)), (true, 0));

    for (stored, code) in [("{", Code::InvalidInput), (r#"{"version": 2}"#, Code::Unsupported)] {
        world.facts.with(|facts| facts.stored = Some(stored.to_owned()));
        assert_eq!(world.touch(&host).unwrap_err().code, code);
        assert_eq!(world.close(&host).unwrap_err().code, code);
        assert!(world.status(&host)["warning"].is_string());
        assert_eq!((world.stored().unwrap().as_str(), world.count(Create)), (stored, 0));
    }
}

#[test]
fn a_browser_whose_set_up_fails_is_released_at_once_or_kept_as_suspect() {
    let (world, host) = start();
    world.script(&[(Dial, Unreached)]);
    assert_eq!(world.touch(&host).unwrap_err().code, Code::BrowserGone);
    assert_eq!((world.running().len(), world.stored()), (0, None));
    world.script(&[(Dial, Unreached), (Release, Refused(403))]);
    assert_eq!(world.touch(&host).unwrap_err().code, Code::ReleaseFailed);
    assert_eq!(world.status(&host)["suspect"], json!(["b2"]));
}

#[test]
fn a_create_whose_reply_was_lost_is_found_by_its_tag_and_released() {
    let (world, host) = start();
    world.script(&[(Create, Lost), (Create, Gateway)]);
    assert_eq!(world.touch(&host).unwrap(), "b3");
    assert_eq!(world.running(), ["b3"]);

    world.close(&host).unwrap();
    world.script(&[(Create, Late)]);
    assert_eq!(world.touch(&host).unwrap_err().code, Code::Timeout);
    assert_eq!(world.status(&host)["unconfirmed"].as_array().unwrap().len(), 1);
    world.wait(120);
    assert_eq!((world.browser("b4", |it| it.status), world.stored()), ("COMPLETED", None));
}

#[test]
fn a_refused_create_is_retried_twice_and_leaves_no_record() {
    let (world, host) = start();
    world.script(&[(Create, Refused(429)); 3]);
    assert_eq!(world.touch(&host).unwrap_err().code, Code::LimitExceeded);
    world.script(&[(Create, Refused(401))]);
    let error = world.touch(&host).unwrap_err();
    assert_eq!(error.message, "Browserbase answered 401: bad [hidden] for [hidden]");
    assert_eq!((world.count(Create), world.stored()), (4, None));
}

#[test]
fn a_dead_browser_is_reported_once_and_its_replacement_announced_once() {
    let (world, host) = start();
    world.touch(&host).unwrap();
    world.cut("b1", Some("ERROR"));
    assert_eq!(world.status(&host)["browserConnected"], false);
    assert_eq!(world.touch(&host).unwrap_err().code, Code::BrowserGone);
    let replies = [(); 2].map(|()| world.time.run(host.clone().run("tab list")).unwrap());
    assert!(replies[0].text.starts_with("notice: the previous browser is gone; this is a new one"));
    assert!(replies[1].json["notice"].is_null());
}

#[test]
fn a_dropped_link_keeps_a_healthy_browser() {
    let (world, host) = start();
    world.touch(&host).unwrap();
    world.cut("b1", None);
    assert_eq!(world.touch(&host).unwrap_err().code, Code::BrowserGone);
    assert_eq!((world.touch(&host).unwrap().as_str(), world.count(Release)), ("b1", 0));
}

#[test]
fn an_idle_connection_gets_a_heartbeat() {
    let (world, host) = start();
    world.touch(&host).unwrap();
    world.wait(600);
    assert!(world.browser("b1", |browser| browser.heartbeats) >= 10);
}
