//! Browserbase and its browsers, in memory.

use std::{future::pending, sync::Arc, time::Duration};

use futures_channel::oneshot;
use serde_json::{Value, json};
use tabhand_base::{
    Code, Error, Result,
    ports::{BoxFuture, Clock, Http, HttpFailure, HttpRequest, HttpResponse},
    scheduler::OUTSIDE,
};
use tabhand_driver::cdp::{Inbox, Transport};

use super::world::{Fault, Ports, Step, World};
use crate::{
    scripted::{self, Scripted},
    session::Dialer,
};

/// Every secret here holds the word `secret`.
pub const KEY: &str = "secret-key";

#[derive(Default)]
pub struct Rented {
    pub id: String,
    pub tag: String,
    pub status: &'static str,
    /// Whether a request to release it has been sent, whatever came of that.
    pub let_go: bool,
    /// The hosts that dialled it after that.
    pub dialled_after: Vec<usize>,
    /// The host at the other end of each open link.
    pub links: Vec<(usize, Inbox)>,
    /// Whether the host that had it linked has begun a close.
    pub closing: bool,
    pub heartbeats: u32,
}

impl Rented {
    pub fn is_running(&self) -> bool {
        self.status == "RUNNING"
    }

    fn describe(&self) -> Value {
        json!({
            "id": self.id,
            "status": self.status,
            "connectUrl": format!("wss://secret.test/{}", self.id),
            "userMetadata": { "tabhand": self.tag },
        })
    }
}

impl World {
    pub fn browser<R>(&self, id: &str, read: impl FnOnce(&mut Rented) -> R) -> R {
        self.facts.with(|facts| read(facts.browsers.iter_mut().find(|it| it.id == id).unwrap()))
    }

    /// Cuts a browser's links, and gives it a new `status`, if any.
    pub fn cut(&self, id: &str, status: Option<&'static str>) {
        let links = self.browser(id, |browser| {
            browser.status = status.filter(|_| browser.is_running()).unwrap_or(browser.status);
            std::mem::take(&mut browser.links)
        });
        links.iter().for_each(|(_, inbox)| inbox.closed("the link was cut"));
    }

    fn serve(&self, step: Step, id: &str, body: &[u8], ignored: bool) -> Value {
        match step {
            Step::Create if ignored => json!({}),
            Step::Create => self.facts.with(|facts| {
                let body: Value = serde_json::from_slice(body).unwrap();
                let tag = body["userMetadata"]["tabhand"].as_str().unwrap().to_owned();
                let id = format!("b{}", facts.browsers.len() + 1);
                facts.browsers.push(Rented { id, tag, status: "RUNNING", ..Rented::default() });
                facts.browsers.last().unwrap().describe()
            }),
            // As a service that ignores the query would.
            Step::Search => {
                self.facts.with(|it| it.browsers.iter().map(Rented::describe).collect())
            }
            _ => {
                if step == Step::Release && !ignored {
                    let (world, id) = (self.clone(), id.to_owned());
                    let lag = Duration::from_millis(self.time.pick(&[0, 0, 250]));
                    self.time.spawn(OUTSIDE, async move {
                        world.time.sleep(lag).await;
                        world.cut(&id, Some("COMPLETED"));
                    });
                }
                self.browser(id, |browser| browser.describe())
            }
        }
    }
}

impl Http for Ports {
    fn send(&self, request: HttpRequest) -> BoxFuture<'_, Result<HttpResponse, HttpFailure>> {
        let world = self.world.clone();
        let rest = request.url.split_once("/v1/sessions").unwrap().1;
        let (step, id) = match (request.method, rest.strip_prefix('/')) {
            ("POST", None) => (Step::Create, String::new()),
            ("POST", Some(id)) => (Step::Release, id.to_owned()),
            (_, Some(id)) => (Step::Retrieve, id.to_owned()),
            (_, None) => (Step::Search, String::new()),
        };
        if step == Step::Release {
            world.browser(&id, |browser| browser.let_go = true);
        }
        let respond = |status, body: Value| {
            Ok(HttpResponse { status, headers: Vec::new(), body: body.to_string().into() })
        };
        let echo = json!({ "message": format!("bad {KEY} for wss://secret.test/x") });
        let (fault, (reply, replied)) = (world.fault(step), oneshot::channel());
        // A request that has left arrives whether or not its sender lives.
        self.world.time.spawn(OUTSIDE, async move {
            world.latency().await;
            let outcome = match fault {
                Some(Fault::Refused(status)) => respond(status, echo),
                Some(Fault::Unreached) => Err(HttpFailure::Unreached("refused".into())),
                _ => {
                    if fault == Some(Fault::Late) {
                        world.time.sleep(Duration::from_secs(50)).await;
                    }
                    let answer =
                        world.serve(step, &id, &request.body, fault == Some(Fault::Ignored));
                    world.latency().await;
                    match fault {
                        Some(Fault::Gateway) => respond(502, echo),
                        Some(Fault::Lost) => Err(HttpFailure::Interrupted("reset".into())),
                        Some(Fault::Hang) => return,
                        _ => respond(200, answer),
                    }
                }
            };
            let _ = reply.send(outcome);
        });
        Box::pin(async {
            match replied.await {
                Ok(outcome) => outcome,
                Err(oneshot::Canceled) => pending().await,
            }
        })
    }
}

impl Dialer for Ports {
    fn dial<'a>(&'a self, address: &'a str) -> BoxFuture<'a, Result<Arc<dyn Transport>>> {
        let (world, id) = (self.world.clone(), address.rsplit('/').next().unwrap().to_owned());
        world.browser(&id, |it| it.dialled_after.extend(it.let_go.then_some(self.host)));
        Box::pin(async move {
            world.latency().await;
            let fault = world.fault(Step::Dial);
            if fault == Some(Fault::Hang) {
                pending::<()>().await;
            }
            if fault == Some(Fault::Unreached) || !world.browser(&id, |it| it.is_running()) {
                return Err(Error::new(Code::BrowserGone, format!("can't reach {address}")));
            }
            let hangs_on_close = fault == Some(Fault::Ignored);
            Ok(Arc::new(socket(world, id, self.host, hangs_on_close)) as Arc<dyn Transport>)
        })
    }
}

/// A link to a browser with one tab, whose target id is the browser's id.
fn socket(world: World, id: String, host: usize, hangs_on_close: bool) -> Scripted {
    let (watched, watched_id) = (world.clone(), id.clone());
    let script = move |call: &Value, inbox: &Inbox| {
        let (mut events, mut result) = (Vec::new(), json!({}));
        match (call["method"].as_str().unwrap(), call["sessionId"].is_null()) {
            // The set-up of a tab, whose answers nobody waits for.
            (_, false) => return Ok(events),
            ("Target.getTargetInfo", _) => result = json!({ "targetInfo": { "type": "browser" } }),
            ("Browser.getVersion", _) => world.browser(&id, |it| it.heartbeats += 1),
            ("Target.setAutoAttach", _) if call["params"]["autoAttach"] == true => {
                let tab = json!({ "targetId": id, "type": "page", "url": "about:blank" });
                let params = json!({ "sessionId": "tab", "targetInfo": tab });
                let event = json!({ "method": "Target.attachedToTarget", "params": params });
                events.push(event.to_string().into());
            }
            ("Target.setAutoAttach", _) if hangs_on_close => return Ok(events),
            _ => {}
        }
        let reply = scripted::answer(call, result.to_string());
        let (inbox, latency) = (inbox.clone(), world.latency());
        world.time.spawn(OUTSIDE, async move {
            latency.await;
            inbox.receive(&reply);
        });
        Ok(events)
    };
    Scripted::new(script).watched(move |inbox| {
        watched.browser(&watched_id, |browser| match inbox {
            Some(inbox) => browser.links.push((host, inbox.clone())),
            None => browser.links.retain(|(other, _)| *other != host),
        });
    })
}
