//! An evaluator with this machine's network, keys and OCR.

use std::sync::Arc;

use tabhand_core::{
    Result,
    evaluate::{Evaluator, Options},
};

use crate::{HttpClient, TokioClock, pictures::Pictures, tesseract::Tesseract};

/// An evaluator that calls its judge with the key in the environment, and reads screenshots with
/// Tesseract. It fails at once if the options need a key or a program that is missing.
pub fn evaluator(options: Options) -> Result<Evaluator> {
    online(offline_evaluator(options)?, Arc::new(HttpClient::new()), None)
}

/// As [`evaluator`], for evidence, batch requests and recorded replies: it needs no key, and
/// never calls a judge.
pub fn offline_evaluator(options: Options) -> Result<Evaluator> {
    let ocr = options.ocr;
    let evaluator = Evaluator::new(options)?.with_scaler(Arc::new(Pictures));
    Ok(if ocr { evaluator.with_ocr(Arc::new(Tesseract::find()?)) } else { evaluator })
}

/// `key` stands in for the provider's environment variable.
pub(crate) fn online(
    evaluator: Evaluator,
    http: Arc<HttpClient>,
    key: Option<&str>,
) -> Result<Evaluator> {
    let variable = |name: &str| match key {
        Some(key) if name.ends_with("_KEY") => Some(key.to_owned()),
        _ => std::env::var(name).ok(),
    };
    evaluator.with_http(http, Arc::new(TokioClock), &variable)
}
