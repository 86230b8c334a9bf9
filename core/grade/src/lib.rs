//! Grading without a browser: recorded runs, the verdict on each, and totals over many.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod evaluate;
pub mod run;
pub mod suite;
pub mod tally;
