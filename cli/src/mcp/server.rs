//! Answers MCP requests from a session.

use std::sync::Arc;

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
        Implementation, JsonObject, ListToolsResult, MetaObject, PaginatedRequestParams,
        ServerCapabilities, ServerConfig, ToolAnnotations,
    },
    service::RequestContext,
};
use tabhand_core::{
    Caller, Code, Command, Error, Reply, Result,
    tools::{self, Description, Output, Tool},
};
use tabhand_host::{Session, SessionOptions, fit_pictures};
use tokio::sync::Mutex;

use super::clients::{ClientId, Clients};
use crate::daemon::{Confinement, trial};

/// Where the client's commands go.
pub enum Server {
    /// A session that the server holds.
    Own(Arc<Session>, Caller),
    /// A suite's trial. The lock keeps calls in the order that they came in.
    Trial(Box<Mutex<SessionOptions>>, Confinement),
    /// The session of whichever client of the HTTP server is asking.
    Shared(Arc<Clients>),
}

impl Server {
    async fn run(&self, command: Command, context: &RequestContext<RoleServer>) -> Result<Reply> {
        match self {
            Self::Own(session, caller) => session.run(command, caller).await,
            Self::Trial(options, limits) => {
                trial::send(command, &*options.lock().await, *limits).await
            }
            Self::Shared(clients) => {
                let request = context.extensions.get::<axum::http::request::Parts>();
                let id =
                    request.and_then(|it| it.extensions.get::<ClientId>()).ok_or_else(|| {
                        Error::new(Code::Usage, "the request doesn't say which client sent it")
                            .with_hint("Send the header MCP-Protocol-Version, or Mcp-Session-Id.")
                    })?;
                clients.run(id.clone(), command).await
            }
        }
    }
}

fn listed(Description { name, description, input_schema, read_only }: Description) -> model::Tool {
    let tool = model::Tool::new(name, description, input_schema);
    if read_only { tool.annotate(ToolAnnotations::new().read_only(true)) } else { tool }
}

/// Facts for programs go in `_meta`, which costs a model nothing. Some clients would show
/// `structuredContent` in place of the text.
fn result(Output { text, images, is_error, facts }: Output) -> CallToolResult {
    let text = (!text.is_empty()).then(|| ContentBlock::text(text));
    let images = images.into_iter().map(|image| ContentBlock::image(image.data, image.mime_type));
    let content = text.into_iter().chain(images).collect();
    let mut result =
        if is_error { CallToolResult::error } else { CallToolResult::success }(content);
    let meta: JsonObject =
        facts.into_iter().map(|(key, it)| (format!("tabhand/{key}"), it)).collect();
    result.meta = (!meta.is_empty()).then_some(MetaObject(meta));
    result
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
        Ok(ListToolsResult::with_all_items(tools::list().into_iter().map(listed).collect()))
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
        let call =
            tool.call(request.arguments.unwrap_or_default(), |command| self.run(command, &context));
        match context.ct.run_until_cancelled(call).await {
            Some(output) => Ok(result(fit_pictures(output).await).into()),
            None => Err(ErrorData::internal_error("the call was cancelled", None)),
        }
    }
}
