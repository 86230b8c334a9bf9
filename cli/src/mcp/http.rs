//! `tabhand mcp --http`: Streamable HTTP on loopback.
//!
//! A client that shakes hands is known by the session id that it is given. Revision 2026-07-28 has no
//! sessions, so a client of that one is known by a name at the end of its URL. Without a name it is
//! told to shake hands, because it would otherwise share a browser with others.

use std::{
    env,
    io::{self, Write},
    net::Ipv4Addr,
    sync::Arc,
};

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::StreamExt;
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::local::LocalSessionManager,
};
use serde_json::json;
use subtle::ConstantTimeEq;
use tabhand_core::{Code, Error, Result};
use tokio::net::TcpListener;

use super::{
    clients::{ClientId, Clients, REMEMBERED},
    server::Server,
};

const PATH: &str = "/mcp";
const SHORTEST_TOKEN: usize = 16;
const LONGEST_NAME: usize = 64;
const HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];
/// Revisions are dates, so they sort as text. Those from this one on have no sessions.
const FIRST_WITHOUT_SESSIONS: &str = "2026-07-28";
const WITH_SESSIONS: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const UNSUPPORTED_REVISION: i32 = -32022;

struct Endpoint {
    token: String,
    clients: Arc<Clients>,
    protocol: StreamableHttpService<Server, LocalSessionManager>,
}

/// Listens on `port`, prints the address, and serves until the future is dropped.
pub async fn serve(port: u16, clients: Arc<Clients>, as_json: bool) -> Result<()> {
    let given = given_token()?;
    let token = given.clone().unwrap_or_else(|| uuid::Uuid::new_v4().simple().to_string());
    let failure = |error: io::Error| {
        Error::new(Code::InvalidInput, format!("can't listen on port {port}: {error}"))
            .with_hint("Choose another port; 0 takes any free one.")
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(failure)?;
    let address = listener.local_addr().map_err(failure)?;
    announce(&format!("http://{address}{PATH}"), given.is_none().then_some(&token), as_json);

    // No web page has the server's own origin, so every page is refused, a local one too.
    let config = StreamableHttpServerConfig::default()
        .with_allowed_hosts(HOSTS)
        .with_allowed_origins(HOSTS.map(|host| format!("http://{host}:{}", address.port())));
    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(REMEMBERED);
    let shared = clients.clone();
    let server = move || Ok(Server::Shared(shared.clone()));
    let protocol = StreamableHttpService::new(server, sessions.into(), config);
    let endpoint = Arc::new(Endpoint { token, clients: clients.clone(), protocol });
    tokio::select! {
        served = axum::serve(listener, Router::new().fallback(answer).with_state(endpoint)) => {
            served.map_err(failure)
        }
        never = clients.close_unused() => match never {},
    }
}

fn given_token() -> Result<Option<String>> {
    let token = env::var("TABHAND_MCP_TOKEN").ok().filter(|token| !token.is_empty());
    let is_weak =
        |it: &String| it.len() < SHORTEST_TOKEN || !it.bytes().all(|it| it.is_ascii_graphic());
    if token.as_ref().is_some_and(is_weak) {
        let rule = format!("at least {SHORTEST_TOKEN} ASCII characters, with no space");
        return Err(Error::new(Code::InvalidInput, format!("TABHAND_MCP_TOKEN must be {rule}"))
            .with_hint("Unset it, and a token is made and printed."));
    }
    Ok(token)
}

/// A token that the user gave isn't printed.
fn announce(url: &str, token: Option<&String>, as_json: bool) {
    let line = match as_json {
        true => json!({ "url": url, "token": token }).to_string(),
        false => {
            format!("{url}\nAuthorization: Bearer {}", token.map_or("$TABHAND_MCP_TOKEN", |it| it))
        }
    };
    // The server is of use even if nobody reads this.
    let _ = writeln!(io::stdout(), "{line}");
}

async fn answer(State(endpoint): State<Arc<Endpoint>>, mut request: Request) -> Response {
    if !endpoint.admits(request.headers()) {
        let said = "Send the header `Authorization: Bearer TOKEN`.";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], said)
            .into_response();
    }
    let Some(name) = name_in(request.uri().path()) else {
        let said = format!(
            "Use {PATH}, or {PATH}/NAME with up to {LONGEST_NAME} letters, digits, - and _."
        );
        return (StatusCode::NOT_FOUND, said).into_response();
    };
    let revision = text(request.headers(), "mcp-protocol-version");
    let client = match revision.filter(|it| *it >= FIRST_WITHOUT_SESSIONS) {
        Some(revision) if name.is_empty() => return ask_for_handshake(revision),
        Some(_) => Some(ClientId::Named(name.to_owned())),
        None => {
            text(request.headers(), "mcp-session-id").map(|id| ClientId::Session(id.to_owned()))
        }
    };
    let method = request.method().clone();
    if let Some(client) = &client {
        request.extensions_mut().insert(client.clone());
    }
    let response = endpoint.protocol.handle(request).await.map(Body::new);
    match (client.filter(|_| response.status().is_success()), method) {
        (Some(client), Method::DELETE) => endpoint.clients.remove(&client).await,
        // Most clients leave without a word. All that shows it is the end of this stream.
        (Some(client), Method::GET) => {
            let listening = endpoint.clients.listening(client);
            let hold = move |_: &_| _ = &listening;
            return response.map(|body| Body::from_stream(body.into_data_stream().inspect(hold)));
        }
        _ => {}
    }
    response
}

impl Endpoint {
    fn admits(&self, headers: &HeaderMap) -> bool {
        let given = text(headers, "authorization").and_then(|it| it.split_once(' '));
        given.is_some_and(|(scheme, token)| {
            let is_right = token.trim().as_bytes().ct_eq(self.token.as_bytes());
            scheme.eq_ignore_ascii_case("bearer") && is_right.into()
        })
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// The client's name in a path, which may be empty. `None` if the path isn't the server's.
fn name_in(path: &str) -> Option<&str> {
    let rest = path.strip_prefix(PATH)?;
    let name = if rest.is_empty() { rest } else { rest.strip_prefix('/')? };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    (name.len() <= LONGEST_NAME && name.chars().all(is_plain)).then_some(name)
}

fn ask_for_handshake(revision: &str) -> Response {
    let message = format!(
        "revision {revision} has no sessions: connect to {PATH}/NAME, with a name of this client's \
         own, or use an earlier revision"
    );
    let data = json!({ "supported": WITH_SESSIONS, "requested": revision });
    let error = json!({ "code": UNSUPPORTED_REVISION, "message": message, "data": data });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    (StatusCode::BAD_REQUEST, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}
