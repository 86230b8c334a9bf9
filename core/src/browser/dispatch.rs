//! Giving each command its turn, and adding it to the recording if there is one.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;
use tabhand_base::{Code, Error, Result, build, ports::BoxFuture, text::clip};
use tabhand_grade::run::journal::{self, LONGEST_TEXT, View};
use tabhand_rerun::plan::Nature;

use crate::{
    command::{self, Command},
    commands::{
        Call, PageCall,
        act::{dialog::DialogAccept, press::is_character, type_text::Typed},
        read::screenshot::Picture,
    },
    definition::{Effect, Group, Reply, Tag},
    options::Caller,
    record,
    turn::{Dispatcher, DrivenBrowser, Memory, Prelude, Turn},
};

const LARGEST_IMAGE: u64 = 20 << 20;

/// The picture that `screenshot` gave or saved, and its file extension.
async fn picture_in(result: &Value, caller: &Caller) -> Option<(Vec<u8>, &'static str)> {
    let bytes = match result["saved"].as_str() {
        Some(path) => caller.files.as_ref()?.read(path, LARGEST_IMAGE).await.ok()?,
        None => STANDARD.decode(result["base64"].as_str()?).ok()?,
    };
    let kind = if result["mimeType"] == "image/png" { "png" } else { "jpg" };
    (bytes.len() as u64 <= LARGEST_IMAGE).then_some((bytes, kind))
}

/// Runs the steps of a batch as commands of their own.
pub(super) struct Steps;

impl Dispatcher for Steps {
    fn check(&self, step: Value) -> Result<(&'static str, bool)> {
        let command = Command::from_json(step)?;
        Ok((command.name(), matches!(command.call, Call::Page(_)) && !command.is(Tag::Compound)))
    }

    fn run<'a>(&self, turn: &'a mut Turn<'_>, step: Value) -> BoxFuture<'a, Result<Reply>> {
        Box::pin(async {
            let step = Command::from_json(step)?;
            run(turn.browser, turn.memory, turn.caller, step, Duration::ZERO).await
        })
    }

    fn nature(&self, name: &str) -> Option<Nature> {
        command::nature(name)
    }
}

/// Tells the recorder that `command` begins, without the text that it enters: that may be a password.
async fn announce(browser: &DrivenBrowser, command: &Command) {
    let mut params = command.params().clone();
    params.retain(|key, _| Some(key.as_str()) != command.entered());
    let (password, at) =
        (record::password_given(&params), Some(record::now(&*browser.watch.clock)));
    let call = build!(journal::Call { command: command.name().to_owned(), params, at });
    let call = Some(call).filter(|_| !command.row().read_only());
    let step = browser.options.recorder.announce(call, command.is(Tag::Leaves), password).await;
    browser.watch.with(|state| state.sent.step = Some(step));
}

/// The index of the tab that a command names by its id, which no other browser has.
fn named_tab(browser: &DrivenBrowser, command: &Command) -> Option<usize> {
    let id = command.params().get("tab")?.as_str()?;
    browser
        .tabs()
        .into_iter()
        .find(|tab| tab.target_id.eq_ignore_ascii_case(id))
        .map(|tab| tab.index)
}

pub(super) async fn run(
    browser: &DrivenBrowser,
    memory: &mut Memory,
    caller: &Caller,
    command: Command,
    queued: Duration,
) -> Result<Reply> {
    let (name, recorder) = (command.name(), &browser.options.recorder);
    let Call::Page(call) = &command.call else {
        let message = format!("`{name}` is a command for a session, not for one browser");
        return Err(Error::new(Code::Unsupported, message));
    };
    browser.options.world.admit(name)?;
    if let Some(allowance) = &caller.allowance {
        allowance.admit(name, command.tags())?;
    }
    let mut turn = Turn::new(browser, memory, caller, &Steps, command.limits.clone());
    turn.queued = queued;
    let extra = call.extra_time(&command.limits);
    let recorded = recorder.is_on() && !command.is(Tag::Unrecorded);
    let key = if let PageCall::Press(press) = call { Some(is_character(&press.key)) } else { None };
    let spells = recorded && key == Some(true);
    let mut doubt = spells && turn.in_password().await;
    if recorded {
        announce(browser, &command).await;
    }
    let (row, enters) = (command.row(), command.entered().is_some());
    let gives_input = row.effect == Effect::Acts
        && (row.group == Group::Act || command.params().contains_key("path"));
    let described = (recorded && gives_input).then(|| command.params().clone());
    let (inputs, tab) = (
        browser.connection.inputs_sent(),
        recorded.then(|| named_tab(browser, &command)).flatten(),
    );
    let began = turn.now();
    let mut result = turn
        .run(row, command.tags(), extra, |turn| {
            let (call, described) = (call.clone(), described.clone());
            Box::pin(async move {
                if let Some(params) = described {
                    turn.take_prelude(&params, enters).await;
                }
                call.dispatch(turn).await
            })
        })
        .await;
    let ms = Some(turn.now().saturating_sub(began).as_millis() as u64);
    let vault = &browser.options.world.vault;
    match &mut result {
        Ok(Reply { json, text }) => {
            vault.mask_json(json);
            vault.mask(text);
        }
        Err(error) => {
            [&mut error.message, &mut error.hint].into_iter().for_each(|it| vault.mask(it))
        }
    }
    if !recorded {
        return result;
    }

    // Text that never reached its field can't be told from a password.
    doubt |= (result.is_err() && key != Some(false)) || (spells && turn.in_password().await);
    let mut capture =
        turn.capture(!command.row().read_only() && recorder.takes_screenshots().await).await;
    // Nothing says what a prompt is for. Its answer is known to be no secret only if the page shows it.
    if let PageCall::DialogAccept(DialogAccept { text: Some(answer) }) = call {
        doubt |= answer.len() < 2 || !capture.page.as_ref().is_some_and(|it| it.1.contains(answer));
    }
    let mut params = command.params().clone();
    let entered = command.entered().and_then(|key| params.get(key)?.as_str()).unwrap_or_default();
    let mut secrets = vault.names();
    secrets.retain(|name| entered.contains(&format!("{{{{{name}}}}}")));
    capture.secrets.extend(record::password_given(&params));
    if let Some(entered) = command.entered().and_then(|key| params.get_mut(key))
        // A secret's name is what a run should keep.
        && secrets.is_empty()
    {
        record::hide_input(entered, command.gives::<Typed>(), &capture.secrets, doubt);
    }
    let at = Some(record::now(&*browser.watch.clock));
    let mut entry = build!(journal::Call { command: name.to_owned(), params, at, ms, tab });
    let Prelude { page, mut targets } = std::mem::take(&mut turn.prelude);
    targets.values_mut().for_each(|target| vault.mask_json(target));
    entry.before = page.map(|(url, text)| build!(View { url, text: Some(text) }));
    entry.targets = Some(targets).filter(|it| !it.is_empty());
    entry.secrets = Some(secrets).filter(|it| !it.is_empty());
    entry.via = match &result {
        Ok(reply) => reply.json["via"].as_str().filter(|_| gives_input),
        Err(_) if row.read_only() => None,
        // A navigation that timed out may have got somewhere.
        Err(error) if error.code == Code::Timeout && row.group == Group::Navigate => {
            Some("browser")
        }
        Err(_) => Some(if inputs == browser.connection.inputs_sent() { "none" } else { "unknown" }),
    }
    .map(str::to_owned);
    let mut image = None;
    match &result {
        Ok(reply) if command.gives::<Picture>() => image = picture_in(&reply.json, caller).await,
        Ok(reply) => entry.output = Some(clip(&reply.text, LONGEST_TEXT)),
        Err(error) => entry.error = Some(format!("{}: {}", error.code, error.message)),
    }
    recorder.add(entry, command.is(Tag::Leaves), image, capture).await;
    result
}
