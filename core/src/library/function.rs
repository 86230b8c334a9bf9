//! The macro that turns a function table's rows into dispatch and specs.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use tabhand_base::{Code, Error, Result, encoding::repair, ports::BoxFuture};

use super::Context;
use crate::definition::params;

/// Defines `FUNCTIONS` and `specs()` from rows that read
/// `public "name" ("positional", …) Definition -> Result => handler;`.
///
/// The definition's other fields are options. The packages export a `public` row as it stands,
/// and keep an `internal` one for their own classes to call. A `sync` handler is
/// `fn(Definition) -> Result<_>`; an `async` one is `async fn(Context, Definition) -> Result<_>`.
#[macro_export]
macro_rules! functions {
    (
        sync { $(
            $reach:ident $name:literal ($($positional:literal),*) $definition:ident -> $result:ty => $handler:path;
        )* }
        async { $(
            $a_reach:ident $a_name:literal ($($a_positional:literal),*) $a_definition:ident -> $a_result:ty => $a_handler:path;
        )* }
    ) => {
        /// The table's rows.
        pub(crate) const FUNCTIONS: &[$crate::library::Function] = &[
            $($crate::library::Function {
                name: $name,
                handler: $crate::library::Handler::Sync(|params| {
                    let result: $result = $handler($crate::library::read::<$definition>($name, params)?)?;
                    $crate::library::write(&result)
                }),
            },)*
            $($crate::library::Function {
                name: $a_name,
                handler: $crate::library::Handler::Async(|context, params| Box::pin(async move {
                    let definition = $crate::library::read::<$a_definition>($a_name, params)?;
                    let result: $a_result = $a_handler(context, definition).await?;
                    $crate::library::write(&result)
                })),
            },)*
        ];

        /// The table as data. A build that never asks for it drops the schemas' code.
        pub fn specs() -> Vec<$crate::library::FunctionSpec> {
            vec![
                $($crate::library::FunctionSpec::of::<$definition, $result>(
                    $name, &[$($positional),*], $crate::functions!(@$reach), false,
                ),)*
                $($crate::library::FunctionSpec::of::<$a_definition, $a_result>(
                    $a_name, &[$($a_positional),*], $crate::functions!(@$a_reach), true,
                ),)*
            ]
        }
    };
    (@public) => { true };
    (@internal) => { false };
}

/// One row of a function table.
pub struct Function {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub handler: Handler,
}

/// JSON in, JSON text out.
pub enum Handler {
    /// Answers at once, from its parameters alone.
    Sync(fn(Value) -> Result<String>),
    /// May use the host's ports and call the user's code.
    Async(fn(Context, Value) -> BoxFuture<'static, Result<String>>),
}

/// A function's whole description.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct FunctionSpec {
    /// Its words, separated by a space.
    pub name: &'static str,
    /// The parameters that are given by position, in order.
    pub positionals: &'static [&'static str],
    /// Whether the packages export it.
    pub public: bool,
    /// Whether it has to be waited for.
    pub waits: bool,
    /// The JSON Schema of its parameters, with named parts under `$defs`.
    pub input: Value,
    /// The JSON Schema of its result, with named parts under `$defs`.
    pub output: Value,
}

impl FunctionSpec {
    #[doc(hidden)]
    pub fn of<Definition: JsonSchema, Output: JsonSchema>(
        name: &'static str,
        positionals: &'static [&'static str],
        public: bool,
        waits: bool,
    ) -> Self {
        let settings = SchemaSettings::draft2020_12;
        let input = settings().into_generator().into_root_schema_for::<Definition>();
        let output = settings().for_serialize().into_generator().into_root_schema_for::<Output>();
        Self { name, positionals, public, waits, input: input.into(), output: output.into() }
    }
}

/// Reads JSON text from the host language, whose strings may hold half a surrogate pair.
pub(super) fn parse(json: &str) -> Result<Value> {
    serde_json::from_str(&repair(json)).map_err(|error| {
        if error.to_string().starts_with("recursion limit") {
            Error::new(Code::LimitExceeded, "a value is nested more than 127 deep")
        } else {
            Error::new(Code::Usage, format!("a value isn't JSON: {error}"))
        }
    })
}

/// Reads the parameters of the function `name` by the rules of a command's.
pub fn read<T: DeserializeOwned>(name: &str, given: Value) -> Result<T> {
    let Value::Object(mut given) = given else {
        return Err(Error::new(Code::Usage, format!("{name}: its parameters must be an object")));
    };
    given.retain(|_, value| !value.is_null());
    params::read(name, given).map_err(|error| {
        // A function has no `--help`.
        if error.hint.contains("--help") {
            error.with_hint("See its documentation.")
        } else {
            error
        }
    })
}

/// A result as JSON text.
pub fn write(result: &impl Serialize) -> Result<String> {
    serde_json::to_string(result)
        .map_err(|error| Error::new(Code::Unsupported, format!("a result isn't JSON: {error}")))
}
