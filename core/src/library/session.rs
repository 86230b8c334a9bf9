//! `Session` for the packages, with a provider and a close hook that the user wrote.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tabhand_base::{Code, Error, Result, ports::BoxFuture};
use tabhand_driver::AllowedHosts;

use super::{Context, Driver, HostFunction, HostTransport, Kept};
use crate::{
    Browser, Caller, CloseHook, Command, Reply, Session, SessionOptions, World, WorldOptions,
    session::{Dialer, Link, Provider, Refusal},
};

/// The user's code for a session, as a package passes it on.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct HostHooks {
    /// Where browsers come from.
    provider: Option<HostProvider>,
    /// Runs last in every close that follows the use of a browser.
    on_close: Option<HostFunction<(), ()>>,
}

/// The user's provider, as a package passes it on.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct HostProvider {
    /// How results name its browsers.
    mode: Option<String>,
    /// Whether its browsers go on running when this process ends.
    outlives_host: Option<bool>,
    /// From a tag to a new browser's id.
    create: HostFunction<String, String>,
    /// From an id to a way to reach that browser.
    connect: HostFunction<String, HostEndpoint>,
    /// Ends the browser with an id.
    release: HostFunction<String, ()>,
    /// From a tag to the ids of the browsers that were made with it.
    find: Option<HostFunction<String, Vec<String>>>,
}

/// A way to reach a browser. It is no enum, whose errors would quote the address.
#[derive(Deserialize, JsonSchema)]
struct HostEndpoint {
    /// A CDP address.
    address: Option<String>,
    /// A transport, in its place.
    transport: Option<HostTransport>,
}

impl HostHooks {
    /// The hooks as ports. A provider's addresses are reached through `dialer`.
    pub fn into_ports(
        self,
        context: &Context,
        dialer: Option<Arc<dyn Dialer>>,
    ) -> (Option<Arc<dyn Provider>>, Option<CloseHook>) {
        let provider = self.provider.map(|given| -> Arc<dyn Provider> {
            Arc::new(UsersProvider { given, context: context.clone(), dialer })
        });
        let hook = self.on_close.map(|hook| -> CloseHook {
            let hook = Arc::new(context.callback(hook));
            Arc::new(move || {
                let hook = hook.clone();
                Box::pin(async move { hook.call(&()).await })
            })
        });
        (provider, hook)
    }
}

/// A [`HostProvider`] as a port: each of its methods calls back into the host language.
struct UsersProvider {
    given: HostProvider,
    context: Context,
    dialer: Option<Arc<dyn Dialer>>,
}

impl Provider for UsersProvider {
    fn mode(&self) -> &str {
        self.given.mode.as_deref().unwrap_or("custom")
    }

    fn outlives_host(&self) -> bool {
        self.given.outlives_host.unwrap_or(false)
    }

    fn create<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<String, Refusal>> {
        Box::pin(async move {
            // There is no telling how far the user's code got before it threw.
            let may_exist = self.given.find.is_some();
            let created = self.context.bind(&self.given.create).call(&tag.to_owned()).await;
            created.map_err(|error| Refusal { may_exist, ..Refusal::from(error) })
        })
    }

    fn connect<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<Link>> {
        Box::pin(async move {
            let endpoint = self.context.bind(&self.given.connect).call(&id.to_owned()).await?;
            Ok(Link::new(match (endpoint.transport, endpoint.address, &self.dialer) {
                (Some(transport), ..) => self.context.transport(transport),
                (None, Some(address), Some(dialer)) => dialer.dial(&address).await?,
                _ => return Err(Error::new(Code::InvalidInput, "`connect` gave no address")),
            }))
        })
    }

    fn release<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move { self.context.bind(&self.given.release).call(&id.to_owned()).await })
    }

    fn find<'a>(&'a self, tag: &'a str) -> BoxFuture<'a, Result<Vec<String>>> {
        Box::pin(async move {
            let Some(find) = &self.given.find else { return Ok(Vec::new()) };
            self.context.bind(find).call(&tag.to_owned()).await
        })
    }
}

/// Make a session. The native packages have a fuller one of the same name.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewSession {
    #[schemars(with = "Value")]
    options: PortableOptions,
    hooks: HostHooks,
}

/// The options that need no operating system.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PortableOptions {
    name: Option<String>,
    target_id: Option<String>,
    allow_hosts: Vec<String>,
    no_page_hooks: bool,
    #[serde(flatten)]
    world: WorldOptions,
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

pub(super) async fn new_session(context: Context, call: NewSession) -> Result<Kept> {
    let unsupported = |what: String| {
        Error::new(Code::Unsupported, format!("a session in the wasm build {what}"))
            .with_hint("Use the native package, or give `cdp` or a `provider`.")
    };
    let PortableOptions { name, target_id, allow_hosts, no_page_hooks, world, others } =
        call.options;
    if let Some(other) = others.keys().next() {
        return Err(unsupported(format!("has no option {}", tabhand_base::text::quote(other))));
    }
    let (provider, on_close) = call.hooks.into_ports(&context, None);
    let provider = provider.ok_or_else(|| unsupported("can't launch a browser".to_owned()))?;
    let allowed_hosts = AllowedHosts::new(&allow_hosts)?;
    let options = SessionOptions {
        name,
        target_id,
        allowed_hosts,
        no_page_hooks,
        world: World::without_files(&world)?,
        on_close,
        ..Default::default()
    };
    Ok(context.keep(Arc::new(Session::new(provider, context.ports().clock.clone(), options))))
}

/// Close a session, and if that works, let go of it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EndSession {
    /// The number that it is kept under.
    session: u32,
}

pub(super) async fn end_session(context: Context, call: EndSession) -> Result<()> {
    context.hub().close(call.session).await?;
    context.hub().forget(call.session);
    Ok(())
}

impl Driver for Session {
    fn run<'a>(&'a self, command: Command, caller: &'a Caller) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(Session::run(self, command, caller))
    }

    fn close(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(async { Session::close(self).await.map(drop) })
    }

    fn reopens(&self) -> bool {
        true
    }

    fn isolated(&self) -> BoxFuture<'_, Result<Browser>> {
        Box::pin(Session::isolated(self))
    }
}
