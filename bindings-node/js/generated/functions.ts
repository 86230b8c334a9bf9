// Generated from the command and function tables by `make bindings`. Don't edit.

import { engine } from "../engine.js";
import { type CallOptions, named } from "../params.js";
import type * as T from "./types.js";

/**
 * Pair two results of a suite by task, and say whether they differ beyond chance.
 * @param before The first result's verdicts.
 * @param after The second's.
 */
export function compareSuites(before: T.TrialVerdict[], after: T.TrialVerdict[]): T.SuiteComparison;
export function compareSuites(...args: unknown[]): T.SuiteComparison {
  return engine().call("compare suites", named("compare suites", ["before", "after"], 2, args));
}

/** The options of `exportRun`. */
export interface ExportRunOptions {
  /** What to write: a Playwright test in TypeScript or for pytest, or a script. */
  to: "playwright" | "pytest" | "node" | "python" | "sh";
  /** Go to another site: `OLD=NEW`. */
  origin?: string | string[] | undefined;
  /** Enter another value: `NAME=VALUE`, by the field's name. */
  set?: string | string[] | undefined;
  /** Assert no text that holds this text or matches this `/regex/`. */
  ignore?: string | string[] | undefined;
}

/**
 * Write a recorded run as a Playwright test, or as a tabhand script, with assertions from its
 * effects.
 *
 * A masked password is read from an environment variable.
 * @param path The run's folder.
 */
export function exportRun(path: string, options: ExportRunOptions): T.Exported;
export function exportRun(...args: unknown[]): T.Exported {
  return engine().call("export run", named("export run", ["path"], 1, args));
}

/** Give tabhand's version. */
export function version(): string;
export function version(...args: unknown[]): string {
  return engine().call("version", named("version", [], 0, args));
}

/**
 * Say what changed between two snapshots, with no browser.
 * @param before The earlier snapshot.
 * @param after The later snapshot.
 */
export function diffSnapshots(before: T.Snapshot, after: T.Snapshot): T.Diff;
export function diffSnapshots(...args: unknown[]): T.Diff {
  return engine().call("diff snapshots", named("diff snapshots", ["before", "after"], 2, args));
}

/** The options of `summarize`. */
export interface SummarizeOptions {
  /** Whether each run, by its id, really succeeded. */
  labels?: { [key: string]: boolean } | undefined;
}

/**
 * Add up verdicts, and measure them against labels.
 * @param verdicts The verdicts.
 */
export function summarize(verdicts: T.Verdict[], options?: SummarizeOptions): T.GradingSummary;
export function summarize(...args: unknown[]): T.GradingSummary {
  return engine().call("summarize", named("summarize", ["verdicts"], 1, args));
}

/** The options of `compareVerdicts`. */
export interface CompareVerdictsOptions {
  /** With labels, the sets are compared on agreeing with them, not on passing. */
  labels?: { [key: string]: boolean } | undefined;
}

/**
 * Compare two sets of verdicts on the same runs, with McNemar's exact test.
 * @param before The first set.
 * @param after The second set.
 */
export function compareVerdicts(before: T.Verdict[], after: T.Verdict[], options?: CompareVerdictsOptions): T.VerdictComparison;
export function compareVerdicts(...args: unknown[]): T.VerdictComparison {
  return engine().call("compare verdicts", named("compare verdicts", ["before", "after"], 2, args));
}

/**
 * Read the text of a label file: JSON Lines or CSV, with `id` and `label`.
 * @param text The file's text.
 */
export function parseLabels(text: string): { [key: string]: boolean };
export function parseLabels(...args: unknown[]): { [key: string]: boolean } {
  return engine().call("parse labels", named("parse labels", ["text"], 1, args));
}

/**
 * Give the ungraded verdict for a run that couldn't be read, so that totals count it.
 * @param id The run's id.
 * @param failure What went wrong.
 */
export function ungradedVerdict(id: string, failure: T.Failure): T.Verdict;
export function ungradedVerdict(...args: unknown[]): T.Verdict {
  return engine().call("ungraded verdict", named("ungraded verdict", ["id", "failure"], 2, args));
}

/** The options of `grade`. */
export interface GradeOptions extends CallOptions {
  /** A task to lay over the run's own: an object, an instruction, or a task file's path. */
  task?: unknown | undefined;
  /** How many characters of evidence the judge sees (default 80000). */
  budget?: number | undefined;
  /** Read the text in screenshots: true for Tesseract, or a function from base64 to text. */
  ocr?: boolean | ((value: string) => string | Promise<string>) | undefined;
  /**
   * `rules` (the default), `openai/MODEL`, `google/MODEL`, `anthropic/MODEL`, or a function
   * that gives a model's reply to a request.
   */
  judge?: string | ((value: T.JudgeRequest) => unknown) | undefined;
  /**
   * A recorded reply to use in place of a call: a line of a batch's output, a provider's
   * response, or a verdict's `judgeReply`.
   */
  reply?: unknown | undefined;
  /** The address of a server that speaks the provider's protocol. */
  baseUrl?: string | undefined;
  /** The provider's key (default: from the environment). */
  apiKey?: string | undefined;
  /** How screenshots are chosen (default recency). */
  images?: T.ImageChoice | undefined;
  /** How many screenshots the judge sees (default 4). */
  maxImages?: number | undefined;
  /** How many tokens the judge may think for. */
  thinkingBudget?: number | undefined;
  /** How many tokens the judge may write, besides its thinking budget (default 8192). */
  maxTokens?: number | undefined;
  /** How many milliseconds one attempt may take (default 60000). */
  timeout?: number | undefined;
  /** What a run needs to pass (default outcome). */
  passMode?: T.PassMode | undefined;
  /** Split the task into requirements, and judge each on its own. */
  checklist?: boolean | undefined;
  /** Pass an unresolved run if no check failed and its process score is at least 0.8. */
  relaxed?: boolean | undefined;
}

/**
 * Grade a recorded run. A judge that fails gives an ungraded verdict, not an error.
 * @param run The path of a run's folder or file; a run file's content; or `{files: {NAME:
 * CONTENT}}`.
 */
export function grade(run: unknown, options?: GradeOptions): Promise<T.Verdict>;
export async function grade(...args: unknown[]): Promise<T.Verdict> {
  return engine().start("grade", named("grade", ["run"], 1, args));
}

/** The options of `evidence`. */
export interface EvidenceOptions extends CallOptions {
  /** A task to lay over the run's own: an object, an instruction, or a task file's path. */
  task?: unknown | undefined;
  /** How many characters of evidence the judge sees (default 80000). */
  budget?: number | undefined;
  /** Read the text in screenshots: true for Tesseract, or a function from base64 to text. */
  ocr?: boolean | ((value: string) => string | Promise<string>) | undefined;
}

/**
 * Give what a judge would see of a run's observations.
 * @param run The path of a run's folder or file; a run file's content; or `{files: {NAME:
 * CONTENT}}`.
 */
export function evidence(run: unknown, options?: EvidenceOptions): Promise<T.Evidence>;
export async function evidence(...args: unknown[]): Promise<T.Evidence> {
  return engine().start("evidence", named("evidence", ["run"], 1, args));
}

/** The options of `batchRequest`. */
export interface BatchRequestOptions extends CallOptions {
  /** A task to lay over the run's own: an object, an instruction, or a task file's path. */
  task?: unknown | undefined;
  /** How many characters of evidence the judge sees (default 80000). */
  budget?: number | undefined;
  /** Read the text in screenshots: true for Tesseract, or a function from base64 to text. */
  ocr?: boolean | ((value: string) => string | Promise<string>) | undefined;
  /** The model to name in the request, as `openai/MODEL`. */
  judge?: string | undefined;
  /** How screenshots are chosen (default recency). */
  images?: T.ImageChoice | undefined;
  /** How many screenshots the judge sees (default 4). */
  maxImages?: number | undefined;
  /** How many tokens the judge may think for. */
  thinkingBudget?: number | undefined;
  /** How many tokens the judge may write, besides its thinking budget (default 8192). */
  maxTokens?: number | undefined;
  /** Split the task into requirements, and judge each on its own. */
  checklist?: boolean | undefined;
}

/**
 * Give a run's line for a file of requests in OpenAI's batch format.
 * @param run The path of a run's folder or file; a run file's content; or `{files: {NAME:
 * CONTENT}}`.
 */
export function batchRequest(run: unknown, options?: BatchRequestOptions): Promise<unknown>;
export async function batchRequest(...args: unknown[]): Promise<unknown> {
  return engine().start("batch request", named("batch request", ["run"], 1, args));
}
