//! Keeping passwords out of a journal.
//!
//! Most passwords are masked wherever they occur. One that is a plain word, such as `admin`, is
//! masked only where it stands as a password. Elsewhere it is the page's own word: masking it would
//! change what checks find, and `/••••/home` would give the password away.

use serde_json::Value;
use tabhand_base::text;
use tabhand_driver::watch::secrets::{
    MASK, SHORTEST_IN_TEXT, Secrets, is_plain_word, names_secret, password_in,
};

use super::Shown;

/// Keys whose values give a journal its structure. A password that is spelt like one leaks nothing
/// there, and masking it would break the run.
const STRUCTURE: [&str; 8] =
    ["format", "type", "id", "command", "screenshot", "image", "ending", "method"];
/// Keys whose text may state a password in any words.
const FREE_TEXT: [&str; 4] = ["instruction", "expression", "body", "bodyContains"];
/// What may stand between a label and the password that it announces.
const LINKS: [&str; 5] = ["is", "was", "text", "cell", "paragraph"];
/// How much text before a word is searched for a label, in bytes.
const LABEL_REACH: usize = 60;
/// A longer password that is also in another field was put there by mistake, and is no user's name.
const LONGEST_NAME: usize = 12;

#[derive(Default)]
pub(super) struct Redactor {
    learnt: Vec<String>,
    /// Those that are masked wherever they occur.
    secrets: Secrets,
    /// Those that are masked only where they stand as a password.
    words: Vec<String>,
}

impl Redactor {
    /// Takes note of passwords, and says whether any is new. The pages are from `before` and
    /// `after` the command that entered them.
    pub fn learn(
        &mut self,
        secrets: Vec<String>,
        before: Option<&Shown>,
        after: Option<&Shown>,
    ) -> bool {
        let known = self.learnt.len();
        for secret in secrets {
            if self.learnt.contains(&secret) {
                continue;
            }
            let ordinary = is_plain_word(&secret) || before.is_some_and(|it| uses(it, &secret));
            let echoed = before.zip(after).is_some_and(|(old, new)| echoes(old, new, &secret));
            if secret.len() < SHORTEST_IN_TEXT || (ordinary && !echoed) {
                self.words.push(secret.clone());
            } else {
                // A snapshot shows text with its quotes and backslashes escaped.
                let quoted = text::quote(&secret);
                self.secrets.remember(&secret);
                self.secrets.remember(&quoted[1..quoted.len() - 1]);
            }
            self.learnt.push(secret);
        }
        self.learnt.len() > known
    }

    /// The entry as a line of the journal, with every known password masked.
    pub fn line(&self, mut entry: Value) -> String {
        self.mask(&mut entry, false);
        entry.to_string() + "\n"
    }

    fn mask(&self, value: &mut Value, free: bool) {
        match value {
            Value::String(text) => {
                let is_address = !text.contains(char::is_whitespace);
                if is_address {
                    *text = self.secrets.mask_url(text);
                }
                *text = self.secrets.mask(std::mem::take(text));
                for word in &self.words {
                    *text = mask_word(text, word, free);
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask(item, free)),
            Value::Object(keys) => {
                let content = keys.iter_mut().filter(|(key, _)| !STRUCTURE.contains(&key.as_str()));
                content
                    .for_each(|(key, value)| self.mask(value, FREE_TEXT.contains(&key.as_str())));
            }
            _ => {}
        }
    }
}

/// Whether a page has `word` in its address or in a field, as when it is the user's name too.
fn uses((url, text): &Shown, word: &str) -> bool {
    word.len() <= LONGEST_NAME && (url.contains(word) || text.contains(&field_value(word)))
}

fn field_value(word: &str) -> String {
    format!("= {}", text::quote(word))
}

/// Whether entering `word` made the page show it, and not by signing in.
fn echoes((old_url, old): &Shown, (new_url, new): &Shown, word: &str) -> bool {
    let count = |text: &str| {
        text.matches(word).count().saturating_sub(text.matches(&field_value(word)).count())
    };
    let asks = |text: &str| text.lines().any(|line| line.contains(" password"));
    old_url == new_url && (asks(new) || !asks(old)) && count(new) > count(old)
}

/// `text` with `word` masked where it stands as a password or, in `free` text, wherever it is a
/// whole word.
fn mask_word(text: &str, word: &str, free: bool) -> String {
    let (mut masked, mut copied) = (String::new(), 0);
    for (at, _) in text.match_indices(word) {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        let whole =
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        let before_host = before.ends_with(':') && after.starts_with('@');
        if before_host || whole && ((free && word.len() >= SHORTEST_IN_TEXT) || announces(before)) {
            masked.extend([&text[copied..at], MASK]);
            copied = at + word.len();
        }
    }
    masked + &text[copied..]
}

/// Whether `before` ends in a label such as `Password: `, `pw=` or `the password is `.
fn announces(before: &str) -> bool {
    let start = before.len().saturating_sub(LABEL_REACH);
    let near = (start..before.len()).find_map(|at| before.get(at..)).unwrap_or_default();
    // A path, and a field's name before its ref or its state, announce nothing.
    let mut words = near.rsplit(|c: char| c.is_whitespace() || "\"'\\:=?&{(".contains(c));
    let label = words.find(|word| !word.is_empty() && !LINKS.contains(word));
    label.is_some_and(|label| !label.contains('/') && names_secret(label))
}

/// The password in the address that a command was given.
pub(crate) fn password_given(params: &serde_json::Map<String, Value>) -> Option<String> {
    password_in(params.get("url")?.as_str()?).map(str::to_owned)
}

/// Masks text that was `entered`, key by key if `typed`, when it is one of `secrets`, however short,
/// or is in `doubt`.
pub(crate) fn hide_input(entered: &mut Value, typed: bool, secrets: &[String], doubt: bool) {
    let text = entered.as_str().map_or_else(|| entered.to_string(), str::to_owned);
    let bare = text.trim_end_matches(['\r', '\n']);
    let is_secret = |part: &str| secrets.iter().any(|secret| secret == part);
    if doubt || is_secret(bare) || is_secret(&text) {
        *entered = MASK.into();
    } else if let Some(at) = bare.find(['\t', '\n']).filter(|_| typed) {
        // A tab moves on to a field that nothing has looked at, and Enter may.
        let (first, rest) = bare.split_at(at);
        if rest.contains('\t') || bare.lines().any(is_secret) {
            let first = if is_secret(first) { MASK } else { first };
            *entered = format!("{first}{}{MASK}", &rest[..1]).into();
        }
    }
}

#[cfg(test)]
mod tests;
