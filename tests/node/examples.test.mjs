// `examples/suite`, copied out of the checkout and run from the installed tarball and wheel.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { MockLanguageModelV3 } from "ai/test";
import { PYTHON, ROOT, run, scratch, serveFolder } from "./stage.mjs";

const DIST = join(ROOT, process.env.TABHAND_DIST || "target/debug-dist");
const cwd = scratch();
cpSync(join(ROOT, "examples/suite"), cwd, { recursive: true });
writeFileSync(join(cwd, "package.json"), "{}");
const tarball = readdirSync(DIST).find((name) => name.endsWith(".tgz"));
await run("npm", ["install", "--offline", "--ignore-scripts", "--no-audit", join(DIST, tarball)], {
  cwd,
});
symlinkSync(join(ROOT, "node_modules/ai"), join(cwd, "node_modules/ai"));

/** Keeps only the task "add", on a site that is being served. */
async function keepOneTask() {
  const lines = readFileSync(join(ROOT, "examples/suite/tasks.jsonl"), "utf8").split("\n");
  const line = lines.find((it) => it.includes('"add"'));
  const site = await serveFolder(join(cwd, "site"));
  writeFileSync(join(cwd, "tasks.jsonl"), line.replace("http://localhost:8000", site));
}

test("the scripted agent gets some of the ten tasks wrong", async () => {
  const { stdout } = await run("./demo.sh", ["node_modules/.bin/tabhand", "demo"], { cwd });
  assert.match(stdout, /20 trials of 10 tasks: 15 passed, 5 failed, 0 undecided, 0 ungraded/);
  assert.match(stdout, /flaky tasks: 1 \(coupon\)/);
});

test("the AI SDK's model sees results, failures and pictures", async () => {
  await keepOneTask();
  const calls = [
    ["act", { command: "click", selector: "text=Nowhere", timeout: 1 }],
    ["act", { command: "click", selector: "role=row[has-text=Assam] >> text=Add" }],
    ["screenshot", {}],
  ];
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const [toolName, input] = calls.shift() ?? [];
      const call = {
        type: "tool-call",
        toolCallId: `${calls.length}`,
        toolName,
        input: JSON.stringify(input),
      };
      return {
        content: [toolName ? call : { type: "text", text: "Added." }],
        finishReason: { unified: toolName ? "tool-calls" : "stop" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  const { evaluate } = await import(pathToFileURL(join(cwd, "ai-sdk.mjs")));
  process.chdir(cwd);
  const { verdicts } = await evaluate(model);
  assert.deepEqual([verdicts[0].outcomeSuccess, verdicts[0].effort.steps], [true, 4]);
  const results = model.doGenerateCalls.at(-1).prompt.filter(({ role }) => role === "tool");
  const [failure, result, picture] = results.map(({ content }) => content[0].output);
  assert.deepEqual([failure.type, picture.value.at(-1).type], ["error-text", "image-data"]);
  assert.match(result.value, /Added Assam/);
});

test("the Gymnasium and Inspect examples run", async () => {
  await keepOneTask();
  assert.match((await run(PYTHON, ["gymnasium_episode.py"], { cwd })).stdout, /reward 1.0\n$/);
  const env = { ...process.env, XDG_DATA_HOME: scratch() };
  const agent = join(ROOT, "tests/python/inspect_example.py");
  assert.match((await run(PYTHON, [agent], { cwd, env })).stdout, /accuracy 1.0\n$/);
});
