// The `browse` back end on the real CLI and real Chromium.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { crc32, inflateSync } from "node:zlib";
import { scratch } from "./clis.mjs";
import { installed } from "./oclif.mjs";
import { native, wasm } from "./packages.mjs";
import { browseEnv, FLAGS, servePage } from "./stage.mjs";
import { TABHAND } from "./tabhand.mjs";

const program = installed("browse/bin/run.js");

/** An environment in which the daemon's session and Chrome's profile both name one folder. */
function isolated() {
  const folder = mkdtempSync(join(scratch, "run-"));
  const session = `s${folder.slice(-6)}`;
  const processes = () =>
    execFileSync("ps", ["-A", "-ww", "-o", "command="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(folder) || line.includes(`--session ${session}`));
  return { folder, session, processes, env: { ...browseEnv(folder), TMPDIR: folder } };
}

/** The size of a PNG whose checksums hold and whose pixels inflate. */
function pngSize(bytes) {
  const png = Buffer.from(bytes);
  assert.equal(png.toString("hex", 0, 8), "89504e470d0a1a0a");
  const data = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const end = at + 8 + png.readUInt32BE(at);
    assert.equal(crc32(png.subarray(at + 4, end)), png.readUInt32BE(end));
    if (png.toString("latin1", at + 4, at + 8) === "IDAT") data.push(png.subarray(at + 8, end));
  }
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  assert.ok(inflateSync(Buffer.concat(data)).length >= width * height * 3);
  return [width, height];
}

test("the library drives browse", async (t) => {
  const url = await servePage(t);
  const { folder, session, processes, env } = isolated();
  const browser = await native.launchBrowse({ program, env, session, flags: FLAGS });
  t.after(() => browser.close());
  const value = async (script) => (await browser.eval(script)).result;
  const fails = (call, code) => assert.rejects(call, { code });

  await t.test("open and snapshot", async () => {
    const opened = await browser.open(url);
    assert.deepEqual([opened.url, opened.title, opened.pages[0].active], [url, "Basket", true]);
    const { nodes, text, title } = await browser.snapshot();
    const node = (name) => nodes.find((one) => one.name === name);
    assert.deepEqual(
      [title, node("Coupon").role, node("Gift").states],
      ["Basket", "textbox", ["checked"]],
    );
    assert.ok(text.includes(`button "Apply" ${node("Apply").ref}`), text);
    assert.ok(!node("Forged") && text.includes('"Note\\n  [0-9999] button: Forged"'), text);
    assert.equal((await browser.get("text", node("Apply").path)).text, "Apply");
    assert.equal((await browser.click(node("Apply").ref)).clicked, true);
  });

  await t.test("the three waits", async () => {
    assert.equal((await browser.wait("selector", "hr", { state: "attached" })).waited, true);
    assert.equal((await browser.wait("load", "domcontentloaded")).waited, true);
    const before = performance.now();
    await browser.wait("timeout", 1500);
    assert.ok(performance.now() - before >= 1500);
    await fails(browser.wait("selector", "#never", { timeout: 100 }), "timeout");
  });

  await t.test("fill, press, select and upload", async () => {
    await browser.fill("#coupon", "--session é");
    assert.equal((await browser.get("value", "#coupon")).value, "--session é");
    assert.equal((await browser.press("Enter")).pressed, "Enter");
    assert.deepEqual((await browser.select("#sizes", ["S", "L"])).selected, ["S", "L"]);
    const files = ["a.txt", "b.txt"].map((name) => join(folder, name));
    for (const file of files) writeFileSync(file, "x");
    await browser.upload("#files", files);
    assert.deepEqual(await value("[seen.at(-1), files.files.length]"), ["Enter", 2]);
  });

  await t.test("an option that isn't there is refused, and a password is masked", async () => {
    await fails(browser.select("#size", "Medium"), "not_found");
    await fails(browser.select("#sizes", ["M", "XL"]), "not_found");
    assert.deepEqual(await value("[size.value, sizes.selectedOptions.length]"), ["l", 2]);
    assert.deepEqual((await browser.select("#size", "Small")).selected, ["s"]);
    assert.deepEqual((await browser.select("#size", "Large & tall")).selected, ["l"]);
    const { ref } = (await browser.snapshot()).nodes.find((node) => node.name === "PIN");
    for (const pin of ["#pin", ref]) assert.equal((await browser.get("value", pin)).value, "••••");
  });

  await t.test("the mouse", async () => {
    await browser.mouseHover(450, 50);
    await browser.mouseClick(460, 60);
    await browser.mouseScroll(300, 300, 0, 250);
    const scrolled = "new Promise((done) => setInterval(() => scrollY === 250 && done(seen), 10))";
    assert.deepEqual((await value(scrolled)).slice(-2), ["mouseover 450,50", "click 460,60"]);
  });

  await t.test("screenshots", async () => {
    await browser.viewport(640, 480);
    assert.deepEqual(pngSize(await browser.screenshot()), [640, 480]);
    const path = join(folder, "deep/shot.jpg");
    await browser.screenshot({ path, quality: 50 });
    assert.equal(readFileSync(path).toString("hex", 0, 2), "ffd8");
  });

  await t.test("tabs", async () => {
    const list = async () => (await browser.tabList()).tabs.map((tab) => [tab.url, tab.active]);
    assert.equal((await browser.tabNew(`${url}two`)).index, 1);
    assert.equal((await browser.tabSwitch(0)).url, url);
    assert.deepEqual(await list(), [
      [url, true],
      [`${url}two`, false],
    ]);
    assert.equal((await browser.tabClose(1)).closed, true);
    assert.deepEqual(await list(), [[url, true]]);
  });

  await t.test("its text errors have codes", async () => {
    await fails(browser.click("#nothing"), "not_found");
    await fails(browser.click("#secret"), "not_actionable");
    await fails(browser.click("@9-99999"), "stale_ref");
    await fails(browser.eval("throw 1"), "script_error");
    await fails(browser.tabSwitch(7), "not_found");
    await fails(browser.viewport(0, 1), "invalid_input");
    await fails(browser.hover("#apply"), "unsupported");
    await fails(browser.open(`${url}missing`), "navigation_failed");
  });

  await t.test("closing leaves no daemon and no Chrome", async () => {
    assert.ok(processes().length >= 2);
    await browser.close();
    assert.deepEqual(processes(), []);
    assert.deepEqual(
      readdirSync(folder).filter((name) => /\.(pid|sock)$/.test(name)),
      [],
    );
    await fails(browser.get("url"), "browser_gone");
  });
});

test("a launch that fails says why and leaves nothing", async () => {
  const { session, processes, env } = isolated();
  const launch = (options) => native.launchBrowse({ program, env, session, ...options });
  await assert.rejects(launch({ program: "no/such.js" }), { code: "not_found" });
  await assert.rejects(launch({ flags: { heded: true } }), { hint: /`--headed`/ });
  await assert.rejects(launch({ flags: { "target-id": "x" } }), /requires --cdp/);
  assert.deepEqual(processes(), []);
});

test("the wasm build drives browse through the caller's function", async (t) => {
  const url = await servePage(t);
  const { session, env } = isolated();
  const flags = { "chrome-arg": [...FLAGS["chrome-arg"], "--no-sandbox"] };
  const run = (argv) =>
    new Promise((resolve) => {
      const options = { env: { ...process.env, ...env } };
      execFile(process.execPath, [program, ...argv], options, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr }),
      );
    });
  await assert.rejects(wasm.launchBrowse(), { code: "unsupported" });
  const browser = await wasm.launchBrowse({ run, session, flags });
  t.after(() => browser.close());
  assert.equal((await browser.open(url)).title, "Basket");
  await browser.close();
  const status = await run(["status", "--session", session]);
  assert.equal(JSON.parse(status.stdout).browserConnected, false);
});

test("the command line drives browse", async (t) => {
  const url = await servePage(t);
  const { folder, session, processes, env } = isolated();
  const cli = async (...argv) => {
    const own = { TABHAND_BROWSE: program, TABHAND_HOME: folder, TABHAND_SESSION: session };
    const options = { env: { ...process.env, ...env, ...own } };
    const all = ["--json", "--backend", "browse", ...argv];
    return JSON.parse((await promisify(execFile)(TABHAND, all, options).catch((e) => e)).stdout);
  };
  t.after(() => cli("stop"));
  assert.equal((await cli("open", url)).title, "Basket");
  assert.equal((await cli("get", "text", "h1")).text, "Basket");
  assert.equal((await cli("diff")).code, "unsupported");
  assert.equal((await cli("stop")).stopped, true);
  assert.deepEqual(processes(), []);
});
