//! `console` and `network`.

use serde_json::json;
use tabhand_base::{Result, pattern::Pattern};
use tabhand_driver::{page::TabLink, watch::Level};

use crate::{
    browser::Turn,
    command::{
        read::{Console, Network, NetworkAction},
        results::{Messages, Requests},
    },
};

const DEFAULT_LIMIT: u32 = 50;

pub(crate) async fn console(turn: &mut Turn<'_>, call: Console) -> Result<Messages> {
    let link = caught_up(turn).await?;
    let all = link.tab(|tab| match call.clear {
        Some(true) => std::mem::take(&mut tab.console.messages),
        _ => tab.console.messages.clone(),
    });
    let wanted = all
        .into_iter()
        .flatten()
        .filter(|message| message.level >= call.level.unwrap_or(Level::Debug));
    let (messages, omitted) = last(wanted.collect(), call.limit);
    Ok(Messages { messages, omitted })
}

pub(crate) async fn network(turn: &mut Turn<'_>, call: Network) -> Result<Requests> {
    let filter = call.filter.as_deref().map(Pattern::parse).transpose()?;
    let action = call.action.unwrap_or(NetworkAction::List);
    let listed = caught_up(turn).await?.tab(|tab| {
        match action {
            NetworkAction::List => {}
            NetworkAction::Clear => tab.traffic.clear(),
            NetworkAction::On | NetworkAction::Off => {
                tab.traffic.unlogged = action == NetworkAction::Off
            }
        }
        let wanted = tab
            .traffic
            .requests()
            .filter(|request| filter.as_ref().is_none_or(|filter| filter.matches(&request.url)));
        (wanted.cloned().collect(), !tab.traffic.unlogged)
    });
    let (requests, enabled) = listed.unwrap_or_default();
    let (requests, omitted) = last(requests, call.limit);
    Ok(Requests { requests, omitted, enabled, cleared: action == NetworkAction::Clear })
}

/// The current tab, once the events that it has sent so far are in. The logs matter most when a
/// page is stuck, so one that doesn't answer is no obstacle.
async fn caught_up(turn: &mut Turn<'_>) -> Result<TabLink> {
    let link = turn.page()?.link.clone();
    let barrier = link.call_all([("Runtime.evaluate", json!({ "expression": "0" }))]);
    link.within(std::time::Duration::from_millis(500), barrier).await;
    Ok(link)
}

/// The last of `items`, and how many came before those.
fn last<T>(mut items: Vec<T>, limit: Option<u32>) -> (Vec<T>, usize) {
    let omitted = items.len().saturating_sub(limit.unwrap_or(DEFAULT_LIMIT) as usize);
    (items.split_off(omitted), omitted)
}
