//! One read of a document: the page script's facts, and those that only the protocol has.

use std::marker::PhantomData;

use serde_json::{Value, json};
use tabhand_base::Result;
use tabhand_snapshot::dom::{Document, Update};

use super::{Frame, Reply, answer, late_roots, unreadable, value_of};
use crate::{
    cdp::Pending,
    page::{
        TabLink,
        script::{self, ChangeCheck, Message},
    },
};

/// Asking about each element costs 50 µs. For more, one look at the markup is cheaper.
const FEW_SUSPECTS: usize = 300;
/// How many nodes go into one call as arguments.
pub(super) const CHUNK: usize = 2000;

impl Frame {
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
            let told = document.listener_answers();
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
                *changed |= document.set_listeners(listeners);
                // What counts as seen may depend on listeners that the read didn't know of.
                let informed = told == document.listener_answers();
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
        check.as_read &= self.place(link, placing).await? == *document.listeners();
        check.as_read &= !self.internals.are_in_use();
        Ok(check)
    }

    pub(super) fn markup(&self, link: &TabLink) -> Pending {
        let whole = json!({ "objectId": self.document, "includeShadowDOM": true });
        self.send(link, "DOM.getOuterHTML", whole)
    }

    /// Shows the reader the closed shadow roots of its suspects, and says whether there were any.
    pub(super) async fn enter_closed_roots(
        &self,
        link: &TabLink,
        markup: Option<Pending>,
    ) -> Result<bool> {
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
