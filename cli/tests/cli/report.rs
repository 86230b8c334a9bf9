//! The report of `--html`, in Chromium.

use std::fs;

use serde_json::json;
use tabhand_tests::Site;

use crate::{
    grading::{write_responses, write_run},
    shell::Shell,
};

#[test]
fn the_report_shows_markup_as_text_marks_anchors_and_filters() {
    let (shell, site) = (Shell::new(), Site::start());
    let markup = format!(
        "</script><!--<script><img src={} onerror=\"document.title='run'\"><h1>{{data}}</h1>",
        site.url_on("localhost", "/fetched")
    );
    write_run(&shell, "runs/<i>a", &format!("Order placed for $18.00, not $118.00\n{markup}"));
    write_run(&shell, "runs/b", "Sold out");
    write_responses(&shell, &["<i>a", "b"]);
    shell.text(&["record", "start", "runs/c", "--screenshots", "--instruction", "Look"]);
    shell.text(&["open", &site.page("localhost", "<h1>Shop</h1>")]);
    shell.text(&["record", "stop"]);
    shell.output(&["grade", "runs", "--responses", "replies.jsonl", "--html", "report.html"]);

    let page = site.page("localhost", &fs::read_to_string(shell.path("report.html")).unwrap());
    shell.text(&["open", &page]);
    let eval = |script: &str| shell.json(&["eval", script])["result"].clone();
    let texts = |css: &str| {
        eval(&format!("[...document.querySelectorAll('{css}')].map(e => e.textContent)"))
    };
    let shown = eval("document.querySelector('main').textContent");
    assert!([&*markup, "Half <b>done</b>."].iter().all(|it| shown.as_str().unwrap().contains(it)));
    assert_eq!((texts("h1"), texts("i, img")), (json!(["Graded runs"]), json!([])));
    assert_eq!(eval("document.title"), "Graded runs · tabhand");
    assert_eq!(texts(".figure b").as_array().unwrap()[..5], ["50%", "1", "1", "0", "1"]);
    assert_eq!(texts("details[open] .quoted"), json!(["Order placed"]));
    assert_eq!(texts("details[open] mark"), json!(["$18.00"]));

    shell.text(&["select", "#result", "fail"]);
    assert_eq!(texts("li:not([hidden]) .badge"), json!(["fail"]));
    shell.text(&["batch", "select #result all", "fill #search look", "click li:not([hidden])>a"]);
    assert_eq!(texts("h2"), json!(["ungradedc"]));
    let decoded = "document.images[0].decode().then(() => document.images[0].naturalWidth > 0)";
    assert_eq!(eval(decoded), true);
    assert!(!site.requests().iter().any(|request| request.contains("fetched")));
}
