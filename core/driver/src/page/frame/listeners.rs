//! Which elements have listeners. No script can see that, so the protocol is asked.

use serde::Deserialize;
use serde_json::json;
use tabhand_base::Result;
use tabhand_snapshot::dom::{ById, listens};

use super::{Frame, Reply, gone, reading::CHUNK, value_of};
use crate::page::script;
use crate::{cdp::Pending, page::TabLink};

/// An element with more kinds of listener than this is a framework's root, not a control.
const MOST_KINDS: usize = 24;

#[derive(Deserialize)]
struct Listeners {
    listeners: Vec<Listener>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listener {
    r#type: String,
    #[serde(default)]
    backend_node_id: u32,
}

/// The listeners by node, while the nodes that the reader hasn't named yet are being looked up.
pub(super) struct Placing {
    by_node: ById<u8>,
    new: Vec<u32>,
    resolving: Vec<Pending>,
    /// One call for each chunk of `new`.
    identifying: Vec<Reply<Vec<u32>>>,
}

impl Frame {
    pub(super) fn list_listeners(&self, link: &TabLink) -> Pending {
        let everywhere = json!({ "objectId": self.document, "depth": -1, "pierce": true });
        self.send(link, "DOMDebugger.getEventListeners", everywhere)
    }

    pub(super) async fn start_placing(&self, link: &TabLink, listing: Pending) -> Result<Placing> {
        let Listeners { mut listeners } = link.finish(listing.read()).await?.map_err(|_| gone())?;
        listeners.sort_by(|a, b| {
            a.backend_node_id.cmp(&b.backend_node_id).then_with(|| a.r#type.cmp(&b.r#type))
        });
        let mut by_node = ById::default();
        for own in listeners.chunk_by(|a, b| a.backend_node_id == b.backend_node_id) {
            let bits = own.iter().fold(0, |bits, listener| bits | listener_bit(&listener.r#type));
            if bits != 0 && own.chunk_by(|a, b| a.r#type == b.r#type).count() <= MOST_KINDS {
                by_node.insert(own[0].backend_node_id, bits);
            }
        }
        let new: Vec<_> =
            by_node.keys().copied().filter(|node| !self.listening.contains_key(node)).collect();
        let resolving = new.iter().map(|node| self.resolve(link, *node)).collect();
        Ok(Placing { by_node, new, resolving, identifying: Vec::new() })
    }

    /// Asks the reader to name the nodes, once they have been looked up.
    pub(super) async fn identify(&self, link: &TabLink, placing: &mut Placing) -> Result<()> {
        while !placing.resolving.is_empty() {
            let chunk = placing.resolving.drain(..CHUNK.min(placing.resolving.len())).collect();
            placing.identifying.push(self.start_with_nodes(link, script::identify(), chunk).await?);
        }
        Ok(())
    }

    /// The kinds of listener on each element of this document.
    pub(super) async fn place(&mut self, link: &TabLink, mut placing: Placing) -> Result<ById<u8>> {
        self.identify(link, &mut placing).await?;
        let Placing { by_node, new, identifying, .. } = placing;
        self.listening.retain(|node, _| by_node.contains_key(node));
        for (nodes, call) in new.chunks(CHUNK).zip(identifying) {
            let ids: Vec<u32> = value_of(link, call).await?;
            self.listening.extend(nodes.iter().copied().zip(ids));
        }
        let placed = by_node
            .into_iter()
            .filter_map(|(node, bits)| Some((*self.listening.get(&node)?, bits)));
        Ok(placed.filter(|(id, _)| *id != 0).collect())
    }
}

fn listener_bit(kind: &str) -> u8 {
    match kind {
        "click" | "dblclick" | "contextmenu" | "mousedown" | "mouseup" | "pointerdown"
        | "pointerup" => listens::CLICK,
        "mouseenter" | "mouseover" | "pointerenter" | "pointerover" => listens::HOVER,
        "drop" => listens::DROP,
        "wheel" | "mousewheel" => listens::WHEEL,
        _ => 0,
    }
}
