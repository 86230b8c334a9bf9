//! A plan as a program: a Playwright test, or a tabhand script.

mod claims;
mod code;
mod playwright;
mod script;
mod selectors;

use tabhand_base::{Code, Error, Result, choices};

use self::code::Language;
use crate::{
    Drift,
    plan::{Plan, Step},
    target::Target,
    variation::{Piece, numberless, pieces},
};

choices! {
    enum Format { Playwright, Pytest, Node, Python, Sh }
}

/// Gives a command's positional parameters.
pub type Positionals<'a> = &'a dyn Fn(&str) -> &'static [&'static str];

/// Writes `plan` in `format`. `name` is the run's, for a task that has no words.
pub fn write(
    mut plan: Plan,
    name: &str,
    format: Format,
    ignored: &[String],
    positionals: Positionals,
) -> Result<String> {
    plan.read_passwords_from_environment();
    let mut drift = Drift::new(&plan, ignored)?;
    let mut parts = Vec::new();
    for (at, step) in plan.steps.iter().enumerate() {
        drift.enter(step, &plan.steps[..=at].iter().map(|it| &*it.before).collect::<Vec<_>>());
        let targets = step.targets.iter().map(|(key, target)| {
            let has_new_id = has_new_id(&target.name, step, &plan);
            (&**key, Target { has_new_id, ..target.rewritten(|it| drift.rewrite(it)) })
        });
        let claims = claims::of(step, &plan.steps[at.saturating_sub(1)].before, &drift);
        parts.push(Part { step, targets: targets.collect(), claims });
    }
    let title = Some(plan.task.instruction.trim()).filter(|it| !it.is_empty()).unwrap_or(name);
    let program = Program { plan: &plan, title: &tabhand_base::text::clip(title, 100), parts };
    match format {
        Format::Playwright => playwright::write(&program, Language::JavaScript),
        Format::Pytest => playwright::write(&program, Language::Python),
        Format::Node => script::write(&program, Some(Language::JavaScript), positionals),
        Format::Python => script::write(&program, Some(Language::Python), positionals),
        Format::Sh => script::write(&program, None, positionals),
    }
}

/// Whether `name` has an id that the run's first page lacked, and is the only one of its kind.
fn has_new_id(name: &str, step: &Step, plan: &Plan) -> bool {
    let first = plan.steps.iter().find_map(|it| it.after.as_deref());
    let is_new = |piece: &Piece| matches!(piece, Piece::Id(id) if !first.iter().flat_map(|it| &it.lines).any(|it| it.name.contains(id)));
    let pieces = pieces(name, "");
    let is_alike = |line: &&crate::outline::Line| numberless(&line.name) == numberless(name);
    pieces.len() > 1
        && pieces.iter().any(is_new)
        && step.before.lines.iter().filter(is_alike).count() == 1
}

struct Program<'a> {
    plan: &'a Plan,
    title: &'a str,
    parts: Vec<Part<'a>>,
}

/// A step, with its targets as the changed inputs leave them, and what to assert after it.
struct Part<'a> {
    step: &'a Step,
    targets: std::collections::BTreeMap<&'a str, Target>,
    claims: Vec<claims::Claim>,
}

impl Part<'_> {
    /// A comment for a click that would pass whatever it did.
    fn warning(&self, mark: &str) -> Option<String> {
        use crate::signs::Kind::{Dialog, Download, Sent, TabOpened};
        let has_event = self
            .step
            .has_sign(|it| matches!(it, Dialog { .. } | Download { .. } | Sent(_) | TabOpened(_)));
        let is_click = ["click", "drag", "tap"].iter().any(|it| self.step.command.ends_with(it));
        (is_click && self.claims.is_empty() && !has_event)
            .then(|| format!("{mark} No effect of this step is asserted."))
    }

    /// How many seconds its assertions may wait: some times what it took, for a slower machine.
    fn patience(&self) -> u64 {
        let Step { took, waited, reported, later, has_loaded, .. } = self.step;
        let came_late = !std::sync::Arc::ptr_eq(reported, later);
        let least =
            if *has_loaded || came_late || self.step.is_start { 15 } else { USUAL_PATIENCE };
        (4 * (*took + *waited).as_secs_f64().ceil() as u64).next_multiple_of(5).max(least)
    }
}

/// Playwright's own, in seconds.
const USUAL_PATIENCE: u64 = 5;

impl Program<'_> {
    /// The environment variables that hold its passwords.
    fn variables(&self) -> Vec<&str> {
        let inputs = self.plan.steps.iter().filter_map(|step| step.input.as_ref());
        let mut names: Vec<_> = inputs.flat_map(|it| &it.variables).map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

fn cannot(step: &Step, why: &str) -> Error {
    let message = format!("step {} can't be exported: {why}: {}", step.number, step.describe());
    Error::new(Code::Unsupported, message).with_hint("Try `--to node`, or record the run again.")
}

const UNDESCRIBED: &str = "the run doesn't show its element";
