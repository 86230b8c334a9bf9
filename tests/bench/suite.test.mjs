// The suite's verdicts and arithmetic. No time is asserted on.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Unsupported } from "./dist/player.js";
import { figuresOf, spread } from "./dist/results.js";
import { tables } from "./dist/tables.js";

test("the page passes tabhand at every task, and fails a tool that only claims success", (t) => {
  const out = mkdtempSync(join(tmpdir(), "suite-"));
  t.after(() => rmSync(out, { recursive: true }));
  const flags = ["--surface=tabhand MCP", "--surface=control", "--part=commands", "--part=bakeoff"];
  const main = join(import.meta.dirname, "dist/main.js");
  const run = spawnSync(process.execPath, [main, "--rounds=1", `--out=${out}`, ...flags]);
  assert.equal(run.status, 0, String(run.stderr));
  const { groups } = JSON.parse(readFileSync(join(out, "results.json"), "utf8"));
  const tasks = Object.entries({ ...groups.commands, ...groups.bakeoff });
  const passed = (surface) =>
    tasks.filter(([, row]) => row[surface].outcome === "passed").map(([name]) => name);
  assert.equal(passed("tabhand MCP").length, 29);
  assert.deepEqual(passed("control"), ["open"]);
});

test("one failed round fails a task, and unsupported is no failure", () => {
  const sample = { ms: 1, text: "two words" };
  assert.equal(figuresOf([sample, new Error("no"), sample]).outcome, "failed");
  assert.equal(figuresOf([new Unsupported()]).outcome, "unsupported");
  assert.equal(figuresOf([sample]).tokens, 2);
  assert.deepEqual(spread([9, 1, 5, 3, 7]), { low: 3, median: 5, high: 7 });
});

test("a target is judged against its peer in the same run", () => {
  const verdict = (ours, theirs) => {
    const [own, peer] = [ours, theirs].map((ms) => figuresOf([{ ms, text: "" }]));
    const commands = { "get title": { "tabhand CLI": own, "agent-browser": peer } };
    return tables({ groups: { commands }, memoryMb: {}, scaling: {} }).match(/Warm.*/)[0];
  };
  assert.match(verdict(8, 10), /0\.80 ×.* met/);
  assert.match(verdict(11, 10), /1\.10 ×.*missed/);
});
