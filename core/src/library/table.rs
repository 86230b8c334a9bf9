//! The functions that every package has, the wasm one included.

use std::{sync::Arc, time::Duration};

use schemars::JsonSchema;
use serde::Deserialize;
use tabhand_base::{Code, Error, Result, ports::within};
use tabhand_contract::{Difference, Linted};
use tabhand_grade::{
    evaluate::{Evidence, Verdict},
    tally::{Comparison, Labels, Summary},
};
use tabhand_snapshot::{Diff, Snapshot};

use super::{
    Context, HostTransport, Kept,
    browse::*,
    contract::{self, *},
    function::parameters,
    grading::{self, BatchRequest, GiveEvidence, Grade},
    session::*,
    tally::{self, CompareVerdicts, ParseLabels, Summarize, UngradedVerdict},
};
use crate::{Browser, BrowserOptions};

crate::functions! {
    sync {
        public "version" () Version -> String => version;
        public "diff snapshots" ("before", "after") DiffSnapshots -> Diff => diff_snapshots;
        public "summarize" ("verdicts") Summarize -> Summary => tally::summarize;
        public "compare verdicts" ("before", "after") CompareVerdicts -> Comparison => tally::compare;
        public "parse labels" ("text") ParseLabels -> Labels => tally::parse_labels;
        public "ungraded verdict" ("id", "failure") UngradedVerdict -> tabhand_grade::evaluate::Verdict => tally::ungraded;
        internal "contract from manifest" ("manifest") ContractFromManifest -> String => contract::from_manifest;
        internal "contract generate" ("contract", "lang") ContractGenerate -> String => contract::generate;
        internal "contract argv" ("contract", "call") ContractArgv -> Vec<String> => contract::argv;
        internal "contract lint" ("contract", "argv") ContractLint -> Linted => contract::lint;
        internal "contract drift" ("contract", "current") ContractCompare -> Vec<Difference> => contract::drift;
        internal "contract check" ("contract", "current") ContractCompare -> () => contract::check;
        internal "contract accepts" ("contract", "command", "flag") ContractAccepts -> bool => contract::accepts;
        internal "contract commands" ("contract", "modeless") ContractCommands -> Vec<String> => contract::commands;
    }
    async {
        public "grade" ("run") Grade -> Verdict => grading::grade;
        public "evidence" ("run") GiveEvidence -> Evidence => grading::evidence;
        public "batch request" ("run") BatchRequest -> serde_json::Value => grading::batch_request;
        internal "connect transport" ("transport", "options") ConnectTransport -> Kept => connect;
        internal "browse with" ("run", "options") BrowseWith -> Kept => browse_with;
        internal "new session" ("options", "hooks") NewSession -> Kept => new_session;
        internal "end session" ("session") EndSession -> () => end_session;
        internal "close all" () CloseAll -> () => close_all;
    }
}

parameters! {
    /// Give tabhand's version.
    struct Version {}

    /// Say what changed between two snapshots, with no browser.
    struct DiffSnapshots {
        /// The earlier snapshot.
        before: Snapshot,
        /// The later snapshot.
        after: Snapshot,
    }

    /// Drive the browser, or the single page, at the far end of the caller's transport.
    struct ConnectTransport {
        /// The transport.
        transport: HostTransport,
        /// How to connect.
        options: ConnectOptions,
    }

    /// Close every browser and session, because the program is ending.
    struct CloseAll {}
}

fn version(_: Version) -> Result<String> {
    Ok(env!("CARGO_PKG_VERSION").to_owned())
}

fn diff_snapshots(call: DiffSnapshots) -> Result<Diff> {
    tabhand_snapshot::diff_snapshots(&call.before, &call.after)
}

/// How to connect to a browser that is already running.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct ConnectOptions {
    /// The target id of the tab to start on (default: the first).
    pub target_id: Option<String>,
    /// Give up after this many milliseconds (default 30000).
    pub timeout: Option<u32>,
    /// Put nothing in the pages' own world. Timers and messages to workers are then not followed.
    pub no_page_hooks: Option<bool>,
    /// Headers for the connection to an address. Each is `NAME:VALUE`.
    #[serde(default)]
    pub cdp_headers: Vec<String>,
    /// How pages get into sites and what they are served, and what the agent is kept from.
    #[serde(flatten)]
    pub world: crate::WorldOptions,
}

impl ConnectOptions {
    /// Waits for `connecting`, for no longer than these options allow.
    pub async fn limit<T>(
        &self,
        context: &Context,
        connecting: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let ms = self.timeout.unwrap_or(30_000);
        let limit = Duration::from_millis(ms.into());
        within(&*context.ports().clock, limit, connecting).await.unwrap_or_else(|| {
            Err(Error::new(Code::Timeout, format!("the browser didn't answer within {ms} ms"))
                .with_hint("Check that it is running, and that its replies are passed on."))
        })
    }
}

async fn connect(context: Context, call: ConnectTransport) -> Result<Kept> {
    if !call.options.cdp_headers.is_empty() {
        let message = "this connection is opened by its host, which can't be given `cdpHeaders`";
        return Err(Error::new(Code::Unsupported, message)
            .with_hint("Give the native package an address, or put the key in the address."));
    }
    let options = BrowserOptions {
        target_id: call.options.target_id.clone(),
        no_page_hooks: call.options.no_page_hooks == Some(true),
        world: crate::World::without_files(&call.options.world)?,
        ..Default::default()
    };
    let clock = context.ports().clock.clone();
    let connecting = Browser::connect(context.transport(call.transport), clock, options);
    Ok(context.keep(Arc::new(call.options.limit(&context, connecting).await?)))
}

async fn close_all(context: Context, _: CloseAll) -> Result<()> {
    let closings = context.hub().kept().into_iter().map(|id| context.hub().close(id));
    futures_util::future::join_all(closings).await.into_iter().collect()
}
