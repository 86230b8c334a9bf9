//! The protocol and a command's life, on a scripted transport and virtual time.

use std::{sync::Arc, time::Duration};

use futures_util::future::join;
use serde_json::{Value, json};
use tabhand_base::{Code, lock::Lock, scheduler::Scheduler};
use tabhand_driver::cdp::Inbox;

use super::*;

/// A single page that answers before `send` returns, as a JavaScript host may. A script named
/// `hang` gets no answer, and `spin` leaves the page deaf until it is stopped.
#[derive(Default)]
struct Scripted(Lock<Script>);

#[derive(Default)]
struct Script {
    inbox: Option<Inbox>,
    sent: Vec<Value>,
    spinning: bool,
    broken: bool,
    closes: u32,
}

impl Transport for Scripted {
    fn start(&self, inbox: Inbox) {
        self.0.with(|script| script.inbox = Some(inbox));
    }

    fn send(&self, frame: String) -> Result<()> {
        let call: Value = serde_json::from_str(&frame).unwrap();
        let expression = &call["params"]["expression"];
        let (broken, spinning) = self.0.with(|script| {
            script.sent.push(call.clone());
            script.spinning |= expression == "spin";
            script.spinning &= call["method"] != "Runtime.terminateExecution";
            (script.broken, script.spinning)
        });
        if broken {
            return Err(Error::new(Code::BrowserGone, "the wire snapped"));
        }
        if !spinning && expression != "hang" {
            let info = json!({ "type": "page", "targetId": "tab", "url": "about:blank" });
            let result = json!({ "targetInfo": info, "result": { "value": expression } });
            self.push(&json!({ "id": call["id"], "result": result }).to_string());
        }
        Ok(())
    }

    fn close(&self) {
        self.0.with(|script| script.closes += 1);
    }
}

impl Scripted {
    fn inbox(&self) -> Inbox {
        self.0.with(|script| script.inbox.clone()).unwrap()
    }

    fn push(&self, frame: &str) {
        self.inbox().receive(frame.as_bytes());
    }

    fn count(&self, method: &str) -> usize {
        self.0.with(|script| script.sent.iter().filter(|call| call["method"] == method).count())
    }
}

struct Rig {
    browser: Browser,
    page: Arc<Scripted>,
    clock: Arc<Scheduler>,
}

impl Rig {
    fn play<F: Future<Output = ()> + Send + 'static>(
        test: impl FnOnce(Self) -> F + Send + 'static,
    ) {
        let (page, clock) = (Arc::new(Scripted::default()), Scheduler::new(1));
        clock.clone().run(async {
            let browser = Browser::connect(page.clone(), clock.clone(), BrowserOptions::default());
            test(Self { browser: browser.await.unwrap(), page, clock }).await;
        });
    }

    async fn eval(&self, expression: &str) -> Result<String> {
        let command = Command::new("eval", json!({ "expression": expression }))?;
        Ok(self.browser.run(command, &Caller::default()).await?.text)
    }

    /// Runs `hang`, and does `then` a second later.
    async fn hang_until(&self, then: impl FnOnce()) -> Result<String> {
        let later = async {
            self.clock.sleep(Duration::from_secs(1)).await;
            then();
        };
        join(self.eval("hang"), later).await.0
    }
}

#[test]
fn a_host_may_answer_before_send_returns() {
    Rig::play(async |rig| {
        assert_eq!(rig.eval("echo").await.unwrap(), "echo");
        assert_eq!(rig.clock.now(), Duration::ZERO);
        let tab = Command::new("tab new", Value::Null).unwrap();
        assert_eq!(
            rig.browser.run(tab, &Caller::default()).await.unwrap_err().code,
            Code::Unsupported
        );
    });
}

#[test]
fn a_timeout_stops_a_stuck_script_and_only_that() {
    Rig::play(async |rig| {
        assert_eq!(rig.eval("hang").await.unwrap_err().code, Code::Timeout);
        assert_eq!(
            (rig.clock.now().as_secs(), rig.page.count("Runtime.terminateExecution")),
            (30, 0)
        );
        assert!(rig.eval("spin").await.unwrap_err().message.ends_with("has been stopped"));
        assert_eq!(rig.eval("again").await.unwrap(), "again");
    });
}

#[test]
fn a_dropped_command_leaves_no_waiter_and_the_next_one_clears_up() {
    Rig::play(async |rig| {
        assert!(within(&*rig.clock, Duration::from_secs(1), rig.eval("spin")).await.is_none());
        assert_eq!(rig.browser.driven.connection.waiting(), 0);
        assert_eq!(rig.eval("next").await.unwrap(), "next");
    });
}

#[test]
fn an_ended_link_fails_the_running_command_and_those_behind_it() {
    let endings: [fn(&Scripted); 2] =
        [|page| page.inbox().closed("unplugged"), |page| page.push("{\"id\":")];
    for end in endings {
        Rig::play(async move |rig| {
            let (first, second) = join(rig.hang_until(|| end(&rig.page)), rig.eval("queued")).await;
            assert_eq!(
                [first, second].map(|result| result.unwrap_err().code),
                [Code::BrowserGone; 2]
            );
            rig.browser.close().await;
            assert_eq!(
                (rig.clock.now().as_secs(), rig.page.0.with(|script| script.closes)),
                (1, 1)
            );
        });
    }
}

#[test]
fn a_transport_that_fails_to_send_is_named() {
    Rig::play(async |rig| {
        rig.page.0.with(|script| script.broken = true);
        assert!(rig.eval("1").await.unwrap_err().message.contains("the wire snapped"));
        assert!(!rig.browser.is_connected());
    });
}

#[test]
fn a_dialog_ends_the_wait_for_an_answer_that_it_holds_up() {
    Rig::play(async |rig| {
        let opening = r#"{"method":"Page.javascriptDialogOpening","params":{"type":"alert","message":"\ud83d"}}"#;
        let told = rig.hang_until(|| rig.page.push(opening)).await.unwrap();
        assert_eq!(told, "alert \"\u{fffd}\" is open: dialog accept");
        assert_eq!(rig.eval("1").await.unwrap_err().code, Code::DialogOpen);
        rig.page.push(r#"{"method":"Page.javascriptDialogClosed","params":{"result":true}}"#);
        assert_eq!(rig.eval("1").await.unwrap(), "1");
    });
}
