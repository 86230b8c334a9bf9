//! The commands that run in the caller's own process: one row a command.
//!
//! A row reads `"name" (positionals) Definition -> Result, Group, Effect => handler`, and ends in
//! `, with session` if the command takes the session flags. A definition derives `Deserialize`
//! (camelCase) and `JsonSchema`; its doc comments are its help. A handler is a
//! `fn(Definition, &Invocation) -> Result<Outcome>`.

use crate::*;

locals! {
    "doctor" () doctor::Doctor -> doctor::Report, Session, Reads => doctor::run, with session;
    "install" ("version") install::Install -> install::Installed, Session, Runs => install::run;
    "session list" () daemon::list::SessionList -> daemon::list::Sessions, Session, Reads => daemon::list::run;
    "mcp" () mcp::Mcp -> (), Serve, Runs => mcp::run, with session;
    "grade" ("path") grade::Grade -> tabhand_core::evaluate::Verdict, Evaluate, Runs => grade::run;
    "evidence" ("path") grade::evidence::ShowEvidence -> tabhand_core::evaluate::Evidence, Evaluate, Reads => grade::evidence::run;
    "replay" ("manifest") grade::replay::Replay -> tabhand_core::evaluate::Verdict, Evaluate, Runs => grade::replay::run;
    "export" ("path") tabhand_core::export::Export -> tabhand_core::export::Exported, Evaluate, Reads => export::run;
    "suite run" ("tasks") suite::Run -> tabhand_core::suite::Summary, Evaluate, Runs => suite::run, with session;
    "suite compare" ("before", "after") suite::compare::Compare -> tabhand_core::suite::Comparison, Evaluate, Reads => suite::compare::run;
    "bakeoff" () bakeoff::Bakeoff -> bakeoff::Report, Evaluate, Runs => bakeoff::run;
    "contract generate" ("manifest") contract::files::Generate -> contract::files::Generated, Contract, Runs => contract::files::generate;
    "contract check" ("contract", "manifest") contract::files::Check -> contract::files::Current, Contract, Reads => contract::files::check;
    "contract lint" ("contract", "argv") contract::calls::Lint -> tabhand_core::contract::Linted, Contract, Reads => contract::calls::lint;
    "contract argv" ("contract") contract::calls::Argv -> Vec<String>, Contract, Reads => contract::calls::argv;
    "contract accepts" ("contract", "command", "flag") contract::calls::Accepts -> contract::calls::Accepted, Contract, Reads => contract::calls::accepts;
    "contract modeless" ("contract") contract::calls::Modeless -> contract::calls::ModelessCommands, Contract, Reads => contract::calls::modeless;
    "commands" () reference::Commands -> reference::Contract, Contract, Reads => reference::run;
    "repl" () repl::Repl -> (), Shell, Runs => repl::run, with session;
    "completions" ("shell") args::Completions -> String, Shell, Reads => args::completions;
}
