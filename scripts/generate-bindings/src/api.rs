//! The tables, read into the one description that both languages are written from.

use tabhand_core::{
    Error,
    library::FunctionSpec,
    spec::{self, CommandSpec, Kind, Scope},
};

use crate::{
    schema::{Field, Type, Types, about, union},
    words::pascal,
};

pub struct Api {
    pub types: Types,
    pub page_commands: Vec<Method>,
    pub session_commands: Vec<Method>,
    pub functions: Vec<Method>,
}

/// A command or a function.
pub struct Method {
    pub name: &'static str,
    pub about: String,
    pub positionals: Vec<Field>,
    pub options: Vec<Field>,
    /// Its result, or nothing for a picture, which is given as bytes.
    pub result: Option<Type>,
    pub waits: bool,
    pub public: bool,
}

impl Api {
    pub fn read() -> Self {
        let commands = spec::commands();
        let mut functions = tabhand_host::library::specs();
        let mut shared = tabhand_core::library::specs();
        shared.retain(|it| functions.iter().all(|native| native.name != it.name));
        functions.extend(shared);

        let mut types = Types::default();
        types.add_root(&FunctionSpec::of::<(), Error>("", &[], false, false).output);
        let outputs = commands.iter().map(CommandSpec::output);
        for output in outputs.chain(functions.iter().map(|it| it.output.clone())) {
            types.add_root(&output);
        }
        types.first_wins = true;

        let mut scoped = |scope| -> Vec<_> {
            let rows = commands.iter().filter(|it| it.row.scope == scope);
            rows.map(|it| command(it, &mut types)).collect()
        };
        let (page_commands, session_commands) = (scoped(Scope::Page), scoped(Scope::Session));
        let functions = functions.iter().map(|it| function(it, &mut types)).collect();
        Self { types, page_commands, session_commands, functions }
    }
}

impl Method {
    pub fn params(&self) -> impl Iterator<Item = &Field> {
        self.positionals.iter().chain(&self.options)
    }
}

fn command(spec: &CommandSpec, types: &mut Types) -> Method {
    let mut input = spec.input.clone();
    for param in spec.params.iter().filter(|param| param.kind == Kind::Commands) {
        input["properties"][&param.name]["items"] = serde_json::json!({ "type": "object" });
    }
    let mut fields = types.fields(&input, &pascal(spec.row.name));
    let is_picture = spec.output()["title"] == "Picture";
    fields.retain(|field| !(is_picture && field.name == "base64"));
    let (positionals, options) = arrange(fields, spec.row.positionals);
    let result = (!is_picture).then(|| types.add_root(&spec.output()));
    let (name, about) = (spec.row.name, spec.about.clone());
    Method { name, about, positionals, options, result, waits: true, public: true }
}

fn function(spec: &FunctionSpec, types: &mut Types) -> Method {
    types.add_parts(&spec.input);
    let fields = types.fields(&spec.input, &pascal(spec.name));
    let (positionals, options) = arrange(fields, spec.positionals);
    let result = Some(types.add_root(&spec.output));
    let (name, waits, public) = (spec.name, spec.waits, spec.public);
    Method { name, about: about(&spec.input), positionals, options, result, waits, public }
}

/// Splits parameters into positionals, in order, and options. Each language has its own way to
/// leave one out, so null is dropped from their types.
fn arrange(mut fields: Vec<Field>, positionals: &[&str]) -> (Vec<Field>, Vec<Field>) {
    for field in &mut fields {
        if let Type::Union(members) = &field.holds {
            field.holds = union(members.iter().filter(|it| **it != Type::Null).cloned());
        }
    }
    let mut take = |name: &&str| {
        let index = fields.iter().position(|field| field.name == *name);
        fields.remove(index.unwrap_or_else(|| panic!("the positional {name} has no field")))
    };
    (positionals.iter().map(&mut take).collect(), fields)
}
