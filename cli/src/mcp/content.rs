//! Replies and errors as the content of a tool's result.

use rmcp::model::{CallToolResult, ContentBlock, JsonObject, MetaObject};
use serde_json::Value;
use tabhand_core::{Error, Reply, printable};

/// Clients refuse a result of about 25,000 tokens whole, so a longer text is cut here instead.
const LONGEST_TEXT: usize = 50_000;

/// A command's reply: its plain output, then its pictures. `uncut` is for a caller who has set a
/// budget of their own.
pub fn reply(reply: Reply, uncut: bool) -> CallToolResult {
    let Reply { json, text, .. } = reply;
    let images = pictures(&json).into_iter().map(|(data, kind)| ContentBlock::image(data, kind));
    let is_picture = json["base64"].is_string();
    let text = if is_picture { caption(&json) } else { text };
    let only_a_picture = is_picture && text.is_empty() && json["annotations"].is_null();
    let text = if uncut { text } else { cut(text) };
    // Some model providers reject an empty text block.
    let text = if text.is_empty() { "(empty)".to_owned() } else { text };
    let text = (!only_a_picture).then(|| ContentBlock::text(text));
    let result = CallToolResult::success(text.into_iter().chain(images).collect());
    with_meta(result, ["via", "settled"].map(|key| (key, json[key].clone())))
}

/// What a picture lacks, and the refs that are drawn on it.
fn caption(picture: &Value) -> String {
    let list = |key: &str| picture[key].as_array().into_iter().flatten();
    let missing = list("missing").filter_map(|it| Some(format!("missing: {}", it.as_str()?)));
    let drawn = list("annotations").filter_map(|it| it["text"].as_str().map(str::to_owned));
    missing.chain(drawn).collect::<Vec<_>>().join("\n")
}

/// A failure that the model can read and correct.
pub fn failure(error: &Error) -> CallToolResult {
    let text = printable(&format!("{}: {}\nhint: {}", error.code, error.message, error.hint));
    let result = CallToolResult::error(vec![ContentBlock::text(cut(text))]);
    with_meta(result, [("code", error.code.as_str().into())])
}

/// The data and type of each picture in a screenshot's or a batch's result.
fn pictures(result: &Value) -> Vec<(&str, &str)> {
    match (result["base64"].as_str().zip(result["mimeType"].as_str()), &result["results"]) {
        (Some(picture), _) => vec![picture],
        (_, Value::Array(steps)) => steps.iter().flat_map(pictures).collect(),
        _ => Vec::new(),
    }
}

fn cut(text: String) -> String {
    let Some((end, _)) = text.char_indices().nth(LONGEST_TEXT) else { return text };
    let more = text[end..].chars().count();
    format!("{}\n… {more} more characters: ask for a smaller part", &text[..end])
}

/// Facts for programs go in `_meta`, which costs a model nothing. Some clients would show
/// `structuredContent` in place of the text.
fn with_meta<const N: usize>(
    mut result: CallToolResult,
    facts: [(&str, Value); N],
) -> CallToolResult {
    let facts = facts.into_iter().filter(|(_, value)| !value.is_null());
    let meta: JsonObject = facts.map(|(key, value)| (format!("tabhand/{key}"), value)).collect();
    result.meta = (!meta.is_empty()).then_some(MetaObject(meta));
    result
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn content(json: Value, text: &str, uncut: bool) -> Value {
        let given = serde_json::from_value(json!({"json": json, "text": text})).unwrap();
        serde_json::to_value(reply(given, uncut).content).unwrap()
    }

    #[test]
    fn a_long_text_is_cut_between_characters_and_says_so() {
        let long = "é".repeat(LONGEST_TEXT + 7);
        let cut = content(json!({}), &long, false);
        assert!(cut[0]["text"].as_str().unwrap().contains("é\n… 7 more characters"));
        assert_eq!(content(json!({}), &long, true)[0]["text"], long);
    }

    #[test]
    fn a_script_that_returns_a_picture_like_value_stays_text() {
        let value = json!({"result": {"base64": "AAAA", "mimeType": "image/png"}});
        assert_eq!(content(value, "AAAA", false), json!([{"type": "text", "text": "AAAA"}]));
    }
}
