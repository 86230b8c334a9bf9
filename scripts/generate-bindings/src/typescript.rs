//! The TypeScript files.

use crate::{
    NOTICE,
    api::{Api, Method},
    schema::{Field, Shape, Type, Types},
    words::{camel, is_identifier, pascal, wrap},
};

const RESERVED: &[&str] = &["arguments", "class", "default", "function", "in", "new", "with"];

pub fn files(api: &Api) -> Vec<(&'static str, String)> {
    let files = [
        ("types.ts", definitions(&api.types)),
        ("commands.ts", commands(api)),
        ("functions.ts", functions(api, true)),
        ("internal.ts", functions(api, false)),
    ];
    files.map(|(name, body)| (name, format!("// {NOTICE}\n{body}"))).into()
}

pub fn definitions(types: &Types) -> String {
    let definition = |(name, (about, shape)): (&String, &(String, Shape))| {
        let text = match shape {
            Shape::Record(fields) => format!("interface {name} {}", record(fields, "", "")),
            Shape::Alias(holds) => format!("type {name} = {};", spell(holds, "")),
        };
        format!("\n{}export {text}\n", comment(about, ""))
    };
    types.named.iter().map(definition).collect()
}

fn commands(api: &Api) -> String {
    let mut out = String::from(
        "\nimport type { CallOptions } from \"../params.js\";\n\
         import { Runner } from \"../runner.js\";\n\
         import type * as T from \"./types.js\";\n",
    );
    out.extend(api.page_commands.iter().chain(&api.session_commands).map(options));
    for (about, class, methods) in [
        ("The commands that a browser runs.", "PageCommands extends Runner", &api.page_commands),
        (
            "The commands that a session runs.",
            "SessionCommands extends PageCommands",
            &api.session_commands,
        ),
    ] {
        out += &format!("\n/** {about} */\nexport abstract class {class} {{");
        for method in methods {
            let (name, result) = (camel(method.name), result(method));
            let runner = if method.result.is_some() { "invoke" } else { "picture" };
            out += &format!("\n{}", overloads(method, "  ", &name));
            out += &format!("  {name}(...args: unknown[]): {result} {{\n");
            out += &format!("    return this.{runner}({});\n  }}\n", naming(method));
        }
        out += "}\n";
    }
    out
}

fn functions(api: &Api, public: bool) -> String {
    let mut out = String::from(
        "\nimport { engine } from \"../engine.js\";\n\
         import { type CallOptions, named } from \"../params.js\";\n\
         import type * as T from \"./types.js\";\n",
    );
    for method in api.functions.iter().filter(|method| method.public == public) {
        let (name, result) = (camel(method.name), result(method));
        let (keyword, runner) = if method.waits { ("async ", "start") } else { ("", "call") };
        out += &options(method);
        out += &format!("\n{}", overloads(method, "", &format!("export function {name}")));
        out += &format!("export {keyword}function {name}(...args: unknown[]): {result} {{\n");
        out += &format!(
            "  return engine().{runner}({:?}, named({}));\n}}\n",
            method.name,
            naming(method)
        );
    }
    out
}

/// The arguments of `named` in `params.ts`.
fn naming(method: &Method) -> String {
    let names: Vec<_> = method.positionals.iter().map(|field| &field.name).collect();
    // An optional positional that may be an object can't be told from the options.
    let is_object =
        |field: &Field| matches!(field.holds, Type::Any | Type::Map(_) | Type::Named(_));
    let fixed = method.positionals.iter().rposition(|field| field.required || is_object(field));
    format!("{:?}, {names:?}, {}, args", method.name, fixed.map_or(0, |last| last + 1))
}

/// One signature with every positional, and one for each way of leaving the last ones out.
fn overloads(method: &Method, indent: &str, head: &str) -> String {
    let required = method.positionals.iter().filter(|field| field.required).count();
    let options = options_name(method).map(|name| {
        let needed = method.options.iter().any(|field| field.required);
        let taken = method.positionals.iter().any(|field| field.name == "options");
        format!(
            "{}{}: {name}",
            if taken { "call" } else { "options" },
            if needed { "" } else { "?" }
        )
    });
    let signature = |count: usize| {
        let given = &method.positionals[..count];
        let mut about = method.about.clone();
        about.extend(given.iter().map(|it| format!("\n@param {} {}", parameter(it), it.about)));
        let spelled = given.iter().map(|field| {
            let absent = if field.required { "" } else { " | undefined" };
            format!("{}: {}{absent}", parameter(field), spell(&field.holds, "T."))
        });
        let params = spelled.chain(options.clone()).collect::<Vec<_>>().join(", ");
        format!("{}{indent}{head}({params}): {};\n", comment(&about, indent), result(method))
    };
    (required..=method.positionals.len()).map(signature).collect()
}

fn options_name(method: &Method) -> Option<String> {
    match (method.options.is_empty(), method.waits) {
        (false, _) => Some(format!("{}Options", pascal(method.name))),
        (true, waits) => waits.then(|| "CallOptions".to_owned()),
    }
}

fn options(method: &Method) -> String {
    let Some(name) = options_name(method).filter(|_| !method.options.is_empty()) else {
        return String::new();
    };
    let parent = if method.waits { " extends CallOptions" } else { "" };
    let body = record(&method.options, "T.", " | undefined");
    format!(
        "\n/** The options of `{}`. */\nexport interface {name}{parent} {body}\n",
        camel(method.name)
    )
}

fn result(method: &Method) -> String {
    let result = method.result.as_ref().map_or("Uint8Array".to_owned(), |it| spell(it, "T."));
    if method.waits { format!("Promise<{result}>") } else { result }
}

fn parameter(field: &Field) -> String {
    camel(&field.name) + if RESERVED.contains(&&*field.name) { "_" } else { "" }
}

fn record(fields: &[Field], module: &str, absent: &str) -> String {
    let line = |field: &Field| {
        let name = &field.name;
        let key = if is_identifier(name) { name.clone() } else { format!("{name:?}") };
        let (mark, absent) = if field.required { ("", "") } else { ("?", absent) };
        let holds = spell(&field.holds, module);
        format!("{}  {key}{mark}: {holds}{absent};\n", comment(&field.about, "  "))
    };
    format!("{{\n{}}}", fields.iter().map(line).collect::<String>())
}

pub fn spell(holds: &Type, module: &str) -> String {
    let inner = |holds| spell(holds, module);
    match holds {
        Type::Any => "unknown".into(),
        Type::Null => "null".into(),
        Type::Boolean => "boolean".into(),
        Type::Integer | Type::Number => "number".into(),
        Type::Text => "string".into(),
        Type::Literal(value) => value.to_string(),
        Type::List(item) if matches!(**item, Type::Union(_)) => format!("({})[]", inner(item)),
        Type::List(item) => format!("{}[]", inner(item)),
        Type::Tuple(items) => {
            format!("[{}]", items.iter().map(inner).collect::<Vec<_>>().join(", "))
        }
        Type::Map(value) => format!("{{ [key: string]: {} }}", inner(value)),
        Type::Union(members) => members.iter().map(inner).collect::<Vec<_>>().join(" | "),
        Type::Function(argument, result) => {
            let argument =
                (**argument != Type::Null).then(|| format!("value: {}", inner(argument)));
            let result = match &**result {
                Type::Null | Type::Any => "unknown".to_owned(),
                result => format!("{0} | Promise<{0}>", inner(result)),
            };
            format!("(({}) => {result})", argument.unwrap_or_default())
        }
        Type::Named(name) => format!("{module}{name}"),
    }
}

pub fn comment(about: &str, indent: &str) -> String {
    match &wrap(&about.replace("*/", "*\\/"), indent.len() + 7)[..] {
        [line] if line.is_empty() => String::new(),
        [line] => format!("{indent}/** {line} */\n"),
        lines => {
            let line = |line: &String| format!("{indent} * {line}").trim_end().to_owned() + "\n";
            format!("{indent}/**\n{}{indent} */\n", lines.iter().map(line).collect::<String>())
        }
    }
}
