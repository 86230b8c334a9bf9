//! Reaching a node in the page's own world, and calling functions on it.

use tabhand_driver::page::{SCRATCH, TabLink};

use crate::commands::prelude::*;

/// A node's description, and its remote object in the page's own world.
pub(super) async fn in_own_world(
    link: &TabLink,
    session: &str,
    node: Value,
) -> Result<(Value, String)> {
    let send = |method, params| link.finish(link.connection.send(session, method, params));
    let described = send("DOM.describeNode", node).await??["node"].take();
    let node = json!({ "backendNodeId": described["backendNodeId"], "objectGroup": SCRATCH });
    let resolved = send("DOM.resolveNode", node).await??;
    Ok((described, resolved["object"]["objectId"].as_str().unwrap_or_default().to_owned()))
}

/// The parameters of `Runtime.callFunctionOn`.
pub(super) fn call_on(object: &str, function: &str) -> Value {
    json!({ "objectId": object, "functionDeclaration": function })
}
