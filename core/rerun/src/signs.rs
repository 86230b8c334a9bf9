//! What a result says besides changes to the page, read from its lines. Their forms are fixed, so a
//! stored result and a live one are read alike.

use tabhand_base::text::{clip, one_line};

use crate::{
    outline::unquote,
    variation::{has_digit, tokens},
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sign {
    pub kind: Kind,
    /// Its line.
    pub said: String,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Kind {
    Dialog {
        kind: String,
        message: String,
    },
    TabOpened(usize),
    TabClosed(usize),
    NowOnTab(usize),
    /// A file's name, and whether all of it has come.
    Download {
        name: String,
        has_ended: bool,
    },
    /// A request that writes was all that the action did. This has its method and address.
    Sent(String),
    Transient(String),
    /// The element that the focus went to, without its ref.
    Focus(String),
    LooksDifferent,
    Scrolled,
    Dropped,
    PageError,
    /// Something went wrong, by the words that say what.
    Trouble(&'static str),
    StillWorking,
}

/// How the lines about trouble start.
const TROUBLES: [&str; 6] = [
    "download failed",
    "the browser rejects",
    "the field holds",
    "the page did not take the drop",
    "navigation failed",
    "request failed:",
];

pub(crate) fn read(text: &str) -> Vec<Sign> {
    let sign = |line: &str| Some(Sign { kind: kind_of(line)?, said: one_line(&clip(line, 300)) });
    text.lines().filter_map(sign).collect()
}

fn kind_of(line: &str) -> Option<Kind> {
    let after = |start| line.strip_prefix(start);
    let number = |start| after(start)?.split(' ').next()?.parse().ok();
    let quoted = |start| Some(unquote(after(start)?)?.0);
    let download = |start, has_ended| {
        let name = quoted(start)?.rsplit(['/', '\\']).next()?.to_owned();
        Some(Kind::Download { name, has_ended })
    };
    let dialog = || {
        let (kind, rest) = line.split_once(' ')?;
        let (message, rest) = unquote(rest)?;
        rest.starts_with(" is open: dialog").then(|| Kind::Dialog { kind: kind.into(), message })
    };
    let looks = !line.starts_with([' ', '+', '-', '~'])
        && line.ends_with(" changed")
        && line.contains(" looks different: its ");
    None.or_else(dialog)
        .or_else(|| number("new tab ").map(Kind::TabOpened))
        .or_else(|| number("closed tab ").map(Kind::TabClosed))
        .or_else(|| number("now on tab ").map(Kind::NowOnTab))
        .or_else(|| download("downloading ", false))
        .or_else(|| download("downloaded ", true))
        .or_else(|| Some(Kind::Sent(after("request sent: ")?.rsplit_once(' ')?.0.to_owned())))
        .or_else(|| quoted("came and went: ").map(Kind::Transient))
        .or_else(|| Some(Kind::Focus(after("focus on ")?.rsplit_once(" @e")?.0.to_owned())))
        .or_else(|| looks.then_some(Kind::LooksDifferent))
        .or_else(|| after("scrolled ").map(|_| Kind::Scrolled))
        .or_else(|| after("dropped on ").map(|_| Kind::Dropped))
        .or_else(|| after("page error: ").map(|_| Kind::PageError))
        .or_else(|| after("still working: ").map(|_| Kind::StillWorking))
        .or_else(|| TROUBLES.into_iter().find(|it| line.starts_with(it)).map(Kind::Trouble))
}

impl Sign {
    /// Whether it says that the site refused something. A failed read shows in the page if it
    /// matters, and another site that can't be reached is usually a tracker.
    pub fn is_trouble(&self) -> bool {
        let Some(request) = self.said.strip_prefix("request failed: ") else {
            return matches!(self.kind, Kind::Trouble(_));
        };
        let mut words = request.split(' ');
        let (method, address) = (words.next(), words.next().unwrap_or_default());
        let was_answered = words.next().is_some_and(|it| it.parse::<u16>().is_ok());
        let was_called_off = request.ends_with("ERR_ABORTED");
        method != Some("GET") && (was_answered || address.starts_with('/') && !was_called_off)
    }
}

/// A file's name or a request's address without its query, and without the words that have digits:
/// dates, ids, and the number that keeps a download from replacing another.
pub(crate) fn stem(text: &str) -> String {
    let text = text.split('?').next().unwrap_or(text).replace(['-', '_'], " ");
    let words = tokens(&text).filter(|it| it.starts_with(char::is_alphabetic) && !has_digit(it));
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}
