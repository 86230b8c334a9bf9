//! Entering text that holds named secrets, each only into a document of its hosts.

use tabhand_base::Result;

use super::{
    Page, Then,
    arrival::Expected,
    focus::focused,
    keyboard,
    script::{self, Focus},
    typing::Manner,
};
use crate::vault::Piece;

impl Page {
    /// Fails if `document` may not have one of these.
    pub async fn permit(&self, document: u32, pieces: &[Piece<'_>]) -> Result<()> {
        if !pieces.iter().any(Piece::is_secret) {
            return Ok(());
        }
        let origin = self.call(document, script::own_origin()).await?;
        pieces.iter().try_for_each(|piece| piece.permit(&origin))
    }

    /// As [`type_text`](Self::type_text). A secret goes in at once and not key by key, so that a
    /// page which moves the focus gets no part of it into another frame.
    pub async fn type_pieces(
        &mut self,
        pieces: &[Piece<'_>],
        focus: Option<Focus>,
        expected: Expected,
        manner: Manner,
    ) -> Result<()> {
        let mut ready = Some((focus, expected));
        for piece in pieces {
            let (focus, expected) = match ready.take() {
                Some(ready) => ready,
                None => {
                    let focus = focused(self).await?;
                    let expected = self.expect_keys(focus.as_ref().map(Focus::handle)).await?;
                    (focus, expected)
                }
            };
            match (piece.is_secret(), &focus) {
                (false, _) => self.type_text(piece.text(), focus, expected, manner).await?,
                (true, None) => piece.permit("no field")?,
                (true, Some(focus)) => {
                    self.permit(focus.document, std::slice::from_ref(piece)).await?;
                    self.deliver(expected, vec![keyboard::inserting(piece.text())], Then::More)
                        .await?;
                }
            }
        }
        Ok(())
    }
}
