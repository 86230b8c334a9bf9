//! An evaluator with this machine's network, keys and OCR.

use tabhand_core::{
    Result,
    evaluate::{Evaluator, Options},
};

/// An evaluator that calls its judge with the key in the environment, and reads screenshots with
/// Tesseract. It fails at once if the options need a key or a program that is missing.
pub fn evaluator(options: Options) -> Result<Evaluator> {
    Evaluator::new(options)
}

/// As [`evaluator`], for evidence, batch requests and recorded replies: it needs no key, and
/// never calls a judge.
pub fn offline_evaluator(options: Options) -> Result<Evaluator> {
    Evaluator::new(options)
}
