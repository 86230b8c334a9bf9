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
mod session;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod transport;

pub use bridge::{Bridge, Message};
pub use callback::{Callback, HostFunction};
pub use context::{Context, Driver, Kept, Ports};
pub use function::{Function, FunctionSpec};
#[doc(hidden)]
pub use function::{Handler, read, write};
pub use grading::Machine;
pub use session::HostHooks;
pub use table::{ConnectOptions, specs};
pub use transport::HostTransport;
