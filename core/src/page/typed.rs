//! An answer from the page, read as the type that its caller expects.

use std::{
    marker::PhantomData,
    pin::Pin,
    task::{Context, Poll},
};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::frame::unreadable;
use crate::{Result, ports::BoxFuture, shape};

/// The work is boxed so that it is compiled once, not once for each type of answer.
#[must_use]
pub(crate) struct Typed<'a, T>(BoxFuture<'a, Result<Value>>, PhantomData<fn() -> T>);

impl<'a, T> Typed<'a, T> {
    pub(super) fn new(work: impl Future<Output = Result<Value>> + Send + 'a) -> Self {
        Self(Box::pin(work), PhantomData)
    }
}

impl<T: DeserializeOwned> Future for Typed<'_, T> {
    type Output = Result<T>;

    #[inline(never)]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        self.0
            .as_mut()
            .poll(context)
            .map(|value| shape::read(&value?).map_err(|misfit| unreadable(&misfit)))
    }
}
