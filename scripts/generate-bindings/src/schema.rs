//! JSON Schemas as types that both languages can spell.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::words::pascal;

#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    Any,
    Null,
    Boolean,
    Integer,
    Number,
    Text,
    Literal(Value),
    List(Box<Type>),
    Tuple(Vec<Type>),
    Map(Box<Type>),
    Union(Vec<Type>),
    Function(Box<Type>, Box<Type>),
    Named(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub about: String,
    pub holds: Type,
    pub required: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Record(Vec<Field>),
    Alias(Type),
}

/// The named types, each with its doc comment.
#[derive(Default)]
pub struct Types {
    pub named: BTreeMap<String, (String, Shape)>,
    /// Whether a name that is taken keeps its meaning. A type reads a little differently as a
    /// parameter, where defaults make keys optional, and the result's reading is the one kept.
    pub first_wins: bool,
}

impl Types {
    /// Takes in the named parts of a whole schema.
    pub fn add_parts(&mut self, root: &Value) {
        for (name, schema) in root["$defs"].as_object().into_iter().flatten() {
            self.add(name, schema);
        }
    }

    /// Takes in a whole schema, and gives its type.
    pub fn add_root(&mut self, root: &Value) -> Type {
        self.add_parts(root);
        let title = root["title"].as_str().unwrap_or_default();
        if ["properties", "oneOf", "enum"].iter().any(|key| root.get(key).is_some()) {
            self.add(title, root);
            return Type::Named(title.to_owned());
        }
        self.read(root, title)
    }

    fn add(&mut self, name: &str, schema: &Value) {
        let holds = self.read(schema, name);
        if holds != Type::Named(name.to_owned()) {
            self.define(name, about(schema), Shape::Alias(holds));
        }
    }

    fn define(&mut self, name: &str, about: String, shape: Shape) {
        let kept = self.named.entry(name.to_owned()).or_insert((about, shape.clone()));
        assert!(
            self.first_wins || kept.1 == shape,
            "two types are named {name}: give one a #[schemars(rename)]"
        );
    }

    /// The fields of an object's schema. `name` is the stem for types that have no name.
    pub fn fields(&mut self, schema: &Value, name: &str) -> Vec<Field> {
        let required = schema["required"].as_array().cloned().unwrap_or_default();
        let field = |(key, property): (&String, &Value)| Field {
            name: key.clone(),
            about: about(property),
            holds: self.read(property, &format!("{name}{}", pascal(key))),
            required: required.iter().any(|it| it == key),
        };
        schema["properties"].as_object().into_iter().flatten().map(field).collect()
    }

    fn read(&mut self, schema: &Value, name: &str) -> Type {
        if let Some(reference) = schema["$ref"].as_str() {
            return Type::Named(reference.trim_start_matches("#/$defs/").to_owned());
        }
        if let Some(function) = schema.get("x-function") {
            let argument = self.read(&function["argument"], &format!("{name}Argument"));
            let result = self.read(&function["result"], &format!("{name}Result"));
            return Type::Function(argument.into(), result.into());
        }
        if let Some(value) = schema.get("const") {
            return Type::Literal(value.clone());
        }
        if let Some(values) = schema["enum"].as_array() {
            let literal =
                |it: &Value| if it.is_null() { Type::Null } else { Type::Literal(it.clone()) };
            return union(values.iter().map(literal));
        }
        if let Some(variants) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
            return union(variants.iter().enumerate().map(|(index, variant)| {
                let tag = tag(variant).map_or_else(|| format!("Form{}", index + 1), pascal);
                self.read(&with_shared_fields(variant, schema), &format!("{name}{tag}"))
            }));
        }
        match &schema["type"] {
            Value::Array(kinds) => union(kinds.iter().map(|kind| self.plain(kind, schema, name))),
            kind => self.plain(kind, schema, name),
        }
    }

    fn plain(&mut self, kind: &Value, schema: &Value, name: &str) -> Type {
        match kind.as_str() {
            Some("null") => Type::Null,
            Some("boolean") => Type::Boolean,
            Some("integer") => Type::Integer,
            Some("number") => Type::Number,
            Some("string") => Type::Text,
            Some("array") if schema.get("prefixItems").is_some() => {
                let items = schema["prefixItems"].as_array().into_iter().flatten();
                Type::Tuple(items.map(|item| self.read(item, &format!("{name}Item"))).collect())
            }
            Some("array") => Type::List(self.read(&schema["items"], &format!("{name}Item")).into()),
            Some("object") if schema.get("properties").is_some() => {
                let fields = self.fields(schema, name);
                self.define(name, about(schema), Shape::Record(fields));
                Type::Named(name.to_owned())
            }
            Some("object") => {
                let values = self.read(&schema["additionalProperties"], &format!("{name}Value"));
                Type::Map(values.into())
            }
            _ => Type::Any,
        }
    }
}

/// A doc comment with its paragraphs unwrapped.
pub fn about(schema: &Value) -> String {
    let paragraphs = schema["description"].as_str().unwrap_or_default().split("\n\n");
    paragraphs.map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>().join("\n\n")
}

/// The union of `types`, flat and with no repeats.
pub fn union(types: impl IntoIterator<Item = Type>) -> Type {
    let mut members = Vec::new();
    for member in types {
        for member in if let Type::Union(inner) = member { inner } else { vec![member] } {
            if !members.contains(&member) {
                members.push(member);
            }
        }
    }
    match &members[..] {
        _ if members.contains(&Type::Any) => Type::Any,
        [only] => only.clone(),
        _ => Type::Union(members),
    }
}

fn tag(variant: &Value) -> Option<&str> {
    variant["properties"].as_object()?.values().find_map(|property| property["const"].as_str())
}

/// A flattened enum's variants each have the keys of the struct around them too.
fn with_shared_fields(variant: &Value, parent: &Value) -> Value {
    let Some(shared) = parent["properties"].as_object() else { return variant.clone() };
    let own = variant["properties"].as_object().into_iter().flatten();
    let properties: Map<_, _> =
        shared.iter().chain(own).map(|(k, v)| (k.clone(), v.clone())).collect();
    let required = [parent, variant].into_iter().filter_map(|it| it["required"].as_array());
    let required: Vec<_> = required.flatten().collect();
    serde_json::json!({ "type": "object", "properties": properties, "required": required })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_tagged_variant_is_named_by_its_tag_and_shares_its_parents_keys() {
        let mut types = Types::default();
        types.add_root(&json!({
            "title": "Step",
            "properties": { "at": { "type": "integer" } },
            "required": ["at"],
            "oneOf": [{ "type": "object", "properties": { "type": { "const": "page-load" } } }],
        }));
        assert_eq!(types.named["Step"].1, Shape::Alias(Type::Named("StepPageLoad".into())));
        let Shape::Record(fields) = &types.named["StepPageLoad"].1 else { panic!() };
        let fields: Vec<_> = fields.iter().map(|it| (&*it.name, it.required)).collect();
        assert_eq!(fields, [("at", true), ("type", false)]);
    }

    #[test]
    #[should_panic = "two types are named Same"]
    fn two_results_may_not_share_a_name() {
        let mut types = Types::default();
        types.add_root(&json!({ "title": "Same", "enum": ["a"] }));
        types.add_root(&json!({ "title": "Same", "enum": ["b"] }));
    }
}
