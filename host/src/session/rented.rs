//! The provider of Browserbase's browsers, with their downloads brought to this machine.

use std::sync::Arc;

use tabhand_core::{
    Browserbase, BrowserbaseOptions, Result,
    ports::{BoxFuture, Link, Provider, Refusal},
};

use super::{
    SessionOptions,
    remote_downloads::{RemoteDownloads, Storage},
};
use crate::{HttpClient, TokioClock, WebSocketDialer};

pub(super) struct Rented {
    service: Browserbase,
    http: Arc<HttpClient>,
    account: BrowserbaseOptions,
    options: SessionOptions,
}

impl Rented {
    pub fn new(options: &SessionOptions) -> Self {
        let (http, account) = (Arc::new(HttpClient::new()), account(options));
        let (dialer, clock) = (Arc::new(WebSocketDialer), Arc::new(TokioClock));
        let service = Browserbase::new(http.clone(), dialer, clock, account.clone());
        Self { service, http, account, options: options.clone() }
    }
}

fn account(options: &SessionOptions) -> BrowserbaseOptions {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
    let mut account = BrowserbaseOptions::default();
    account.api_key = variable("BROWSERBASE_API_KEY").unwrap_or_default();
    account.base_url = variable("BROWSERBASE_BASE_URL");
    account.settings = options.browserbase.clone();
    let settings = &mut account.settings;
    if let Some(project) = variable("BROWSERBASE_PROJECT_ID") {
        settings.entry("projectId").or_insert(project.into());
    }
    if options.proxies {
        settings.entry("proxies").or_insert(true.into());
    }
    if options.verified {
        let browser = settings.entry("browserSettings").or_insert(serde_json::json!({}));
        browser.as_object_mut().map(|browser| browser.insert("verified".into(), true.into()));
    }
    account
}

impl Provider for Rented {
    fn mode(&self) -> &str {
        self.service.mode()
    }

    fn outlives_host(&self) -> bool {
        self.service.outlives_host()
    }

    fn create<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<String, Refusal>> {
        self.service.create(tag)
    }

    fn connect<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<Link>> {
        Box::pin(async move {
            let folder = self.options.launch().downloads_folder(&self.options.home())?;
            let storage = Storage::new(self.http.clone(), &self.account, id);
            let mut link = self.service.connect(id).await?;
            link.options.downloads = Some(Arc::new(RemoteDownloads::new(storage, folder)));
            Ok(link)
        })
    }

    fn release<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<()>> {
        self.service.release(id)
    }

    fn find<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<Vec<String>>> {
        self.service.find(tag)
    }
}
