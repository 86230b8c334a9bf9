// `tabhand mcp --record`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { binary, connect, sandbox, serveForm } from "./fixture.mjs";

test("each start records a run of its own, which the client or its leaving ends", async (t) => {
  const site = await serveForm(t);
  const runs = sandbox().cwd;
  const task = JSON.stringify({ instruction: "Open it", checks: [{ urlContains: "127.0.0.1" }] });
  for (const answer of ["It is open.", undefined]) {
    const flags = ["--record", join(runs, "run"), "--task", task];
    const { client, ok } = await connect(t, { flags });
    await ok("navigate", { command: "open", url: site.url });
    if (answer) await ok("session", { command: "record stop", answer });
    await client.close();
  }
  const grade = (run) => JSON.parse(execFileSync(binary, ["grade", join(runs, run), "--json"]));
  const verdicts = readdirSync(runs).sort().map(grade);
  assert.deepEqual(
    verdicts.map((it) => [it.outcome, it.execution.terminationReason, it.answerStructure.kind]),
    [
      ["supported", "completed", "prose"],
      ["supported", "completed", "none"],
    ],
  );
});
