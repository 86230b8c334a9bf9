//! What every other crate of tabhand's core stands on: errors, the plain ports, and safe text.

#![forbid(unsafe_code)]

mod build;
mod choices;
pub mod encoding;
mod error;
pub mod json;
pub mod lock;
pub mod pattern;
pub mod ports;
#[cfg(any(feature = "testing", fuzzing))]
pub mod scheduler;
pub mod text;
pub mod typed;

pub use error::{Code, Error, Result};
