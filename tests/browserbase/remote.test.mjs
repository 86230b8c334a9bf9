// `--remote` on real Chromium behind the stand-in. Every command is also checked for secrets.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, setUp } from "./user.mjs";

const MARK = ["eval", "window.used ? 'old' : (window.used = 'new')"];

async function kill(tabhand, signal) {
  const { pid, browserId } = await tabhand("status");
  process.kill(pid, signal);
  // A command that the daemon had accepted as it died is a failure, with no such key.
  await eventually(async () => (await tabhand("status")).browserConnected === false);
  return browserId;
}

test("stop, TERM and the idle stop release the session, and the next is fresh", async (t) => {
  const { service, tabhand, env, stored } = await setUp(t);
  assert.equal((await tabhand("--remote", ...MARK)).result, "new");
  const { mode, browserId } = await tabhand("status");
  assert.deepEqual([mode, stored().includes(browserId)], ["remote", true]);
  assert.equal((await tabhand("stop")).stopped, true);
  assert.deepEqual([service.statuses(), stored().includes(browserId)], [["COMPLETED"], false]);

  assert.equal((await tabhand("--remote", ...MARK)).result, "new");
  await kill(tabhand, "SIGTERM");
  env.TABHAND_IDLE_TIMEOUT = "0.2";
  assert.equal((await tabhand("--remote", ...MARK)).result, "new");
  await eventually(() => service.statuses().join() === "COMPLETED,COMPLETED,COMPLETED");
});

test("a killed daemon's session is reconnected to, replaced if over, or released", async (t) => {
  const { service, tabhand } = await setUp(t);
  await tabhand("--remote", ...MARK);
  const id = await kill(tabhand, "SIGKILL");
  assert.deepEqual((await tabhand("status")).detached, [id]);
  assert.deepEqual(await tabhand(...MARK), { result: "old" });

  service.expire(await kill(tabhand, "SIGKILL"));
  const replaced = await tabhand("--remote", ...MARK);
  assert.deepEqual([replaced.result, typeof replaced.notice], ["new", "string"]);

  await kill(tabhand, "SIGKILL");
  assert.equal((await tabhand("stop")).stopped, true);
  assert.deepEqual(service.statuses(), ["TIMED_OUT", "COMPLETED"]);
});

test("a failed release is shown, never reconnected to, and retried", async (t) => {
  const { service, tabhand } = await setUp(t);
  await tabhand("--remote", ...MARK);
  const { browserId } = await tabhand("status");
  service.fail("release", { status: 500, headers: { "retry-after-ms": "1" } }, 100);
  assert.equal((await tabhand("stop")).code, "release_failed");
  assert.deepEqual((await tabhand("status")).suspect, [browserId]);
  for (const session of ["default", "another"]) {
    const { verdict, checks } = await tabhand("-s", session, "doctor");
    assert.deepEqual([verdict, JSON.stringify(checks).includes(browserId)], ["warn", true]);
  }

  assert.equal((await tabhand("--remote", ...MARK)).result, "new");
  assert.equal((await tabhand("stop")).code, "release_failed");
  await tabhand("--local", "get", "url");
  assert.equal((await tabhand("status")).suspect.length, 2);
  service.mend();
  assert.equal((await tabhand("stop")).stopped, true);
  assert.deepEqual(service.statuses(), ["COMPLETED", "COMPLETED"]);
  assert.equal((await tabhand("status")).suspect, undefined);
});

test("a release that hangs, or whose reply is lost, still ends the session", async (t) => {
  const { service, tabhand } = await setUp(t);
  await tabhand("--remote", ...MARK);
  service.fail("release", "hang");
  service.fail("release", "lose");
  assert.equal((await tabhand("stop")).stopped, true);
  assert.deepEqual(service.statuses(), ["COMPLETED"]);
});

test("a create waits as it is told to, and a lost one is found and released", async (t) => {
  const { service, tabhand } = await setUp(t);
  service.fail("create", { status: 429, headers: { "retry-after": "1" } });
  service.fail("create", "lose");
  assert.equal((await tabhand("--remote", ...MARK)).result, "new");
  assert.ok(service.requests[1].at - service.requests[0].at >= 990);
  assert.deepEqual(service.statuses(), ["COMPLETED", "RUNNING"]);
});

test("a session that can't be connected to is released, and a wrong key isn't shown", async (t) => {
  const { service, tabhand, env } = await setUp(t);
  service.fail("connect", { status: 410 });
  assert.equal((await tabhand("--remote", ...MARK)).code, "browser_gone");
  assert.deepEqual(service.statuses(), ["COMPLETED"]);
  env.BROWSERBASE_API_KEY = "wrong-SECRET";
  assert.equal((await tabhand("--remote", ...MARK)).code, "blocked");
  assert.equal((await tabhand("--remote", "doctor")).verdict, "fail");
});

test("a free account gets a browser that lasts as long as its connection", async (t) => {
  const { service, tabhand } = await setUp(t, { plan: "free" });
  assert.equal((await tabhand("--remote", ...MARK)).result, "new");
  assert.equal((await tabhand(...MARK)).result, "old");
  assert.equal((await tabhand("stop")).stopped, true);
  assert.deepEqual(service.statuses(), ["COMPLETED"]);

  const insisting = await tabhand("--remote", "--browserbase", '{"keepAlive": true}', ...MARK);
  assert.match(insisting.error, /403: Keep alive/);
  assert.match((await tabhand("--region", "us-east-1", ...MARK)).error, /^--region doesn't go/);
});
