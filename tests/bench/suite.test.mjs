// The suite's verdicts and arithmetic. No time is asserted on.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { catalogue } from "./dist/pages/catalogue.js";
import { TimedOut, Unsupported } from "./dist/player.js";
import { figuresOf, rowsOf, spread, withoutAddresses } from "./dist/results.js";

/** Runs one round, and gives the tasks that the surface passed and those that it failed. */
function play(t, surface, parts) {
  const out = mkdtempSync(join(tmpdir(), "suite-"));
  t.after(() => rmSync(out, { recursive: true }));
  const flags = ["--rounds=1", `--out=${out}`, `--surface=${surface}`];
  if (process.env.BENCH_TABHAND) flags.push(`--tabhand=${process.env.BENCH_TABHAND}`);
  const main = join(import.meta.dirname, "dist/main.js");
  const run = spawnSync(process.execPath, [main, ...flags, ...parts.map((it) => `--part=${it}`)]);
  assert.equal(run.status, 0, String(run.stderr));
  const rows = Object.entries(rowsOf(JSON.parse(readFileSync(join(out, "results.json"), "utf8"))));
  const named = (outcome) =>
    rows.filter(([, row]) => row[surface].outcome === outcome).map(([name]) => name);
  return { passed: named("passed"), failed: named("failed") };
}

test("the page passes tabhand at every task", (t) => {
  const { passed } = play(t, "tabhand MCP", ["commands", "bakeoff", "warm"]);
  assert.equal(passed.length, 33);
});

test("the page fails a tool that only claims success", (t) => {
  const parts = ["commands", "bakeoff", "warm", "sizes", "changes", "trips"];
  const { passed, failed } = play(t, "control", parts);
  assert.deepEqual(passed, ["open"]);
  assert.equal(failed.length, 50);
});

test("a generated page has the elements that it is named for, with the site's probe", () => {
  for (const count of [100, 16_000, 64_000]) {
    const markup = catalogue(count, "styles.css").replace(/(?<=<script>).*/s, "");
    assert.equal(markup.match(/<[a-z]/g).length + 1, count);
  }
});

test("link addresses are taken out of a snapshot, and nothing else is", () => {
  const playwright = [
    '- link "A":',
    "  - /url: /a",
    '- link "B":',
    "  - /url: /b",
    '  - img "Logo"',
    "- text: see url",
  ];
  const plain = ['- link "A"', '- link "B":', '  - img "Logo"', "- text: see url"];
  assert.equal(withoutAddresses(playwright.join("\n")), plain.join("\n"));
  assert.equal(withoutAddresses('uid=1_2 link "A" url="http://localhost/a"'), 'uid=1_2 link "A"');
});

test("one failed round fails a task, and unsupported is no failure", () => {
  const sample = { ms: 1, text: "two words" };
  assert.equal(figuresOf([sample, new Error("no"), sample]).outcome, "failed");
  assert.equal(figuresOf([new Unsupported()]).outcome, "unsupported");
  assert.equal(figuresOf([sample, new TimedOut()]).outcome, "timed out");
  assert.equal(figuresOf([sample]).tokens, 2);
  assert.deepEqual(spread([9, 1, 5, 3, 7]), { low: 3, median: 5, high: 7 });
});
