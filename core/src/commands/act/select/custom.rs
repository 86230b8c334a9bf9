//! `select` on a list box or combo box that is made of plain elements.

use tabhand_driver::page::{mouse::Press, script};
use tabhand_snapshot::dom::El;

use super::{
    Selected,
    choice::pick,
    list::{List, OPENING, close},
    search,
};
use crate::commands::prelude::*;

pub(super) async fn select(
    turn: &mut Turn<'_>,
    control: Handle,
    wanted: &[String],
) -> Result<Selected> {
    let (mut selected, mut settled, mut must_close) = (Vec::new(), true, false);
    for word in wanted {
        let mut list = List::open(turn.page()?, control).await?;
        let index = match search::find(turn, &mut list, word).await {
            Ok(index) => index,
            Err(mut error) => {
                if list.filter.is_some() && !list.was_open {
                    close(turn.page()?, control).await?;
                } else if list.pops_up && !list.options.is_empty() {
                    error.hint += " Its list is open now.";
                }
                return Err(error);
            }
        };
        let (page, label) = (turn.page()?, list.options[index].label.clone());
        let mut option = list.handles[index];
        let several = list.may_take_several(page, option);
        // Where several can be chosen a second click takes one back. Elsewhere it closes the list.
        if !list.options[index].selected || list.pops_up && !several {
            option = click(page, &mut list, option, &label).await?;
        }
        // A list that was open and outlasts its one choice is always open, and Escape would close
        // whatever holds it.
        must_close |= list.pops_up && (several || !list.was_open);
        settled = turn.settle(Some(control.document)).await?;
        selected.push(label.clone());
        if turn.current_is_open() {
            let page = turn.page()?;
            let read = page.link.clone().afterwards(page.sync()).await?.is_some();
            let refused = match list.plain_rows {
                true => row_was_refused(page, control, option, &label).await?,
                false => page.tree.find(option).is_some() && was_refused(page, control, option),
            };
            if read && refused {
                return Err(page
                    .refuse(option, "was clicked, but the page did not select it")
                    .await
                    .with_hint("Run `diff` to see what the click did."));
            }
        }
    }
    if must_close && turn.current_is_open() && close(turn.page()?, control).await? {
        settled = turn.settle(Some(control.document)).await?;
    }
    Ok(Selected { selected, effects: turn.look(Via::Mouse, settled).await? })
}

/// Clicks an option, and gives the element that took the click. Scrolling an option into view may
/// make a virtual list draw it anew.
async fn click(page: &mut Page, list: &mut List, option: Handle, label: &str) -> Result<Handle> {
    page.patience = page.patience.max(page.link.now() + OPENING);
    match page.click(option, None, Press::default()).await {
        Err(error) if error.code == Code::StaleRef => {}
        result => return result.map(|()| option),
    }
    list.read_until(page, OPENING, |options| options.iter().any(|it| it.label == label)).await?;
    let option = list.handles[pick(&list.options, &format!("label={label}"))?];
    page.click(option, None, Press::default()).await.map(|()| option)
}

/// Whether the list is still open, and a row with no role still says that it isn't selected.
async fn row_was_refused(page: &Page, control: Handle, row: Handle, label: &str) -> Result<bool> {
    let combo = page.link.afterwards(page.call_on(control, script::combo_box())).await?;
    let rows = combo.filter(|combo| combo.expanded).and_then(|combo| combo.rows);
    Ok(rows.into_iter().flatten().any(|now| now.id == row.element && now.label == label)
        && El::at(&page.documents, row).is_some_and(|row| row.is("aria-selected", "false")))
}

/// Whether an option that still shows says that it isn't selected, and the control doesn't differ.
fn was_refused(page: &Page, control: Handle, option: Handle) -> bool {
    let node = |handle| page.tree.node_of(handle);
    let shown = node(control).and_then(|control| control.value.as_ref()).zip(node(option));
    El::at(&page.documents, option).is_some_and(|option| {
        option.is("aria-selected", "false") && !option.is("aria-checked", "true")
    }) && !shown.is_some_and(|(value, option)| value.contains(&option.name))
}
