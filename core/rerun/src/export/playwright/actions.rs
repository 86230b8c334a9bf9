//! Each command in Playwright's words. Those for the pointer and for fields have files of their own.

use serde_json::Value;
use tabhand_base::{Result, text::quote};

use super::{Locators, Test};
use crate::{
    export::{Part, UNDESCRIBED, cannot, code::Named},
    plan::Step,
};

/// The names of keys that Playwright lacks.
const KEYS: [(&str, &str); 13] = [
    ("ctrl", "Control"),
    ("control", "Control"),
    ("cmd", "Meta"),
    ("command", "Meta"),
    ("option", "Alt"),
    ("esc", "Escape"),
    ("return", "Enter"),
    ("del", "Delete"),
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
    ("spacebar", "Space"),
];

pub(super) fn key_name(given: &str) -> String {
    let known = KEYS.iter().find(|(other, _)| other.eq_ignore_ascii_case(given));
    match given.split_at_checked(1).filter(|(_, rest)| !rest.is_empty()) {
        _ if known.is_some() => known.map_or(given, |it| it.1).to_owned(),
        Some((first, rest)) => first.to_uppercase() + rest,
        None => given.to_owned(),
    }
}

pub(super) fn text<'a>(step: &'a Step, key: &str) -> &'a str {
    step.params.get(key).and_then(Value::as_str).unwrap_or_default()
}

impl Test<'_> {
    pub(super) fn locator(&self, part: &Part, key: &str) -> Result<String> {
        let locators =
            Locators { language: self.language, root: &self.page, page: &part.step.before };
        let locator = part.targets.get(key).and_then(|target| locators.target(target));
        locator.ok_or_else(|| cannot(part.step, UNDESCRIBED))
    }

    pub(super) fn line(
        &self,
        receiver: &str,
        method: &str,
        arguments: &[String],
        options: &[Named],
    ) -> String {
        self.language.awaited(&self.language.call(receiver, method, arguments, options))
    }

    pub(super) fn action(&mut self, part: &Part) -> Result<Vec<String>> {
        let (step, page, language) = (part.step, self.page.clone(), self.language);
        let given =
            |key| language.parameter(step, key, step.params.get(key).unwrap_or(&Value::Null));
        let plain = |receiver: &str, method| Ok(vec![self.line(receiver, method, &[], &[])]);
        let with = |receiver: &str, method, argument| {
            Ok(vec![self.line(receiver, method, &[argument], &[])])
        };
        let tab = step.tab().and_then(|it| self.tabs.get(self.plan.own_tab(it))).cloned();
        match &*step.command {
            "open" => {
                // An application may look ready while the scripts that make it work are on their way.
                let until = (step.is_settled && step.loads_scripts)
                    .then(|| ("waitUntil", quote("networkidle")));
                Ok(vec![self.line(&page, "goto", &[address(step, given("url"))], until.as_slice())])
            }
            "back" => plain(&page, "goBack"),
            "forward" => plain(&page, "goForward"),
            "reload" => plain(&page, "reload"),
            "tab new" => {
                let (tab, opening) =
                    (self.name("tab"), language.call(&self.context(), "newPage", &[], &[]));
                let mut lines = vec![
                    language.assign(&tab, &language.pick(format!("await {opening}"), opening)),
                ];
                lines.extend(
                    step.params
                        .get("url")
                        .map(|_| self.line(&tab, "goto", &[address(step, given("url"))], &[])),
                );
                self.tabs.push(tab);
                Ok(lines)
            }
            "tab switch" => {
                self.page =
                    tab.ok_or_else(|| cannot(step, "the run doesn't show which tab it means"))?;
                Ok(vec![self.line(&self.page, "bringToFront", &[], &[])])
            }
            "tab close" => plain(&tab.unwrap_or(page), "close"),
            "viewport" => with(
                &page,
                "setViewportSize",
                language.object(&[("width", given("width")), ("height", given("height"))]),
            ),
            // A script may use `await` and `return`, which only a function's body can.
            "eval"
                if ["return ", "await "].iter().any(|it| text(step, "expression").contains(it)) =>
            {
                with(
                    &page,
                    "evaluate",
                    quote(&format!("(async () => {{ {}\n}})()", text(step, "expression"))),
                )
            }
            "eval" => with(&page, "evaluate", given("expression")),
            "state load" => with(&self.context(), "setStorageState", given("path")),
            "click" | "tap" | "mouse click" => self.click(part),
            "hover" | "focus" | "check" | "uncheck" => {
                plain(&self.locator(part, "selector")?, &step.command)
            }
            "mouse hover" => Ok(vec![self.point_at(part, "x", "y")?]),
            "fill" => self.fill(part, given("value")),
            "type" => self.type_text(part, given("text")),
            "press" => {
                let keyboard = || Ok(format!("{page}.keyboard"));
                let receiver = if step.params.contains_key("selector") {
                    self.locator(part, "selector")
                } else {
                    keyboard()
                };
                with(
                    &receiver?,
                    "press",
                    quote(
                        &text(step, "key").split('+').map(key_name).collect::<Vec<_>>().join("+"),
                    ),
                )
            }
            "select" => self.select(part),
            "upload" => self.upload(part),
            "scroll" | "mouse scroll" => self.scroll(part),
            "drag" | "mouse drag" => self.drag(part),
            _ => Err(cannot(step, "Playwright has no such step")),
        }
    }
}

/// `spelt` is the step's address as code. tabhand adds a scheme that is left out; Playwright doesn't.
fn address(step: &Step, spelt: String) -> String {
    let given = text(step, "url");
    let reached = step.after.as_deref().map_or("", |page| &page.url);
    let has_scheme =
        given.contains("://") || ["data:", "about:"].iter().any(|it| given.starts_with(it));
    match reached.split_once("://").filter(|_| !has_scheme) {
        Some(("file", _)) => quote(reached),
        Some((scheme, _)) if spelt.starts_with('"') => format!("\"{scheme}://{}", &spelt[1..]),
        _ => spelt,
    }
}
