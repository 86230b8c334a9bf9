//! Reading a model's reply, from any provider's response or a line of a batch's output.

use serde_json::Value;
use tabhand_base::text::{clip, one_line};

use crate::{
    evaluate::{reading::unfenced, schema},
    run::json::Loose,
};

const CUT_OFF: &str = "the reply was cut off at the token limit";
const LONGEST: usize = 1 << 20;

/// What a response holds.
pub(crate) struct Reply {
    /// The model's text, or why it gave none that can be used.
    pub text: Result<String, String>,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

pub(crate) fn read(response: &Value) -> Reply {
    let batched = response.get("custom_id").is_some();
    let body = if batched { &response["response"]["body"] } else { response };
    let count = |keys: &[&str]| {
        let usage = body.get("usageMetadata").unwrap_or(&body["usage"]);
        keys.iter().filter_map(|key| usage[*key].as_u64()).fold(0, u64::saturating_add)
    };
    let status = response["response"]["status_code"].as_u64().filter(|status| *status >= 300);
    let text = match (error(response).or_else(|| error(body)), status) {
        (Some(cause), _) => Err(format!("the judge answered with an error: {cause}")),
        (None, Some(status)) => Err(format!("the judge answered HTTP {status}")),
        (None, None) => text(body),
    };
    Reply {
        text: text.and_then(|text| match text.trim().len() {
            0 => Err("the reply is empty".to_owned()),
            1..=LONGEST => Ok(text),
            _ => Err("the reply is larger than 1 MiB".to_owned()),
        }),
        input_tokens: count(&["prompt_tokens", "promptTokenCount", "input_tokens"]),
        output_tokens: count(&[
            "completion_tokens",
            "candidatesTokenCount",
            "thoughtsTokenCount",
            "output_tokens",
        ]),
    }
}

/// The object in a reply's text, if it fits `schema`.
pub(crate) fn parse(text: &str, schema: &Value) -> Result<Value, String> {
    let value = serde_json::from_str(text).or_else(|_| serde_json::from_str(unfenced(text)));
    let value = value.map_err(|error| match error.is_eof() {
        true => "the reply was cut off before its JSON ended".to_owned(),
        false => format!("the reply isn't valid JSON: {error}"),
    })?;
    schema::check(schema, &value, "reply")
        .map_err(|cause| format!("the reply breaks the schema: {cause}"))?;
    Ok(value)
}

/// The message of an error body.
pub(super) fn error(body: &Value) -> Option<String> {
    let error = &body["error"];
    error["message"]
        .filled()
        .or(error.filled())
        .or(error["code"].filled())
        .map(|cause| brief(&cause))
}

pub(super) fn brief(text: &str) -> String {
    one_line(&clip(text.trim(), 300))
}

fn refused(why: &str) -> Result<String, String> {
    Err(format!("the judge refused: {}", brief(why)))
}

fn text(body: &Value) -> Result<String, String> {
    let has = |key| body.get(key).is_some();
    match body {
        Value::Null => Err("there is no reply for this run".to_owned()),
        Value::String(text) => Ok(text.clone()),
        _ if has("choices") => openai(&body["choices"][0]),
        _ if has("candidates") || has("promptFeedback") || has("usageMetadata") => google(body),
        _ if has("stop_reason") || body["type"] == "message" => anthropic(body),
        judgment => Ok(judgment.to_string()),
    }
}

fn joined<'a>(parts: impl Iterator<Item = &'a Value>) -> String {
    parts.map(|part| part["text"].text()).collect()
}

fn openai(choice: &Value) -> Result<String, String> {
    let content = &choice["message"]["content"];
    match (choice["message"]["refusal"].filled(), choice["finish_reason"].text()) {
        (Some(refusal), _) => refused(&refusal),
        (_, "content_filter") => refused("content_filter"),
        (_, "length") => Err(CUT_OFF.to_owned()),
        _ => Ok(content.as_str().map_or_else(|| joined(content.items().iter()), str::to_owned)),
    }
}

fn google(body: &Value) -> Result<String, String> {
    let candidate = &body["candidates"][0];
    let parts = candidate["content"]["parts"].items().iter();
    match (body["promptFeedback"]["blockReason"].as_str(), candidate["finishReason"].text()) {
        (Some(reason), _) => refused(reason),
        (_, "MAX_TOKENS") => Err(CUT_OFF.to_owned()),
        (_, "STOP" | "") => Ok(joined(parts.filter(|part| part["thought"] != true))),
        (_, reason) => refused(reason),
    }
}

fn anthropic(body: &Value) -> Result<String, String> {
    match body["stop_reason"].text() {
        "max_tokens" | "model_context_window_exceeded" => Err(CUT_OFF.to_owned()),
        reason @ ("refusal" | "schema_enforcement_failed") => refused(reason),
        _ => Ok(joined(body["content"].items().iter().filter(|block| block["type"] == "text"))),
    }
}
