//! What the targets in `tests/fuzz` run. Each takes any bytes, and panics only on a fault.

use std::sync::Arc;

use futures_util::FutureExt;
use serde_json::json;
use tabhand_base::{scheduler::Scheduler, text::printable};
use tabhand_contract::{Call, Contract, Env, Lang};
use tabhand_driver::page::Target;
use tabhand_grade::{
    evaluate::{Evaluator, Options},
    run::{self, MemoryFolder, Tasks},
    tally,
};
use tabhand_snapshot::{
    Tree,
    dom::{Document, Documents, style},
    path,
};

use crate::{
    Browser, BrowserOptions, Caller, Command,
    scripted::{self, Scripted},
};

/// A target. A message about one stays on its line and holds nothing that a terminal would obey.
pub fn targets(input: &[u8]) {
    let told = match Target::parse(&String::from_utf8_lossy(input)) {
        Ok(target) => target.shown,
        Err(error) => error.message,
    };
    assert!(!told.contains('\n') && told == printable(&told), "{told:?}");
}

/// A path, then a label a line. Any path gets an answer, and a printed one leads to its own item.
pub fn paths(input: &[u8]) {
    let input = String::from_utf8_lossy(input);
    let (typed, labels) = input.split_once('\n').unwrap_or((&input, ""));
    let tree = tree_of(&labels.lines().take(30).collect::<Vec<_>>());
    for base in [None, tree.items.len().checked_sub(1)] {
        let found = path::resolve(&tree, base, typed);
        assert!(found.unwrap_or_default().is_none_or(|index| index < tree.items.len()));
    }
    for index in 0..tree.items.len() {
        assert_eq!(path::resolve(&tree, None, &path::of(&tree, index)), Ok(Some(index)));
    }
}

/// Element `n` has the `n`th label, and holds the elements `3n - 1` to `3n + 1`.
fn tree_of(labels: &[&str]) -> Tree {
    const TAGS: [&str; 6] = ["div", "nav", "button", "ul", "p", "main"];
    let element = |(id, label): (usize, &&str)| {
        json!({
            "i": id,
            "t": TAGS[label.len() % TAGS.len()],
            "s": style::BLOCK,
            "a": [["aria-label", label]],
            "c": [label, 3 * id - 1, 3 * id, 3 * id + 1],
        })
    };
    let elements: Vec<_> = (1..).zip(labels).map(element).collect();
    let update = json!({
        "pass": 1, "whole": true, "root": 1, "removed": [], "behind": [], "suspects": 0, "title": "",
        "elements": elements,
    });
    let mut document = Document::new(1);
    document.apply(serde_json::from_value(update).expect("it is an update"));
    let refs = tabhand_driver::RefCounter::default();
    Tree::build(&mut Documents::from_iter([(1, document)]), 1, &|| refs.next())
}

/// What a browser sends, a line each. Whatever that is, every command ends.
pub fn frames(input: &[u8]) {
    replies_to(input);
}

fn replies_to(input: &[u8]) -> Vec<String> {
    let lines = input.split(|byte| *byte == b'\n').map(<[u8]>::to_vec).collect();
    let (peer, clock) = (Arc::new(peer(lines)), Scheduler::new(1));
    clock.clone().run(async {
        let mut replies = Vec::new();
        let Ok(browser) = Browser::connect(peer, clock, BrowserOptions::default()).await else {
            return replies;
        };
        for command in [
            json!({ "command": "open", "url": "http://localhost/" }),
            json!({ "command": "click", "selector": "@e1" }),
            json!({ "command": "eval", "expression": "1" }),
            json!({ "command": "console" }),
            json!({ "command": "network" }),
            json!({ "command": "tab list" }),
        ] {
            let command = Command::from_json(command).expect("it is a command");
            if let Ok(reply) = browser.run(command, &Caller::default()).await {
                assert!(!reply.text.contains('\x1b'), "{:?}", reply.text);
                replies.push(reply.text);
            }
        }
        browser.close().await;
        replies
    })
}

/// A line `=NAME RESULT` answers a call, by its method or the name of the reader's function. Events
/// that stand before that line are sent first. A call with no line left gets `{}`.
fn peer(mut lines: Vec<Vec<u8>>) -> Scripted {
    Scripted::new(move |call, _| {
        let mark = format!("={} ", scripted::name(call));
        let at = lines.iter().position(|line| line.starts_with(mark.as_bytes()));
        let result = at.map_or(b"{}".to_vec(), |at| lines.remove(at).split_off(mark.len()));
        let events = lines.extract_if(..at.unwrap_or(0), |line| !line.starts_with(b"="));
        Ok(events.chain([scripted::answer(call, result)]).collect())
    })
}

/// A call, then a manifest. A contract survives its own file, and accepts the argv that it built.
pub fn manifests(input: &[u8]) {
    let (call, manifest) = input.split_at(input.iter().position(|b| *b == b'\n').unwrap_or(0));
    let Ok(contract) = Contract::from_manifest(manifest) else { return };
    let stored = Contract::parse(contract.generate(Lang::Json).as_bytes()).expect("it reads back");
    assert_eq!(contract.check(&stored), Ok(()));
    drop([Lang::Ts, Lang::Py].map(|lang| contract.generate(lang)));
    let words: Vec<_> = String::from_utf8_lossy(call).split(' ').map(str::to_owned).collect();
    drop(contract.lint(&words, &Env::new()));
    let Ok(call) = Call::parse(call) else { return };
    if let Ok(argv) = contract.argv(&call) {
        let read = contract.lint(&argv, &call.env.unwrap_or_default());
        assert!(read.is_ok(), "{argv:?}: {read:?}");
    }
}

/// A file's name, then its content: a run, tasks or labels. Whatever imports can be graded.
pub fn runs(input: &[u8]) {
    let (name, content) = input.split_at(input.iter().position(|b| *b == b'\n').unwrap_or(0));
    let (name, content) = (String::from_utf8_lossy(name), content.get(1..).unwrap_or_default());
    drop((Tasks::parse(&name, content), tally::parse_labels(&name, content)));
    let folder = Arc::new(MemoryFolder::from_iter([(&*name, content)]));
    if let Ok(run) = run::import(folder, Some(&name), "fuzzed") {
        let evaluator = Evaluator::new(Options::default()).expect("the defaults are valid");
        evaluator.grade(&run).now_or_never().expect("rules wait for nothing");
        drop(evaluator.evidence(&run).now_or_never());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Or the fuzzer would never get past the first command.
    #[test]
    fn the_seed_of_frames_answers_every_command() {
        let replies = replies_to(include_bytes!("../../tests/fuzz/inputs/frames/session"));
        assert_eq!(replies.len(), 6, "{replies:?}");
        assert!(replies[1].contains("button \"b\""), "{replies:?}");
    }

    #[test]
    #[allow(
        clippy::disallowed_methods,
        reason = "the inputs are files, which the fuzzer reads too"
    )]
    fn every_seed_and_every_past_find_passes() {
        let inputs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fuzz/inputs");
        for (name, target) in [
            ("targets", targets as fn(&[u8])),
            ("paths", paths),
            ("frames", frames),
            ("manifests", manifests),
            ("runs", runs),
        ] {
            for file in inputs.join(name).read_dir().unwrap() {
                let file = file.unwrap().path();
                println!("{}", file.display());
                target(&std::fs::read(file).unwrap());
            }
        }
    }
}
