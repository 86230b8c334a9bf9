//! The providers of models.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provider {
    OpenAi,
    Google,
    Anthropic,
}

impl Provider {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "openai" => Some(Self::OpenAi),
            "google" => Some(Self::Google),
            "anthropic" => Some(Self::Anthropic),
            _ => None,
        }
    }

    /// The environment variables that its own SDK reads: those for a key, and one for an address.
    pub fn variables(self) -> (&'static [&'static str], &'static str) {
        match self {
            Self::OpenAi => (&["OPENAI_API_KEY"], "OPENAI_BASE_URL"),
            Self::Google => (
                &["GOOGLE_API_KEY", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
                "GOOGLE_GEMINI_BASE_URL",
            ),
            Self::Anthropic => (&["ANTHROPIC_API_KEY"], "ANTHROPIC_BASE_URL"),
        }
    }
}
