//! The Python files.

use serde_json::Value;
use tabhand_core::{Code, Error};

use crate::{
    NOTICE,
    api::{Api, Method},
    schema::{Field, Shape, Type, union},
    words::{is_identifier, pascal, snake, wrap},
};

const KEYWORDS: &[&str] = &[
    "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif",
    "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda",
    "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
];

const IMPORTS: &str = "\nfrom __future__ import annotations\n\n\
    import os\n\
    from collections.abc import Awaitable, Callable, Mapping, Sequence\n\
    from typing import Any, Literal, TypeAlias, TypedDict, Union, cast\n";

/// Where a type is spelled: among the types, as a method's result, or as a parameter.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Types,
    Result,
    Param,
}

pub fn files(api: &Api) -> Vec<(&'static str, String)> {
    let files = [
        (
            "types.py",
            "The shapes of results and options, which are plain dictionaries.",
            types(api),
        ),
        ("_generated/__init__.py", "What is written from the tables.", String::new()),
        ("_generated/errors.py", "An exception for each error code.", errors()),
        ("_generated/commands.py", "A method for each command.", commands(api, false)),
        ("_generated/aio_commands.py", "A coroutine for each command.", commands(api, true)),
        ("_generated/functions.py", "The library's functions.", functions(api, false)),
        (
            "_generated/aio_functions.py",
            "The library's functions, for asyncio.",
            functions(api, true),
        ),
    ];
    let head = |about| format!("# {NOTICE}\n# ruff: noqa\n# fmt: off\n\"\"\"{about}\"\"\"\n");
    files.map(|(name, about, body)| (name, head(about) + &body)).into()
}

fn types(api: &Api) -> String {
    let mut out = IMPORTS.to_owned();
    for (name, (about, shape)) in &api.types.named {
        match shape {
            Shape::Record(fields) => out += &record(name, about, fields),
            // Quoted if it names a type, which may come later in the file.
            Shape::Alias(holds) => {
                let spelled = spell(holds, Place::Types);
                let plain = !spelled.contains(" | ") && spelled.starts_with("Literal");
                let spelled = if plain { spelled } else { format!("Union[{spelled:?}]") };
                out += &format!("\n\n{name}: TypeAlias = {spelled}\n{}", docstring(about, ""));
            }
        }
        if let (Shape::Record(fields), Some(stem)) = (shape, name.strip_suffix("Options")) {
            out += &format!("\n\nclass {stem}Keywords(TypedDict, total=False):\n");
            out += &docstring(&format!("`{name}` as keyword arguments."), "    ");
            for field in fields {
                let holds = spell(&field.holds, Place::Param).replace("types.", "");
                let holds = holds.trim_end_matches(" | None");
                out += &format!("    {}: {holds} | None\n", identifier(&field.name));
                out += &docstring(&field.about, "    ");
            }
        }
    }
    out
}

/// Python 3.10 has no `NotRequired`, so optional keys, and keys that a class can't spell, are
/// inherited.
fn record(name: &str, about: &str, fields: &[Field]) -> String {
    let spellable = |field: &Field| is_identifier(&field.name) && !KEYWORDS.contains(&&*field.name);
    let group = |required: bool, plain: bool| -> Vec<_> {
        fields.iter().filter(|it| it.required == required && spellable(it) == plain).collect()
    };
    let lines = |fields: Vec<&Field>| -> String {
        let line = |field: &Field| {
            let holds = spell(&field.holds, Place::Types);
            format!("    {}: {holds}\n{}", field.name, docstring(&field.about, "    "))
        };
        fields.into_iter().map(line).collect()
    };
    let (mut out, mut parents) = (String::new(), Vec::new());
    for (required, suffix, total) in [(true, "Keys", "True"), (false, "OptionalKeys", "False")] {
        let pair = |it: &&Field| format!("{:?}: {:?}", it.name, spell(&it.holds, Place::Types));
        let pairs = group(required, false).iter().map(pair).collect::<Vec<_>>().join(", ");
        if !pairs.is_empty() {
            let parent = format!("_{name}{suffix}");
            out += &format!("\n\n{parent} = TypedDict({parent:?}, {{{pairs}}}, total={total})\n");
            parents.push(parent);
        }
    }
    if let optional @ [_, ..] = &group(false, true)[..] {
        parents.push(format!("_{name}Optional"));
        out += &format!(
            "\n\nclass _{name}Optional(TypedDict, total=False):\n{}",
            lines(optional.into())
        );
    }
    let parents = if parents.is_empty() { "TypedDict".to_owned() } else { parents.join(", ") };
    let about = docstring(if about.is_empty() { name } else { about }, "    ");
    format!("{out}\n\nclass {name}({parents}):\n{about}{}", lines(group(true, true)))
}

fn errors() -> String {
    let name = |code: &Code| pascal(code.as_str().trim_end_matches("_error")) + "Error";
    let names: Vec<_> = Code::ALL.iter().map(name).collect();
    let mut out = format!("\nfrom tabhand._error import TabhandError\n\n{}", exports(&names));
    for (code, name) in Code::ALL.iter().zip(&names) {
        let about = format!("A failure with the code `{code}`. {}", Error::new(*code, "").hint);
        let about = docstring(&about, "    ");
        out += &format!("\n\nclass {name}(TabhandError):\n{about}\n    code = \"{code}\"\n");
    }
    out
}

fn commands(api: &Api, aio: bool) -> String {
    let (runner, keyword, wait) =
        if aio { ("AsyncRunner", "async ", "await ") } else { ("Runner", "", "") };
    let mut out = format!(
        "{IMPORTS}\nfrom tabhand import types\nfrom tabhand._runner import {runner}, picture\n"
    );
    for (about, class, methods) in [
        (
            "The commands that a browser runs.",
            format!("PageCommands({runner})"),
            &api.page_commands,
        ),
        (
            "The commands that a session runs.",
            "SessionCommands(PageCommands)".into(),
            &api.session_commands,
        ),
    ] {
        out += &format!("\n\nclass {class}:\n{}", docstring(about, "    "));
        for method in methods {
            let call = format!("{wait}self.run({})", arguments(method));
            out += &format!("\n{}", definition(method, "    ", keyword, &call));
        }
    }
    out
}

fn functions(api: &Api, aio: bool) -> String {
    let public = api.functions.iter().filter(|method| method.public);
    let names: Vec<_> = public.map(|method| identifier(method.name)).collect();
    let module = if aio { "_awaiting" } else { "_blocking" };
    let mut out = format!(
        "{IMPORTS}\nfrom tabhand import types\nfrom tabhand.{module} import start as _start\n\
         from tabhand._engine import engine as _engine\n\n{}",
        exports(&names)
    );
    for method in &api.functions {
        let (keyword, runner) = match (method.waits, aio) {
            (true, true) => ("async ", "await _start"),
            (true, false) => ("", "_start"),
            (false, _) => ("", "_engine().call"),
        };
        let call = format!("{runner}({})", arguments(method));
        out += &format!("\n\n{}", definition(method, "", keyword, &call));
    }
    out
}

fn exports(names: &[String]) -> String {
    let lines: String = names.iter().map(|name| format!("    {name:?},\n")).collect();
    format!("__all__ = [\n{lines}]\n")
}

fn definition(method: &Method, indent: &str, keyword: &str, call: &str) -> String {
    let param = |field: &Field| {
        let mut holds = spell(&field.holds, Place::Param);
        if matches!(&*field.name, "path" | "file") {
            holds = holds.replace("str", "str | os.PathLike[str]");
        }
        let default = if field.required { "" } else { " | None = None" };
        format!("{}: {holds}{default}", identifier(&field.name))
    };
    let receiver = (!indent.is_empty()).then(|| "self".to_owned());
    let star = (!method.options.is_empty()).then(|| "*".to_owned());
    let params = (receiver.into_iter().chain(method.positionals.iter().map(param)))
        .chain(star.into_iter().chain(method.options.iter().map(param)));
    let params: String = params.map(|param| format!("{indent}    {param},\n")).collect();

    let mut about = method.about.clone() + if method.params().next().is_some() { "\n" } else { "" };
    about.extend(
        method.params().map(|it| format!("\n:param {}: {}", identifier(&it.name), it.about)),
    );
    let about = docstring(&about, &format!("{indent}    "));
    let (result, body) = match method.result.as_ref().map(|it| spell(it, Place::Result)) {
        Some(result) if result == "Any" => (result, call.to_owned()),
        Some(result) => (result.clone(), format!("cast({result:?}, {call})")),
        None => ("bytes".to_owned(), format!("picture({call})")),
    };
    let name = identifier(method.name);
    format!(
        "{indent}{keyword}def {name}(\n{params}{indent}) -> {result}:\n{about}{indent}    return {body}\n"
    )
}

fn arguments(method: &Method) -> String {
    let pairs = method.params().map(|it| format!("{:?}: {}", it.name, identifier(&it.name)));
    let as_bytes = method.result.is_none().then(|| "\"base64\": path is None or None".to_owned());
    format!("{:?}, {{{}}}", method.name, pairs.chain(as_bytes).collect::<Vec<_>>().join(", "))
}

fn identifier(name: &str) -> String {
    snake(name) + if KEYWORDS.contains(&name) { "_" } else { "" }
}

fn spell(holds: &Type, place: Place) -> String {
    let inner = |holds: &Type| spell(holds, place);
    let (list, map) =
        if place == Place::Param { ("Sequence", "Mapping") } else { ("list", "dict") };
    match holds {
        Type::Any => "Any".into(),
        Type::Null => "None".into(),
        Type::Boolean => "bool".into(),
        Type::Integer => "int".into(),
        Type::Number => "float".into(),
        Type::Text => "str".into(),
        Type::Literal(value) => format!("Literal[{}]", literal(value)),
        Type::List(item) => format!("{list}[{}]", inner(item)),
        Type::Tuple(items) => inner(&Type::List(union(items.iter().cloned()).into())),
        Type::Map(value) => format!("{map}[str, {}]", inner(value)),
        Type::Union(members) => {
            let value =
                |it: &Type| if let Type::Literal(it) = it { Some(literal(it)) } else { None };
            let values = members.iter().filter_map(value).collect::<Vec<_>>().join(", ");
            let values = (!values.is_empty()).then(|| format!("Literal[{values}]"));
            let others = members.iter().filter(|it| value(it).is_none()).map(inner);
            values.into_iter().chain(others).collect::<Vec<_>>().join(" | ")
        }
        Type::Function(argument, result) => {
            let argument = if **argument == Type::Null { String::new() } else { inner(argument) };
            let result = match &**result {
                Type::Null | Type::Any => "object".to_owned(),
                result => format!("{0} | Awaitable[{0}]", inner(result)),
            };
            format!("Callable[[{argument}], {result}]")
        }
        Type::Named(name) if place == Place::Types => name.clone(),
        Type::Named(name) => format!("types.{name}"),
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        other => other.to_string(),
    }
}

fn docstring(about: &str, indent: &str) -> String {
    let about = about.replace('\\', "\\\\").replace('"', "\\\"");
    match &wrap(&about, indent.len() + 6)[..] {
        [line] if line.is_empty() => String::new(),
        [line] => format!("{indent}\"\"\"{line}\"\"\"\n"),
        lines => {
            let line = |line: &String| format!("{indent}{line}").trim_end().to_owned() + "\n";
            let text: String = lines.iter().map(line).collect();
            format!("{indent}\"\"\"{}{indent}\"\"\"\n", text.trim_start())
        }
    }
}
