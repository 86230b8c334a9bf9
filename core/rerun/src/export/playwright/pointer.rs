//! Clicks, scrolls and drags in Playwright's words.

use serde_json::Value;
use tabhand_base::{Result, text::quote};

use super::{
    Test,
    actions::{key_name, text},
};
use crate::{
    export::{Part, code::list},
    plan::Step,
    signs::Kind,
};

/// Further than any box scrolls.
const ALL_THE_WAY: f64 = 1_000_000.0;

fn number(step: &Step, key: &str) -> f64 {
    step.params.get(key).and_then(Value::as_f64).unwrap_or_default()
}

fn pair(given: &str) -> Option<[f64; 2]> {
    let (x, y) = given.split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
        .filter(|it: &[f64; 2]| it.iter().all(|it| it.is_finite()))
}

impl Test<'_> {
    fn point(&self, [x, y]: [f64; 2]) -> String {
        self.language.object(&[("x", x.to_string()), ("y", y.to_string())])
    }

    pub(super) fn click(&self, part: &Part) -> Result<Vec<String>> {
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
    pub(super) fn point_at(&self, part: &Part, x: &str, y: &str) -> Result<String> {
        let Some(target) = part.targets.get(x) else {
            let point = [x, y].map(|key| number(part.step, key).to_string());
            return Ok(self.line(&format!("{}.mouse", self.page), "move", &point, &[]));
        };
        let position: Vec<_> =
            target.at.map(|at| ("position", self.point(at))).into_iter().collect();
        Ok(self.line(&self.locator(part, x)?, "hover", &[], &position))
    }

    pub(super) fn scroll(&self, part: &Part) -> Result<Vec<String>> {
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

    pub(super) fn drag(&mut self, part: &Part) -> Result<Vec<String>> {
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
