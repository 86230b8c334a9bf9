//! What can be read from a run without a model: its answer's shape, its task's fallback clauses,
//! and how it went.

use serde_json::Value;
use tabhand_base::text::clip;

use super::{AnswerStructure, Execution, text::fold};
use crate::run::{Ending, Run, Seen, Source, Task};

pub(super) fn structure(answer: Option<&str>) -> AnswerStructure {
    let (kind, records) = answer.map_or(("none", 0), |answer| classify(answer.trim()));
    AnswerStructure { kind: kind.to_owned(), records }
}

/// The inside of the first fenced block in `text`, or else all of it.
pub(super) fn unfenced(text: &str) -> &str {
    let inside = text.split_once("```").and_then(|(_, rest)| rest.split_once('\n'));
    inside.and_then(|(_, rest)| rest.rsplit_once("```")).map_or(text, |(inside, _)| inside.trim())
}

fn classify(answer: &str) -> (&'static str, usize) {
    let body = unfenced(answer);
    if let Some(records) = json_records(body) {
        return ("json", records);
    }
    let lines: Vec<_> = body.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let is_rule = |line: &&&str| {
        line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: ".contains(c))
    };
    let rules = lines.iter().filter(is_rule).count();
    if rules > 0 {
        let rows = lines.iter().filter(|line| line.contains('|')).count();
        return ("table", rows.saturating_sub(2 * rules));
    }
    let indent = |line: &&str| line.len() - line.trim_start().len();
    let items: Vec<_> =
        lines.iter().filter(|line| is_item(line.trim_start())).map(indent).collect();
    if let (Some(outermost), 2..) = (items.iter().min(), items.len()) {
        return ("list", items.iter().filter(|indent| *indent == outermost).count());
    }
    // A line that ends with a colon introduces the records.
    let rows = &lines[usize::from(lines.first().is_some_and(|line| line.ends_with(':')))..];
    let terse = |line: &&str| line.len() < 300 && !line.ends_with(['.', '!', '?']);
    if rows.len() < 2 || !rows.iter().all(terse) {
        return ("prose", 1);
    }
    let columns = |line: &str, mark: char| {
        line.split('"').step_by(2).map(|bare| bare.matches(mark).count()).sum::<usize>()
    };
    let even = |mark| rows.iter().all(|row| columns(row, mark) == columns(rows[0], mark).max(1));
    if !['\t', '|', ';', ','].into_iter().any(even) {
        return ("list", rows.len());
    }
    let has_digit = |row: &&str| row.contains(|c: char| c.is_ascii_digit());
    let header = !has_digit(&rows[0]) && rows[1..].iter().all(has_digit);
    ("delimited", rows.len() - usize::from(header))
}

fn json_records(text: &str) -> Option<usize> {
    let values =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>();
    match &values.ok()?[..] {
        [Value::Array(items)] => Some(items.len()),
        [Value::Object(keys)] => {
            match keys.values().filter_map(Value::as_array).collect::<Vec<_>>()[..] {
                [items] if keys.len() == 1 || items.iter().any(Value::is_object) => {
                    Some(items.len())
                }
                _ => Some(1),
            }
        }
        lines @ [_, ..] if lines.iter().all(Value::is_object) => Some(lines.len()),
        _ => None,
    }
}

fn is_item(line: &str) -> bool {
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[&str] =
        if numbered.len() < line.len() { &[". ", ") "] } else { &["- ", "* ", "• ", "+ "] };
    marks.iter().any(|mark| numbered.starts_with(mark))
}

/// The sentences of a task that say what to do when what it asks for isn't there.
pub(super) fn fallback_clauses(task: &Task) -> Vec<String> {
    const LACKS: [&str; 10] = [
        " no ",
        " none",
        " not ",
        "n't ",
        " cannot ",
        "unavailable",
        "sold out",
        "out of stock",
        " nothing",
        " unable",
    ];
    const REMEDIES: [&str; 11] = [
        "report",
        "indicat",
        " say",
        " state",
        " tell",
        " note",
        "mention",
        "me know",
        "instead",
        "alternative",
        "full credit",
    ];
    let criteria = task.criteria().iter().flat_map(|item| [&item.criterion, &item.description]);
    let texts = [&task.instruction].into_iter().chain(criteria);
    let mut clauses: Vec<String> = Vec::new();
    for sentence in texts.flat_map(|text| text.split_inclusive(". ")).flat_map(str::lines) {
        let words = format!(" {} ", fold(sentence).replace('(', " "));
        let has = |any: &[&str]| any.iter().any(|word| words.contains(word));
        let clause = clip(sentence.trim(), 400);
        let conditional = has(&[" if ", " when ", " in case ", " should "]);
        if conditional && has(&LACKS) && has(&REMEDIES) && !clauses.contains(&clause) {
            clauses.push(clause);
        }
    }
    clauses.truncate(20);
    clauses
}

pub(super) fn execution(run: &Run, outage: Option<String>) -> Execution {
    let saw_a_page = run.observations().any(|(_, seen)| match seen.source {
        Source::Url => seen.text != "about:blank",
        Source::Page | Source::Ocr => true,
        Source::Output | Source::Error => false,
    });
    let browser_used = saw_a_page
        || run.steps.iter().any(|step| {
            let tool = step.action.split(' ').next().unwrap_or_default();
            !step.screenshots.is_empty()
                || tool.contains("browser")
                || (step.error.is_none() && acts(&step.action))
        });
    let failed = run.steps.iter().filter(|step| step.error.is_some()).count();
    let streaks = run.steps.chunk_by(|a, b| a.action == b.action && !a.action.is_empty());
    let repeats = streaks.map(<[_]>::len).max().unwrap_or(0);
    let noted = [
        (run.ending == Ending::CutShort).then(|| "the recording was cut short".to_owned()),
        (!browser_used).then(|| "the browser was never used".to_owned()),
        (failed > 0).then(|| format!("{failed} of {} steps failed", run.steps.len())),
        (repeats >= 5).then(|| format!("one action was repeated {repeats} times in a row")),
        (run.final_page() == Seen::Nothing).then(|| "the final page wasn't seen".to_owned()),
        outage,
    ];
    let issues = run.issues.iter().cloned().chain(noted.into_iter().flatten()).collect();
    Execution {
        version: 1,
        termination_reason: run.ending,
        issues,
        browser_used,
        steps: run.steps.len(),
    }
}

/// Whether an action, or one of several in a step, may by its name change the page.
pub(super) fn acts(action: &str) -> bool {
    const VERBS: &str = "act back check click dblclick dialog drag fill fillform forward go goto \
        input key keys navback navigate open press reload select submit switch tab type uncheck upload";
    let names = action.split("; ").filter_map(|call| call.split(['{', '(']).next());
    let name = fold(&names.collect::<Vec<_>>().join(" "));
    name.split(|c: char| !c.is_alphabetic()).any(|word| VERBS.split(' ').any(|verb| verb == word))
}
