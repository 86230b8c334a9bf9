//! The macro that turns the table's rows into types, parsing, dispatch and specs.

macro_rules! commands {
    (
        page { $(
            $name:literal $(| $alias:literal)* ($($positional:literal),*)
            $definition:ident -> $result:ty, $group:ident, $effect:ident => $handler:path;
        )* }
        session { $(
            $s_name:literal ($($s_positional:literal),*)
            $s_definition:ident -> $s_result:ty, $s_group:ident, $s_effect:ident;
        )* }
    ) => {
        /// A command that one browser carries out.
        #[derive(Debug, Clone)]
        pub(crate) enum PageCall { $($definition($definition),)* }

        /// A command about the session that owns the browser.
        #[derive(Debug, Clone)]
        #[allow(dead_code, reason = "a command with no parameters has nothing to read")]
        pub(crate) enum SessionCall { $($s_definition($s_definition),)* }

        impl PageCall {
            pub(crate) fn dispatch<'a>(
                self,
                turn: &'a mut crate::browser::Turn<'_>,
            ) -> tabhand_base::ports::BoxFuture<'a, tabhand_base::Result<super::Reply>> {
                match self { $(
                    Self::$definition(call) => Box::pin(async move {
                        let result: $result = $handler(turn, call).await?;
                        Ok(super::Reply::of(&result))
                    }),
                )* }
            }
        }

        pub(super) const ENTRIES: &[super::Entry] = &[
            $(super::Entry {
                row: commands!(@row $name [$($alias)*] [$($positional)*] $group $effect Page),
                parse: |params| Ok(super::Call::Page(PageCall::$definition(super::params::read($name, params)?))),
            },)*
            $(super::Entry {
                row: commands!(@row $s_name [] [$($s_positional)*] $s_group $s_effect Session),
                parse: |params| Ok(super::Call::Session(SessionCall::$s_definition(super::params::read($s_name, params)?))),
            },)*
        ];

        /// Kept apart from `ENTRIES`, so that a build which never asks for schemas drops their code.
        pub(super) const DESCRIBERS: &[fn(super::spec::Row) -> super::spec::CommandSpec] = &[
            $(super::spec::CommandSpec::of::<$definition, $result>,)*
            $(super::spec::CommandSpec::of::<$s_definition, $s_result>,)*
        ];
    };
    (@row $name:literal [$($alias:literal)*] [$($positional:literal)*] $group:ident $effect:ident $scope:ident) => {
        super::spec::Row {
            name: $name,
            aliases: &[$($alias),*],
            positionals: &[$($positional),*],
            group: super::spec::Group::$group,
            effect: super::spec::Effect::$effect,
            scope: super::spec::Scope::$scope,
        }
    };
}

/// Gives definitions their derives, so that every command is read by the same rules.
macro_rules! definitions {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Debug, Clone, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub(crate) struct $name { $($(#[$field_meta])* pub $field: $type,)* }
    )*};
}
