//! `select`: a drop-down by keys, a list by clicks, and a custom control through its options.

use serde::Deserialize;
use serde_json::json;

use super::keys::focus;
use crate::{
    Code, Error, Result,
    browser::Turn,
    command::{
        act::Select,
        params::usage,
        results::{Selected, Via},
    },
    page::{Aim, Found, Modifiers, POLL, Page, keyboard, mouse::Press},
    snapshot::{dom::Handle, squeezed},
    text::{self, clip, quote},
};

/// How many options an error lists.
const LISTED: usize = 30;
/// How long a custom control gets to show its options once it has been clicked.
const OPENING: std::time::Duration = std::time::Duration::from_millis(1500);

/// What `selectState` in `js/fields.js` gives.
#[derive(Deserialize)]
struct Native {
    id: u32,
    multiple: bool,
    dropdown: bool,
    mac: bool,
    options: Vec<Choice>,
}

#[derive(Clone, Deserialize)]
struct Choice {
    id: u32,
    value: String,
    label: String,
    disabled: bool,
    selected: bool,
}

pub(crate) async fn select(turn: &mut Turn<'_>, call: Select) -> Result<Selected> {
    let wanted = call.value.0;
    if wanted.is_empty() {
        return Err(usage("select", "name at least one option"));
    }
    let (page, named) = turn.locate(&call.selector).await?;
    let Some(native) = page.call_on::<Option<Native>>(named, "selectState", json!([])).await?
    else {
        let mut selected = Vec::new();
        for word in &wanted {
            selected.push(choose_custom(page, named, word).await?);
        }
        return Ok(Selected {
            selected,
            effects: turn.report(Via::Mouse, Some(named.document)).await?,
        });
    };
    if wanted.len() > 1 && !native.multiple {
        return Err(Error::new(
            Code::InvalidInput,
            format!("that select takes one option, not {}", wanted.len()),
        ));
    }
    let control = Handle { element: native.id, ..named };
    let mut indices =
        wanted.iter().map(|word| pick(&native.options, word)).collect::<Result<Vec<_>>>()?;
    indices.sort_unstable();
    indices.dedup();
    let is_done = |native: &Native| {
        native
            .options
            .iter()
            .enumerate()
            .all(|(at, option)| option.selected == indices.contains(&at))
    };
    page.aim(control, Aim::Keys).await?;
    let via = match native.dropdown {
        _ if is_done(&native) => Via::None,
        true => step_onto(page, control, &native, indices[0]).await.map(|()| Via::Keyboard)?,
        false => click_each(page, control, &native, &indices).await.map(|()| Via::Mouse)?,
    };
    let settled = turn.settle(Some(control.document)).await?;
    let mut selected: Vec<_> = indices.iter().map(|&at| native.options[at].value.clone()).collect();
    if turn.current_is_open() {
        let page = turn.any_page()?;
        let after = page
            .link
            .afterwards(page.call_on::<Option<Native>>(control, "selectState", json!([])))
            .await?;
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
async fn step_onto(page: &mut Page, control: Handle, native: &Native, index: usize) -> Result<()> {
    let place = |at: Option<usize>| json!([at.map_or(-1, |at| at as i64)]);
    focus(page, control, "keep").await?;
    page.call_on::<bool>(control, "watchInput", json!([])).await?;
    page.call_on::<()>(
        control,
        "presetSelect",
        place(native.options[..index].iter().rposition(|option| !option.disabled)),
    )
    .await?;
    // On macOS an arrow opens the system's menu, but the label's first letter moves on just as well.
    let pressed = match native.options[index].label.trim().chars().next().filter(|_| native.mac) {
        Some(letter) => keyboard::press_named(&page.link, &letter.to_string()).await,
        None => keyboard::press_named(&page.link, "ArrowDown").await,
    };
    page.link.outlived(pressed)?;
    if page.link.afterwards(page.call(control.document, "watchInput", json!([null]))).await?
        == Some(false)
    {
        page.call_on::<()>(
            control,
            "presetSelect",
            place(native.options.iter().position(|option| option.selected)),
        )
        .await?;
        return Err(page.refuse(control, "ignores the keyboard").await);
    }
    Ok(())
}

async fn click_each(
    page: &mut Page,
    control: Handle,
    native: &Native,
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

/// Clicks the option of a list box or combo box that is made of plain elements, and gives its name.
async fn choose_custom(page: &mut Page, control: Handle, word: &str) -> Result<String> {
    page.sync().await?;
    let Some(node) = page.tree.find(control).map(|index| page.tree.items[index].node.clone())
    else {
        return Err(no_select(page, control).await);
    };
    let has = |state: &str| node.states.iter().any(|own| own == state);
    let opens = node.role == "combobox" || has("collapsed") || has("expanded");
    let mut options = options_of(page, Some(control));
    if options.is_empty() && opens {
        // Its list is usually drawn elsewhere in the page. It is the one that the click brings up.
        let others = if has("expanded") { Vec::new() } else { options_of(page, None) };
        if !has("expanded") {
            page.click(control, None, Press::default()).await?;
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
        return Err(no_select(page, control).await);
    }
    let (handles, options): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let index = pick(&options, word)?;
    // A second click would take it back, but a list that was opened has to be closed by one.
    if opens || !options[index].selected {
        page.patience = page.patience.max(page.link.now() + OPENING);
        page.click(handles[index], None, Press::default()).await?;
    }
    Ok(options[index].label.clone())
}

/// The custom options inside an element, or on the whole page.
fn options_of(page: &Page, inside: Option<Handle>) -> Vec<(Handle, Choice)> {
    let all = || (0..page.tree.items.len()).collect();
    let indices = inside.map_or_else(all, |handle| page.items_in(Found { handle, run: None }));
    let items = indices.into_iter().map(|index| &page.tree.items[index]);
    let options = items.filter(|item| {
        item.tag != "option"
            && (item.node.role == "option" || item.node.role.starts_with("menuitem"))
    });
    let choice = |item: &crate::snapshot::Item| {
        let has = |state: &str| item.node.states.iter().any(|own| own == state);
        let label = item.node.name.clone();
        (
            item.handle,
            Choice {
                id: item.handle.element,
                value: label.clone(),
                label,
                disabled: has("disabled"),
                selected: has("selected"),
            },
        )
    };
    options.map(choice).collect()
}

async fn no_select(page: &mut Page, control: Handle) -> Error {
    page.refuse(control, "is not a select, and shows no options")
        .await
        .with_hint("Click it, then click the option.")
}

/// The option whose value or label is `word`. `value=`, `label=` and `index=` settle a tie.
fn pick(options: &[Choice], word: &str) -> Result<usize> {
    let label = squeezed(word);
    type Test<'a> = &'a dyn Fn(usize, &Choice) -> bool;
    let tests: [Test; 3] = [
        &|_, option| option.value == word || squeezed(&option.label) == label,
        &|index, option| match word.split_once('=') {
            Some(("value", value)) => option.value == value,
            Some(("label", label)) => squeezed(&option.label) == squeezed(label),
            Some(("index", wanted)) => wanted.parse() == Ok(index),
            _ => false,
        },
        &|_, option| squeezed(&option.label).to_lowercase() == label.to_lowercase(),
    ];
    let matching =
        |test: &Test| (0..options.len()).filter(|&at| test(at, &options[at])).collect::<Vec<_>>();
    let found = tests.iter().map(matching).find(|found| !found.is_empty()).unwrap_or_default();
    let listing = |indices: Vec<usize>| {
        let entry = |&at: &usize| {
            let Choice { value, label, .. } = &options[at];
            let value = if value == label {
                String::new()
            } else {
                format!(" value={}", quote(&clip(value, 60)))
            };
            format!("\n  index={at} {}{value}", quote(&clip(label, 60)))
        };
        let more =
            (indices.len() > LISTED).then(|| format!("\n  and {} more", indices.len() - LISTED));
        indices.iter().take(LISTED).map(entry).chain(more).collect::<String>()
    };
    let shown = quote(&clip(word, 60));
    match found[..] {
        [only] if options[only].disabled => {
            Err(Error::new(Code::NotActionable, format!("the option {shown} is disabled"))
                .with_hint("Choose another."))
        }
        [only] => Ok(only),
        [] => {
            let near = text::nearest(word, options.iter().map(|option| option.label.as_str()));
            Err(Error::new(
                Code::NotFound,
                format!(
                    "there is no option {shown}; the options are:{}",
                    listing((0..options.len()).collect())
                ),
            )
            .with_hint(
                near.map_or("Name one by its label or value.".to_owned(), |near| {
                    format!("Did you mean {}?", quote(near))
                }),
            ))
        }
        _ => Err(Error::new(
            Code::Ambiguous,
            format!("{shown} names {} options:{}", found.len(), listing(found.clone())),
        )
        .with_hint("Name one with index=…, value=… or label=….")),
    }
}
