//! `tabhand_core::contract` as released.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use tabhand_core::Result;
use tabhand_core::contract::{Call, Contract, Difference, DifferenceKind, Env, Lang, Linted,
    MAX_BYTES, Mode, Separator};

use crate::{Data, Plain};

has!(Call: Plain + Default + DeserializeOwned);
fields!(Call { command: String, args: Value, flags: Option<Map<String, Value>>,
    rest: Option<Vec<Value>>, mode: Option<Mode>, session: Option<String>, env: Option<Env> });
fn call_new(a: impl Into<String>) -> Call { Call::new(a) }
const _: fn(&[u8]) -> Result<Call> = Call::parse;
const _: fn(Value) -> Result<Call> = Call::from_json;

has!(Contract: Plain + PartialEq);
const _: fn(&[u8]) -> Result<Contract> = Contract::from_manifest;
const _: fn(Contract, &[u8]) -> Result<Contract> = Contract::with_package;
const _: fn(Contract, Separator) -> Contract = Contract::with_separator;
const _: fn(&[u8]) -> Result<Contract> = Contract::parse;
const _: fn(&[u8]) -> Result<Contract> = Contract::parse_either;
const _: fn(&Contract, Lang) -> String = Contract::generate;
const _: fn(&Contract) -> Option<&str> = Contract::cli_version;
const _: fn(&Contract) -> Option<Separator> = Contract::separator;
const _: fn(&Contract) -> Vec<&str> = Contract::commands;
const _: fn(&Contract) -> Vec<&str> = Contract::modeless_commands;
const _: fn(&Contract, &str, &str) -> bool = Contract::accepts_flag;
const _: fn(&Contract, &Call) -> Result<Vec<String>> = Contract::argv;
const _: fn(&Contract, &[String], &Env) -> Result<Linted> = Contract::lint;
const _: fn(&Contract, &Contract) -> Vec<Difference> = Contract::drift;
const _: fn(&Contract, &Contract) -> Result<()> = Contract::check;

has!(Difference: Plain + Eq + JsonSchema + PartialEq + Serialize);
fields!(Difference { kind: DifferenceKind, command: String, text: String, breaking: bool });

has!(DifferenceKind: Plain + Copy + Eq + JsonSchema + Ord + PartialEq + PartialOrd + Serialize);
only_variants!(DifferenceKind: Removed | Changed | Added);

fn alias_env(a: Env) -> BTreeMap<String, String> { a }

has!(Lang: Data + Copy + Default + Eq + PartialEq);
variants!(Lang: Json | Ts | Py);
const _: fn(&[u8]) -> Lang = Lang::of;

has!(Linted: Plain + Default + JsonSchema + PartialEq + Serialize);
fields!(Linted { command: String, args: Map<String, Value>, flags: Map<String, Value>,
    rest: Vec<String>, warnings: Vec<String> });

const _: usize = MAX_BYTES;

has!(Mode: Data + Copy + Eq + PartialEq);
only_variants!(Mode: Local | Remote);

has!(Separator: Data + Copy + Eq + PartialEq);
only_variants!(Separator: Colon | Space);
