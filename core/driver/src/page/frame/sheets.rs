//! Style sheets from other origins, which only the protocol can read.

use serde_json::json;
use tabhand_base::Result;

use super::{Frame, value_of};
use crate::page::{TabLink, script};

impl Frame {
    /// Gives the page script the text that the browser holds for each address, and says whether it
    /// had any. Nothing is fetched.
    pub(super) async fn share_sheets(&self, link: &TabLink, addresses: &[String]) -> Result<bool> {
        let ask = |url| {
            self.send(link, "Page.getResourceContent", json!({ "frameId": self.id, "url": url }))
        };
        let asked: Vec<_> = addresses.iter().map(ask).collect();
        let mut told = Vec::new();
        for (address, call) in addresses.iter().zip(asked) {
            let sheet = link.finish(call).await?.unwrap_or_default();
            if let Some(text) = sheet["content"].as_str().filter(|_| sheet["base64Encoded"] != true)
            {
                told.push(self.start(link, script::learn_sheet(address, text)));
            }
        }
        let any = !told.is_empty();
        for call in told {
            value_of(link, call).await?;
        }
        Ok(any)
    }
}
