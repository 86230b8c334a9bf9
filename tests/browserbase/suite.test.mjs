// A suite with `--remote`.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../support/site.mjs";
import { eventually, setUp } from "./user.mjs";

test("each trial has a remote browser, and all are released, a killed suite's too", async (t) => {
  const { service, tabhand, env } = await setUp(t);
  const site = await serve(() => `<button onclick="this.outerHTML = '<p>Bought'">Buy</button>`);
  const folder = mkdtempSync(join(tmpdir(), "suite-"));
  t.after(() => [site.close(), rmSync(folder, { recursive: true })]);
  const task = { instruction: "Buy", initUrl: site.url, checks: [{ textPresent: "Bought" }] };
  writeFileSync(join(folder, "task.json"), JSON.stringify(task));

  // The first agent names the suite's process, which is its parent's parent, and waits.
  env.MARK = join(folder, "suite.pid");
  const agent = `test -e "$MARK" || { ps -o ppid= $PPID > "$MARK"; sleep 1000; }; tabhand click text=Buy`;
  const suite = (...more) =>
    tabhand(
      "--remote",
      "suite",
      "run",
      join(folder, "task.json"),
      "--agent",
      agent,
      "--out",
      join(folder, "out"),
      ...more,
    );
  const killed = assert.rejects(suite(), SyntaxError);
  await eventually(() => existsSync(env.MARK) && Number(readFileSync(env.MARK, "utf8")) > 1);
  process.kill(Number(readFileSync(env.MARK, "utf8")), "SIGKILL");
  await killed;
  assert.deepEqual(service.statuses(), ["RUNNING"]);

  assert.equal((await suite("--trials", "3", "--concurrency", "2")).passed, 3);
  assert.deepEqual(service.statuses(), Array(4).fill("COMPLETED"));
});
