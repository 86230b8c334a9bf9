//! `wait`.

use tabhand_base::typed::comparable;
use tabhand_driver::page::{LoadState, inspect::inspect};
use tabhand_snapshot::plain;

use crate::{commands::prelude::*, definition::params::Word};

const LONGEST: Duration = Duration::from_secs(60 * 60);

definitions! {
    /// Wait for something to happen, then show what changed.
    struct Wait {
        /// What to wait for. `settled` goes on waiting for what earlier actions began.
        r#type: WaitFor,
        /// The load state (load, domcontentloaded, networkidle), the element, the text, part of
        /// the URL (`*` matches anything), or milliseconds.
        arg: Option<Word>,
        /// The state that the element or text must reach (default visible).
        state: Option<Presence>,
    }
}

choices! {
    enum WaitFor { Load, Selector, Text, Url, Timeout, Settled }
    enum Presence { Attached, Detached, Hidden, Visible }
}

results! {
    /// The result of `wait`.
    struct Waited: Effects {
        /// Always true.
        waited: bool,
    }
}

pub(crate) async fn wait(turn: &mut Turn<'_>, call: Wait) -> Result<Waited> {
    let arg = call.arg.as_ref().map(|word| word.0.as_str());
    let required = || {
        arg.filter(|arg| !arg.trim().is_empty())
            .ok_or_else(|| usage("wait", "say what to wait for"))
    };
    let state = call.state.unwrap_or(Presence::Visible);
    let present = matches!(state, Presence::Visible | Presence::Attached);
    let named = text::quote(&text::clip(arg.unwrap_or("load"), 200));
    turn.awaited = Some(match call.r#type {
        WaitFor::Selector | WaitFor::Text => {
            format!("{named} to be {}", format!("{state:?}").to_lowercase())
        }
        WaitFor::Url => format!("the URL {named}"),
        WaitFor::Load | WaitFor::Timeout => named,
        WaitFor::Settled => "the page".to_owned(),
    });
    let page = turn.page()?;
    page.link.check()?;
    match call.r#type {
        WaitFor::Settled if arg.is_some() => {
            return Err(usage("wait", "`settled` takes no argument; `--timeout` limits it"));
        }
        WaitFor::Settled => {}
        WaitFor::Load => {
            let state = tabhand_base::json::read::<LoadState>(&arg.unwrap_or("load").into());
            page.reach(state.map_err(|_| {
                usage("wait", "the state is load, domcontentloaded or networkidle")
            })?)
            .await?;
        }
        WaitFor::Timeout => drop(page.link.outlived(page.link.pause(duration(&call)?).await)?),
        WaitFor::Url => {
            let pattern = required()?;
            page.link.until(DAY, |tab| url_matches(pattern, &tab.url)).await?;
        }
        WaitFor::Text => {
            let words = comparable(required()?).to_lowercase();
            while shows(page, &words).await? != present {
                page.link.pause(POLL).await?;
            }
        }
        WaitFor::Selector => {
            let target = Target::parse(required()?)?;
            while has(page, &target, matches!(state, Presence::Visible | Presence::Hidden)).await?
                != present
            {
                page.link.pause(POLL).await?;
            }
        }
    }
    let settled = match call.r#type {
        WaitFor::Settled => turn.settle_earlier().await?,
        _ => turn.check_earlier().await?,
    };
    Ok(Waited { waited: true, effects: turn.look(Via::None, settled).await? })
}

/// How long a `wait timeout` lasts.
pub(super) fn duration(call: &Wait) -> Result<Duration> {
    let milliseconds = call
        .arg
        .as_ref()
        .filter(|_| call.r#type == WaitFor::Timeout)
        .and_then(|word| word.0.parse::<f64>().ok());
    let duration = milliseconds
        .and_then(|milliseconds| Duration::try_from_secs_f64(milliseconds / 1000.0).ok());
    duration.filter(|duration| *duration <= LONGEST).ok_or_else(|| {
        Error::new(
            Code::InvalidInput,
            format!("the time to wait must be from 0 to {} milliseconds", LONGEST.as_millis()),
        )
    })
}

async fn shows(page: &mut Page, words: &str) -> Result<bool> {
    page.sync().await?;
    Ok(page.root().is_some_and(|root| {
        comparable(&plain::text(&page.documents, root)).to_lowercase().contains(words)
    }))
}

/// Whether any element matches and, if asked, is visible.
async fn has(page: &mut Page, target: &Target, visible: bool) -> Result<bool> {
    let found = match page.find_all(target).await {
        Err(error) if matches!(error.code, Code::NotFound | Code::StaleRef) => return Ok(false),
        matches => matches?.found,
    };
    for found in found {
        match inspect(page, found.handle).await {
            Ok(inspection) if inspection.visible || !visible => return Ok(true),
            Err(error) if error.code != Code::StaleRef => return Err(error),
            _ => {}
        }
    }
    Ok(false)
}

/// Whether the pattern's pieces, between its stars, occur in the URL in order.
fn url_matches(pattern: &str, url: &str) -> bool {
    pattern.split('*').try_fold(url, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}

pub(crate) fn wait_time(call: &Wait, _: &Limits) -> Duration {
    duration(call).unwrap_or_default()
}
