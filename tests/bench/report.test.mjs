// Targets, joined runs, and what is written into the docs.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./dist/places.js";
import { TimedOut } from "./dist/player.js";
import { publish } from "./dist/report/publish.js";
import { tables } from "./dist/report/tables.js";
import { figuresOf } from "./dist/results.js";
import { joined } from "./dist/runs.js";

/** A run of one task. `times` has milliseconds, or an error, for each surface. */
function runOf(task, times, part = "warm") {
  const row = Object.entries(times).map(([surface, ms]) => [
    surface,
    figuresOf([ms instanceof Error ? ms : { ms, text: "" }]),
  ]);
  const runs = [{ machine: "2 cores", rounds: 1, parts: [part] }];
  return {
    runs,
    groups: { commands: { [task]: Object.fromEntries(row) } },
    memoryMb: {},
    scaling: {},
  };
}

test("a target is judged against its peer in the same run", () => {
  const verdict = (ours) =>
    tables(runOf("get title", { "tabhand CLI": ours, "agent-browser": 10 }));
  assert.match(verdict(8), /Warm.*0\.80 ×.* met/);
  assert.match(verdict(11), /Warm.*1\.10 ×.*missed/);
  assert.match(verdict(new TimedOut()), /Warm.*timed out.*missed/);
});

test("the best peer is the quickest that passed, and never the floor", () => {
  const times = { "tabhand CLI": 8, floor: 1, Stagehand: new Error(), Playwright: 10, browse: 20 };
  assert.match(tables(runOf("open and see", times)), /`open`.*Playwright: 10 ms.*0\.80 ×/);
});

test("joined runs say so, and no row mixes them", () => {
  const first = runOf("get title", { "tabhand CLI": 1, "agent-browser": 2 });
  const both = joined(first, runOf("open", { "tabhand CLI": 3 }, "commands"));
  assert.match(tables(both), /from 2 runs/);
  const again = joined(both, runOf("get title", { "tabhand CLI": 4 }));
  assert.deepEqual(Object.keys(again.groups.commands["get title"]), ["tabhand CLI"]);
  assert.deepEqual(
    again.runs.map((run) => run.parts),
    [["commands"], ["warm"]],
  );
});

test("publishing rewrites the figures and leaves the prose", (t) => {
  const root = mkdtempSync(join(tmpdir(), "publish-"));
  t.after(() => rmSync(root, { recursive: true }));
  const files = ["README.md", "docs/benchmarks.md"];
  for (const file of files) cpSync(join(ROOT, file), join(root, file));
  const read = (folder, file) => readFileSync(join(folder, file), "utf8");
  const prose = (text) => text.replace(/<!-- bench:.*?<!-- \/bench -->/gs, "");
  publish(runOf("click and see, small page", { "tabhand CLI": 4321 }), root);
  for (const file of [...files, "docs/benchmarks.svg"]) assert.match(read(root, file), /4,321/);
  for (const file of files) assert.equal(prose(read(root, file)), prose(read(ROOT, file)));
});
