//! The names that most commands use.

pub(super) use std::time::Duration;

pub(super) use schemars::JsonSchema;
pub(super) use serde::{Deserialize, Serialize};
pub(super) use serde_json::{Value, json};
pub(super) use tabhand_base::{
    Code, Error, Result, choices,
    text::{self, clip, one_line, quote},
};
pub(super) use tabhand_driver::page::{Aim, POLL, Page, Point, Target, Then};
pub(super) use tabhand_snapshot::dom::Handle;

pub(super) use crate::{
    definition::{
        Output,
        params::{bounded, milliseconds, numbers, usage},
    },
    turn::{DAY, DrivenBrowser, Effects, Limits, Turn, Via},
};
