//! A test for Playwright's own runner, or for pytest.

mod actions;
mod fields;
mod file;
mod locators;
mod pointer;

use tabhand_base::{Result, text::quote};

use self::locators::Locators;
use super::{
    Part, Program, USUAL_PATIENCE,
    claims::Claim,
    code::{Language, escaped, list, loose},
};
use crate::{
    Outline,
    plan::{Plan, Step},
    signs::{Kind, stem},
    variation::{has_digit, tokens},
};

/// The test's body as it is written, and the tabs that it has.
struct Test<'a> {
    language: Language,
    plan: &'a Plan,
    /// The variable of each of the run's open tabs, and of the current one.
    tabs: Vec<String>,
    page: String,
    /// How many variables have been named.
    names: usize,
}

pub(super) fn write(program: &Program, language: Language) -> Result<String> {
    let (tabs, page) = (vec!["page".to_owned()], "page".to_owned());
    let mut test = Test { language, plan: program.plan, tabs, page, names: 0 };
    let mut lines: Vec<_> =
        program.variables().into_iter().flat_map(|it| language.variable(it)).collect();
    // Its runner gives a whole test 30 s.
    let took: f64 = program.plan.steps.iter().map(|it| (it.took + it.waited).as_secs_f64()).sum();
    let limit = (4.0 * took / 30.0).ceil().max(program.parts.len() as f64 / 10.0).ceil() * 30.0;
    lines.extend(
        (language == Language::JavaScript && limit > 30.0)
            .then(|| format!("test.setTimeout({limit}_000);")),
    );
    // Playwright answers a dialog while the action that opened it is still under way.
    let mut chunks = program.parts.chunk_by(|_, next| next.step.answers_dialog()).peekable();
    while let Some(parts) = chunks.next() {
        let next = chunks.peek().map(|it| it[0].step);
        let keys = next.filter(|it| {
            ["press", "type"].contains(&&*it.command) && !it.params.contains_key("selector")
        });
        lines.extend((!lines.is_empty()).then(String::new));
        lines.extend(parts[0].warning(language.pick("//", "#")));
        lines.extend(test.action_with_answers(parts)?);
        lines.extend(keys.and_then(|keys| test.await_dialog(parts[parts.len() - 1].step, keys)));
    }
    Ok(file::around(&lines, program.title, language))
}

impl Test<'_> {
    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn context(&self) -> String {
        self.language.getter("page", "context")
    }

    /// An action, the answers to the dialogs that it opened, and the assertions.
    fn action_with_answers(&mut self, parts: &[Part]) -> Result<Vec<String>> {
        let (language, first, answers) = (self.language, &parts[0], &parts[1..]);
        let signs = || parts.iter().flat_map(|part| &part.step.signs).map(|sign| &sign.kind);
        let acting = self.page.clone();
        let mut lines = self.action(first)?;
        let mut after = Vec::new();
        for kind in signs() {
            match kind {
                Kind::TabOpened(_) => {
                    let tab = self.name("tab");
                    lines = self.expecting(&self.context(), "page", &tab, lines);
                    self.tabs.push(tab);
                }
                Kind::Download { name, .. } => {
                    let download = self.name("download");
                    lines = self.expecting(&acting, "download", &download, lines);
                    after.push(self.matches(
                        &language.getter(&download, "suggestedFilename"),
                        &file_pattern(name),
                    ));
                }
                Kind::Sent(request) if parts.iter().all(|part| part.claims.is_empty()) => {
                    let response = self.name("response");
                    lines = self.expecting_answer(&acting, request, &response, lines);
                    let ok = language.getter(&response, "ok");
                    after.push(
                        language.pick(format!("expect({ok}).toBe(true);"), format!("assert {ok}")),
                    );
                }
                Kind::TabClosed(index) if self.plan.own_tab(*index) < self.tabs.len() => {
                    self.tabs.remove(self.plan.own_tab(*index));
                }
                Kind::NowOnTab(index) => {
                    self.page =
                        self.tabs.get(self.plan.own_tab(*index)).unwrap_or(&self.page).clone();
                }
                _ => {}
            }
        }
        lines.append(&mut after);
        let last = parts.last().unwrap_or(first);
        for claim in &last.claims {
            lines.push(language.awaited(&self.assertion(last, claim)?));
        }
        if !answers.is_empty() {
            let messages = signs().filter_map(|kind| match kind {
                Kind::Dialog { message, .. } => Some(&**message),
                _ => None,
            });
            self.add_answers(&acting, answers, messages.collect(), &mut lines);
        }
        Ok(lines)
    }

    /// A key goes nowhere until a dialog that `opener` brought has slid in and taken the focus.
    fn await_dialog(&self, opener: &Step, keys: &Step) -> Option<String> {
        let dialogs = |page: &Outline| page.lines.iter().filter(|it| it.is_dialog()).count();
        if dialogs(opener.after.as_deref()?) <= dialogs(&opener.before) {
            return None;
        }
        let language = self.language;
        let frame =
            Locators { language, root: &self.page, page: &keys.before }.frame(keys.focused_dialog);
        let last = |state: &str| {
            let selector = quote(&format!("dialog:{state}, [role$=dialog]:{state}"));
            language.getter(&language.call(&frame, "locator", &[selector], &[]), "last")
        };
        Some(match keys.focused_dialog {
            Some(_) => {
                self.line(&format!("expect({})", last("focus-within")), "toBeAttached", &[], &[])
            }
            None => self.line(&last("visible"), "hover", &[], &[("trial", language.flag(true))]),
        })
    }

    fn add_answers(
        &mut self,
        page: &str,
        answers: &[Part],
        messages: Vec<&str>,
        lines: &mut Vec<String>,
    ) {
        let (language, dialogs) = (self.language, self.name("dialogs"));
        let reply = |part: &Part| match part.step.params.get("text") {
            Some(text) => language.parameter(part.step, "text", text),
            None => language.flag(part.step.command == "dialog accept"),
        };
        let replies = answers.iter().map(reply).collect::<Vec<_>>().join(", ");
        lines.insert(0, language.assign(&dialogs, &format!("answer({page}, {replies})")));
        let is_fixed =
            messages.len() == answers.len() && messages.iter().all(|it| loose(it, true).is_none());
        let (all, count) = (list(messages.into_iter().map(quote)), answers.len());
        lines.push(match (language, is_fixed) {
            (Language::JavaScript, true) => {
                format!("await expect.poll(() => {dialogs}).toEqual({all});")
            }
            (Language::JavaScript, false) => {
                format!("await expect.poll(() => {dialogs}).toHaveLength({count});")
            }
            (Language::Python, true) => format!("assert {dialogs} == {all}"),
            (Language::Python, false) => format!("assert len({dialogs}) == {count}"),
        });
    }

    /// `lines` between the start of a wait for `event` and its end, after which `name` has its value.
    fn expecting(&self, source: &str, event: &str, name: &str, lines: Vec<String>) -> Vec<String> {
        let python = if event == "filechooser" { "file_chooser" } else { event };
        let wait = self.language.pick(
            format!("{source}.waitForEvent(\"{event}\")"),
            format!("{source}.expect_{python}()"),
        );
        self.around(&wait, name, lines)
    }

    fn expecting_answer(
        &self,
        page: &str,
        request: &str,
        name: &str,
        lines: Vec<String>,
    ) -> Vec<String> {
        let (method, address) = request.split_once(' ').unwrap_or_default();
        let (method, words) =
            (quote(method), stem(address).split(' ').map(escaped).collect::<Vec<_>>().join(".*"));
        let pattern = self.language.pattern(if words.is_empty() { "." } else { &words });
        let wait = self.language.pick(
            format!("{page}.waitForResponse((it) => it.request().method() === {method} && {pattern}.test(it.url()))"),
            format!("{page}.expect_response(lambda it: it.request.method == {method} and bool({pattern}.search(it.url)))"),
        );
        self.around(&wait, name, lines)
    }

    fn around(&self, wait: &str, name: &str, lines: Vec<String>) -> Vec<String> {
        let (first, indent, last) = self.language.pick(
            (
                format!("const {name}Wait = {wait};"),
                "",
                format!("const {name} = await {name}Wait;"),
            ),
            (format!("with {wait} as {name}_wait:"), "    ", format!("{name} = {name}_wait.value")),
        );
        let inner = lines.into_iter().map(|line| format!("{indent}{line}"));
        [first].into_iter().chain(inner).chain([last]).collect()
    }

    fn matches(&self, text: &str, source: &str) -> String {
        let pattern = self.language.pattern(source);
        self.language.pick(
            format!("expect({text}).toMatch({pattern});"),
            format!("assert {pattern}.search({text})"),
        )
    }

    fn assertion<'a>(&'a self, part: &Part, claim: &'a Claim) -> Result<String> {
        let (language, step) = (self.language, part.step);
        let on = |page: &'a Outline| Locators { language, root: &self.page, page };
        let patience = Some(part.patience()).filter(|it| *it != USUAL_PATIENCE);
        let options: Vec<_> =
            patience.map(|it| ("timeout", format!("{it}_000"))).into_iter().collect();
        let expect = |subject: &str, matcher, arguments: &[String]| {
            language.call(&format!("expect({subject})"), matcher, arguments, &options)
        };
        Ok(match claim {
            Claim::Address(address) => {
                let path = address.splitn(4, '/').nth(3).unwrap_or_default();
                let word =
                    |it: &str| if has_digit(it) { r"[\w-]+".to_owned() } else { escaped(it) };
                let (path, route) =
                    path.split_once('#').map_or((path, None), |(path, route)| (path, Some(route)));
                let [path, route] = [path, route.unwrap_or_default()]
                    .map(|it| tokens(it).map(word).collect::<String>());
                let end = if route.is_empty() {
                    "([?#]|$)".to_owned()
                } else {
                    format!(r"(\?.*)?#{route}")
                };
                expect(
                    &self.page,
                    language.pick("toHaveURL", "toHaveUrl"),
                    &[language.pattern(&format!(r"\/{path}{end}"))],
                )
            }
            Claim::Shows(shown) => {
                expect(&language.getter(&on(&shown.page).shown(shown), "first"), "toBeVisible", &[])
            }
            Claim::Lacks(shown) => {
                expect(&on(&shown.page).shown(shown), "toHaveCount", &["0".to_owned()])
            }
            Claim::Holds => {
                let value = language.parameter(step, "value", &step.params["value"]);
                expect(&self.locator(part, "selector")?, "toHaveValue", &[value])
            }
            Claim::State("pressed", on) => {
                let matcher = if *on {
                    "toHaveAttribute"
                } else {
                    language.pick("not.toHaveAttribute", "notToHaveAttribute")
                };
                expect(
                    &self.locator(part, "selector")?,
                    matcher,
                    &[quote("aria-pressed"), quote("true")],
                )
            }
            Claim::State(_, checked) => {
                let matcher = if *checked {
                    "toBeChecked"
                } else {
                    language.pick("not.toBeChecked", "notToBeChecked")
                };
                expect(&self.locator(part, "selector")?, matcher, &[])
            }
            Claim::Precedes(first, second) => {
                let body = language.call(
                    &on(&first.page).frame(Some(first.line)),
                    "locator",
                    &[quote("body")],
                    &[],
                );
                let source = format!(r"{}[\s\S]*{}", escaped(&first.text), escaped(&second.text));
                expect(&body, "toContainText", &[language.pattern(&source)])
            }
        })
    }
}

/// A file's name, whatever words with digits it has. The last may be the number of a second copy.
fn file_pattern(name: &str) -> String {
    let words = stem(name);
    if words.is_empty() {
        ".".to_owned()
    } else {
        words.split(' ').map(escaped).collect::<Vec<_>>().join(".*")
    }
}
