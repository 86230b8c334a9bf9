//! Words for values that live in the page.

use serde_json::Value;

/// A `Runtime.RemoteObject`, much as a console shows it.
pub fn show(object: &Value) -> String {
    let array = object["subtype"] == "array";
    let plain = array || object["className"] == "Object";
    if let Some(properties) = object["preview"]["properties"].as_array().filter(|_| plain) {
        let text = |value: &Value| value.as_str().unwrap_or("…").to_owned();
        let part = |property: &Value| match array {
            true => text(&property["value"]),
            false => format!("{}: {}", text(&property["name"]), text(&property["value"])),
        };
        let more = (object["preview"]["overflow"] == true).then(|| "…".to_owned());
        let parts = properties.iter().map(part).chain(more).collect::<Vec<_>>().join(", ");
        return if array { format!("[{parts}]") } else { format!("{{{parts}}}") };
    }
    match (object["description"].as_str(), object.get("value")) {
        (Some(description), _) => description.to_owned(),
        (_, Some(Value::String(text))) => text.clone(),
        (_, Some(value)) => value.to_string(),
        (None, None) => "undefined".to_owned(),
    }
}

/// What a `Runtime.ExceptionDetails` says was thrown, without its stack.
pub fn thrown(details: &Value) -> String {
    let whole = match details.get("exception") {
        Some(exception) => show(exception),
        None => details["text"].as_str().unwrap_or("an exception").to_owned(),
    };
    whole.split("\n    at ").next().unwrap_or_default().to_owned()
}
