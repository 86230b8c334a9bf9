//! The Chrome DevTools Protocol over the host's transport.

mod connection;
mod context;
mod frame;
mod remote;
mod transport;

pub use connection::{Connection, Event, Failure, Listener, Pending};
pub use remote::{show, thrown};
pub use transport::{Inbox, Transport};
