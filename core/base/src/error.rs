//! The one error type. Its code survives every binding.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A result that fails with [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure: what went wrong, its kind, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, JsonSchema)]
#[error("{message}")]
#[schemars(rename = "Failure")]
#[non_exhaustive]
pub struct Error {
    /// What went wrong.
    #[serde(rename = "error")]
    pub message: String,
    /// The kind of failure.
    pub code: Code,
    /// What to do next.
    pub hint: String,
}

impl Error {
    /// An error that carries its code's general advice.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { message: message.into(), code, hint: code.advice().to_owned() }
    }

    /// Replaces the general advice with something more exact.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = hint.into();
        self
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $advice:literal,)*) => {
        /// The kind of a failure.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[schemars(rename = "ErrorCode")]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Code {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The code as JSON spells it.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            fn advice(self) -> &'static str {
                match self { $(Self::$variant => $advice,)* }
            }
        }
    };
}

codes! {
    Usage "usage" "See `tabhand --help`.",
    InvalidInput "invalid_input" "Correct the value and try again.",
    LimitExceeded "limit_exceeded" "Send less at a time.",
    NotFound "not_found" "Run `snapshot` to see what is there.",
    Ambiguous "ambiguous" "Name one of the candidates.",
    StaleRef "stale_ref" "Run `snapshot` for current refs.",
    NotActionable "not_actionable" "Run `snapshot` to see the state of the page.",
    DialogOpen "dialog_open" "Answer it with `dialog accept` or `dialog dismiss`.",
    Timeout "timeout" "Check the page with `diff`, or allow longer with `--timeout`.",
    NavigationFailed "navigation_failed" "Check the address, and that its server is running.",
    ScriptError "script_error" "Correct the script and try again.",
    Blocked "blocked" "A policy of this session refuses that.",
    BrowserGone "browser_gone" "Open a page to start again.",
    CleanupFailed "cleanup_failed" "Run `tabhand doctor` to see what is left.",
    ReleaseFailed "release_failed" "Run `tabhand stop` to try the release again.",
    ContractDrift "contract_drift" "Generate the contract again.",
    Unsupported "unsupported" "This back end can't do that.",
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.as_str())
    }
}
