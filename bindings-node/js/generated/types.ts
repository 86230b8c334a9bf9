// Generated from the command and function tables by `make bindings`. Don't edit.

/** What an agent is called with. */
export interface AgentCall {
  /** The number that its browser is kept under. */
  browser: number;
  /** Its task. */
  task: AgentTask;
}

/** How an agent ended. */
export interface AgentFinish {
  /** Its answer. */
  answer?: string | null;
  /** Its ending (default completed). */
  ending?: Ending | null;
  /** What made it crash. */
  cause?: string | null;
}

/** All that an agent is told of its task. */
export interface AgentTask {
  /** The task's id. */
  id: string;
  /** What to do. */
  instruction: string;
  /** The page that the browser is on. */
  initUrl?: string | null;
  /** Which of the task's trials this is, from 1. */
  trial: number;
}

/** An exact value in the answer. */
export interface Anchor {
  /** `quote`, `price`, `number`, `date`, `identifier`, `url` or `name`. */
  kind: string;
  /** The value as the answer spells it. */
  value: string;
  /** Whether any observation holds it. */
  found: boolean;
  /** The first steps whose observations hold it. */
  steps: number[];
  /** How the observations spell it. */
  spellings: string[];
}

/** A ref on a screenshot. Its box is in CSS pixels from the picture's top left corner. */
export interface Annotation {
  /** Such as `@e2`. */
  ref: string;
  /** Its line in a snapshot, shortened. */
  text: string;
  /** Its left edge. */
  x: number;
  /** Its top edge. */
  y: number;
  /** Its width. */
  width: number;
  /** Its height. */
  height: number;
}

/** What an answer must be. It has one key, or `number` and `tolerance`. */
export interface AnswerCheck {
  /** It is this. */
  equals?: string | null;
  /** It is one of these. */
  oneOf?: string[] | null;
  /** It is a list of these, in any order. */
  allOf?: string[] | null;
  /** It gives this number. */
  number?: number | null;
  /** How far from that number it may be (default 0). */
  tolerance?: number | null;
}

/** The shape of an answer. */
export interface AnswerStructure {
  /** `none`, `prose`, `list`, `table`, `delimited` or `json`. */
  kind: string;
  /** How many records it has, without a header. */
  records: number;
}

/** One trial to play. */
export interface Assignment {
  /** The id of its run. */
  id: string;
  /** Which of the task's trials it is, from 1. */
  trial: number;
  /** The whole task, which the agent never gets. */
  task: Task;
  /** The empty folder for its run. */
  folder: string;
  /** Its limits. */
  rules: TrialRules;
}

/** What k trials of one task give. */
export interface Attempts {
  /** How many trials. */
  k: number;
  /** pass@k: the chance that at least one passes. */
  anyPass: number;
  /** pass^k: the chance that all pass. */
  allPass: number;
  /** How many tasks have k decided trials, and so enter these. */
  tasks: number;
}

/** The result of `batch`. */
export interface Batched {
  /** What plain output prints. */
  text: string;
  /** Each step's result. */
  results: unknown[];
}

/** How to use `browse`. */
export interface BrowseOptions {
  /** Where the browser runs (default `local`, unless `flags` attach to one). */
  mode?: "local" | "remote" | null;
  /** The name of the `browse` session (default: a new one). */
  session?: string | null;
  /** More flags for every command that takes them, such as `{"headed": true}`. */
  flags?: { [key: string]: unknown } | null;
  /**
   * Check that the target is there and visible before `click` and `fill`, and the option before
   * `select`, which `browse` reports as done regardless (default true). It costs one more run
   * of the program.
   */
  checkTargets?: boolean | null;
}

/**
 * One difference between two snapshots.
 *
 * A node that is removed or moved takes along whatever is under it, except for nodes that have
 * a change of their own.
 */
export interface Change {
  /** What happened to the node. */
  op: "add" | "remove" | "update" | "move";
  /** The node as it is now or, if it was removed, as it was. */
  node: SnapshotNode;
  /** Its index among the old snapshot's nodes, unless it was added. */
  from?: number | null;
  /** Its index among the new snapshot's nodes, unless it was removed. */
  to?: number | null;
  /** The ref that it had, if the page rebuilt it as a new element. */
  was?: string | null;
}

/** The result of one check. */
export interface CheckResult {
  /**
   * The task's `urlContains`, `textPresent`, `textAbsent`, `field`, `script`, `request`,
   * `answer` or `expectedAnswer`; the judge's `criticalPoint`, `constraints`, `deliverable` or
   * `requirement`.
   */
  kind: string;
  /** What was looked for. */
  subject: string;
  /** Null if the run doesn't show. */
  passed: boolean | null;
  /** What was found. */
  detail: string;
}

/** The result of `check` or `uncheck`. */
export interface Checked {
  /** The control's state now. */
  checked: boolean;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** A quotation that a verdict rests on. */
export interface Citation {
  /** The quoted text. */
  quote: string;
  /** Whether an observation holds it. */
  verified: boolean;
  /** The index of the evidence chunk that holds it, or that the judge named. */
  chunk: number | null;
  /** The step of the observation that holds it. */
  step: number | null;
  /** The kind of that observation. */
  source: ObservationSource | null;
}

/** The result of a click. */
export interface Clicked {
  /** Always true. */
  clicked: boolean;
  /** The XPath of the element under the pointer. */
  xpath?: string | null;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** The clipboard's content. */
export interface Clipboard {
  /** Its text. */
  text: string;
}

/** How to connect to a browser that is already running. */
export interface ConnectOptions {
  /** The target id of the tab to start on (default: the first). */
  targetId?: string | null;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | null;
  /** Put nothing in the pages' own world. Timers and messages to workers are then not followed. */
  noPageHooks?: boolean | null;
  /** Headers for the connection to an address. Each is `NAME:VALUE`. */
  cdpHeaders?: string[];
  /** Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`. */
  httpAuth?: string[];
  /** Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`. */
  headers?: string[];
  /** Open sites whose certificates are not valid. */
  ignoreCertErrors?: boolean;
  /** Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin. */
  permissions?: string[];
  /** Files of JavaScript to run in every document, before its own scripts. */
  initScripts?: string[];
  /** Serve every request from this HAR file, and refuse those that it lacks. */
  replayHar?: string | null;
  /**
   * A JSON file of secrets, `{"NAME": {"value": "…", "hosts": ["example.com"]}}`. `{{NAME}}` in
   * what is filled or typed then stands for the value, on those hosts only.
   */
  secrets?: string | null;
  /** Refuse these commands. A first word, such as `cookies`, stands for all that begin with it. */
  deny?: string[];
  /** Refuse every request but GET, HEAD and OPTIONS. */
  readOnly?: boolean;
}

/** One console message or uncaught error. */
export interface ConsoleMessage {
  /** How serious it is. */
  level: "debug" | "log" | "warning" | "error";
  /** What it says. */
  text: string;
}

/** An element's details and text. `count` is in characters of the text. */
export interface Contents {
  /** The last segment of its path. */
  name: string;
  /** Its role, or `landmark`. */
  role: string;
  /** Its path, which any command takes as a target. */
  path: string;
  /** Its accessible name. For text, and for a box that holds only text, the text. */
  label: string;
  /** Its ref, if it can be acted on. */
  ref?: string | null;
  /** A field's value. A password's is masked. */
  value?: string | null;
  /** For a control with no label, the best clue to what it is. */
  hint?: string | null;
  /** A heading's level. */
  level?: number | null;
  /** Words such as `checked`, `disabled` and `invalid`. */
  states?: string[];
  /** How many entries it holds. */
  children: number;
  /** Its tag, unless it is a run of text or the page. */
  tag?: string | null;
  /** The address of a link, an image or the page. */
  url?: string | null;
  /** Its visible text. */
  text: string;
  /** How many there are in all, whatever was skipped or left out. */
  count: number;
  /** Whether the budget or the limit left some out. */
  truncated: boolean;
  /** The command that gives the rest. */
  next?: string | null;
  /** What the caller should know first, such as that the working directory has gone. */
  notice?: string | null;
}

/** One way in which a CLI no longer matches its contract. */
export interface ContractDifference {
  /** What happened. */
  kind: "removed" | "changed" | "added";
  /** The command's id; empty for the CLI as a whole. */
  command: string;
  /** The difference in words. */
  text: string;
  /** Whether a call that the contract allows may now fail, or be read differently. */
  breaking: boolean;
}

/** A cookie. */
export interface Cookie {
  /** Its name. */
  name: string;
  /** Its value. */
  value: string;
  /** Its host, or with a leading dot a domain and all under it. */
  domain: string;
  /** The path that it is sent for. */
  path: string;
  /** Seconds since 1970, or -1 for a cookie that ends with the browser. */
  expires: number;
  /** Whether scripts are kept from it. */
  httpOnly: boolean;
  /** Whether it is sent only over https. */
  secure: boolean;
  /** Which requests from other sites carry it. */
  sameSite?: "Strict" | "Lax" | "None" | null;
  /** The top-level site that it is kept for, if it is partitioned. */
  partitionKey?: unknown;
}

/** Some cookies. */
export interface CookieList {
  /** By domain and name. */
  cookies: Cookie[];
}

/** How many cookies were set or removed. */
export interface CookiesChanged {
  /** How many were set. */
  set: number;
  /** How many were removed. */
  cleared: number;
}

/** The result of `clipboard write`. */
export interface Copied {
  /** How many characters were put there. */
  characters: number;
}

/** One thing that earns points. */
export interface Criterion {
  /** Its name. */
  criterion: string;
  /** What earns the points. */
  description: string;
  /** The most that it can earn. */
  maxPoints: number;
  /** It counts only if this holds. */
  condition?: string | null;
}

/** The points for one criterion. */
export interface CriterionScore {
  /** Its name. */
  criterion: string;
  /** The most that it could earn. */
  maxPoints: number;
  /** What it earned; null if it wasn't scored. */
  earnedPoints: number | null;
  /** Why. */
  explanation: string;
  /** Whether its condition held. If not, it is in neither sum. */
  conditionMet?: boolean | null;
  /** Whether the evidence couldn't settle it. */
  evidenceInsufficient?: boolean | null;
}

/** The result of `session daemon-start` and `session daemon-stop`. */
export interface DaemonState {
  /** `started` or `stopped`. */
  daemon: string;
}

/** What differs between two snapshots. */
export interface Diff {
  /** The changes as plain output prints them, or `no change`. */
  text: string;
  /** The changes, in the new snapshot's order. */
  changes: Change[];
}

/** The result of a drag. */
export interface Dragged {
  /** Always true. */
  dragged: boolean;
  /** The XPath of the element at the start. */
  fromXpath?: string | null;
  /** The XPath of the element at the end. */
  toXpath?: string | null;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** A cookie of the file that the browser didn't keep. */
export interface DroppedCookie {
  /** Its name. */
  name: string;
  /** Its domain. */
  domain: string;
  /** Why. */
  reason: string;
}

/** What changed since the caller last looked. */
export interface Effects {
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** What an agent spent on a trial, and how it ended. */
export interface Effort {
  /** How it ended. */
  ending: Ending;
  /** How many commands it ran, a batch's steps each counted. */
  steps: number;
  /** How long it worked, in milliseconds. */
  durationMs: number;
  /** The characters of text in the results that it was given. */
  charactersRead: number;
  /** What made it crash. */
  cause?: string | null;
}

/** The result of `emulate`. */
export interface Emulated {
  /** All that is emulated now, each as `what value`. */
  emulating: string[];
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** Why a run ended. */
export type Ending = "unknown" | "completed" | "gave_up" | "step_limit" | "cut_short" | "error" | "timed_out" | "crashed";

/** The kind of a failure. */
export type ErrorCode = "usage" | "invalid_input" | "limit_exceeded" | "not_found" | "ambiguous" | "stale_ref" | "not_actionable" | "dialog_open" | "timeout" | "navigation_failed" | "script_error" | "blocked" | "browser_gone" | "cleanup_failed" | "release_failed" | "contract_drift" | "unsupported";

/** The result of `eval`. */
export interface Evaluated {
  /** The script's value; absent for `undefined`. */
  result?: unknown;
  /** The dialog that the script opened. It has no value until that is answered. */
  events?: PageEvent[] | null;
}

/** What the judge would see of a run. */
export interface Evidence {
  /** The version of this shape. */
  version: number;
  /** The run's id. */
  id: string;
  /** The chosen observations, in the order of the run. A citation's `chunk` indexes this. */
  chunks: EvidenceChunk[];
  /** What the agent did, a step a line. These are no observations, and can't be cited. */
  actions: string[];
  /** The exact values in the answer, and where each was seen. */
  anchors: Anchor[];
  /** Whether the budget left something out. */
  truncated: boolean;
}

/** A stretch of one observation. */
export interface EvidenceChunk {
  /** The last step that saw it, from 0. */
  step: number;
  /** The kind of observation. */
  source: ObservationSource;
  /** Whether it was seen before or after that step's action. */
  moment: Moment;
  /** Its text. */
  text: string;
  /** The earlier steps that saw the very same observation. Only its first chunk has them. */
  earlierSteps?: number[] | null;
  /** What the observation has just before it that isn't shown here. */
  gapBefore?: string | null;
  /** The same for the rest of the observation, after its last chunk. */
  gapAfter?: string | null;
}

/** How a run went, apart from whether it succeeded. */
export interface Execution {
  /** The version of this shape. */
  version: number;
  /** Why it ended. */
  terminationReason: Ending;
  /** What went wrong in it or in its recording. */
  issues: string[];
  /** Whether it saw any page. */
  browserUsed: boolean;
  /** How many steps it has. */
  steps: number;
}

/** The result of `export`. */
export interface Exported {
  /** The program. */
  code: string;
}

/** A failure: what went wrong, its kind, and what to do about it. */
export interface Failure {
  /** What went wrong. */
  error: string;
  /** The kind of failure. */
  code: ErrorCode;
  /** What to do next. */
  hint: string;
}

/** Whose failure it was. */
export type FailureClass = "agent" | "environment" | "task" | "harness" | "judge";

/** The first step that went wrong. */
export interface FailurePoint {
  /** The step, from 0. */
  stepIndex: number;
  /** Stagehand's code for the kind of error, such as `2.3`. */
  errorCode: string;
  /** The code's category. */
  category: string;
  /** What happened. */
  description?: string | null;
}

/** The result of `fill`. */
export interface Filled {
  /** Always true. */
  filled: boolean;
  /** Whether Enter was pressed. */
  pressedEnter: boolean;
  /** What the field really holds. Absent for a password, and where an editor draws only part. */
  value?: string | null;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** What a program left when it ended. */
export interface FinishedProcess {
  /** Its exit status; none if a signal ended it. */
  status?: number | null;
  /** What it wrote to standard output. */
  stdout: string;
  /** What it wrote to standard error. */
  stderr: string;
}

/** The result of `focus`. */
export interface Focused {
  /** Always true. */
  focused: boolean;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** What `get` or `is` read: only the keys that were asked for. */
export interface Got {
  /** The page's address. */
  url?: string | null;
  /** The page's title. */
  title?: string | null;
  /** The visible text. */
  text?: string | null;
  /** The inner HTML. */
  html?: string | null;
  /** The field's value; a password's is masked. */
  value?: string | null;
  /** The attribute, or null if the element has none of that name. A password is masked. */
  attr?: string | null;
  /** The content as Markdown. */
  markdown?: string | null;
  /** How many elements match. */
  count?: number | null;
  /** The middle of the box, in CSS pixels from the viewport's left. */
  x?: number | null;
  /** The middle of the box, in CSS pixels from the viewport's top. */
  y?: number | null;
  /** The box's left edge. */
  left?: number | null;
  /** The box's top edge. */
  top?: number | null;
  /** The box's width. */
  width?: number | null;
  /** The box's height. */
  height?: number | null;
  /** Whether the element is visible. */
  visible?: boolean | null;
  /** Whether the element is checked. */
  checked?: boolean | null;
  /** Whether the element is enabled. */
  enabled?: boolean | null;
}

/** The totals of a set of verdicts. */
export interface GradingSummary {
  /** The version of this shape. */
  version: number;
  /** How many verdicts there are. */
  runs: number;
  /** How many passed. */
  passed: number;
  /** How many failed. */
  failed: number;
  /** How many the `rules` judge couldn't decide, or whose site was down. */
  undecided: number;
  /** How many couldn't be read, or lost their judge. */
  ungraded: number;
  /** Passed over passed and failed; null if there are none. */
  passRate: number | null;
  /** Passed over all verdicts, as if every undecided or ungraded run had failed. */
  passRateOverAll: number | null;
  /** The mean of the process scores; null if there are none. */
  meanProcessScore: number | null;
  /** Calls to the judge. */
  judgeCalls: number;
  /** Tokens sent to it. */
  inputTokens: number;
  /** Tokens received from it. */
  outputTokens: number;
  /** How the verdicts agree with the labels, if there are labels. */
  labels?: LabelAgreement | null;
}

/** An HTTP header. */
export interface Header {
  /** Its name. */
  name: string;
  /** Its value. */
  value: string;
}

/** The user's agent, as a package passes it on. */
export interface HostAgent {
  /** Runs before each trial. */
  setup?: ((value: AgentTask) => unknown);
  /** Works on a trial. */
  work: ((value: AgentCall) => AgentFinish | Promise<AgentFinish>);
  /** Hears that the trial of the browser with this number is over. */
  stop: ((value: number) => unknown);
}

/** A way to reach a browser. It is no enum, whose errors would quote the address. */
export interface HostEndpoint {
  /** A CDP address. */
  address?: string | null;
  /** A transport, in its place. */
  transport?: HostTransport | null;
}

/** The user's code for a session, as a package passes it on. */
export interface HostHooks {
  /** Where browsers come from. */
  provider?: HostProvider | null;
  /** Runs last in every close that follows the use of a browser. */
  onClose?: (() => unknown);
}

/** The user's provider, as a package passes it on. */
export interface HostProvider {
  /** How results name its browsers. */
  mode?: string | null;
  /** Whether its browsers go on running when this process ends. */
  outlivesHost?: boolean | null;
  /** From a tag to a new browser's id. */
  create: ((value: string) => string | Promise<string>);
  /** From an id to a way to reach that browser. */
  connect: ((value: string) => HostEndpoint | Promise<HostEndpoint>);
  /** Ends the browser with an id. */
  release: ((value: string) => unknown);
  /** From a tag to the ids of the browsers that were made with it. */
  find?: ((value: string) => string[] | Promise<string[]>);
}

/** The user's transport, as a package passes it on. */
export interface HostTransport {
  /** The number under which the package pushes received frames, and the closing. */
  link: number;
  /** Sends a frame. The package reports a failure as the closing. */
  send: ((value: string) => unknown);
  /** Ends the link. */
  close: (() => unknown);
}

/** The result of a hover. */
export interface Hovered {
  /** Always true. */
  hovered: boolean;
  /** The XPath of the element under the pointer. */
  xpath?: string | null;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** How screenshots are chosen for the judge. */
export type ImageChoice = "recency" | "signals" | "llm";

/** A range of pass rates. */
export interface Interval {
  /** Its lower end. */
  low: number;
  /** Its upper end. */
  high: number;
}

/** How the judge fared. */
export interface JudgeHealth {
  /** The version of this shape. */
  version: number;
  /** `rules`, `PROVIDER/MODEL`, `function` or `recorded`. */
  judge: string;
  /** Its state. */
  state: JudgeState;
  /** How many times the judgment was asked for. */
  attempts: number;
  /** The last thing that went wrong, even if a retry then succeeded. */
  lastError: string | null;
}

/** A screenshot for a model. */
export interface JudgeImage {
  /** Its step, whether it came before or after the action, and who took it. */
  label: string;
  /** Its type, such as `image/png`. */
  mimeType: string;
  /** Its bytes. */
  base64: string;
}

/** One question for a model. */
export interface JudgeRequest {
  /** The run's id. */
  id: string;
  /** What is asked for: `judgment`, or `screenshots` when the judge chooses those. */
  name: string;
  /** The system message. */
  system: string;
  /** The user message. */
  prompt: string;
  /** The pictures that follow it, each after its label. */
  images: JudgeImage[];
  /** The JSON Schema that the reply must fit. */
  schema: unknown;
  /** How many tokens the model may write, thinking included. */
  maxTokens: number;
  /** How many of those it may think for. */
  thinkingBudget?: number | null;
}

/** The state of a judge after one run. */
export type JudgeState = "unused" | "healthy" | "unavailable" | "failed";

/** What grading one run cost. The health check isn't counted. */
export interface JudgeUsage {
  /** Calls to the judge, retries included. */
  judgeCalls: number;
  /** Tokens sent. */
  inputTokens: number;
  /** Tokens received, thinking included. */
  outputTokens: number;
}

/** Verdicts against labels. A measure is null where it would divide by zero. */
export interface LabelAgreement {
  /** How many runs have both a label and a decision. Only they are measured. */
  compared: number;
  /** How many labelled runs are undecided or ungraded. */
  excluded: number;
  /** How many runs have no label. */
  unlabelled: number;
  /** How many labels name no run. */
  unmatched: number;
  /** Passed, and labelled so. */
  truePositives: number;
  /** Passed, but labelled as a failure. */
  falsePositives: number;
  /** Failed, but labelled as a pass. */
  falseNegatives: number;
  /** Failed, and labelled so. */
  trueNegatives: number;
  /** The share of decisions that agree with their label. */
  accuracy: number | null;
  /** The share of passes that are labelled so. */
  precision: number | null;
  /** The share of labelled passes that passed. */
  recall: number | null;
  /** The harmonic mean of precision and recall. */
  f1: number | null;
  /** Cohen's kappa: agreement beyond chance. */
  kappa: number | null;
  /** The ids of the false positives. */
  falsePositiveIds: string[];
  /** The ids of the false negatives. */
  falseNegativeIds: string[];
}

/** Where the `browse` CLI is, and how to use it. */
export interface LaunchBrowseOptions {
  /**
   * Its executable or its `bin/run.js` (default: `TABHAND_BROWSE`, else the nearest
   * `node_modules`, else `PATH`).
   */
  program?: string | null;
  /** Variables to add to this process's environment. */
  env?: { [key: string]: string };
  /** Where the browser runs (default `local`, unless `flags` attach to one). */
  mode?: "local" | "remote" | null;
  /** The name of the `browse` session (default: a new one). */
  session?: string | null;
  /** More flags for every command that takes them, such as `{"headed": true}`. */
  flags?: { [key: string]: unknown } | null;
  /**
   * Check that the target is there and visible before `click` and `fill`, and the option before
   * `select`, which `browse` reports as done regardless (default true). It costs one more run
   * of the program.
   */
  checkTargets?: boolean | null;
}

/** How to start Chrome. */
export interface LaunchOptions {
  /** Show a window. It opens in the background and takes no focus. */
  headed?: boolean;
  /**
   * Keep cookies and storage in this profile: a name, or a folder's path (default: a temporary
   * profile).
   */
  profile?: string | null;
  /** The Chrome program (default: `TABHAND_CHROME`, else the one that is installed). */
  chrome?: string | null;
  /** More arguments for Chrome. */
  chromeArgs?: string[];
  /** Default arguments to leave out, such as `--mute-audio`. */
  ignoreDefaultChromeArgs?: string[];
  /** Leave out all the default arguments, but for those that Chrome can't be driven without. */
  noDefaultChromeArgs?: boolean;
  /** The folder for downloads (default: `downloads` in tabhand's home). */
  downloads?: string | null;
  /** Let pages reach only these hosts. `*.example.com` is a domain and all under it. */
  allowHosts?: string[];
  /** Put nothing in the pages' own world. Timers and messages to workers are then not followed. */
  noPageHooks?: boolean;
  /**
   * Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
   * which may have a user and a password.
   */
  proxy?: string | null;
  /** Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`. */
  httpAuth?: string[];
  /** Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`. */
  headers?: string[];
  /** Open sites whose certificates are not valid. */
  ignoreCertErrors?: boolean;
  /** Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin. */
  permissions?: string[];
  /** Files of JavaScript to run in every document, before its own scripts. */
  initScripts?: string[];
  /** Serve every request from this HAR file, and refuse those that it lacks. */
  replayHar?: string | null;
  /**
   * A JSON file of secrets, `{"NAME": {"value": "…", "hosts": ["example.com"]}}`. `{{NAME}}` in
   * what is filled or typed then stands for the value, on those hosts only.
   */
  secrets?: string | null;
  /** Refuse these commands. A first word, such as `cookies`, stands for all that begin with it. */
  deny?: string[];
  /** Refuse every request but GET, HEAD and OPTIONS. */
  readOnly?: boolean;
  /** The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`). */
  home?: string | null;
}

/** What the CLI reads in a valid argv, defaults aside. */
export interface Linted {
  /** The command's id. It is empty if the argv only asks for help on the whole CLI or a topic. */
  command: string;
  /** Its arguments by name. */
  args: { [key: string]: unknown };
  /** Its flags by name. */
  flags: { [key: string]: unknown };
  /** Positionals after the declared ones. */
  rest: string[];
  /** What is accepted but probably not meant. */
  warnings: string[];
}

/** The entries of a directory. */
export interface Listing {
  /** The directory. */
  path: string;
  /** The entries that plain output shows, in document order. */
  entries: PathEntry[];
  /** How many there are in all, whatever was skipped or left out. */
  count: number;
  /** Whether the budget or the limit left some out. */
  truncated: boolean;
  /** The command that gives the rest. */
  next?: string | null;
  /** What the caller should know first, such as that the working directory has gone. */
  notice?: string | null;
}

/** Console output. */
export interface Messages {
  /** The messages, oldest first. */
  messages: ConsoleMessage[];
  /** How many earlier ones were left out. */
  omitted: number;
}

/** When something was seen, relative to its step's action. */
export type Moment = "after" | "before";

/** The page after a navigation. */
export interface Navigated {
  /** Its address. */
  url: string;
  /** Its title. */
  title: string;
  /** How the browser was obtained. */
  mode: string;
  /** The session's name. */
  session: string;
  /** Every tab. */
  pages: TabInfo[];
  /** The current tab's target id. */
  selectedTargetId: string;
  /** The HTTP status of its document. */
  status?: number | null;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** The kind of an observation. */
export type ObservationSource = "page" | "url" | "output" | "error" | "ocr";

/** Where a browser came from. */
export interface Origin {
  /** How the browser was obtained. */
  kind: string;
}

/** What a run's observations say of its task. */
export type Outcome = "unresolved" | "supported" | "contradicted";

/** Something that happened outside the page's content. */
export type PageEvent = PageEventDialog | PageEventTab | PageEventDownload | PageEventNavigation | PageEventRequest | PageEventError | PageEventTransient | PageEventAppearance;

/** An element's look changed, which was all that the action did. */
export interface PageEventAppearance {
  type: "appearance";
  /** The element, as its line in a snapshot. */
  element: string;
  /** What changed about it. */
  what: "class" | "style" | "size" | "drawing";
}

/** A dialog is open and waits for an answer. */
export interface PageEventDialog {
  type: "dialog";
  /** `alert`, `confirm`, `prompt` or `beforeunload`. */
  kind: string;
  /** Its text. */
  message: string;
  /** The answer that a prompt offers. */
  defaultValue?: string | null;
}

/** A download started, finished or failed. */
export interface PageEventDownload {
  type: "download";
  /** Which of those. */
  state: "started" | "completed" | "failed";
  /** Its address. */
  url: string;
  /** The file's name. */
  name: string;
  /** Where the finished file is. */
  path?: string | null;
  /** The finished file's size in bytes. */
  size?: number | null;
}

/** The action made the page throw an error that nothing caught. */
export interface PageEventError {
  type: "error";
  /** The error, without its stack. */
  message: string;
}

/** The tab's address changed. */
export interface PageEventNavigation {
  type: "navigation";
  /** The new address. */
  url: string;
  /** Whether the document stayed. */
  sameDocument: boolean;
  /** The HTTP status of a new document. */
  status?: number | null;
}

/** A request of the action's failed, or one that writes was all that the action did. */
export interface PageEventRequest {
  type: "request";
  /** Its HTTP method. */
  method: string;
  /** Its address. */
  url: string;
  /** Its HTTP status, if it got one. */
  status?: number | null;
  /** Why it got no answer, or only part of one. */
  error?: string | null;
}

/** A tab opened or closed. */
export interface PageEventTab {
  type: "tab";
  /** Which of the two. */
  action: "opened" | "closed";
  /** Its place in the list. */
  index: number;
  /** Its id. */
  targetId: string;
  /** Its address. */
  url: string;
}

/** A message appeared and went again between two results. */
export interface PageEventTransient {
  type: "transient";
  /** Its text. */
  text: string;
}

/** One link. */
export interface PageLink {
  /** Its accessible name. */
  label: string;
  /** Its absolute address; empty if only a script follows it. */
  url: string;
  /** Its path. */
  path: string;
  /** Its ref. */
  ref: string;
}

/** The links under a directory. */
export interface PageLinks {
  /** The directory. */
  path: string;
  /** The links, in document order. */
  links: PageLink[];
  /** How many there are in all, whatever was skipped or left out. */
  count: number;
  /** Whether the budget or the limit left some out. */
  truncated: boolean;
  /** The command that gives the rest. */
  next?: string | null;
  /** What the caller should know first, such as that the working directory has gone. */
  notice?: string | null;
}

/** The result of `page info`. */
export interface PageSummary {
  /** The page's address. */
  url: string;
  /** The page's title. */
  title: string;
  /** The working directory. */
  working_dir: string;
  /** That the working directory had to move, because its element has gone. */
  notice?: string | null;
}

/** What a run needs to pass. */
export type PassMode = "outcome" | "process" | "both";

/** One entry of a directory. */
export interface PathEntry {
  /** The last segment of its path. */
  name: string;
  /** Its role, or `landmark`. */
  role: string;
  /** Its path, which any command takes as a target. */
  path: string;
  /** Its accessible name. For text, and for a box that holds only text, the text. */
  label: string;
  /** Its ref, if it can be acted on. */
  ref?: string | null;
  /** A field's value. A password's is masked. */
  value?: string | null;
  /** For a control with no label, the best clue to what it is. */
  hint?: string | null;
  /** A heading's level. */
  level?: number | null;
  /** Words such as `checked`, `disabled` and `invalid`. */
  states?: string[];
  /** How many entries it holds. */
  children: number;
}

/** What a search found. */
export interface PathMatches {
  /** The directory that was searched. */
  path: string;
  /** The matches that plain output shows, in document order. */
  matches: PathEntry[];
  /** How many there are in all, whatever was skipped or left out. */
  count: number;
  /** Whether the budget or the limit left some out. */
  truncated: boolean;
  /** The command that gives the rest. */
  next?: string | null;
  /** What the caller should know first, such as that the working directory has gone. */
  notice?: string | null;
}

/** Something that was still at work when a result was made. */
export interface PendingWork {
  /** Its kind. */
  type: "navigation" | "load" | "request" | "reply" | "timer" | "busy" | "animation" | "changes" | "download" | "tab";
  /** What it is, as plain output says it. */
  description: string;
}

/** A screenshot. */
export interface Picture {
  /** `image/png` or `image/jpeg`. */
  mimeType: string;
  /** The file that was written, as it was named. */
  saved?: string | null;
  /** The picture, when no file was written. */
  base64?: string | null;
  /** With `annotate`, the refs that were drawn. */
  annotations?: Annotation[] | null;
  /** With `fullPage`, what the page has and the picture lacks. */
  missing?: string[] | null;
}

/** The result of `press`. */
export interface Pressed {
  /** The key, as it was named. */
  pressed: string;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** The result of `pdf`. */
export interface Printed {
  /** The file's absolute path. */
  saved: string;
  /** Its size in bytes. */
  bytes: number;
}

/** The state of a recording. */
export interface Recorded {
  /** Whether it is still going on. */
  recording: boolean;
  /** The absolute path of the run's folder. */
  path: string;
  /** How many commands it holds. */
  steps: number;
}

/** One network request. */
export interface Request {
  /** Its number in the log, for `network show`. */
  id?: number | null;
  /** Its HTTP method. */
  method: string;
  /** Its address. */
  url: string;
  /** What it was for, such as `Document` or `Fetch`. */
  resourceType: string;
  /** Its HTTP status, once known. */
  status?: number | null;
  /** Why it failed. */
  error?: string | null;
}

/** A request that must have been sent, or must not. */
export interface RequestCheck {
  /** Its HTTP method. */
  method?: string | null;
  /** Its address, in which `*` matches anything. */
  url?: string | null;
  /** Its body contains this. */
  bodyContains?: string | null;
  /** Its HTTP status. */
  status?: number | null;
  /** Whether there must be no such request. */
  absent?: boolean | null;
}

/** One request, in full. */
export interface RequestDetails {
  /** The request, as `network` lists it. */
  request: Request;
  /** Its headers, but for the cookies and credentials that the browser adds. */
  requestHeaders: Header[];
  /** The response's headers. */
  responseHeaders: Header[];
  /** Whether a body was cut to the budget. */
  truncated: boolean;
  /** The request's body. */
  requestBody?: string | null;
  /** The response's body, if it is text. */
  responseBody?: string | null;
  /** The response's body in base64, if it is not text and `full` was given. */
  base64?: string | null;
  /** Why a body is not given. */
  missing?: string | null;
}

/** Network activity. */
export interface Requests {
  /** The requests, oldest first. */
  requests: Request[];
  /** How many earlier ones were left out. */
  omitted: number;
  /** Whether requests are being listed. */
  enabled: boolean;
  /** Whether the list was emptied. */
  cleared: boolean;
}

/** The result of `rerun`. */
export interface Reran {
  /** Whether every step found its element and had its effect, and no check failed. */
  passed: boolean;
  /** What plain output prints. */
  text: string;
  /** The steps that did. */
  steps: RerunStep[];
  /** How many of the run's steps only read, or sent no input. */
  skipped: number;
  /** The task's checks, but for those of the answer. None are run after a step differs. */
  checks: CheckResult[];
  /** The first step that differs. */
  failure?: RerunFailure | null;
  /** The absolute path of the new recording. */
  recorded?: string | null;
}

/** A step that differs from its recording. */
export interface RerunFailure {
  /** Its place in the run, from 1. */
  step: number;
  /** What it was to do, in words. */
  action: string;
  /** Whether its input was sent. */
  acted: boolean;
  /** What differs. */
  differences: string[];
  /** Its result in the recording. */
  expected: string;
  /** Its result now. */
  actual: string;
  /** The page's snapshot now. */
  page: string;
}

/** A step that had its recorded effect. */
export interface RerunStep {
  /** Its place in the run, from 1. Opening the page that the run began on is 0. */
  step: number;
  /** What it did, in words. */
  action: string;
  /** How its element was found, if only by a fallback. */
  fallback?: string | null;
}

/** The result of `viewport`. */
export interface Resized {
  /** The new size. */
  viewport: Size;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** One route. */
export interface RouteInfo {
  /** Its pattern. */
  pattern: string;
  /** Whether it fails its requests. */
  abort: boolean;
  /** How many milliseconds it waits. */
  delay: number;
  /** How many requests it has matched. */
  hits: number;
  /** The status that it answers with. */
  status?: number | null;
}

/** The routes that there are now. */
export interface Routes {
  /** Oldest first. */
  routes: RouteInfo[];
}

/** The criteria of a task. */
export interface Rubric {
  /** The criteria. */
  items: Criterion[];
}

/** The result of `network har`. */
export interface SavedHar {
  /** The file's absolute path. */
  saved: string;
  /** How many requests it has. */
  entries: number;
  /** What it lacks. The file's `comment` says the same. */
  notes: string[];
}

/** The result of a scroll. */
export interface Scrolled {
  /** Whether anything moved. */
  scrolled: boolean;
  /** Pixels moved to the right. */
  deltaX: number;
  /** Pixels moved down. */
  deltaY: number;
  /** Whether it can go no further that way. */
  atEnd: boolean;
  /** The XPath of the element under the pointer. */
  xpath?: string | null;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** The result of `select`. */
export interface Selected {
  /** The values of the chosen options. */
  selected: string[];
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/**
 * Where a session's browsers come from, and how they are set up. By default each is a headless
 * Chrome on this machine with a temporary profile.
 *
 * It has no `Debug`, because a CDP address may hold a key.
 */
export interface SessionOptions {
  /** The session's name (default `default`). */
  name?: string | null;
  /** Start Chrome on this machine (the default). */
  local?: boolean;
  /** Rent a browser from Browserbase, with the key in `BROWSERBASE_API_KEY`. */
  remote?: boolean;
  /** Attach to the browser at a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL. */
  cdp?: string | null;
  /** Headers for the connection to that address, such as its key. Each is `NAME:VALUE`. */
  cdpHeaders?: string[];
  /** Attach to your own running browser, if it has debugging on. */
  autoConnect?: boolean;
  /** The tab to start on (default: the first). */
  targetId?: string | null;
  /** Let pages reach only these hosts. `*.example.com` is a domain and all under it. */
  allowHosts?: string[];
  /** Put nothing in the pages' own world. Timers and messages to workers are then not followed. */
  noPageHooks?: boolean;
  /** Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`. */
  httpAuth?: string[];
  /** Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`. */
  headers?: string[];
  /** Open sites whose certificates are not valid. */
  ignoreCertErrors?: boolean;
  /** Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin. */
  permissions?: string[];
  /** Files of JavaScript to run in every document, before its own scripts. */
  initScripts?: string[];
  /** Serve every request from this HAR file, and refuse those that it lacks. */
  replayHar?: string | null;
  /**
   * A JSON file of secrets, `{"NAME": {"value": "…", "hosts": ["example.com"]}}`. `{{NAME}}` in
   * what is filled or typed then stands for the value, on those hosts only.
   */
  secrets?: string | null;
  /** Refuse these commands. A first word, such as `cookies`, stands for all that begin with it. */
  deny?: string[];
  /** Refuse every request but GET, HEAD and OPTIONS. */
  readOnly?: boolean;
  /**
   * Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
   * which may have a user and a password.
   */
  proxy?: string | null;
  /** Show a window. It opens in the background and takes no focus. */
  headed?: boolean | null;
  /** Keep cookies and storage in this profile: a name, or a folder's path. */
  profile?: string | null;
  /** The Chrome program (default: `TABHAND_CHROME`, else the one that is installed). */
  chrome?: string | null;
  /** More arguments for Chrome. */
  chromeArgs?: string[];
  /** Default arguments to leave out, such as `--mute-audio`. */
  ignoreDefaultChromeArgs?: string[];
  /** Leave out all the default arguments, but for those that Chrome can't be driven without. */
  noDefaultChromeArgs?: boolean;
  /** The folder for downloads (default: `downloads` in tabhand's home). */
  downloads?: string | null;
  /** Send a remote browser's traffic through Browserbase's proxies. */
  proxies?: boolean;
  /** Ask Browserbase for a verified browser. */
  verified?: boolean;
  /** More fields of Browserbase's request to create a session, such as `region` or `keepAlive`. */
  browserbase?: { [key: string]: unknown };
  /** The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`). */
  home?: string | null;
}

/** The state of a session. */
export interface SessionStatus {
  /** Whether it has a live browser. */
  browserConnected: boolean;
  /** Whether it has a browser, live or lost. */
  initialized: boolean;
  /** Its name. */
  session: string;
  /** The process that holds it: on the command line, the daemon. */
  pid?: number | null;
  /** How the browser was obtained: `managed-local`, `cdp`, `remote`, or a host's own word. */
  mode?: string;
  /** The same, as an object. */
  target?: Origin;
  /** The process of a launched browser. */
  browserPid?: number | null;
  /** The provider's id for a remote browser. */
  browserId?: string | null;
  /** The current tab's address. */
  url?: string;
  /** The current tab's title. */
  title?: string;
  /** The current tab's target id. */
  selectedTargetId?: string;
  /** Every tab. */
  pages?: TabInfo[];
  /**
   * The ids of browsers whose release failed or is in doubt. They are never used again, and
   * `stop` tries again to release them.
   */
  suspect?: string[];
  /**
   * The ids of remote browsers that are running with no connection from here. The next remote
   * command connects to one, and `stop` releases them.
   */
  detached?: string[];
  /**
   * The tags of requests for a browser that got no clear answer. Any browser that turns up with
   * one is released.
   */
  unconfirmed?: string[];
  /** Why the record of remote browsers can't be read. */
  warning?: string | null;
}

/** The result of `session status`. */
export interface ShellState {
  /** The current tab's address; empty if there is none. */
  current_url: string;
  /** The working directory. */
  working_dir: string;
  /** How many pages come before this one, not counting the blank one that a tab starts on. */
  history_length: number;
  /** How many pages come after it. */
  forward_stack_length: number;
  /** Whether the session has a live browser. */
  daemon_mode: boolean;
  /** That the working directory had to move, because its element has gone. */
  notice?: string | null;
}

/** A size in CSS pixels. */
export interface Size {
  /** Width. */
  width: number;
  /** Height. */
  height: number;
}

/** A page, or part of one, as a tree. */
export interface Snapshot {
  /** The format's version. */
  version: number;
  /** The page's address. */
  url: string;
  /** The page's title. */
  title: string;
  /** What plain output prints. */
  text: string;
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The nodes that `text` shows, in document order. */
  nodes: SnapshotNode[];
}

/** One line of a snapshot. */
export interface SnapshotNode {
  /** Its ARIA role, or `text` for a run of text. */
  role: string;
  /** Its accessible name. For text, and for a box that holds only text, the text. */
  name: string;
  /** Its path, which any command takes as a target. */
  path: string;
  /** How many levels it is indented. */
  depth: number;
  /** Its ref, such as `@e2`, if it can be acted on. */
  ref?: string | null;
  /** A field's value. A password's is masked. */
  value?: string | null;
  /** For a control with no name, the best clue to what it is: a file name, a class, an id. */
  hint?: string | null;
  /** A heading's level. */
  level?: number | null;
  /** Words such as `checked`, `disabled` and `invalid`. */
  states?: string[];
}

/** A measure over trials. */
export interface Spread {
  /** Its mean. */
  mean: number;
  /** Its median. */
  median: number;
  /** Its largest value. */
  max: number;
}

/** Fingerprints that tell whether two verdicts can be compared. */
export interface Stamps {
  /** tabhand's version, and a hash of its prompt and schema. */
  build: string;
  /** A hash of the judge's name and of every option that can change a verdict. */
  configuration: string;
  /** A hash of the task, with its checks and rubric. */
  rubric: string;
  /** A hash of the run's steps, answer and ending. */
  run: string;
}

/** What `state save` or `state load` carried. */
export interface StateSummary {
  /** The file, as it was named. */
  path: string;
  /** How many cookies. */
  cookies: number;
  /** How many origins' storage. */
  origins: number;
  /** The cookies that the browser didn't keep, which `cookies` doesn't count. */
  dropped?: DroppedCookie[] | null;
  /** What no script can take out of IndexedDB, and so was not saved. */
  skipped?: string[] | null;
}

/** The result of `stop`. */
export interface Stopped {
  /** Whether there was anything to stop. */
  stopped: boolean;
  /** The session's name. */
  session: string;
}

/** A storage after a change. */
export interface StorageChanged {
  /** Whose it is. */
  origin: string;
  /** How many items it has now. */
  count: number;
}

/** One item of a storage. */
export interface StorageItem {
  /** Its key. */
  key: string;
  /** Its value. */
  value: string;
}

/** What a storage holds. */
export interface StorageItems {
  /** Whose it is. */
  origin: string;
  /** The items, by key. */
  items: StorageItem[];
}

/** Two results of a suite, paired by task. */
export interface SuiteComparison {
  /** The version of this shape. */
  version: number;
  /** How many tasks have a decided trial in both. */
  tasks: number;
  /** The ids of the other tasks. They enter nothing below. */
  unpaired: string[];
  /** The first result's pass rate on the paired tasks. */
  before: number | null;
  /** The second result's. */
  after: number | null;
  /** The tasks that pass more often. */
  fixed: TaskChange[];
  /** The tasks that pass less often. */
  broken: TaskChange[];
  /** The ids of paired tasks whose wording or checks differ between the two. */
  edited: string[];
  /**
   * The chance of a difference this large if the two were alike: an exact, two-sided test that
   * flips the sign of each task's difference.
   */
  pValue: number;
  /** Whether that chance is under 0.05. */
  significant: boolean;
}

/** The user's code for a suite, as a package passes it on. */
export interface SuiteHooks {
  /** The agent, for trials that are played here. */
  agent?: HostAgent | null;
  /** In its place, what plays a trial elsewhere and brings its run to the assignment's folder. */
  play?: ((value: Assignment) => Effort | Promise<Effort>);
  /** The judge. */
  judge?: string | ((value: JudgeRequest) => unknown) | null;
  /** Hears of each trial as it ends. */
  onTrial?: ((value: TrialVerdict) => unknown);
}

/** How to run a suite. */
export interface SuiteOptions {
  /**
   * The folder for the results. One that holds some is resumed (default: a new one in
   * `results`).
   */
  out?: string | null;
  /** How many times each task is tried (default 1). */
  trials?: number | null;
  /** How many trials run at once (default 4). */
  concurrency?: number | null;
  /** Also write the results to this file, as JUnit XML. */
  junit?: string | null;
  /** How many seconds the agent gets for a trial, and the set-up too (default 600). */
  taskTimeout?: number | null;
  /** How many commands the agent may run in a trial (default: any number). */
  maxSteps?: number | null;
  /** A saved login that each trial starts with. */
  state?: string | null;
  /** Keep a picture of the page after each action. */
  screenshots?: boolean | null;
  /** The session's name (default `default`). */
  name?: string | null;
  /** Start Chrome on this machine (the default). */
  local?: boolean;
  /** Rent a browser from Browserbase, with the key in `BROWSERBASE_API_KEY`. */
  remote?: boolean;
  /** Attach to the browser at a port, `host:port`, or an `http`, `https`, `ws` or `wss` URL. */
  cdp?: string | null;
  /** Headers for the connection to that address, such as its key. Each is `NAME:VALUE`. */
  cdpHeaders?: string[];
  /** Attach to your own running browser, if it has debugging on. */
  autoConnect?: boolean;
  /** The tab to start on (default: the first). */
  targetId?: string | null;
  /** Let pages reach only these hosts. `*.example.com` is a domain and all under it. */
  allowHosts?: string[];
  /** Put nothing in the pages' own world. Timers and messages to workers are then not followed. */
  noPageHooks?: boolean;
  /** Answer an origin's HTTP authentication. Each is `ORIGIN=USER:PASSWORD`. */
  httpAuth?: string[];
  /** Add a header to an origin's requests. Each is `ORIGIN=NAME:VALUE`. */
  headers?: string[];
  /** Open sites whose certificates are not valid. */
  ignoreCertErrors?: boolean;
  /** Grant these permissions, such as `notifications`. `ORIGIN=NAME` grants one to one origin. */
  permissions?: string[];
  /** Files of JavaScript to run in every document, before its own scripts. */
  initScripts?: string[];
  /** Serve every request from this HAR file, and refuse those that it lacks. */
  replayHar?: string | null;
  /**
   * A JSON file of secrets, `{"NAME": {"value": "…", "hosts": ["example.com"]}}`. `{{NAME}}` in
   * what is filled or typed then stands for the value, on those hosts only.
   */
  secrets?: string | null;
  /** Refuse these commands. A first word, such as `cookies`, stands for all that begin with it. */
  deny?: string[];
  /** Refuse every request but GET, HEAD and OPTIONS. */
  readOnly?: boolean;
  /**
   * Send all traffic through this proxy: `host:port`, or an `http`, `https` or `socks5` URL,
   * which may have a user and a password.
   */
  proxy?: string | null;
  /** Show a window. It opens in the background and takes no focus. */
  headed?: boolean | null;
  /** Keep cookies and storage in this profile: a name, or a folder's path. */
  profile?: string | null;
  /** The Chrome program (default: `TABHAND_CHROME`, else the one that is installed). */
  chrome?: string | null;
  /** More arguments for Chrome. */
  chromeArgs?: string[];
  /** Default arguments to leave out, such as `--mute-audio`. */
  ignoreDefaultChromeArgs?: string[];
  /** Leave out all the default arguments, but for those that Chrome can't be driven without. */
  noDefaultChromeArgs?: boolean;
  /** The folder for downloads (default: `downloads` in tabhand's home). */
  downloads?: string | null;
  /** Send a remote browser's traffic through Browserbase's proxies. */
  proxies?: boolean;
  /** Ask Browserbase for a verified browser. */
  verified?: boolean;
  /** More fields of Browserbase's request to create a session, such as `region` or `keepAlive`. */
  browserbase?: { [key: string]: unknown };
  /** The folder for tabhand's state (default: `TABHAND_HOME`, else `~/.tabhand`). */
  home?: string | null;
  /** The address of a server that speaks the provider's protocol. */
  baseUrl?: string | null;
  /** How many characters of evidence the judge sees (default 80000). */
  budget?: number | null;
  /** How screenshots are chosen (default recency). */
  images?: ImageChoice | null;
  /** How many screenshots the judge sees (default 4; 0 for a model that can't see). */
  maxImages?: number | null;
  /** How many tokens the judge may think for. */
  thinkingBudget?: number | null;
  /** How many tokens the judge may write, besides its thinking budget (default 8192). */
  maxTokens?: number | null;
  /** How many milliseconds one attempt may take (default 60000). */
  timeout?: number | null;
  /** What a run needs to pass (default outcome). */
  passMode?: PassMode | null;
  /** Read the text in screenshots, as evidence. */
  ocr?: boolean;
  /** Split the task into requirements, and judge each on its own. */
  checklist?: boolean;
  /** Pass an unresolved run if no check failed and its process score is at least 0.8. */
  relaxed?: boolean;
  /** The judge's key (default: from the environment). */
  apiKey?: string | null;
}

/** What a suite came to. */
export interface SuiteResult {
  /** The folder that holds the runs, the verdicts, the summary and the report. */
  out: string;
  /** The totals. */
  summary: SuiteSummary;
  /** Each trial, by task and then by number. */
  verdicts: TrialVerdict[];
}

/** The totals of a suite. Its pass rate is the mean of the tasks' own rates. */
export interface SuiteSummary {
  /** The version of this shape. */
  version: number;
  /** How many verdicts there are. */
  runs: number;
  /** How many passed. */
  passed: number;
  /** How many failed. */
  failed: number;
  /** How many the `rules` judge couldn't decide, or whose site was down. */
  undecided: number;
  /** How many couldn't be read, or lost their judge. */
  ungraded: number;
  /** Passed over passed and failed; null if there are none. */
  passRate: number | null;
  /** Passed over all verdicts, as if every undecided or ungraded run had failed. */
  passRateOverAll: number | null;
  /** The mean of the process scores; null if there are none. */
  meanProcessScore: number | null;
  /** Calls to the judge. */
  judgeCalls: number;
  /** Tokens sent to it. */
  inputTokens: number;
  /** Tokens received from it. */
  outputTokens: number;
  /** How the verdicts agree with the labels, if there are labels. */
  labels?: LabelAgreement | null;
  /** How many tasks there are. */
  tasks: number;
  /** Where the pass rate on such tasks lies, with 95% confidence; null if none was decided. */
  interval: Interval | null;
  /** The chances of passing in k trials, for each k from 1. */
  byAttempts: Attempts[];
  /** The steps of a trial; null if no agent got to end. */
  steps: Spread | null;
  /** The time of a trial, in milliseconds. */
  durationMs: Spread | null;
  /** The characters that the agent read in a trial. */
  charactersRead: Spread | null;
  /** How many trials had each ending. */
  endings: { [key: string]: number };
  /** The ids of the tasks that both passed and failed. */
  flaky: string[];
  /** Each task's trials, in the order of the task file. */
  byTask: TaskTally[];
}

/** The result of `tab close`. */
export interface TabClosed {
  /** Always true. */
  closed: boolean;
  /** The place that the tab had. */
  index: number;
  /** The tab's id. */
  targetId: string;
  /** The id of the tab that is current now. */
  selectedTargetId: string;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** One tab. */
export interface TabInfo {
  /** Its place in the list, from 0. */
  index: number;
  /** Its id, which lasts as long as the tab. */
  targetId: string;
  /** Its title. */
  title: string;
  /** Its address. */
  url: string;
  /** Whether it is the current tab. */
  active: boolean;
}

/** The result of `tab new`. */
export interface TabOpened {
  /** Its place in the list, from 0. */
  index: number;
  /** Its id, which lasts as long as the tab. */
  targetId: string;
  /** Its title. */
  title: string;
  /** Its address. */
  url: string;
  /** Whether it is the current tab. */
  active: boolean;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** The result of `tab switch`. */
export interface TabSwitched {
  /** Always true. */
  switched: boolean;
  /** Its place in the list, from 0. */
  index: number;
  /** Its id, which lasts as long as the tab. */
  targetId: string;
  /** Its title. */
  title: string;
  /** Its address. */
  url: string;
  /** Whether it is the current tab. */
  active: boolean;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** A table's text. */
export interface TableText {
  /** The table. */
  path: string;
  /** Its column headers; empty if it has none. */
  headers: string[];
  /** Its other rows, all of one length. */
  rows: string[][];
  /** How many there are in all, whatever was skipped or left out. */
  count: number;
  /** Whether the budget or the limit left some out. */
  truncated: boolean;
  /** The command that gives the rest. */
  next?: string | null;
  /** What the caller should know first, such as that the working directory has gone. */
  notice?: string | null;
}

/** The browser's tabs. */
export interface Tabs {
  /** Every tab, oldest first. */
  tabs: TabInfo[];
}

/** The result of `tap`. */
export interface Tapped {
  /** Always true. */
  tapped: boolean;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** A task: Stagehand's TaskSpec, plus checks that need no model. */
export interface Task {
  /** What the agent was asked to do. */
  instruction: string;
  /** The id that matches it to a run. */
  id?: string | null;
  /** The page that the agent started on. */
  initUrl?: string | null;
  /** The right answer. */
  expectedAnswer?: string | null;
  /** What must hold at the end. */
  checks?: TaskCheck[] | null;
  /** The criteria to score. */
  precomputedRubric?: Rubric | null;
}

/** A task whose pass rate differs. */
export interface TaskChange {
  /** Its trials in the first result. */
  before: TaskTally;
  /** Its trials in the second. */
  after: TaskTally;
}

/** One thing that must hold when a run ends. It has one key, or `field` and `equals`. */
export interface TaskCheck {
  /** The final address contains this. */
  urlContains?: string | null;
  /** The final page shows this. */
  textPresent?: string | null;
  /** The final page doesn't show this. */
  textAbsent?: string | null;
  /** The name of a field on the final page. */
  field?: string | null;
  /** The value of that field. */
  equals?: string | null;
  /**
   * Whether that value was given as a number with a fraction, which `18.50` and `18.5` both
   * spell.
   */
  numeric?: boolean | null;
  /** This expression is true in the final page. */
  script?: string | null;
  /** A page sent such a request. */
  request?: RequestCheck | null;
  /** The agent's answer is this. */
  answer?: AnswerCheck | null;
}

/** One task's decided trials. */
export interface TaskTally {
  /** The task's id. */
  taskId: string;
  /** How many passed. */
  passed: number;
  /** How many passed or failed. */
  decided: number;
}

/** Whether a task can fairly be graded. */
export interface TaskValidity {
  /** Whether it has several fair readings. */
  isAmbiguous: boolean;
  /** Whether it is impossible or improper. */
  isInvalid: boolean;
  /** Why it is ambiguous. */
  ambiguityReason?: string | null;
  /** Why it is invalid. */
  invalidReason?: string | null;
  /** Stagehand's codes for the ambiguity. */
  ambiguityCodes?: string[] | null;
  /** Stagehand's codes for the invalidity. */
  invalidTaskCodes?: string[] | null;
}

/** A tool, as a model is told of it. */
export interface ToolDescription {
  /** Its name. */
  name: string;
  /** What it does, and its commands. */
  description: string;
  /** The JSON Schema of its arguments. */
  inputSchema: { [key: string]: unknown };
  /** Whether it changes nothing. */
  readOnly: boolean;
}

/** A picture for a model. */
export interface ToolImage {
  /** Its bytes, in base64. */
  data: string;
  /** Such as `image/png`. */
  mimeType: string;
}

/** What a call of a tool gives its model. */
export interface ToolOutput {
  /** The result, or the failure with its hint. It is empty only beside a picture. */
  text: string;
  /** The pictures that were taken. */
  images: ToolImage[];
  /** Whether the call failed. */
  isError: boolean;
  /** For programs: an action's `via` and `settled`, or a failure's `code`. */
  facts: { [key: string]: unknown };
}

/** What holds for every trial. */
export interface TrialRules {
  /** How many seconds the agent gets for a trial, and the set-up too (default 600). */
  taskTimeout?: number | null;
  /** How many commands the agent may run in a trial (default: any number). */
  maxSteps?: number | null;
  /** A saved login that each trial starts with. */
  state?: string | null;
  /** Keep a picture of the page after each action. */
  screenshots?: boolean | null;
}

/** Fingerprints that tell whether a stored trial still counts. */
export interface TrialStamps {
  /** Of the agent's command and its limits. */
  agent: string;
  /** Of what the agent was given: the instruction and the first page's address. */
  brief: string;
  /** Of the whole task, with its checks. */
  task: string;
}

/** The verdict on one trial of a task. */
export interface TrialVerdict {
  /** The version of this shape. */
  version: number;
  /** The run's id. */
  id: string;
  /** Whether it could be graded. */
  status: VerdictStatus;
  /** What the observations say; null when ungraded. */
  outcome: Outcome | null;
  /**
   * Whether the run passes under the pass mode. Null when ungraded, when the `rules` judge
   * can't tell, and when the site was down.
   */
  outcomeSuccess: boolean | null;
  /** Earned over possible points; null when ungraded, or when no criterion was scored. */
  processScore: number | null;
  /** Why, in a few sentences. */
  explanation: string;
  /** The points for each criterion. */
  perCriterion: CriterionScore[];
  /** The criteria that the evidence couldn't settle. */
  evidenceInsufficient: string[];
  /** What else is worth knowing. */
  findings: VerdictFinding[];
  /** The task's own checks, then the judge's. */
  checks: CheckResult[];
  /** The exact values in the answer, and where each was seen. */
  anchors: Anchor[];
  /** What the judge quoted, and whether the observations hold it. */
  citations: Citation[];
  /** The shape of the answer. */
  answerStructure: AnswerStructure;
  /** How the judge fared. */
  health: JudgeHealth;
  /** How the run went. */
  execution: Execution;
  /** Whose failure it was; null if nothing is known to have failed. */
  failureClass: FailureClass | null;
  /** What grading cost. */
  usage: JudgeUsage;
  /** What produced this verdict. */
  stamps: Stamps;
  /** Where the run first went wrong. */
  firstPointOfFailure?: FailurePoint | null;
  /** Whether the task itself is sound. */
  taskValidity?: TaskValidity | null;
  /** The judge's reply as it came. Grading with it again gives the same verdict. */
  judgeReply?: string | null;
  /** Why the run couldn't be read, or graded as asked. */
  error?: Failure | null;
  /** The debug object of a result that Stagehand wrote. */
  rawSteps?: unknown;
  /** The task's id. */
  taskId: string;
  /** Which of the task's trials it is, from 1. */
  trial: number;
  /** How often it was begun. A failure of the browser or the set-up gets a second try. */
  attempts: number;
  /** What the agent did; null if it never got to end. */
  effort: Effort | null;
  /** What it was a trial of. */
  trialStamps: TrialStamps;
}

/** The result of `type`. */
export interface Typed {
  /** Always true. */
  typed: boolean;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** The result of `upload`. */
export interface Uploaded {
  /** Always true. */
  uploaded: boolean;
  /** The files, as they were named. */
  files: string[];
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** Whether a run's observations support that its task was done. */
export interface Verdict {
  /** The version of this shape. */
  version: number;
  /** The run's id. */
  id: string;
  /** Whether it could be graded. */
  status: VerdictStatus;
  /** What the observations say; null when ungraded. */
  outcome: Outcome | null;
  /**
   * Whether the run passes under the pass mode. Null when ungraded, when the `rules` judge
   * can't tell, and when the site was down.
   */
  outcomeSuccess: boolean | null;
  /** Earned over possible points; null when ungraded, or when no criterion was scored. */
  processScore: number | null;
  /** Why, in a few sentences. */
  explanation: string;
  /** The points for each criterion. */
  perCriterion: CriterionScore[];
  /** The criteria that the evidence couldn't settle. */
  evidenceInsufficient: string[];
  /** What else is worth knowing. */
  findings: VerdictFinding[];
  /** The task's own checks, then the judge's. */
  checks: CheckResult[];
  /** The exact values in the answer, and where each was seen. */
  anchors: Anchor[];
  /** What the judge quoted, and whether the observations hold it. */
  citations: Citation[];
  /** The shape of the answer. */
  answerStructure: AnswerStructure;
  /** How the judge fared. */
  health: JudgeHealth;
  /** How the run went. */
  execution: Execution;
  /** Whose failure it was; null if nothing is known to have failed. */
  failureClass: FailureClass | null;
  /** What grading cost. */
  usage: JudgeUsage;
  /** What produced this verdict. */
  stamps: Stamps;
  /** Where the run first went wrong. */
  firstPointOfFailure?: FailurePoint | null;
  /** Whether the task itself is sound. */
  taskValidity?: TaskValidity | null;
  /** The judge's reply as it came. Grading with it again gives the same verdict. */
  judgeReply?: string | null;
  /** Why the run couldn't be read, or graded as asked. */
  error?: Failure | null;
  /** The debug object of a result that Stagehand wrote. */
  rawSteps?: unknown;
}

/**
 * Two sets of verdicts, paired by id. A verdict is good if it passes or, where there are
 * labels, if it agrees with its label.
 */
export interface VerdictComparison {
  /** The version of this shape. */
  version: number;
  /** What makes a verdict good: `passing` or `agreeing`. */
  measure: string;
  /** How many runs are decided in both sets, and labelled if there are labels. */
  pairs: number;
  /** How many other ids there are. They enter no count below. */
  excluded: number;
  /** Good in both sets. */
  both: number;
  /** Good in neither. */
  neither: number;
  /** Good only in the first set. */
  onlyBefore: number;
  /** Good only in the second. */
  onlyAfter: number;
  /** The two-sided p-value of McNemar's exact test on those last two counts. */
  pValue: number;
  /** The ids of the runs on which the sets differ. */
  discordant: string[];
}

/** A remark on the run, the task or the grading. */
export interface VerdictFinding {
  /** One of Stagehand's categories, such as `verifier_uncertainty`. */
  category: string;
  /** `info`, `warning` or `blocking`. */
  severity: string;
  /** The remark. */
  description: string;
  /** What to do about it. */
  suggestedAction?: string | null;
  /** The steps that it concerns. */
  relatedSteps?: number[] | null;
}

/** Whether a run could be graded. */
export type VerdictStatus = "graded" | "ungraded";

/** How input reached the page. */
export type Via = "none" | "mouse" | "touch" | "wheel" | "keyboard" | "text" | "browser" | "script";

/** The result of `wait`. */
export interface Waited {
  /** Always true. */
  waited: boolean;
  /** What plain output prints. */
  text: string;
  /** The changes that `text` shows. */
  changes: Change[];
  /** What happened that the tree doesn't show, such as a dialog, a download or a failed request. */
  events: PageEvent[];
  /** How input was delivered. */
  via: Via;
  /** False if the page was still at work when the wait for it ended. */
  settled: boolean;
  /** What was still at work. `wait settled` goes on waiting for it. */
  pending: PendingWork[];
  /** Whether the budget left something out. */
  truncated: boolean;
  /** The new document, when there is one. `changes` is then empty. */
  snapshot?: Snapshot | null;
}

/** The working directory. */
export interface WorkingDirectory {
  /** Its path. */
  path: string;
  /** That it had to move, because its element has gone. */
  notice?: string | null;
}
