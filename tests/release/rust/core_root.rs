//! `tabhand_core` as released.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::fmt::Display;
use std::sync::Arc;
use tabhand_core::{AllowedHosts, Browse, BrowseOptions, Browser, BrowserOptions, Browserbase,
    BrowserbaseOptions, Caller, Change, CloseHook, Code, Command, Diff, Error, Node, Op, RefCounter,
    Reply, Result, Session, SessionOptions, Snapshot, diff_snapshots, nearest,
    printable};
use tabhand_core::contract::Mode;
use tabhand_core::library::Driver;
use tabhand_core::ports::{BoxFuture, Clock, Dialer, Downloads, Files, Http, Provider, Runner, Store,
    Transport};
use tabhand_core::spec::Row;

use crate::{Data, Plain, send};

has!(AllowedHosts: Plain + Default);
const _: fn(&[String]) -> Result<AllowedHosts> = AllowedHosts::new;
const _: fn(&AllowedHosts) -> bool = AllowedHosts::is_open;
const _: fn(&AllowedHosts) -> Vec<String> = AllowedHosts::names;

has!(Browse: Driver + Send + Sync);
const _: fn(Arc<dyn Runner>, Arc<dyn Clock>, BrowseOptions) -> Result<Browse> = Browse::new;
async fn browse_start(a: &Browse) -> Result<()> { send(Browse::start(a)).await }
async fn browse_run(a: &Browse, b: Command, c: &Caller) -> Result<Reply> {
    send(Browse::run(a, b, c)).await
}
async fn browse_close(a: &Browse) -> Result<()> { send(Browse::close(a)).await }

has!(BrowseOptions: Data + Default + PartialEq);
fields!(BrowseOptions { mode: Option<Mode>, session: Option<String>, flags: Option<Map<String,
    Value>>, check_targets: Option<bool> });
const _: fn(&BrowseOptions) -> Option<Mode> = BrowseOptions::effective_mode;

has!(Browser: Driver + Send + Sync);
async fn browser_connect(a: Arc<dyn Transport>, b: Arc<dyn Clock>, c: BrowserOptions) -> Result<Browser> {
    send(Browser::connect(a, b, c)).await
}
async fn browser_run(a: &Browser, b: Command, c: &Caller) -> Result<Reply> {
    send(Browser::run(a, b, c)).await
}
const _: fn(&Browser) -> bool = Browser::is_connected;
async fn browser_close(a: &Browser) { send(Browser::close(a)).await }

has!(BrowserOptions: Clone + Default + Send + Sync);
fields!(BrowserOptions { owned: bool, mode: Option<String>, session: Option<String>,
    target_id: Option<String>, viewport: Option<(u32, u32)>, downloads: Option<Arc<dyn Downloads>>,
    refs: RefCounter, allowed_hosts: AllowedHosts });

has!(Browserbase: Provider + Send + Sync);
const _: fn(Arc<dyn Http>, Arc<dyn Dialer>, Arc<dyn Clock>, BrowserbaseOptions) -> Browserbase =
    Browserbase::new;

has!(BrowserbaseOptions: Clone + Default + Send + Sync);
fields!(BrowserbaseOptions { api_key: String, base_url: Option<String>, settings: Map<String,
    Value> });

has!(Caller: Clone + Default + Send + Sync);
fields!(Caller { files: Option<Arc<dyn Files>>, web_only: bool });
const _: fn(Arc<dyn Files>) -> Caller = Caller::with_files;

has!(Change: Data + PartialEq);
fields!(Change { op: Op, node: Node, from: Option<usize>, to: Option<usize>, was: Option<String> });

fn alias_closehook(a: CloseHook) -> Arc<dyn Fn() -> BoxFuture<'static, Result<()>> + Send +
    Sync> { a }

has!(Code: Data + Copy + Display + Eq + PartialEq);
variants!(Code: Usage | InvalidInput | LimitExceeded | NotFound | Ambiguous | StaleRef |
    NotActionable | DialogOpen | Timeout | NavigationFailed | ScriptError | Blocked | BrowserGone |
    CleanupFailed | ReleaseFailed | ContractDrift | Unsupported);
const _: &[Code] = Code::ALL;
const _: fn(Code) -> &'static str = Code::as_str;

has!(Command: Plain + DeserializeOwned + Serialize + TryFrom<Map<String, Value>>);
has!(Map<String, Value>: From<Command>);
const _: fn(&str, Value) -> Result<Command> = Command::new;
const _: fn(Value) -> Result<Command> = Command::from_json;
const _: fn(&Command) -> &'static str = Command::name;
const _: fn(&Command) -> &Map<String, Value> = Command::params;
const _: fn(&Command) -> Row = Command::row;

has!(Diff: Data + Default + PartialEq);
fields!(Diff { text: String, changes: Vec<Change> });

has!(Error: Data + Display + Eq + PartialEq + std::error::Error);
fields!(Error { message: String, code: Code, hint: String });
fn error_new(a: Code, b: impl Into<String>) -> Error { Error::new(a, b) }
fn error_with_hint(a: Error, b: impl Into<String>) -> Error { Error::with_hint(a, b) }

has!(Node: Data + Default + PartialEq);
fields!(Node { role: String, name: String, path: String, depth: u32, r#ref: Option<String>,
    value: Option<String>, hint: Option<String>, level: Option<u8>, states: Vec<String> });

has!(Op: Data + Copy + Eq + PartialEq);
variants!(Op: Add | Remove | Update | Move);

has!(RefCounter: Plain + Default);

has!(Reply: Plain + DeserializeOwned + PartialEq + Serialize);
fields!(Reply { json: Value, text: String });

fn alias_result<T, E>(a: Result<T, E>) -> std::result::Result<T, E> { a }

has!(Session: Driver + Send + Sync);
const _: fn(Arc<dyn Provider>, Arc<dyn Clock>, SessionOptions) -> Session = Session::new;
async fn session_run(a: &Session, b: Command, c: &Caller) -> Result<Reply> {
    send(Session::run(a, b, c)).await
}
async fn session_close(a: &Session) -> Result<bool> { send(Session::close(a)).await }
const _: fn(&Session) -> bool = Session::is_unused;
fn session_upkeep(a: &Session) -> impl Future<Output = ()> + Send + use<> { Session::upkeep(a) }

has!(SessionOptions: Clone + Default + Send + Sync);
fields!(SessionOptions { name: Option<String>, store: Option<Arc<dyn Store>>,
    on_close: Option<CloseHook>, target_id: Option<String>, allowed_hosts: AllowedHosts,
    pid: Option<u32>, predecessor: Option<String> });

has!(Snapshot: Data + Default + PartialEq);
fields!(Snapshot { version: u32, url: String, title: String, text: String, truncated: bool,
    nodes: Vec<Node> });

const _: fn(&Snapshot, &Snapshot) -> Result<Diff> = diff_snapshots;
fn call_nearest<'a>(a: &str, b: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(a, b)
}
const _: fn(&str) -> String = printable;
