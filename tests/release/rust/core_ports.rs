//! `tabhand_core::ports` as released.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;
use tabhand_core::{BrowserOptions, Error, Result};
use tabhand_core::ports::{BoxFuture, Clock, Dialer, Downloads, Files, Finished, Folder, Http,
    HttpFailure, HttpRequest, HttpResponse, Inbox, Link, Ocr, Provider, Refusal, Retry, Runner,
    SavedFile, Store, Transport};

use crate::{Mine, Plain};

fn alias_boxfuture<'a, T>(a: BoxFuture<'a, T>) -> Pin<Box<dyn Future<Output = T> + Send + 'a>> { a }

impl Clock for Mine {
    fn now(&self) -> Duration { unreachable!() }
    fn unix_time(&self) -> Duration { unreachable!() }
    fn sleep(&self, _: Duration) -> BoxFuture<'static, ()> { unreachable!() }
}
has!(dyn Clock: Clock + Send + Sync);

impl Dialer for Mine {
    fn dial<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Result<Arc<dyn Transport>>> {
        unreachable!()
    }
}
has!(dyn Dialer: Dialer + Send + Sync);

impl Downloads for Mine {
    fn folder(&self) -> String { unreachable!() }
    fn keep<'a>(&'a self, _: &'a str, _: &'a str) -> BoxFuture<'a, Result<SavedFile>> {
        unreachable!()
    }
}
has!(dyn Downloads: Downloads + Send + Sync);

impl Files for Mine {
    fn locate<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Result<String>> { unreachable!() }
    fn write<'a>(&'a self, _: &'a str, _: &'a [u8]) -> BoxFuture<'a, Result<String>> {
        unreachable!()
    }
    fn write_private<'a>(&'a self, _: &'a str, _: &'a [u8]) -> BoxFuture<'a, Result<String>> {
        unreachable!()
    }
    fn append<'a>(&'a self, _: &'a str, _: &'a [u8]) -> BoxFuture<'a, Result<()>> { unreachable!() }
    fn read<'a>(&'a self, _: &'a str, _: u64) -> BoxFuture<'a, Result<Vec<u8>>> { unreachable!() }
}
has!(dyn Files: Files + Send + Sync);

has!(Finished: Plain + Default + DeserializeOwned + Eq + JsonSchema + PartialEq);
literal!(Finished { status: Option<i32>, stdout: String, stderr: String });

impl Folder for Mine {
    fn list(&self, _: &str) -> Result<Vec<String>> { unreachable!() }
    fn read(&self, _: &str, _: usize) -> Result<Option<Vec<u8>>> { unreachable!() }
}
has!(dyn Folder: Folder + Send + Sync);

impl Http for Mine {
    fn send(&self, _: HttpRequest) -> BoxFuture<'_, std::result::Result<HttpResponse, HttpFailure>> {
        unreachable!()
    }
}
has!(dyn Http: Http + Send + Sync);

has!(HttpFailure: Plain + Display + Eq + PartialEq + std::error::Error);
only_variants!(HttpFailure: Invalid(..) | Unreached(..) | Interrupted(..));
const _: fn(String) -> HttpFailure = HttpFailure::Invalid;
const _: fn(String) -> HttpFailure = HttpFailure::Unreached;
const _: fn(String) -> HttpFailure = HttpFailure::Interrupted;

has!(HttpRequest: Clone + Eq + PartialEq + Send + Sync);
literal!(HttpRequest { method: &'static str, url: String, headers: Vec<(String, String)>,
    body: Vec<u8> });

has!(HttpResponse: Plain + Eq + PartialEq);
literal!(HttpResponse { status: u16, headers: Vec<(String, String)>, body: Vec<u8> });
fn http_response_header<'s>(a: &'s HttpResponse, b: &str) -> Option<&'s str> {
    HttpResponse::header(a, b)
}
const _: fn(&HttpResponse) -> bool = HttpResponse::is_success;

has!(Inbox: Clone + Send + Sync);
const _: fn(&Inbox, &[u8]) = Inbox::receive;
const _: fn(&Inbox, &str) = Inbox::closed;

has!(Link: Send + Sync);
fields!(Link { transport: Arc<dyn Transport>, options: BrowserOptions, pid: Option<u32> });
const _: fn(Arc<dyn Transport>) -> Link = Link::new;

impl Ocr for Mine {
    fn read<'a>(&'a self, _: &'a [u8]) -> BoxFuture<'a, Result<String>> { unreachable!() }
}
has!(dyn Ocr: Ocr + Send + Sync);

impl Provider for Mine {
    fn mode(&self) -> &str { unreachable!() }
    fn create<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Result<String, Refusal>> { unreachable!() }
    fn connect<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Result<Link>> { unreachable!() }
    fn release<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Result<()>> { unreachable!() }
}
has!(dyn Provider: Provider + Send + Sync);
const _: fn(&Mine) -> bool = Provider::outlives_host;
fn provider_find<'a>(a: &'a Mine, b: &'a str) -> BoxFuture<'a, Result<Vec<String>>> {
    Provider::find(a, b)
}
fn provider_explain<'a>(a: &'a Mine, b: &'a str, c: Error) -> BoxFuture<'a, Error> {
    Provider::explain(a, b, c)
}

has!(Refusal: Plain + From<Error>);
fields!(Refusal { error: Error, may_exist: bool, retry: Retry });

has!(Retry: Plain + Copy + Eq + PartialEq);
only_variants!(Retry: Never | Backoff | After(..));
const _: fn(Duration) -> Retry = Retry::After;

impl Runner for Mine {
    fn run<'a>(&'a self, _: &'a [String]) -> BoxFuture<'a, Result<Finished>> { unreachable!() }
}
has!(dyn Runner: Runner + Send + Sync);
const _: fn(&Mine, u32) -> bool = Runner::is_running;

has!(SavedFile: Plain + Eq + PartialEq);
literal!(SavedFile { path: String, size: u64 });

impl Store for Mine {
    fn load(&self) -> BoxFuture<'_, Result<Option<String>>> { unreachable!() }
    fn replace<'a>(&'a self, _: Option<&'a str>, _: Option<&'a str>) -> BoxFuture<'a, Result<bool>> {
        unreachable!()
    }
    fn holder(&self) -> &str { unreachable!() }
    fn is_live(&self, _: &str) -> bool { unreachable!() }
}
has!(dyn Store: Store + Send + Sync);

impl Transport for Mine {
    fn start(&self, _: Inbox) { unreachable!() }
    fn send(&self, _: String) -> Result<()> { unreachable!() }
    fn close(&self) { unreachable!() }
}
has!(dyn Transport: Transport + Send + Sync);
