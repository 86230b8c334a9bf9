use proptest::{
    prelude::Rng,
    test_runner::{RngAlgorithm, TestRng},
};

use super::*;
use crate::{evaluate::Status, run::Task};

/// A task for each word, and a trial for each letter: `p`ass, `f`ail or `u`ngraded.
fn trials(words: &str) -> Vec<Trial> {
    let mut all = Vec::new();
    for (task, word) in words.split(' ').enumerate() {
        for (trial, letter) in (1..).zip(word.chars()) {
            let mut it = Trial { task_id: format!("t{task}"), trial, ..Trial::default() };
            it.verdict.outcome_success = (letter != 'u').then_some(letter == 'p');
            it.verdict.status = if letter == 'u' { Status::Ungraded } else { Status::Graded };
            all.push(it);
        }
    }
    all
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn ends(words: &str) -> [f64; 2] {
    let Interval { low, high } = summarize(&trials(words)).interval.unwrap();
    [low, high].map(rounded)
}

#[test]
fn each_task_weighs_the_same_and_an_ungraded_trial_enters_no_rate() {
    let summary = summarize(&trials("ppp pff fuu uuu"));
    assert_eq!(summary.counts.pass_rate.map(rounded), Some(0.4444));
    assert_eq!(
        (summary.counts.ungraded, summary.tasks, &summary.flaky[..]),
        (5, 4, &["t1".to_owned()][..])
    );
    let by_k =
        summary.by_attempts.iter().map(|it| (it.tasks, rounded(it.any_pass), rounded(it.all_pass)));
    assert_eq!(by_k.collect::<Vec<_>>(), [(3, 0.4444, 0.4444), (2, 0.8333, 0.5), (2, 1.0, 0.5)]);
    assert_eq!(summarize(&trials("uu")).interval, None);
}

#[test]
fn repeating_trials_that_always_agree_narrows_nothing() {
    // Wilson's interval for 7 of 10, and for 5 of 5.
    assert_eq!(ends("p p p p p p p f f f"), [0.3968, 0.8922]);
    assert_eq!(ends("ppp ppp ppp ppp ppp ppp ppp fff fff fff"), [0.3968, 0.8922]);
    assert_eq!(ends("ppp ppp ppp ppp ppp"), [0.5655, 1.0]);
    assert_eq!(ends("pf"), ends("pfpfpfpf"));
}

#[test]
fn the_interval_holds_the_true_rate_however_related_the_trials_are() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut uniform = || f64::from(random.next_u32()) / f64::from(u32::MAX);
    // A task's own rate, from a uniform number, and the mean of such rates.
    type World = (fn(f64) -> f64, f64);
    let worlds: [World; 4] = [
        (|_| 0.7, 0.7),
        (|it| it, 0.5),
        (|it| it.powi(4), 0.2),
        (|it| if it < 0.8 { 0.98 } else { 0.03 }, 0.79),
    ];
    for (rate_of, truth) in worlds {
        let mut held = 0;
        for _ in 0..400 {
            let mut word = |_| {
                let rate = rate_of(uniform());
                (0..4).map(|_| if uniform() < rate { 'p' } else { 'f' }).collect::<String>()
            };
            let [low, high] = ends(&(0..20).map(&mut word).collect::<Vec<_>>().join(" "));
            held += usize::from(low <= truth && truth <= high);
        }
        assert!((368..400).contains(&held), "{held} of 400 hold {truth}");
    }
}

#[test]
fn a_comparison_pairs_tasks_and_tests_their_differences() {
    let it = compare(&trials("pp ff pf pp uu pp"), &trials("pp pp pp pf pp"));
    let ids =
        |list: &[TaskChange]| list.iter().map(|it| it.after.task_id.clone()).collect::<Vec<_>>();
    assert_eq!(
        [ids(&it.fixed), ids(&it.broken), it.unpaired].map(|it| it.join(" ")),
        ["t1 t2", "t3", "t4 t5"]
    );
    // Of the 8 ways to sign 1, ½ and ½, 6 are at least 1 from 0.
    assert_eq!(
        (it.before, it.after, it.p_value, it.significant),
        (Some(0.625), Some(0.875), 0.75, false)
    );
    let six = compare(&trials("p p p p p p"), &trials("f f f f f f"));
    assert_eq!((six.p_value, six.significant), (2.0 / 64.0, true));
    let many = |word: &str, other: &str| trials((word.repeat(560) + &other.repeat(440)).trim());
    let large = compare(&many("f ", "p "), &many("p ", "f "));
    assert!((large.p_value - 0.000_165_049).abs() < 1e-8, "{}", large.p_value);
}

#[test]
fn a_bad_task_is_refused_by_its_line() {
    let read = |text: &[u8]| read_tasks("t.jsonl", text, |_: &Task| Ok(()));
    let good = r#"{"id": "a", "instruction": "Go"}"#;
    for (text, message) in [
        (format!("{good}\n\n{good}"), "t.jsonl, line 3: line 1 has the id \"a\" too"),
        (format!("[\n{good},\n{{\n\"id\": 2}}]"), "line 3: the task has no `instruction`"),
        (format!("{good}\n\"Go\""), "line 2: the task has no `id`"),
        (format!("{good}\n{{\"id\": \"b\",}}"), "line 2 column"),
        (format!("{good}\n{{\"id\": 2, \"checks\": [{{\"txt\": 1}}]}}"), "line 2: checks[0]"),
        ("[]".to_owned(), "holds no task"),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert!(error.message.contains(message), "{error}");
    }
    assert!(
        read(b"\n\"refus\xe9\"").unwrap_err().message.contains("line 2: the text is not UTF-8")
    );
    assert_eq!(read("\u{feff}\"Go\"\r\n".as_bytes()).unwrap()[0].id.as_deref(), Some("task"));
}

#[test]
fn a_later_line_replaces_an_earlier_one_and_a_torn_one_is_dropped() {
    let lines: String = trials("uf").iter().chain(&trials("p")).map(Trial::line).collect();
    let read = read_trials("v", format!("{lines}{}", &lines[..30]).as_bytes()).unwrap();
    let results: Vec<_> = read.iter().map(|it| (it.trial, it.verdict.outcome_success)).collect();
    assert_eq!(results, [(2, Some(false)), (1, Some(true))]);
}
