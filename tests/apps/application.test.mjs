// One job of `make apps`, with a shorter wait for the second read.

import assert from "node:assert/strict";
import { test } from "node:test";
import { APPLICATIONS } from "./applications.mjs";
import { executable } from "./debug-build.mjs";
import { playJob } from "./play.mjs";

test("AG Grid's debounced filters give no result that is silently short", async () => {
  const grid = APPLICATIONS["ag-grid"];
  const job = grid.jobs.find(({ name }) => name === "filter");
  const records = await playJob(grid, job, { tool: "tabhand", executable, secondReadMs: 1000 });
  // A loaded machine may reach a cap. Saying so is right.
  const wrong = records.filter(({ verdict }) => verdict !== "whole" && verdict !== "flagged");
  assert.deepEqual(
    wrong.map(({ action, faults, text }) => ({ action, faults, text })),
    [],
  );
  const debounced = records.filter(({ action }) => /Filter (Input|Value)/.test(action));
  assert.ok(
    debounced.some(({ verdict }) => verdict === "whole"),
    "every filter was flagged",
  );
});
