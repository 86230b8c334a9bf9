//! The reader in one document, and the facts that only the protocol can add to it.

mod internals;
mod late_roots;
mod listeners;
mod reading;
mod sheets;

use std::{
    marker::PhantomData,
    sync::atomic::{AtomicBool, Ordering},
};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text};
use tabhand_snapshot::dom::{ById, Growth, Handle};

use super::TabLink;
use crate::cdp::{self, Pending};
use crate::page::script::{self, Message, RemoteObject};

/// `make page-script` bundles it from `page-script/src`.
const READER: &str = include_str!("../../../page-script/bundle.js");
/// The group of the remote objects that last for one command.
pub const SCRATCH: &str = "tabhand";
/// How many nodes go into one call as arguments.
const CHUNK: usize = 2000;

pub(super) struct Frame {
    pub session: String,
    /// The element that it is shown in.
    pub owner: Option<Handle>,
    /// Whether it failed to answer the last read.
    pub stalled: bool,
    id: String,
    context: i64,
    /// Remote objects. They die with their document, which is how a new one is noticed.
    reader: String,
    document: String,
    /// The last read that was taken in whole.
    pass: u32,
    /// The reader's id for each node that has listeners; 0 for a node of another document.
    listening: ById<u32>,
    /// Whether the listeners may differ from those last listed.
    listeners_due: bool,
    /// What the last read said of itself.
    growth: Growth,
    census: late_roots::Census,
    internals: internals::Internals,
    has_scratch: AtomicBool,
}

/// The script's answer to a message that has been sent.
pub(super) struct Reply<R>(Pending, PhantomData<fn() -> R>);

pub(super) fn gone() -> Error {
    Error::new(Code::StaleRef, "the page changed under the command")
}

pub(super) fn is_gone(error: &Error) -> bool {
    error.code == Code::StaleRef
}

impl Frame {
    /// Starts a reader in the frame's current document.
    pub async fn open(
        link: &TabLink,
        session: &str,
        id: &str,
        owner: Option<Handle>,
    ) -> Result<Self> {
        // In a world shared between frames, a node would keep the prototypes of the first frame that
        // touched it, and fail `instanceof` in its own.
        let name = format!("tabhand {id}");
        let binding =
            json!({ "name": crate::watch::secrets::BINDING, "executionContextName": name });
        link.connection.notify(session, "Runtime.addBinding", binding);
        let world = json!({ "frameId": id, "worldName": name });
        let world = link.connection.send(session, "Page.createIsolatedWorld", world);
        let world: Value = link.finish(world).await?.map_err(|_| gone())?;
        let context = world["executionContextId"].as_i64().unwrap_or_default();
        let word = link.watch.with(|state| state.setup.word);
        let script = format!("() => ({READER}).call('{word}')");
        let start = json!({ "executionContextId": context, "functionDeclaration": script });
        let reader = link.connection.send(session, "Runtime.callFunctionOn", start);
        // Only a session's outermost document can be named with no context, which saves a round trip.
        let is_outermost =
            owner.is_none() || link.tab(|tab| tab.remote_frames.contains_key(id)) == Some(true);
        let document = if is_outermost {
            link.connection.send(session, "Runtime.evaluate", json!({ "expression": "document" }))
        } else {
            let own =
                json!({ "executionContextId": context, "functionDeclaration": "() => document" });
            link.connection.send(session, "Runtime.callFunctionOn", describing_nodes(own))
        };
        let reader = object_of(link, reader).await?;
        let mut frame = Self {
            session: session.to_owned(),
            owner,
            stalled: false,
            id: id.to_owned(),
            context,
            reader,
            document: String::new(),
            pass: 0,
            listening: ById::default(),
            listeners_due: true,
            growth: Growth::default(),
            census: late_roots::Census::default(),
            internals: internals::Internals::default(),
            has_scratch: AtomicBool::new(false),
        };
        frame.document = match is_outermost {
            true => object_of(link, document).await?,
            false => frame.in_main_world(link, document).await?,
        };
        Ok(frame)
    }

    /// The page's own object for the node that a call describes. Asking an isolated world's object
    /// for the page's listeners makes Chrome 156's renderer crash at a later garbage collection.
    async fn in_main_world(&self, link: &TabLink, described: Pending) -> Result<String> {
        self.has_scratch.store(true, Ordering::Relaxed);
        let node = &answer(link, described).await?["deepSerializedValue"]["value"];
        let node = json!({ "backendNodeId": node["backendNodeId"] });
        object_of(link, self.send(link, "DOM.resolveNode", node)).await
    }

    fn send(&self, link: &TabLink, method: &'static str, params: Value) -> Pending {
        link.connection.send(&self.session, method, params)
    }

    /// The parameters of the `Runtime.callFunctionOn` that sends `message`, with `nodes` as
    /// further arguments.
    fn invocation<R>(&self, message: Message<R>, nodes: Vec<Value>) -> Value {
        let values = [message.name.into()].into_iter().chain(message.arguments);
        let argument = |value| Value::from_iter([("value", value)]);
        json!({
            "objectId": self.reader,
            "functionDeclaration": "function (...args) { return this(...args); }",
            "arguments": values.map(argument).chain(nodes).collect::<Value>(),
            "awaitPromise": true,
        })
    }

    /// As [`invocation`](Self::invocation), for a reply that comes back as JSON.
    pub fn by_value<R>(&self, message: Message<R>, nodes: Vec<Value>) -> Value {
        let mut call = self.invocation(message, nodes);
        call["returnByValue"] = true.into();
        call
    }

    pub fn start<R>(&self, link: &TabLink, message: Message<R>) -> Reply<R> {
        let call = self.by_value(message, Vec::new());
        Reply(self.send(link, "Runtime.callFunctionOn", call), PhantomData)
    }

    pub async fn call<R: DeserializeOwned>(
        &self,
        link: &TabLink,
        message: Message<R>,
    ) -> Result<R> {
        link.check()?;
        value_of(link, self.start(link, message)).await
    }

    /// Sends a message that gives a node, and gives the id of its remote object.
    pub async fn object(&self, link: &TabLink, message: Message<RemoteObject>) -> Result<String> {
        let call = self.scratch(self.invocation(message, Vec::new()));
        object_of(link, self.send(link, "Runtime.callFunctionOn", call)).await
    }

    fn scratch(&self, mut params: Value) -> Value {
        self.has_scratch.store(true, Ordering::Relaxed);
        params["objectGroup"] = SCRATCH.into();
        params
    }

    pub fn tidy(&self, link: &TabLink) {
        if self.has_scratch.swap(false, Ordering::Relaxed) {
            drop(self.send(link, "Runtime.releaseObjectGroup", json!({ "objectGroup": SCRATCH })));
        }
    }

    /// The id of the frame that the element shows, if it shows one.
    pub async fn frame_in(&self, link: &TabLink, element: u32) -> Result<Option<String>> {
        Ok(self.list_frames(link, Some(element)).await?.pop().map(|(_, id)| id))
    }

    /// Asks at once which frame an element shows, or else each visible frame element. Gives each
    /// element with its frame's id.
    pub fn list_frames<'a>(
        &self,
        link: &'a TabLink,
        only: Option<u32>,
    ) -> impl Future<Output = Result<Vec<(u32, String)>>> + use<'a> {
        let call = self.scratch(self.invocation(script::frame_elements(only), Vec::new()));
        let call = self.send(link, "Runtime.callFunctionOn", describing_nodes(call));
        async {
            let listed = &answer(link, call).await?["deepSerializedValue"]["value"];
            let frame = |pair: &Value| {
                let element = pair["value"][0]["value"].as_u64()?.try_into().ok()?;
                Some((element, pair["value"][1]["value"]["frameId"].as_str()?.to_owned()))
            };
            Ok(listed.as_array().into_iter().flatten().filter_map(frame).collect())
        }
    }
}

/// Makes a call's reply hold the protocol's ids for the nodes that it gives.
fn describing_nodes(mut call: Value) -> Value {
    call["objectGroup"] = SCRATCH.into();
    call["serializationOptions"] = json!({ "serialization": "deep", "maxDepth": 2 });
    call
}

/// The remote object that a call gives.
async fn answer(link: &TabLink, call: Pending) -> Result<Value> {
    let mut answer = link.finish(call).await?.map_err(|_| gone())?;
    match answer.get("exceptionDetails") {
        None if answer["object"].is_object() => Ok(take(&mut answer, "object")),
        None => Ok(take(&mut answer, "result")),
        // The reader throws a bare string when an element or its document has gone.
        Some(details) if details["exception"]["type"] == "string" => Err(gone()),
        Some(details) => Err(unreadable(&cdp::thrown(details))),
    }
}

pub(super) async fn value_of<T: DeserializeOwned>(
    link: &TabLink,
    Reply(call, _): Reply<T>,
) -> Result<T> {
    let value = take(&mut answer(link, call).await?, "value");
    serde_json::from_value(value).map_err(|error| unreadable(&error))
}

async fn object_of(link: &TabLink, call: Pending) -> Result<String> {
    Ok(answer(link, call).await?["objectId"].as_str().unwrap_or_default().to_owned())
}

fn take(object: &mut Value, key: &str) -> Value {
    object.get_mut(key).map(Value::take).unwrap_or_default()
}

pub(super) fn unreadable(cause: &dyn std::fmt::Display) -> Error {
    Error::new(
        Code::ScriptError,
        format!("the page could not be read: {}", text::one_line(&cause.to_string())),
    )
    .with_hint("Try again, or use `screenshot` and `eval`.")
}
