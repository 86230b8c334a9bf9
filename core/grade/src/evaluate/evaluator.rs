//! The entry points: a run goes through the stages, and to a judge if there is one.

use std::{borrow::Cow, sync::Arc};

use serde_json::{Value, json};
use tabhand_base::{
    Code, Error, Result,
    ports::{Clock, Http, Ocr, Scaler},
};

use super::{
    Evidence, FailureClass, Images, Judge, JudgeImage, JudgeRequest, JudgeState, Options, Stamps,
    Verdict,
    case::Case,
    corpus::Corpus,
    decide, evidence,
    judge::{Model, Provider, Remote, Thinking, reply},
    prompt, schema, screenshots, stamps,
};
use crate::run::{Run, json::Loose};

/// Grades runs. It is cheap to clone, and may grade many at once.
#[derive(Clone)]
pub struct Evaluator {
    options: Options,
    /// The judge's name, for verdicts.
    name: String,
    model: Option<Model>,
    ocr: Option<Arc<dyn Ocr>>,
    scaler: Option<Arc<dyn Scaler>>,
}

impl Evaluator {
    /// An evaluator that reaches no network: enough for `rules`, for evidence, for batch
    /// requests and for recorded replies.
    pub fn new(options: Options) -> Result<Self> {
        options.check()?;
        let name = options.judge.clone().unwrap_or_else(|| "rules".to_owned());
        Ok(Self { options, name, model: None, ocr: None, scaler: None })
    }

    /// Lets it call the provider that its options name, if any. `variable` looks up an environment
    /// variable, such as `OPENAI_API_KEY`.
    pub fn with_http(
        mut self,
        http: Arc<dyn Http>,
        clock: Arc<dyn Clock>,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        if let Some(model) = self.options.model()? {
            let base_url = self.options.base_url.as_deref();
            let remote = Remote::new(model, base_url, variable, http, clock)?;
            self.model = Some(Model::Remote(Arc::new(remote)));
        }
        Ok(self)
    }

    /// Makes any client its judge.
    #[must_use]
    pub fn with_judge(self, judge: Arc<dyn Judge>, clock: Arc<dyn Clock>) -> Self {
        Self { name: "function".to_owned(), model: Some(Model::Injected(judge, clock)), ..self }
    }

    /// Reads the text in screenshots with `ocr`, as evidence.
    #[must_use]
    pub fn with_ocr(mut self, ocr: Arc<dyn Ocr>) -> Self {
        (self.options.ocr, self.ocr) = (true, Some(ocr));
        self
    }

    /// Shrinks, with `scaler`, the screenshots that a judge would refuse. They are otherwise left out.
    #[must_use]
    pub fn with_scaler(self, scaler: Arc<dyn Scaler>) -> Self {
        Self { scaler: Some(scaler), ..self }
    }

    /// Grades a run. Whatever goes wrong ends as an ungraded verdict.
    pub async fn grade(&self, run: &Run) -> Verdict {
        self.conclude(run, None).await
    }

    /// Grades a run by a reply that was recorded: a line of a batch's output, a provider's
    /// response, or a verdict's `judgeReply`. Null means that there is none: the run is ungraded.
    pub async fn grade_recorded(&self, run: &Run, reply: &Value) -> Verdict {
        self.conclude(run, Some(reply)).await
    }

    /// What the judge would see.
    pub async fn evidence(&self, run: &Run) -> Result<Evidence> {
        let run = self.observed(run).await?;
        Ok(evidence::gather(&Corpus::new(&run), self.options.budget()).0)
    }

    /// The run's line for a file of requests in OpenAI's batch format; `custom_id` is its id.
    /// The model is the one that the options name; with none, the line has none.
    pub async fn request(&self, run: &Run) -> Result<Value> {
        let run = self.observed(run).await?;
        let mut case = Case::open(&run, &self.options, Stamps::default(), true);
        case.check_task()?;
        let images = self.images(&run, &mut case, None).await;
        let model = self.options.model()?.map(|(_, model)| model);
        let thinking = Thinking::for_batch(self.options.thinking_budget);
        let mut body =
            Provider::OpenAi.body(model.unwrap_or_default(), &case.request(images), thinking);
        if let (None, Some(keys)) = (model, body.as_object_mut()) {
            keys.shift_remove("model");
        }
        Ok(
            json!({"custom_id": run.id, "method": "POST", "url": "/v1/chat/completions", "body": body}),
        )
    }

    /// The stamps that a verdict on `run` would have, without grading it.
    pub fn stamps(&self, run: &Run) -> Stamps {
        stamps::of(run, &self.options, &self.name)
    }

    async fn observed<'a>(&self, run: &'a Run) -> Result<Cow<'a, Run>> {
        match &self.ocr {
            Some(ocr) => screenshots::with_text(run, &**ocr).await.map(Cow::Owned),
            None if self.options.ocr => Err(Error::new(Code::Unsupported, "there is no OCR here")
                .with_hint("Give `ocr` a function that reads a picture.")),
            None => Ok(Cow::Borrowed(run)),
        }
    }

    async fn conclude(&self, given: &Run, recorded: Option<&Value>) -> Verdict {
        let by_rules = self.name == "rules" && recorded.is_none();
        let observed = self.observed(given).await;
        let run = observed.as_deref().unwrap_or(given);
        let mut case = Case::open(run, &self.options, self.stamps(given), !by_rules);
        case.verdict.health.judge = recorded.map_or(&*self.name, |_| "recorded").to_owned();
        if let Err(error) = &observed {
            return case.refused(FailureClass::Harness, error.clone());
        }
        if by_rules || decide::forfeit(run).is_some() {
            return case.close_by_rules();
        }
        if let Some(reply) = recorded {
            let count = u32::from(!reply.is_null());
            (case.verdict.health.attempts, case.verdict.usage.judge_calls) = (count, count);
            return case.close_by_response(Ok(reply.clone()));
        }
        if let Err(error) = case.check_task() {
            return case.refused(FailureClass::Task, error);
        }
        let Some(model) = &self.model else {
            let error =
                Error::new(Code::Unsupported, format!("{} can't be called from here", self.name));
            return case
                .refused(FailureClass::Judge, error.with_hint("Give a function as the judge."));
        };
        if let Model::Remote(remote) = model
            && let Some(cause) = remote.outage(self.options.timeout()).await
        {
            return case.judge_failed(JudgeState::Unavailable, format!("health check: {cause}"));
        }
        let images = self.images(run, &mut case, Some(model)).await;
        let asked = model.ask(&case.request(images), self.options.timeout()).await;
        case.verdict.usage.judge_calls += asked.attempts;
        (case.verdict.health.attempts, case.verdict.health.last_error) =
            (asked.attempts, asked.first_error);
        case.close_by_response(asked.reply)
    }

    /// The screenshots to send. `llm` falls back on `signals` if no model gives a usable choice.
    async fn images(
        &self,
        run: &Run,
        case: &mut Case<'_>,
        model: Option<&Model>,
    ) -> Vec<JudgeImage> {
        let (most, all) = (self.options.max_images(), screenshots::by_recency(run));
        let mut shots = match self.options.images.unwrap_or_default() {
            Images::Recency => all.clone(),
            Images::Signals | Images::Llm => screenshots::by_signals(run, &case.verdict.anchors),
        };
        let wanted = self.options.images == Some(Images::Llm) && most > 0 && all.len() > 1;
        if let Some(model) = model.filter(|_| wanted) {
            let request = JudgeRequest {
                name: "screenshots",
                system: prompt::CHOOSE_IMAGES.to_owned(),
                prompt: screenshots::offer(run, &all, most),
                schema: schema::image_choice(),
                ..case.request(Vec::new())
            };
            let asked = model.ask(&request, self.options.timeout()).await;
            case.verdict.usage.judge_calls += asked.attempts;
            let text = asked.reply.and_then(|response| case.hear(&response));
            match text.and_then(|text| reply::parse(&text, &request.schema)) {
                Ok(choice) => {
                    let ids = choice["screenshots"].items().iter().filter_map(Value::as_u64);
                    let chosen: Vec<_> =
                        ids.filter_map(|id| all.get(usize::try_from(id).ok()?)).copied().collect();
                    shots = if chosen.is_empty() { shots } else { chosen };
                }
                Err(cause) => {
                    let text = format!("Screenshots were chosen by signals, because {cause}");
                    case.verdict.note("verifier_uncertainty", "warning", text);
                }
            }
        }
        let (images, unfit) = screenshots::load(run, &shots, most, self.scaler.as_deref()).await;
        if unfit > 0 {
            let text = format!("Screenshots not sent, being unreadable or too large: {unfit}.");
            case.verdict.note("trajectory_capture", "warning", text);
        }
        images
    }
}
