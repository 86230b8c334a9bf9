//! The eleven tasks: the call that an agent makes, and what must follow from it.

use serde_json::{Value, json};

use super::proof::{Effect, Expected};

pub struct Task {
    pub name: &'static str,
    /// The arguments for the `act` tool. A string such as `<button "Count">` stands for the ref on
    /// the line that starts so, in what the agent has read.
    pub call: Value,
    /// The element whose middle gives the call its `x` and `y`, which takes a `get box` first.
    pub aim: Option<&'static str>,
    /// What the page's log must hold, in this order.
    pub input: Vec<Expected>,
    /// What a snapshot must show afterwards, and not before.
    pub effect: Effect,
    /// The same deed done by a script, for the control run.
    pub script: &'static str,
}

const ARCHIVE: &str = r#"button "Archive""#;

pub fn all() -> Vec<Task> {
    let on = Expected::on;
    let click = |target| ["pointerdown", "pointerup", "click"].map(|kind| on(kind, target));
    vec![
        Task {
            name: "button",
            call: json!({"command": "click", "selector": r#"<button "Count">"#}),
            aim: None,
            input: click("button").into(),
            effect: Effect::Shows(r#""Clicked 1""#),
            script: "button.click()",
        },
        Task {
            name: "canvas click",
            call: json!({"command": "click", "selector": r#"<canvas "Board">"#, "position": "101,60"}),
            aim: None,
            input: click("canvas").map(|event| event.at_offset(101.0, 60.0)).into(),
            effect: Effect::Shows(r#""Hit 101,60""#),
            script: "{ const { x, y } = canvas.getBoundingClientRect();
                canvas.dispatchEvent(new MouseEvent('click', { clientX: x + 101, clientY: y + 60 })) }",
        },
        Task {
            name: "hover by ref",
            call: json!({"command": "hover", "selector": r#"<group "Message">"#}),
            aim: None,
            input: vec![on("pointerenter", "row"), on("pointermove", "row")],
            effect: Effect::Shows(ARCHIVE),
            script: "row.dispatchEvent(new PointerEvent('pointerenter'))",
        },
        Task {
            name: "move away by point",
            call: json!({"command": "mouse hover", "x": 8, "y": 8}),
            aim: None,
            input: vec![on("pointerleave", "row"), on("pointermove", "page").at_point()],
            effect: Effect::Hides(ARCHIVE),
            script: "row.dispatchEvent(new PointerEvent('pointerleave'))",
        },
        Task {
            name: "hover by point",
            call: json!({"command": "mouse hover"}),
            aim: Some(r#"<group "Message">"#),
            input: vec![on("pointerenter", "row"), on("pointermove", "row").at_point()],
            effect: Effect::Shows(ARCHIVE),
            script: "row.dispatchEvent(new PointerEvent('pointerenter'))",
        },
        Task {
            name: "revealed button",
            call: json!({"command": "click", "selector": format!("<{ARCHIVE}>")}),
            aim: None,
            input: click("archive").into(),
            effect: Effect::Shows(r#""Archived 1""#),
            script: "archive.click()",
        },
        Task {
            name: "typing",
            call: json!({"command": "type", "selector": r#"<textbox "Name">"#, "text": "Ada"}),
            aim: None,
            input: (["A", "d", "a"].into_iter())
                .flat_map(|key| [on("keydown", "name").with_key(key), on("input", "name")])
                .collect(),
            effect: Effect::Shows(r#"= "Ada""#),
            script: "form[0].value = 'Ada'; form[0].dispatchEvent(new InputEvent('input'))",
        },
        Task {
            name: "Return",
            call: json!({"command": "press", "key": "Enter"}),
            aim: None,
            input: vec![on("keydown", "name").with_key("Enter"), on("submit", "form")],
            effect: Effect::Shows(r#""Sent Ada""#),
            script: "form.requestSubmit()",
        },
        Task {
            name: "list scroll",
            call: json!({"command": "scroll", "direction": "down", "selector": r#"<list "Rows">"#, "by": 240}),
            aim: None,
            input: vec![on("wheel", "list")],
            effect: Effect::Shows(r#""Top row 11""#),
            script: "list.scrollBy(0, 240); list.dispatchEvent(new Event('scroll'))",
        },
        Task {
            name: "drag",
            call: json!({"command": "drag", "from": r#"<group "Card">"#, "to": r#"<group "Tray">"#}),
            aim: None,
            input: vec![on("pointerdown", "card"), on("dragstart", "card"), on("drop", "tray")],
            effect: Effect::Shows(r#""Dropped Card""#),
            script: "{ const drag = { dataTransfer: new DataTransfer() };
                card.dispatchEvent(new DragEvent('dragstart', drag));
                tray.dispatchEvent(new DragEvent('drop', drag)) }",
        },
        Task {
            name: "select",
            call: json!({"command": "select", "selector": r#"<combobox "Colour">"#, "value": "Green"}),
            aim: None,
            input: vec![on("input", "colour"), on("change", "colour")],
            effect: Effect::Shows(r#""Chose Green""#),
            script: "colour.value = 'Green';
                for (const kind of ['input', 'change']) colour.dispatchEvent(new Event(kind))",
        },
    ]
}
