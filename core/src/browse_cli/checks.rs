//! What `browse` does without a word and tabhand doesn't: choosing an option that isn't there, and
//! printing a password.

use std::time::Duration;

use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result};
use tabhand_contract::Call;
use tabhand_driver::watch::secrets::MASK;

use super::{failure::quoted, program::Program, request::Request};

const OPTIONS_NAMED: usize = 20;
/// Gives what the page's password fields hold, and whether some frame is closed to it. No value
/// goes the other way, because an argv is public.
const PASSWORDS: &str = "(() => {
  const found = { values: [], closed: false };
  const search = (root) => {
    for (const it of root.querySelectorAll('*')) {
      if (it.matches('input[type=password i], input[autocomplete*=-password]')) found.values.push(it.value);
      const inner = it.shadowRoot ?? it.contentDocument;
      if (inner) search(inner);
      else found.closed ||= it.matches('iframe, frame') || it.localName.includes('-');
    }
  };
  search(document);
  return found;
})()";

async fn call(program: &Program, name: &str, args: Value, limit: Duration) -> Result<Value> {
    let mut call = Call::new(name);
    call.args = args;
    program.call(call, limit).await
}

/// Refuses a `select` of an option that isn't there. `browse` would choose the first one.
pub(super) async fn check_options(program: &Program, request: &Request) -> Result<()> {
    let selector = request.text("selector").unwrap_or_default();
    let found = call(program, "get", json!(["html", selector]), request.time_limit()).await?;
    let options = options_in(found["html"].as_str().unwrap_or_default());
    let wanted = request.param("value");
    let wanted = wanted.as_array().map_or(std::slice::from_ref(wanted), Vec::as_slice);
    let offered = |word: &&str| options.iter().flatten().any(|it| it == word.trim());
    let Some(missing) = wanted.iter().filter_map(Value::as_str).find(|word| !offered(word)) else {
        return Ok(());
    };
    let labels: Vec<_> =
        options.iter().take(OPTIONS_NAMED).map(|[label, _]| quoted(label)).collect();
    let hint = match labels.is_empty() {
        true => "Name a `<select>`.".to_owned(),
        false => format!("Its options include {}.", labels.join(", ")),
    };
    let message = format!("{} has no option {}", quoted(selector), quoted(missing));
    Err(Error::new(Code::NotFound, message).with_hint(hint))
}

/// Refuses a `select` after which nothing is selected.
pub(super) fn check_selected(request: &Request, found: &Value) -> Result<()> {
    if found["selected"].as_array().is_none_or(|selected| !selected.is_empty()) {
        return Ok(());
    }
    let selector = quoted(request.text("selector").unwrap_or_default());
    Err(Error::new(Code::NotFound, format!("browse selected nothing in {selector}"))
        .with_hint("Name a `<select>` and one of its options."))
}

/// Each option's label and value. The markup is as a browser serialises it, so tags are in lower
/// case and closed, attributes are in double quotes, and only five characters are escaped.
fn options_in(html: &str) -> Vec<[String; 2]> {
    let unescaped = |text: &str| {
        let escapes =
            [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&nbsp;", "\u{a0}"), ("&amp;", "&")];
        escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
    };
    let option = |markup: &str| {
        let mut in_quotes = false;
        let (tag, rest) = markup.split_once(|c: char| {
            in_quotes ^= c == '"';
            c == '>' && !in_quotes
        })?;
        let attribute =
            |name: &str| Some(tag.split_once(&format!(" {name}=\""))?.1.split_once('"')?.0);
        let inner = rest.split_once("</option>")?.0;
        let text: String = inner.split('<').filter_map(|part| part.rsplit('>').next()).collect();
        let text = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let label = attribute("label").filter(|label| !label.is_empty());
        Some([label, attribute("value")].map(|it| unescaped(it.unwrap_or(&text)).trim().to_owned()))
    };
    html.split("<option").skip(1).filter_map(option).collect()
}

/// Masks the `value` that `get` found, if a password field holds it.
pub(super) async fn mask_password(
    program: &Program,
    found: &mut Value,
    limit: Duration,
) -> Result<()> {
    let Some(value) = found["value"].as_str().filter(|value| !value.is_empty()) else {
        return Ok(());
    };
    let fields = call(program, "eval", json!([PASSWORDS]), limit).await?["result"].take();
    let mut secret = fields["values"].as_array().into_iter().flatten().any(|it| it == value);
    if !secret && fields["closed"] == true {
        // The snapshot reaches other sites' frames, and shows a password as one dot a character.
        let snapshot = program.call(Call::new("snapshot"), limit).await?;
        let dots = format!(": {}", "•".repeat(value.chars().count()));
        let tree = snapshot["tree"].as_str().unwrap_or_default();
        secret = !tree.contains(value) && tree.lines().any(|line| line.ends_with(&dots));
    }
    if secret {
        found["value"] = MASK.into();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_has_a_label_and_a_value() {
        let html = r#"<optgroup label="g"><option value="a>b" selected=""> R &amp;
            <b>D</b></option></optgroup><option label="L" data-value="x">long</option>"#;
        assert_eq!(options_in(html), [["R & D", "a>b"], ["L", "long"]]);
    }
}
