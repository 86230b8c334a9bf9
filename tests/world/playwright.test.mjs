// A job on Django's admin, recorded and replayed by tabhand and by Playwright, with the server
// stopped. Also each one's saved login in the other.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { startDjango } from "../apps/servers/python.mjs";
import { CHROME, PYTHON } from "../node/stage.mjs";
import { serve } from "../support/site.mjs";
import { commandLine } from "./command.mjs";

const ADDED = /The group “.*Clerks.*” was added successfully/s;

async function launch(t) {
  const browser = await chromium.launch({
    executablePath: CHROME,
    args: ["--disable-background-networking"],
  });
  t.after(() => browser.close());
  return browser;
}

async function byTabhand(tabhand, url, ...flags) {
  const told = [await tabhand("open", `${url}/admin/auth/group/`, ...flags)];
  told.push(await tabhand("fill", "#id_username", "clerk"));
  told.push(await tabhand("fill", "#id_password", "open-sesame", "--press-enter"));
  told.push(await tabhand("click", ".object-tools a"));
  told.push(await tabhand("fill", "#id_name", "Clerks", "--press-enter"));
  assert.doesNotMatch(told.join("\n"), /^(error|refused)/m);
  assert.match(told[2], /0 groups/);
  assert.match(told[4], ADDED);
}

async function byPlaywright(context, url) {
  const page = await context.newPage();
  await page.goto(`${url}/admin/auth/group/`);
  await page.fill("#id_username", "clerk");
  await page.fill("#id_password", "open-sesame");
  await page.click("[type=submit]");
  await page.click(".object-tools a");
  await page.fill("#id_name", "Clerks");
  await page.click("[name=_save]");
  await page.waitForURL(/group\/$/);
  return page;
}

test("tabhand's recording is replayed by tabhand and by Playwright", async (t) => {
  const { tabhand, cwd, env } = commandLine(t);
  const django = await startDjango({ cwd, env }, PYTHON);
  t.after(django.close);
  await byTabhand(tabhand, django.url);
  assert.match(
    await tabhand("network", "har", "--path", "job.har"),
    /^saved \d+ requests to \S+\n$/,
  );
  await tabhand("stop");
  await django.close();

  await byTabhand(tabhand, django.url, "--replay-har", "job.har");
  const context = await (await launch(t)).newContext();
  await context.routeFromHAR(join(cwd, "job.har"));
  const page = await byPlaywright(context, django.url);
  assert.match(await page.locator("body").innerText(), ADDED);
});

for (const content of ["embed", "attach"]) {
  test(`Playwright's recording with content: ${content} is replayed by tabhand`, async (t) => {
    const { tabhand, cwd, env } = commandLine(t);
    const django = await startDjango({ cwd, env }, PYTHON);
    t.after(django.close);
    const recordHar = { path: join(cwd, "har/job.har"), content };
    const context = await (await launch(t)).newContext({ recordHar });
    await (await byPlaywright(context, django.url)).waitForLoadState("networkidle");
    await context.close();
    await django.close();
    await byTabhand(tabhand, django.url, "--replay-har", "har/job.har");
  });
}

test("a saved login with IndexedDB goes from Playwright to tabhand and back", async (t) => {
  const { tabhand, cwd } = commandLine(t);
  const site = await serve(() => "<p>App");
  t.after(site.close);
  const using = (mode, request) => `new Promise((done) => {
    const opening = indexedDB.open("auth");
    opening.onupgradeneeded = () => opening.result.createObjectStore("users", { keyPath: "id" });
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("users", "${mode}");
      const asked = transaction.objectStore("users").${request};
      transaction.oncomplete = () => done(JSON.stringify(asked.result));
    };
  })`;
  const browser = await launch(t);
  const first = await browser.newPage();
  await first.goto(site.url);
  await first.evaluate(
    using("readwrite", "put({ id: 1, at: new Date(0), key: Uint8Array.of(9) })"),
  );
  await first.evaluate(using("readwrite", "put({ id: 2, plain: [null] })"));
  const expected = await first.evaluate(using("readonly", "getAll()"));
  await first.context().storageState({ path: join(cwd, "theirs.json"), indexedDB: true });

  await tabhand("state", "load", "theirs.json");
  await tabhand("open", site.url);
  assert.equal((await tabhand("eval", using("readonly", "getAll()"))).trim(), expected);
  await tabhand("state", "save", "ours.json");
  const second = await browser.newPage({ storageState: join(cwd, "ours.json") });
  await second.goto(site.url);
  assert.equal(await second.evaluate(using("readonly", "getAll()")), expected);

  const older = JSON.parse(readFileSync(join(cwd, "theirs.json"), "utf8"));
  const list = { a: [{ v: "null" }], id: 2 };
  const o = Object.entries({ id: 3, list, again: { ref: 2 } }).map(([k, v]) => ({ k, v }));
  older.origins[0].indexedDB[0].stores[0].records = [{ valueEncoded: { o, id: 1 } }];
  writeFileSync(join(cwd, "older.json"), JSON.stringify(older));
  await tabhand("state", "load", "older.json");
  const loaded = await tabhand("eval", using("readonly", "get(3)"));
  assert.deepEqual(JSON.parse(loaded), { id: 3, list: [null], again: [null] });
});
