//! Keeps passwords out of what the browser reports back: a form sent with GET puts one in the
//! address, and a page may log one.

use serde::Deserialize;
use url::{Position, Url};

use crate::{cdp::Event, vault::Vault};

pub const MASK: &str = "••••";
/// The function, in the page script's world alone, through which `passwords.ts` reports a password.
pub const BINDING: &str = "tabhandPassword";
/// A shorter secret would match all over ordinary text.
pub const SHORTEST_IN_TEXT: usize = 4;
const REMEMBERED: usize = 256;
/// Words that announce a password, wherever they stand in a label or a parameter's name.
const LABELS: [&str; 14] = [
    "passw",
    "passc",
    "passphrase",
    "pwd",
    "secret",
    "kennwort",
    "wachtwoord",
    "contraseña",
    "mot de passe",
    "senha",
    "пароль",
    "密码",
    "パスワード",
    "비밀번호",
];
/// The same, where they are whole words.
const SHORT_LABELS: [&str; 6] = ["pass", "pw", "pin", "token", "key", "otp"];

#[derive(Clone)]
struct Secret {
    value: String,
    /// The session, context and element of the field that reported it.
    field: Option<(String, i64, u32)>,
    /// That field's `name`, if it has one.
    name: Option<String>,
}

#[derive(Default)]
pub struct Secrets {
    /// Newest first.
    passwords: Vec<Secret>,
    /// The named secrets, which are masked before any other.
    pub vault: Vault,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Called {
    name: String,
    payload: String,
    execution_context_id: i64,
}

#[derive(Deserialize)]
struct Report {
    id: u32,
    name: String,
    value: String,
}

impl Secrets {
    pub fn remember(&mut self, secret: &str) {
        if self.passwords.iter().all(|known| known.value != secret) {
            self.add(Secret { value: secret.to_owned(), field: None, name: None });
        }
    }

    /// Takes in what a password field holds now. As it is typed, each value replaces the one
    /// before, or every beginning of the password would be masked too.
    pub(super) fn take(&mut self, event: &Event) -> Option<()> {
        let called = event.params::<Called>().filter(|called| called.name == BINDING)?;
        let payload = tabhand_base::encoding::repair(called.payload);
        let Report { id, name, value } = serde_json::from_str(&payload).ok()?;
        let field = Some((event.session.to_owned(), called.execution_context_id, id));
        self.passwords.retain(|known| {
            let grew = known.field == field && value.starts_with(&known.value);
            !grew && (known.field.is_some() || known.value != value)
        });
        self.add(Secret { value, field, name: Some(name).filter(|name| !name.is_empty()) });
        Some(())
    }

    fn add(&mut self, secret: Secret) {
        if !secret.value.is_empty() {
            self.passwords.insert(0, secret);
            self.passwords.truncate(REMEMBERED);
        }
    }

    pub fn known(&self) -> Vec<String> {
        self.passwords.iter().map(|secret| secret.value.clone()).collect()
    }

    pub fn mask(&self, mut text: String) -> String {
        self.vault.mask(&mut text);
        let mut long: Vec<_> = self
            .passwords
            .iter()
            .map(|it| &it.value)
            .filter(|it| it.len() >= SHORTEST_IN_TEXT)
            .collect();
        // Longest first, or the tail of a password that begins with another would show.
        long.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        long.into_iter().fold(text, |text, secret| text.replace(secret, MASK))
    }

    /// Masks the password before a host, and each parameter whose whole value is a secret.
    pub fn mask_url(&self, url: &str) -> String {
        let mut url = mask_credentials(url).unwrap_or_else(|| url.to_owned());
        self.vault.mask(&mut url);
        let mask = |part: &str| {
            let pair = part.trim_end_matches(['?', '&', '#']);
            match pair.split_once('=') {
                Some((key, value)) if self.is_sent_as(&decode(key), &decode(value)) => {
                    format!("{key}={MASK}{}", &part[pair.len()..])
                }
                _ => part.to_owned(),
            }
        };
        if self.passwords.is_empty() {
            url
        } else {
            url.split_inclusive(['?', '&', '#']).map(mask).collect()
        }
    }

    /// Masks a request's body, which may be a form's parameters.
    pub fn mask_body(&self, body: &str) -> String {
        let is_form = !body.contains([' ', '\n', '{']) && body.contains('=');
        if is_form { self.mask_url(body) } else { self.mask(body.to_owned()) }
    }

    /// Whether this parameter carries a password. With the password `admin`, `role=admin` doesn't.
    fn is_sent_as(&self, key: &str, value: &str) -> bool {
        self.passwords.iter().filter(|secret| secret.value == value).any(|secret| {
            !is_plain_word(value)
                || names_secret(key)
                || secret.name.as_ref().is_none_or(|it| it == key)
        })
    }
}

/// Whether a password is so plain, such as `admin` or `1234`, that a page may show it by chance.
pub fn is_plain_word(secret: &str) -> bool {
    let length = secret.chars().count();
    let lower_after_first = secret.chars().skip(1).all(|c| !c.is_uppercase());
    (length <= 13 && secret.chars().all(char::is_alphabetic) && lower_after_first)
        || (length <= 6 && secret.chars().all(|c| c.is_ascii_digit()))
}

/// Whether a label, a question or a parameter's name announces a password or the like.
pub fn names_secret(label: &str) -> bool {
    let label = label.to_lowercase();
    LABELS.iter().any(|word| label.contains(word))
        || label.split(|c: char| !c.is_alphabetic()).any(|word| SHORT_LABELS.contains(&word))
}

/// The password before the host of an address, which may lack its scheme, as it is written there.
pub fn password_in(address: &str) -> Option<&str> {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    // By hand, because a password matters most in an address that a parser refuses and that an
    // error then quotes.
    let authority = rest.split(['/', '?', '#']).next()?;
    let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
    (!password.is_empty() && user != "mailto").then_some(password)
}

/// `text` with the password before its host masked, if it has one.
fn mask_credentials(text: &str) -> Option<String> {
    let (scheme, rest) = text.split_once("://")?;
    let (_, after) = rest.rsplit_once('@')?;
    // Under a scheme with no rules of its own, the parser keeps the host and the port as they are.
    let Ok(url) = Url::parse(&format!("any://{rest}")) else {
        return Some(format!("{scheme}://{MASK}@{after}"));
    };
    url.password()?;
    Some(format!("{scheme}://{}:{MASK}{}", url.username(), &url[Position::AfterPassword..]))
}

fn decode(value: &str) -> String {
    percent_encoding::percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_password_is_masked_however_the_form_encodes_it() {
        let mut secrets = Secrets::default();
        secrets.remember("p&ss é");
        assert_eq!(secrets.mask_url("http://h/?u=a&p=p%26ss+%C3%A9#x"), "http://h/?u=a&p=••••#x");
        assert_eq!(secrets.mask_url("http://u:pw@h:80/a@b"), "http://u:••••@h:80/a@b");
        assert_eq!(secrets.mask_url("http://u:pw@h:99999"), "http://••••@h:99999");
        assert_eq!(secrets.mask_url("http://h:80/a@b"), "http://h:80/a@b");
        assert_eq!(secrets.mask("got p&ss é!".into()), "got ••••!");
    }

    #[test]
    fn the_password_in_an_address_is_found_with_or_without_a_scheme() {
        for (address, password) in [
            ("https://ada:p@w@host/a", Some("p@w")),
            ("ada:pw@host:80", Some("pw")),
            ("https://ada@host:80/a:b@c", None),
            ("mailto:ada@host", None),
        ] {
            assert_eq!(password_in(address), password, "{address}");
        }
    }
}
