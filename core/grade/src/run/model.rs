//! A run, whichever tool recorded it.

use super::{
    Task, Tasks,
    data::{choices, data},
    files::Attached,
};

data! {
    /// What an agent was asked, did, saw and answered.
    struct Run {
        /// The version of this shape.
        version: u32,
        /// The run's own id, or the name of its folder or file where it has none.
        id: String,
        /// The format that it was read from.
        format: Format,
        /// What the agent was asked. The instruction is empty if the recording has none.
        task: Task,
        /// The steps, in order. Everywhere, a step's number is its index here, from 0.
        steps: Vec<Step>,
        /// Why it ended.
        ending: Ending,
        /// What is missing from the recording or wrong with it.
        issues: Vec<String>,
        /// Where its screenshots are read from.
        #[serde(skip)]
        #[doc(hidden)]
        folder: Attached,
        ;
        /// The agent's final answer: a claim.
        answer?: String,
        /// When it started, in milliseconds since 1970.
        started_at?: u64,
        /// What tabhand's recorder knows beyond the steps.
        recorded?: Recorded,
    }

    /// What only tabhand's recorder knows of a run.
    #[schemars(rename = "RunRecorded")]
    struct Recorded {
        /// How much of the final page it saw.
        final_page: Seen,
        /// The steps after which it couldn't read the page.
        unseen_steps: Vec<usize>,
        /// The requests that the pages sent, in the order in which they ended.
        requests: Vec<SentRequest>,
        /// Whether those are all of them.
        all_requests: bool,
        /// What the task's `script` checks gave when the recording stopped.
        scripts: Vec<ScriptValue>,
        ;
        /// Why the final page didn't load, or its HTTP status if that is an error.
        load_error?: String,
    }

    /// A request that a page sent.
    struct SentRequest {
        /// The step that it was sent in.
        step: usize,
        /// Its HTTP method.
        method: String,
        /// Its address.
        url: String,
        ;
        /// Its body, with secrets masked.
        body?: String,
        /// Whether it had a body that wasn't kept, such as a file.
        body_missing?: bool,
        /// Its HTTP status; absent if it got none.
        status?: u16,
    }

    /// What the expression of a `script` check gave.
    struct ScriptValue {
        /// The expression.
        script: String,
        ;
        /// Its value, as JSON.
        value?: String,
        /// Whether it is true; absent if it couldn't be run.
        holds?: bool,
        /// What it threw, or why it couldn't be run.
        error?: String,
    }

    /// One action and what was seen around it.
    #[schemars(rename = "RunStep")]
    struct Step {
        /// The action with its arguments; empty if the step is only a last look at the page.
        action: String,
        /// What the page and the tools showed.
        observations: Vec<Observation>,
        /// Pictures of the page.
        screenshots: Vec<Screenshot>,
        ;
        /// The agent's reasoning, memory and messages: claims.
        reasoning?: String,
        /// Why the action failed, if it did.
        error?: String,
    }

    /// Text that a page or a tool showed.
    struct Observation {
        /// What kind of text it is.
        source: Source,
        /// Whether it was seen before or after the step's action.
        moment: Moment,
        /// The text.
        text: String,
    }

    /// A picture of the page. `Run::image` gives its bytes.
    #[schemars(rename = "RunScreenshot")]
    struct Screenshot {
        /// Whether it was taken before or after the step's action.
        moment: Moment,
        /// Who took it.
        taker: Taker,
        ;
        /// Its file, relative to the run's folder.
        path?: String,
        /// The picture itself, where the recording embeds it.
        base64?: String,
    }
}

choices! {
    /// A way of recording runs.
    #[schemars(rename = "RunFormat")]
    enum Format {
        /// tabhand's run folder, or a `Run` as JSON.
        Tabhand "tabhand",
        /// A Stagehand v3 trajectory.
        Stagehand "stagehand",
        /// BrowserGym's step files.
        BrowserGym "browsergym",
        /// An AgentRewardBench trajectory.
        AgentRewardBench "agentrewardbench",
        /// A browser-use history.
        BrowserUse "browser-use",
        /// An Online-Mind2Web result.
        OnlineMind2Web "online-mind2web",
        /// A log of MCP tool calls.
        Mcp "mcp",
    }

    /// Why a run ended.
    enum Ending {
        /// The recording doesn't say.
        Unknown "unknown",
        /// The agent finished.
        Completed "completed",
        /// The agent said that it couldn't do the task.
        GaveUp "gave_up",
        /// It ran out of steps or stalled.
        StepLimit "step_limit",
        /// The recording stops before its end: the run was killed or aborted.
        CutShort "cut_short",
        /// The harness reported an error.
        Error "error",
        /// The agent ran out of time.
        TimedOut "timed_out",
        /// The agent's own program failed.
        Crashed "crashed",
    }

    /// How much of a page was seen.
    #[schemars(rename = "PageSeen")]
    enum Seen {
        /// All of it.
        Whole "whole",
        /// As much as a run keeps of a page.
        Part "part",
        /// Nothing, so that the last page in the run is an earlier one.
        Nothing "nothing",
    }

    /// The kind of an observation.
    #[schemars(rename = "ObservationSource")]
    enum Source {
        /// The page as a whole.
        Page "page",
        /// The page's address.
        Url "url",
        /// What a tool gave back, such as a diff or extracted text.
        Output "output",
        /// A tool's error.
        Error "error",
        /// Text read from a screenshot.
        Ocr "ocr",
    }

    /// When something was seen, relative to its step's action.
    enum Moment {
        /// After it.
        After "after",
        /// Before it.
        Before "before",
    }

    /// Who took a screenshot.
    enum Taker {
        /// The recorder.
        Harness "harness",
        /// The agent, with a tool.
        Agent "agent",
    }
}

impl Run {
    /// The version that this build writes, and the newest that it reads.
    pub const VERSION: u32 = 1;

    /// How much of the final page is known to have been seen.
    pub(crate) fn final_page(&self) -> Seen {
        self.recorded.as_ref().map_or(Seen::Whole, |it| it.final_page)
    }

    /// The last observation of a kind, with its step.
    pub(crate) fn last(&self, source: Source) -> Option<(usize, &Observation)> {
        self.observations().rev().find(|(_, seen)| seen.source == source)
    }

    /// Every observation in order, with its step.
    pub(crate) fn observations(&self) -> impl DoubleEndedIterator<Item = (usize, &Observation)> {
        let steps = self.steps.iter().enumerate();
        steps.flat_map(|(at, step)| step.observations.iter().map(move |seen| (at, seen)))
    }
}

impl Step {
    /// Adds an observation, unless it is blank.
    pub(crate) fn saw(&mut self, source: Source, moment: Moment, text: impl Into<String>) {
        let text = text.into();
        if !text.trim().is_empty() {
            self.observations.push(Observation { source, moment, text });
        }
    }

    /// Adds to what the agent said, unless it is blank.
    pub(crate) fn said(&mut self, text: &str) {
        match (&mut self.reasoning, text.trim()) {
            (_, "") => {}
            (Some(earlier), text) => earlier.extend(["\n", text]),
            (none, text) => *none = Some(text.to_owned()),
        }
    }

    /// Notes that the action failed, unless `error` is blank.
    pub(crate) fn failed(&mut self, error: &str) {
        if !error.trim().is_empty() {
            self.error = Some(error.trim().to_owned());
            self.saw(Source::Error, Moment::After, error.trim());
        }
    }
}

impl Tasks {
    /// Lays the task that matches the run's id, or its task's id, over the run's own.
    /// False if none matches.
    pub fn apply(&self, run: &mut Run) -> bool {
        let found = self.get(&run.id).or_else(|| self.get(run.task.id.as_deref()?));
        found.map(|task| run.task.overlay(task)).is_some()
    }
}
