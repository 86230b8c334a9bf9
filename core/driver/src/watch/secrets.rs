//! Keeps typed passwords out of what the browser reports back: a form sent with GET puts one in
//! the address, and a page may log one.

use url::{Position, Url};

pub const MASK: &str = "••••";
const REMEMBERED: usize = 32;
/// A shorter secret would match all over ordinary text.
const SHORTEST_IN_TEXT: usize = 4;

#[derive(Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn remember(&mut self, secret: &str) {
        self.0.retain(|known| known != secret);
        if !secret.is_empty() {
            self.0.insert(0, secret.to_owned());
            self.0.truncate(REMEMBERED);
        }
    }

    pub fn known(&self) -> &[String] {
        &self.0
    }

    pub fn mask(&self, text: String) -> String {
        let long = self.0.iter().filter(|secret| secret.len() >= SHORTEST_IN_TEXT);
        long.fold(text, |text, secret| text.replace(secret, MASK))
    }

    /// Masks the password before a host, and each parameter whose whole value is a secret.
    pub fn mask_url(&self, url: &str) -> String {
        let url = mask_credentials(url).unwrap_or_else(|| url.to_owned());
        let mask = |part: &str| {
            let pair = part.trim_end_matches(['?', '&', '#']);
            match pair.split_once('=') {
                Some((key, value))
                    if self.0.iter().any(|secret| secret.as_bytes() == decode(value)) =>
                {
                    format!("{key}={MASK}{}", &part[pair.len()..])
                }
                _ => part.to_owned(),
            }
        };
        if self.0.is_empty() {
            url
        } else {
            url.split_inclusive(['?', '&', '#']).map(mask).collect()
        }
    }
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

fn decode(value: &str) -> Vec<u8> {
    percent_encoding::percent_decode_str(&value.replace('+', " ")).collect()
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
}
