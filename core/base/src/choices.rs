//! Enums that JSON spells as one of a few lower-case words.

/// Gives a parameter's fixed choices their derives.
#[macro_export]
macro_rules! choices {
    ($($(#[$meta:meta])* enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),* $(,)? })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "lowercase")]
        #[schemars(inline)]
        $(#[$meta])*
        pub enum $name { $($(#[$variant_meta])* $variant),* }
    )*};
}
