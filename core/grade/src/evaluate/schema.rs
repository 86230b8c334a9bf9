//! The JSON Schemas of a judge's replies, in the subset that every provider enforces strictly,
//! and a check of a reply against them.

use serde_json::{Value, json};
use tabhand_base::text;

use crate::run::json::Loose;

/// Stagehand's categories of error, by the first digit of a code.
pub(super) const CATEGORIES: [&str; 8] = [
    "Selection",
    "Hallucination",
    "Execution & Strategy",
    "Critical Point",
    "Unsolicited Side-Effect",
    "Tool Interaction",
    "Task Ambiguity",
    "Invalid Task",
];

/// How many codes each category has.
const CODES: [usize; 8] = [5, 5, 6, 3, 2, 4, 3, 6];

/// Quotations come first and the outcome last, so that a model concludes from what it has found.
pub(super) fn judgment(checklist: bool) -> Value {
    let (text, integer, number, flag) = (of("string"), of("integer"), of("number"), of("boolean"));
    let result = choice(&["pass", "fail", "unknown"]);
    let check = object(&[("explanation", &text), ("result", &result)]);
    let checks =
        object(&[("criticalPoint", &check), ("constraints", &check), ("deliverable", &check)]);
    let requirement =
        object(&[("requirement", &text), ("explanation", &text), ("result", &result)]);
    let criterion = object(&[
        ("criterion", &text),
        ("explanation", &text),
        ("conditionMet", &flag),
        ("evidenceInsufficient", &flag),
        ("maxPoints", &number),
        ("earnedPoints", &number),
    ]);
    let codes =
        (1..).zip(CODES).flat_map(|(kind, count)| (1..=count).map(move |n| format!("{kind}.{n}")));
    let code = json!({"type": "string", "enum": codes.collect::<Vec<_>>()});
    let failure = object(&[("stepIndex", &integer), ("errorCode", &code), ("description", &text)]);
    let validity = object(&[("isAmbiguous", &flag), ("isInvalid", &flag), ("reason", &text)]);
    let keys = [
        ("citations", &list(object(&[("chunk", &integer), ("quote", &text)]))),
        ("requirements", &list(requirement)),
        ("checks", &checks),
        ("criteria", &list(criterion)),
        ("taskValidity", &validity),
        ("firstPointOfFailure", &json!({"anyOf": [of("null"), failure]})),
        ("explanation", &text),
        ("outcome", &choice(&["supported", "contradicted", "unresolved"])),
    ];
    object(
        &keys
            .into_iter()
            .filter(|(key, _)| checklist || *key != "requirements")
            .collect::<Vec<_>>(),
    )
}

pub(super) fn image_choice() -> Value {
    object(&[("screenshots", &list(of("integer")))])
}

fn of(kind: &str) -> Value {
    json!({"type": kind})
}

fn choice(words: &[&str]) -> Value {
    json!({"type": "string", "enum": words})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn object(keys: &[(&str, &Value)]) -> Value {
    let names: Vec<_> = keys.iter().map(|(name, _)| *name).collect();
    let properties: Value = keys.iter().map(|(name, schema)| (*name, (*schema).clone())).collect();
    json!({"type": "object", "properties": properties, "required": names, "additionalProperties": false})
}

/// The first way in which `value`, found at `place`, breaks one of the schemas above.
pub(super) fn check(schema: &Value, value: &Value, place: &str) -> Result<(), String> {
    if let [_null, other] = schema["anyOf"].items() {
        return if value.is_null() { Ok(()) } else { check(other, value, place) };
    }
    match (schema["type"].text(), value) {
        ("object", Value::Object(keys)) => {
            for name in schema["required"].items().iter().map(Loose::text) {
                let given = keys.get(name).ok_or_else(|| format!("{place} has no `{name}`"))?;
                check(&schema["properties"][name], given, &format!("{place}.{name}"))?;
            }
            let extra = keys.keys().find(|key| schema["properties"].get(key).is_none());
            extra.map_or(Ok(()), |key| {
                Err(format!("{place} has the unknown key {}", text::quote(&text::clip(key, 40))))
            })
        }
        ("array", Value::Array(items)) => (items.iter().enumerate())
            .try_for_each(|(at, item)| check(&schema["items"], item, &format!("{place}[{at}]"))),
        ("string", Value::String(word)) => match schema["enum"].as_array() {
            Some(words) if !words.contains(value) => {
                Err(format!("{place} can't be {}", text::quote(&text::clip(word, 40))))
            }
            _ => Ok(()),
        },
        ("integer", Value::Number(number)) if number.as_f64().is_some_and(|n| n.fract() == 0.0) => {
            Ok(())
        }
        ("number", Value::Number(_)) | ("boolean", Value::Bool(_)) => Ok(()),
        (kind, _) => Err(format!("{place} must be of type {kind}")),
    }
}
