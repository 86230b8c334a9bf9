//! Which elements have listeners. No script can see that, so the protocol is asked.

use serde::Deserialize;
use serde_json::{Value, json};
use tabhand_base::Result;
use tabhand_snapshot::dom::{ById, listens};

use super::{CHUNK, Frame, gone, value_of};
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

/// The kinds of listener by the protocol's id of their node.
pub(super) type Listed = ById<u8>;

/// Nodes that the reader hasn't named yet, and that are being looked up.
pub(super) type Placing = Vec<(u32, Pending)>;

/// The answer to [`Frame::list_listeners`].
pub(super) async fn by_node(link: &TabLink, listing: Pending) -> Result<Listed> {
    let Listeners { mut listeners } = link.finish(listing.read()).await?.map_err(|_| gone())?;
    listeners.sort_by(|a, b| {
        a.backend_node_id.cmp(&b.backend_node_id).then_with(|| a.r#type.cmp(&b.r#type))
    });
    let mut listed = Listed::default();
    for own in listeners.chunk_by(|a, b| a.backend_node_id == b.backend_node_id) {
        let bits = own.iter().fold(0, |bits, listener| bits | listener_bit(&listener.r#type));
        if bits != 0 && own.chunk_by(|a, b| a.r#type == b.r#type).count() <= MOST_KINDS {
            listed.insert(own[0].backend_node_id, bits);
        }
    }
    Ok(listed)
}

impl Frame {
    pub(super) fn list_listeners(&self, link: &TabLink) -> Pending {
        let everywhere = json!({ "objectId": self.document, "depth": -1, "pierce": true });
        self.send(link, "DOMDebugger.getEventListeners", everywhere)
    }

    pub(super) fn unplaced(&self, listed: &Listed) -> impl Iterator<Item = u32> {
        listed.keys().copied().filter(|node| !self.listening.contains_key(node))
    }

    pub(super) fn start_placing(&self, link: &TabLink, listed: &Listed) -> Placing {
        self.unplaced(listed).map(|node| (node, self.resolve(link, node))).collect()
    }

    /// Takes the reader's ids from its account of the new nodes, which saves looking those up.
    pub(super) fn name_arrivals(&mut self, listed: &Listed, arrivals: &[Value]) {
        let number = |value: &Value| u32::try_from(value.as_u64()?).ok();
        for pair in arrivals.chunks_exact(2) {
            let node = number(&pair[1]["value"]["backendNodeId"]);
            let named = node.filter(|it| listed.contains_key(it)).zip(number(&pair[0]["value"]));
            self.listening.extend(named);
        }
    }

    /// The kinds of listener on each element of this document.
    pub(super) async fn place(
        &mut self,
        link: &TabLink,
        listed: Listed,
        placing: Option<Placing>,
    ) -> Result<ById<u8>> {
        let placing = placing.unwrap_or_else(|| self.start_placing(link, &listed));
        let (nodes, mut resolving): (Vec<_>, Vec<_>) = placing.into_iter().unzip();
        let mut naming = Vec::new();
        while !resolving.is_empty() {
            let chunk = resolving.drain(..CHUNK.min(resolving.len())).collect();
            naming.push(self.start_with_nodes(link, script::identify(), chunk).await?);
        }
        self.listening.retain(|node, _| listed.contains_key(node));
        for (nodes, call) in nodes.chunks(CHUNK).zip(naming) {
            let ids: Vec<u32> = value_of(link, call).await?;
            self.listening.extend(nodes.iter().copied().zip(ids));
        }
        let placed =
            listed.into_iter().filter_map(|(node, bits)| Some((*self.listening.get(&node)?, bits)));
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
