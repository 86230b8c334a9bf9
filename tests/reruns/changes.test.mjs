// Reruns on a page that is changed harmlessly, and on one that is broken.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DEEDS, LAYOUTS, recordJob, startShop } from "./shop.mjs";
import { startStage } from "./stage.mjs";

const SEEDS = Number(process.env.RERUN_SEEDS ?? 2);
const FAULTS = {
  "wrong total": ["add", /expected .*"Total: \$60", not .*"Total: \$61"/],
  "missing row": ["delete", /not found: button "Delete" .*"Lima"/],
  "dead delete": ["delete", /still there: .*"Lima"/],
  "dead sort": ["sort", /nothing moved/],
  "dead save": ["save", /missing: .*"Saved for Ada/],
  "failing save": ["save", /unexpected: request failed: POST \/save 500/],
};

for (const layout of LAYOUTS) {
  test(`a job on ${layout}`, async (t) => {
    const [stage, shop] = [startStage(), await startShop(layout)];
    t.after(() => Promise.all([stage.close(), shop.close()]));
    const steps = await recordJob(stage, shop, "run");
    assert.deepEqual(shop.heard, DEEDS);
    const rerun = (look, ...flags) => {
      Object.assign(shop, { look: { layout, ...look }, heard: [] });
      return stage.rerun("run", ...flags);
    };
    const passes = async (seed) => {
      const { code, text } = await rerun({ seed });
      assert.deepEqual([code, shop.heard], [0, DEEDS], text);
    };

    for (let seed = 1; seed <= SEEDS; seed++) {
      await t.test(`passes and acts on the same elements with seed ${seed}`, () => passes(seed));
    }
    // Every layout has every fault only in a longer run.
    const isDue = (_, at) => SEEDS > 2 || at % LAYOUTS.length === LAYOUTS.indexOf(layout);
    for (const [fault, [step, difference]] of Object.entries(FAULTS).filter(isDue)) {
      await t.test(`stops at the step that has a ${fault}`, async () => {
        const { code, failure, text } = await rerun({ fault, seed: 3 }, "--patience=1000");
        assert.deepEqual([code, failure?.step], [1, steps[step]], text);
        assert.match(failure.differences.join("\n"), difference);
        assert.deepEqual(shop.heard, DEEDS.slice(0, shop.heard.length));
        assert.match(failure.page, /heading "Towns"/);
      });
    }
    await t.test("passes from the stored pages alone, as a run of the first release", async () => {
      stage.asFirstReleased("run");
      for (let seed = 1; seed <= Math.max(1, SEEDS / 2); seed++) await passes(seed);
    });
  });
}
