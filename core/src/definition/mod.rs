//! What a command is made of: parameters, a result, and a row in the table.

#[macro_use]
mod macros;

pub(crate) mod params;
mod reply;
mod row;
pub(crate) mod schema;

pub use self::{
    reply::Reply,
    row::{Effect, Group, Row, Scope},
};
pub(crate) use self::{
    reply::{Output, shown_value},
    row::Tag,
};
