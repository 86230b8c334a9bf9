//! The messages between the driver and the page script, whose source is in `page-script/src`.
//!
//! A message is one row of `table.rs` and one handler in the script's `main.ts`. `make generate`
//! writes the table as TypeScript, so `tsc` fails where a handler disagrees with its row.

mod effects;
mod fields;
mod geometry;
mod pointer;
mod reading;
mod table;

use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;

pub use self::{effects::*, fields::*, geometry::*, pointer::*, reading::*, table::*};

/// A call of the page script, which answers with an `R`.
pub struct Message<R> {
    pub(super) name: &'static str,
    pub(super) arguments: Vec<Value>,
    reply: PhantomData<fn() -> R>,
}

impl<R> Message<R> {
    fn new(name: &'static str, arguments: Vec<Value>) -> Self {
        Self { name, arguments, reply: PhantomData }
    }

    pub(super) fn into_call(self) -> Call {
        Call { name: self.name, args: self.arguments }
    }
}

/// A message inside another, which sends it on in the page.
#[derive(Serialize, JsonSchema)]
pub struct Call {
    name: &'static str,
    args: Vec<Value>,
}

impl<R> Clone for Message<R> {
    fn clone(&self) -> Self {
        Self::new(self.name, self.arguments.clone())
    }
}

/// A message that still lacks its first argument, the element that it is about.
pub struct ElementMessage<R>(Message<R>);

impl<R> ElementMessage<R> {
    pub(super) fn about(mut self, element: u32) -> Message<R> {
        self.0.arguments.insert(0, element.into());
        self.0
    }

    pub(super) fn into_call(self) -> Call {
        self.0.into_call()
    }
}

/// A reply that stays in the page, and that the protocol names by a remote object's id.
pub enum RemoteObject {}

impl JsonSchema for RemoteObject {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "RemoteObject".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        true.into()
    }
}

/// A row of the table, for the generator of the script's types.
pub struct Signature {
    /// The name of its handler in the script.
    pub name: &'static str,
    /// Its doc comment.
    pub about: &'static str,
    /// The name and the schema of each argument.
    pub parameters: Vec<(&'static str, Schema)>,
    /// The schema of the reply.
    pub reply: Schema,
}

/// Turns each row into a function that builds its message, and all rows into `signatures`.
macro_rules! messages {
    (
        about_the_document {$(
            $(#[doc = $about:literal])*
            $name:literal $function:ident($($parameter:ident: $type:ty),*) -> $reply:ty;
        )*}
        about_an_element {$(
            $(#[doc = $e_about:literal])*
            $e_name:literal $e_function:ident($($e_parameter:ident: $e_type:ty),*) -> $e_reply:ty;
        )*}
    ) => {
        $(
            $(#[doc = $about])*
            pub fn $function($($parameter: $type),*) -> Message<$reply> {
                Message::new($name, vec![$(json!($parameter)),*])
            }
        )*
        $(
            $(#[doc = $e_about])*
            pub fn $e_function($($e_parameter: $e_type),*) -> ElementMessage<$e_reply> {
                ElementMessage(Message::new($e_name, vec![$(json!($e_parameter)),*]))
            }
        )*

        /// Every row. The types that they name are left in `sent` for arguments and in `received`
        /// for replies, because a key that is always written may be optional when it is read.
        pub fn signatures(
            sent: &mut SchemaGenerator,
            received: &mut SchemaGenerator,
        ) -> Vec<Signature> {
            // `read` gives this as JSON text, so no row names it.
            received.subschema_for::<Update>();
            vec![
                $(Signature {
                    name: $name,
                    about: concat!($($about),*),
                    parameters: vec![$((stringify!($parameter), sent.subschema_for::<$type>())),*],
                    reply: received.subschema_for::<$reply>(),
                },)*
                $(Signature {
                    name: $e_name,
                    about: concat!($($e_about),*),
                    parameters: vec![
                        ("id", sent.subschema_for::<u32>()),
                        $((stringify!($e_parameter), sent.subschema_for::<$e_type>())),*
                    ],
                    reply: received.subschema_for::<$e_reply>(),
                },)*
            ]
        }
    };
}
use messages;
