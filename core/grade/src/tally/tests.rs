use tabhand_base::Code;

use super::{comparison::mcnemar, *};

/// One verdict a letter, with its place as its id: pass, fail, undecided or ungraded.
fn verdicts(letters: &str) -> Vec<Verdict> {
    let verdict = |(at, letter): (usize, char)| Verdict {
        id: at.to_string(),
        status: if letter == 'x' { Status::Ungraded } else { Status::Graded },
        outcome_success: "pf".contains(letter).then_some(letter == 'p'),
        ..Verdict::default()
    };
    letters.chars().enumerate().map(verdict).collect()
}

fn labels(letters: &str) -> Labels {
    letters.chars().enumerate().map(|(at, letter)| (at.to_string(), letter == 'p')).collect()
}

#[test]
fn runs_without_a_decision_stay_out_of_the_pass_rate() {
    let it = summarize(&verdicts("pppf?xx"), None);
    assert_eq!((it.passed, it.failed, it.undecided, it.ungraded), (3, 1, 1, 2));
    assert_eq!(it.pass_rate, Some(0.75));
    assert_eq!(summarize(&verdicts("?x"), None).pass_rate, None);
}

#[test]
fn agreement_has_the_textbook_values() {
    // 20 true positives, 5 false positives, 10 false negatives and 15 true negatives.
    let said = ["p".repeat(25), "f".repeat(25), "x?".into()].concat();
    let truth = ["p".repeat(20), "f".repeat(5), "p".repeat(10), "f".repeat(18)].concat();
    let it = summarize(&verdicts(&said), Some(&labels(&truth))).labels.unwrap();
    assert_eq!((it.compared, it.excluded, it.unmatched), (50, 2, 1));
    assert_eq!((it.false_positives, it.false_negatives), (5, 10));
    assert_eq!((it.precision, it.recall), (Some(0.8), Some(2.0 / 3.0)));
    assert_eq!((it.f1, it.kappa, it.accuracy), (Some(8.0 / 11.0), Some(0.4), Some(0.7)));
    let it = summarize(&verdicts("ff"), Some(&labels("ff"))).labels.unwrap();
    assert_eq!((it.precision, it.recall, it.f1, it.kappa), (None, None, None, None));
}

#[test]
fn mcnemar_is_the_exact_binomial_test() {
    assert_eq!([mcnemar(0, 0), mcnemar(3, 3), mcnemar(0, 5)], [1.0, 1.0, 0.0625]);
    assert_eq!(mcnemar(9, 1), 22.0 / 1024.0);
    assert!((mcnemar(950, 1050) - 0.026_824_146_240_280_695).abs() < 1e-12);
}

#[test]
fn sets_are_compared_on_passing_or_on_agreeing() {
    let (before, after) = (verdicts("pppfxp"), verdicts("pffpp"));
    let it = compare(&before, &after, None);
    assert_eq!((it.pairs, it.excluded, it.only_before, it.only_after), (4, 2, 2, 1));
    assert_eq!(it.discordant, ["1", "2", "3"]);
    let it = compare(&before, &after, Some(&labels("pffp")));
    assert_eq!((it.both, it.only_before, it.only_after, it.p_value), (1, 0, 3, 0.25));
}

#[test]
fn label_files_read_the_same_however_they_were_saved() {
    let wide = "\u{feff}id\tlabel\r\n0\tyes\r\n1\tNo\r\n".encode_utf16();
    let files = [
        "id,label\n0,1\n1,0",
        "\u{feff}ID;Note;Label\r\n0;\"a;\r\nb\";TRUE\r\n\r\n;;\r\n1;;FALSE\r\n2;later;\r\n",
        "sep=;\nMy labels\nlabel;id\n1,0;0\n0,0;1\n",
        "id, label\r0, \"pass\" \r1, Fail\rid,label\r0,pass\r",
        "\u{feff}{\"id\": 0, \"label\": true}\r\n\r\n{\"id\": \"1\", \"label\": \"fail\"}\r\n",
        r#"[{"id": "0", "label": 1.0}, {"id": "1", "label": 0}, {"id": "2", "label": null}]"#,
    ];
    let files = files.map(|file| file.as_bytes().to_vec());
    for file in files.into_iter().chain([wide.flat_map(u16::to_le_bytes).collect()]) {
        assert_eq!(parse_labels("f", &file), Ok(labels("pf")), "{}", file.escape_ascii());
    }
}

#[test]
fn a_bad_label_file_is_refused_at_its_row() {
    for (file, message) in [
        ("id,label\n\na,maybe\n", "row 3: the label \"maybe\""),
        ("id,label\r\na,1\r\nb,0.5\r\n", "row 3: the label \"0.5\""),
        ("id,label\na,1\na,0", "row 3: \"a\" already has the opposite label"),
        ("id,label\n,1", "has no `id`"),
        ("name,score\na,1", "headings"),
        ("id,label\n", "no labels"),
        ("{\"id\": \"a\"}", "row 1: `label` is missing"),
    ] {
        let error = parse_labels("f", file.as_bytes()).unwrap_err();
        assert!(error.message.contains(message), "{file:?}: {error}");
    }
    assert_eq!(parse_labels("f", &vec![0; 65 << 20]).unwrap_err().code, Code::LimitExceeded);
}
