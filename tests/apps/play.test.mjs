// The player and its witness, on real Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../support/site.mjs";
import { executable } from "./debug-build.mjs";
import { playJob, withStage } from "./play.mjs";
import { difference } from "./score.mjs";
import { button, click, open } from "./steps.mjs";

const PAGE = `<button onclick="this.nextSibling.append('Counted')">Count</button><p></p>
  <iframe srcdoc="<p>Framed</p>"></iframe>`;
const application = {
  name: "counter",
  start: async () => ({ ...(await serve(() => PAGE)), ask: (code, page) => page.evaluate(code) }),
};
const options = { tool: "tabhand", executable, secondReadMs: 200 };

test("every step gets a verdict, those after an error too", async () => {
  const counted = ["document.querySelector('p').textContent", "Counted"];
  const steps = [
    open("/", { shows: ["Count", "Framed"] }),
    click(button("Count"), { shows: ["Counted"], state: counted }),
    click(button("Count"), { shows: ["Counted"], state: counted }),
    click(button("Absent"), { fault: "a known one" }),
    click(button("Absent")),
    click(button("Count")),
  ];
  const records = await playJob(application, { name: "count", steps }, options);
  const verdicts = records.map(({ verdict, notReached }) => (notReached ? "not reached" : verdict));
  assert.deepEqual(verdicts, ["whole", "whole", "miss", "error", "error", "not reached"]);
  assert.equal(records.at(-1).verdict, "error");
  assert.ok(records[1].lagMs >= 0);
});

test("an application that doesn't start makes an error of each step", async () => {
  const broken = { name: "broken", start: () => Promise.reject(new Error("no database")) };
  const records = await playJob(broken, { name: "any", steps: [open("/"), open("/")] }, options);
  const told = records.map(({ verdict, faults }) => `${verdict}, ${faults}`);
  assert.deepEqual(told, Array(2).fill("error, not reached: no database"));
});

test("the witness sees a change in a frame, and the page doesn't see the witness", () =>
  withStage(application, options, async ({ server, witness }) => {
    await witness.page.goto(server.url);
    const before = await witness.read();
    const began = Date.now();
    await witness.page.evaluate("frames[0].document.querySelector('p').append(' late')");
    assert.deepEqual(difference(before, await witness.read(), {}), [
      "- - paragraph: Framed",
      "+ - paragraph: Framed late",
    ]);
    let seen;
    for (const end = began + 30_000; !seen && Date.now() < end; await sleep(50)) {
      seen = witness.takeSightings().find(({ after }) => after.includes("Framed late"));
    }
    assert.ok(seen?.at >= began);
    assert.equal(await witness.page.evaluate("typeof sighted"), "undefined");
  }));
