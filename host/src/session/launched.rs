//! The provider of browsers that are started on this machine.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tabhand_core::{
    Code, Error, Result,
    ports::{BoxFuture, Link, Provider, Refusal, Transport},
};

use crate::chrome::{self, Chrome, LaunchOptions};

pub(super) struct Launched {
    options: LaunchOptions,
    started: Mutex<HashMap<String, Started>>,
}

struct Started {
    chrome: Arc<Chrome>,
    /// Taken by the one connection that a pipe allows.
    pipe: Option<Arc<dyn Transport>>,
}

impl Launched {
    pub fn new(options: LaunchOptions) -> Self {
        Self { options, started: Mutex::default() }
    }

    fn started(&self) -> MutexGuard<'_, HashMap<String, Started>> {
        self.started.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn chrome(&self, id: &str) -> Option<Arc<Chrome>> {
        let mut started = self.started();
        let started = started.get_mut(id)?;
        // Closing a pipe that nobody took tells Chrome to quit.
        started.pipe = None;
        Some(started.chrome.clone())
    }
}

impl Provider for Launched {
    fn mode(&self) -> &str {
        chrome::MODE
    }

    fn create<'a>(&'a self, _tag: &'a str) -> BoxFuture<'a, Result<String, Refusal>> {
        Box::pin(async {
            let (chrome, pipe) = Chrome::start(&self.options).await?;
            let id = chrome.pid.to_string();
            self.started().insert(id.clone(), Started { chrome: chrome.into(), pipe: Some(pipe) });
            Ok(id)
        })
    }

    fn connect<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<Link>> {
        let link = self.started().get_mut(id).and_then(|started| {
            let mut link = Link::new(started.pipe.take()?);
            link.options = started.chrome.options.clone();
            link.pid = Some(started.chrome.pid);
            Some(link)
        });
        Box::pin(async { link.ok_or_else(|| Error::new(Code::BrowserGone, "Chrome exited")) })
    }

    fn release<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            if let Some(chrome) = self.chrome(id) {
                chrome.end().await?;
                self.started().remove(id);
            }
            Ok(())
        })
    }

    fn explain<'a>(&'a self, id: &'a str, error: Error) -> BoxFuture<'a, Error> {
        Box::pin(async move {
            match self.chrome(id) {
                Some(chrome) => chrome.explain(error).await,
                None => error,
            }
        })
    }
}
