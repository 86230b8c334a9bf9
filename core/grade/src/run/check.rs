//! A task's checks, as they are written.

use serde_json::Value;
use tabhand_base::{
    Result,
    text::{self, nearest},
};

use super::{
    data::{data, plain_or_null},
    json::Loose,
    task_values::{either, invalid, list, text_at, within},
};

data! {
    /// One thing that must hold when a run ends. It has one key, or `field` and `equals`.
    #[schemars(rename = "TaskCheck")]
    struct Check {
        ;
        /// The final address contains this.
        url_contains?: String,
        /// The final page shows this.
        text_present?: String,
        /// The final page doesn't show this.
        text_absent?: String,
        /// The name of a field on the final page.
        field?: String,
        /// The value of that field.
        equals?: String,
        /// Whether that value was given as a number with a fraction, which `18.50` and `18.5` both spell.
        numeric?: bool,
        /// This expression is true in the final page.
        script?: String,
        /// A page sent such a request.
        request?: RequestCheck,
        /// The agent's answer is this.
        answer?: AnswerCheck,
    }

    /// A request that must have been sent, or must not.
    struct RequestCheck {
        ;
        /// Its HTTP method.
        method?: String,
        /// Its address, in which `*` matches anything.
        url?: String,
        /// Its body contains this.
        body_contains?: String,
        /// Its HTTP status.
        status?: u16,
        /// Whether there must be no such request.
        absent?: bool,
    }

    /// What an answer must be. It has one key, or `number` and `tolerance`.
    struct AnswerCheck {
        ;
        /// It is this.
        equals?: String,
        /// It is one of these.
        one_of?: Vec<String>,
        /// It is a list of these, in any order.
        all_of?: Vec<String>,
        /// It gives this number.
        #[serde(serialize_with = "plain_or_null")]
        number?: f64,
        /// How far from that number it may be (default 0).
        #[serde(serialize_with = "plain_or_null")]
        tolerance?: f64,
    }
}

const KINDS: [&str; 7] =
    ["urlContains", "textPresent", "textAbsent", "field", "script", "request", "answer"];
const ANSWER_KEYS: [&str; 5] = ["equals", "oneOf", "allOf", "number", "tolerance"];

/// Whether `key` is `ours`, or the same in snake_case.
fn spells(key: &str, ours: &str) -> bool {
    key == ours || (key.contains('_') && key.replace('_', "") == ours.to_lowercase())
}

/// Refuses anything but an object whose keys are all `known`. `kind` is what such a key is called.
fn check_object(value: &Value, kind: &str, known: &[&str]) -> Result<()> {
    let keys = value.as_object().ok_or_else(|| invalid("a check must be a JSON object"))?;
    let Some(key) = keys.keys().find(|key| !known.iter().any(|ours| spells(key, ours))) else {
        return Ok(());
    };
    let advice = nearest(key, known.iter().copied()).map_or(known.join(", "), str::to_owned);
    Err(invalid(format!("there is no {kind} {}: use {advice}", text::quote(&text::clip(key, 60)))))
}

/// The value under `key` as `read` gives it, if there is one.
fn nested<T>(check: &Value, key: &str, read: fn(&Value) -> Result<T>) -> Result<Option<T>> {
    let given = Some(&check[key]).filter(|it| !it.is_null());
    given.map(|it| read(it).map_err(|error| within(key, error))).transpose()
}

/// A number, which a spreadsheet may have turned into text.
fn number_at(object: &Value, key: &str) -> Result<Option<f64>> {
    let read = |text: String| text.parse().ok().filter(|it: &f64| it.is_finite());
    let wrong = || invalid(format!("`{key}` must be a number"));
    text_at(object, &[key])?.map(|text| read(text).ok_or_else(wrong)).transpose()
}

impl Check {
    pub(super) fn from_json(check: &Value) -> Result<Self> {
        check_object(check, "check", &[&KINDS[..], &["equals", "numeric"]].concat())?;
        let blank = check["equals"].is_string().then(String::new);
        let read = Self {
            url_contains: text_at(check, &["urlContains", "url_contains"])?,
            text_present: text_at(check, &["textPresent", "text_present"])?,
            text_absent: text_at(check, &["textAbsent", "text_absent"])?,
            field: text_at(check, &["field"])?,
            equals: text_at(check, &["equals"])?.or(blank),
            numeric: (check["equals"].is_f64() || check["numeric"] == true).then_some(true),
            script: text_at(check, &["script"])?,
            request: nested(check, "request", RequestCheck::from_json)?,
            answer: nested(check, "answer", AnswerCheck::from_json)?,
        };
        if read.field.is_some() != read.equals.is_some() {
            return Err(invalid("`field` and `equals` go together"));
        }
        let texts =
            [&read.url_contains, &read.text_present, &read.text_absent, &read.field, &read.script];
        let others = usize::from(read.request.is_some()) + usize::from(read.answer.is_some());
        if texts.into_iter().flatten().count() + others != 1 {
            return Err(invalid(format!(
                "a check needs exactly one of {}, not blank",
                KINDS.join(", ")
            )));
        }
        Ok(read)
    }

    /// A key of `task` that is a check outside `checks`. Data sets have an `answer`, a `request` or
    /// a `field` of their own, so those count only in a check's shape.
    pub(super) fn stray_key(task: &Value) -> Option<&str> {
        let is_check = |(key, value): &(&String, &Value)| match key.as_str() {
            _ if value.is_null() => false,
            "answer" => value.as_object().is_some_and(|keys| {
                keys.keys().any(|key| ANSWER_KEYS.iter().any(|ours| spells(key, ours)))
            }),
            "request" => value.is_object(),
            "field" => task.get("equals").is_some(),
            key => KINDS.iter().any(|ours| spells(key, ours)),
        };
        task.as_object()?.iter().find(is_check).map(|(key, _)| key.as_str())
    }
}

impl RequestCheck {
    fn from_json(given: &Value) -> Result<Self> {
        check_object(given, "key", &["method", "url", "bodyContains", "status", "absent"])?;
        let status = number_at(given, "status")?;
        if status.is_some_and(|it| it.fract() != 0.0 || !(100.0..600.0).contains(&it)) {
            return Err(invalid("`status` must be from 100 to 599"));
        }
        if !(given["absent"].is_null() || given["absent"].is_boolean()) {
            return Err(invalid("`absent` must be true or false"));
        }
        let read = Self {
            method: text_at(given, &["method"])?,
            url: text_at(given, &["url"])?,
            body_contains: text_at(given, &["bodyContains", "body_contains"])?,
            status: status.map(|it| it as u16),
            absent: given["absent"].as_bool(),
        };
        match (&read.method, &read.url, &read.body_contains) {
            (None, None, None) => Err(invalid("give a `method`, a `url` or `bodyContains`")),
            _ => Ok(read),
        }
    }
}

impl AnswerCheck {
    fn from_json(given: &Value) -> Result<Self> {
        check_object(given, "key", &ANSWER_KEYS)?;
        let item = |item: &Value| {
            let text = item.filled().or(item.as_bool().map(|flag| flag.to_string()));
            text.ok_or_else(|| invalid("it must be text or a number, not blank"))
        };
        let items = |keys: &[&str]| {
            let items = Some(either(given, keys)).filter(|it| !it.is_null());
            match items.map(|items| list(keys[0], items, item)).transpose()? {
                Some(items) if items.is_empty() => Err(invalid(format!("`{}` is empty", keys[0]))),
                items => Ok(items),
            }
        };
        let read = Self {
            equals: text_at(given, &["equals"])?,
            one_of: items(&["oneOf", "one_of"])?,
            all_of: items(&["allOf", "all_of"])?,
            number: number_at(given, "number")?,
            tolerance: number_at(given, "tolerance")?,
        };
        let kinds = [
            read.equals.is_some(),
            read.one_of.is_some(),
            read.all_of.is_some(),
            read.number.is_some(),
        ];
        if kinds.into_iter().filter(|is_given| *is_given).count() != 1 {
            return Err(invalid("give exactly one of equals, oneOf, allOf and number, not blank"));
        }
        if read.tolerance.is_some_and(|it| it < 0.0 || read.number.is_none()) {
            return Err(invalid("`tolerance` goes with `number`, and is not negative"));
        }
        Ok(read)
    }
}
