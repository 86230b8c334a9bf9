//! The JSON Schemas of parameters and results.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Value, json};

/// An absent parameter and a null one mean the same, so the schema mentions only the first.
pub(crate) fn of_input<T: JsonSchema>() -> Value {
    let mut settings = SchemaSettings::draft2020_12();
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    if schema["properties"].is_null() {
        schema["properties"] = json!({});
    }
    for property in schema["properties"].as_object_mut().into_iter().flat_map(|p| p.values_mut()) {
        for key in ["type", "enum"] {
            if let Some(Value::Array(list)) = property.get_mut(key) {
                list.retain(|item| !item.is_null() && item != "null");
                if let ("type", [only]) = (key, list.as_slice()) {
                    property[key] = only.clone();
                }
            }
        }
    }
    schema
}

pub(crate) fn of_output<T: JsonSchema>() -> Value {
    SchemaSettings::draft2020_12()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value()
}
