// Runs the `tabhand` that `cargo build` made.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const TABHAND = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/tabhand");

export function tabhand(argv, options) {
  const done = spawnSync(TABHAND, argv, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  if (done.error) throw done.error;
  return done;
}

/** What `contract argv` gives for each call: an argv, or an error object. */
export function buildAll(contract, calls) {
  const input = calls.map((call) => JSON.stringify(call)).join("\n");
  const lines = tabhand(["contract", "argv", contract], { input }).stdout.trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}
