// The shared vectors and the bake-off, through every language, on real Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PLAYERS } from "./players.mjs";
import { ROOT, serveFolder, startChrome } from "./stage.mjs";

const site = await serveFolder();

function read(name, values = {}) {
  const text = readFileSync(join(ROOT, "tests/vectors", name), "utf8").replaceAll("$SITE", site);
  return JSON.parse(text, (_, value) => (typeof value === "string" && values[value]) || value);
}

/** Asserts that `actual` has everything that `expected` has. */
function assertHolds(actual, expected, message) {
  if (expected === null || typeof expected !== "object") assert.equal(actual, expected, message);
  else {
    assert.ok(actual instanceof Object, message);
    for (const key of Object.keys(expected)) assertHolds(actual[key], expected[key], message);
  }
}

async function playVectors(play) {
  const lines = [];
  for (const vector of [...read("commands.json"), ...read("functions.json")]) {
    const outcome = await play(vector);
    const line = JSON.stringify(outcome);
    if ("expect" in vector) assertHolds(outcome, vector.expect, `${vector.call} gave ${line}`);
    // Each language has a Chromium of its own, whose tabs have other ids.
    lines.push(line.replace(/\b[0-9A-F]{32}\b/g, "ID"));
  }
  return lines;
}

async function bakeOff(play) {
  const call = (call, ...args) => play({ call, args });
  const takeLog = async () => {
    const outcome = await call("eval", "inputLog.splice(0)");
    return outcome.result ?? assert.fail(JSON.stringify(outcome));
  };
  await call("open", `${site}/cli/src/bakeoff/page.html`);
  let before = await call("snapshot");
  const { ref } = before.nodes.find((node) => node.name === "Message");
  const { x, y } = await call("get", "box", ref);
  const tasks = read("bakeoff.json", { $REF: ref, $X: x, $Y: y });
  assert.equal(tasks.length, 11);
  for (const task of tasks) {
    await takeLog();
    const told = `${task.call} gave ${JSON.stringify(await play(task))}`;
    const log = await takeLog();
    const arrived = log.some(({ kind, target }) => `${kind} ${target}` === task.input);
    assert.ok(arrived && log.every((event) => event.isTrusted), told);
    const after = await call("snapshot");
    const seen = [before, after].map(({ text }) => text.includes(task.shows ?? task.hides));
    assert.deepEqual(seen, task.shows ? [false, true] : [true, false], told);
    before = after;
  }
}

let reference;
for (const [language, start] of Object.entries(PLAYERS)) {
  test(language, async (t) => {
    const play = await start(t, await startChrome(t, site), site);
    await t.test("gives the vectors' results, and the same JSON as Rust", async () => {
      const lines = await playVectors(play);
      if (language === "Rust") reference = lines;
      assert.deepEqual(lines, reference);
    });
    await t.test("passes the bake-off's eleven tasks", () => bakeOff(play));
  });
}
