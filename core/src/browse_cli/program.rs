//! One call of the `browse` program, from its argv to the JSON that it prints.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use serde_json::{Map, Value};
use tabhand_base::{
    Code, Error, Result,
    ports::{Clock, Runner, within},
};
use tabhand_contract::{Call, Contract, Mode};

use super::{BrowseOptions, failure};

pub(super) struct Program {
    pub runner: Arc<dyn Runner>,
    pub clock: Arc<dyn Clock>,
    pub contract: Contract,
    mode: Option<Mode>,
    session: String,
    flags: Map<String, Value>,
}

impl Program {
    pub fn new(
        runner: Arc<dyn Runner>,
        clock: Arc<dyn Clock>,
        contract: Contract,
        options: BrowseOptions,
    ) -> Result<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let mode = options.effective_mode();
        let session = options.session.unwrap_or_else(|| {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            format!("tabhand-{:x}-{count}", clock.unix_time().as_nanos())
        });
        let flags = options.flags.unwrap_or_default();
        // A flag that no page command takes would otherwise be left out without a word.
        let mut probe = Call::new("reload");
        (probe.flags, probe.mode) = (Some(flags.clone()), mode);
        probe.session = Some(session.clone());
        contract.argv(&probe).map_err(|mut error| {
            error.message = error.message.replacen("reload", "browse", 1);
            error
        })?;
        Ok(Self { runner, clock, contract, mode, session, flags })
    }

    /// The object that `browse` prints for `call` in this session.
    pub async fn call(&self, mut call: Call, limit: Duration) -> Result<Value> {
        let own = call.flags.get_or_insert_default();
        for (name, value) in &self.flags {
            if self.contract.accepts_flag(&call.command, name) {
                own.entry(name).or_insert_with(|| value.clone());
            }
        }
        (call.mode, call.session) = (self.mode, Some(self.session.clone()));
        let argv = self.contract.argv(&call)?;
        let finished =
            within(&*self.clock, limit, self.runner.run(&argv)).await.ok_or_else(|| {
                let message = format!("browse {} took over {} ms", call.command, limit.as_millis());
                Error::new(Code::Timeout, message)
                    .with_hint("Allow longer with `timeout`. An open dialog hangs browse for good.")
            })??;
        if finished.status != Some(0) {
            return Err(failure::explain(&call.command, &finished));
        }
        let printed = tabhand_base::encoding::repair(&*finished.stdout);
        serde_json::from_str(&printed).ok().filter(Value::is_object).ok_or_else(|| {
            let printed = failure::quoted(&finished.stdout);
            failure::drifted(&format!("browse {} printed {printed}, not an object", call.command))
        })
    }
}
