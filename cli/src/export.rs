//! `tabhand export`.

use tabhand_core::{Result, export::Export};

use crate::{invocation::Invocation, output::Outcome};

pub fn run(export: Export, _: &Invocation) -> Result<Outcome> {
    let exported = tabhand_host::export_run(export)?;
    Ok(Outcome::of(&exported, &exported.code))
}
