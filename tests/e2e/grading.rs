//! Grading runs that are on disk: links, limits, and real OCR of a real screenshot.

use std::{fs, path::Path};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;
use tabhand_core::{Caller, Code, Command, evaluate::Outcome, run::Format};
use tabhand_host::{LaunchOptions, detect_run, evaluator, launch, load_run};
use tabhand_tests::Site;

fn write_run(folder: &Path, screenshot: &str) {
    let task = json!({"instruction": "Report the total", "expectedAnswer": "$18.45"});
    let step = json!({"actionName": "goto", "probeEvidence": {"screenshotPath": screenshot}});
    let run = json!({"task": task, "steps": [step], "finalAnswer": "18.45 dollars"});
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("trajectory.json"), run.to_string()).unwrap();
}

#[cfg(unix)]
#[test]
fn a_screenshot_that_links_out_of_the_folder_is_refused() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("run");
    write_run(&folder, "shot.png");
    fs::write(root.path().join("other.png"), "kept").unwrap();
    std::os::unix::fs::symlink("../other.png", folder.join("shot.png")).unwrap();
    crate::assert_has!(load_run(&folder).unwrap_err().message, "leaves the run's folder");
}

#[test]
fn a_run_is_found_by_its_folder_or_its_file_and_an_oversized_one_is_refused() {
    let root = tempfile::tempdir().unwrap();
    let (folder, file) = (root.path().join("mug"), root.path().join("mug/trajectory.json"));
    write_run(&folder, "missing.png");
    assert_eq!(detect_run(root.path()).unwrap(), None);
    for path in [&folder, &file] {
        assert_eq!(detect_run(path).unwrap(), Some(Format::Stagehand));
        assert_eq!(load_run(path).unwrap().id, "mug");
    }
    assert_eq!(load_run(root.path().join("none")).unwrap_err().code, Code::NotFound);
    fs::File::options().write(true).open(&file).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_eq!(load_run(&folder).unwrap_err().code, Code::LimitExceeded);
}

#[tokio::test]
async fn tesseract_turns_a_screenshot_into_evidence() {
    let site = Site::start();
    let url = site.add("/", "<p style='font: 40px sans-serif'>The total of your basket is $18.45");
    let browser = launch(LaunchOptions::default()).await.unwrap();
    let caller = Caller::default();
    browser.run(Command::new("open", json!({"url": url})).unwrap(), &caller).await.unwrap();
    let shot = browser.run(Command::new("screenshot", json!({})).unwrap(), &caller).await.unwrap();
    browser.close().await.unwrap();

    let folder = tempfile::tempdir().unwrap();
    write_run(folder.path(), "shot.png");
    let picture = STANDARD.decode(shot.json["base64"].as_str().unwrap()).unwrap();
    fs::write(folder.path().join("shot.png"), picture).unwrap();
    let run = load_run(folder.path()).unwrap();
    for (ocr, outcome) in [(false, Outcome::Unresolved), (true, Outcome::Supported)] {
        let evaluator = evaluator(serde_json::from_value(json!({"ocr": ocr})).unwrap()).unwrap();
        assert_eq!(evaluator.grade(&run).await.outcome, Some(outcome));
    }
}
