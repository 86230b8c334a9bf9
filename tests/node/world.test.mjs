// The page's world and the guards, on the addon and on wasm.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as native from "tabhand";
import * as wasm from "tabhand/wasm";
import WebSocket from "ws";
import { serve } from "../support/site.mjs";
import { scratch, startChrome, startPlaywright } from "./stage.mjs";

async function startSite(t) {
  const heard = [];
  const site = await serve((path, { method, headers }) => {
    heard.push(`${method} ${path} ${headers["x-key"]}`);
    return "<input aria-label=Word>";
  });
  t.after(site.close);
  return { url: site.url, heard };
}

for (const tabhand of [native, wasm]) {
  test(`on ${tabhand.backend}, options and commands reach the page`, async (t) => {
    const { url, heard } = await startSite(t);
    const options = { headers: [`${url}=X-Key:k1`], readOnly: true, deny: ["click"] };
    const browser = await tabhand.connect(new WebSocket(await startChrome(t)), options);
    t.after(() => browser.close());
    const value = async (script) => (await browser.eval(script)).result;
    await browser.routeAdd("/price", { body: "18" });
    await browser.emulate({ timezone: "Asia/Tokyo", time: "2030-01-31T09:00:00Z" });
    await browser.open(url);
    await browser.cookiesSet("a", "1");
    await browser.storageSet("b", "2");
    await browser.clipboardWrite("3");
    assert.equal(await value("fetch('/price').then((it) => it.text())"), "18");
    assert.equal(await value("new Date().getHours() + document.cookie + localStorage.b"), "18a=12");
    assert.equal((await browser.clipboardRead()).text, "3");
    assert.equal(await value("fetch('/', { method: 'POST' }).catch(() => 'refused')"), "refused");
    assert.equal(heard[0], "GET / k1");
    assert.ok(heard.every((it) => it.startsWith("GET")));
    await assert.rejects(browser.batch([{ command: "click", selector: "input" }]), {
      code: "blocked",
    });
  });
}

test("the addon reads secrets and writes files, and wasm says that it can't", async (t) => {
  const [{ url }, folder] = [await startSite(t), scratch()];
  const secrets = join(folder, "secrets.json");
  writeFileSync(secrets, JSON.stringify({ WORD: { value: "hunter22", hosts: ["127.0.0.1"] } }));
  const browser = await native.launch({ secrets });
  t.after(() => browser.close());
  await browser.open(url);
  assert.equal((await browser.fill("input", "{{WORD}}")).value, "{{WORD}}");
  const { saved } = await browser.networkHar({ path: join(folder, "a.har") });
  assert.match(readFileSync(saved, "utf8"), /aria-label=Word/);

  const address = await startChrome(t);
  const unsupported = { code: "unsupported" };
  for (const options of [{ secrets }, { replayHar: saved }, { initScripts: [secrets] }]) {
    const socket = new WebSocket(address);
    await assert.rejects(wasm.connect(socket, options), unsupported);
    socket.on("error", () => {}).terminate();
  }
  const other = await wasm.connect(new WebSocket(address));
  t.after(() => other.close());
  await assert.rejects(other.pdf("a.pdf"), unsupported);
  await assert.rejects(other.networkHar({ path: "a.har" }), unsupported);
});

test("a borrowed page can be emulated, but has no routes or guards on its requests", async (t) => {
  const context = await startPlaywright(t);
  const borrow = async (options) =>
    native.connect(await context.newCDPSession(context.pages()[0]), options);
  await assert.rejects(borrow({ readOnly: true }), { code: "unsupported" });
  const browser = await borrow();
  t.after(() => browser.close());
  await assert.rejects(browser.routeAdd("*", { abort: true }), { code: "unsupported" });
  await browser.emulate({ locale: "de-DE" });
  assert.equal((await browser.eval("(1.5).toLocaleString()")).result, "1,5");
});
