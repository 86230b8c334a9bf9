//! The macro that turns the table's rows into types, parsing, dispatch and schemas.

use std::any::TypeId;

use schemars::JsonSchema;
use serde_json::{Map, Value};
use tabhand_base::Result;

use super::{Call, SessionAccess};
use crate::{
    definition::{Row, Tag, schema},
    turn::Turn,
};

/// One row of the table.
pub(crate) struct Entry {
    pub row: Row,
    pub tags: &'static [Tag],
    pub parse: fn(Map<String, Value>) -> Result<Call>,
    /// The type of its result.
    pub result: fn() -> TypeId,
}

/// The JSON Schemas of a command's parameters and of its result.
pub(crate) type Schemas = (Value, fn() -> Value);

/// The result type of a handler, so that a row needn't repeat it.
pub(super) struct Gives<R>(std::marker::PhantomData<R>);

impl<R: JsonSchema + 'static> Gives<R> {
    pub fn page<P>(_: impl AsyncFn(&mut Turn<'_>, P) -> Result<R>) -> Self {
        Self(Default::default())
    }

    pub fn session<P>(_: impl AsyncFn(&dyn SessionAccess, P) -> Result<R>) -> Self {
        Self(Default::default())
    }

    pub fn id(self) -> TypeId {
        TypeId::of::<R>()
    }

    pub fn schemas<P: JsonSchema>(self) -> Schemas {
        (schema::of_input::<P>(), schema::of_output::<R>)
    }
}

/// Whether this build has no code for a command with these tags.
pub(super) const fn is_left_out(tags: &[Tag]) -> bool {
    match tags {
        [] => false,
        [Tag::NeedsFiles, ..] => cfg!(feature = "without-files"),
        [_, rest @ ..] => is_left_out(rest),
    }
}

macro_rules! commands {
    (
        page { $(
            $name:literal $(| $alias:literal)* ($($positional:literal),*) $folder:ident::$file:ident
            $params:ident, $group:ident, $effect:ident $([$($tag:expr),*])? => $handler:ident
            $(, check $check:ident)? $(, takes $takes:ident)? $(, idle $idle:ident)?;
        )* }
        session { $(
            $s_name:literal ($($s_positional:literal),*) $s_folder:ident::$s_file:ident
            $s_params:ident, $s_group:ident, $s_effect:ident => $s_handler:ident;
        )* }
    ) => {
        use $crate::{definition::{self, Reply, Tag::*, params}, options::Caller, turn::{Limits, Turn}};

        /// A command's checked parameters.
        #[derive(Debug, Clone)]
        pub(crate) enum Call { Page(PageCall), Session(SessionCall) }

        /// A command that one browser carries out.
        #[derive(Debug, Clone)]
        pub(crate) enum PageCall { $($params($folder::$file::$params),)* }

        /// A command about the session that owns the browser.
        #[derive(Debug, Clone)]
        pub(crate) enum SessionCall { $($s_params($s_folder::$s_file::$s_params),)* }

        #[allow(unused_variables, reason = "most rows name no function that would read the call")]
        impl PageCall {
            pub fn dispatch<'a>(self, turn: &'a mut Turn<'_>) -> BoxFuture<'a, Result<Reply>> {
                match self { $(
                    Self::$params(_) if const { rows::is_left_out(&[$($($tag),*)?]) } => {
                        Box::pin(async { Err($crate::turn::no_files()) })
                    }
                    Self::$params(call) => Box::pin(async move {
                        Ok(Reply::of(&$folder::$file::$handler(turn, call).await?))
                    }),
                )* }
            }

            pub fn extra_time(&self, limits: &Limits) -> std::time::Duration {
                match self { $(Self::$params(call) => {
                    std::time::Duration::ZERO $(+ $folder::$file::$takes(call, limits))?
                })* }
            }

            /// Runs the command in a session with no browser, if it can do without one.
            pub async fn run_idle(&self, session: &dyn SessionAccess, caller: &Caller) -> Option<Result<Reply>> {
                match self { $(Self::$params(call) => {
                    None $(.or(Some($folder::$file::$idle(session, caller, call.clone()).await.map(|it| Reply::of(&it)))))?
                })* }
            }
        }

        impl SessionCall {
            pub async fn dispatch(self, session: &dyn SessionAccess) -> Result<Reply> {
                match self { $(Self::$s_params(call) => {
                    Ok(Reply::of(&$s_folder::$s_file::$s_handler(session, call).await?))
                })* }
            }
        }

        pub(crate) const ENTRIES: &[Entry] = &[
            $(Entry {
                row: commands!(@row $name [$($alias)*] [$($positional)*] $group $effect Page),
                tags: &[$($($tag),*)?],
                parse: |given| {
                    let call = params::read($name, given)?;
                    $($folder::$file::$check(&call)?;)?
                    Ok(Call::Page(PageCall::$params(call)))
                },
                result: || rows::Gives::page($folder::$file::$handler).id(),
            },)*
            $(Entry {
                row: commands!(@row $s_name [] [$($s_positional)*] $s_group $s_effect Session),
                tags: &[],
                parse: |given| Ok(Call::Session(SessionCall::$s_params(params::read($s_name, given)?))),
                result: || rows::Gives::session($s_folder::$s_file::$s_handler).id(),
            },)*
        ];

        /// Kept apart from `ENTRIES`, so that a build which never asks for schemas drops their code.
        pub(crate) const SCHEMAS: &[fn() -> Schemas] = &[
            $(|| rows::Gives::page($folder::$file::$handler).schemas::<$folder::$file::$params>(),)*
            $(|| rows::Gives::session($s_folder::$s_file::$s_handler).schemas::<$s_folder::$s_file::$s_params>(),)*
        ];
    };
    (@row $name:literal [$($alias:literal)*] [$($positional:literal)*] $group:ident $effect:ident $scope:ident) => {
        definition::Row {
            name: $name,
            aliases: &[$($alias),*],
            positionals: &[$($positional),*],
            group: definition::Group::$group,
            effect: definition::Effect::$effect,
            scope: definition::Scope::$scope,
        }
    };
}
