//! A tool's result as text and screenshots, whatever its shape.

use serde_json::Value;

use crate::run::{Moment, Screenshot, Step, Taker, image, json::Loose};

/// The text of `result`, a value a line. Pictures in it are added to `step` instead.
pub(super) fn read(result: &Value, step: &mut Step) -> String {
    let mut text = String::new();
    walk("", result, step, &mut text);
    text.truncate(text.trim_end().len());
    text
}

/// Adds an embedded picture to `step`, once. Logs often hold a placeholder in its place.
pub(super) fn embed(encoded: &str, moment: Moment, taker: Taker, step: &mut Step) {
    let bare = encoded.split_once(";base64,").map_or(encoded, |(_, bare)| bare);
    let start = bare.get(..16).and_then(image::decode).unwrap_or_default();
    let known = step.screenshots.iter().any(|shot| shot.base64.as_deref() == Some(bare));
    if image::mime_type(&start).is_some() && !known {
        step.screenshots.push(Screenshot { moment, taker, path: None, base64: Some(bare.into()) });
    }
}

fn walk(key: &str, value: &Value, step: &mut Step, text: &mut String) {
    let mut picture = |encoded: &Value| embed(encoded.text(), Moment::After, Taker::Agent, step);
    match (value, value["type"].text()) {
        (Value::Null, _) => {}
        (Value::String(_), _) if matches!(key, "base64" | "screenshotBase64" | "blob") => {
            picture(value);
        }
        (Value::String(string), _) if string.starts_with("data:image/") => picture(value),
        (_, "image") if value["data"].is_string() => picture(&value["data"]),
        (_, "image") if value["source"].is_object() => picture(&value["source"]["data"]),
        (_, "input_image" | "computer_screenshot") => picture(&value["image_url"]),
        (_, "audio") if value["data"].is_string() => {}
        (_, "text" | "input_text") if value["text"].is_string() => {
            walk("", &value["text"], step, text)
        }
        (Value::String(string), _) => match wrapped(string) {
            Some(inner) => walk(key, &inner, step, text),
            None => line(key, string, text),
        },
        (Value::Array(items), _) => items.iter().for_each(|item| walk(key, item, step, text)),
        (Value::Object(keys), _) => {
            for (key, value) in keys.iter().filter(|(key, _)| *key != "_meta" && *key != "isError")
            {
                walk(key, value, step, text);
            }
        }
        (scalar, _) => line(key, &scalar.to_string(), text),
    }
}

/// An MCP result that a harness stored as a string.
fn wrapped(string: &str) -> Option<Value> {
    let likely = string.starts_with(['{', '[']) && string.contains("\"image\"");
    likely.then(|| serde_json::from_str(string).ok()).flatten()
}

fn line(key: &str, value: &str, text: &mut String) {
    if !key.is_empty() {
        text.extend([key, ": "]);
    }
    text.extend([value, "\n"]);
}
