// Generated from the command and function tables by `make bindings`. Don't edit.

import { engine } from "../engine.js";
import { type CallOptions, named } from "../params.js";
import type * as T from "./types.js";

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
