//! The numbers in refs such as `@e12`.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

/// Numbers refs. Clones share the count.
#[derive(Debug, Clone, Default)]
pub struct RefCounter(Arc<AtomicU32>);

impl RefCounter {
    #[doc(hidden)]
    pub fn next(&self) -> u32 {
        self.0.fetch_add(1, Ordering::Relaxed) + 1
    }

    /// The highest ref given out so far.
    pub(crate) fn last(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }
}
