//! One command as a step of the recording.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;
use tabhand_base::{Code, Result, build, text::clip};
use tabhand_grade::run::journal::{self, LONGEST_TEXT, View};

use crate::{
    command::Command,
    commands::{
        PageCall,
        act::{dialog::DialogAccept, press::is_character, type_text::Typed},
        read::screenshot::Picture,
    },
    definition::{Effect, Group, Reply, Tag},
    options::Caller,
    record::{self, Capture},
    turn::{DrivenBrowser, Prelude, Turn},
};

const LARGEST_IMAGE: u64 = 20 << 20;

/// A command that is under way, and what had to be known before it.
pub(super) struct Entry<'a> {
    command: &'a Command,
    call: &'a PageCall,
    began: Duration,
    /// How many input events had been sent.
    inputs: u64,
    /// The index of the tab that it names by an id, which no other browser has.
    tab: Option<usize>,
    /// Whether it is a key that spells a character in a password field.
    spells_password: bool,
}

impl<'a> Entry<'a> {
    pub async fn begin(turn: &mut Turn<'_>, command: &'a Command, call: &'a PageCall) -> Self {
        let browser = turn.browser;
        let spells_password = spells(call) == Some(true) && turn.in_password().await;
        announce(browser, command).await;
        let id = command.params().get("tab").and_then(Value::as_str);
        let tab = id.and_then(|id| {
            browser.tabs().into_iter().find(|it| it.target_id.eq_ignore_ascii_case(id))
        });
        let (tab, inputs) = (tab.map(|tab| tab.index), browser.connection.inputs_sent());
        Self { command, call, began: turn.now(), inputs, tab, spells_password }
    }

    /// Whether it acts on an element, or on whatever has the focus.
    pub fn gives_input(&self) -> bool {
        let row = self.command.row();
        row.effect == Effect::Acts
            && (row.group == Group::Act || self.command.params().contains_key("path"))
    }

    pub async fn end(self, turn: &mut Turn<'_>, result: &Result<Reply>) {
        let (command, DrivenBrowser { options, watch, .. }) = (self.command, turn.browser);
        let ms = Some(turn.now().saturating_sub(self.began).as_millis() as u64);
        // Text that never reached its field can't be told from a password.
        let in_doubt = self.spells_password
            || (result.is_err() && spells(self.call) != Some(false))
            || (spells(self.call) == Some(true) && turn.in_password().await);
        let pictured = !command.row().read_only() && options.recorder.takes_screenshots().await;
        let mut capture = turn.capture(pictured).await;
        let mut entry = build!(journal::Call {
            command: command.name().to_owned(),
            params: command.params().clone(),
            at: Some(record::now(&*watch.clock)),
            ms,
            tab: self.tab,
            via: self.via(turn.browser, result).map(str::to_owned),
        });
        self.hide_input(&mut entry, &mut capture, options.world.vault.names(), in_doubt);
        let Prelude { page, mut targets } = std::mem::take(&mut turn.prelude);
        targets.values_mut().for_each(|target| options.world.vault.mask_json(target));
        entry.before = page.map(|(url, text)| build!(View { url, text: Some(text) }));
        entry.targets = Some(targets).filter(|it| !it.is_empty());
        let mut image = None;
        match result {
            Ok(reply) if command.gives::<Picture>() => {
                image = picture_in(&reply.json, turn.caller).await
            }
            Ok(reply) => entry.output = Some(clip(&reply.text, LONGEST_TEXT)),
            Err(error) => entry.error = Some(format!("{}: {}", error.code, error.message)),
        }
        options.recorder.add(entry, command.is(Tag::Leaves), image, capture).await;
    }

    /// Masks what was entered, if that is or may be a password. `secrets` are the session's names.
    fn hide_input(
        &self,
        entry: &mut journal::Call,
        capture: &mut Capture,
        mut secrets: Vec<String>,
        mut in_doubt: bool,
    ) {
        capture.secrets.extend(record::password_given(&entry.params));
        let Some(entered) = self.command.entered().and_then(|key| entry.params.get_mut(key)) else {
            return;
        };
        // A secret's name is what a run should keep.
        secrets.retain(|name| {
            entered.as_str().is_some_and(|it| it.contains(&format!("{{{{{name}}}}}")))
        });
        if !secrets.is_empty() {
            return entry.secrets = Some(secrets);
        }
        // Nothing says what a prompt is for. Its answer is known to be no secret only if the page shows it.
        if let PageCall::DialogAccept(DialogAccept { text: Some(answer) }) = self.call {
            in_doubt |=
                answer.len() < 2 || !capture.page.as_ref().is_some_and(|it| it.1.contains(answer));
        }
        record::hide_input(entered, self.command.gives::<Typed>(), &capture.secrets, in_doubt);
    }

    /// How its input was delivered, or whether a command that failed had sent any.
    fn via<'r>(&self, browser: &DrivenBrowser, result: &'r Result<Reply>) -> Option<&'r str> {
        let row = self.command.row();
        match result {
            Ok(reply) => reply.json["via"].as_str().filter(|_| self.gives_input()),
            Err(_) if row.read_only() => None,
            // A navigation that timed out may have got somewhere.
            Err(error) if error.code == Code::Timeout && row.group == Group::Navigate => {
                Some("browser")
            }
            Err(_) if self.inputs == browser.connection.inputs_sent() => Some("none"),
            Err(_) => Some("unknown"),
        }
    }
}

/// For a key, whether it spells a character.
fn spells(call: &PageCall) -> Option<bool> {
    if let PageCall::Press(press) = call { Some(is_character(&press.key)) } else { None }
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

/// The picture that `screenshot` gave or saved, and its file extension.
async fn picture_in(result: &Value, caller: &Caller) -> Option<(Vec<u8>, &'static str)> {
    let bytes = match result["saved"].as_str() {
        Some(path) => caller.files.as_ref()?.read(path, LARGEST_IMAGE).await.ok()?,
        None => STANDARD.decode(result["base64"].as_str()?).ok()?,
    };
    let kind = if result["mimeType"] == "image/png" { "png" } else { "jpg" };
    (bytes.len() as u64 <= LARGEST_IMAGE).then_some((bytes, kind))
}
