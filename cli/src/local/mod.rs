//! Commands that need no daemon. They are listed in `table.rs`.

use serde_json::{Map, Value};
use tabhand_core::Result;

macro_rules! locals {
    (@given) => { false };
    (@given session) => { true };
    ($(
        $name:literal ($($positional:literal),*) $($definition:ident)::+ -> $result:ty,
        $group:ident, $effect:ident => $handler:path $(, with $session:ident)?;
    )*) => {
        pub(crate) const LOCALS: &[crate::invocation::Local] = &[$(crate::invocation::Local {
            row: tabhand_core::spec::Row {
                name: $name,
                aliases: &[],
                positionals: &[$($positional),*],
                group: tabhand_core::spec::Group::$group,
                effect: tabhand_core::spec::Effect::$effect,
                scope: tabhand_core::spec::Scope::Local,
            },
            describe: tabhand_core::spec::CommandSpec::of::<$($definition)::+, $result>,
            takes_session: locals!(@given $($session)?),
            run: |params, invocation| $handler(super::read($name, params)?, invocation),
        }),*];
    };
}

mod table;

pub(crate) use table::LOCALS;

fn read<T: serde::de::DeserializeOwned>(name: &str, params: Map<String, Value>) -> Result<T> {
    serde_json::from_value(params.into()).map_err(|error| crate::args::usage(name, error))
}
