//! The page as a filesystem: one function for each `fs`, `page`, `act` and `session` command.

mod cat;
mod compatible;
mod extract;
mod list;
mod paging;
pub(crate) mod url_rules;
mod visit;

pub(crate) use self::{
    cat::*,
    compatible::*,
    extract::*,
    list::*,
    visit::{cd, pwd},
};
