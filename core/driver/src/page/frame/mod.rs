//! The reader in one document, and the facts that only the protocol can add to it.

mod internals;
mod late_roots;
mod listeners;
mod sheets;

use std::{
    marker::PhantomData,
    sync::atomic::{AtomicBool, Ordering},
};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text};
use tabhand_snapshot::dom::{ById, Document, Handle, Update};

use super::TabLink;
use crate::cdp::{self, Pending};
use crate::page::script::{self, ChangeCheck, Message, RemoteObject};

/// `make page-script` bundles it from `page-script/src`.
const READER: &str = include_str!("../../../page-script/bundle.js");
/// The group of the remote objects that last for one command.
pub const SCRATCH: &str = "tabhand";
/// Asking about each element costs 50 µs. For more, one look at the markup is cheaper.
const FEW_SUSPECTS: usize = 300;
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
        // Only the top document can be named with no context, which saves three round trips.
        let top = owner.is_none().then(|| {
            link.connection.send(session, "Runtime.evaluate", json!({ "expression": "document" }))
        });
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
            census: late_roots::Census::default(),
            internals: internals::Internals::default(),
            has_scratch: AtomicBool::new(false),
        };
        frame.document = match top {
            Some(top) => object_of(link, top).await?,
            None => frame.document_in_main_world(link).await?,
        };
        Ok(frame)
    }

    /// The page's own object for the document. Asking an isolated world's object for the page's
    /// listeners makes Chrome 156's renderer crash at a later garbage collection.
    async fn document_in_main_world(&self, link: &TabLink) -> Result<String> {
        let own = self.send(
            link,
            "Runtime.callFunctionOn",
            self.invocation(script::own_document(), Vec::new()),
        );
        let object = object_of(link, own).await?;
        let described = self.send(link, "DOM.describeNode", json!({ "objectId": object }));
        let described: Value = link.finish(described).await?.map_err(|_| gone())?;
        let node = json!({ "backendNodeId": described["node"]["backendNodeId"] });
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

    /// Brings `document` up to date, setting `changed` if it wasn't.
    ///
    /// Cancel-safe: after a read that wasn't finished, the reader sends everything again.
    pub async fn read(
        &mut self,
        link: &TabLink,
        document: &mut Document,
        changed: &mut bool,
    ) -> Result<()> {
        link.check()?;
        let mut may_repeat = true;
        loop {
            let told = document.sight.answers(&document.listeners);
            let received = std::mem::take(&mut self.pass);
            // A first read has the most to look up. Asked for ahead, that arrives during the read.
            let mut early = match received {
                0 => Some(self.start_placing(link, self.list_listeners(link)).await?),
                _ => None,
            };
            let read = self.start(link, script::read(received, &document.untold, &told));
            let markup = early.is_some().then(|| self.markup(link));
            if let Some(placing) = &mut early {
                self.identify(link, placing).await?;
            }
            let listeners = early.ok_or_else(|| self.list_listeners(link));
            let counting = self.count_nodes(link);
            let json: String = value_of(link, read).await?;
            let json = tabhand_base::encoding::repair(json);
            let mut update: Update =
                serde_json::from_str(&json).map_err(|error| unreadable(&error))?;
            let (pass, suspects, growth) = (update.pass, update.suspects, update.growth);
            let sheets = std::mem::take(&mut update.wanted_sheets);
            *changed |= document.apply(update);
            let markup = markup.or_else(|| (suspects > FEW_SUSPECTS).then(|| self.markup(link)));
            let found_roots = suspects > 0 && self.enter_closed_roots(link, markup).await?
                || self.enter_late_roots(link, counting, growth).await?;
            let found_sheets = self.share_sheets(link, &sheets).await?;
            self.pass = pass;
            if !found_roots && !found_sheets {
                let placing = match listeners {
                    Ok(placing) => placing,
                    Err(listing) => self.start_placing(link, listing).await?,
                };
                let listeners = self.place(link, placing).await?;
                *changed |= listeners != document.listeners;
                document.listeners = listeners;
                // What counts as seen may depend on listeners that the read didn't know of.
                let informed = told == document.sight.answers(&document.listeners);
                if informed || !std::mem::take(&mut may_repeat) {
                    *changed |= self.read_internals(link, document).await?;
                    return Ok(());
                }
            }
        }
    }

    /// Compares the controls and the listeners with `document`, without reading any style.
    pub async fn check_for_changes(
        &mut self,
        link: &TabLink,
        document: &Document,
    ) -> Result<ChangeCheck> {
        let check = self.start(link, script::check_for_changes(self.pass));
        let listeners = self.list_listeners(link);
        let mut check = value_of(link, check).await?;
        let placing = self.start_placing(link, listeners).await?;
        check.as_read &= self.place(link, placing).await? == document.listeners;
        check.as_read &= !self.internals.are_in_use();
        Ok(check)
    }

    fn markup(&self, link: &TabLink) -> Pending {
        let whole = json!({ "objectId": self.document, "includeShadowDOM": true });
        self.send(link, "DOM.getOuterHTML", whole)
    }

    /// Shows the reader the closed shadow roots of its suspects, and says whether there were any.
    async fn enter_closed_roots(&self, link: &TabLink, markup: Option<Pending>) -> Result<bool> {
        if let Some(markup) = markup {
            let markup = link.finish(markup).await?;
            if markup.is_ok_and(|markup| {
                markup["outerHTML"]
                    .as_str()
                    .is_some_and(|html| !html.contains(late_roots::CLOSED_ROOT))
            }) {
                return Ok(false);
            }
        }
        let mut call = self.scratch(self.invocation(script::take_suspects(), Vec::new()));
        call["serializationOptions"] = json!({
            "serialization": "deep",
            "maxDepth": 1,
            "additionalParameters": { "maxNodeDepth": 0, "includeShadowTree": "all" },
        });
        let suspects = answer(link, self.send(link, "Runtime.callFunctionOn", call)).await?;
        let suspects = &suspects["deepSerializedValue"];
        let root = |suspect: &Value| {
            suspect["value"]["shadowRoot"]["value"]["backendNodeId"].as_u64()?.try_into().ok()
        };
        let roots: Vec<_> =
            suspects["value"].as_array().into_iter().flatten().filter_map(root).collect();
        let mut entered = false;
        for roots in roots.chunks(CHUNK) {
            let roots = roots.iter().map(|root| self.resolve(link, *root)).collect();
            let call = self.start_with_nodes(link, script::enter_closed(), roots).await?;
            entered |= value_of(link, call).await?;
        }
        Ok(entered)
    }

    /// Asks for the reader's object for a node.
    fn resolve(&self, link: &TabLink, node: u32) -> Pending {
        let params = json!({ "backendNodeId": node, "executionContextId": self.context });
        self.send(link, "DOM.resolveNode", self.scratch(params))
    }

    /// Sends `message` with an argument for each node: the node, or null if it can't be had here.
    async fn start_with_nodes<R>(
        &self,
        link: &TabLink,
        message: Message<R>,
        nodes: Vec<Pending>,
    ) -> Result<Reply<R>> {
        let mut args = Vec::with_capacity(nodes.len());
        for resolving in nodes {
            let node = link.finish(resolving).await?.unwrap_or_default();
            args.push(match &node["object"]["objectId"] {
                Value::Null => json!({ "value": null }),
                id => json!({ "objectId": id }),
            });
        }
        Ok(Reply(
            self.send(link, "Runtime.callFunctionOn", self.by_value(message, args)),
            PhantomData,
        ))
    }

    /// The id of the frame that the element shows, if it shows one.
    pub async fn frame_in(&self, link: &TabLink, element: u32) -> Result<Option<String>> {
        let object = self.object(link, script::element_of().about(element)).await?;
        let node = self.send(link, "DOM.describeNode", json!({ "objectId": object, "depth": 0 }));
        let node: Value = link.finish(node).await?.map_err(|_| gone())?;
        Ok(node["node"]["frameId"].as_str().map(str::to_owned))
    }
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
