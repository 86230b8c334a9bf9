//! Playwright's locators for recorded elements.

use tabhand_base::text::quote;
use tabhand_snapshot::role;

use crate::{
    Outline,
    export::{
        claims::Shown,
        code::{Language, Named, escaped, loose},
    },
    outline::{Line, folded},
    target::{By, Place, Target, Way, attribute_selector},
    variation::lasting,
};

/// The roles besides controls that take their name from their text, for Playwright as in a snapshot.
const NAMED_BY_TEXT: [&str; 6] =
    ["heading", "cell", "gridcell", "columnheader", "rowheader", "tooltip"];

pub(super) struct Locators<'a> {
    pub language: Language,
    /// The variable of the tab.
    pub root: &'a str,
    pub page: &'a Outline,
}

impl Locators<'_> {
    fn call(&self, receiver: &str, method: &str, argument: String, options: &[Named]) -> String {
        self.language.call(receiver, method, &[argument], options)
    }

    fn exact(&self) -> Named<'static> {
        ("exact", self.language.flag(true))
    }

    fn visible(&self, locator: &str) -> String {
        self.language.call(locator, "filter", &[], &[("visible", self.language.flag(true))])
    }

    fn nth(&self, locator: &str, index: usize) -> String {
        self.call(locator, "nth", index.to_string(), &[])
    }

    /// The frame that a line is in.
    pub fn frame(&self, line: Option<usize>) -> String {
        let Some(frame) = line.and_then(|line| self.frame_around(line)) else {
            return self.root.to_owned();
        };
        self.language.getter(&self.frame_element(frame), "contentFrame")
    }

    fn frame_element(&self, frame: usize) -> String {
        let (outer, name) = (self.frame(Some(frame)), &self.page.lines[frame].name);
        let frames = (0..self.page.lines.len()).filter(|at| self.page.lines[*at].role == "iframe");
        let peers: Vec<_> =
            frames.filter(|at| self.frame_around(*at) == self.frame_around(frame)).collect();
        let is_single = peers.iter().filter(|at| self.page.lines[**at].name == *name).count() == 1;
        if !name.is_empty() && is_single {
            let [title, label] = ["title", "aria-label"].map(|it| attribute_selector(it, name));
            return self.call(
                &outer,
                "locator",
                quote(&format!("iframe{title}, iframe{label}")),
                &[],
            );
        }
        let all = self.call(&outer, "locator", quote("iframe:visible"), &[]);
        if peers.len() == 1 {
            all
        } else {
            self.nth(&all, peers.iter().filter(|at| **at < frame).count())
        }
    }

    /// The frame element around a line.
    fn frame_around(&self, line: usize) -> Option<usize> {
        self.page.ancestry(line).skip(1).find(|at| self.page.lines[*at].role == "iframe")
    }

    /// Playwright takes a text for any part of a name, in any case. This asks for more only where
    /// another of the lines that `is_rival` picks would match too.
    fn words(
        &self,
        text: &str,
        is_rival: impl Fn(&Line) -> bool,
    ) -> (String, Option<Named<'static>>) {
        if let Some(pattern) = loose(text, false) {
            return (self.language.pattern(&pattern), None);
        }
        let own = folded(text);
        let holds_it =
            |line: &&Line| folded(&line.name) != own && folded(&line.name).contains(&own);
        match self.page.lines.iter().filter(holds_it).any(is_rival) {
            false => (quote(text), None),
            // A snapshot has a text as it is drawn, which a style may have put in capitals.
            true if text == text.to_uppercase() && text != text.to_lowercase() => {
                (self.language.pattern(&format!(r"^\s*{}\s*$", escaped(text))), None)
            }
            true => (quote(text), Some(self.exact())),
        }
    }

    fn by_role(&self, scope: &str, role: &str, name: &str, is_unspoken: bool) -> String {
        let mut options = Vec::new();
        if !name.is_empty() {
            let (name, exact) = self.words(name, |line| line.role == role);
            options.extend([("name", name)].into_iter().chain(exact));
        }
        options.extend(is_unspoken.then(|| ("includeHidden", self.language.flag(true))));
        self.call(scope, "getByRole", quote(if role == "image" { "img" } else { role }), &options)
    }

    fn by_text(&self, scope: &str, text: &str) -> String {
        let (text, exact) = self.words(text, |_| true);
        self.call(scope, "getByText", text, exact.as_slice())
    }

    /// The visible elements that show a text.
    pub fn shown(&self, shown: &Shown) -> String {
        let frame = self.frame(Some(shown.line));
        if let Some(role) = &shown.role {
            return self.by_role(&frame, role, &shown.text, false);
        }
        let text = &shown.text;
        let (text, exact) = match loose(text, shown.has_new_ids) {
            Some(pattern) => (self.language.pattern(&pattern), None),
            None if shown.is_whole
                && *text == text.to_uppercase()
                && *text != text.to_lowercase() =>
            {
                (self.language.pattern(&format!(r"^\s*{}\s*$", escaped(text))), None)
            }
            None => (quote(text), shown.is_whole.then(|| self.exact())),
        };
        let by = |method| self.call(&frame, method, text.clone(), exact.as_slice());
        self.visible(&match shown.labelled_role() {
            Some(_) => {
                self.call(&by("getByText"), self.language.pick("or", "or_"), by("getByLabel"), &[])
            }
            None => by("getByText"),
        })
    }

    /// Whether Playwright finds the element by the role and name that a snapshot gives it.
    fn has_same_name(&self, target: &Target) -> bool {
        let line = target.line.and_then(|line| self.page.lines.get(line));
        let is_label =
            target.line.is_some_and(|line| !self.page.is_leaf(line)) && target.role != "generic";
        let is_bare = target.name.is_empty() && !["generic", "text"].contains(&&*target.role);
        let is_known = role::is_widget(&target.role) || NAMED_BY_TEXT.contains(&&*target.role);
        target.role.starts_with(char::is_lowercase)
            && target.role != "iframe"
            && !line.is_some_and(|line| line.is("file"))
            && (is_known || is_label || target.role == "image" || is_bare)
    }

    /// Whether the target's role alone would also find something that has a name.
    fn has_named_peer(&self, target: &Target) -> bool {
        self.page.lines.iter().any(|line| line.role == target.role && !line.name.is_empty())
    }

    pub fn target(&self, target: &Target) -> Option<String> {
        if let Some(frame) = target.line.filter(|_| target.role == "iframe") {
            return Some(self.frame_element(frame));
        }
        let by_role = self.has_same_name(target);
        // A role that is worked out from a name that Playwright shares comes first.
        let rank = |way: &Way| match way.by {
            // Tools differ on when a placeholder is the name.
            By::Attribute { ref attribute, .. } if attribute == "placeholder" => -1,
            By::Role { .. } | By::Wording { .. } if by_role && !target.name.is_empty() => 0,
            By::TestId { .. } => 1,
            By::Role { .. } if by_role => {
                if self.has_named_peer(target) {
                    6
                } else {
                    3
                }
            }
            By::Role { .. } | By::Label { .. }
                if role::is_field(&target.role) || target.tag == "input:file" =>
            {
                2
            }
            By::Text { .. } => 2,
            By::Attribute { .. } => 4,
            By::Selector { .. } => 5,
            By::Role { .. } | By::Wording { .. }
                if target.line.is_some_and(|it| self.page.is_leaf(it)) =>
            {
                6
            }
            _ => 7,
        };
        let mut ways: Vec<_> = target.ways.iter().filter(|way| !way.is_tie_break).collect();
        ways.sort_by_key(|way| rank(way));
        let locator = ways.into_iter().find_map(|way| self.way(target, way, by_role))?;
        match target.rest.trim_start().strip_prefix(">>") {
            Some(rest) => self.selector(&locator, rest),
            None => target.rest.is_empty().then_some(locator),
        }
    }

    fn way(&self, target: &Target, way: &Way, by_role: bool) -> Option<String> {
        let frame = self.frame(target.line);
        // A box with no role is reached through its words.
        if let Some(Place::Row { role, holds, .. }) = way.within.first()
            && role == "generic"
        {
            return holds
                .first()
                .filter(|_| holds.len() == 1)
                .map(|it| self.visible(&self.by_text(&frame, it)));
        }
        // A name is spelt out whole where nothing suggests that Playwright has it otherwise.
        let is_plain = !target.is_restyled && !target.tag.is_empty();
        let is_literal = role::is_widget(&target.role)
            && !target.name.is_empty()
            && !target.is_unspoken
            && (is_plain || lasting(&target.name).is_some());
        let inner = |scope: &str| match &way.by {
            By::Role { role, name }
            | By::Wording { role, name }
            | By::Position { role, name, .. } => {
                match (by_role, role::is_field(role) || target.tag == "input:file") {
                    (true, _) if name.is_empty() && self.has_named_peer(target) => Some(self.call(
                        scope,
                        "getByRole",
                        quote(role),
                        &[("name", self.language.pattern(r"^\W*$"))],
                    )),
                    (true, _) if target.has_new_id => {
                        let name = self.language.pattern(&loose(name, true)?);
                        Some(self.call(scope, "getByRole", quote(role), &[("name", name)]))
                    }
                    (true, _) if matches!(way.by, By::Role { .. }) && is_literal => {
                        let exact = is_plain.then(|| self.exact());
                        let options: Vec<_> =
                            [("name", quote(name))].into_iter().chain(exact).collect();
                        Some(self.call(scope, "getByRole", quote(role), &options))
                    }
                    (true, _) => Some(self.by_role(scope, role, name, target.is_unspoken)),
                    _ if name.is_empty() => None,
                    (_, true) => Some(self.call(scope, "getByLabel", quote(name), &[])),
                    (_, false) => Some(self.visible(&self.by_text(scope, name))),
                }
            }
            By::Label { name } => Some(self.call(scope, "getByLabel", quote(name), &[])),
            By::Text { text } => Some(self.visible(&self.by_text(scope, text))),
            By::TestId { attribute, value } if attribute == "data-testid" => {
                Some(self.call(scope, "getByTestId", quote(value), &[]))
            }
            By::Attribute { attribute, value } if attribute == "placeholder" => {
                let hinted = self.call(&frame, "getByPlaceholder", quote(value), &[self.exact()]);
                let fields = self.by_role(scope, &target.role, "", target.is_unspoken);
                Some(self.call(&fields, self.language.pick("and", "and_"), hinted, &[]))
                    .filter(|_| by_role)
            }
            By::TestId { attribute, value } | By::Attribute { attribute, value } => {
                Some(self.call(scope, "locator", quote(&attribute_selector(attribute, value)), &[]))
            }
            By::Selector { selector } => self.selector(self.root, selector),
            By::Hint { .. } => None,
        };
        let (mut scope, own) = (frame.clone(), inner(&frame)?);
        // Sections lie around rows.
        for place in way.within.iter().rev() {
            scope = self.place(&scope, &frame, place, &own, target)?;
        }
        let is_itself = way
            .within
            .first()
            .is_some_and(|it| matches!(it, Place::Row { role, .. } if *role == target.role));
        let locator = if is_itself { scope } else { inner(&scope)? };
        Some(if let By::Position { index, .. } = way.by {
            self.nth(&locator, index)
        } else {
            locator
        })
    }

    /// `own` finds the target and its equals anywhere in their `frame`.
    fn place(
        &self,
        scope: &str,
        frame: &str,
        place: &Place,
        own: &str,
        target: &Target,
    ) -> Option<String> {
        let filter =
            |locator: &str, key, value| self.language.call(locator, "filter", &[], &[(key, value)]);
        let holding = |locator: String, text: &String| {
            let named =
                || (0..self.page.lines.len()).filter(|at| self.page.lines[*at].name == *text);
            if let Some(label) =
                named().next().filter(|_| !named().any(|at| self.page.is_wording(at)))
            {
                return filter(
                    &locator,
                    "has",
                    self.by_role(frame, &self.page.lines[label].role, text, false),
                );
            }
            // Only a text that is all of an element can be asked for exactly.
            let is_whole =
                named().all(|at| self.page.lines[at].role != "text" && self.page.is_leaf(at));
            let is_exact = is_whole && named().next().is_some() && *text != text.to_uppercase();
            let words = if lasting(text).is_some() {
                (quote(text), None)
            } else {
                self.words(text, |_| true)
            };
            match (self.page.field_holding(text), words) {
                (Some(_), _) => {
                    let call =
                        format!("{}({locator}, {})", self.language.name("withValue"), quote(text));
                    self.language.pick(format!("(await {call})"), call)
                }
                (None, _) if is_exact => filter(
                    &locator,
                    "has",
                    self.call(frame, "getByText", quote(text), &[self.exact()]),
                ),
                (None, (words, None)) if !words.contains('^') => filter(&locator, "hasText", words),
                (None, _) => filter(&locator, "has", self.by_text(frame, text)),
            }
        };
        let in_box = |texts: &[String]| {
            let boxes =
                filter(&self.call(scope, "locator", quote("*"), &[]), "has", own.to_owned());
            self.language.getter(&texts.iter().fold(boxes, holding), "last")
        };
        let is_namesake = |line: &&Line| {
            line.role == target.role && folded(&line.name).contains(&folded(&target.name))
        };
        let is_alone = self.page.lines.iter().filter(is_namesake).count() < 2;
        Some(match place {
            Place::Row { role, holds, also } => holds
                .iter()
                .chain(also.first().filter(|_| holds.len() == 1))
                .fold(self.by_role(scope, role, "", false), holding),
            Place::Box { holds, .. } => in_box(holds),
            Place::Under { .. } if is_alone => scope.to_owned(),
            Place::Beside { text, .. } | Place::Under { text } => {
                in_box(std::slice::from_ref(text))
            }
            // A banner may bring a button or a link of the same name.
            Place::Section { role, .. }
                if role == "main" && ["button", "link"].contains(&&*target.role) =>
            {
                self.by_role(scope, role, "", false)
            }
            // Playwright also sees the page behind a dialog.
            Place::Section { role, .. }
                if role == "iframe" || is_alone && !role.ends_with("dialog") =>
            {
                scope.to_owned()
            }
            Place::Section { role, name } if role == "form" && name.is_empty() => {
                self.call(scope, "locator", quote("form"), &[])
            }
            Place::Section { role, name } => self.by_role(scope, role, name, false),
            Place::Without { .. } | Place::With { .. } => return None,
        })
    }

    /// Playwright reads CSS, XPath, `text=`, `role=` and `>>` as tabhand does, but has no paths.
    fn selector(&self, scope: &str, selector: &str) -> Option<String> {
        let is_path = |step: &str| {
            ["/", "./", "../"].iter().any(|it| step.trim().starts_with(it))
                && !step.trim().starts_with("//")
        };
        if selector.split(">>").any(is_path) {
            return None;
        }
        // Its `role=` has no `has-text`, which is a filter on the step before.
        let selector = selector.split(" >> ").map(|step| match step.split_once("[has-text=") {
            Some((role, text)) if role.trim().starts_with("role=") => {
                format!("{role} >> internal:has-text={}i", text.trim_end().trim_end_matches(']'))
            }
            _ => step.to_owned(),
        });
        Some(self.call(
            scope,
            "locator",
            quote(selector.collect::<Vec<_>>().join(" >> ").trim()),
            &[],
        ))
    }
}
