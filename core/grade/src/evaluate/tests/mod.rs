//! The evaluator on small runs, with scripted judges.

mod answers;
mod claims;
mod evidence;
mod judging;
mod rules;

use futures_util::FutureExt;
use serde_json::{Value, json};

use super::{Evaluator, Verdict};
use crate::run::{Run, Task};

/// A finished run that saw each of `pages` in turn. `task` gets an instruction if it has none.
fn run(task: Value, pages: &[&str], answer: &str) -> Run {
    let step = |page: &&str| {
        let seen = json!([{"source": "url", "text": "http://shop/basket"}, {"text": page}]);
        json!({"action": "click", "reasoning": "I saw Order placed", "observations": seen})
    };
    let steps: Vec<_> = pages.iter().map(step).collect();
    let run = json!({"id": "a", "steps": steps, "answer": answer, "ending": "completed"});
    let mut run =
        Run { task: Task::new("Report the total"), ..serde_json::from_value(run).unwrap() };
    run.task.overlay(&Task::from_json(&task).unwrap());
    run
}

fn evaluator(options: Value) -> Evaluator {
    Evaluator::new(serde_json::from_value(options).unwrap()).unwrap()
}

/// The output of work that never has to wait.
fn now<T>(work: impl Future<Output = T>) -> T {
    work.now_or_never().unwrap()
}

fn by_rules(run: &Run) -> Verdict {
    now(evaluator(json!({})).grade(run))
}
