// An MCP client as the agent of a suite.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { serve } from "../support/site.mjs";
import { binary, sandbox } from "./fixture.mjs";

test("the configuration leads a client to its trial's browser, which outlives it", async (t) => {
  const site = await serve(() => `<button onclick="this.outerHTML = '<p>Bought'">Buy</button>`);
  t.after(site.close);
  const { cwd, env } = sandbox();
  const task = { instruction: "Buy", initUrl: site.url, checks: [{ textPresent: "Bought" }] };
  writeFileSync(join(cwd, "task.json"), JSON.stringify(task));
  env.AGENT = join(import.meta.dirname, "suite-agent.mjs");
  const args = ["--json", "suite", "run", "task.json", "--agent", 'node "$AGENT"', "--out", "out"];
  const { stdout } = await promisify(execFile)(binary, args, { cwd, env });
  assert.equal(JSON.parse(stdout).passed, 1);
  const lines = readFileSync(join(cwd, "out/runs/task-1/run.jsonl"), "utf8").trim().split("\n");
  assert.match(JSON.parse(lines.at(-1)).answer, /Bought.*blocked.*image$/s);
});
