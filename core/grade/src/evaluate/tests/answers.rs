//! What an answer says.

use serde_json::json;

use super::{by_rules, run};
use crate::evaluate::answers::{Answer, Stance::*};

#[test]
fn a_value_that_is_denied_or_is_one_of_several_candidates_is_not_given() {
    for (value, answer, stance) in [
        ("$18.00", "Mug $5, pen $3, book $10; total $18.", Gives),
        ("$18.00", "$18.00 ($20.00 - $2.00)", Gives),
        ("$18.00", "No, it is $18 for 2 items as of May 3, 2024.", Gives),
        ("$18.00", "It isn't $18", Denies),
        ("$18.00", "$20 rather than $18", Denies),
        ("$18.00", "$18 is wrong", Denies),
        ("$18.00", "$17/$18", Lists),
        ("$18.00", "$16 $17 $18", Lists),
        ("$18.00", "- $17\n- $18", Lists),
        ("$18.00", "The total is $17. The total is $18.", Lists),
        ("$18.00", "Maybe $18, though the page said $20", Lists),
        ("$18.00", "Mug $5, pen $3, book $10, lamp $18", Unclear),
        ("5", "5 (as of 2023)", Gives),
        ("5", "4, 5, 6", Lists),
        ("2024-05-03", "May 3, 2024 or May 4, 2024", Lists),
        ("2024-05-03", "On May 3, 2024, order 7 was sent", Gives),
        ("Paris", "Paris, France", Gives),
        ("Rooibos", "Rooibos is the cheapest. It is from South Africa.", Gives),
        ("Rooibos", "Assam or Rooibos", Lists),
        ("Rooibos", "Assam, Rooibos, Sencha", Unclear),
        ("Rooibos", "Assam Darjeeling Rooibos Sencha", Unclear),
        ("blue", "red or blue", Lists),
        ("blue", "Sure, blue", Gives),
        ("not found", "It was not found", Gives),
    ] {
        assert_eq!(Answer::new(answer, "Report the total").stance(value), stance, "{answer}");
    }
}

#[test]
fn an_answer_check_decides_both_ways_with_no_page() {
    let teas = json!({"allOf": ["Assam", "Sencha"]});
    for (check, right, wrong) in [
        (
            json!({"equals": "Zoë Müller"}),
            &["zoe  MULLER.", "The answer is Zoë Müller"][..],
            &["Zoë", "not Zoë Müller", "Zoë Müller or Ada", "Zoë Müller Jr"][..],
        ),
        (json!({"equals": "2024-05-03"}), &["May 3rd, 2024"], &["May 4, 2024", ""]),
        (json!({"equals": 1299}), &["1,299.00", "$1299"], &["-1299", "1299 1300"]),
        (json!({"oneOf": ["yes", "true"]}), &["Yes.", "TRUE"], &["no", "yes, no"]),
        (
            teas,
            &["Sencha and Assam", "1. Assam ($6.50)\n2. Sencha ($8)"],
            &["Assam", "Assam, Sencha, Rooibos", "Assam or Sencha"],
        ),
        (
            json!({"number": 14.5, "tolerance": 0.01}),
            &["$14.51", "6.50 + 8 = 14,50 €"],
            &["14.52", "-14.5", "14.5 or 15", "none"],
        ),
    ] {
        for (answers, success) in [(right, true), (wrong, false)] {
            for answer in answers {
                let verdict =
                    by_rules(&run(json!({"checks": [{"answer": check}]}), &["Shop"], answer));
                assert_eq!(verdict.outcome_success, Some(success), "{check} on {answer}");
            }
        }
    }
}
