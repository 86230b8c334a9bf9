// Driving a page that belongs to Playwright, to Puppeteer, or to the user of an extension.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { connect } from "tabhand";
import {
  CHROME,
  PYTHON,
  ROOT,
  run,
  scratch,
  serveFolder,
  startChrome,
  startPlaywright,
} from "./stage.mjs";

const framed = `${await serveFolder()}/tests/vectors/framed.html`;

const ADD_SLOW_BUTTON = `document.body.insertAdjacentHTML("afterbegin",
  "<button onclick=\\"setTimeout(() => this.after('Timer ran'), 400)\\">Later</button>")`;

/** A function that is behind a Proxy has no name in its source text. */
const hookedFrames = (page) =>
  Promise.all(page.frames().map((it) => it.evaluate("!String(setTimeout).includes('setTimeout')")));

async function borrow(page, session) {
  await page.goto(framed);
  const browser = await connect(session);
  const { text } = await browser.fill('role=textbox[name="Coupon"]', "été", { pressEnter: true });
  assert.match(text, /Appliqué: été/);
  await assert.rejects(browser.tabNew(), { code: "unsupported" });
  await page.evaluate(ADD_SLOW_BUTTON);
  assert.match((await browser.click("text=Later")).text, /Timer ran/);
  assert.deepEqual(await hookedFrames(page), [true, true]);
  await browser.close();
  assert.deepEqual(await hookedFrames(page), [false, false]);

  // A new cross-site frame would wait for ever if tabhand had left its hold on the page.
  await page.reload();
  assert.deepEqual(await hookedFrames(page), [false, false]);
  const frame = page.frames()[1];
  await frame.click("form button");
  assert.equal(await frame.$eval("#note", (note) => note.textContent), "Appliqué: ");

  const again = await connect(session);
  const waiting = assert.rejects(again.wait("text", "never"), { code: "browser_gone" });
  await page.close();
  await waiting;
}

test("a Playwright page is borrowed, cross-site frame and all, and given back", async (t) => {
  const context = await startPlaywright(t);
  const page = await context.newPage();
  await borrow(page, await context.newCDPSession(page));
});

test("so is a Puppeteer page", async (t) => {
  const owner = await puppeteer.connect({ browserWSEndpoint: await startChrome(t) });
  const page = await owner.newPage();
  await borrow(page, await page.createCDPSession());
  await owner.disconnect();
});

for (const [program, example] of [
  ["node", "examples/playwright/borrow.mjs"],
  [PYTHON, "examples/playwright/borrow.py"],
]) {
  test(`${example} runs`, async () => {
    const { stdout } = await run(program, [example], {
      env: { ...process.env, TABHAND_CHROME: CHROME },
    });
    assert.match(stdout, /^[+~] .*Hello, Ada.*\nPlaywright reads: Hello, Ada\n$/ms);
  });
}

test("the example extension drives the tab in front", async (t) => {
  const folder = scratch();
  cpSync(join(ROOT, "examples/extension"), folder, { recursive: true });
  for (const name of ["wasm-manual.mjs", "tabhand.wasm"]) {
    cpSync(join(ROOT, "bindings-node/lib", name), join(folder, "tabhand", name));
  }
  const context = await startPlaywright(t, [`--load-extension=${folder}`]);
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
  const popup = await context.newPage();
  await popup.goto(new URL("popup.html", worker.url()).href);
  const press = async (name) => {
    const status = popup.getByRole("status");
    await status.evaluate((output) => output.replaceChildren());
    await popup.getByRole("button", { name }).dispatchEvent("click");
    return status.filter({ hasText: /./ }).textContent();
  };

  const page = await context.newPage();
  await page.goto(framed);
  await page.bringToFront();
  const snapshot = await press("Read");
  const ref = (name) => snapshot.match(new RegExp(`"${name}" (@e\\d+)`))[1];
  await popup.getByLabel("Target").fill(ref("Coupon"));
  await popup.getByLabel("Text").fill("春");
  await press("Fill");
  await popup.getByLabel("Target").fill(ref("Apply"));
  assert.match(await press("Click"), /Appliqué: 春/);
  await page.evaluate(ADD_SLOW_BUTTON);
  await popup.getByLabel("Target").fill("text=Later");
  assert.match(await press("Click"), /Timer ran/);
  assert.equal(await press("Release"), "The tab is yours again.");
  assert.deepEqual(await hookedFrames(page), [false, false]);
  assert.equal(await page.frames()[1].textContent("#note"), "Appliqué: 春");

  await page.goto("chrome://version");
  assert.match(await press("Read"), /can't attach to the tab/);
});
