//! `tabhand_host` as released.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tabhand_core::{Browse, BrowseOptions, Caller, CloseHook, Command, Reply, Result};
use tabhand_core::contract::Contract;
use tabhand_core::evaluate::{Evaluator, Options};
use tabhand_core::library::Driver;
use tabhand_core::ports::{Clock, Dialer, Files, Http, Provider, Runner};
use tabhand_core::run::{Format, Run, Tasks};
use tabhand_host::{Browser, Check, ConnectOptions, Health, Home, HttpClient, LaunchBrowseOptions,
    LaunchOptions, LocalFiles, LocalRunner, Session, SessionBuilder, SessionOptions, TokioClock,
    WebSocketDialer, browse, connect, connect_with, detect_run, evaluator, find_chrome, launch,
    load_contract, load_manifest, load_run, load_tasks, offline_evaluator};

use crate::{Data, Plain, send};

has!(Browser: Driver + Send + Sync);
async fn browser_run(a: &Browser, b: Command, c: &Caller) -> Result<Reply> {
    send(Browser::run(a, b, c)).await
}
const _: fn(&Browser) -> bool = Browser::is_connected;
const _: fn(&Browser) -> Option<u32> = Browser::pid;
async fn browser_close(a: &Browser) -> Result<()> { send(Browser::close(a)).await }

has!(Check: Plain + JsonSchema + Serialize);
fields!(Check { name: String, status: Health, message: String, fix: Option<String> });
const _: fn(&str, Result<String>, Health) -> Check = Check::new;

has!(ConnectOptions: Data + Default + PartialEq);
fields!(ConnectOptions { target_id: Option<String> });

has!(Health: Plain + Copy + Eq + JsonSchema + Ord + PartialEq + PartialOrd + Serialize);
only_variants!(Health: Ok | Warn | Fail);

has!(Home: Plain);
const _: fn() -> Home = Home::from_env;
fn home_at(a: impl AsRef<Path>) -> Home { Home::at(a) }
const _: fn(&Home) -> &Path = Home::path;
const _: fn(&Home, &str) -> Result<PathBuf> = Home::folder;
const _: fn(&Home, &str, &str) -> PathBuf = Home::session_file;
const _: fn(&Home) -> Vec<PathBuf> = Home::sweep;

has!(HttpClient: Debug + Default + Http + Send + Sync);
const _: fn() -> HttpClient = HttpClient::new;

has!(LaunchBrowseOptions: Plain + Default + DeserializeOwned + JsonSchema);
fields!(LaunchBrowseOptions { program: Option<PathBuf>, env: BTreeMap<String, String>,
    settings: BrowseOptions });

has!(LaunchOptions: Data + Default + PartialEq);
fields!(LaunchOptions { headed: bool, profile: Option<String>, chrome: Option<PathBuf>,
    chrome_args: Vec<String>, ignore_default_chrome_args: Vec<String>, no_default_chrome_args: bool,
    downloads: Option<PathBuf>, allow_hosts: Vec<String>, home: Option<PathBuf> });

has!(LocalFiles: Plain + Files);
fn local_files_new(a: impl Into<PathBuf>) -> LocalFiles { LocalFiles::new(a) }
fn local_files_confined(a: impl Into<PathBuf>) -> LocalFiles { LocalFiles::confined(a) }

has!(LocalRunner: Plain + Runner);
fn local_runner_new(a: impl Into<PathBuf>) -> LocalRunner { LocalRunner::new(a) }
fn local_runner_arg(a: LocalRunner, b: impl Into<OsString>) -> LocalRunner {
    LocalRunner::arg(a, b)
}
fn local_runner_env(a: LocalRunner, b: impl Into<OsString>, c: impl Into<OsString>) -> LocalRunner {
    LocalRunner::env(a, b, c)
}

has!(Session: Driver + Send + Sync);
const _: fn(SessionOptions) -> Result<Session> = Session::new;
const _: fn(SessionOptions) -> SessionBuilder = Session::builder;
async fn session_run(a: &Session, b: Command, c: &Caller) -> Result<Reply> {
    send(Session::run(a, b, c)).await
}
async fn session_close(a: &Session) -> Result<bool> { send(Session::close(a)).await }
const _: fn(&Session) -> bool = Session::is_unused;

has!(SessionBuilder: Send + Sync);
const _: fn(SessionBuilder, Arc<dyn Provider>) -> SessionBuilder = SessionBuilder::provider;
const _: fn(SessionBuilder, CloseHook) -> SessionBuilder = SessionBuilder::on_close;
const _: fn(SessionBuilder, Option<String>) -> SessionBuilder = SessionBuilder::after;
const _: fn(SessionBuilder) -> Result<Session> = SessionBuilder::build;

has!(SessionOptions: Clone + Default + DeserializeOwned + JsonSchema + PartialEq + Send +
    Serialize + Sync);
fields!(SessionOptions { name: Option<String>, local: bool, remote: bool, cdp: Option<String>,
    auto_connect: bool, target_id: Option<String>, allow_hosts: Vec<String>, headed: Option<bool>,
    profile: Option<String>, chrome: Option<PathBuf>, chrome_args: Vec<String>,
    ignore_default_chrome_args: Vec<String>, no_default_chrome_args: bool,
    downloads: Option<PathBuf>, proxies: bool, verified: bool, browserbase: Map<String, Value>,
    home: Option<PathBuf> });
const _: fn(&SessionOptions) -> &'static str = SessionOptions::mode;
async fn session_options_checks(a: &SessionOptions) -> Vec<Check> {
    send(SessionOptions::checks(a)).await
}
const _: fn(&SessionOptions) -> &str = SessionOptions::session;
const _: fn(&SessionOptions) -> Home = SessionOptions::home;
const _: fn(SessionOptions, &Path) -> SessionOptions = SessionOptions::anchored;
const _: fn(&SessionOptions) -> Result<()> = SessionOptions::check;
const _: fn(&SessionOptions, &SessionOptions) -> Result<()> = SessionOptions::agree_with;

has!(TokioClock: Plain + Clock + Copy + Default);
const _: TokioClock = TokioClock;

has!(WebSocketDialer: Plain + Copy + Default + Dialer);
const _: WebSocketDialer = WebSocketDialer;

const _: fn(LaunchBrowseOptions) -> Result<Browse> = browse;
async fn call_connect(a: &str) -> Result<Browser> { send(connect(a)).await }
async fn call_connect_with(a: &str, b: ConnectOptions) -> Result<Browser> {
    send(connect_with(a, b)).await
}
fn call_detect_run(a: impl AsRef<Path>) -> Result<Option<Format>> { detect_run(a) }
const _: fn(Options) -> Result<Evaluator> = evaluator;
const _: fn() -> Result<PathBuf> = find_chrome;
async fn call_launch(a: LaunchOptions) -> Result<Browser> { send(launch(a)).await }
const _: fn(&Path) -> Result<Contract> = load_contract;
const _: fn(&Path) -> Result<Contract> = load_manifest;
fn call_load_run(a: impl AsRef<Path>) -> Result<Run> { load_run(a) }
fn call_load_tasks(a: impl AsRef<Path>) -> Result<Tasks> { load_tasks(a) }
const _: fn(Options) -> Result<Evaluator> = offline_evaluator;
