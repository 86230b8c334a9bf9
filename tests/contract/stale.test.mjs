// Calls that an eval harness kept by hand until all of them broke.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "./clis.mjs";
import { installed } from "./oclif.mjs";
import { browseEnv } from "./stage.mjs";
import { ROOT, tabhand } from "./tabhand.mjs";

const CONTRACT = join(ROOT, "contract/browse.json");

// The stale call, what the advice must name, and the call of today.
const STALE = [
  ["env local", ["`--local`"], "open about:blank --local"],
  ["env remote", ["`--remote`"], "open about:blank --remote"],
  ["newpage", ["`tab new`"], "tab new"],
  ["newpage about:blank", ["`tab new`"], "tab new about:blank"],
  ["pages", ["`tab list`"], "tab list"],
  ["tab_switch 1", ["`tab switch`"], "tab switch 1"],
  ["tab_close 1", ["`tab close`"], "tab close 1"],
  ["click_xy 10 20", ["`mouse click`"], "mouse click 10 20"],
  ["hover 10 20", ["`mouse hover`"], "mouse hover 10 20"],
  ["scroll 10 20 0 -100", ["`mouse scroll`"], "mouse scroll 10 20 0 -100"],
  ["open about:blank -t 500", ["mean `--timeout`?"], "open about:blank --timeout 500"],
  ["wait load load -t 500", ["mean `--timeout`?"], "wait load load --timeout 500"],
  [
    "wait selector #a -t 500 -s hidden",
    ["mean `--timeout`?", "`-s` means `--session`", "`--state`"],
    "wait selector #a --timeout 500 --state hidden",
  ],
  ["fill #a text --no-press-enter", ["leave the flag out"], "fill #a text"],
  [
    "screenshot -f -t jpeg -q 80",
    ["mean `--full-page`?", "mean `--type`?", "mean `--quality`?"],
    "screenshot --full-page --type jpeg --quality 80 --base64",
  ],
  ["cloud session list", ["`cloud sessions list`"], "cloud sessions list"],
  ["stop --local", ["--force --session"], "stop"],
  ["--json status", ["only after the command"], "status"],
];

const lint = (line) => tabhand(["--json", "contract", "lint", CONTRACT, "--", ...line.split(" ")]);

for (const [stale, advice, current] of STALE) {
  test(`\`${stale}\` is refused by lint, and by browse`, () => {
    const refusal = lint(stale);
    assert.equal(refusal.status, 1);
    const { code, hint } = JSON.parse(refusal.stdout);
    assert.equal(code, "invalid_input");
    for (const words of advice) assert.ok(hint.includes(words), hint);
    assert.equal(lint(current).status, 0);

    const argv = [installed("browse/bin/run.js"), ...stale.split(" ")];
    const env = { ...process.env, ...browseEnv(scratch) };
    const real = spawnSync(process.execPath, argv, { cwd: scratch, encoding: "utf8", env });
    assert.equal(real.status, 2, real.stderr);
  });
}
