//! An MCP client of a `tabhand mcp` process of its own.

use std::{io, process::Stdio, time::Duration};

use serde_json::{Value, json};
use tabhand_core::{Code, Error, Result};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    process::{Child, ChildStdin, ChildStdout, Command},
    time::timeout,
};

/// Longer than a browser's launch and a command's own deadline together.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    server: Child,
    requests: ChildStdin,
    responses: Lines<BufReader<ChildStdout>>,
    last_id: u32,
}

/// A tool's result.
pub struct Response {
    /// All that a model would read.
    pub text: String,
    /// How input was delivered, if there was any.
    pub via: Option<String>,
    pub error: Option<Error>,
}

impl Client {
    /// Starts a server that will launch a browser of its own, with a throwaway profile.
    pub async fn start(headed: bool) -> Result<Self> {
        let mut server = Command::new(std::env::current_exe().map_err(lost)?)
            .args(["mcp", "--local", "--no-config"])
            .args(headed.then_some("--headed"))
            .env_remove("TABHAND_SESSION")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(lost)?;
        let (requests, responses) =
            server.stdin.take().zip(server.stdout.take()).ok_or_else(|| lost("no pipes"))?;
        let responses = BufReader::new(responses).lines();
        let mut client = Self { server, requests, responses, last_id: 0 };
        let me = json!({"name": "tabhand-bakeoff", "version": env!("CARGO_PKG_VERSION")});
        let hello = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": me});
        client.request("initialize", hello).await?;
        let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
        client.send(&ready).await.map_err(lost)?;
        Ok(client)
    }

    pub async fn call(&mut self, tool: &str, arguments: &Value) -> Result<Response> {
        let result =
            self.request("tools/call", json!({"name": tool, "arguments": arguments})).await?;
        let blocks = result["content"].as_array().into_iter().flatten();
        let text: String = blocks.filter_map(|block| block["text"].as_str()).collect();
        let error = (result["isError"] == true).then(|| read_error(&text));
        Ok(Response {
            via: result["_meta"]["tabhand/via"].as_str().map(str::to_owned),
            text,
            error,
        })
    }

    /// Closes the server's input, which makes it close its browser, and waits for it to exit.
    pub async fn close(mut self) {
        drop(self.requests);
        if timeout(PATIENCE, self.server.wait()).await.is_err() {
            let _ = self.server.kill().await;
        }
    }

    async fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        self.last_id += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params});
        self.send(&request).await.map_err(lost)?;
        loop {
            let line = timeout(PATIENCE, self.responses.next_line()).await.map_err(lost)?;
            let line = line.map_err(lost)?.ok_or_else(|| lost("it exited"))?;
            let mut message: Value = serde_json::from_str(&line).map_err(lost)?;
            if message["id"] == self.last_id {
                return message.get_mut("result").map(Value::take).ok_or_else(|| lost(&line));
            }
        }
    }

    async fn send(&mut self, message: &Value) -> io::Result<()> {
        self.requests.write_all(format!("{message}\n").as_bytes()).await
    }
}

/// Reads `code: message`, then `hint: advice` on a new line.
fn read_error(text: &str) -> Error {
    let parts = text.split_once(": ").and_then(|(code, rest)| {
        let (message, hint) = rest.split_once("\nhint: ")?;
        Some(Error::new(serde_json::from_value(code.into()).ok()?, message).with_hint(hint))
    });
    parts.unwrap_or_else(|| lost(text))
}

fn lost(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::BrowserGone, format!("the bake-off's MCP server failed: {cause}"))
        .with_hint("Run `tabhand doctor`.")
}
