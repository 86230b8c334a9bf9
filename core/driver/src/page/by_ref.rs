//! From a ref to the element that shows what the caller saw with it.

use std::time::Duration;

use tabhand_base::{Code, Error, Result, text::quote};
use tabhand_snapshot::{
    dom::{Fate, Handle},
    path,
};

use super::{Page, frame::is_gone, script};

/// How long a list that has been emptied gets to be filled again.
pub(super) const REFILL: Duration = Duration::from_secs(1);

impl Page {
    pub(super) async fn by_ref(&mut self, number: u32) -> Result<Handle> {
        if let Some(handle) = self.holder_of(number) {
            match self.call_on(handle, script::is_as_read()).await {
                Ok(true) => return Ok(handle),
                Err(error) if !is_gone(&error) => return Err(error),
                _ => {}
            }
        }
        // It may have left the page and come back, or be showing another record.
        self.sync().await?;
        if let Some(handle) = self.holder_of(number) {
            return Ok(handle);
        }
        match self.fate_of(number) {
            Some((document, Fate::Replaced(element))) => Ok(Handle { document, element }),
            Some((document, Fate::Reused { element, was, now })) => {
                let (was, now) = (quote(was), quote(&now));
                let name = self.name(Handle { document, element });
                let message = format!(
                    "@e{number} was in the row {was}; the page has reused its element, which is \
                     now {name} in the row {now}"
                );
                Err(Error::new(Code::StaleRef, message).with_hint(
                    "Scroll back if the row has left the view, then run `snapshot` for its new ref.",
                ))
            }
            _ if (1..=self.refs.last()).contains(&number) => {
                Err(Error::new(Code::StaleRef, format!("@e{number} is not on this page any more")))
            }
            _ => Err(Error::new(Code::NotFound, format!("no element has had the ref @e{number}"))),
        }
    }

    /// Whether the ref's list is empty, so that an equal element may be on its way.
    pub(super) fn awaits_successor(&self, number: u32) -> bool {
        matches!(self.fate_of(number), Some((_, Fate::Emptied)))
    }

    /// `given`, with a leading ref that has ended replaced by the path of its successor.
    pub(super) async fn with_current_ref(&mut self, given: &str) -> Result<String> {
        let ended = path::leading_ref(given).and_then(|(first, rest)| {
            let number = first.strip_prefix("@e")?.parse().ok()?;
            let (_, fate) = self.fate_of(number).filter(|_| self.holder_of(number).is_none())?;
            matches!(fate, Fate::Replaced(_) | Fate::Reused { .. }).then_some((number, rest))
        });
        let Some((number, rest)) = ended else { return Ok(given.to_owned()) };
        let successor = self.by_ref(number).await?;
        let place = self.tree.find(successor).map(|index| path::of(&self.tree, index));
        Ok(place.map_or_else(|| given.to_owned(), |place| format!("{place}/{rest}")))
    }

    /// How often the element has been given another record to show, as last read.
    pub(super) fn reuses(&self, handle: Handle) -> u32 {
        self.documents.get(&handle.document).map_or(0, |it| it.reuses(handle.element))
    }

    /// Fails if the element has been given another record since it had `reuses`. Scrolling to a
    /// row of a virtual list can do that.
    pub(super) async fn check_not_reused(&mut self, handle: Handle, reuses: u32) -> Result<()> {
        if !self.call_on(handle, script::is_as_read()).await? {
            self.sync().await?;
        }
        if self.reuses(handle) == reuses {
            return Ok(());
        }
        let message = format!("the page reused the element, which is now {}", self.name(handle));
        Err(Error::new(Code::StaleRef, message))
    }

    pub(super) fn holder_of(&self, number: u32) -> Option<Handle> {
        self.documents.values().find_map(|document| {
            let (&element, _) = document.refs.iter().find(|(_, own)| **own == number)?;
            Some(Handle { document: document.number, element })
        })
    }

    fn fate_of(&self, number: u32) -> Option<(u32, Fate<'_>)> {
        self.documents.values().find_map(|it| Some((it.number, it.fate_of(number)?)))
    }
}
