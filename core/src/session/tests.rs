//! Sessions on virtual time.
