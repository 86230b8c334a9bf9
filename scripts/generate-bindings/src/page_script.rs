//! The page script's side of the driver's table of messages.

use schemars::generate::SchemaSettings;
use serde_json::json;
use tabhand_driver::page::script::{self, Signature};

use crate::{
    schema::{Type, Types},
    typescript::{comment, definitions, spell},
    words::camel,
};

pub fn messages() -> String {
    let mut sent = SchemaSettings::default().for_serialize().into_generator();
    let mut received = SchemaSettings::default().for_deserialize().into_generator();
    let signatures = script::signatures(&mut sent, &mut received);
    let mut types = Types::default();
    for generator in [sent, received] {
        types.add_parts(&json!({ "$defs": generator.definitions() }));
    }
    let handlers: String = signatures.iter().map(|it| handler(it, &mut types)).collect();
    format!(
        "// Generated from core/driver/src/page/script by `make bindings`. Don't edit.\n\n\
         /** What the driver may call. */\n\
         export interface Handlers {{\n{handlers}}}\n{}",
        definitions(&types)
    )
}

/// A property, not a method: TypeScript checks a method's parameters more loosely.
fn handler(Signature { name, about, parameters, reply }: &Signature, types: &mut Types) -> String {
    let parameters: Vec<_> = parameters
        .iter()
        .map(|(name, schema)| {
            format!("{}: {}", camel(name), spell(&types.add_root(schema.as_value()), ""))
        })
        .collect();
    let reply = match types.add_root(reply.as_value()) {
        Type::Null => "void".to_owned(),
        reply => spell(&reply, ""),
    };
    let (about, parameters) = (comment(about.trim(), "  "), parameters.join(", "));
    format!("{about}  {name}: ({parameters}) => {reply} | Promise<{reply}>;\n")
}
