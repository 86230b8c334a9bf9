//! Named secrets: a model writes `{{NAME}}`, only a page of the secret's hosts gets the value, and
//! all that comes back has the name in its place.

use std::{borrow::Cow, fmt::Write, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use regex_lite::{NoExpand, Regex};
use serde::Deserialize;
use serde_json::{Map, Value};
use tabhand_base::{Code, Error, Result, encoding, text};

use crate::AllowedHosts;

/// In characters. A shorter value would be masked all over ordinary text.
const SHORTEST: usize = 4;
const LONGEST: usize = 8000;
const MOST: usize = 200;

/// It has no `Debug`.
#[derive(Clone, Default)]
pub struct Vault(Arc<[Secret]>);

pub struct Secret {
    /// With its braces.
    placeholder: String,
    value: String,
    hosts: AllowedHosts,
    /// The value in any case, with any of its characters escaped.
    spellings: Regex,
}

/// A stretch of text that is to be entered.
pub enum Piece<'a> {
    Plain(&'a str),
    Secret(&'a Secret),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Given {
    value: String,
    hosts: Vec<String>,
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
}

impl Vault {
    /// An error says where the file is wrong, and never what is there.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self> {
        let invalid = |why: String| {
            let message = format!("{} is not a secrets file: {why}", text::quote(path));
            Error::new(Code::InvalidInput, message)
                .with_hint(r#"Give {"NAME": {"value": "…", "hosts": ["example.com"]}}."#)
        };
        let json: Value = serde_json::from_str(&encoding::decode_strictly(path, bytes)?)
            .map_err(|error| invalid(format!("line {} is not JSON", error.line())))?;
        let all = json.as_object().filter(|all| (1..=MOST).contains(&all.len()));
        let all: &Map<_, _> =
            all.ok_or_else(|| invalid(format!("it must be an object of 1 to {MOST} secrets")))?;
        let secrets = all.iter().map(|(name, given)| Secret::new(name, given).map_err(invalid));
        let mut secrets = secrets.collect::<Result<Vec<_>>>()?;
        // Longest first, or the tail of a value that begins with another would show.
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.value.len()));
        Ok(Self(secrets.into()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The secrets' names, without their braces.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|secret| secret.placeholder.trim_matches(['{', '}']).to_owned()).collect()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.0.iter().any(|secret| secret.spellings.is_match(text))
    }

    /// Whether masked text had a secret in it.
    pub fn is_named_in(&self, text: &str) -> bool {
        let text = text.to_uppercase();
        self.0.iter().any(|secret| text.contains(&secret.placeholder.to_uppercase()))
    }

    pub fn mask(&self, text: &mut String) {
        for Secret { spellings, placeholder, .. } in &*self.0 {
            // A value may be part of its own name, and masking twice must change nothing.
            let parts = text.split(placeholder.as_str());
            let parts: Vec<_> =
                parts.map(|part| spellings.replace_all(part, NoExpand(placeholder))).collect();
            if parts.iter().any(|part| matches!(part, Cow::Owned(_))) {
                *text = parts.join(placeholder);
            }
        }
    }

    /// Masks every text in `value`.
    pub fn mask_json(&self, value: &mut Value) {
        match value {
            _ if self.is_empty() => {}
            Value::String(text) => self.mask(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_json(item)),
            Value::Object(fields) => {
                // A picture's letters may spell a short value by chance.
                let texts = fields.iter_mut().filter(|(key, _)| *key != "base64");
                texts.for_each(|(_, item)| self.mask_json(item));
            }
            _ => {}
        }
    }

    /// Splits text at its placeholders. With no secrets, braces are only braces.
    pub fn pieces<'a>(&'a self, mut text: &'a str) -> Result<Vec<Piece<'a>>> {
        let (mut pieces, mut from) = (Vec::new(), 0);
        while let Some(end) = text[from..].find("}}").filter(|_| !self.is_empty()) {
            let end = from + end + 2;
            let start = text[..end].rfind("{{").filter(|at| is_name(&text[at + 2..end - 2]));
            let Some(start) = start else {
                from = end;
                continue;
            };
            let secret = self.0.iter().find(|it| it.placeholder == text[start..end]);
            let secret = secret.ok_or_else(|| self.unknown(&text[start..end]))?;
            pieces.extend((start > 0).then_some(Piece::Plain(&text[..start])));
            pieces.push(Piece::Secret(secret));
            (text, from) = (&text[end..], 0);
        }
        pieces.extend((pieces.is_empty() || !text.is_empty()).then_some(Piece::Plain(text)));
        Ok(pieces)
    }

    fn unknown(&self, placeholder: &str) -> Error {
        let mut known: Vec<_> = self.0.iter().map(|secret| &*secret.placeholder).collect();
        known.sort_unstable();
        Error::new(Code::NotFound, format!("there is no secret {}", text::clip(placeholder, 60)))
            .with_hint(format!("The secrets are {}.", known.join(", ")))
    }
}

impl<'a> Piece<'a> {
    /// The text that a page gets. Check with [`permit`](Self::permit) before it does.
    pub fn text(&self) -> &'a str {
        match self {
            Self::Plain(text) => text,
            Self::Secret(secret) => &secret.value,
        }
    }

    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Secret(_))
    }

    /// Fails if a document of `origin` may not have it.
    pub fn permit(&self, origin: &str) -> Result<()> {
        let Self::Secret(Secret { placeholder, hosts, .. }) = self else { return Ok(()) };
        if origin.starts_with("http") && hosts.refused(origin).is_none() {
            return Ok(());
        }
        let place = if origin.starts_with("http") { origin } else { "a page with no host" };
        Err(Error::new(Code::Blocked, format!("{placeholder} may not be entered on {place}"))
            .with_hint(format!("It is only for {}.", hosts.listed())))
    }
}

impl Secret {
    fn new(name: &str, given: &Value) -> Result<Self, String> {
        if !is_name(name) {
            return Err("a name may have only letters, digits, `_`, `-` and `.`".to_owned());
        }
        let Ok(Given { value, hosts }) = Given::deserialize(given) else {
            return Err(format!("{name} needs `value`, a text, and `hosts`, a list, and no more"));
        };
        if !(SHORTEST..=LONGEST).contains(&value.trim().chars().count()) {
            return Err(format!(
                "the value of {name} must have {SHORTEST} to {LONGEST} characters"
            ));
        }
        let hosts = AllowedHosts::new(&hosts).map_err(|it| format!("in {name}, {}", it.message))?;
        if hosts.is_open() {
            return Err(format!("{name} has no hosts"));
        }
        let spellings = Regex::new(&spellings(value.trim()));
        let spellings = spellings.map_err(|_| format!("the value of {name} is too long"))?;
        Ok(Self { placeholder: format!("{{{{{name}}}}}"), value, hosts, spellings })
    }
}

/// A pattern for the value as URLs, HTML and JSON may escape it, and as base64 by itself.
fn spellings(value: &str) -> String {
    let mut pattern = format!("{}=*|(?i:", regex_lite::escape(&STANDARD_NO_PAD.encode(value)));
    for character in value.chars() {
        let (plain, code) = (character.to_string(), u32::from(character));
        if character.is_ascii_alphanumeric() {
            pattern += &plain;
            continue;
        }
        pattern += "(?:";
        // Encoded once, or again as part of another address.
        pattern.extend(plain.bytes().map(|byte| format!("%(?:25)*{byte:02x}")));
        let _ = write!(pattern, "|&#0*{code};|&#x0*{code:x};|&[a-z]{{2,8}};|");
        for unit in character.encode_utf16(&mut [0; 2]) {
            let _ = write!(pattern, r"\\+u{unit:04x}");
        }
        let cases = [plain.to_lowercase(), plain.to_uppercase()].map(|it| regex_lite::escape(&it));
        let blank = if character.is_whitespace() { r"|\s+|\+|%2b|\\+[nrt]" } else { "" };
        let _ = write!(pattern, r"|\\*(?:{}){blank})", cases.join("|"));
    }
    pattern + ")"
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn vault(value: &str) -> Vault {
        let file = json!({ "PW": { "value": value, "hosts": ["a.test"] } });
        Vault::read("s.json", file.to_string().as_bytes()).unwrap()
    }

    #[test]
    fn a_value_is_masked_however_a_page_spells_it() {
        let vault = vault("p&s\"s é1");
        for spelt in [
            "p&s\"s é1",
            "P&S\"S É1",
            "p%26s%22s+%C3%A91",
            "p%2526s%2522s%2520%25C3%25A91",
            "p&amp;s&quot;s &#233;1",
            r#"p\u0026s\"s \u00e91"#,
            "cCZzInMgw6kx",
        ] {
            let mut text = format!("a={spelt}&b");
            vault.mask(&mut text);
            assert_eq!(text, "a={{PW}}&b", "{spelt}");
        }
    }

    #[test]
    fn only_a_known_name_in_braces_is_a_secret() {
        let vault = vault("value");
        let pieces = vault.pieces("{{ a }}-{{{PW}}}").unwrap();
        assert_eq!(pieces.iter().map(Piece::text).collect::<Vec<_>>(), ["{{ a }}-{", "value", "}"]);
        assert_eq!(vault.pieces("{{PV}}").err().unwrap().hint, "The secrets are {{PW}}.");
        assert_eq!(Vault::default().pieces("{{PW}}").unwrap()[0].text(), "{{PW}}");
        assert!(pieces[1].permit("https://a.test:8443").is_ok());
        for origin in ["https://x.a.test", "null", "file://"] {
            assert_eq!(pieces[1].permit(origin).unwrap_err().code, Code::Blocked);
        }
    }

    #[test]
    fn a_bad_file_is_named_without_its_values() {
        for (file, cause) in [
            (r#"{"A": "hunter22"}"#, "A needs `value`"),
            (r#"{"A": {"value": "hunter22", "hosts": []}}"#, "A has no hosts"),
            (r#"{"A": {"value": "hunter22", "hosts": ["https://a"]}}"#, "is not a host"),
            (r#"{"A": {"value": "abc", "hosts": ["a"]}}"#, "4 to"),
            ("A=hunter22", "line 1"),
        ] {
            let message = Vault::read("s.json", file.as_bytes()).err().unwrap().message;
            assert!(message.contains(cause) && !message.contains("hunter"), "{message}");
        }
    }
}
