//! The Chrome DevTools Protocol over the host's transport.

mod connection;
mod frame;
mod remote;

pub(crate) use connection::{Connection, Event, Failure, Listener, Pending};
pub(crate) use remote::{show, thrown};
