//! What a host gives the library.

use std::sync::Arc;

use tabhand_base::{
    Code, Error, Result,
    ports::{BoxFuture, Clock, Ocr, Scaler},
};
use tabhand_grade::{
    evaluate::{Evaluator, Options},
    run::{Run, Tasks},
};

use crate::{Browser, Caller, Command, Reply, Session};

/// The ports of the host that a package runs on.
#[derive(Clone)]
#[non_exhaustive]
pub struct Ports {
    /// Its time.
    pub clock: Arc<dyn Clock>,
    /// What a command may reach. It is asked each time, since the working directory may change.
    pub caller: fn() -> Caller,
    /// Its files, network and OCR, for grading.
    pub machine: Option<Arc<dyn Machine>>,
}

impl Ports {
    /// A host that has a clock and nothing else.
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Self { clock, caller: Caller::default, machine: None }
    }

    /// An evaluator that shrinks large screenshots, if this host can.
    pub(super) fn evaluator(&self, options: Options) -> Result<Evaluator> {
        let evaluator = Evaluator::new(options)?;
        Ok(match self.machine.as_ref().and_then(|machine| machine.scaler()) {
            Some(scaler) => evaluator.with_scaler(scaler),
            None => evaluator,
        })
    }
}

/// What grading can use on a host that has an operating system.
pub trait Machine: Send + Sync {
    /// Reads the run at a path.
    fn load_run(&self, path: String) -> BoxFuture<'_, Result<Run>>;

    /// Reads the task file at a path.
    fn load_tasks(&self, path: &str) -> Result<Tasks>;

    /// Its reader of screenshots.
    fn ocr(&self) -> Result<Arc<dyn Ocr>>;

    /// What shrinks its screenshots, if anything does.
    fn scaler(&self) -> Option<Arc<dyn Scaler>> {
        None
    }

    /// Lets `evaluator` call its provider, with `key` or else the one in the environment.
    fn online(&self, evaluator: Evaluator, key: Option<&str>) -> Result<Evaluator>;
}

/// Something that runs commands. The packages give it a typed method for each.
pub trait Driver: Send + Sync {
    /// Runs a command. Dropping the future cancels it.
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>>;

    /// Closes its browser.
    fn close(&self) -> BoxFuture<'_, Result<()>>;

    /// Whether it is still of use after `close`. If not, it is dropped then.
    fn reopens(&self) -> bool {
        false
    }

    /// Another browser in the same Chrome, with storage of its own.
    fn isolated(&self) -> BoxFuture<'_, Result<Browser>> {
        Box::pin(async { Err(Error::new(Code::Unsupported, "this browser has no isolated ones")) })
    }

    /// The session that it is, if it is one.
    fn session(&self) -> Option<&Session> {
        None
    }
}

impl Driver for Browser {
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(Browser::run(self, command, caller))
    }

    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async {
            Browser::close(self).await;
            Ok(())
        })
    }

    fn isolated(&self) -> BoxFuture<'_, Result<Browser>> {
        Box::pin(Browser::isolated(self))
    }
}
