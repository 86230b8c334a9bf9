//! `tabhand_core::library` as released.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::fmt::Debug;
use std::sync::Arc;
use tabhand_core::{Browse, Caller, CloseHook, Command, Reply, Result};
use tabhand_core::evaluate::Evaluator;
use tabhand_core::library::{Bridge, Callback, ConnectOptions, Context, Driver, Function,
    FunctionSpec, HostFunction, HostHooks, HostTransport, Kept, Machine, Message, Ports, specs};
use tabhand_core::ports::{BoxFuture, Clock, Dialer, Ocr, Provider, Transport};
use tabhand_core::run::{Run, Tasks};

use crate::{Mine, Plain, send};

has!(Bridge: Clone + Send + Sync);
fn bridge_new(a: &'static [Function], b: Ports, c: impl Fn(Message) + Send + Sync + 'static) -> Bridge {
    Bridge::new(a, b, c)
}
const _: fn(&Bridge, &str, &str) -> Message = Bridge::call;
const _: fn(&Bridge, u32, u32, &str, &str) -> BoxFuture<'static, ()> = Bridge::start;
const _: fn(&Bridge, u32) -> BoxFuture<'static, ()> = Bridge::cancel;
const _: fn(&Bridge, u32, bool, &str) = Bridge::answer;
const _: fn(&Bridge, u32, &[u8]) = Bridge::receive;
const _: fn(&Bridge, u32, &str) = Bridge::closed;

has!(Callback<u8, u8>: Send + Sync);
async fn callback_call(a: &Callback<u8, String>, b: &u8) -> Result<String> { send(a.call(b)).await }
const _: fn(&Callback<u8, String>, &u8) -> Result<()> = Callback::notify;

has!(ConnectOptions: Debug + Default + DeserializeOwned + JsonSchema + Send + Sync);
fields!(ConnectOptions { target_id: Option<String>, timeout: Option<u32> });
async fn connect_options_limit<T>(a: &ConnectOptions, b: &Context,
    c: impl Future<Output = Result<T>>) -> Result<T> {
    ConnectOptions::limit::<T>(a, b, c).await
}

has!(Context: Clone + Send + Sync);
async fn context_start_browse(a: &Context, b: Browse) -> Result<Kept> {
    send(Context::start_browse(a, b)).await
}
const _: fn(&Context) -> &Ports = Context::ports;
fn context_callback<A, R>(a: &Context, b: HostFunction<A, R>) -> Callback<A,
    R> { Context::callback::<A, R>(a, b) }
const _: fn(&Context, HostTransport) -> Arc<dyn Transport> = Context::transport;
const _: fn(&Context, Arc<dyn Driver>) -> Kept = Context::keep;

impl Driver for Mine {
    fn run<'a>(&'a self, _: Command, _: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        unreachable!()
    }
    fn close(&self) -> BoxFuture<'_, Result<()>> { unreachable!() }
}
has!(dyn Driver: Driver + Send + Sync);
const _: fn(&Mine) -> bool = Driver::reopens;

has!(Function: Send + Sync);

has!(FunctionSpec: Plain + Serialize);
fields!(FunctionSpec { name: &'static str, positionals: &'static [&'static str], public: bool,
    waits: bool, input: Value, output: Value });

has!(HostFunction<u8, u8>: DeserializeOwned + JsonSchema + Send + Sync);

has!(HostHooks: DeserializeOwned + JsonSchema + Send + Sync);
const _: fn(HostHooks, &Context, Option<Arc<dyn Dialer>>) -> (Option<Arc<dyn Provider>>,
    Option<CloseHook>) = HostHooks::into_ports;

has!(HostTransport: DeserializeOwned + JsonSchema + Send + Sync);
has!(Kept: Debug + JsonSchema + Send + Serialize + Sync);

impl Machine for Mine {
    fn load_run(&self, _: String) -> BoxFuture<'_, Result<Run>> { unreachable!() }
    fn load_tasks(&self, _: &str) -> Result<Tasks> { unreachable!() }
    fn ocr(&self) -> Result<Arc<dyn Ocr>> { unreachable!() }
    fn online(&self, _: Evaluator, _: Option<&str>) -> Result<Evaluator> { unreachable!() }
}
has!(dyn Machine: Machine + Send + Sync);

has!(Message: Plain + Eq + PartialEq + Serialize);
literal!(Message { kind: &'static str, call: u32, json: String, function: u32, question: u32 });

has!(Ports: Clone + Send + Sync);
fields!(Ports { clock: Arc<dyn Clock>, caller: fn() -> Caller, machine: Option<Arc<dyn Machine>> });
const _: fn(Arc<dyn Clock>) -> Ports = Ports::new;

const _: fn() -> Vec<FunctionSpec> = specs;

mod table {
    use serde_json::Value;

    fn now(it: Value) -> super::Result<Value> { Ok(it) }
    async fn later(_: super::Context, it: Value) -> super::Result<Value> { Ok(it) }

    tabhand_core::functions! {
        sync { public "now" ("it") Value -> Value => now; }
        async { internal "later" () Value -> Value => later; }
    }
}
