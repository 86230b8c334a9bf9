//! The page that is measured: a list whose rows each have a link, a text and a button.

use serde_json::{Value, json};

/// The facts of a list. In its edited form every tenth row is reworded, gone or moved.
pub fn facts(rows: usize, edited: bool) -> Value {
    let mut order: Vec<_> = (0..rows).filter(|row| !edited || row % 30 != 10).collect();
    for place in (20..order.len() - 2).step_by(30).filter(|_| edited) {
        order.swap(place, place + 2);
    }
    let mut elements = vec![
        json!({ "i": 1, "t": "html", "s": 4, "c": [2] }),
        json!({ "i": 2, "t": "ul", "s": 4, "c": order.iter().map(|row| id(*row)).collect::<Vec<_>>() }),
    ];
    for row in order {
        let (i, state) = (id(row), if edited && row % 30 == 0 { "sold" } else { "in stock" });
        elements.extend([
            json!({ "i": i, "t": "li", "s": 4, "c": [i + 1, i + 2, i + 3] }),
            json!({ "i": i + 1, "t": "a", "a": [["href", "#"]], "c": [format!("Item {row}")] }),
            text(row, state),
            json!({ "i": i + 3, "t": "button", "s": 8, "c": ["Buy"] }),
        ]);
    }
    elements.into()
}

/// The id of a row's first element.
fn id(row: usize) -> usize {
    3 + 4 * row
}

/// The facts of a row's text when it says `state`.
pub fn text(row: usize, state: &str) -> Value {
    json!({ "i": id(row) + 2, "t": "p", "s": 4, "c": [format!("Item {row} is {state}")] })
}
