//! The requests that a gate has refused, until a result tells of them.

use tabhand_base::{Error, Result};

/// A page chooses how many hosts it names, so each list here has an end.
const MOST_KEPT: usize = 1000;
const MOST_SHOWN: usize = 5;

#[derive(Default)]
pub(super) struct Refusals {
    /// Why the current tab was kept from going somewhere, during this command.
    pub turned_back: Option<Error>,
    hosts: Vec<String>,
    /// How many of `hosts` the caller has been told of.
    told: usize,
    /// A line for each other request, and how many more there were.
    lines: Vec<String>,
    unlisted: usize,
}

impl Refusals {
    pub fn note_host(&mut self, host: String) {
        if self.hosts.len() < MOST_KEPT && !self.hosts.contains(&host) {
            self.hosts.push(host);
        }
    }

    pub fn note_request(&mut self, line: String) {
        match self.lines.contains(&line) {
            true => {}
            false if self.lines.len() < MOST_SHOWN => self.lines.push(line),
            false => self.unlisted += 1,
        }
    }

    /// Fails if this command's navigation was refused. Otherwise it gives lines on the requests that
    /// were refused, and on the hosts that were for the first time.
    pub fn report(&mut self) -> Result<Vec<String>> {
        if let Some(error) = self.turned_back.take() {
            return Err(error);
        }
        let new = &self.hosts[std::mem::replace(&mut self.told, self.hosts.len())..];
        let (shown, rest) = new.split_at(new.len().min(MOST_SHOWN));
        let more =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        let hosts =
            (!new.is_empty()).then(|| format!("blocked requests to {}{more}", shown.join(", ")));
        let unlisted = std::mem::take(&mut self.unlisted);
        let others = (unlisted > 0).then(|| format!("refused {unlisted} more: see `network`"));
        Ok(hosts.into_iter().chain(self.lines.drain(..)).chain(others).collect())
    }
}
