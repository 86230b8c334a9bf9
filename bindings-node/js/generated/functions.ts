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
