//! A recorded run as steps that check themselves. Nothing here talks to a browser.
//!
//! A run's pages are read as `outline`s. A `plan` keeps the steps that sent input, each with its
//! `target`s and the pages before and after it. `effect` holds a live page to those, through the
//! `drift` of days and inputs, and `export` writes the same steps as a program.

#![forbid(unsafe_code)]

mod drift;
mod effect;
pub mod export;
mod facts;
mod outline;
pub mod plan;
mod signs;
pub mod target;
#[cfg(test)]
mod tests;
mod variation;

pub use self::{drift::Drift, effect::Expectation, outline::Outline};
