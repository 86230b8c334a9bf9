//! What the agent of a suite's trial may do. It is checked for each command, a batch's steps too.

use event_listener::Event;
use tabhand_base::{Code, Error, Result, lock::Lock};

use crate::definition::Tag;

pub(crate) struct Allowance {
    most_steps: Option<u32>,
    state: Lock<State>,
    ended: Event,
}

#[derive(Default)]
struct State {
    steps: u32,
    /// Whether the agent asked for a step past its last.
    exceeded: bool,
    ended: bool,
}

impl Allowance {
    pub fn new(most_steps: Option<u32>) -> Self {
        Self { most_steps, state: Lock::default(), ended: Event::new() }
    }

    /// Counts the command `name` as a step, or refuses it.
    pub fn admit(&self, name: &str, tags: &[Tag]) -> Result<()> {
        if tags.contains(&Tag::Harness) {
            return Err(refusal(name));
        }
        let exceeded = self.state.with(|state| {
            if !tags.contains(&Tag::Unrecorded) {
                state.exceeded |= Some(state.steps) == self.most_steps;
                state.steps += u32::from(!state.exceeded);
            }
            state.exceeded
        });
        if exceeded {
            self.end();
            return Err(self.farewell());
        }
        Ok(())
    }

    pub fn steps(&self) -> u32 {
        self.state.with(|state| state.steps)
    }

    pub fn is_exceeded(&self) -> bool {
        self.state.with(|state| state.exceeded)
    }

    pub fn end(&self) {
        self.state.with(|state| state.ended = true);
        self.ended.notify(usize::MAX);
    }

    /// Completes when the agent may do nothing more. Cancel-safe.
    pub async fn until_ended(&self) {
        let ended = self.ended.listen();
        if !self.state.with(|state| state.ended) {
            ended.await;
        }
    }

    /// What the agent's commands fail with once it has ended.
    pub fn farewell(&self) -> Error {
        let error = match self.is_exceeded() {
            true => {
                let message = format!("the trial's {} steps are used up", self.steps());
                Error::new(Code::LimitExceeded, message)
            }
            false => Error::new(Code::BrowserGone, "the trial has ended"),
        };
        error.with_hint("Stop working.")
    }
}

pub(crate) fn refusal(name: &str) -> Error {
    Error::new(Code::Blocked, format!("an agent can't run `{name}` in a suite's trial"))
        .with_hint("Give your answer and end. The suite records the run and closes the browser.")
}
