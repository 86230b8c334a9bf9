//! The functions that grade a run.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tabhand_base::{
    Code, Error, Result, build,
    ports::{BoxFuture, Ocr},
    text,
};
use tabhand_grade::{
    evaluate::{Evaluator, Evidence, Images, Judge, JudgeRequest, Options, PassMode, Verdict},
    run::{self, MemoryFolder, Run, Task, Tasks},
};

use super::{Callback, Context, HostFunction, Machine};

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a judge's name or a function")]
#[schemars(inline)]
pub(super) enum JudgeChoice {
    Named(String),
    Function(HostFunction<JudgeRequest, Value>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, false or a function")]
#[schemars(inline)]
enum OcrChoice {
    Native(bool),
    Function(HostFunction<String, String>),
}

/// Gives each definition the parameters that say which run, and what is read from it.
macro_rules! definitions {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Deserialize, JsonSchema)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub(super) struct $name {
            /// The path of a run's folder or file; a run file's content; or `{files: {NAME: CONTENT}}`.
            run: Value,
            /// A task to lay over the run's own: an object, an instruction, or a task file's path.
            task: Option<Value>,
            /// How many characters of evidence the judge sees (default 80000).
            budget: Option<u32>,
            /// Read the text in screenshots: true for Tesseract, or a function from base64 to text.
            ocr: Option<OcrChoice>,
            $($(#[$field_meta])* $field: Option<$type>,)*
        }
    )*};
}

definitions! {
    /// Grade a recorded run. A judge that fails gives an ungraded verdict, not an error.
    struct Grade {
        /// `rules` (the default), `openai/MODEL`, `google/MODEL`, `anthropic/MODEL`, or a function
        /// that gives a model's reply to a request.
        judge: JudgeChoice,
        /// A recorded reply to use in place of a call: a line of a batch's output, a provider's
        /// response, or a verdict's `judgeReply`.
        reply: Value,
        /// The address of a server that speaks the provider's protocol.
        base_url: String,
        /// The provider's key (default: from the environment).
        api_key: String,
        /// How screenshots are chosen (default recency).
        images: Images,
        /// How many screenshots the judge sees (default 4).
        max_images: u32,
        /// How many tokens the judge may think for.
        thinking_budget: u32,
        /// How many tokens the judge may write, besides its thinking budget (default 8192).
        max_tokens: u32,
        /// How many milliseconds one attempt may take (default 60000).
        timeout: u32,
        /// What a run needs to pass (default outcome).
        pass_mode: PassMode,
        /// Split the task into requirements, and judge each on its own.
        checklist: bool,
        /// Pass an unresolved run if no check failed and its process score is at least 0.8.
        relaxed: bool,
    }

    /// Give what a judge would see of a run's observations.
    struct GiveEvidence {}

    /// Give a run's line for a file of requests in OpenAI's batch format.
    struct BatchRequest {
        /// The model to name in the request, as `openai/MODEL`.
        judge: String,
        /// How screenshots are chosen (default recency).
        images: Images,
        /// How many screenshots the judge sees (default 4).
        max_images: u32,
        /// How many tokens the judge may think for.
        thinking_budget: u32,
        /// How many tokens the judge may write, besides its thinking budget (default 8192).
        max_tokens: u32,
        /// Split the task into requirements, and judge each on its own.
        checklist: bool,
    }
}

pub(super) async fn grade(context: Context, call: Grade) -> Result<Verdict> {
    let judge = call.judge.as_ref().and_then(JudgeChoice::name);
    let Grade { base_url, budget, images, max_images, thinking_budget, max_tokens, .. } = call;
    let options = build!(Options {
        judge,
        base_url,
        budget,
        images,
        max_images,
        thinking_budget,
        max_tokens,
        timeout: call.timeout,
        pass_mode: call.pass_mode,
        checklist: call.checklist.unwrap_or_default(),
        relaxed: call.relaxed.unwrap_or_default(),
    });
    let evaluator = evaluator(&context, options, call.ocr)?;
    let run = load(&context, call.run, call.task).await?;
    if let Some(reply) = &call.reply {
        return Ok(evaluator.grade_recorded(&run, reply).await);
    }
    let evaluator = match &call.judge {
        Some(judge) => judge.put_in(evaluator, &context, call.api_key.as_deref())?,
        None => evaluator,
    };
    Ok(evaluator.grade(&run).await)
}

impl JudgeChoice {
    pub(super) fn name(&self) -> Option<String> {
        if let Self::Named(name) = self { Some(name.clone()) } else { None }
    }

    /// Lets an evaluator whose options have this judge's [name](Self::name) ask it.
    pub(super) fn put_in(
        &self,
        evaluator: Evaluator,
        context: &Context,
        key: Option<&str>,
    ) -> Result<Evaluator> {
        match self {
            Self::Named(name) if name == "rules" => Ok(evaluator),
            Self::Named(_) => machine(context, "call a provider", "Give a function as the judge.")?
                .online(evaluator, key),
            Self::Function(function) => {
                let clock = context.ports().clock.clone();
                Ok(evaluator.with_judge(Arc::new(context.bind(function)), clock))
            }
        }
    }
}

pub(super) async fn evidence(context: Context, call: GiveEvidence) -> Result<Evidence> {
    let evaluator = evaluator(&context, build!(Options { budget: call.budget }), call.ocr)?;
    evaluator.evidence(&load(&context, call.run, call.task).await?).await
}

pub(super) async fn batch_request(context: Context, call: BatchRequest) -> Result<Value> {
    let BatchRequest { judge, budget, images, max_images, thinking_budget, max_tokens, .. } = call;
    let checklist = call.checklist.unwrap_or_default();
    let options = build!(Options {
        judge,
        budget,
        images,
        max_images,
        thinking_budget,
        max_tokens,
        checklist
    });
    let evaluator = evaluator(&context, options, call.ocr)?;
    evaluator.request(&load(&context, call.run, call.task).await?).await
}

fn machine<'a>(context: &'a Context, deed: &str, hint: &str) -> Result<&'a dyn Machine> {
    let lacking =
        || Error::new(Code::Unsupported, format!("this build can't {deed}")).with_hint(hint);
    context.ports().machine.as_deref().ok_or_else(lacking)
}

fn evaluator(context: &Context, options: Options, ocr: Option<OcrChoice>) -> Result<Evaluator> {
    let evaluator = context.ports().evaluator(options)?;
    Ok(match ocr {
        Some(OcrChoice::Function(function)) => {
            evaluator.with_ocr(Arc::new(context.callback(function)))
        }
        Some(OcrChoice::Native(true)) => {
            evaluator.with_ocr(machine(context, "run Tesseract", "Give `ocr` a function.")?.ocr()?)
        }
        _ => evaluator,
    })
}

async fn load(context: &Context, given: Value, task: Option<Value>) -> Result<Run> {
    let files = || machine(context, "read files", "Give the file's content instead of its path.");
    let is_json =
        |text: &str| text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '[']);
    let mut run = match (&given, given["files"].as_object()) {
        (Value::String(path), _) if !is_json(path) || !path.contains('"') => {
            files()?.load_run(path.clone()).await?
        }
        (_, Some(files)) => {
            let folder: MemoryFolder =
                files.iter().map(|(name, file)| (name.as_str(), bytes(file))).collect();
            run::import(Arc::new(folder), None, given["id"].as_str().unwrap_or("run"))?
        }
        _ => {
            let folder = MemoryFolder::from_iter([("run", bytes(&given))]);
            run::import(Arc::new(folder), Some("run"), "run")?
        }
    };
    let Some(task) = task else { return Ok(run) };
    let tasks = match task.as_str() {
        Some(text) if is_json(text) && text.contains('"') => {
            Tasks::parse("the task", text.as_bytes())?
        }
        Some(path) if is_path(path) => files()?.load_tasks(path)?,
        _ => {
            run.task.overlay(&Task::from_json(&task)?);
            return Ok(run);
        }
    };
    if !tasks.apply(&mut run) {
        let message = format!("no task has the id {}", text::quote(&run.id));
        return Err(
            Error::new(Code::NotFound, message).with_hint("Tasks are matched to runs by `id`.")
        );
    }
    Ok(run)
}

/// Whether a task given as a string names a file. Otherwise it is an instruction.
fn is_path(text: &str) -> bool {
    let ending = text.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
    let one_word = !text.contains(char::is_whitespace) && text.contains(['/', '\\']);
    one_word || matches!(&*ending, "json" | "jsonl" | "ndjson")
}

/// A file given as its text, as `{base64}`, or as the JSON in it.
fn bytes(content: &Value) -> Vec<u8> {
    let decoded = content["base64"].as_str().and_then(|encoded| STANDARD.decode(encoded).ok());
    decoded.unwrap_or_else(|| {
        content.as_str().map_or_else(|| content.to_string(), str::to_owned).into()
    })
}

impl Judge for Callback<JudgeRequest, Value> {
    fn ask<'a>(&'a self, request: &'a JudgeRequest) -> BoxFuture<'a, Result<Value>> {
        Box::pin(self.call(request))
    }
}

impl Ocr for Callback<String, String> {
    fn read<'a>(&'a self, image: &'a [u8]) -> BoxFuture<'a, Result<String>> {
        Box::pin(async move { self.call(&STANDARD.encode(image)).await })
    }
}
