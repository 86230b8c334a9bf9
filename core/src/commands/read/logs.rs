//! `console` and `network`.

use tabhand_base::pattern::Pattern;
use tabhand_driver::{
    page::TabLink,
    watch::{Level, Message, Request},
};

use crate::commands::prelude::*;

const DEFAULT_LIMIT: u32 = 50;

definitions! {
    /// List the current tab's console messages and uncaught errors.
    struct Console {
        /// List only this level and worse.
        level: Option<Level>,
        /// List the last this many (default 50).
        limit: Option<u32>,
        /// Forget the messages afterwards.
        clear: Option<bool>,
    }

    /// List the current tab's network requests.
    struct Network {
        /// List the requests (default), forget them, or switch the listing on or off. `on` also
        /// keeps each body as it arrives, so that it outlasts its tab or frame.
        action: Option<NetworkAction>,
        /// List only URLs that hold this text or match this `/regex/`.
        filter: Option<String>,
        /// List the last this many (default 50).
        limit: Option<u32>,
    }
}

choices! {
    enum NetworkAction { List, Clear, On, Off }
}

results! {
    /// Console output.
    struct Messages {
        /// The messages, oldest first.
        messages: Vec<Message>,
        /// How many earlier ones were left out.
        omitted: usize,
    }

    /// Network activity.
    struct Requests {
        /// The requests, oldest first.
        requests: Vec<Request>,
        /// How many earlier ones were left out.
        omitted: usize,
        /// Whether requests are being listed.
        enabled: bool,
        /// Whether the list was emptied.
        cleared: bool,
    }
}

impl Output for Messages {
    fn text(&self) -> String {
        let line = |m: &Message| format!("{:?} ", m.level).to_lowercase() + &quote(&m.text);
        listing(self.messages.iter().map(line), self.omitted, "no messages")
    }
}

impl Output for Requests {
    fn text(&self) -> String {
        let line = |request: &Request| {
            let outcome = request.error.clone().or(request.status.map(|status| status.to_string()));
            let outcome = outcome.as_deref().unwrap_or("pending");
            one_line(&format!("{} {} {outcome}", request.method, request.url))
        };
        let empty = if self.enabled { "no requests" } else { "listing is off" };
        let listed = listing(self.requests.iter().map(line), self.omitted, empty);
        let ids: Vec<_> = self.requests.iter().filter_map(|it| it.id).collect();
        let in_a_row = ids.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        match &ids[..] {
            [] => listed,
            [first, _, .., last] if in_a_row => {
                format!("{listed}\nids for `network show`: {first} to {last}")
            }
            _ => {
                let ids: Vec<_> = ids.iter().map(u32::to_string).collect();
                format!("{listed}\nids for `network show`: {}", ids.join(", "))
            }
        }
    }
}

fn listing(lines: impl Iterator<Item = String>, omitted: usize, empty: &str) -> String {
    let earlier = (omitted > 0).then(|| format!("… {omitted} earlier: raise --limit"));
    let lines: Vec<_> = earlier.into_iter().chain(lines).collect();
    if lines.is_empty() { empty.to_owned() } else { lines.join("\n") }
}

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
    let link = caught_up(turn).await?;
    let enabled = link.tab(|tab| {
        if matches!(action, NetworkAction::On | NetworkAction::Off) {
            tab.traffic.unlogged = action == NetworkAction::Off;
        }
        !tab.traffic.unlogged
    });
    let enabled = enabled.unwrap_or_default();
    let requests = link.watch.with(|state| {
        match action {
            NetworkAction::List => {}
            NetworkAction::Clear => state.exchanges.clear(&link.id),
            NetworkAction::On | NetworkAction::Off => state.exchanges.keeps_bodies = enabled,
        }
        let own = state.exchanges.all().filter(|it| it.tab == link.id).map(|it| &it.request);
        own.filter(|it| filter.as_ref().is_none_or(|filter| filter.matches(&it.url)))
            .cloned()
            .collect()
    });
    let (requests, omitted) = last(requests, call.limit);
    Ok(Requests { requests, omitted, enabled, cleared: action == NetworkAction::Clear })
}

/// The current tab, once the events that it has sent so far are in. The logs matter most when a
/// page is stuck, so one that doesn't answer is no obstacle.
pub(crate) async fn caught_up(turn: &mut Turn<'_>) -> Result<TabLink> {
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
