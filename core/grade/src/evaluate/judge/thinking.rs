//! Asking a model to think for a budget. Models of one provider differ in which way they take, and
//! refuse the others with a 400, so there is a list of ways to try.

use serde_json::{Value, json};

use super::Provider;

const LEAST_CLAUDE_BUDGET: u32 = 1024;
/// The least that a Gemini model takes which can't stop thinking.
const LEAST_GEMINI_BUDGET: u32 = 128;

/// One way of asking.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Thinking {
    /// Nothing is said, and the model does as it does by default.
    Unsaid,
    Off,
    Tokens(u32),
    Effort(&'static str),
}

impl Thinking {
    /// The ways to ask for `budget`, the likeliest first.
    pub fn ways(provider: Provider, model: &str, budget: Option<u32>) -> Vec<Self> {
        let Some(budget) = budget else { return vec![Self::Unsaid] };
        let effort = Self::Effort(match budget {
            ..=2048 => "low",
            2049..=8192 => "medium",
            _ => "high",
        });
        let tokens = Self::Tokens(budget.max(LEAST_CLAUDE_BUDGET));
        match (provider, budget) {
            (Provider::OpenAi, 0) => vec![Self::Off, Self::Effort("minimal"), effort, Self::Unsaid],
            (Provider::OpenAi, _) => vec![effort],
            (Provider::Google, 0) => {
                vec![Self::Off, Self::Tokens(LEAST_GEMINI_BUDGET), Self::Unsaid]
            }
            (Provider::Google, _) => vec![Self::Tokens(budget)],
            (Provider::Anthropic, 0) => vec![Self::Off, effort, Self::Unsaid],
            (Provider::Anthropic, _) if is_adaptive(model) => vec![effort, tokens],
            (Provider::Anthropic, _) => vec![tokens, effort],
        }
    }

    /// The way for a batch, which gets no second try. Every reasoning model takes `low`.
    pub fn for_batch(budget: Option<u32>) -> Self {
        Self::ways(Provider::OpenAi, "", budget.map(|it| it.max(1)))[0]
    }

    /// Says it in a request's body.
    pub fn put_in(self, provider: Provider, body: &mut Value) {
        match (provider, self) {
            (_, Self::Unsaid)
            | (Provider::OpenAi, Self::Tokens(_))
            | (Provider::Google, Self::Effort(_)) => {}
            (Provider::OpenAi, Self::Off) => body["reasoning_effort"] = "none".into(),
            (Provider::OpenAi, Self::Effort(effort)) => body["reasoning_effort"] = effort.into(),
            (Provider::Google, Self::Off) => Self::Tokens(0).put_in(provider, body),
            (Provider::Google, Self::Tokens(budget)) => {
                body["generationConfig"]["thinkingConfig"] = json!({"thinkingBudget": budget});
            }
            (Provider::Anthropic, Self::Off) => body["thinking"] = json!({"type": "disabled"}),
            (Provider::Anthropic, Self::Effort(effort)) => {
                body["thinking"] = json!({"type": "adaptive"});
                body["output_config"]["effort"] = effort.into();
            }
            (Provider::Anthropic, Self::Tokens(budget)) => {
                body["thinking"] = json!({"type": "enabled", "budget_tokens": budget});
                let cap = body["max_tokens"].as_u64().unwrap_or_default();
                body["max_tokens"] =
                    cap.max(u64::from(budget) + u64::from(LEAST_CLAUDE_BUDGET)).into();
            }
        }
    }
}

/// Whether an error's message is about the way of asking.
pub(super) fn is_about_thinking(message: &str) -> bool {
    let message = message.to_lowercase();
    ["thinking", "reasoning", "effort", "budget"].iter().any(|word| message.contains(word))
}

/// Claude takes an effort, and no budget, from 4.7 on.
fn is_adaptive(model: &str) -> bool {
    let mut numbers = (model.split_once("claude").unwrap_or_default().1)
        .split(|c: char| !c.is_ascii_digit())
        .filter(|it| it.len() <= 2)
        .filter_map(|it| it.parse::<u8>().ok());
    numbers.next().is_some_and(|major| (major, numbers.next().unwrap_or(0)) >= (4, 7))
}
