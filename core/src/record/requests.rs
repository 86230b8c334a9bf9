//! A request as a run keeps it.

use serde_json::Value;
use tabhand_base::build;
use tabhand_driver::watch::{
    Sent,
    secrets::{MASK, names_secret},
};
use tabhand_grade::run::SentRequest;
use url::form_urlencoded;

/// Values whose names say that they are secret are masked here, and known passwords by the redactor.
pub(crate) fn kept(sent: Sent) -> SentRequest {
    let url = match sent.url.split_once('?') {
        Some((path, query)) => format!("{path}?{}", mask_form(query)),
        None => sent.url,
    };
    let body_missing = (sent.has_post_data && sent.post_data.is_none()).then_some(true);
    let body = sent.post_data.map(mask_body);
    build!(SentRequest {
        step: sent.step,
        method: sent.method,
        url,
        body,
        body_missing,
        status: sent.status
    })
}

fn mask_body(body: String) -> String {
    if let Ok(mut json @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(&body) {
        return if mask_json(&mut json) { json.to_string() } else { body };
    }
    match body.split_once("\r\n").filter(|_| body.starts_with("--")) {
        Some((boundary, _)) => {
            body.split(boundary).map(mask_part).collect::<Vec<_>>().join(boundary)
        }
        None => mask_form(&body),
    }
}

fn mask_form(form: &str) -> String {
    let mask =
        |pair: &str| match form_urlencoded::parse(pair.as_bytes()).next().zip(pair.split_once('='))
        {
            Some(((name, _), (written, _))) if name.len() < 100 && names_secret(&name) => {
                format!("{written}={MASK}")
            }
            _ => pair.to_owned(),
        };
    form.split('&').map(mask).collect::<Vec<_>>().join("&")
}

fn mask_part(part: &str) -> String {
    let name = part.split_once(" name=\"").and_then(|(_, rest)| rest.split('"').next());
    match part.split_once("\r\n\r\n").filter(|_| name.is_some_and(names_secret)) {
        Some((headers, _)) => format!("{headers}\r\n\r\n{MASK}\r\n"),
        None => part.to_owned(),
    }
}

/// Says whether it masked anything.
fn mask_json(value: &mut Value) -> bool {
    let mut masked = false;
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| masked |= mask_json(item)),
        Value::Object(keys) => {
            for (key, value) in keys {
                let is_secret = names_secret(key) && (value.is_string() || value.is_number());
                masked |= is_secret || mask_json(value);
                if is_secret {
                    *value = MASK.into();
                }
            }
        }
        _ => {}
    }
    masked
}
