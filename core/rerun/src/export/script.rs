//! A script that gives tabhand's own commands, in Node, Python or the shell.

use serde_json::{Map, Value};
use tabhand_base::{Result, text::quote};

use super::{
    Part, Positionals, Program, UNDESCRIBED, cannot,
    claims::{Claim, Shown},
    code::{Language, Span, block, constant, parted, shell_word, spans},
    selectors,
};
use crate::{
    plan::{FOCUS, POINTS, Step},
    signs::Kind,
    variation::{Piece, has_digit, is_random, pieces, tokens},
};

/// One command, and a word that its result must have.
struct Call {
    command: String,
    params: Map<String, Value>,
    says: Option<&'static str>,
}

/// With no `language`, it is for the shell.
pub(super) fn write(
    program: &Program,
    language: Option<Language>,
    positionals: Positionals,
) -> Result<String> {
    let variables = program.variables();
    let mut lines = Vec::new();
    for part in &program.parts {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.extend(part.warning(if language == Some(Language::JavaScript) { "//" } else { "#" }));
        for call in calls(program, part)? {
            let positionals = positionals(&call.command);
            lines.push(match language {
                Some(language) => in_library(language, part.step, &call, positionals),
                None => in_shell(part.step, &call, positionals),
            });
        }
    }
    let title = tabhand_base::text::one_line(program.title);
    let Some(language) = language else {
        let required = variables
            .iter()
            .map(|name| format!(": \"${{{0}:?Set {0} in the environment}}\"\n", constant(name)));
        return Ok(format!(
            "#!/bin/sh\n# {title}\nset -eu\n{}export TABHAND_SESSION=\"export-$$\"\ntrap 'tabhand stop >/dev/null' EXIT\n\n{}",
            required.collect::<String>(),
            block(&lines, "")
        ));
    };
    let head: Vec<_> = variables.iter().flat_map(|name| language.variable(name)).collect();
    let (head, body) = (block(&head, ""), block(&lines, language.pick("  ", "    ")));
    Ok(match language {
        Language::JavaScript => format!(
            "// {title}\n{}import {{ launch }} from \"tabhand\";\n\n{head}const browser = await launch();\ntry {{\n{body}}} finally {{\n  await browser.close();\n}}\n",
            if lines.iter().any(|it| it.starts_with("assert.")) {
                "import assert from \"node:assert\";\n"
            } else {
                ""
            },
        ),
        // Not a comment, which in a first line could name the file's encoding.
        Language::Python => format!(
            "{}\n\n{}import tabhand\n\n{head}with tabhand.launch() as browser:\n{body}",
            quote(program.title),
            if variables.is_empty() { "" } else { "import os\n\n" },
        ),
    })
}

/// A step's command, and the waits that assert its effect.
fn calls(program: &Program, part: &Part) -> Result<Vec<Call>> {
    let step = part.step;
    let mut call = Call { command: step.command.clone(), params: step.params.clone(), says: None };
    let selector = |key| {
        selectors::of(&part.targets[key], &step.before).ok_or_else(|| cannot(step, UNDESCRIBED))
    };
    for key in
        part.targets.keys().filter(|key| **key != FOCUS && POINTS.iter().all(|it| it[0] != **key))
    {
        call.params.insert((*key).to_owned(), selector(*key)?.into());
    }
    if let Some(target) = part.targets.get("x").filter(|_| step.command == "mouse click") {
        call.command = "click".to_owned();
        call.params.retain(|key, _| key != "x" && key != "y");
        call.params.insert("selector".into(), selector("x")?.into());
        call.params
            .extend(target.at.map(|[x, y]| ("position".to_owned(), format!("{x},{y}").into())));
    }
    if let Some(tab) = step.tab() {
        call.params.insert("tab".into(), program.plan.own_tab(tab).into());
    }
    call.says = step.signs.iter().find_map(|sign| match sign.kind {
        Kind::Download { has_ended: true, .. } => Some("downloaded"),
        Kind::Sent(_) if part.claims.is_empty() => Some("request sent"),
        _ => None,
    });
    let wait = |kind: &str, arg: String, state: Option<&str>| {
        let mut params =
            Map::from_iter([("type".to_owned(), kind.into()), ("arg".to_owned(), arg.into())]);
        params.extend(state.map(|state| ("state".to_owned(), Value::from(state))));
        params.insert("timeout".into(), (1000 * part.patience()).into());
        Call { command: "wait".to_owned(), params, says: None }
    };
    let rows = part.targets.values().filter_map(|target| selectors::row_text(target, &step.before));
    let mut calls: Vec<_> = rows.map(|row| wait("selector", row, None)).chain([call]).collect();
    for claim in &part.claims {
        let (kind, arg, state) = match claim {
            Claim::Address(address) => {
                let path = address.splitn(4, '/').nth(3).unwrap_or_default().replace('#', "*#");
                (
                    "url",
                    format!(
                        "/{}",
                        tokens(&path)
                            .map(|it| if has_digit(it) { "*" } else { it })
                            .collect::<String>()
                    ),
                    None,
                )
            }
            Claim::Shows(shown) => sought(shown, None),
            Claim::Lacks(shown) => sought(shown, Some("hidden")),
            Claim::State(state, on) => match selector("selector")? {
                role if role.rsplit(" >> ").next().is_some_and(|it| it.starts_with("role=")) => {
                    ("selector", format!("{role}[{state}={on}]"), None)
                }
                _ => continue,
            },
            Claim::Precedes(first, second) => {
                let [first, second] = [first, second]
                    .map(|it| format!("*[normalize-space()={}]", selectors::xpath_text(&it.text)));
                ("selector", format!("//{first}/following::{second}"), None)
            }
            // `fill` has just given the field that value.
            Claim::Holds => continue,
        };
        calls.push(wait(kind, arg, state));
    }
    Ok(calls)
}

/// What `wait` takes for a text or a control. Of a text that varies, it takes the longest fixed part.
fn sought(
    shown: &Shown,
    state: Option<&'static str>,
) -> (&'static str, String, Option<&'static str>) {
    let mut fixed = vec![String::new()];
    for piece in pieces(&shown.text, "") {
        match (piece, fixed.last_mut()) {
            (Piece::Id(id), Some(last)) if !shown.has_new_ids && !is_random(id) => *last += id,
            (Piece::Fixed(text), Some(last)) => *last += text,
            _ => fixed.push(String::new()),
        }
    }
    let is_whole = fixed.len() == 1;
    let text = fixed
        .into_iter()
        .max_by_key(|it| it.trim().len())
        .filter(|it| !it.trim().is_empty())
        .unwrap_or(shown.text.clone());
    match shown.role.as_ref().or(shown.labelled_role()) {
        Some(role) if is_whole && (shown.role.is_some() || shown.is_whole) => {
            ("selector", format!("role={role}[name={}]", selectors::quoted(&text)), state)
        }
        Some(role) => {
            ("selector", format!("role={role}[has-text={}]", selectors::quoted(&text)), state)
        }
        None if is_whole && shown.is_whole => {
            ("selector", format!("text={}", selectors::quoted(&text)), state)
        }
        None => ("text", text.trim().to_owned(), state),
    }
}

fn in_library(language: Language, step: &Step, call: &Call, positionals: &[&str]) -> String {
    let spell = |key: &str| Some(language.parameter(step, key, call.params.get(key)?));
    let arguments: Vec<_> = positionals.iter().map_while(|key| spell(key)).collect();
    let keys = call.params.keys().filter(|key| !positionals[..arguments.len()].contains(&&***key));
    let options: Vec<_> = keys.filter_map(|key| Some((&**key, spell(key)?))).collect();
    let mut words = call.command.split(' ');
    let first = words.next().unwrap_or_default().to_owned();
    let method = words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..]);
    let called = language.call("browser", &method, &arguments, &options);
    match call.says {
        Some(word) => language.pick(
            format!("assert.match((await {called}).text, /^{word}/m);"),
            format!("assert \"{word}\" in {called}[\"text\"]"),
        ),
        None => language.awaited(&called),
    }
}

fn in_shell(step: &Step, call: &Call, positionals: &[&str]) -> String {
    let spell = |key: &str, value: &Value| -> String {
        let Value::String(text) = value else { return shell_word(&value.to_string()) };
        let spell = |span| match span {
            Span::Text(text) => shell_word(text),
            Span::Variable(name) => format!("\"${}\"", constant(name)),
        };
        spans(step, key, text).into_iter().map(spell).collect()
    };
    let each = |key: &str| -> Vec<_> {
        let value = call.params.get(key);
        let values = value
            .and_then(Value::as_array)
            .map_or(value.map_or(&[][..], std::slice::from_ref), Vec::as_slice);
        values.iter().map(|value| spell(key, value)).collect()
    };
    let mut flags = Vec::new();
    for (key, value) in call.params.iter().filter(|(key, _)| !positionals.contains(&&***key)) {
        let flag = format!("--{}", parted(key, '-'));
        match value {
            Value::Bool(on) => flags.extend(on.then_some(flag)),
            _ => flags.extend(each(key).into_iter().map(|value| format!("{flag}={value}"))),
        }
    }
    let arguments: Vec<_> = positionals.iter().flat_map(|key| each(key)).collect();
    let may_be_flag =
        arguments.iter().any(|it| it.trim_start_matches('\'').starts_with(['-', '"']));
    let words = if may_be_flag {
        [flags, vec!["--".to_owned()], arguments]
    } else {
        [arguments, flags, Vec::new()]
    };
    let check = call.says.map(|word| format!(" | grep '^{word}'")).unwrap_or_default();
    format!(
        "{}{check}",
        [vec![format!("tabhand {}", call.command)], words.concat()].concat().join(" ")
    )
}
