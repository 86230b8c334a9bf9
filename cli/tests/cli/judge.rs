//! A loopback stand-in for a model that passes whichever run it is shown.

use std::{
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use axum::{Router, http::StatusCode};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Log {
    /// The body of each request about a run.
    pub asked: Vec<String>,
    /// A run whose request holds this is refused.
    pub refuses: Option<&'static str>,
    pub most_at_once: usize,
    at_once: usize,
}

/// A chat completion that finds the task done, citing the page that the tests' runs end on.
pub fn completion() -> Value {
    let check = json!({"explanation": "Fine.", "result": "pass"});
    let judgment = json!({
        "citations": [{"chunk": 0, "quote": "Order placed"}],
        "checks": {"criticalPoint": check, "constraints": check, "deliverable": check},
        "criteria": [{
            "criterion": "Order", "explanation": "Half <b>done</b>.", "conditionMet": true,
            "evidenceInsufficient": false, "maxPoints": 2, "earnedPoints": 1,
        }],
        "taskValidity": {"isAmbiguous": false, "isInvalid": false, "reason": ""},
        "firstPointOfFailure": null,
        "explanation": "The order shows.",
        "outcome": "supported",
    });
    let message = json!({"role": "assistant", "content": judgment.to_string()});
    json!({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]})
}

/// Serves until the tests end, and gives its address.
pub fn start() -> (String, Arc<Mutex<Log>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    let log = Arc::<Mutex<Log>>::default();
    let shared = log.clone();
    let app = Router::new().fallback(move |body: String| answer(shared.clone(), body));
    thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.unwrap().block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), app).await
        })
    });
    (url, log)
}

async fn answer(log: Arc<Mutex<Log>>, body: String) -> (StatusCode, String) {
    let refused = {
        let mut log = log.lock().unwrap();
        log.at_once += 1;
        log.most_at_once = log.most_at_once.max(log.at_once);
        log.asked.extend(body.contains("Order placed").then(|| body.clone()));
        log.refuses.is_some_and(|mark| body.contains(mark))
    };
    tokio::time::sleep(Duration::from_millis(50)).await;
    log.lock().unwrap().at_once -= 1;
    match refused {
        true => (StatusCode::BAD_REQUEST, json!({"error": {"message": "no"}}).to_string()),
        false => (StatusCode::OK, completion().to_string()),
    }
}
