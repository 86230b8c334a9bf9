//! One read of a document: the page script's facts, and those that only the protocol has.

use std::marker::PhantomData;

use serde_json::{Value, json};
use tabhand_base::Result;
use tabhand_snapshot::dom::{Document, Update};

use super::{CHUNK, Frame, Reply, answer, late_roots, listeners, unreadable, value_of};
use crate::{
    cdp::Pending,
    page::{
        TabLink,
        script::{self, ChangeCheck, Message, RemoteObject},
    },
};

/// Describing an element costs 50 µs. For more than these, one look at the markup is cheaper.
const FEW_ELEMENTS: u32 = 300;
/// In a document of fewer elements, listing the listeners costs less than a round trip can.
const SMALL_DOCUMENT: usize = 2000;

/// The calls of one read. They are sent together, and the page answers them in this order.
struct Asked {
    read: Reply<String>,
    listeners: Option<Pending>,
    suspects: Pending,
    arrivals: Option<Pending>,
    nodes: Option<Pending>,
}

impl Frame {
    /// Brings `document` up to date, setting `changed` if it wasn't. It sends its calls before it
    /// first waits, and needs no more unless there are new listeners, closed roots or style sheets.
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
            let told = document.listener_answers();
            let asked = self.ask(link, document, &told);
            let listed = match asked.listeners {
                Some(listing) => Some(listeners::by_node(link, listing).await?),
                None => None,
            };
            // Many nodes are looked up while the read is being taken in.
            let many =
                listed.as_ref().filter(|it| self.unplaced(it).count() > FEW_ELEMENTS as usize);
            let placing = many.map(|listed| self.start_placing(link, listed));
            let json = tabhand_base::encoding::repair(value_of(link, asked.read).await?);
            let mut update = parse(link, &json).map_err(|error| unreadable(&error))?;
            let (pass, suspects, growth) = (update.pass, update.suspects, update.growth);
            let sheets = std::mem::take(&mut update.wanted_sheets);
            (self.growth, self.listeners_due) = (growth, self.listeners_due || growth.relist);
            let listing =
                (listed.is_none() && self.listeners_due).then(|| self.list_listeners(link));
            *changed |= document.apply(update);

            let found_roots = match suspects > FEW_ELEMENTS as usize {
                true => self.enter_many_roots(link).await?,
                false => self.enter_closed_roots(link, asked.suspects).await?,
            } || self.enter_late_roots(link, asked.nodes, growth).await?;
            let found_sheets = self.share_sheets(link, &sheets).await?;
            let listed = match listing {
                Some(listing) => Some(listeners::by_node(link, listing).await?),
                None => listed,
            };
            if let Some(listed) = listed {
                if let Some(arrivals) = asked.arrivals {
                    self.name_arrivals(&listed, &described(link, arrivals).await?);
                }
                let listeners = self.place(link, listed, placing).await?;
                *changed |= document.set_listeners(listeners);
                self.listeners_due = false;
            }
            self.pass = pass;
            // What counts as seen may depend on listeners that the read didn't know of.
            let informed = told == document.listener_answers();
            if !found_roots && !found_sheets && (informed || !std::mem::take(&mut may_repeat)) {
                *changed |= self.read_internals(link, document).await?;
                return Ok(());
            }
        }
    }

    fn ask(&mut self, link: &TabLink, document: &Document, told: &[(u32, u8)]) -> Asked {
        let received = std::mem::take(&mut self.pass);
        let (first, hooked) = (received == 0, self.growth.hooked);
        let lists = first || !hooked || document.element_count() < SMALL_DOCUMENT;
        Asked {
            read: self.start(link, script::read(received, &document.untold, told)),
            listeners: lists.then(|| self.list_listeners(link)),
            suspects: self.describe(link, script::take_suspects(FEW_ELEMENTS)),
            // Nearby, looking up the few new nodes that have listeners is quicker than this.
            arrivals: link
                .distance()
                .map(|_| self.describe(link, script::take_arrivals(FEW_ELEMENTS))),
            nodes: (!hooked).then(|| self.count_nodes(link)),
        }
    }

    /// Whether the last read restyled so few elements that another is the cheapest check for changes.
    pub fn reads_cheaply(&self) -> bool {
        self.growth.restyled.is_some_and(|it| it < FEW_ELEMENTS) && !self.internals.are_in_use()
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
        let listed = listeners::by_node(link, listeners).await?;
        check.as_read &= self.place(link, listed, None).await? == *document.listeners();
        check.as_read &= !self.internals.are_in_use();
        Ok(check)
    }

    pub(super) fn markup(&self, link: &TabLink) -> Pending {
        let whole = json!({ "objectId": self.document, "includeShadowDOM": true });
        self.send(link, "DOM.getOuterHTML", whole)
    }

    /// Sends a message that gives a list, and asks for the protocol's account of the nodes in it.
    pub(super) fn describe(&self, link: &TabLink, message: Message<RemoteObject>) -> Pending {
        let mut call = self.scratch(self.invocation(message, Vec::new()));
        call["serializationOptions"] = json!({
            "serialization": "deep",
            "maxDepth": 1,
            "additionalParameters": { "maxNodeDepth": 0, "includeShadowTree": "all" },
        });
        self.send(link, "Runtime.callFunctionOn", call)
    }

    /// As [`enter_closed_roots`](Self::enter_closed_roots), if the markup shows that there are any.
    async fn enter_many_roots(&self, link: &TabLink) -> Result<bool> {
        let markup = link.finish(self.markup(link)).await?.unwrap_or_default();
        if markup["outerHTML"].as_str().is_some_and(|it| !it.contains(late_roots::CLOSED_ROOT)) {
            return Ok(false);
        }
        self.enter_closed_roots(link, self.describe(link, script::take_suspects(u32::MAX))).await
    }

    /// Shows the reader the closed shadow roots of its suspects, and says whether there were any.
    pub(super) async fn enter_closed_roots(
        &self,
        link: &TabLink,
        suspects: Pending,
    ) -> Result<bool> {
        let root = |suspect: &Value| {
            suspect["value"]["shadowRoot"]["value"]["backendNodeId"].as_u64()?.try_into().ok()
        };
        let roots: Vec<_> = described(link, suspects).await?.iter().filter_map(root).collect();
        let mut entered = false;
        for roots in roots.chunks(CHUNK) {
            let roots = roots.iter().map(|root| self.resolve(link, *root)).collect();
            let call = self.start_with_nodes(link, script::enter_closed(), roots).await?;
            entered |= value_of(link, call).await?;
        }
        Ok(entered)
    }

    /// Asks for the reader's object for a node.
    pub(super) fn resolve(&self, link: &TabLink, node: u32) -> Pending {
        let params = json!({ "backendNodeId": node, "executionContextId": self.context });
        self.send(link, "DOM.resolveNode", self.scratch(params))
    }

    /// Sends `message` with an argument for each node: the node, or null if it can't be had here.
    pub(super) async fn start_with_nodes<R>(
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
}

/// The answer to [`Frame::describe`].
async fn described(link: &TabLink, call: Pending) -> Result<Vec<Value>> {
    match answer(link, call).await?.pointer_mut("/deepSerializedValue/value").map(Value::take) {
        Some(Value::Array(items)) => Ok(items),
        _ => Ok(Vec::new()),
    }
}

/// An update with its named secrets masked, so that no tree holds one, whole or cut short.
fn parse(link: &TabLink, json: &str) -> serde_json::Result<Update> {
    let vault = link.watch.with(|state| state.secrets.vault.clone());
    if !vault.is_in(json) {
        return serde_json::from_str(json);
    }
    let mut update = serde_json::from_str(json)?;
    vault.mask_json(&mut update);
    serde_json::from_str(&update.to_string())
}
