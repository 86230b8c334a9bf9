// No name that release 8451ad3 offered has gone.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, run, scratch } from "../node/stage.mjs";
import { breaks, parse } from "./names.mjs";
import { tabhand } from "./shell.mjs";
import { SURFACE } from "./surface.mjs";

const released = (name) =>
  parse(readFileSync(new URL(`v1/names/${name}.txt`, import.meta.url), "utf8"));

/** `read` also empties and switches off the logs, so that hint was untrue. Its commands are kept. */
const WITHDRAWN = { mcp: ["read lost (read-only)"] };

for (const [name, list] of Object.entries(SURFACE)) {
  test(`the released names are kept: ${name}`, async (t) => {
    assert.deepEqual(breaks(released(name), await list(t)), WITHDRAWN[name] ?? []);
  });
}

test("the released names are kept: TypeScript's types and their keys", async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/tabhand"));
  const uses = Object.entries(released("typescript")).flatMap(([types, keys]) =>
    ["tabhand", "tabhand/wasm"].map(
      (from) =>
        `Pick<import("${from}").${types}, ${keys.map((it) => `| "${it}"`).join("") || "never"}>,`,
    ),
  );
  writeFileSync(join(cwd, "uses.mts"), `export type Uses = [\n${uses.join("\n")}\n];`);
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "uses.mts"];
  await run(join(ROOT, "node_modules/.bin/tsc"), flags, { cwd }).catch((failed) =>
    assert.fail(failed.stdout || failed),
  );
});

test("success exits 0, a usage error 2 and any other failure 1", async () => {
  const outcome = async (...args) => {
    const { code, stdout } = await tabhand("--json", ...args);
    return [code, JSON.parse(stdout).code];
  };
  assert.deepEqual(await outcome("status"), [0, undefined]);
  assert.deepEqual(await outcome("no-such-command"), [2, "usage"]);
  assert.deepEqual(await outcome("click"), [2, "usage"]);
  const contract = "tests/release/v1/stored/contract.json";
  assert.deepEqual(await outcome("contract", "lint", contract, "--", "nope"), [1, "invalid_input"]);
  assert.deepEqual(await outcome("evidence", "no-such-run"), [1, "not_found"]);
  const unmet = join(scratch(), "task.json");
  writeFileSync(unmet, '{"checks": [{"textPresent": "Refunded"}]}');
  const grade = ["grade", "tests/release/v1/stored/run", "--task", unmet];
  assert.equal((await tabhand(...grade)).code, 0);
  assert.equal((await tabhand(...grade, "--fail-under", "1")).code, 1);
});

test("a lost name or a new demand is a break, and a new name or a lifted demand is not", () => {
  const before = parse("open, go -> url! wait\nresult -> text title?");
  assert.deepEqual(
    breaks(before, parse("open, go, new -> url wait full\nresult -> text title")),
    [],
  );
  assert.deepEqual(breaks(before, parse("open -> url! wait! full!\nresult -> text?")), [
    "open lost wait",
    "open now requires wait!",
    "open now requires full!",
    "go is gone",
    "result lost text",
    "result lost title?",
  ]);
});
