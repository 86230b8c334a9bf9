//! Writing requests as HAR 1.2.

use std::time::Duration;

use chrono::{DateTime, SecondsFormat};
use serde_json::{Value, json};

use crate::{
    network::{header, routes::entries},
    watch::{Body, Exchange},
};

/// The file's content. `notes` say what it lacks.
pub fn file(entries: Vec<Value>, notes: &[String]) -> Value {
    let creator = json!({ "name": "tabhand", "version": env!("CARGO_PKG_VERSION") });
    let mut log = json!({ "version": "1.2", "creator": creator, "entries": entries });
    if !notes.is_empty() {
        log["comment"] = notes.join("; ").into();
    }
    json!({ "log": log })
}

/// One entry. All its text has been masked.
pub fn entry(exchange: &Exchange, body: &Body) -> Value {
    let Exchange { request, request_headers, response_headers, .. } = exchange;
    let url = url::Url::parse(&exchange.url).ok();
    let query: Vec<_> = url.iter().flat_map(|url| url.query_pairs().into_owned()).collect();
    let sent_size = exchange.request_body.as_ref().map_or(0, String::len);
    let mut sent = json!({
        "method": request.method,
        "url": exchange.url,
        "httpVersion": exchange.protocol,
        "cookies": [],
        "headers": entries(request_headers),
        "queryString": entries(&query),
        "headersSize": -1,
        "bodySize": sent_size,
    });
    if let Some(text) = &exchange.request_body {
        let kind = header(request_headers, "content-type").unwrap_or_default();
        // No request will have a masked body. Under another key, a replay takes any for it.
        let key = if exchange.is_body_masked { "_maskedPostData" } else { "postData" };
        sent[key] = json!({ "mimeType": kind, "text": text });
    }
    let mut content =
        json!({ "size": 0, "mimeType": header(response_headers, "content-type").unwrap_or("") });
    match body {
        Body::None => {}
        Body::Text(text) => (content["size"], content["text"]) = (text.len().into(), json!(text)),
        Body::Base64(text) => {
            content["size"] = (text.trim_end_matches('=').len() * 3 / 4).into();
            (content["text"], content["encoding"]) = (json!(text), json!("base64"));
        }
        Body::Missing(why) => (content["size"], content["_missing"]) = (json!(-1), json!(why)),
    }
    let location = header(response_headers, "location").zip(url.as_ref());
    let redirect = location.and_then(|(to, from)| from.join(to).ok()).map(String::from);
    let mut answered = json!({
        "status": request.status.map_or(-1, i32::from),
        "statusText": exchange.status_text,
        "httpVersion": exchange.protocol,
        "cookies": [],
        "headers": entries(response_headers),
        "content": content,
        "redirectURL": redirect.unwrap_or_default(),
        "headersSize": -1,
        "bodySize": -1,
    });
    if let Some(error) = &request.error {
        answered["_failureText"] = json!(error);
    }
    let ms = |time: Option<Duration>| time.unwrap_or_default().as_micros() as f64 / 1000.0;
    let (wait, time) = (ms(exchange.answered_after), ms(exchange.ended_after));
    let started = DateTime::from_timestamp_millis((exchange.wall_time * 1000.0) as i64);
    json!({
        "startedDateTime": started.unwrap_or_default().to_rfc3339_opts(SecondsFormat::Millis, true),
        "time": time.max(wait),
        "request": sent,
        "response": answered,
        "cache": {},
        "timings": { "send": 0, "wait": wait, "receive": (time - wait).max(0.0) },
        "_resourceType": request.resource_type.to_lowercase(),
    })
}
