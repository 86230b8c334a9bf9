// One task of each kind. `make miniwob` runs them all.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openOracle } from "./coverage.mjs";
import { play } from "./episode.mjs";
import { SOLVERS } from "./solvers/index.mjs";
import { openStage } from "./stage.mjs";

const stage = await openStage();
after(stage.close);

for (const page of ["login-user-popup", "click-menu", "choose-date", "drag-items", "email-inbox"]) {
  test(`${page} is solved from plain output`, async () => {
    const { reward, log } = await play(stage, page, 1, SOLVERS[page]);
    assert.ok(reward > 0, log);
  });
}

test("a wrong answer earns nothing", async () => {
  const { reward } = await play(stage, "enter-text", 1, (agent) => agent.submit());
  assert.equal(reward, -1);
});

test("what takes a click has a ref, and the oracle notices one that hasn't", async (t) => {
  const oracle = await openOracle(stage);
  t.after(oracle.close);
  await stage.start("social-media", 1);
  const { own, missed } = await oracle.count();
  assert.deepEqual(missed, []);
  assert.ok(own > 10);
  await stage.tabhand("eval", "document.querySelector('#area').inert = true");
  assert.ok((await oracle.count()).missed.length > 10);
});
