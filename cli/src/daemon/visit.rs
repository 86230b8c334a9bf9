//! The serving end of one connection, which a daemon and a suite's trial share.

use std::time::Duration;

use serde_json::value::to_raw_value;
use tabhand_core::{Code, Error, Reply, Result};
use tabhand_host::platform::Stream;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    time::timeout,
};

use super::wire::{self, Request, Response};

/// How long a client may take to send its request, and the starter to send the first.
pub(super) const REQUEST_LIMIT: Duration = Duration::from_secs(20);

pub(super) async fn read_request(client: &mut Stream) -> Option<Request> {
    let mut line = String::new();
    let mut reader = BufReader::new(client.take(wire::LARGEST_REQUEST));
    let _ = timeout(REQUEST_LIMIT, reader.read_line(&mut line)).await;
    serde_json::from_str(&line).ok()
}

/// Tells the client that its request will be run. False if it has gone.
pub(super) async fn accept(client: &mut Stream) -> bool {
    client.write_all(&wire::line(&Response::Accepted)).await.is_ok()
}

/// Answers with the outcome of `work`. False if the client hangs up first, which cancels that.
pub(super) async fn run_for(
    client: &mut Stream,
    work: impl Future<Output = Result<Reply>>,
) -> bool {
    let outcome = tokio::select! {
        biased;
        _ = client.read_u8() => return false,
        outcome = work => outcome,
    };
    answer(client, outcome).await;
    true
}

pub(super) async fn answer(client: &mut Stream, outcome: Result<Reply>) {
    let done = |reply: Reply| {
        let odd = |error: serde_json::Error| Error::new(Code::InvalidInput, error.to_string());
        Ok(Response::Done { json: to_raw_value(&reply.json).map_err(odd)?, text: reply.text })
    };
    let response = outcome.and_then(done).unwrap_or_else(Response::Failed);
    // A client that has gone wants no answer.
    let _ = client.write_all(&wire::line(&response)).await;
}
