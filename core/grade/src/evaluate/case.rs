//! One run on its way to a verdict: everything that is known before a model is asked.

use serde_json::Value;
use tabhand_base::{
    Code, Error, Result,
    text::{clip, quote},
};

use super::{
    Evidence, FailureClass, JudgeImage, JudgeRequest, JudgeState, Options, Stamps, Status, Verdict,
    anchors, checks, citations,
    claims::CLAIMS,
    corpus::{Corpus, Hit},
    decide, evidence,
    judge::reply,
    outage, prompt, reading, schema,
};
use crate::run::{Run, Source, json::Loose};

pub(super) struct Case<'a> {
    run: &'a Run,
    options: &'a Options,
    corpus: Corpus<'a>,
    /// What the judge sees, and where each chunk is. Empty for the `rules` judge.
    evidence: (Evidence, Vec<Hit>),
    /// The sign that the task's site was down, if it was.
    outage: Option<String>,
    pub verdict: Verdict,
}

impl<'a> Case<'a> {
    /// Runs the deterministic stages. Only a case `for_a_model` has its evidence ranked.
    pub fn open(run: &'a Run, options: &'a Options, stamps: Stamps, for_a_model: bool) -> Self {
        let corpus = Corpus::new(run);
        let outage = outage::outage(run, &corpus.claims);
        let checked = checks::run_all(&corpus, outage.is_some());
        let mut verdict = Verdict {
            checks: checked.iter().map(|it| it.result.clone()).collect(),
            answer_structure: reading::structure(run.answer.as_deref()),
            execution: reading::execution(run, outage.clone()),
            stamps,
            ..Verdict::blank(&run.id)
        };
        let evidence = if for_a_model {
            evidence::gather(&corpus, options.budget())
        } else {
            verdict.citations = checked.iter().filter_map(|it| it.citation.clone()).collect();
            (Evidence { anchors: anchors::locate(&corpus), ..Evidence::default() }, Vec::new())
        };
        verdict.anchors.clone_from(&evidence.0.anchors);
        for check in checked.iter().filter(|it| it.is_claimed) {
            verdict.note(
                CLAIMS,
                "blocking",
                format!("A claim can't pass a check: {}.", check.result.detail),
            );
        }
        let mut case = Self { run, options, corpus, evidence, outage, verdict };
        case.remark();
        case
    }

    fn remark(&mut self) {
        let (run, verdict) = (self.run, &mut self.verdict);
        let unseen = verdict.anchors.iter().filter(|anchor| !anchor.found).take(10);
        let unseen: Vec<_> = unseen.map(|anchor| quote(&clip(&anchor.value, 80))).collect();
        let has_text =
            run.observations().any(|(_, seen)| !matches!(seen.source, Source::Url | Source::Error));
        if !has_text && run.steps.iter().any(|step| !step.screenshots.is_empty()) {
            let text = "The run has screenshots but no page text, so nothing in it can be quoted.";
            verdict.note("trajectory_capture", "warning", text).suggested_action =
                Some("Grade it with `--ocr`.".to_owned());
        } else if !unseen.is_empty() {
            let text =
                format!("No observation has these values of the answer: {}.", unseen.join(", "));
            verdict.note("other", "info", text + " They may have been computed.");
        }
        if self.corpus.claims.hides_any() {
            let text = "What the agent's own scripts and pages made is a claim, and is left out of the evidence.";
            verdict.note(CLAIMS, "warning", text).related_steps =
                Some(self.corpus.claims.scripts.iter().copied().take(100).collect());
        }
        for clause in reading::fallback_clauses(&run.task) {
            verdict.note(
                "task_specification",
                "info",
                format!("The task has a fallback: {clause}"),
            );
        }
    }

    /// Fails if there is no task for a model to judge by.
    pub fn check_task(&self) -> Result<()> {
        if !self.run.task.instruction.trim().is_empty() {
            return Ok(());
        }
        Err(Error::new(Code::InvalidInput, "the run doesn't say what its task was")
            .with_hint("Give the instruction with `--task FILE`, or the `task` option."))
    }

    pub fn request(&self, images: Vec<JudgeImage>) -> JudgeRequest {
        JudgeRequest {
            id: self.run.id.clone(),
            name: "judgment",
            system: prompt::system(self.options.checklist),
            prompt: prompt::judgment(self.run, &self.evidence.0, &self.verdict),
            images,
            schema: schema::judgment(self.options.checklist),
            max_tokens: self.options.max_tokens(),
            thinking_budget: self.options.thinking_budget,
        }
    }

    /// The text of a response, whose tokens are added to the verdict's.
    pub fn hear(&mut self, response: &Value) -> Result<String, String> {
        let (reply, usage) = (reply::read(response), &mut self.verdict.usage);
        usage.input_tokens = usage.input_tokens.saturating_add(reply.input_tokens);
        usage.output_tokens = usage.output_tokens.saturating_add(reply.output_tokens);
        reply.text
    }

    pub fn close_by_rules(mut self) -> Verdict {
        decide::by_rules(self.run, &mut self.verdict, self.options);
        decide::excuse(&mut self.verdict, self.outage);
        self.verdict
    }

    pub fn close_by_response(mut self, response: Result<Value, String>) -> Verdict {
        let text = response.and_then(|response| self.hear(&response));
        self.verdict.judge_reply = text.clone().ok();
        let schema = schema::judgment(self.options.checklist);
        let judgment = match text.and_then(|text| reply::parse(&text, &schema)) {
            Ok(judgment) => judgment,
            Err(cause) => return self.judge_failed(JudgeState::Failed, cause),
        };
        self.verdict.health.state = JudgeState::Healthy;
        self.verdict.citations =
            citations::verify(&self.corpus, &self.evidence.1, judgment["citations"].items());
        decide::by_judgment(self.run, &judgment, &mut self.verdict, self.options);
        decide::excuse(&mut self.verdict, self.outage);
        self.verdict
    }

    pub fn judge_failed(mut self, state: JudgeState, cause: String) -> Verdict {
        self.verdict.note("verifier_uncertainty", "blocking", format!("Not graded: {cause}"));
        (self.verdict.health.state, self.verdict.health.last_error) = (state, Some(cause.clone()));
        self.ungraded(FailureClass::Judge, cause)
    }

    pub fn refused(mut self, class: FailureClass, error: Error) -> Verdict {
        self.verdict.error = Some(error.clone());
        self.ungraded(class, format!("{}. {}", error.message, error.hint))
    }

    fn ungraded(self, class: FailureClass, cause: String) -> Verdict {
        let explanation = format!("Not graded: {cause}");
        Verdict {
            status: Status::Ungraded,
            failure_class: Some(class),
            explanation,
            ..self.verdict
        }
    }
}
