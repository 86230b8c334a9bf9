//! The commands as tools for a model. The MCP server and the packages' `tools` both stand on this,
//! and it is not a stable API.

mod content;
mod describe;
mod fillers;
mod tool;

pub use content::{Image, Output};
pub use describe::{Description, list};
use serde_json::{Map, Value};
use tabhand_base::Result;
pub use tool::Tool;

use crate::{Command, Reply};

impl Tool {
    /// Answers a call, with `run` for its command. A failure is an output that the model can read.
    pub async fn call<Running: Future<Output = Result<Reply>>>(
        self,
        arguments: Map<String, Value>,
        run: impl FnOnce(Command) -> Running,
    ) -> Output {
        let outcome = async {
            if self == Self::Help {
                let name = arguments.get("command").and_then(Value::as_str).unwrap_or_default();
                return Ok(Output { text: tool::help(name)?, ..Output::default() });
            }
            let command = self.command(fillers::remove(self, arguments)?)?;
            let params = command.params();
            let uncut = params.contains_key("budget") || params.get("full") == Some(&true.into());
            Ok(content::reply(run(command).await?, uncut))
        };
        outcome.await.unwrap_or_else(|error| content::failure(&error))
    }
}
