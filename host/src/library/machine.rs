//! This machine's files, network and OCR, for the functions that grade.

use std::sync::Arc;

use tabhand_core::{
    Code, Error, Result,
    evaluate::Evaluator,
    library::Machine,
    ports::{BoxFuture, Ocr, Scaler},
    run::{Run, Tasks},
};

use crate::{HttpClient, evaluator::online, pictures::Pictures, tesseract::Tesseract};

/// It keeps one client, so that calls share their connections.
#[derive(Default)]
pub(super) struct ThisMachine(Arc<HttpClient>);

impl Machine for ThisMachine {
    fn load_run(&self, path: String) -> BoxFuture<'_, Result<Run>> {
        let lost = |error| Error::new(Code::InvalidInput, format!("the run wasn't read: {error}"));
        Box::pin(async move {
            tokio::task::spawn_blocking(|| crate::load_run(path)).await.map_err(lost)?
        })
    }

    fn load_tasks(&self, path: &str) -> Result<Tasks> {
        crate::load_tasks(path)
    }

    fn ocr(&self) -> Result<Arc<dyn Ocr>> {
        Ok(Arc::new(Tesseract::find()?))
    }

    fn scaler(&self) -> Option<Arc<dyn Scaler>> {
        Some(Arc::new(Pictures))
    }

    fn online(&self, evaluator: Evaluator, key: Option<&str>) -> Result<Evaluator> {
        online(evaluator, self.0.clone(), key)
    }
}
