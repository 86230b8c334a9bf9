// Runs the `tabhand` binary, in the home that stage.mjs made for this process.

import assert from "node:assert/strict";
import { binary } from "../mcp/fixture.mjs";
import { run } from "../node/stage.mjs";

/** Gives what a command printed, and its exit `code`. */
export const tabhand = (...args) =>
  run(binary, args, { maxBuffer: 1 << 26 }).then(
    (printed) => ({ ...printed, code: 0 }),
    (failed) => failed,
  );

/** Gives the result of a command that must succeed. */
export async function json(...args) {
  const { code, stdout, stderr } = await tabhand("--json", ...args);
  assert.equal(code, 0, stdout + stderr);
  return JSON.parse(stdout);
}
