//! Replies and errors as the content of a tool's result.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use tabhand_base::{Error, text::printable};

use crate::Reply;

/// What a call of a tool gives its model.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ToolOutput")]
pub struct Output {
    /// The result, or the failure with its hint. It is empty only beside a picture.
    pub text: String,
    /// The pictures that were taken.
    pub images: Vec<Image>,
    /// Whether the call failed.
    pub is_error: bool,
    /// For programs: an action's `via` and `settled`, or a failure's `code`.
    pub facts: Map<String, Value>,
}

/// A picture for a model.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ToolImage")]
pub struct Image {
    /// Its bytes, in base64.
    pub data: String,
    /// Such as `image/png`.
    pub mime_type: String,
}

/// Clients refuse a result of about 25,000 tokens whole, so a longer text is cut here instead.
const LONGEST_TEXT: usize = 50_000;

/// A command's reply: its plain output, then its pictures. `uncut` is for a caller who has set a
/// budget of their own.
pub fn reply(reply: Reply, uncut: bool) -> Output {
    let Reply { json, text, .. } = reply;
    let image = |(data, kind): (&str, &str)| Image { data: data.into(), mime_type: kind.into() };
    let images = pictures(&json).into_iter().map(image).collect();
    let is_picture = json["base64"].is_string();
    let text = if is_picture { caption(&json) } else { text };
    let only_a_picture = is_picture && text.is_empty() && json["annotations"].is_null();
    let text = if uncut { text } else { cut(text) };
    // Some model providers reject an empty text block.
    let text = if text.is_empty() && !only_a_picture { "(empty)".to_owned() } else { text };
    let facts =
        ["via", "settled"].into_iter().filter_map(|key| Some((key.into(), json.get(key)?.clone())));
    Output { text, images, is_error: Reply::is_failure(&json), facts: facts.collect() }
}

/// What a picture lacks, and the refs that are drawn on it.
fn caption(picture: &Value) -> String {
    let list = |key: &str| picture[key].as_array().into_iter().flatten();
    let missing = list("missing").filter_map(|it| Some(format!("missing: {}", it.as_str()?)));
    let drawn = list("annotations").filter_map(|it| it["text"].as_str().map(str::to_owned));
    missing.chain(drawn).collect::<Vec<_>>().join("\n")
}

/// A failure that the model can read and correct.
pub fn failure(error: &Error) -> Output {
    let text = printable(&format!("{}: {}\nhint: {}", error.code, error.message, error.hint));
    let facts = Map::from_iter([("code".to_owned(), error.code.as_str().into())]);
    Output { text: cut(text), images: Vec::new(), is_error: true, facts }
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn content(json: Value, text: &str, uncut: bool) -> Output {
        reply(Reply { json, text: text.to_owned() }, uncut)
    }

    #[test]
    fn a_long_text_is_cut_between_characters_and_says_so() {
        let long = "é".repeat(LONGEST_TEXT + 7);
        let cut = content(json!({}), &long, false);
        assert!(cut.text.contains("é\n… 7 more characters"));
        assert_eq!(content(json!({}), &long, true).text, long);
    }

    #[test]
    fn a_script_that_returns_a_picture_like_value_stays_text() {
        let value = json!({"result": {"base64": "AAAA", "mimeType": "image/png"}});
        let output = content(value, "AAAA", false);
        assert_eq!((&*output.text, output.images.len()), ("AAAA", 0));
    }
}
