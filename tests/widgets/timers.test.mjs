// The hooks beside libraries that replace the same functions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, open, state } from "./stage.mjs";

test("under zone.js, callbacks keep their zone and are followed", async () => {
  await open("zone");
  const { text, settled } = await browser.click("text=Search");
  assert.match(text, /Found Oslo/);
  assert.equal(settled, true);
  assert.deepEqual(await state(), ["application", "application"]);
});

test("fake timers stay in charge, hold nothing up, and give the hooks back", async () => {
  await open("fake-timers");
  const stopped = await browser.click("text=Start");
  assert.deepEqual([stopped.text, stopped.settled], ["no change", true]);
  await browser.eval("clock.tick(500); void clock.uninstall()");
  assert.match((await browser.diff()).text, /"Waiting rang"/);
  assert.match((await browser.click("text=Start")).text, /"Waiting rang rang"/);
});
