//! `tabhand_core::evaluate` as released.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use std::hash::Hash;
use std::sync::Arc;
use tabhand_core::{Error, Result};
use tabhand_core::evaluate::{Anchor, AnswerStructure, CheckResult, Chunk, Citation, CriterionScore,
    Evaluator, Evidence, Execution, FailureClass, FailurePoint, Finding, Health, Images, Judge,
    JudgeImage, JudgeRequest, JudgeState, Options, Outcome, PassMode, Stamps, Status, TaskValidity,
    Usage, Verdict};
use tabhand_core::ports::{BoxFuture, Clock, Http, Ocr};
use tabhand_core::run::{Ending, Moment, Run, Source};

use crate::{Data, Mine, Plain, send};

has!(Anchor: Data + Default + PartialEq);
fields!(Anchor { kind: String, value: String, found: bool, steps: Vec<usize>,
    spellings: Vec<String> });

has!(AnswerStructure: Data + Default + PartialEq);
fields!(AnswerStructure { kind: String, records: usize });

has!(CheckResult: Data + Default + PartialEq);
fields!(CheckResult { kind: String, subject: String, passed: Option<bool>, detail: String });

has!(Chunk: Data + Default + PartialEq);
fields!(Chunk { step: usize, source: Source, moment: Moment, text: String });

has!(Citation: Data + Default + PartialEq);
fields!(Citation { quote: String, verified: bool, chunk: Option<usize>, step: Option<usize>,
    source: Option<Source> });

has!(CriterionScore: Data + Default + PartialEq);
fields!(CriterionScore { criterion: String, max_points: f64, earned_points: Option<f64>,
    explanation: String, condition_met: Option<bool>, evidence_insufficient: Option<bool> });

has!(Evaluator: Clone + Send + Sync);
const _: fn(Options) -> Result<Evaluator> = Evaluator::new;
const _: fn(Evaluator, Arc<dyn Http>, Arc<dyn Clock>,
    &dyn Fn(&str) -> Option<String>) -> Result<Evaluator> = Evaluator::with_http;
const _: fn(Evaluator, Arc<dyn Judge>, Arc<dyn Clock>) -> Evaluator = Evaluator::with_judge;
const _: fn(Evaluator, Arc<dyn Ocr>) -> Evaluator = Evaluator::with_ocr;
async fn evaluator_grade(a: &Evaluator, b: &Run) -> Verdict { send(Evaluator::grade(a, b)).await }
async fn evaluator_grade_recorded(a: &Evaluator, b: &Run, c: &Value) -> Verdict {
    send(Evaluator::grade_recorded(a, b, c)).await
}
async fn evaluator_evidence(a: &Evaluator, b: &Run) -> Result<Evidence> {
    send(Evaluator::evidence(a, b)).await
}
async fn evaluator_request(a: &Evaluator, b: &Run) -> Result<Value> {
    send(Evaluator::request(a, b)).await
}
const _: fn(&Evaluator, &Run) -> Stamps = Evaluator::stamps;

has!(Evidence: Data + Default + PartialEq);
fields!(Evidence { version: u32, id: String, chunks: Vec<Chunk>, actions: Vec<String>,
    anchors: Vec<Anchor>, truncated: bool });

has!(Execution: Data + Default + PartialEq);
fields!(Execution { version: u32, termination_reason: Ending, issues: Vec<String>,
    browser_used: bool, steps: usize });

has!(FailureClass: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(FailureClass: Agent | Environment | Task | Harness | Judge);
const _: fn(FailureClass) -> &'static str = FailureClass::as_str;

has!(FailurePoint: Data + Default + PartialEq);
fields!(FailurePoint { step_index: usize, error_code: String, category: String,
    description: Option<String> });

has!(Finding: Data + Default + PartialEq);
fields!(Finding { category: String, severity: String, description: String,
    suggested_action: Option<String>, related_steps: Option<Vec<usize>> });

has!(Health: Data + Default + PartialEq);
fields!(Health { version: u32, judge: String, state: JudgeState, attempts: u32,
    last_error: Option<String> });

has!(Images: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(Images: Recency | Signals | Llm);
const _: fn(Images) -> &'static str = Images::as_str;

impl Judge for Mine {
    fn ask<'a>(&'a self, _: &'a JudgeRequest) -> BoxFuture<'a, Result<Value>> { unreachable!() }
}
has!(dyn Judge: Judge + Send + Sync);

has!(JudgeImage: Plain + JsonSchema + PartialEq + Serialize);
fields!(JudgeImage { label: String, mime_type: String, base64: String });

has!(JudgeRequest: Plain + JsonSchema + PartialEq + Serialize);
fields!(JudgeRequest { id: String, name: &'static str, system: String, prompt: String,
    images: Vec<JudgeImage>, schema: Value, max_tokens: u32, thinking_budget: Option<u32> });

has!(JudgeState: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(JudgeState: Unused | Healthy | Unavailable | Failed);
const _: fn(JudgeState) -> &'static str = JudgeState::as_str;

has!(Options: Data + Default + PartialEq);
fields!(Options { judge: Option<String>, base_url: Option<String>, budget: Option<u32>,
    images: Option<Images>, max_images: Option<u32>, thinking_budget: Option<u32>,
    max_tokens: Option<u32>, timeout: Option<u32>, pass_mode: Option<PassMode>, ocr: bool,
    checklist: bool, relaxed: bool });

has!(Outcome: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(Outcome: Unresolved | Supported | Contradicted);
const _: fn(Outcome) -> &'static str = Outcome::as_str;

has!(PassMode: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(PassMode: Outcome | Process | Both);
const _: fn(PassMode) -> &'static str = PassMode::as_str;

has!(Stamps: Data + Default + PartialEq);
fields!(Stamps { build: String, configuration: String, rubric: String, run: String });

has!(Status: Data + Copy + Default + Eq + Hash + Ord + PartialEq + PartialOrd);
variants!(Status: Graded | Ungraded);
const _: fn(Status) -> &'static str = Status::as_str;

has!(TaskValidity: Data + Default + PartialEq);
fields!(TaskValidity { is_ambiguous: bool, is_invalid: bool, ambiguity_reason: Option<String>,
    invalid_reason: Option<String>, ambiguity_codes: Option<Vec<String>>,
    invalid_task_codes: Option<Vec<String>> });

has!(Usage: Data + Default + PartialEq);
fields!(Usage { judge_calls: u32, input_tokens: u64, output_tokens: u64 });

has!(Verdict: Data + Default + PartialEq);
fields!(Verdict { version: u32, id: String, status: Status, outcome: Option<Outcome>,
    outcome_success: Option<bool>, process_score: Option<f64>, explanation: String,
    per_criterion: Vec<CriterionScore>, evidence_insufficient: Vec<String>, findings: Vec<Finding>,
    checks: Vec<CheckResult>, anchors: Vec<Anchor>, citations: Vec<Citation>,
    answer_structure: AnswerStructure, health: Health, execution: Execution,
    failure_class: Option<FailureClass>, usage: Usage, stamps: Stamps,
    first_point_of_failure: Option<FailurePoint>, task_validity: Option<TaskValidity>,
    judge_reply: Option<String>, error: Option<Error>, raw_steps: Option<Value> });
const _: u32 = Verdict::VERSION;
const _: fn(&str, &Error) -> Verdict = Verdict::unreadable;
const _: fn(Value) -> Result<Verdict> = Verdict::from_json;
