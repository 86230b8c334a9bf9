// The command line acts on files that release 8451ad3 wrote. rust/stored.rs opens the others.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { KEY } from "../browserbase/stand-in.mjs";
import { setUp } from "../browserbase/user.mjs";
import { scratch } from "../node/stage.mjs";
import { serve } from "../support/site.mjs";
import { json } from "./shell.mjs";

const folder = scratch();
cpSync(new URL("v1/stored", import.meta.url), folder, { recursive: true });
const path = (name) => join(folder, name);
const text = (name) => readFileSync(path(name), "utf8");
const read = (name) => JSON.parse(text(name));

/** `now` without the keys that `before` lacks, since a new key breaks nobody. */
function within(before, now) {
  if (!before || !now || typeof now !== "object") return now;
  if (Array.isArray(now)) return now.map((item, index) => within(before[index], item));
  return Object.fromEntries(Object.keys(before).map((it) => [it, within(before[it], now[it])]));
}

const assertWhole = (now, before) => assert.deepEqual(within(before, now), before);

test("a frozen manifest replays to the verdict that it holds", async () => {
  const outputs = ["--summary", path("summary.json"), "--against", path("verdicts.jsonl")];
  const verdict = await json("replay", path("frozen.json"), ...outputs);
  const frozen = read("frozen.json").runs[0].verdict;
  // The other stamps show that the run, the task and the options were all read as written.
  delete frozen.stamps.build;
  // A replay spends no tokens.
  delete frozen.usage;
  // A chunk's number depends on how this build selects evidence.
  for (const citation of frozen.citations) delete citation.chunk;
  assertWhole(verdict, frozen);
  assertWhole(read("summary.json"), read("replay-summary.json"));
});

test("a file of verdicts loses nothing when another is added", async () => {
  const lines = (name) => text(name).trim().split("\n").map(JSON.parse);
  cpSync(path("verdicts.jsonl"), path("more.jsonl"));
  writeFileSync(path("other.json"), JSON.stringify({ ...read("run-as-read.json"), id: "other" }));
  const added = await json("grade", path("other.json"), "--out", path("more.jsonl"));
  assertWhole(lines("more.jsonl"), [...lines("verdicts.jsonl"), added]);
});

test("a saved login signs in, and is saved again with all that it held", async (t) => {
  const site = await serve((_, { headers }) => `<p>${headers.cookie ?? "signed out"}</p>`);
  t.after(() => json("stop").finally(site.close));
  const rule = `--chrome-arg=--host-resolver-rules=MAP shop.test ${new URL(site.url).host}`;
  assert.match((await json(rule, "open", "http://shop.test/account")).text, /signed out/);

  await json("state", "load", path("login.json"));
  assert.match((await json("reload")).text, /theme=dark; sid=s3ss10n/);
  const { result } = await json("eval", "[localStorage.name, localStorage.cart, document.cookie]");
  assert.deepEqual(result, ['Zoë "Z" 🎁', "[1,2]", "theme=dark"]);

  await json("state", "save", path("again.json"));
  const [again, login] = [read("again.json"), read("login.json")];
  for (const { cookies, origins } of [again, login]) {
    for (const list of [cookies, origins[0].localStorage]) {
      list.sort((a, b) => a.name.localeCompare(b.name));
    }
  }
  assertWhole(again, login);
});

test("an ownership record's browsers are shown, rejoined and released", async (t) => {
  const { service, tabhand, env } = await setUp(t);
  // The service chooses ids, so each stored one is replaced by that of a running browser.
  let record = text("ownership.json");
  const names = {};
  for (const { state, tag, id } of JSON.parse(record).browsers) {
    const created = await fetch(`${service.url}/v1/sessions`, {
      method: "POST",
      headers: { "x-bb-api-key": KEY, "content-type": "application/json" },
      body: JSON.stringify({ keepAlive: true, userMetadata: { tabhand: tag } }),
    });
    names[state] = id ? (await created.json()).id : tag;
    if (id) record = record.replace(id, names[state]);
  }
  mkdirSync(join(env.TABHAND_HOME, "sessions"));
  writeFileSync(join(env.TABHAND_HOME, "sessions/default.json"), record);

  const { active, suspect, unconfirmed } = names;
  const shown = { detached: [active], suspect: [suspect], unconfirmed: [unconfirmed] };
  assertWhole(await tabhand("status"), shown);
  assert.equal((await tabhand("--remote", "eval", "6 * 7")).result, 42);
  assert.equal((await tabhand("status")).browserId, active);
  assert.equal((await tabhand("stop")).stopped, true);
  assert.deepEqual(service.statuses(), ["COMPLETED", "COMPLETED", "COMPLETED"]);
});
