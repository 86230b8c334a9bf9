// A suite of 1,000 trials, 8 at a time: nothing may cross between trials, memory may not grow, and
// no process or profile may be left. Linux only.
//
// usage: node tests/soak/suite.mjs TABHAND [TRIALS_PER_TASK]

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { serve } from "../support/site.mjs";

const [binary, trials = "100"] = process.argv.slice(2);
const TASKS = 10;
const total = TASKS * trials;
/** The suite keeps each trial's verdict, and nothing else. */
const KB_PER_TRIAL = 8;

const PAGE = `<a href="/file" download="mine.txt">Save</a><script type="module">
  const found = [document.cookie, localStorage.length, sessionStorage.length,
    (await indexedDB.databases()).length, (await caches.keys()).length];
  const own = crypto.randomUUID();
  document.cookie = "own=" + own;
  localStorage.own = sessionStorage.own = own;
  indexedDB.open(own);
  await caches.open(own);
  document.body.append(found.some(Boolean) ? " Used" : " Fresh", " own=" + own);
</script>`;

const folder = mkdtempSync(join(tmpdir(), "soak-"));
const home = join(folder, "home");
const site = await serve((path, { headers }) => (path === "/file" ? `${headers.cookie}` : PAGE));
const checks = [{ textPresent: "Fresh" }];
const task = (_, id) => ({ id: `t${id}`, instruction: "Save", initUrl: site.url, checks });
writeFileSync(join(folder, "tasks.json"), JSON.stringify(Array.from({ length: TASKS }, task)));

function read(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return ""; // No process, or one that has just ended.
  }
}

const processes = () =>
  readdirSync("/proc").filter((pid) =>
    ["environ", "cmdline"].some((part) => read(`/proc/${pid}/${part}`).includes(home)),
  );
/** With the pages that processes share counted once. */
const kilobytes = (pid) =>
  Number(read(`/proc/${pid}/smaps_rollup`).match(/Pss:\s*(\d+)/)?.[1] ?? 0);

const agent = "tabhand batch 'wait text own=' 'click text=Save'";
const args = ["suite", "run", "tasks.json", "--agent", agent, "--out=out", "--concurrency=8"];
const began = performance.now();
const suite = spawn(resolve(binary), [...args, `--trials=${trials}`], {
  cwd: folder,
  env: { ...process.env, TABHAND_HOME: home },
  stdio: ["ignore", "pipe", "inherit"],
});
const ended = once(suite, "exit");
try {
  const readings = [];
  let done = 0;
  for await (const line of createInterface(suite.stdout)) {
    if (!line.startsWith("pass ") || line.startsWith("pass rate")) console.log(line);
    else if (++done % (total / 10) === total / 20) {
      const allMB = Math.round(processes().reduce((sum, pid) => sum + kilobytes(pid), 0) / 1024);
      readings.push({ trials: done, suiteKB: kilobytes(suite.pid), allMB });
    }
  }
  assert.deepEqual([await ended, done], [[0, null], total]);
  console.table(readings);
  console.log(`${Math.round((total * 60_000) / (performance.now() - began))} trials a minute`);

  for (const run of readdirSync(join(folder, "out/runs"))) {
    const path = join(folder, "out/runs", run);
    assert.deepEqual(readdirSync(join(path, "downloads")), ["mine.txt"], run);
    const [own] = read(join(path, "run.jsonl")).match(/own=[\w-]{36}/);
    assert.equal(read(join(path, "downloads/mine.txt")), own, run);
  }
  assert.deepEqual([processes(), readdirSync(join(home, "tmp"))], [[], []]);
  const [warm, last] = [readings[2], readings.at(-1)];
  assert.ok(last.suiteKB - warm.suiteKB <= KB_PER_TRIAL * (last.trials - warm.trials), "it grew");
  const most = (some) => Math.max(...some.map(({ allMB }) => allMB));
  assert.ok(most(readings.slice(5)) <= 1.25 * most(readings.slice(0, 5)), "its browsers grew");
  console.log("Nothing crossed between trials, and nothing is left.");
} finally {
  suite.kill();
  site.close();
  rmSync(folder, { recursive: true, force: true });
}
