//! The commands that run in the caller's own process: one row a command.
//!
//! A row reads `"name" (positionals) Definition -> Result, Group, Effect => handler`, and ends in
//! `, with session` if the command takes the session flags. A definition derives `Deserialize`
//! (camelCase) and `JsonSchema`; its doc comments are its help. A handler is a
//! `fn(Definition, &Invocation) -> Result<Outcome>`.

use crate::*;

locals! {
    "doctor" () doctor::Doctor -> doctor::Report, Session, Reads => doctor::run, with session;
    "mcp" () mcp::Mcp -> (), Serve, Runs => mcp::run, with session;
    "bakeoff" () bakeoff::Bakeoff -> bakeoff::Report, Evaluate, Runs => bakeoff::run;
    "commands" () reference::Commands -> reference::Contract, Contract, Reads => reference::run;
    "completions" ("shell") args::Completions -> String, Shell, Reads => args::completions;
}
