//! Each command in Playwright's words.

use serde_json::Value;
use tabhand_base::{Result, text::quote};

use super::{Locators, Test};
use crate::{
    export::{
        Part, UNDESCRIBED, cannot,
        code::{Named, list},
    },
    plan::Step,
    signs::Kind,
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
/// Further than any box scrolls.
const ALL_THE_WAY: f64 = 1_000_000.0;

fn key_name(given: &str) -> String {
    let known = KEYS.iter().find(|(other, _)| other.eq_ignore_ascii_case(given));
    match given.split_at_checked(1).filter(|(_, rest)| !rest.is_empty()) {
        _ if known.is_some() => known.map_or(given, |it| it.1).to_owned(),
        Some((first, rest)) => first.to_uppercase() + rest,
        None => given.to_owned(),
    }
}

fn text<'a>(step: &'a Step, key: &str) -> &'a str {
    step.params.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn number(step: &Step, key: &str) -> f64 {
    step.params.get(key).and_then(Value::as_f64).unwrap_or_default()
}

fn pair(given: &str) -> Option<[f64; 2]> {
    let (x, y) = given.split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
        .filter(|it: &[f64; 2]| it.iter().all(|it| it.is_finite()))
}

fn words(step: &Step, key: &str) -> Vec<String> {
    match step.params.get(key) {
        Some(Value::Array(items)) => {
            items.iter().filter_map(|it| it.as_str().map(str::to_owned)).collect()
        }
        _ => vec![text(step, key).to_owned()],
    }
}

impl Test<'_> {
    pub(super) fn locator(&self, part: &Part, key: &str) -> Result<String> {
        let locators =
            Locators { language: self.language, root: &self.page, page: &part.step.before };
        let locator = part.targets.get(key).and_then(|target| locators.target(target));
        locator.ok_or_else(|| cannot(part.step, UNDESCRIBED))
    }

    fn line(
        &self,
        receiver: &str,
        method: &str,
        arguments: &[String],
        options: &[Named],
    ) -> String {
        self.language.awaited(&self.language.call(receiver, method, arguments, options))
    }

    fn point(&self, [x, y]: [f64; 2]) -> String {
        self.language.object(&[("x", x.to_string()), ("y", y.to_string())])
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
            "open" => with(&page, "goto", address(step, given("url"))),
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

    fn click(&self, part: &Part) -> Result<Vec<String>> {
        let (step, mut options) = (part.step, Vec::new());
        let count = number(step, "clickCount");
        let method = if count == 2.0 { "dblclick" } else { "click" };
        options.extend((count > 2.0).then(|| ("clickCount", count.to_string())));
        options.extend(step.params.get("button").map(|it| ("button", self.language.value(it))));
        let held = text(step, "modifiers").split('+').filter(|it| !it.is_empty());
        options.extend(
            step.params
                .get("modifiers")
                .map(|_| ("modifiers", list(held.map(|it| quote(&key_name(it)))))),
        );
        let key = if step.command == "mouse click" { "x" } else { "selector" };
        let Some(target) = part.targets.get(key) else {
            let point = ["x", "y"].map(|key| number(step, key).to_string());
            return Ok(vec![self.line(&format!("{}.mouse", self.page), method, &point, &options)]);
        };
        options.extend(
            target.at.or(pair(text(step, "position"))).map(|at| ("position", self.point(at))),
        );
        Ok(vec![self.line(&self.locator(part, key)?, method, &[], &options)])
    }

    /// Moves the pointer to a step's point: in its element, if the run knows that.
    fn point_at(&self, part: &Part, x: &str, y: &str) -> Result<String> {
        let Some(target) = part.targets.get(x) else {
            let point = [x, y].map(|key| number(part.step, key).to_string());
            return Ok(self.line(&format!("{}.mouse", self.page), "move", &point, &[]));
        };
        let position: Vec<_> =
            target.at.map(|at| ("position", self.point(at))).into_iter().collect();
        Ok(self.line(&self.locator(part, x)?, "hover", &[], &position))
    }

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

    fn fill(&self, part: &Part, value: String) -> Result<Vec<String>> {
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
            // A slider may take its value only when a key or the pointer is let go.
            _ if target.tag == "input:range" => {
                let release = |event| self.line(&field, "dispatchEvent", &[quote(event)], &[]);
                vec![
                    self.line(&field, "fill", &[value], &[]),
                    release("keyup"),
                    release("pointerup"),
                ]
            }
            _ => vec![self.line(&field, "fill", &[value], &[])],
        };
        lines.extend((step.params.get("pressEnter") == Some(&true.into())).then(|| press("Enter")));
        Ok(lines)
    }

    fn type_text(&self, part: &Part, text: String) -> Result<Vec<String>> {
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
        // tabhand types after what a field holds.
        let (field, line) =
            (self.field(part)?, target.line.and_then(|it| step.before.lines.get(it)));
        let is_filled = line.is_some_and(|line| line.value.is_some() && line.role != "combobox");
        let end = if target.tag.starts_with("input") { "End" } else { "ControlOrMeta+End" };
        let to_end = is_filled.then(|| self.line(&field, "press", &[quote(end)], &[]));
        Ok(to_end
            .into_iter()
            .chain([self.line(&field, "pressSequentially", &[text], &delay)])
            .collect())
    }

    fn select(&self, part: &Part) -> Result<Vec<String>> {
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

    fn upload(&mut self, part: &Part) -> Result<Vec<String>> {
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

    fn scroll(&self, part: &Part) -> Result<Vec<String>> {
        let (step, mouse) = (part.step, format!("{}.mouse", self.page));
        let wheel =
            |x: f64, y: f64| self.line(&mouse, "wheel", &[x.to_string(), y.to_string()], &[]);
        if step.command == "mouse scroll" {
            return Ok(vec![
                self.point_at(part, "x", "y")?,
                wheel(number(step, "deltaX"), number(step, "deltaY")),
            ]);
        }
        let said = step.signs.iter().find(|sign| sign.kind == Kind::Scrolled);
        let moved = said.and_then(|it| {
            it.said.split(' ').find_map(|word| word.trim_end_matches("px").parse::<u32>().ok())
        });
        let far = moved.map_or(number(step, "by"), f64::from);
        let [x, y] = match text(step, "direction") {
            "to" => {
                return Ok(vec![self.line(
                    &self.locator(part, "selector")?,
                    "scrollIntoViewIfNeeded",
                    &[],
                    &[],
                )]);
            }
            "top" => [0.0, -ALL_THE_WAY],
            "bottom" => [0.0, ALL_THE_WAY],
            "up" => [0.0, -far],
            "left" => [-far, 0.0],
            "right" => [far, 0.0],
            _ => [0.0, far],
        };
        let over =
            part.targets.get("selector").map(|_| self.locator(part, "selector")).transpose()?;
        Ok(over
            .map(|it| self.line(&it, "hover", &[], &[]))
            .into_iter()
            .chain([wheel(x, y)])
            .collect())
    }

    fn drag(&mut self, part: &Part) -> Result<Vec<String>> {
        let (step, language, mouse) = (part.step, self.language, format!("{}.mouse", self.page));
        let steps =
            [("steps", step.params.get("steps").map_or("10".to_owned(), |it| language.value(it)))];
        let by = pair(text(step, "by"));
        if step.command == "drag" && by.is_none() {
            return Ok(vec![self.line(
                &self.locator(part, "from")?,
                "dragTo",
                &[self.locator(part, "to")?],
                &steps,
            )]);
        }
        let [down, up] = ["down", "up"].map(|method| self.line(&mouse, method, &[], &[]));
        let Some([x, y]) = by else {
            return Ok(vec![
                self.point_at(part, "fromX", "fromY")?,
                down,
                self.point_at(part, "toX", "toY")?,
                up,
            ]);
        };
        let (from, name) = (self.locator(part, "from")?, self.name("box"));
        let measuring = language.call(&from, "boundingBox", &[], &[]);
        let side = |key: &str| language.pick(format!("{name}.{key}"), format!("{name}[\"{key}\"]"));
        let end = [("x", "width", x), ("y", "height", y)]
            .map(|(at, size, by)| format!("{} + {} / 2 + {by}", side(at), side(size)));
        Ok(vec![
            self.line(&from, "hover", &[], &[]),
            language.assign(&name, &language.pick(format!("(await {measuring})!"), measuring)),
            down,
            self.line(&mouse, "move", &end, &steps),
            up,
        ])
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
