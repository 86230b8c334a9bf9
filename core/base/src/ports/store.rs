//! Where a session records the browsers that it owns.

use super::BoxFuture;
use crate::Result;

/// One small text that outlives this process, and that other processes may share.
pub trait Store: Send + Sync {
    /// The text, if there is one.
    fn load(&self) -> BoxFuture<'_, Result<Option<String>>>;

    /// If the text is still `expected`, atomically and durably makes it `new`, and says whether it
    /// did. `None` is no text.
    fn replace<'a>(
        &'a self,
        expected: Option<&'a str>,
        new: Option<&'a str>,
    ) -> BoxFuture<'a, Result<bool>>;

    /// A name for this user of the store that no other has had. It counts as
    /// [live](Self::is_live) from before its first `replace` until it is dropped or its process ends.
    fn holder(&self) -> &str;

    /// Whether another holder is still there. In doubt, it is.
    fn is_live(&self, holder: &str) -> bool;
}
