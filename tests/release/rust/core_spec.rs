//! `tabhand_core::spec` as released.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tabhand_core::spec::{CommandSpec, Effect, Group, Kind, Param, Row, Scope, commands,
    commands_where};

use crate::Plain;

has!(CommandSpec: Plain + Serialize);
fields!(CommandSpec { row: Row, about: String, params: Vec<Param>, input: Value });
fn command_spec_of<Definition: JsonSchema,
    Output: JsonSchema>(a: Row) -> CommandSpec { CommandSpec::of::<Definition, Output>(a) }
const _: fn(&CommandSpec) -> Value = CommandSpec::output;
const _: fn(&CommandSpec) -> Option<&str> = CommandSpec::stands_for;

has!(Effect: Plain + Copy + Eq + PartialEq + Serialize);
variants!(Effect: Reads | Looks | Acts | Runs);

has!(Group: Plain + Copy + Eq + Ord + PartialEq + PartialOrd + Serialize);
variants!(Group: Navigate | Read | Act | Shell | Session | Serve | Contract | Evaluate);

has!(Kind: Plain + Copy + Eq + PartialEq + Serialize);
variants!(Kind: Boolean | Integer | Number | Text | TextList | Commands);

has!(Param: Plain + Serialize);
fields!(Param { name: String, about: String, kind: Kind, choices: Vec<String>, positional: bool,
    required: bool, short: Option<char> });

has!(Row: Plain + Copy + Serialize);
literal!(Row { name: &'static str, aliases: &'static [&'static str],
    positionals: &'static [&'static str], group: Group, effect: Effect, scope: Scope });
const _: fn(&Row) -> bool = Row::read_only;
const _: fn(&Row) -> bool = Row::gives_value;

has!(Scope: Plain + Copy + Eq + PartialEq + Serialize);
variants!(Scope: Page | Session | Local);

const _: fn() -> Vec<CommandSpec> = commands;
fn call_commands_where(a: impl Fn(&Row) -> bool) -> Vec<CommandSpec> { commands_where(a) }
