//! Closed shadow roots that are attached to elements which were read before.
//!
//! Attaching one makes no mutation record and may move nothing. Where no hook tells of it, the
//! browser's count of nodes does: if that moved by more or less than the page script saw added, the
//! markup shows whether there is a closed root that the script doesn't know.

use serde_json::json;
use tabhand_base::Result;
use tabhand_snapshot::dom::Growth;

use super::Frame;
use crate::{
    cdp::Pending,
    page::{TabLink, script},
};

/// How a closed shadow root appears in markup.
pub(super) const CLOSED_ROOT: &str = "shadowrootmode=\"closed\"";

/// The counts at the last read.
#[derive(Default)]
pub(super) struct Census {
    nodes: Option<u64>,
    closed_roots: usize,
}

impl Frame {
    pub(super) fn count_nodes(&self, link: &TabLink) -> Pending {
        self.send(link, "Memory.getDOMCounters", json!({}))
    }

    /// Shows the page script any such roots, and says whether there were any.
    pub(super) async fn enter_late_roots(
        &mut self,
        link: &TabLink,
        counting: Option<Pending>,
        growth: Growth,
    ) -> Result<bool> {
        let Some(counting) = counting.filter(|_| !growth.hooked) else {
            self.census.nodes = None;
            return Ok(false);
        };
        let nodes = link.finish(counting).await?.unwrap_or_default()["nodes"].as_u64();
        let expected = self.census.nodes.map(|before| before.saturating_add(growth.added_nodes));
        let mut entered = false;
        if expected.is_some() && nodes != expected {
            let markup = link.finish(self.markup(link)).await?.unwrap_or_default();
            let roots =
                markup["outerHTML"].as_str().unwrap_or_default().matches(CLOSED_ROOT).count();
            // Some can never be entered, such as those inside a template.
            if roots > growth.closed_roots && roots != self.census.closed_roots {
                self.call(link, script::suspect_every_host()).await?;
                let suspects = self.describe(link, script::take_suspects(u32::MAX));
                entered = self.enter_closed_roots(link, suspects).await?;
            }
            self.census.closed_roots = roots;
        }
        self.census.nodes = nodes;
        Ok(entered)
    }
}
