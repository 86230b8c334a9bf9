//! Filling, typing, choosing and uploading in Playwright's words.

use serde_json::Value;
use tabhand_base::{Result, text::quote};

use super::{Locators, Test, actions::text};
use crate::{
    export::{Part, code::list},
    plan::Step,
    signs::Kind,
};

fn words(step: &Step, key: &str) -> Vec<String> {
    match step.params.get(key) {
        Some(Value::Array(items)) => {
            items.iter().filter_map(|it| it.as_str().map(str::to_owned)).collect()
        }
        _ => vec![text(step, key).to_owned()],
    }
}

impl Test<'_> {
    /// The field that takes the keys, which for a frame is its document.
    fn field(&self, part: &Part) -> Result<String> {
        let locator = self.locator(part, "selector")?;
        Ok(match part.targets["selector"].role == "iframe" {
            true => self.language.call(
                &self.language.getter(&locator, "contentFrame"),
                "locator",
                &[quote("body")],
                &[],
            ),
            false => locator,
        })
    }

    pub(super) fn fill(&self, part: &Part, value: String) -> Result<Vec<String>> {
        let (step, field, keyboard) =
            (part.step, self.field(part)?, format!("{}.keyboard", self.page));
        let press = |key| self.line(&keyboard, "press", &[quote(key)], &[]);
        let target = &part.targets["selector"];
        let mut lines = match &*step.via {
            // An editor that keeps its text outside its field.
            "script" if !target.tag.starts_with("input") => {
                vec![
                    self.line(&field, "press", &[quote("ControlOrMeta+a")], &[]),
                    self.line(&keyboard, "insertText", &[value], &[]),
                ]
            }
            // A slider may take its value only from a key. Back and forth, the two leave it as filled.
            _ if target.tag == "input:range" => {
                let old = target
                    .line
                    .and_then(|it| step.before.lines.get(it)?.value.as_ref()?.parse::<f64>().ok());
                let goes_down = old
                    .zip(text(step, "value").parse::<f64>().ok())
                    .is_some_and(|(old, new)| new < old);
                let keys = if goes_down {
                    ["ArrowRight", "ArrowLeft"]
                } else {
                    ["ArrowLeft", "ArrowRight"]
                };
                [self.line(&field, "fill", &[value], &[])]
                    .into_iter()
                    .chain(keys.map(press))
                    .collect()
            }
            _ => vec![self.line(&field, "fill", &[value], &[])],
        };
        lines.extend((step.params.get("pressEnter") == Some(&true.into())).then(|| press("Enter")));
        Ok(lines)
    }

    pub(super) fn type_text(&self, part: &Part, text: String) -> Result<Vec<String>> {
        let step = part.step;
        let delay: Vec<_> = step
            .params
            .get("delay")
            .map(|it| ("delay", self.language.value(it)))
            .into_iter()
            .collect();
        let Some(target) = part.targets.get("selector") else {
            return Ok(vec![self.line(
                &format!("{}.keyboard", self.page),
                "type",
                &[text],
                &delay,
            )]);
        };
        // tabhand types after what a field holds, unless that had the focus already.
        let (field, line) =
            (self.field(part)?, target.line.and_then(|it| step.before.lines.get(it)));
        let held = line.filter(|it| it.role != "combobox").and_then(|it| it.value.as_deref());
        let now = step
            .after
            .iter()
            .flat_map(|it| &it.lines)
            .find(|it| it.reference == line.and_then(|it| it.reference.clone()));
        let is_filled = held.is_some_and(|held| {
            now.and_then(|it| it.value.as_deref()).is_none_or(|it| it.starts_with(held))
        });
        let end = if target.tag.starts_with("input") { "End" } else { "ControlOrMeta+End" };
        let to_end = is_filled.then(|| self.line(&field, "press", &[quote(end)], &[]));
        Ok(to_end
            .into_iter()
            .chain([self.line(&field, "pressSequentially", &[text], &delay)])
            .collect())
    }

    pub(super) fn select(&self, part: &Part) -> Result<Vec<String>> {
        let (control, language, wanted) =
            (self.locator(part, "selector")?, self.language, words(part.step, "value"));
        let target = &part.targets["selector"];
        let line = target.line.and_then(|it| part.step.before.lines.get(it));
        let is_custom = line.is_some_and(|it| it.is("collapsed") || it.is("expanded"));
        if target.tag == "select" || target.tag.is_empty() && !is_custom {
            return Ok(vec![match &wanted[..] {
                [one] => match one
                    .split_once('=')
                    .filter(|(by, _)| ["value", "label", "index"].contains(by))
                {
                    Some((by, option)) => {
                        let option = option
                            .parse::<usize>()
                            .ok()
                            .filter(|_| by == "index")
                            .map_or(quote(option), |it| it.to_string());
                        self.line(&control, "selectOption", &[], &[(by, option)])
                    }
                    None => self.line(&control, "selectOption", &[quote(one)], &[]),
                },
                several => self.line(
                    &control,
                    "selectOption",
                    &[list(several.iter().map(|it| quote(it)))],
                    &[],
                ),
            }]);
        }
        let frame =
            Locators { language, root: &self.page, page: &part.step.before }.frame(target.line);
        let mut lines = Vec::new();
        for option in wanted {
            // A list that is long shows an option only once it has been searched for.
            lines.push(match target.tag.starts_with("input") {
                true => self.line(&control, "pressSequentially", &[quote(&option)], &[]),
                false => self.line(&control, "click", &[], &[]),
            });
            let shown = language.call(
                &frame,
                "getByText",
                &[quote(&option)],
                &[("exact", language.flag(true))],
            );
            let shown = language.call(&shown, "filter", &[], &[("visible", language.flag(true))]);
            lines.push(self.line(&language.getter(&shown, "last"), "click", &[], &[]));
        }
        Ok(lines)
    }

    pub(super) fn upload(&mut self, part: &Part) -> Result<Vec<String>> {
        let (step, element) = (part.step, self.locator(part, "selector")?);
        let files = list(words(step, "file").iter().map(|it| quote(it)));
        let target = &part.targets["selector"];
        let is_input = ["input:file", "label"].contains(&&*target.tag)
            || target
                .line
                .and_then(|it| step.before.lines.get(it))
                .map_or(target.tag.is_empty(), |it| it.is("file"));
        if step.has_sign(|it| *it == Kind::Dropped) {
            return Ok(vec![self.line(
                &element,
                "drop",
                &[self.language.object(&[("files", files)])],
                &[],
            )]);
        }
        if is_input {
            return Ok(vec![self.line(&element, "setInputFiles", &[files], &[])]);
        }
        let chooser = self.name("chooser");
        let mut lines = self.expecting(
            &self.page,
            "filechooser",
            &chooser,
            vec![self.line(&element, "click", &[], &[])],
        );
        lines.push(self.line(&chooser, "setFiles", &[files], &[]));
        Ok(lines)
    }
}
