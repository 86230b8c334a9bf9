//! Keeping passwords out of a journal.

use serde_json::Value;
use tabhand_base::text;
use tabhand_driver::watch::secrets::{MASK, Secrets};

/// Keys whose values give a journal its structure. A password that is spelt like one leaks nothing
/// there, and masking it would break the run.
const STRUCTURE: [&str; 6] = ["format", "type", "id", "command", "screenshot", "image"];

#[derive(Default)]
pub(super) struct Redactor {
    typed: Vec<String>,
    secrets: Secrets,
}

impl Redactor {
    /// Takes note of passwords, and says whether any is new.
    pub fn learn(&mut self, mut secrets: Vec<String>) -> bool {
        secrets.retain(|secret| !self.typed.contains(secret));
        let learnt = !secrets.is_empty();
        self.typed.extend(secrets);
        // The last remembered is masked first. Otherwise a longer password's tail would show.
        self.typed.sort_by_key(String::len);
        for secret in self.typed.iter().filter(|_| learnt) {
            // A snapshot shows text with its quotes and backslashes escaped.
            let quoted = text::quote(secret);
            self.secrets.remember(secret);
            self.secrets.remember(&quoted[1..quoted.len() - 1]);
        }
        learnt
    }

    /// The entry as a line of the journal, with every known password masked.
    pub fn line(&self, mut entry: Value) -> String {
        self.mask(&mut entry);
        entry.to_string() + "\n"
    }

    fn mask(&self, value: &mut Value) {
        match value {
            Value::String(text) => {
                let is_address = !text.contains(char::is_whitespace);
                if is_address {
                    *text = self.secrets.mask_url(text);
                }
                *text = self.secrets.mask(std::mem::take(text));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask(item)),
            Value::Object(keys) => {
                let content = keys.iter_mut().filter(|(key, _)| !STRUCTURE.contains(&key.as_str()));
                content.for_each(|(_, value)| self.mask(value));
            }
            _ => {}
        }
    }
}

/// Masks text that was `entered`, key by key if `typed`, when it is one of `secrets`, however short,
/// or is in `doubt`.
pub(crate) fn hide_input(entered: &mut Value, typed: bool, secrets: &[String], doubt: bool) {
    let text = entered.as_str().map_or_else(|| entered.to_string(), str::to_owned);
    let bare = text.trim_end_matches(['\r', '\n']);
    if doubt || secrets.iter().any(|secret| secret == bare || *secret == text) {
        *entered = MASK.into();
    } else if let Some((first, _)) = bare.split_once('\t').filter(|_| typed) {
        // A tab moves on to a field that nothing has looked at.
        *entered = format!("{first}\t{MASK}").into();
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_password_is_masked_in_every_spelling_and_the_structure_is_kept() {
        let mut redactor = Redactor::default();
        assert!(redactor.learn(vec!["step".into(), "a\"b c".into(), "step-two".into()]));
        assert!(!redactor.learn(vec!["step".into()]));
        let page = json!({"url": "http://u:pw@h/?p=a%22b+c", "text": r#"text "a\"b c" step-two"#});
        let line = redactor.line(json!({"type": "step", "page": page}));
        let page = json!({"url": "http://u:••••@h/?p=••••", "text": "text \"••••\" ••••"});
        assert_eq!(line, json!({"type": "step", "page": page}).to_string() + "\n");
    }

    #[test]
    fn entered_text_is_hidden_when_it_is_or_may_be_a_password() {
        for (text, doubt, shown) in [
            ("pw\n", false, "••••"),
            ("ada", false, "ada"),
            ("ada", true, "••••"),
            ("ada\tother\n", false, "ada\t••••"),
        ] {
            let mut entered = text.into();
            hide_input(&mut entered, true, &["pw".into()], doubt);
            assert_eq!(entered, shown);
        }
    }
}
