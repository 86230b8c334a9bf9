//! Making another crate's `#[non_exhaustive]` struct, for which Rust allows no literal.

/// A struct from its default and the given fields, written as in a literal.
#[macro_export]
macro_rules! build {
    ($type:ty { $($field:ident $(: $value:expr)?),* $(,)? }) => {{
        let mut built = <$type>::default();
        $(built.$field = $crate::build!(@value $field $($value)?);)*
        built
    }};
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
}
