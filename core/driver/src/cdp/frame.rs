//! Reading one received frame.

use serde::Deserialize;
use serde_json::value::RawValue;

/// A reply or an event. Payloads stay unparsed until someone wants them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame<'a> {
    pub id: Option<u64>,
    pub method: Option<String>,
    pub session_id: Option<String>,
    #[serde(borrow)]
    pub params: Option<&'a RawValue>,
    #[serde(borrow)]
    pub result: Option<&'a RawValue>,
    pub error: Option<serde_json::Value>,
}
