//! The derives of parameters and results, so that every command is read and written alike.

/// Gives definitions their derives, so that every command is read by the same rules.
macro_rules! definitions {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Debug, Clone, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub(crate) struct $name { $($(#[$field_meta])* pub $field: $type,)* }
    )*};
}

/// Gives results their derives. Keys after the `;` are left out when they have no value, and
/// `: Effects` adds the keys that every action has.
macro_rules! results {
    ($(
        $(#[$meta:meta])* struct $name:ident $(: $effects:ident)? {
            $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
            $(; $($(#[$optional_meta:meta])* $optional:ident?: $optional_type:ty,)*)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        pub(crate) struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            $($(
                $(#[$optional_meta])*
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $optional: Option<$optional_type>,
            )*)?
            $(#[serde(flatten, skip_deserializing)] pub effects: $effects,)?
        }

        $(impl $crate::definition::Output for $name {
            fn text(&self) -> String {
                let effects: &$effects = &self.effects;
                effects.text.clone()
            }
        })?
    )*};
}

/// Gives a type that is read by hand its JSON Schema.
macro_rules! inline_schema {
    ($type:ident $schema:tt) => {
        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
