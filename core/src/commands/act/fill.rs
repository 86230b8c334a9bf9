//! `fill`.

use tabhand_driver::page::{
    Chord,
    arrival::Expected,
    focus::{field_of, focus, focused, prepare},
    keyboard,
    script::{self, CaretPlacement, FieldKind, FieldValue, FillProblem, InputKind, PreparedField},
    slider,
};

use crate::commands::prelude::*;

/// In bytes.
const LONGEST_VALUE: usize = 10_000_000;

definitions! {
    /// Replace the value of a field.
    struct Fill {
        /// The field: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// The new value. An empty one clears the field.
        value: String,
        /// Press Enter afterwards.
        press_enter: Option<bool>,
    }
}

results! {
    /// The result of `fill`.
    struct Filled: Effects {
        /// Always true.
        filled: bool,
        /// Whether Enter was pressed.
        pressed_enter: bool,
        ;
        /// What the field really holds. Absent for a password, and where an editor draws only part.
        value?: String,
    }
}

pub(crate) async fn fill(turn: &mut Turn<'_>, call: Fill) -> Result<Filled> {
    let (value, pressed_enter) = (call.value.replace("\r\n", "\n"), call.press_enter == Some(true));
    if value.len() > LONGEST_VALUE {
        return Err(Error::new(
            Code::LimitExceeded,
            format!("a value may have {LONGEST_VALUE} bytes at most"),
        ));
    }
    let (target, page) = (Target::parse(&call.selector)?, turn.page()?);
    let (field, prepared) = match prepare(page, &target, Some(&value), CaretPlacement::All).await? {
        (named, None) => (prepare_by_steps(page, named, &value).await?, None),
        prepared => prepared,
    };
    let link = page.link.clone();
    let via = link.outlived(enter(page, field, prepared, &value).await)?.unwrap_or(Via::Text);
    // A mask may rewrite the value a moment later, and Enter may clear it or leave the page.
    let mut settled = turn.settle(Some(field.document)).await?;
    let mut held: Option<FieldValue> = None;
    if turn.current_is_open() {
        held =
            link.afterwards(turn.any_page()?.call_on(field, script::compare_value(&value))).await?;
    }
    if let Some(FieldValue { value, same: false }) = &held {
        let holds =
            value.as_ref().map_or("another value".to_owned(), |value| quote(&clip(value, 200)));
        turn.notes.push(format!("the field holds {holds}, not what was given"));
    }
    if pressed_enter {
        link.check()?;
        let page = turn.any_page()?;
        let focus = link.afterwards(focused(page)).await?.flatten();
        let expected = page.expect_keys(focus.map(|focus| focus.handle())).await?;
        page.deliver(expected, keyboard::typing('\n'), Then::Settle).await?;
        settled = turn.settle(Some(field.document)).await?;
    }
    Ok(Filled {
        filled: true,
        pressed_enter,
        value: held.and_then(|held| held.value),
        effects: turn.look(via, settled).await?,
    })
}

/// Focuses the field that an element stands for, after any scrolling and waiting, or says why it
/// can't be filled.
async fn prepare_by_steps(page: &mut Page, named: Handle, value: &str) -> Result<Handle> {
    let field = field_of(page, named).await?;
    if let Some(problem) = page.call_on(field, script::fill_problem(value)).await? {
        return Err(explain(page, field, problem, value).await);
    }
    page.aim(field, Aim::Keys).await?;
    if page.call_on(field, script::holds_secret()).await? {
        page.link.watch.with(|state| state.secrets.remember(value));
    }
    focus(page, field, CaretPlacement::All).await.map(|()| field)
}

/// Gives the value to the field, which has the focus.
async fn enter(
    page: &mut Page,
    field: Handle,
    prepared: Option<PreparedField>,
    value: &str,
) -> Result<Via> {
    let kind = match &prepared {
        Some(prepared) => prepared.kind,
        None => page.call_on(field, script::field_kind()).await?,
    };
    match kind {
        FieldKind::Picker => {
            return page
                .call_on(field, script::set_picker_value(value))
                .await
                .map(|()| Via::Script);
        }
        FieldKind::Slider => {
            let number = value.parse().map_err(|_| usage("fill", "a slider takes a number"))?;
            let by_keys = slider::set(page, field, number).await?;
            return Ok(if by_keys { Via::Keyboard } else { Via::Mouse });
        }
        FieldKind::Editor => {
            let expected = page.expect_on(field, InputKind::Keys).await?;
            let is_mac = page.call(field.document, script::is_mac()).await?;
            keyboard::press_named(&page.link, if is_mac { "Meta+a" } else { "Control+a" }).await?;
            page.confirm(expected).await?;
            page.call(field.document, script::next_frame()).await?;
            if !value.is_empty() && page.call_on(field, script::paste_into(value)).await? {
                return Ok(Via::Script);
            }
        }
        FieldKind::Text => {}
    }
    // The whole content is selected by now.
    let expected = match prepared.and_then(|it| it.focus).filter(|_| kind == FieldKind::Text) {
        Some(_) => Expected::in_document(field.document),
        None => page.expect_on(field, InputKind::Keys).await?,
    };
    let (events, via) = if value.is_empty() {
        let key = if kind == FieldKind::Editor { "Backspace" } else { "Delete" };
        (keyboard::pressing(&Chord::parse(key)?), Via::Keyboard)
    } else {
        (keyboard::inserting_as_typed(value), Via::Text)
    };
    page.deliver(expected, events, Then::Settle).await.map(|()| via)
}

async fn explain(page: &mut Page, field: Handle, problem: FillProblem, value: &str) -> Error {
    match problem {
        FillProblem::Readonly => page.refuse(field, "is read-only").await,
        FillProblem::Unfillable { r#type } => {
            page.refuse(field, "is not a field that takes text").await.with_hint(match &*r#type {
                "select" => "Use `select`.",
                "checkbox" | "radio" => "Use `check` or `uncheck`.",
                "file" => "Use `upload`.",
                _ => "Name a text field, or click this and use `type`.",
            })
        }
        FillProblem::Malformed { r#type, example } => Error::new(
            Code::InvalidInput,
            format!("{} is not a valid value for this {type} field", quote(&clip(value, 60))),
        )
        .with_hint(format!("Give it like this: {example}.")),
    }
}
