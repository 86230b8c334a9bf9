// What `rerun` skips, waits for, asks for and refuses.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { after, test } from "node:test";
import { ROOT } from "../node/stage.mjs";
import { serve } from "../support/site.mjs";
import { recordJob, startShop } from "./shop.mjs";
import { startStage } from "./stage.mjs";

const stage = startStage();
const { tabhand, attempt, rerun } = stage;
const site = { html: "", posts: [] };
const server = await serve(async (_, request) => {
  if (request.method === "POST") site.posts.push(await readAll(request));
  return `<!doctype html>${site.html}`;
});
after(() => Promise.all([stage.close(), server.close()]));

let runs = 0;
/** Records `commands` on a page, and gives the run's folder. */
async function record(html, commands, ...flags) {
  const run = `run${++runs}`;
  site.html = html;
  await tabhand("record", "start", run, ...flags);
  for (const words of [["open", server.url], ...commands]) await attempt(...words);
  await tabhand("record", "stop");
  site.posts = [];
  return run;
}

function rerunOn(html, run, ...flags) {
  site.html = html;
  return rerun(run, "--patience=700", ...flags);
}

const says = (words) =>
  `onclick="out.textContent = '${words}'; fetch('/', { method: 'POST', body: '${words}' })"`;

test("reads and steps with no input are skipped, and a wait belongs to the action before it", async () => {
  const late = (words) => `<input type=checkbox checked><p id=out></p>
    <button onclick="setTimeout(() => out.textContent = '${words}', 1300)">Go</button>`;
  const run = await record(late("Ready"), [
    ["check", "input"],
    ["click", "#nothing", "--timeout=200"],
    ["click", "text=Go"],
    ["eval", "document.title"],
    ["wait", "text", "Ready"],
  ]);
  const passed = await rerunOn(late("Ready"), run);
  assert.deepEqual([passed.steps.map((it) => it.step), passed.skipped], [[1, 4], 4], passed.text);
  const { failure, code } = await rerunOn(late("Broken"), run);
  assert.deepEqual([code, failure.step, failure.acted], [1, 4, true]);
  assert.match(failure.expected, /Ready/);
  assert.match(failure.actual, /Broken/);
  assert.match(await tabhand("click", failure.page.match(/"Go" (@e\d+)/)[1]), /no change/);
});

test("it picks no one of two candidates, and says when it needed a fallback", async () => {
  const button = (more, name = "Pay") => `<button ${more} ${says("Paid")}>${name}</button>`;
  const page = (...buttons) => `<p id=out></p>${buttons.join("")}<button>Cancel</button>`;
  const run = await record(page(button("id=pay data-testid=pay")), [["click", "#pay"]]);
  const twins = await rerunOn(page(button("id=pay"), button("")), run);
  assert.match(twins.failure.differences[0], /^ambiguous: 2 elements.*@e\d+.*@e\d+/s);
  const moved = await rerunOn(`<p id=out></p>${button("id=pay data-testid=pay", "Cancel")}`, run);
  assert.match(moved.failure.differences[0], /^not found/);
  assert.deepEqual(site.posts, []);

  const fallback = async (html) => (await rerunOn(html, run)).steps[1].fallback;
  assert.equal(await fallback(page(button("data-testid=pay"), button(""))), undefined);
  assert.match(await fallback(page(button(""))), /only by button "Pay"/);
  assert.match(await fallback(page(button("id=pay", "Pay now"))), /the id "pay".*"Pay now"/);
});

test("a selector or a counted test id is not followed to an element of another name", async () => {
  const page = (name) =>
    `<p id=out></p><div class=bar><button data-testid=item-0 ${says("Done")}>${name}`;
  const run = await record(page("Save"), [["click", ".bar button"]]);
  assert.equal((await rerunOn(page("Delete account"), run)).failure.acted, false);
});

test("the only button of its name is not the same in another row", async () => {
  const row = (name) =>
    `<p id=out></p><ul><li>${name} <button ${says("Gone")}>Delete</button></ul>`;
  const run = await record(row("Milk"), [["click", "button"]]);
  assert.equal((await rerunOn(row("Milk shake"), run)).failure.acted, false);
});

test("a dead button fails though the page already has its words, and what ticks is no difference", async () => {
  const page = (handler, words) =>
    `<p id=out>${words}</p><button ${handler}>Go</button><p id=clock></p>`;
  const run = await record(page(says("Done"), ""), [["click", "button"]]);
  assert.match((await rerunOn(page("", "Done"), run)).failure.differences[0], /nothing changed/);

  const ticking = `<p id=out></p><button onclick="out.textContent = 'Done';
    setInterval(() => price.textContent = 'Price ' + Math.random(), 300)">Go</button><p id=price>`;
  const { code, text } = await rerun(await record(ticking, [["click", "button"]]));
  assert.equal(code, 0, text);

  const tip = (words) => page(says(`Try: ${words}`), "");
  const tipped = await record(tip("rest"), [["click", "button"]]);
  assert.equal((await rerunOn(tip("walk"), tipped)).code, 1);
  assert.equal((await rerunOn(tip("walk"), tipped, "--ignore=/^Try/", "--ignore=x")).code, 0);
});

const LOGIN = `<form method=post><label>User: <input name=user></label>
  <label>Password: <input name=word type=password></label><button>Go</button></form>`;

test("a masked password is asked for before the first step, and is never shown", async () => {
  const enter = (word) => ["fill", "[name=word]", word, "--press-enter"];
  const run = await record(LOGIN, [enter("gu3ss!"), enter("hunter2!")]);
  await tabhand("open", "about:blank");
  const refused = await attempt("rerun", run);
  assert.equal(refused.code, 2);
  assert.match(refused.text, /"Password:" \(steps 2, 3\).*--set Password=VALUE/s);
  assert.equal((await tabhand("get", "url")).trim(), "about:blank");
  const misnamed = await attempt("rerun", run, "--set", "Pasword=a=b!");
  assert.match(misnamed.text, /no field named "Pasword".*"Password:"/s);

  const flags = ["--set=password=one=1!", "--set=Password:=two=2!", "--record=again"];
  const text = await tabhand("rerun", run, ...flags);
  assert.deepEqual(site.posts, ["user=&word=one%3D1%21", "user=&word=two%3D2%21"]);
  assert.doesNotMatch(text + readFileSync(join(stage.cwd, "again/run.jsonl")), /one(=|%3D)1/);

  site.posts = [];
  const secrets = { SHOP_PASSWORD: { value: "vault77", hosts: ["127.0.0.1"] } };
  writeFileSync(join(stage.cwd, "secrets.json"), JSON.stringify(secrets));
  await tabhand("stop");
  await tabhand("rerun", run, "--secrets=secrets.json", "--record=named");
  assert.deepEqual(site.posts, Array(2).fill("user=&word=vault77"));
  await tabhand("stop");
  assert.match((await attempt("rerun", "named")).text, /"SHOP_PASSWORD" \(steps/);
  await tabhand("rerun", "named", "--set=SHOP_PASSWORD=other");
  assert.equal(site.posts.at(-1), "user=&word=other");
});

test("changed inputs change what is expected, at another origin, and the task's checks are run", async (t) => {
  const [first, shop] = [await startShop("table"), await startShop("table")];
  t.after(shop.close);
  const checks = [{ request: { url: "/save", bodyContains: "Ada" } }, { script: "1 < 2" }];
  const task = { instruction: "Order for Ada", checks: [...checks, { answer: { equals: "x" } }] };
  await recordJob(stage, first, "shop", "--task", JSON.stringify(task));
  first.close();
  const wrong = await attempt("rerun", "shop", `--origin=http://127.0.0.1:1=${shop.url}`);
  assert.match(wrong.text, new RegExp(`never was at.*${first.url}`, "s"));

  const origin = `--origin=${first.url}=${shop.url}`;
  const changes = ["--set=Name=Grace Hopper", "--set=size=Huge", "--set=Amount=3"];
  const result = await rerun("shop", origin, ...changes);
  assert.deepEqual([result.code, shop.heard.at(-1)], [0, "save Grace Hopper h true"], result.text);
  assert.deepEqual(
    result.checks.map((it) => it.passed),
    [true, true],
  );

  const file = join(stage.cwd, "shop/run.jsonl");
  writeFileSync(file, readFileSync(file, "utf8").replace("1 < 2", "1 > 2"));
  await tabhand("record", "start", "taken-over");
  const failed = await attempt("rerun", "shop", origin);
  assert.equal(failed.code, 1);
  assert.match(failed.text, /^check passed: request.*^check failed: script/ms);
  assert.match(await tabhand("record", "stop"), /recorded 1\d steps/);
});

test("an id that the run made is used as it is this time", async () => {
  const page = `<p id=out></p><button onclick="code = 'K' + String(Math.random()).slice(2, 7) + 'x';
      out.textContent = 'Your code: ' + code">New</button>
    <input aria-label=Code onchange="out.textContent = value === code ? 'Right' : 'Wrong'">`;
  site.html = page;
  await tabhand("open", server.url);
  await tabhand("record", "start", "made");
  const [code] = (await tabhand("click", "button")).match(/K\d+x/);
  await tabhand("fill", "input", code, "--press-enter");
  await tabhand("record", "stop");
  const { steps, text } = await rerun("made");
  assert.deepEqual(
    steps.map((it) => it.step),
    [0, 1, 2],
    text,
  );
});

test("a click at a point follows its element", async () => {
  const page = (top) => `<p id=out style="position: absolute; left: 300px"></p>
    <div style="height: ${top}px"></div><button style="height: 40px" ${says("Hit")}>Aim</button>`;
  const run = await record(page(0), [["mouse", "click", "20", "20"]]);
  assert.equal((await rerunOn(page(200), run)).code, 0);
});

test("the first release's own run is rerun", async () => {
  const shop = `<main><h1>Basket</h1><label>Coupon <input></label><p role=status id=out>Total: $20.00</p>
    <button ${says("Coupon applied. Total: $18.00")}>Apply</button></main>`;
  const run = join(ROOT, "tests/release/v1/stored/run");
  const { code, checks, text } = await rerunOn(shop, run, `--origin=shop.test=${server.url}`);
  assert.deepEqual([code, checks.map((it) => it.passed)], [0, Array(4).fill(true)], text);
});

test("what is no run, or is refused, is said before any step", async () => {
  const run = await record("<p id=out></p>", [["eval", "out.textContent = 'Set'"]]);
  assert.equal((await rerun(run)).steps.length, 2);
  writeFileSync(join(stage.cwd, "other.jsonl"), '{"tool": "click"}');
  assert.match((await attempt("rerun", "other.jsonl")).text, /not a run that tabhand recorded/);
  assert.match((await attempt("rerun", "nowhere")).text, /not_found.*nowhere/);
  assert.match((await attempt("rerun", run, "--ignore=/(/")).text, /not a valid regex/);
  await tabhand("stop");
  assert.match((await attempt("rerun", run, "--deny=eval")).text, /step 2.*no step was run/);
});
