//! Each provider's address, headers and request body.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{JudgeImage, JudgeRequest, Provider, Thinking};

const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

impl Provider {
    /// `base` may come with or without the API's version, and may have a query.
    pub(super) fn url(self, base: Option<&str>, model: &str) -> String {
        let model = utf8_percent_encode(model.trim_start_matches("models/"), SEGMENT);
        let (home, version, path) = match self {
            Self::OpenAi => ("https://api.openai.com", "/v1", "/chat/completions".to_owned()),
            Self::Anthropic => ("https://api.anthropic.com", "/v1", "/messages".to_owned()),
            Self::Google => {
                let path = format!("/models/{model}:generateContent");
                ("https://generativelanguage.googleapis.com", "/v1beta", path)
            }
        };
        let base = base.unwrap_or(home);
        let (base, query) = base.split_at(base.find('?').unwrap_or(base.len()));
        let base = base.trim_end_matches('/').trim_end_matches(&path);
        let versioned = match self {
            // OpenAI's SDK takes any path as complete.
            Self::OpenAi => base.matches('/').count() > 2,
            _ => base.ends_with("/v1") || base.ends_with(version),
        };
        format!("{base}{}{path}{query}", if versioned { "" } else { version })
    }

    pub(super) fn headers(self, key: Option<&str>) -> Vec<(String, String)> {
        let mut headers = vec![("content-type", "application/json".to_owned())];
        headers.extend(key.map(|key| match self {
            Self::Google => ("x-goog-api-key", key.to_owned()),
            Self::OpenAi | Self::Anthropic => ("authorization", format!("Bearer {key}")),
        }));
        if self == Self::Anthropic {
            headers.push(("anthropic-version", "2026-10-21".to_owned()));
        }
        headers.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// The smallest request that proves the key and the model.
    pub(super) fn probe(self, model: &str) -> Value {
        const TEXT: &str = "This is a health check. Reply with OK.";
        let messages = json!([{"role": "user", "content": TEXT}]);
        match self {
            Self::OpenAi => {
                json!({"model": model, "messages": messages, "max_completion_tokens": 16})
            }
            Self::Anthropic => json!({"model": model, "messages": messages, "max_tokens": 16}),
            Self::Google => json!({
                "contents": [{"role": "user", "parts": [{"text": TEXT}]}],
                "generationConfig": {"maxOutputTokens": 16},
            }),
        }
    }

    pub fn body(self, model: &str, request: &JudgeRequest, thinking: Thinking) -> Value {
        let mut body = match self {
            Self::OpenAi => openai(model, request),
            Self::Google => google(request),
            Self::Anthropic => anthropic(model, request),
        };
        thinking.put_in(self, &mut body);
        body
    }
}

/// The prompt, then each picture after its label.
fn parts(
    request: &JudgeRequest,
    text: fn(&str) -> Value,
    image: fn(&JudgeImage) -> Value,
) -> Value {
    let images = request.images.iter().flat_map(|shot| [text(&shot.label), image(shot)]);
    [text(&request.prompt)].into_iter().chain(images).collect()
}

fn text_block(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

fn openai(model: &str, request: &JudgeRequest) -> Value {
    let image = |image: &JudgeImage| {
        let url = format!("data:{};base64,{}", image.mime_type, image.base64);
        json!({"type": "image_url", "image_url": {"url": url}})
    };
    // Some compatible servers take only a string.
    let content = match request.images.is_empty() {
        true => request.prompt.as_str().into(),
        false => parts(request, text_block, image),
    };
    json!({
        "model": model,
        "messages": [{"role": "system", "content": request.system}, {"role": "user", "content": content}],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": request.name, "strict": true, "schema": request.schema},
        },
        "max_completion_tokens": request.max_tokens,
    })
}

fn google(request: &JudgeRequest) -> Value {
    let image = |image: &JudgeImage| json!({"inlineData": {"mimeType": image.mime_type, "data": image.base64}});
    json!({
        "systemInstruction": {"parts": [{"text": request.system}]},
        "contents": [{"role": "user", "parts": parts(request, |text| json!({"text": text}), image)}],
        "generationConfig": {
            "responseMimeType": "application/json",
            "responseJsonSchema": request.schema,
            "maxOutputTokens": request.max_tokens,
        },
    })
}

fn anthropic(model: &str, request: &JudgeRequest) -> Value {
    let image = |image: &JudgeImage| {
        let source = json!({"type": "base64", "media_type": image.mime_type, "data": image.base64});
        json!({"type": "image", "source": source})
    };
    json!({
        "model": model,
        "system": request.system,
        "messages": [{"role": "user", "content": parts(request, text_block, image)}],
        "output_config": {"format": {"type": "json_schema", "schema": request.schema}},
        "max_tokens": request.max_tokens,
    })
}
