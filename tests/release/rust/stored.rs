//! Files that release 8451ad3 wrote open whole in the libraries.

use std::{fs, path::PathBuf};

use serde::Serialize;
use serde_json::Value;
use tabhand_core::{Snapshot, contract::Lang, diff_snapshots, evaluate::Verdict};
use tabhand_host::{load_contract, load_run};

fn stored(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../v1/stored", name].iter().collect()
}

fn text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

/// Every value in the JSON `written` is in `read`, which may have more keys.
fn assert_whole(written: &str, read: impl Serialize) {
    compare("", &serde_json::from_str(written).unwrap(), &serde_json::to_value(read).unwrap());
}

fn compare(place: &str, written: &Value, read: &Value) {
    match (written, read) {
        (Value::Object(written), Value::Object(read)) => {
            for (key, value) in written {
                let place = format!("{place}/{key}");
                compare(&place, value, read.get(key).unwrap_or_else(|| panic!("{place} is lost")));
            }
        }
        (Value::Array(written), Value::Array(read)) if written.len() == read.len() => {
            for (index, (written, read)) in written.iter().zip(read).enumerate() {
                compare(&format!("{place}/{index}"), written, read);
            }
        }
        _ => assert_eq!(written, read, "at {place}"),
    }
}

#[test]
fn a_snapshot_opens_whole_and_can_be_compared() {
    let written = text("snapshot.json");
    let snapshot: Snapshot = serde_json::from_str(&written).unwrap();
    assert_whole(&written, &snapshot);
    let later = serde_json::from_str(&written.replace("SPRING", "WINTER")).unwrap();
    let diff = diff_snapshots(&snapshot, &later).unwrap();
    assert_eq!(diff.changes.len(), 1);
    assert!(diff.text.starts_with(r#"~ textbox "Coupon" @e1 = "WINTER""#), "{}", diff.text);
}

#[test]
fn a_run_opens_as_it_did_in_the_release_with_its_screenshots() {
    let run = load_run(stored("run")).unwrap();
    assert_whole(&text("run-as-read.json"), &run);
    let screenshots: Vec<_> = run.steps.iter().flat_map(|step| &step.screenshots).collect();
    assert_eq!(screenshots.len(), fs::read_dir(stored("run/screenshots")).unwrap().count());
    for screenshot in screenshots {
        let file = fs::read(stored("run").join(screenshot.path.as_ref().unwrap())).unwrap();
        assert_eq!(run.image(screenshot).unwrap().unwrap().bytes, file);
    }
}

#[test]
fn a_graded_and_an_ungraded_verdict_open_whole() {
    let written = text("verdicts.jsonl");
    assert_eq!(written.lines().count(), 2);
    for line in written.lines() {
        assert_whole(line, Verdict::from_json(serde_json::from_str(line).unwrap()).unwrap());
    }
}

#[test]
fn a_contract_opens_whole() {
    let read = load_contract(&stored("contract.json")).unwrap().generate(Lang::Json);
    assert_whole(&text("contract.json"), serde_json::from_str::<Value>(&read).unwrap());
}
