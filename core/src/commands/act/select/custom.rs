//! `select` on a list box or combo box that is made of plain elements.

use tabhand_driver::page::{
    Found,
    focus::focus,
    keyboard,
    mouse::Press,
    script::{CaretPlacement, SelectOption},
};
use tabhand_snapshot::{Item, dom::El};

use super::{Selected, choice::pick};
use crate::commands::prelude::*;

/// How long a control gets to show its options once it has been clicked.
const OPENING: Duration = Duration::from_millis(1500);

pub(super) async fn select(
    turn: &mut Turn<'_>,
    control: Handle,
    wanted: &[String],
) -> Result<Selected> {
    let (mut selected, mut settled) = (Vec::new(), true);
    for word in wanted {
        let (option, label) = choose(turn.page()?, control, word).await?;
        settled = turn.settle(Some(control.document)).await?;
        selected.push(label);
        if turn.current_is_open() {
            let page = turn.page()?;
            let read = page.link.clone().afterwards(page.sync()).await?.is_some();
            if read && page.tree.find(option).is_some() && was_refused(page, control, option) {
                return Err(page
                    .refuse(option, "was clicked, but the page did not select it")
                    .await
                    .with_hint("Run `diff` to see what the click did."));
            }
        }
    }
    Ok(Selected { selected, effects: turn.look(Via::Mouse, settled).await? })
}

/// Clicks the option, and gives it with its name.
async fn choose(page: &mut Page, control: Handle, word: &str) -> Result<(Handle, String)> {
    page.sync().await?;
    let is = |name, value| El::at(&page.documents, control).is_some_and(|it| it.is(name, value));
    // An open list may shut off the rest of the page, and so its own control.
    let node = page.tree.find(control).map(|index| &page.tree.items[index].node);
    let has = |state: &str| node.is_some_and(|node| node.states.iter().any(|own| own == state));
    let is_open = has("expanded") || is("aria-expanded", "true");
    let opens = is_open
        || has("collapsed")
        || has("has-popup")
        || node.is_some_and(|node| node.role == "combobox");
    let mut options = options_of(page, Some(control));
    if options.is_empty() && opens {
        // Its list is usually drawn elsewhere in the page. It is the one that opening brings up.
        let others = if is_open { Vec::new() } else { options_of(page, None) };
        if !is_open {
            open(page, control).await?;
        }
        let limit = page.link.now() + OPENING;
        while options.is_empty() && page.link.now() < limit {
            page.link.pause(POLL).await?;
            page.sync().await?;
            options = options_of(page, None);
            options.retain(|(handle, _)| others.iter().all(|(other, _)| other != handle));
        }
    }
    if options.is_empty() {
        return Err(page
            .refuse(control, "is not a select, and shows no options")
            .await
            .with_hint("Click it, then click the option."));
    }
    let (handles, options): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let index = pick(&options, word).map_err(|mut error| {
        error.hint += if opens { " Its list is open now." } else { "" };
        error
    })?;
    // Where several can be chosen a second click takes one back. Elsewhere it closes the list.
    if !options[index].selected || opens && !takes_several(page, handles[index]) {
        page.patience = page.patience.max(page.link.now() + OPENING);
        page.click(handles[index], None, Press::default()).await?;
    }
    Ok((handles[index], options[index].label.clone()))
}

/// By a click or, where the control's own tags or icons lie over it, by a key.
async fn open(page: &mut Page, control: Handle) -> Result<()> {
    if page.aim(control, Aim::Keys).await.is_ok() && page.point_in_view(control).await?.is_none() {
        focus(page, control, CaretPlacement::Keep).await?;
        return keyboard::press_named(&page.link, "ArrowDown").await;
    }
    page.click(control, None, Press::default()).await
}

fn takes_several(page: &Page, option: Handle) -> bool {
    let around = page.tree.find(option).into_iter().flat_map(|index| page.tree.ancestors(index));
    around
        .filter_map(|index| El::at(&page.documents, page.tree.items[index].handle))
        .any(|list| list.is("aria-multiselectable", "true"))
}

/// Whether an option that still shows says that it isn't selected, and the control doesn't differ.
fn was_refused(page: &Page, control: Handle, option: Handle) -> bool {
    let node = |handle| page.tree.find(handle).map(|index| &page.tree.items[index].node);
    let shown = node(control).and_then(|control| control.value.as_ref()).zip(node(option));
    El::at(&page.documents, option).is_some_and(|option| {
        option.is("aria-selected", "false") && !option.is("aria-checked", "true")
    }) && !shown.is_some_and(|(value, option)| value.contains(&option.name))
}

/// The custom options inside an element, or on the whole page.
fn options_of(page: &Page, inside: Option<Handle>) -> Vec<(Handle, SelectOption)> {
    let all = || (0..page.tree.items.len()).collect();
    let indices = inside.map_or_else(all, |handle| page.items_in(Found { handle, run: None }));
    let items = indices.into_iter().map(|index| &page.tree.items[index]);
    let options = items.filter(|item| {
        item.tag != "option"
            && (item.node.role == "option" || item.node.role.starts_with("menuitem"))
    });
    let choice = |item: &Item| {
        let has = |state: &str| item.node.states.iter().any(|own| own == state);
        let label = item.node.name.clone();
        let choice = SelectOption {
            id: item.handle.element,
            value: label.clone(),
            label,
            disabled: has("disabled"),
            selected: has("selected"),
        };
        (item.handle, choice)
    };
    options.map(choice).collect()
}
