//! The history that lasts between runs: the file `repl/history` in tabhand's home.

use std::path::PathBuf;

use rustyline::history::{FileHistory, History};
use tabhand_core::spec::{self, Row};
use tabhand_driver::watch::secrets;
use tabhand_host::Home;

use super::line::spelled_out;
use crate::args::{self, Catalog};

/// A home that can't be written costs the user only their history.
pub(super) fn file() -> Option<PathBuf> {
    Home::from_env().folder("repl").ok().map(|folder| folder.join("history"))
}

pub(super) fn save(catalog: Catalog, line: &str) {
    let Some(file) = file().filter(|_| may_be_saved(catalog, line)) else { return };
    let mut addition = FileHistory::new();
    let _ = addition.add(line).and_then(|_| addition.append(&file));
}

/// A line that may hold a password is remembered only until the REPL ends.
fn may_be_saved(catalog: Catalog, line: &str) -> bool {
    let (flags, words) = args::split(line).map(spelled_out).unwrap_or_default();
    let spelled = words.join(" ").replace(':', " ") + " ";
    let private = |row: &Row| {
        let mut names = [row.name].into_iter().chain(row.aliases.iter().copied());
        row.may_hold_secret() && names.any(|name| spelled.starts_with(&format!("{name} ")))
    };
    // A misspelt `fill` holds a password as well.
    let known = words.first().is_some_and(|it| it == "help") || catalog.is_command(&words);
    known
        && !line.starts_with(' ')
        && spec::commands_where(private).is_empty()
        && !flags.iter().chain(&words).any(|word| is_address_with_secret(word))
}

/// Whether a word has a password before a host, or a parameter such as `token`.
fn is_address_with_secret(word: &str) -> bool {
    let mut names = word.split(['?', '&', '#']).skip(1).filter_map(|pair| pair.split_once('='));
    secrets::password_in(word).is_some() || names.any(|(name, _)| secrets::names_secret(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_may_hold_a_password_is_saved() {
        let may_be_saved = |line| may_be_saved(Catalog(crate::local::LOCALS), line);
        for line in ["fill @e1 a", "--json act:type @e1 a", "fil @e1 a", "fill @e1 'a", " open a"] {
            assert!(!may_be_saved(line), "{line}");
        }
        for line in [
            "eval 'p.value = 1'",
            "press h",
            "key h",
            "open https://ada:pw@a.test",
            "tab new ada:pw@a.test",
            "open 'a.test/in?user=ada&password=pw'",
            "--cdp=wss://ada:pw@a.test snapshot",
        ] {
            assert!(!may_be_saved(line), "{line}");
        }
        assert!(may_be_saved("open a.test:80/@ada?page=2") && may_be_saved("click @e1"));
        assert!(may_be_saved("ls --type link") && may_be_saved("page open http://a.test"));
    }
}
