//! The macro that turns a function table's rows into dispatch and specs.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Serialize;
use serde_json::Value;
use tabhand_base::{Result, ports::BoxFuture};

use super::Context;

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

/// Declares the parameters of functions: camelCase keys, and no others.
macro_rules! parameters {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub(super) struct $name {
            $($(#[$field_meta])* $field: $type,)*
        }
    )*};
}
pub(super) use parameters;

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
