//! A suite's trials as JUnit XML, which CI services show.

use std::io;

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};
use tabhand_core::{evaluate::Status, printable, suite::Trial};

/// The element for a trial that didn't pass: an ungraded one is an error, and an undecided one skipped.
fn remark(trial: &Trial) -> Option<&'static str> {
    match (trial.verdict.status, trial.verdict.outcome_success) {
        (Status::Ungraded, _) => Some("error"),
        (_, Some(true)) => None,
        (_, Some(false)) => Some("failure"),
        (_, None) => Some("skipped"),
    }
}

/// XML can't hold control characters or these two, even as references.
fn clean(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn seconds<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> String {
    let efforts = trials.into_iter().filter_map(|trial| trial.effort.as_ref());
    format!("{:.3}", efforts.map(|it| it.duration_ms).sum::<u64>() as f64 / 1000.0)
}

pub(super) fn of(trials: &[Trial]) -> io::Result<Vec<u8>> {
    let count = |kind| trials.iter().filter(|it| remark(it) == Some(kind)).count().to_string();
    let totals = [
        ("name", "tabhand".to_owned()),
        ("tests", trials.len().to_string()),
        ("failures", count("failure")),
        ("errors", count("error")),
        ("skipped", count("skipped")),
        ("time", seconds(trials)),
    ];
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    writer.create_element("testsuites").write_inner_content(|writer| {
        let totals = totals.iter().map(|(key, value)| (*key, &**value));
        let suite = writer.create_element("testsuite").with_attributes(totals);
        suite
            .write_inner_content(|it| trials.iter().try_for_each(|trial| case(it, trial)))
            .map(drop)
    })?;
    Ok(writer.into_inner())
}

fn case(writer: &mut Writer<Vec<u8>>, trial: &Trial) -> io::Result<()> {
    let (task, time) = (clean(&trial.task_id), seconds([trial]));
    let name = format!("{task}, trial {}", trial.trial);
    let attributes = [("classname", &*task), ("name", &name), ("time", &time)];
    let case = writer.create_element("testcase").with_attributes(attributes);
    let Some(kind) = remark(trial) else { return case.write_empty().map(drop) };
    let why = clean(&trial.verdict.explanation);
    let explain = |writer: &mut Writer<_>| {
        let element = writer.create_element(kind).with_attribute(("message", &*why));
        element.write_text_content(BytesText::new(&why)).map(drop)
    };
    case.write_inner_content(explain).map(drop)
}
