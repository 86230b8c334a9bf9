//! Making sure that input arrived. The browser answers a call that sends input in the same way
//! whether the page got it or not, so the page script listens for it.

use std::time::Duration;

use tabhand_base::{Code, Error, Result};
use tabhand_snapshot::dom::Handle;

use super::{
    InputEvent, POLL, Page, Then,
    script::{self, Arrival, InputKind},
};

/// How long input gets to arrive after the browser has answered for it.
const IN_TRANSIT: Duration = Duration::from_millis(400);

/// Input that a document is listening for. It holds no document if none could be asked.
#[must_use = "give the input, then pass this to `Page::confirm`"]
pub struct Expected(Option<u32>);

impl Expected {
    /// For a document that has been told to listen in another way.
    pub fn in_document(document: u32) -> Self {
        Self(Some(document))
    }

    pub fn document(&self) -> Option<u32> {
        self.0
    }
}

impl Page {
    /// Listens for input that this very element must get.
    pub async fn expect_on(&self, target: Handle, kind: InputKind) -> Result<Expected> {
        self.expect(target.document, kind, Some(target.element), true).await
    }

    /// Listens for input that is aimed at this element, but that any in its document may get.
    pub async fn expect_near(&self, target: Handle, kind: InputKind) -> Result<Expected> {
        self.expect(target.document, kind, Some(target.element), false).await
    }

    /// Listens for keys in the document that has the focus.
    pub async fn expect_keys(&self, focused: Option<Handle>) -> Result<Expected> {
        let inner = focused.and_then(|frame| self.content_of(frame));
        match (focused, inner.filter(|inner| !self.is_stalled(*inner))) {
            (Some(focused), None) => self.expect_near(focused, InputKind::Keys).await,
            (_, inner) => {
                self.expect(inner.unwrap_or(self.main), InputKind::Keys, None, false).await
            }
        }
    }

    async fn expect(
        &self,
        document: u32,
        kind: InputKind,
        element: Option<u32>,
        exact: bool,
    ) -> Result<Expected> {
        let listening = self.call(document, script::expect_input(kind, element, exact));
        Ok(Expected(self.link.afterwards(listening).await?.map(|()| document)))
    }

    /// Sends the input that is expected, and fails unless it arrives.
    pub async fn deliver(
        &mut self,
        expected: Expected,
        events: Vec<InputEvent>,
        then: Then,
    ) -> Result<()> {
        let Some(document) = expected.0 else {
            return self.link.outlived(self.link.call_all(events).await).map(drop);
        };
        match self.give(document, events, script::input_arrival(), then).await?.answer {
            None | Some(Arrival::Arrived) => Ok(()),
            Some(_) => self.confirm(expected).await,
        }
    }

    /// Fails unless the input has arrived. Input that opened a dialog, or took its document away,
    /// has.
    pub async fn confirm(&mut self, Expected(document): Expected) -> Result<()> {
        let Some(document) = document else { return Ok(()) };
        // What was asked along with input that is late tells nothing of its effects.
        self.forget_ahead();
        let limit = self.link.now() + IN_TRANSIT;
        loop {
            let is_late = self.link.now() >= limit;
            match self.link.afterwards(self.call(document, script::input_arrival())).await? {
                None | Some(Arrival::Arrived) => return Ok(()),
                Some(_) if !is_late => {
                    self.link.outlived(self.link.pause(POLL).await)?;
                }
                Some(Arrival::Elsewhere { id }) => {
                    let other = Handle { document, element: id };
                    return Err(self
                        .refuse(other, "got the input instead of the target")
                        .await
                        .with_hint("Run `diff` to see what it did there."));
                }
                Some(Arrival::Nowhere) => {
                    return Err(Error::new(
                        Code::NotActionable,
                        "the input did not reach the page",
                    )
                    .with_hint(
                        "The browser may be showing a prompt of its own, which blocks this \
                             tab. Open the page again with `tab new`.",
                    ));
                }
            }
        }
    }
}
