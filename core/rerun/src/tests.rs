//! Recorded pages against live ones, as text.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    Drift, Expectation, Outline,
    plan::{Nature, Plan},
};

const URL: &str = "http://shop.test/";

fn page(lines: &str) -> Value {
    json!({ "url": URL, "text": format!("Shop · {URL}\n{lines}") })
}

fn outline(lines: &str) -> Outline {
    Outline::parse(URL, page(lines)["text"].as_str().unwrap())
}

/// A run of the first release that clicks `selector` on the page `before`.
fn plan(before: &str, selector: &str, after: &str, origins: &[String]) -> Plan {
    let start =
        json!({ "format": "tabhand-run", "version": 1, "type": "start", "page": page(before) });
    let params = json!({ "selector": selector });
    let click =
        json!({ "type": "step", "command": "click", "params": params, "page": page(after) });
    let nature = |_: &str| Some(Nature::Acts { enters: None, leaves: false });
    Plan::read("run", format!("{start}\n{click}").as_bytes(), origins, &nature).unwrap()
}

fn differences([was, is]: [&str; 2], [before, now]: [&str; 2]) -> Vec<String> {
    let plan = plan(was, "button", is, &[]);
    let mut drift = Drift::new(&plan, &[]).unwrap();
    let mut expectation = Expectation::new(&plan.steps[1], &outline(before), &mut drift);
    expectation.differences(Some(&outline(now)), Duration::ZERO, &mut drift)
}

#[test]
fn what_differs_by_the_day_is_no_difference() {
    for (recorded, live) in [
        ("status \"Saved at 9:59 AM\"", "status\n  text \"saved at 10:00 PM\""),
        ("text \"Order #7 of Dec. 31, 2026\"", "text \"Order #12 of Jan. 1, 2027\"\ntext \"Ad\""),
        ("text \"Key a1b2c3d4\"", "text \"Key deadbeef\""),
        ("term \"Reference\"\ndefinition \"48213\"", "term \"Reference\"\ndefinition \"50001\""),
        ("button \"Undo\" hint:\"c1\" @e1 looks-selected", "button \"Undo\" @e9"),
    ] {
        assert_eq!(differences(["", recorded], ["", live]), [""; 0], "{live}");
    }
}

#[test]
fn an_amount_a_row_or_a_state_is() {
    let rows = |a: u8, b: u8| {
        format!("row\n  cell \"Oslo\"\n  cell \"{a}\"\nrow\n  cell \"Rome\"\n  cell \"{b}\"")
    };
    for (recorded, live) in [
        ("text \"Total: $18.00\"", "text \"Total: $19.00\""),
        ("text \"Order total 48213\"", "text \"Order total 48214\""),
        ("listitem \"Milk\"\nlistitem \"Milk\"", "listitem \"Milk\""),
        ("link \"Item #1\"\nlink \"Item #2\"", "link \"Item #3\"\nlink \"Item #4\""),
        ("checkbox \"Gift\" @e1 checked", "checkbox \"Gift\" @e1"),
        (&rows(1, 2), &rows(2, 1)),
    ] {
        assert!(!differences(["", recorded], ["", live]).is_empty(), "{live}");
    }
}

#[test]
fn an_id_that_was_on_the_page_already_is_not_a_new_one() {
    let listed = "link \"SKU-1001\"\nlink \"SKU-1002\"";
    let [added, wrong] = [1, 2].map(|n| format!("{listed}\ntext \"Added SKU-100{n}\""));
    assert!(!differences([listed, &added], [listed, &wrong]).is_empty());
}

/// The ref of the element on the `live` page that stands for `@e1` of the recorded one.
fn found(recorded: &str, live: &str) -> Option<String> {
    let (plan, live) = (plan(recorded, "@e1", recorded, &[]), outline(live));
    let (step, spots) =
        (&plan.steps[1], |way: &crate::target::Way| way.by.spots(&live).ok().unwrap());
    let target = &step.targets["selector"];
    let choice =
        target.choose(&live, &target.ways.iter().map(spots).collect::<Vec<_>>(), &step.before);
    live.lines[choice.ok()?.spot.line?].reference.clone()
}

#[test]
fn a_stored_page_with_no_boxes_still_tells_cards_apart() {
    let cards = |names: [&str; 2], is_after: bool| {
        let card = |(at, name)| {
            let lines = [format!("text \"{name}\"\n"), format!("button \"Buy\" @e{at}\n")];
            if is_after { lines[1].clone() + &lines[0] } else { lines.concat() }
        };
        (1..).zip(names).map(card).collect::<String>()
    };
    for is_after in [false, true] {
        let recorded = cards(["Oslo", "Rome"], is_after);
        assert_eq!(found(&recorded, &cards(["Rome", "Oslo"], is_after)).unwrap(), "@e2");
        assert_eq!(found(&recorded, &cards(["Rome", "Bern"], is_after)), None);
    }
}

#[test]
fn a_namesake_in_another_section_is_not_taken() {
    let recorded = "form \"Billing\"\n  button \"Save\" @e1";
    let banner = "banner\n  button \"Save\" @e5\n";
    assert_eq!(found(recorded, &format!("{banner}{recorded}")).unwrap(), "@e1");
    assert_eq!(found(recorded, &format!("{banner}form \"Billing\"")), None);
    assert_eq!(found(recorded, "button \"Save\" @e7").unwrap(), "@e7");
}

#[test]
fn only_the_whole_origin_is_moved() {
    let shown = "text \"http://shop.test/a http://shop.test.example ada@shop.test\"";
    let plan = plan(shown, "a", shown, &["shop.test=https://b.test:8".to_owned()]);
    assert_eq!(plan.steps[0].params["url"], "https://b.test:8/");
    let moved = "https://b.test:8/a http://shop.test.example ada@shop.test";
    assert_eq!(plan.steps[1].before.lines[0].name, moved);
}

#[test]
fn a_row_is_known_by_all_its_words_and_not_by_its_count() {
    let table = |rows: &[[&str; 2]]| {
        let row = |(at, [a, b]): (u8, &[&str; 2])| {
            format!("row\n  cell \"{a}\"\n  cell \"{b}\"\n  button \"Mail\" @e{at}\n")
        };
        (1..).zip(rows).map(row).collect::<String>()
    };
    for (recorded, live, expected) in [
        ([["Row 1", "Ada"], ["Row 2", "Bob"]], [["Row 1", "Bob"], ["Row 2", "Ada"]], Some("@e2")),
        ([["Open", "Bob"], ["Done", "Cy"]], [["Open", "Cy"], ["Open", "Bob"]], Some("@e2")),
        ([["Open", "Bob"], ["Done", "Cy"]], [["Open", "Cy"], ["Done", "Di"]], None),
        ([["1002", "Bob"], ["1001", "Cy"]], [["1003", "Bob"], ["1001", "Cy"]], None),
        ([["Jan 5", "9:00"], ["Jan 7", "9:00"]], [["Jan 9", "9:00"], ["Jan 7", "9:00"]], None),
    ] {
        assert_eq!(found(&table(&recorded), &table(&live)).as_deref(), expected, "{live:?}");
    }
}

#[test]
fn a_lone_button_keeps_to_its_heading_and_its_time() {
    let card = |name| format!("heading \"{name}\" h3\nbutton \"Remove\" @e1\n");
    assert_eq!(found(&card("Kettle"), &card("Lamp")), None);
    assert_eq!(found("button \"Book 09:00\" @e1", "button \"Book 16:30\" @e1"), None);
}

#[test]
fn neighbours_tell_a_button_from_a_banners_but_not_from_its_twin() {
    let (recorded, other) = ("text \"Pay?\"\nbutton \"OK\" @e1\n", "button \"OK\" @e2\n");
    assert_eq!(found(recorded, &format!("text \"Cookies?\"\n{other}{recorded}")).unwrap(), "@e1");
    assert_eq!(found(recorded, &format!("{recorded}{other}")), None);
}

#[test]
fn a_step_that_does_more_or_goes_elsewhere_differs() {
    let lines = |role, names: &str| {
        names.split(',').map(|it| format!("{role} \"{it}\"\n")).collect::<String>()
    };
    for (role, was, is, now) in [
        ("listitem", "Milk,Tea,Jam", "Tea,Jam", "Jam"),
        ("listitem", "Milk", "Milk,Tea", "Milk,Tea,Tea"),
        ("text", "Total: $20", "Total: $20,Saved", "Total: $99,Saved"),
        ("text", "Cart", "Shipping:,$5,Total,$25", "Shipping:,$25,Total,$5"),
        ("text", "Todo,Bug,Done,Trash", "Todo,Done,Bug,Trash", "Todo,Done,Trash,Bug"),
        ("text", "Todo,Bug,Done", "Todo,Done,Bug", "Todo,Bug,Done"),
        (
            "text",
            "Todo,Bug,Done,Done,Trash,Trash",
            "Todo,Done,Done,Bug,Trash,Trash",
            "Todo,Done,Done,Trash,Trash,Bug",
        ),
        ("text", "Note", "Note", "Note,Could not save"),
    ] {
        let [was, is, now] = [was, is, now].map(|it| lines(role, it));
        assert!(!differences([&was, &is], [&was, &now]).is_empty(), "{now}");
    }
}

#[test]
fn a_badge_or_a_split_line_is_no_difference() {
    let row = |badge, name| format!("listitem\n{badge}  text \"Bob\"\n  button \"{name}\" @e1");
    let [was, is, before, now] = [
        ("", "Follow"),
        ("", "Following"),
        ("  text \"New\"\n", "Follow"),
        ("  text \"New\"\n", "Following"),
    ]
    .map(|(a, b)| row(a, b));
    assert_eq!(differences([&was, &is], [&before, &now]), [""; 0]);
    assert_eq!(
        differences(["", "text \"Total: $18\""], ["", "text \"Total:\"\ntext \"$18\""]),
        [""; 0]
    );
}

#[test]
fn a_state_that_the_recording_passed_through_may_be_missed() {
    let mut plan = plan("text \"Off\"", "button", "text \"Starting\"", &[]);
    plan.steps[1].later = outline("text \"Idle\"").into();
    for (now, is_same) in [("Idle", true), ("Starting", true), ("Dead", false)] {
        let mut drift = Drift::new(&plan, &[]).unwrap();
        let mut expectation =
            Expectation::new(&plan.steps[1], &outline("text \"Off\""), &mut drift);
        let now = outline(&format!("text \"{now}\""));
        assert_eq!(
            expectation.differences(Some(&now), Duration::ZERO, &mut drift).is_empty(),
            is_same
        );
    }
}
