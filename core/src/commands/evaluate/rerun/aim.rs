//! Turning a recorded step into a command for the page as it is now.

use tabhand_driver::page::{focus::focused, inspect::rectangle};
use tabhand_rerun::{
    Drift,
    plan::{FOCUS, POINTS, Plan, Step},
    target::{Choice, Miss, Target as Described},
};

use crate::{
    commands::prelude::*,
    turn::{Surveyed, TabInfo},
};

const MOST_LISTED: usize = 10;

type Params = serde_json::Map<String, Value>;

/// A step's command, with this page's refs and tabs.
pub(super) struct Aimed {
    pub command: Value,
    pub fallbacks: Vec<String>,
}

/// Why a step can't be done yet.
pub(super) type Obstacle = String;

/// `foreign_tabs` are those that were open before the rerun, and that its steps don't count.
pub(super) async fn aim(
    turn: &mut Turn<'_>,
    plan: &Plan,
    step: &Step,
    drift: &mut Drift,
    foreign_tabs: &[String],
) -> Result<Result<Aimed, Obstacle>> {
    let (mut params, mut command, mut fallbacks) =
        (step.params.clone(), &*step.command, Vec::new());
    let is_plain = step.input.as_ref().is_none_or(|it| !it.is_hidden());
    for key in ["url", "value", "text"].into_iter().filter(|_| is_plain) {
        if let Some(Value::String(text)) = params.get_mut(key) {
            *text = drift.with_made_ids(text);
        }
    }
    if let Some(index) = step.tab().map(|it| plan.own_tab(it)) {
        let is_own = |tab: &TabInfo| !foreign_tabs.contains(&tab.target_id);
        let Some(tab) = turn.browser.tabs().into_iter().filter(is_own).nth(index) else {
            return Ok(Err("that tab is not open".to_owned()));
        };
        params.insert("tab".into(), tab.target_id.into());
    }
    let mut renames = Vec::new();
    for (key, recorded) in &step.targets {
        let target = recorded.rewritten(|text| drift.rewrite(text));
        let page = turn.page()?;
        let Choice { spot, fallback } =
            match Surveyed::of(page).await?.find(&target, &step.before).await? {
                Ok(choice) => choice,
                Err(_) if key == FOCUS => continue,
                Err(miss) => return Ok(Err(explain(page, &target, miss))),
            };
        if key == FOCUS {
            if focused(page).await?.is_none_or(|it| it.handle() != spot.handle) {
                return Ok(Err(format!("the focus is not in {}", target.describe())));
            }
            continue;
        }
        renames.extend(fallback.as_ref().map(|_| (target.name.clone(), spot.name)));
        fallbacks.extend(fallback);
        command = place(page, spot.handle, key, &target, command, &mut params).await?;
    }
    renames.iter().for_each(|(old, new)| drift.swap(old, new, true));
    params.insert("command".into(), command.into());
    Ok(Ok(Aimed { command: params.into(), fallbacks }))
}

/// Puts an element in the place of the parameter `key`, and gives the command that then does the step.
async fn place<'a>(
    page: &mut Page,
    handle: Handle,
    key: &str,
    target: &Described,
    command: &'a str,
    params: &mut Params,
) -> Result<&'a str> {
    let reference = page.reference(handle) + &target.rest;
    let Some([x, y]) = POINTS.into_iter().find(|[x, _]| *x == key) else {
        params.insert(key.to_owned(), reference.into());
        return Ok(command);
    };
    // These can also scroll to their element, and make sure that nothing covers it.
    let by_element = match (command, target.at) {
        ("mouse click", _) => Some("click"),
        ("mouse hover", None) => Some("hover"),
        _ => None,
    };
    if let Some(command) = by_element {
        params.retain(|key, _| key != x && key != y);
        params.insert("selector".into(), reference.into());
        params.extend(target.at.map(|[x, y]| ("position".to_owned(), format!("{x},{y}").into())));
        return Ok(command);
    }
    let own = rectangle(page, handle).await?;
    let [right, down] = target.at.unwrap_or([own.width / 2.0, own.height / 2.0]);
    params.extend([(x.to_owned(), (own.x + right).into()), (y.to_owned(), (own.y + down).into())]);
    Ok(command)
}

fn explain(page: &mut Page, target: &Described, miss: Miss) -> Obstacle {
    match miss {
        Miss::Nothing if target.ways.is_empty() => {
            format!("the run doesn't show which element {} was", target.describe())
        }
        Miss::Nothing => format!("not found: {}", target.describe()),
        Miss::Several(spots) => {
            let names =
                spots.iter().take(MOST_LISTED).map(|it| format!("\n  {}", page.name(it.handle)));
            format!(
                "ambiguous: {} elements could be {}:{}",
                spots.len(),
                target.describe(),
                names.collect::<String>()
            )
        }
    }
}
