//! `select`: a drop-down by keys, a list by clicks, and a custom control through its options.

use tabhand_driver::page::{
    Modifiers,
    focus::focus,
    keyboard,
    mouse::Press,
    script::{self, CaretPlacement, SelectState},
};

use self::choice::pick;
use crate::{commands::prelude::*, definition::params::Words};

mod choice;
mod custom;
mod list;
mod search;

definitions! {
    /// Choose options in a select or a list box.
    struct Select {
        /// The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
        selector: String,
        /// Each option's value or label.
        value: Words,
    }
}

results! {
    /// The result of `select`.
    struct Selected: Effects {
        /// The values of the chosen options.
        selected: Vec<String>,
    }
}

pub(crate) async fn select(turn: &mut Turn<'_>, call: Select) -> Result<Selected> {
    let wanted = call.value.0;
    if wanted.is_empty() {
        return Err(usage("select", "name at least one option"));
    }
    let (page, named) = turn.locate(&call.selector).await?;
    let Some(native) = page.call_on(named, script::select_state()).await? else {
        return custom::select(turn, named, &wanted).await;
    };
    if wanted.len() > 1 && !native.multiple {
        return Err(Error::new(
            Code::InvalidInput,
            format!("that select takes one option, not {}", wanted.len()),
        ));
    }
    let control = Handle { element: native.id, ..named };
    page.aim(control, Aim::Keys).await?;
    let mut indices =
        wanted.iter().map(|word| pick(&native.options, word)).collect::<Result<Vec<_>>>()?;
    indices.sort();
    indices.dedup();
    let is_done = |native: &SelectState| {
        native
            .options
            .iter()
            .enumerate()
            .all(|(at, option)| option.selected == indices.contains(&at))
    };
    let via = match native.dropdown {
        _ if is_done(&native) => Via::None,
        true => step_onto(page, control, &native, indices[0]).await.map(|()| Via::Keyboard)?,
        false => click_each(page, control, &native, &indices).await.map(|()| Via::Mouse)?,
    };
    let settled = turn.settle(Some(control.document)).await?;
    let mut selected: Vec<_> = indices.iter().map(|&at| native.options[at].value.clone()).collect();
    if turn.current_is_open() {
        let page = turn.any_page()?;
        let after = page.link.afterwards(page.call_on(control, script::select_state())).await?;
        // A menu of actions puts itself back once it has acted, so this is no failure.
        if let Some(after) = after.flatten() {
            let held: Vec<_> = after
                .options
                .into_iter()
                .filter(|option| option.selected)
                .map(|option| option.value)
                .collect();
            if held != selected {
                turn.notes.push(format!(
                    "the page then changed the selection to {}",
                    quote(&clip(&held.join(", "), 200))
                ));
                selected = held;
            }
        }
    }
    Ok(Selected { selected, effects: turn.look(via, settled).await? })
}

/// Arrow keys would choose every option on the way, and the page would act on each. So the
/// selection is first moved, with no event, to just before the option, and one key does the rest.
async fn step_onto(
    page: &mut Page,
    control: Handle,
    native: &SelectState,
    index: usize,
) -> Result<()> {
    let place = |at: Option<usize>| script::preset_select(at.map_or(-1, |at| at as i64));
    focus(page, control, CaretPlacement::Keep).await?;
    page.call(control.document, script::watch_input(Some(control.element))).await?;
    page.call_on(
        control,
        place(native.options[..index].iter().rposition(|option| !option.disabled)),
    )
    .await?;
    let expected = page.expect_keys(Some(control)).await?;
    // On macOS an arrow opens the system's menu, but the label's first letter moves on just as well.
    let pressed = match native.options[index].label.trim().chars().next().filter(|_| native.mac) {
        Some(letter) => keyboard::press_named(&page.link, &letter.to_string()).await,
        None => keyboard::press_named(&page.link, "ArrowDown").await,
    };
    page.link.outlived(pressed)?;
    if page.link.afterwards(page.call(control.document, script::watch_input(None))).await?
        == Some(false)
    {
        page.call_on(control, place(native.options.iter().position(|option| option.selected)))
            .await?;
        page.confirm(expected).await?;
        return Err(page.refuse(control, "ignores the keyboard").await);
    }
    Ok(())
}

async fn click_each(
    page: &mut Page,
    control: Handle,
    native: &SelectState,
    indices: &[usize],
) -> Result<()> {
    let adding = Modifiers::parse(if native.mac { "Meta" } else { "Control" })?;
    for (count, &index) in indices.iter().enumerate() {
        let press =
            Press { held: if count == 0 { Modifiers(0) } else { adding }, ..Press::default() };
        page.click(Handle { element: native.options[index].id, ..control }, None, press).await?;
    }
    Ok(())
}
