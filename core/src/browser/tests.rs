//! The protocol and a command's life, on a scripted transport and virtual time.

use std::{sync::Arc, time::Duration};

use futures_util::future::join;
use serde_json::{Value, json};
use tabhand_base::{Code, lock::Lock, scheduler::Scheduler};

use super::*;
use crate::scripted::{self, Scripted};

/// A single page. A script named `hang` gets no answer, `spin` holds up the page's calls until it
/// is stopped, and after `freeze` not even the browser answers.
#[derive(Default)]
pub(super) struct Page {
    pub stops: u32,
    unanswered: Vec<Value>,
    frozen: bool,
    spinning: bool,
    broken: bool,
}

impl Page {
    fn answer(&mut self, call: &Value) -> Result<Vec<Vec<u8>>> {
        let expression = &call["params"]["expression"];
        let is_stop = call["method"] == "Runtime.terminateExecution";
        self.stops += u32::from(is_stop);
        self.spinning = (self.spinning || expression == "spin") && !is_stop;
        if self.broken {
            return Err(Error::new(Code::BrowserGone, "the wire snapped"));
        }
        self.frozen |= expression == "freeze";
        self.unanswered.extend((expression != "hang").then(|| call.clone()));
        let is_due = |call: &mut Value| {
            !self.frozen && (!self.spinning || call["method"] == "Browser.getVersion")
        };
        let answer = |call: Value| {
            let info = json!({ "type": "page", "targetId": "tab", "url": "about:blank" });
            let value = json!({ "value": call["params"]["expression"] });
            scripted::answer(&call, json!({ "targetInfo": info, "result": value }).to_string())
        };
        Ok(self.unanswered.extract_if(.., is_due).map(answer).collect())
    }
}

pub(super) struct Rig {
    pub browser: Browser,
    pub page: Arc<Lock<Page>>,
    wire: Arc<Scripted>,
    pub clock: Arc<Scheduler>,
}

impl Rig {
    pub fn play<F: Future<Output = ()> + Send + 'static>(
        test: impl FnOnce(Self) -> F + Send + 'static,
    ) {
        let (page, clock) = (Arc::<Lock<Page>>::default(), Scheduler::new(1));
        let shared = page.clone();
        let wire = Arc::new(Scripted::new(move |call, _| shared.with(|page| page.answer(call))));
        clock.clone().run(async {
            let browser = Browser::connect(wire.clone(), clock.clone(), BrowserOptions::default());
            test(Self { browser: browser.await.unwrap(), page, wire, clock }).await;
        });
    }

    pub async fn eval(&self, expression: &str) -> Result<String> {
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
        assert_eq!((rig.clock.now().as_secs(), rig.page.with(|page| page.stops)), (30, 0));
        assert!(rig.eval("spin").await.unwrap_err().message.ends_with("has been stopped"));
        assert_eq!(rig.eval("again").await.unwrap(), "again");
    });
}

#[test]
fn an_ended_link_fails_the_running_command_and_those_behind_it() {
    let endings: [fn(&Scripted); 2] =
        [|wire| wire.inbox().closed("unplugged"), |wire| wire.inbox().receive(b"{\"id\":")];
    for end in endings {
        Rig::play(async move |rig| {
            let (first, second) = join(rig.hang_until(|| end(&rig.wire)), rig.eval("queued")).await;
            assert_eq!(
                [first, second].map(|result| result.unwrap_err().code),
                [Code::BrowserGone; 2]
            );
            rig.browser.close().await;
            assert_eq!((rig.clock.now().as_secs(), rig.wire.closes()), (1, 1));
        });
    }
}

#[test]
fn a_transport_that_fails_to_send_is_named() {
    Rig::play(async |rig| {
        rig.page.with(|page| page.broken = true);
        assert!(rig.eval("1").await.unwrap_err().message.contains("the wire snapped"));
        assert!(!rig.browser.is_connected());
    });
}

#[test]
fn a_dialog_ends_the_wait_for_an_answer_that_it_holds_up() {
    Rig::play(async |rig| {
        let opening = r#"{"method":"Page.javascriptDialogOpening","params":{"type":"alert","message":"\ud83d"}}"#;
        let told = rig.hang_until(|| rig.wire.inbox().receive(opening.as_bytes())).await.unwrap();
        assert_eq!(told, "alert \"\u{fffd}\" is open: dialog accept");
        assert_eq!(rig.eval("1").await.unwrap_err().code, Code::DialogOpen);
        rig.wire
            .inbox()
            .receive(br#"{"method":"Page.javascriptDialogClosed","params":{"result":true}}"#);
        assert_eq!(rig.eval("1").await.unwrap(), "1");
    });
}
