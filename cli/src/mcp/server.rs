//! Answers MCP requests from a session.

use std::sync::Arc;

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
        JsonObject, ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};
use serde_json::Value;
use tabhand_core::{Caller, Result};
use tabhand_host::Session;

use super::{
    content, describe,
    tools::{self, Tool},
};

pub struct Server {
    pub session: Arc<Session>,
    pub caller: Caller,
}

impl Server {
    async fn call(&self, tool: Tool, arguments: JsonObject) -> Result<CallToolResult> {
        if tool == Tool::Help {
            let name = arguments.get("command").and_then(Value::as_str).unwrap_or_default();
            return Ok(CallToolResult::success(vec![ContentBlock::text(tools::help(name)?)]));
        }
        let command = tool.command(arguments)?;
        let params = command.params();
        let uncut = params.contains_key("budget") || params.get("full") == Some(&true.into());
        Ok(content::reply(self.session.run(command, &self.caller).await?, uncut))
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tabhand", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(describe::tool_list()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = Tool::named(&request.name) else {
            let names = Tool::ALL.map(Tool::name).join(", ");
            return Err(ErrorData::invalid_params(
                format!("no such tool; there are {names}"),
                None,
            ));
        };
        // Dropping the call cancels it, and rmcp sends nothing for a request that was cancelled.
        let call = self.call(tool, request.arguments.unwrap_or_default());
        match context.ct.run_until_cancelled(call).await {
            Some(outcome) => Ok(outcome.unwrap_or_else(|error| content::failure(&error)).into()),
            None => Err(ErrorData::internal_error("the call was cancelled", None)),
        }
    }
}
