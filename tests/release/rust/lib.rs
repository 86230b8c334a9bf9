//! Compiles only while a program written against release 8451ad3 would: it names every public path
//! of `tabhand-core` and `tabhand-host`, with its signature, fields, variants and traits.
//!
//! The modules were transcribed by a script from that commit's rustdoc JSON
//! (`RUSTC_BOOTSTRAP=1 rustdoc -Z unstable-options --output-format json`), which leaves out
//! `#[doc(hidden)]` items. They describe the past: when one fails, mend the library.

// Nothing here is called, and each type is spelled as it was released.
#![allow(dead_code, clippy::type_complexity)]

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

/// The type has these traits.
macro_rules! has {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn has<T: ?Sized + $($bounds)+>() {}
            has::<$type>()
        };
    };
}

/// A caller can build it from exactly these fields, so one more field is a break.
macro_rules! literal {
    ($name:ident $(::$variant:ident)? { $($field:ident: $type:ty),+ }) => {
        const _: fn($($type),+) -> $name = |$($field),+| $name $(::$variant)? { $($field),+ };
    };
}

/// A caller can read these fields. There may be more.
macro_rules! fields {
    ($name:ident $(::$variant:ident)? { $($field:ident: $type:ty),+ }) => {
        const _: fn(&$name) = |it| {
            #[allow(irrefutable_let_patterns)]
            if let $name $(::$variant)? { $($field,)+ .. } = it {
                $(let _: *const $type = std::ptr::from_ref($field);)+
            }
        };
    };
}

/// A caller can match these variants with no wildcard, so one more variant is a break.
macro_rules! only_variants {
    ($name:ident: $($variant:ident $(($tuple:tt))? $({$named:tt})?)|+) => {
        const _: fn(&$name) = |it| match it {
            $($name::$variant $(($tuple))? $({$named})? => {})+
        };
    };
}

/// A caller can match these variants. There may be more.
macro_rules! variants {
    ($name:ident: $($variant:ident $(($tuple:tt))? $({$named:tt})?)|+) => {
        const _: fn(&$name) -> bool =
            |it| matches!(it, $($name::$variant $(($tuple))? $({$named})?)|+);
    };
}

/// Shorthand for traits that most types have.
trait Plain: Send + Sync + Clone + Debug {}
impl<T: Send + Sync + Clone + Debug> Plain for T {}

/// Shorthand for the traits of a type that is also JSON.
trait Data: Plain + Serialize + DeserializeOwned + JsonSchema {}
impl<T: Plain + Serialize + DeserializeOwned + JsonSchema> Data for T {}

/// A caller's type. It implements each trait with the required methods alone, so one more is a break.
struct Mine;

/// The future can be spawned on another thread.
fn send<F: Future + Send>(future: F) -> F {
    future
}

#[rustfmt::skip]
mod core_contract;
#[rustfmt::skip]
mod core_evaluate;
#[rustfmt::skip]
mod core_library;
#[rustfmt::skip]
mod core_ports;
#[rustfmt::skip]
mod core_root;
#[rustfmt::skip]
mod core_run;
#[rustfmt::skip]
mod core_run_journal;
#[rustfmt::skip]
mod core_spec;
#[rustfmt::skip]
mod core_tally;
#[rustfmt::skip]
mod host;
