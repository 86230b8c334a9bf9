//! Writing a run's [journal](tabhand_grade::run::journal) as its commands happen.

mod memory;
mod redact;
pub(crate) mod requests;
mod task;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tabhand_base::build;

use self::redact::Redactor;
pub(crate) use self::{
    memory::MemoryFiles,
    redact::{hide_input, password_given},
};
use tabhand_base::{
    Code, Error, Result,
    ports::{Clock, Files},
    text,
};
use tabhand_grade::run::{
    SentRequest, Task,
    journal::{self, Call, End, Entry, Start, View},
};

pub(crate) const LARGEST_JOURNAL: u64 = journal::LARGEST as u64;

/// The error of a step until its command has ended.
const CANCELLED: &str = "cancelled: it was cut off before it ended, and may have taken effect";

/// How a recording is to begin; the fields are the parameters of `record start`.
#[derive(Default)]
pub(crate) struct Plan {
    pub path: Option<String>,
    pub task: Option<Value>,
    pub instruction: Option<String>,
    pub id: Option<String>,
    pub screenshots: bool,
}

/// The state of a recording.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Recorded {
    /// Whether it is still going on.
    pub recording: bool,
    /// The absolute path of the run's folder.
    pub path: String,
    /// How many commands it holds.
    pub steps: usize,
}

/// The recording, if there is one. Clones share it, so it outlasts a session's browsers.
#[derive(Clone, Default)]
pub(crate) struct Recorder(Arc<async_lock::Mutex<Option<Recording>>>);

/// A page's address and snapshot.
type Shown = (String, String);

/// What a browser can add to an entry.
#[derive(Default)]
pub(crate) struct Capture {
    /// The page, unless it couldn't be read.
    pub page: Option<Shown>,
    /// The recorder's JPEG of it.
    pub picture: Option<Vec<u8>>,
    /// Why the page didn't load, or its HTTP status if that is an error.
    pub load_error: Option<String>,
    /// The requests that have ended since the last capture.
    pub requests: Vec<SentRequest>,
    /// The passwords that have been entered.
    pub secrets: Vec<String>,
}

struct Recording {
    files: Arc<dyn Files>,
    /// The absolute path of its folder.
    folder: String,
    screenshots: bool,
    steps: usize,
    /// The length of the last line, if that stands in for the step of a command that is under way.
    stand_in: Option<u64>,
    /// The expressions of the task's `script` checks.
    scripts: Vec<String>,
    bytes: u64,
    redactor: Redactor,
    /// The first line and the page that was open then, until the first command.
    found: Option<(Start, Capture)>,
    last_page: Option<Shown>,
    /// Whether the next page is written even if it is the same, as after one that wasn't seen.
    restates_page: bool,
    /// Why writing stopped. The agent's commands go on, and `record stop` reports it.
    fault: Option<Error>,
}

impl Recorder {
    /// Whether a recording is going on, beginning or ending.
    pub fn is_on(&self) -> bool {
        self.0.try_lock().is_none_or(|slot| slot.is_some())
    }

    /// How many steps the recording has, if there is one.
    pub async fn steps(&self) -> Option<usize> {
        self.0.lock().await.as_ref().map(|it| it.steps + usize::from(it.stand_in.is_some()))
    }

    /// What has been written so far.
    pub async fn journal(&self) -> Result<Vec<u8>> {
        let slot = self.0.lock().await;
        let Some(recording) = &*slot else { return Ok(Vec::new()) };
        recording.fault.clone().map_or(Ok(()), Err)?;
        recording.files.read(&recording.path(journal::FILE), LARGEST_JOURNAL).await
    }

    /// Ends the recording where it is, so that its run is cut short.
    pub fn abandon(&self) {
        drop(self.0.try_lock().map(|mut slot| slot.take()));
    }

    pub async fn takes_screenshots(&self) -> bool {
        self.0.lock().await.as_ref().is_some_and(|recording| recording.screenshots)
    }

    pub async fn start(
        &self,
        plan: Plan,
        files: Option<Arc<dyn Files>>,
        clock: &dyn Clock,
        mut capture: Capture,
    ) -> Result<Recorded> {
        let mut slot = self.0.lock().await;
        if let Some(recording) = &*slot {
            let message = format!("already recording to {}", text::quote(&recording.folder));
            return Err(Error::new(Code::InvalidInput, message).with_hint("Run `record stop`."));
        }
        let files = files.ok_or_else(|| {
            Error::new(Code::Unsupported, "this host has no files to record to")
                .with_hint("Use the native build, from a working directory.")
        })?;
        let at = now(clock);
        let given = plan.path.clone().unwrap_or_else(|| format!("runs/run-{at}"));
        if given.trim().is_empty() {
            return Err(Error::new(Code::InvalidInput, "the folder's name is empty"));
        }
        let task = task::read(&plan, &given, &*files).await?;
        let file = format!("{given}/{}", journal::FILE);
        if files.locate(&file).await.is_ok() {
            let message = format!("{} already holds a run", text::quote(&given));
            return Err(Error::new(Code::InvalidInput, message).with_hint("Name a new folder."));
        }
        // Private, because pages behind a login end up in it.
        let mut folder = files.write_private(&file, b"").await?;
        folder.truncate(folder.len().saturating_sub(journal::FILE.len() + 1));
        let mut recording = Recording {
            files,
            folder,
            screenshots: plan.screenshots,
            steps: 0,
            stand_in: None,
            scripts: scripts_of(&task),
            bytes: 0,
            redactor: Redactor::default(),
            found: None,
            last_page: None,
            restates_page: false,
            fault: None,
        };
        recording.redactor.learn(std::mem::take(&mut capture.secrets), None, None);
        let start = build!(Start { task, id: plan.id, at: Some(at) });
        recording.append(Entry::Start(start.clone())).await?;
        recording.found = capture.page.is_some().then_some((start, capture));
        Ok(slot.insert(recording).state(true))
    }

    /// Gives the number of the step that begins. A `call` that gives input is written down first,
    /// as cancelled, so that the run has it even if it is cancelled or killed. `leaves` is as for `add`.
    pub async fn announce(
        &self,
        call: Option<Call>,
        leaves: bool,
        password: Option<String>,
    ) -> usize {
        let mut slot = self.0.lock().await;
        let Some(recording) = slot.as_mut().filter(|it| it.fault.is_none()) else { return 0 };
        recording.count_cancelled();
        let written = async {
            let Some(mut call) = call else { return Ok(()) };
            recording.begin(!leaves).await?;
            recording
                .take_in(
                    Capture { secrets: password.into_iter().collect(), ..Capture::default() },
                    "",
                )
                .await?;
            (call.error, call.unseen) = (Some(CANCELLED.to_owned()), Some(true));
            let before = recording.bytes;
            recording.append(Entry::Step(call)).await?;
            recording.stand_in = Some(recording.bytes - before);
            Ok(())
        };
        if let Err(error) = written.await {
            recording.fault = Some(error);
        }
        recording.steps
    }

    /// The expressions to evaluate before the recording stops.
    pub async fn scripts(&self) -> Vec<String> {
        self.0.lock().await.as_ref().map(|it| it.scripts.clone()).unwrap_or_default()
    }

    /// Adds a command, with the picture that it took, if any, and that picture's file extension.
    /// `leaves` says that it went elsewhere without a look at the page that was open.
    pub async fn add(
        &self,
        mut call: Call,
        leaves: bool,
        image: Option<(Vec<u8>, &str)>,
        mut capture: Capture,
    ) {
        let mut slot = self.0.lock().await;
        let Some(recording) = slot.as_mut().filter(|it| it.fault.is_none()) else { return };
        let written = async {
            recording.begin(!leaves).await?;
            let name = format!("{:04}", recording.steps);
            if let Some((bytes, kind)) = image {
                call.image = Some(recording.keep(&format!("{name}-agent.{kind}"), &bytes).await?);
            }
            call.requests = Some(std::mem::take(&mut capture.requests)).filter(|it| !it.is_empty());
            let is_news = |it: &View| {
                let last = recording.last_page.as_ref();
                last.is_none_or(|(url, text)| *url != it.url || Some(text) != it.text.as_ref())
            };
            call.before = call.before.take().filter(is_news);
            call.unseen = capture.page.is_none().then_some(true);
            call.page = recording.take_in(capture, &name).await?;
            recording.restates_page |= call.unseen.is_some();
            recording.append(Entry::Step(call)).await
        };
        match written.await {
            Ok(()) => recording.steps += 1,
            Err(error) => recording.fault = Some(error),
        }
    }

    /// Puts `task` in the place of the one that the recording began with.
    pub async fn replace_task(&self, task: &Task) -> Result<()> {
        let mut slot = self.0.lock().await;
        let Some(recording) = slot.as_mut() else { return Ok(()) };
        recording.scripts = scripts_of(task);
        recording.revise(|start| start["task"] = serde_json::json!(task)).await
    }

    pub async fn stop(
        &self,
        mut end: End,
        clock: &dyn Clock,
        capture: Capture,
    ) -> Result<Recorded> {
        let mut recording = self.0.lock().await.take().ok_or_else(|| {
            Error::new(Code::NotFound, "nothing is being recorded")
                .with_hint("Begin with `record start`, and end before `stop`.")
        })?;
        if let Some(mut fault) = recording.fault {
            let steps = recording.steps;
            fault.message = format!("the recording ends after {steps} steps: {}", fault.message);
            return Err(fault);
        }
        recording.count_cancelled();
        recording.restates_page = true;
        (end.page, end.at) = (recording.take_in(capture, "end").await?, Some(now(clock)));
        recording.append(Entry::End(end)).await?;
        Ok(recording.state(false))
    }
}

impl Recording {
    fn state(&self, recording: bool) -> Recorded {
        Recorded { recording, path: self.folder.clone(), steps: self.steps }
    }

    /// A command that was announced and never ended is a step, after which the page is unknown.
    fn count_cancelled(&mut self) {
        if self.stand_in.take().is_some() {
            (self.steps, self.restates_page) = (self.steps + 1, true);
        }
    }

    fn path(&self, file: &str) -> String {
        format!("{}/{file}", self.folder)
    }

    /// Adds the page that was already open, if the run `uses` it. One that the run leaves at once
    /// is usually the end of the run before, and must not become this one's evidence.
    async fn begin(&mut self, uses: bool) -> Result<()> {
        let Some((mut start, capture)) = self.found.take().filter(|_| uses) else { return Ok(()) };
        start.page = self.take_in(capture, "start").await?;
        self.rewrite(&self.line(&Entry::Start(start))).await
    }

    /// Learns the passwords and keeps the picture. It gives the view, unless that has nothing new.
    async fn take_in(&mut self, capture: Capture, name: &str) -> Result<Option<View>> {
        let (before, after) = (self.last_page.as_ref(), capture.page.as_ref());
        if self.redactor.learn(capture.secrets, before, after) && self.bytes > 0 {
            // A task often states the password, which is only known for one once it is typed.
            self.revise(|_| {}).await?;
        }
        let Some(page) = capture.page else { return Ok(None) };
        let is_news =
            std::mem::take(&mut self.restates_page) || self.last_page.as_ref() != Some(&page);
        let text = is_news.then(|| page.1.clone());
        let screenshot = match capture.picture {
            Some(bytes) => Some(self.keep(&format!("{name}.jpg"), &bytes).await?),
            None => None,
        };
        let url = self.last_page.insert(page).0.clone();
        Ok((text.is_some() || screenshot.is_some()).then_some(build!(View {
            url,
            text,
            screenshot,
            load_error: capture.load_error,
        })))
    }

    /// Writes the journal again, with its first entry changed and every known password masked.
    async fn revise(&mut self, change_start: impl FnOnce(&mut Value)) -> Result<()> {
        let before = self.files.read(&self.path(journal::FILE), LARGEST_JOURNAL).await?;
        let entries = serde_json::Deserializer::from_slice(&before).into_iter::<Value>();
        let mut entries = entries.map_while(Result::ok).collect::<Vec<_>>();
        if let Some(start) = entries.first_mut() {
            change_start(start);
        }
        let after: String = entries.into_iter().map(|entry| self.redactor.line(entry)).collect();
        if after.as_bytes() == before { Ok(()) } else { self.rewrite(&after).await }
    }

    /// Replaces the journal in one step.
    async fn rewrite(&mut self, lines: &str) -> Result<()> {
        self.bytes = lines.len() as u64;
        let last = lines.split_inclusive('\n').next_back().unwrap_or_default();
        self.stand_in = self.stand_in.map(|_| last.len() as u64);
        self.files.write_private(&self.path(journal::FILE), lines.as_bytes()).await.map(drop)
    }

    fn line(&self, entry: &Entry) -> String {
        self.redactor.line(serde_json::from_str(&entry.line()).unwrap_or_default())
    }

    async fn keep(&self, name: &str, picture: &[u8]) -> Result<String> {
        let relative = format!("screenshots/{name}");
        self.files.write_private(&self.path(&relative), picture).await?;
        Ok(relative)
    }

    /// Adds a line, in the place of the stand-in if there is one.
    async fn append(&mut self, entry: Entry) -> Result<()> {
        let (mut line, replaced) = (self.line(&entry), self.stand_in.take().unwrap_or_default());
        // One write then replaces all of it, so that a kill leaves either the old line or the new.
        line.insert_str(
            line.len() - 1,
            &" ".repeat((replaced as usize).saturating_sub(line.len())),
        );
        let start = self.bytes - replaced;
        self.bytes = start + line.len() as u64;
        if self.bytes > LARGEST_JOURNAL {
            let message = format!("a run holds {} MiB at most", LARGEST_JOURNAL >> 20);
            return Err(Error::new(Code::LimitExceeded, message).with_hint("Record shorter runs."));
        }
        let path = self.path(journal::FILE);
        match replaced {
            0 => self.files.append(&path, line.as_bytes()).await,
            _ => self.files.overwrite_end(&path, start, line.as_bytes()).await,
        }
    }
}

fn scripts_of(task: &Task) -> Vec<String> {
    task.checks.iter().flatten().filter_map(|check| check.script.clone()).collect()
}

/// Milliseconds since 1970.
pub(crate) fn now(clock: &dyn Clock) -> u64 {
    clock.unix_time().as_millis() as u64
}
