//! Finds an option that a custom list doesn't show yet, by typing its name or by scrolling.

use tabhand_driver::page::{
    focus::focus,
    keyboard,
    script::{self, CaretPlacement, InputKind, SelectOption},
};

use super::{
    choice::{begins_with, label_in, pick, pick_by_prefix},
    list::List,
};
use crate::commands::prelude::*;

/// How long options get to appear for typed text, and for a scroll.
const SUGGESTING: Duration = Duration::from_millis(2500);
const DRAWING: Duration = Duration::from_millis(300);

/// Brings the option that `word` names into the list, and gives its place there.
pub(super) async fn find(turn: &mut Turn<'_>, list: &mut List, word: &str) -> Result<usize> {
    match pick(&list.options, word) {
        Err(error) if error.code == Code::NotFound => {}
        result => return result,
    }
    let filter = list.filter.as_ref().zip(label_in(word));
    let Some((filter, label)) = filter else { return scan(turn.page()?, list, word).await };
    let (field, original) = (Handle { element: filter.id, ..list.control }, filter.text.clone());
    retype(turn, list, field, label).await?;
    let offered = |options: &[SelectOption]| options.iter().any(|it| begins_with(it, label));
    if !list.read_until(turn.page()?, SUGGESTING, offered).await? {
        // The control may filter by something other than the labels.
        retype(turn, list, field, "").await?;
        list.read_until(turn.page()?, DRAWING, |options| !options.is_empty()).await?;
    }
    let found = scan(turn.page()?, list, word).await;
    if found.is_err() {
        retype(turn, list, field, &original).await?;
    }
    found
}

/// Replaces the text in the control's field.
async fn retype(turn: &mut Turn<'_>, list: &List, field: Handle, text: &str) -> Result<()> {
    let page = turn.page()?;
    // In a field that is already empty, a key that deletes would take back a chosen option.
    if page.call_on(field, script::compare_value(text)).await?.same {
        return Ok(());
    }
    focus(page, field, CaretPlacement::All).await?;
    let expected = page.expect_on(field, InputKind::Keys).await?;
    match text {
        "" => keyboard::press_named(&page.link, "Delete").await?,
        _ => page.link.call_all(keyboard::inserting_as_typed(text)).await?,
    }
    page.confirm(expected).await?;
    turn.settle(Some(list.control.document)).await.map(drop)
}

/// Scrolls to the option with that name or, if the whole list has none, to the only one that
/// begins so.
async fn scan(page: &mut Page, list: &mut List, word: &str) -> Result<usize> {
    let mut seen = Vec::new();
    if let Some(index) = scroll_to(page, list, word, &mut seen).await? {
        return Ok(index);
    }
    if seen.is_empty() && list.filter.is_some() {
        let message = format!("the control offers no option for {}", quote(&clip(word, 60)));
        return Err(Error::new(Code::NotFound, message).with_hint("Try another word."));
    }
    if seen.is_empty() {
        return Err(page
            .refuse(list.control, "is not a select, and shows no options")
            .await
            .with_hint("Click it, then click the option."));
    }
    let whole = format!("label={}", seen[pick_by_prefix(&seen, word)?].label);
    match scroll_to(page, list, &whole, &mut seen).await? {
        Some(index) => Ok(index),
        None => pick(&list.options, &whole),
    }
}

/// Goes through the list from its top until it shows the option, adding what it passes to `seen`.
async fn scroll_to(
    page: &mut Page,
    list: &mut List,
    word: &str,
    seen: &mut Vec<SelectOption>,
) -> Result<Option<usize>> {
    let mut to_top = true;
    loop {
        match pick(&list.options, word) {
            Err(error) if error.code == Code::NotFound => {}
            result => return result.map(Some),
        }
        let labels: Vec<_> = list.options.iter().map(|option| option.label.clone()).collect();
        let is_new = |option: &&SelectOption| seen.iter().all(|old| old.label != option.label);
        let new: Vec<_> = list.options.iter().filter(is_new).cloned().collect();
        seen.extend(new);
        let Some(first) = list.handles.first() else { return Ok(None) };
        let ids: Vec<_> = list.options.iter().map(|option| option.id).collect();
        if page.call(first.document, script::scroll_options(&ids, to_top)).await? {
            let differ = |options: &[SelectOption]| {
                !options.is_empty() && options.iter().map(|option| &option.label).ne(&labels)
            };
            list.read_until(page, DRAWING, differ).await?;
        } else if !to_top {
            return Ok(None);
        }
        to_top = false;
    }
}
