//! The forms in which a caller names an element.

mod chain;

use tabhand_base::{Code, Error, Result, text};
use tabhand_snapshot::path;

/// Far above any real selector, and low enough to keep a mistake quick.
const LONGEST: usize = 100_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub form: Form,
    /// As the caller spelled it, fit for a message.
    pub shown: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    Ref(u32),
    Path(String),
    Role(RoleTarget),
    Text {
        words: String,
        exact: bool,
    },
    Xpath(String),
    Css(String),
    /// `SCOPE >> TARGET`: the steps of each way to read it, in the order to try them.
    Chain(Vec<Vec<Target>>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct RoleTarget {
    pub role: String,
    pub name: Option<String>,
    pub level: Option<u8>,
    pub states: Vec<(String, bool)>,
    /// Texts that it must hold.
    pub has_text: Vec<String>,
}

impl Target {
    pub fn parse(given: &str) -> Result<Self> {
        if given.len() > LONGEST {
            return Err(Error::new(
                Code::LimitExceeded,
                format!("a target may have {LONGEST} bytes at most"),
            ));
        }
        let steps = |reading: &Vec<&str>| -> Result<Vec<Self>> {
            let parsed = reading.iter().enumerate().map(|(at, step)| match at {
                // After a scope, this is how XPath says "inside it".
                1.. if step.starts_with(".//") => Self::step(&format!("xpath={step}")),
                _ => Self::step(step),
            });
            parsed.collect()
        };
        let (valid, invalid): (Vec<_>, Vec<_>) =
            chain::readings(given)?.iter().map(steps).partition(Result::is_ok);
        let readings = if valid.is_empty() { invalid } else { valid };
        let readings = readings.into_iter().collect::<Result<Vec<_>>>()?;
        match &readings[..] {
            [only] if only.len() == 1 => Self::step(given),
            _ => Ok(Self { form: Form::Chain(readings), shown: shown(given) }),
        }
    }

    /// A target that is no chain.
    fn step(given: &str) -> Result<Self> {
        let given = given.trim();
        let shown = shown(given);
        let invalid = |why: &str| {
            Error::new(Code::InvalidInput, format!("`{shown}` is not a valid target: {why}"))
                .with_hint(r#"Use @e1, /main/button[0], role=button[name="Save"], text=Save, //xpath or CSS."#)
        };
        let form = match given.split_once('=') {
            _ if given.is_empty() => return Err(invalid("it is empty")),
            _ if given.contains('/') && path::leading_ref(given).is_some() => {
                Form::Path(given.to_owned())
            }
            _ if given.starts_with('@') => {
                let number = given.strip_prefix("@e").and_then(|number| number.parse().ok());
                Form::Ref(number.ok_or_else(|| invalid("a ref looks like @e12"))?)
            }
            _ if given.trim_start_matches('(').starts_with("//") => Form::Xpath(given.to_owned()),
            _ if ["/", "./", "../"].iter().any(|start| given.starts_with(start)) => {
                Form::Path(given.to_owned())
            }
            Some(("role", rest)) => role(rest).map_err(invalid)?,
            Some(("text", rest)) => match quoted(rest) {
                Some((words, "")) if !words.trim().is_empty() => Form::Text { words, exact: true },
                Some((_, "")) => return Err(invalid("there is no text")),
                _ if rest.is_empty() => return Err(invalid("there is no text")),
                _ => Form::Text { words: rest.to_owned(), exact: false },
            },
            Some(("xpath", rest)) => Form::Xpath(rest.to_owned()),
            Some(("css", rest)) => Form::Css(rest.to_owned()),
            _ => Form::Css(given.to_owned()),
        };
        Ok(Self { form, shown })
    }
}

fn shown(given: &str) -> String {
    text::one_line(&text::clip(given.trim(), 200))
}

/// `button[name="Save"][disabled=false]`.
fn role(given: &str) -> Result<Form, &'static str> {
    let (role, mut rest) = given.split_at(given.find('[').unwrap_or(given.len()));
    let role = role.trim();
    if role.is_empty() || !role.chars().all(|c| c.is_ascii_alphabetic()) {
        return Err("a role is one word");
    }
    let (mut name, mut level, mut states) = (None, None, Vec::new());
    let mut has_text = Vec::new();
    while !rest.is_empty() {
        let inside = rest.strip_prefix('[').ok_or("expected `[`")?;
        let (key, after) = inside.split_at(inside.find(['=', ']']).ok_or("a `]` is missing")?);
        let has_value = after.starts_with('=');
        let (value, after) = match after.strip_prefix('=').map(str::trim_start) {
            None => ("true".to_owned(), after),
            Some(value) if value.starts_with(['"', '\'']) => {
                quoted(value).ok_or("a quote isn't closed")?
            }
            Some(value) => {
                let (value, after) = value.split_at(value.find(']').unwrap_or(value.len()));
                (value.trim().to_owned(), after)
            }
        };
        rest = after.trim_start().strip_prefix(']').ok_or("a `]` is missing")?;
        match key.trim() {
            "name" => name = Some(value),
            "has-text" if has_value && !value.trim().is_empty() => has_text.push(value),
            "has-text" => return Err("has-text needs a text"),
            "level" => level = Some(value.parse().map_err(|_| "a level is a number")?),
            state @ ("checked" | "disabled" | "expanded" | "pressed" | "selected") => {
                states.push((
                    state.to_owned(),
                    value.parse().map_err(|_| "a state is true or false")?,
                ));
            }
            _ => {
                return Err(
                    "a role takes name, has-text, level, checked, disabled, expanded, pressed and selected",
                );
            }
        }
    }
    let role = if role == "img" { "image" } else { role }.to_owned();
    Ok(Form::Role(RoleTarget { role, name, level, states, has_text }))
}

/// The string that `given` starts with, and what follows it.
fn quoted(given: &str) -> Option<(String, &str)> {
    let mut chars = given.chars();
    let quote = chars.next().filter(|c| matches!(c, '"' | '\''))?;
    let mut text = String::new();
    loop {
        match chars.next()? {
            c if c == quote => return Some((text, chars.as_str())),
            '\\' => text.push(match chars.next()? {
                'n' | 't' => ' ',
                c => c,
            }),
            c => text.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(given: &str) -> Form {
        Target::parse(given).unwrap().form
    }

    #[test]
    fn each_form_is_told_by_its_start() {
        assert_eq!(form("@e12"), Form::Ref(12));
        assert_eq!(form("/html/body"), Form::Path("/html/body".into()));
        assert_eq!(form("../a[0]"), Form::Path("../a[0]".into()));
        assert_eq!(form("(//a[@x='=']) [1]"), Form::Xpath("(//a[@x='=']) [1]".into()));
        assert_eq!(form("xpath=/html"), Form::Xpath("/html".into()));
        assert_eq!(form("a[role=x]"), Form::Css("a[role=x]".into()));
        assert_eq!(form("text=a=b"), Form::Text { words: "a=b".into(), exact: false });
        assert_eq!(form("text='a'"), Form::Text { words: "a".into(), exact: true });
        assert_eq!(
            form(r#"role=img[name="a ] \"b\""][checked=false]"#),
            Form::Role(RoleTarget {
                role: "image".into(),
                name: Some(r#"a ] "b""#.into()),
                level: None,
                states: vec![("checked".into(), false)],
                has_text: Vec::new()
            })
        );
    }

    #[test]
    fn a_malformed_target_is_invalid_input() {
        for given in [
            "",
            "@",
            "@x1",
            "text=",
            "text=''",
            "role=",
            "role=a[",
            "role=a[name='x]",
            "role=a[nme=x]",
            "role=a[name=x]y",
            "role=a[has-text]",
            "main >>",
            ">> a",
            "main >> role=",
        ] {
            assert_eq!(Target::parse(given).unwrap_err().code, Code::InvalidInput, "{given}");
        }
    }
}
