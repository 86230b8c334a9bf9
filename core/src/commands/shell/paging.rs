//! Giving part of a long result within a budget, with the command that gives the rest.

use tabhand_snapshot::{SNAPSHOT_BUDGET, line::length};

use crate::commands::prelude::*;

/// How much of the whole a result gives.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Extent {
    /// How many there are in all, whatever was skipped or left out.
    pub count: usize,
    /// Whether the budget or the limit left some out.
    pub truncated: bool,
    /// The command that gives the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
    /// What the caller should know first, such as that the working directory has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    /// What plain output prints after the notice.
    #[serde(skip)]
    pub shown: String,
}

impl Extent {
    /// What plain output prints of the result.
    pub fn text(&self) -> String {
        noticed(&self.notice, &self.shown)
    }
}

pub(super) fn noticed(notice: &Option<String>, text: &str) -> String {
    notice.as_ref().map_or_else(|| text.to_owned(), |notice| format!("notice: {notice}\n{text}"))
}

/// Which part of a result is wanted.
pub(super) struct Paging {
    pub offset: usize,
    limit: Option<u32>,
    pub budget: usize,
}

impl Paging {
    pub fn new(turn: &Turn, offset: Option<u32>, limit: Option<u32>) -> Result<Self> {
        if limit == Some(0) {
            return Err(Error::new(Code::InvalidInput, "limit must be at least 1"));
        }
        let budget = turn.limits.budget_or(SNAPSHOT_BUDGET);
        Ok(Self { offset: offset.unwrap_or(0) as usize, limit, budget })
    }

    /// Those of `all` that the offset and the limit leave.
    pub fn window<'a, T>(&self, all: &'a [T]) -> &'a [T] {
        let rest = all.get(self.offset..).unwrap_or_default();
        &rest[..self.limit.map_or(rest.len(), |limit| rest.len().min(limit as usize))]
    }

    /// Lays out `head` and as many of the window's `lines` as fit, and says how many that is.
    /// There are `count` in all, and `command` asks for them again.
    ///
    /// The first line is given even if it doesn't fit, so that following the folds makes headway.
    pub fn fit(
        &self,
        head: Option<String>,
        lines: impl Iterator<Item = String>,
        count: usize,
        command: &str,
    ) -> (usize, Extent) {
        let limit = self.limit.map(|limit| format!(" --limit {limit}")).unwrap_or_default();
        let next = |taken: usize| format!("{command}{limit} --offset {}", self.offset + taken);
        let left = |taken: usize| count.saturating_sub(self.offset + taken);
        let longest_fold = 1 + length(&fold(count, &next(count)));

        let mut shown: Vec<_> = head.into_iter().collect();
        let (mut spent, mut taken) = (shown.iter().map(|it| length(it)).sum::<usize>(), 0);
        for line in lines {
            spent += 1 + length(&line);
            let reserved = if left(taken + 1) > 0 { longest_fold } else { 0 };
            if taken > 0 && spent + reserved > self.budget {
                break;
            }
            shown.push(line);
            taken += 1;
        }
        let next = (left(taken) > 0).then(|| next(taken));
        shown.extend(next.iter().map(|next| fold(left(taken), next)));
        let truncated = next.is_some();
        (taken, Extent { count, truncated, next, notice: None, shown: shown.join("\n") })
    }

    /// What plain output says when the window is empty.
    pub fn nothing(&self, count: usize, noun: &str) -> String {
        match count {
            0 => format!("no {noun}"),
            _ => format!("no {noun} from offset {}; there are {count}", self.offset),
        }
    }
}

pub(super) fn fold(left: usize, next: &str) -> String {
    format!("… {left} more: {next}")
}
