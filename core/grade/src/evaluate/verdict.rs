//! The verdict on one run. It is a superset of Stagehand's EvaluationResult.

use serde_json::Value;
use tabhand_base::{Code, Error, Result};

use crate::run::{
    Ending, Source,
    data::{choices, data, plain, plain_or_null},
    json,
};

data! {
    /// Whether a run's observations support that its task was done.
    struct Verdict {
        /// The version of this shape.
        version: u32,
        /// The run's id.
        id: String,
        /// Whether it could be graded.
        status: Status,
        /// What the observations say; null when ungraded.
        outcome: Option<Outcome>,
        /// Whether the run passes under the pass mode. Null when ungraded, when the `rules`
        /// judge can't tell, and when the site was down.
        outcome_success: Option<bool>,
        /// Earned over possible points; null when ungraded, or when no criterion was scored.
        #[serde(serialize_with = "plain_or_null")]
        process_score: Option<f64>,
        /// Why, in a few sentences.
        explanation: String,
        /// The points for each criterion.
        per_criterion: Vec<CriterionScore>,
        /// The criteria that the evidence couldn't settle.
        evidence_insufficient: Vec<String>,
        /// What else is worth knowing.
        findings: Vec<Finding>,
        /// The task's own checks, then the judge's.
        checks: Vec<CheckResult>,
        /// The exact values in the answer, and where each was seen.
        anchors: Vec<Anchor>,
        /// What the judge quoted, and whether the observations hold it.
        citations: Vec<Citation>,
        /// The shape of the answer.
        answer_structure: AnswerStructure,
        /// How the judge fared.
        health: Health,
        /// How the run went.
        execution: Execution,
        /// Whose failure it was; null if nothing is known to have failed.
        failure_class: Option<FailureClass>,
        /// What grading cost.
        usage: Usage,
        /// What produced this verdict.
        stamps: Stamps,
        ;
        /// Where the run first went wrong.
        first_point_of_failure?: FailurePoint,
        /// Whether the task itself is sound.
        task_validity?: TaskValidity,
        /// The judge's reply as it came. Grading with it again gives the same verdict.
        judge_reply?: String,
        /// Why the run couldn't be read, or graded as asked.
        error?: Error,
        /// The debug object of a result that Stagehand wrote.
        raw_steps?: Value,
    }

    /// The points for one criterion.
    struct CriterionScore {
        /// Its name.
        criterion: String,
        /// The most that it could earn.
        #[serde(serialize_with = "plain")]
        max_points: f64,
        /// What it earned; null if it wasn't scored.
        #[serde(serialize_with = "plain_or_null")]
        earned_points: Option<f64>,
        /// Why.
        explanation: String,
        ;
        /// Whether its condition held. If not, it is in neither sum.
        condition_met?: bool,
        /// Whether the evidence couldn't settle it.
        evidence_insufficient?: bool,
    }

    /// The first step that went wrong.
    struct FailurePoint {
        /// The step, from 0.
        step_index: usize,
        /// Stagehand's code for the kind of error, such as `2.3`.
        error_code: String,
        /// The code's category.
        category: String,
        ;
        /// What happened.
        description?: String,
    }

    /// Whether a task can fairly be graded.
    struct TaskValidity {
        /// Whether it has several fair readings.
        is_ambiguous: bool,
        /// Whether it is impossible or improper.
        is_invalid: bool,
        ;
        /// Why it is ambiguous.
        ambiguity_reason?: String,
        /// Why it is invalid.
        invalid_reason?: String,
        /// Stagehand's codes for the ambiguity.
        ambiguity_codes?: Vec<String>,
        /// Stagehand's codes for the invalidity.
        invalid_task_codes?: Vec<String>,
    }

    /// A remark on the run, the task or the grading.
    #[schemars(rename = "VerdictFinding")]
    struct Finding {
        /// One of Stagehand's categories, such as `verifier_uncertainty`.
        category: String,
        /// `info`, `warning` or `blocking`.
        severity: String,
        /// The remark.
        description: String,
        ;
        /// What to do about it.
        suggested_action?: String,
        /// The steps that it concerns.
        related_steps?: Vec<usize>,
    }

    /// The result of one check.
    struct CheckResult {
        /// The task's `urlContains`, `textPresent`, `textAbsent`, `field`, `script`, `request`,
        /// `answer` or `expectedAnswer`; the judge's `criticalPoint`, `constraints`, `deliverable` or `requirement`.
        kind: String,
        /// What was looked for.
        subject: String,
        /// Null if the run doesn't show.
        passed: Option<bool>,
        /// What was found.
        detail: String,
    }

    /// An exact value in the answer.
    struct Anchor {
        /// `quote`, `price`, `number`, `date`, `identifier`, `url` or `name`.
        kind: String,
        /// The value as the answer spells it.
        value: String,
        /// Whether any observation holds it.
        found: bool,
        /// The first steps whose observations hold it.
        steps: Vec<usize>,
        /// How the observations spell it.
        spellings: Vec<String>,
    }

    /// A quotation that a verdict rests on.
    struct Citation {
        /// The quoted text.
        quote: String,
        /// Whether an observation holds it.
        verified: bool,
        /// The index of the evidence chunk that holds it, or that the judge named.
        chunk: Option<usize>,
        /// The step of the observation that holds it.
        step: Option<usize>,
        /// The kind of that observation.
        source: Option<Source>,
    }

    /// The shape of an answer.
    struct AnswerStructure {
        /// `none`, `prose`, `list`, `table`, `delimited` or `json`.
        kind: String,
        /// How many records it has, without a header.
        records: usize,
    }

    /// How the judge fared.
    #[schemars(rename = "JudgeHealth")]
    struct Health {
        /// The version of this shape.
        version: u32,
        /// `rules`, `PROVIDER/MODEL`, `function` or `recorded`.
        judge: String,
        /// Its state.
        state: JudgeState,
        /// How many times the judgment was asked for.
        attempts: u32,
        /// The last thing that went wrong, even if a retry then succeeded.
        last_error: Option<String>,
    }

    /// How a run went, apart from whether it succeeded.
    struct Execution {
        /// The version of this shape.
        version: u32,
        /// Why it ended.
        termination_reason: Ending,
        /// What went wrong in it or in its recording.
        issues: Vec<String>,
        /// Whether it saw any page.
        browser_used: bool,
        /// How many steps it has.
        steps: usize,
    }

    /// What grading one run cost. The health check isn't counted.
    #[schemars(rename = "JudgeUsage")]
    struct Usage {
        /// Calls to the judge, retries included.
        judge_calls: u32,
        /// Tokens sent.
        input_tokens: u64,
        /// Tokens received, thinking included.
        output_tokens: u64,
    }

    /// Fingerprints that tell whether two verdicts can be compared.
    struct Stamps {
        /// tabhand's version, and a hash of its prompt and schema.
        build: String,
        /// A hash of the judge's name and of every option that can change a verdict.
        configuration: String,
        /// A hash of the task, with its checks and rubric.
        rubric: String,
        /// A hash of the run's steps, answer and ending.
        run: String,
    }
}

choices! {
    /// Whether a run could be graded.
    #[schemars(rename = "VerdictStatus")]
    enum Status {
        /// It has an outcome.
        Graded "graded",
        /// It couldn't be read, or its judge failed.
        Ungraded "ungraded",
    }

    /// What a run's observations say of its task.
    enum Outcome {
        /// They show neither that it was done nor that it wasn't.
        Unresolved "unresolved",
        /// They show that it was done.
        Supported "supported",
        /// They show that it wasn't.
        Contradicted "contradicted",
    }

    /// The state of a judge after one run.
    enum JudgeState {
        /// No model was asked.
        Unused "unused",
        /// It gave a valid reply.
        Healthy "healthy",
        /// It failed its health check, so the run wasn't sent.
        Unavailable "unavailable",
        /// It gave no valid reply.
        Failed "failed",
    }

    /// Whose failure it was.
    enum FailureClass {
        /// The agent's.
        Agent "agent",
        /// The site's: an outage, a login wall, a CAPTCHA.
        Environment "environment",
        /// The task's: it is impossible or ambiguous.
        Task "task",
        /// That of whatever ran or recorded the agent.
        Harness "harness",
        /// The judge's.
        Judge "judge",
    }
}

impl Verdict {
    /// The version that this build writes, and the newest that it reads.
    pub const VERSION: u32 = 1;

    /// The ungraded verdict for a run that couldn't be read.
    pub fn unreadable(id: &str, error: &Error) -> Self {
        Self {
            status: Status::Ungraded,
            explanation: error.message.clone(),
            failure_class: Some(FailureClass::Harness),
            error: Some(error.clone()),
            ..Self::blank(id)
        }
    }

    /// Reads a stored verdict, or one of Stagehand's results.
    pub fn from_json(mut value: Value) -> Result<Self> {
        json::check_version("the verdict", &mut value, Self::VERSION)?;
        if value.get("outcomeSuccess").is_none() {
            return Err(Error::new(Code::InvalidInput, "a verdict needs `outcomeSuccess`"));
        }
        let mut verdict: Self = json::typed("the verdict", value)?;
        verdict.version = Self::VERSION;
        // Stagehand's `false` doesn't say whether anything was contradicted.
        let implied = |passed| if passed { Outcome::Supported } else { Outcome::Unresolved };
        verdict.outcome = verdict.outcome.or(verdict.outcome_success.map(implied));
        Ok(verdict)
    }

    pub(super) fn blank(id: &str) -> Self {
        Self {
            version: Self::VERSION,
            id: id.to_owned(),
            answer_structure: AnswerStructure { kind: "none".into(), records: 0 },
            health: Health { version: 1, ..Health::default() },
            execution: Execution { version: 1, ..Execution::default() },
            ..Self::default()
        }
    }
}
