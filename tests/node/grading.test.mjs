// Grading with JavaScript's own functions, on the addon and on wasm.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as native from "tabhand";
import * as wasm from "tabhand/wasm";
import { ROOT } from "./stage.mjs";

const judgment = JSON.parse(readFileSync(join(ROOT, "tests/vectors/judgment.json"), "utf8"));
const step = { actionName: "screenshot", toolOutput: { result: { base64: "iVBORw0KGgoAAAAN" } } };
const run = { task: { instruction: "Report the total" }, steps: [step], finalAnswer: "1299" };

for (const tabhand of [native, wasm]) {
  test(`on ${tabhand.backend}, a function judges, and is asked again if it throws`, async () => {
    let calls = 0;
    const judge = async () => (++calls === 1 ? Promise.reject(new Error("busy")) : judgment);
    const verdict = await tabhand.grade(run, { judge, ocr: () => "Total 1.299,00 €" });
    assert.deepEqual([verdict.outcome, verdict.health.attempts], ["supported", 2]);
    assert.match(verdict.health.lastError, /busy/);
  });
}

test("wasm says what to give it instead of a path or a provider", async () => {
  await assert.rejects(wasm.grade("runs/a"), { code: "unsupported", hint: /content/ });
  await assert.rejects(wasm.grade(run, { judge: "openai/m" }), { hint: /function/ });
});
