//! One function for each page command. The command table names them.

mod annotate;
mod batch;
mod check;
mod dialog;
mod eval;
mod fill;
mod get;
mod keys;
mod logs;
mod navigate;
mod pointer;
mod record;
mod screenshot;
mod scroll;
mod select;
mod snapshot;
mod state;
mod tabs;
mod upload;
mod wait;

use std::time::Duration;

pub(crate) use self::{
    batch::*, check::*, dialog::*, eval::*, fill::*, get::*, keys::*, logs::*, navigate::*,
    pointer::*, record::*, screenshot::*, scroll::*, select::*, snapshot::*, state::*, tabs::*,
    upload::*, wait::*,
};
use tabhand_base::{Code, Error, Result};

use crate::command::{Limits, PageCall};

/// What one key or one pointer move may take on a slow machine.
const EVENT: Duration = Duration::from_millis(50);
/// A batch has no deadline of its own, unless the caller gives one: each of its steps has.
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The time that a command gets: its timeout, plus the time that it was asked to take.
pub(super) fn deadline(call: &PageCall, limits: &Limits) -> Duration {
    let paced = |events: usize, delay: Option<u32>| {
        (EVENT + milliseconds(delay)).saturating_mul(events as u32)
    };
    let asked = match call {
        PageCall::Wait(wait) => wait::duration(wait).unwrap_or_default(),
        _ if limits.timeout.is_some() => Duration::ZERO,
        PageCall::Type(call) => paced(call.text.len(), call.delay),
        PageCall::ActType(call) => paced(call.text.len(), None),
        PageCall::MouseDrag(call) => paced(call.steps.unwrap_or(10) as usize, call.delay),
        PageCall::Drag(call) => paced(call.steps.unwrap_or(10) as usize, None),
        PageCall::Batch(_) => DAY,
        _ => Duration::ZERO,
    };
    limits.timeout().saturating_add(asked)
}

fn milliseconds(count: Option<u32>) -> Duration {
    Duration::from_millis(count.unwrap_or(0).into())
}

/// `value`, or `default` for none, if it lies in `range`.
fn bounded(
    name: &str,
    value: Option<u32>,
    default: u32,
    range: std::ops::RangeInclusive<u32>,
) -> Result<u32> {
    Some(value.unwrap_or(default)).filter(|value| range.contains(value)).ok_or_else(|| {
        Error::new(
            Code::InvalidInput,
            format!("{name} must be from {} to {}", range.start(), range.end()),
        )
    })
}

/// Reads a list such as `10,20`; `form` names its parts.
fn numbers<const N: usize>(name: &str, given: &str, form: &str) -> Result<[f64; N]> {
    let parts = given
        .split(',')
        .map(|part| part.trim().parse::<f64>().ok().filter(|number| number.is_finite()));
    let numbers = parts.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| {
        Error::new(Code::InvalidInput, format!("{name} must be {N} numbers: {form}"))
    })
}
