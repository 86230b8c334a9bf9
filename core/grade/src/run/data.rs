//! The derives that every stored type of runs and verdicts shares.

use serde::Serializer;

/// Declares public data with camelCase keys, any of which may be missing when it is read.
/// Keys after the `;` are left out when they have no value.
macro_rules! data {
    ($(
        $(#[$meta:meta])* struct $name:ident {
            $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
            $(; $($(#[$optional_meta:meta])* $optional:ident?: $optional_type:ty,)*)?
        }
    )*) => {$(
        #[derive(Debug, Clone, Default, PartialEq)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        #[serde(rename_all = "camelCase", default)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            $($(
                $(#[$optional_meta])*
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $optional: Option<$optional_type>,
            )*)?
        }
    )*};
}

/// Declares public choices, each with its spelling in JSON. The first is the default.
macro_rules! choices {
    ($(
        $(#[$meta:meta])* enum $name:ident {
            $(#[$first_meta:meta])* $first:ident $first_word:literal,
            $($(#[$variant_meta:meta])* $variant:ident $word:literal,)*
        }
    )*) => {$(
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        #[non_exhaustive]
        pub enum $name {
            $(#[$first_meta])* #[default] #[serde(rename = $first_word)] $first,
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// As JSON spells it.
            pub fn as_str(self) -> &'static str {
                match self { Self::$first => $first_word, $(Self::$variant => $word,)* }
            }
        }
    )*};
}

pub(crate) use {choices, data};

/// Writes `4.0` as `4`, so that every language writes a number the same way.
pub(crate) fn plain<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        serializer.serialize_i64(*number as i64)
    } else {
        serializer.serialize_f64(*number)
    }
}

/// As [`plain`], or null.
pub(crate) fn plain_or_null<S: Serializer>(
    number: &Option<f64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => plain(number, serializer),
        None => serializer.serialize_none(),
    }
}
