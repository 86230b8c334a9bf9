//! What the Node, Python and wasm packages stand on. It serves them and is not a stable API.
//!
//! A library function is one definition, one handler and one row of a [`functions!`] table: here in
//! `table.rs`, or in `tabhand-host` if it needs the operating system. A binding only carries JSON
//! text to and from a [`Bridge`], and its typed functions are generated from the tables.
//!
//! - To call the user's code, give the definition a [`HostFunction`] or a [`HostTransport`] field.
//! - To give the user an object with a method for each command, return [`Context::keep`].
//!
//! [`functions!`]: crate::functions

mod bridge;
mod browse;
mod callback;
mod context;
mod contract;
mod function;
mod grading;
mod hub;
mod json;
mod ports;
mod session;
mod suite;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod transport;

pub use bridge::Bridge;
pub use callback::{Callback, HostFunction};
pub use context::{Context, Kept};
#[doc(hidden)]
pub use function::Handler;
pub use function::{Function, FunctionSpec};
pub use hub::Message;
#[doc(hidden)]
pub use json::{read, write};
pub use ports::{Driver, Machine, Ports};
pub use session::HostHooks;
#[doc(hidden)]
pub use suite::{HostAgent, SuiteHooks};
pub use table::{ConnectOptions, specs};
pub use transport::HostTransport;
