// The vendor's own SDK takes the stand-in for Browserbase, and sends what tabhand sends.

import assert from "node:assert/strict";
import { test } from "node:test";
import Browserbase from "@browserbasehq/sdk";
import { CONTEXT, KEY } from "./stand-in.mjs";
import { eventually, setUp } from "./user.mjs";

const client = (service, apiKey = KEY) => new Browserbase({ apiKey, baseURL: service.url });

test("the SDK creates, finds, connects to and releases a session", async (t) => {
  const { service, tabhand } = await setUp(t);
  const { sessions } = client(service);
  const created = await sessions.create({ keepAlive: true, userMetadata: { run: "one" } });
  const other = await sessions.create();
  assert.deepEqual([created.status, other.keepAlive], ["RUNNING", false]);
  const found = await sessions.list({ status: "RUNNING", q: "user_metadata['run']:'one'" });
  assert.deepEqual([found.length, found[0].id], [1, created.id]);

  for (const { connectUrl } of [await sessions.retrieve(created.id), other]) {
    assert.equal((await tabhand("--cdp", connectUrl, "eval", "6 * 7")).result, 42);
    await tabhand("stop");
  }
  // Without keep-alive, disconnecting ends a session.
  await eventually(() => service.statuses().join() === "RUNNING,COMPLETED");
  await sessions.update(created.id, { status: "REQUEST_RELEASE" });
  await eventually(async () => (await sessions.retrieve(created.id)).status === "COMPLETED");
});

test("the SDK reads the stand-in's faults as the service's", async (t) => {
  const { service } = await setUp(t);
  const { sessions } = client(service);
  await assert.rejects(client(service, "wrong").sessions.list(), Browserbase.AuthenticationError);
  await assert.rejects(sessions.retrieve("none"), Browserbase.NotFoundError);
  await assert.rejects(sessions.create({ api_timeout: 5 }), Browserbase.BadRequestError);
  service.fail("create", { status: 429, headers: { "retry-after-ms": "1" } }, 3);
  await assert.rejects(sessions.create(), Browserbase.RateLimitError);

  // The SDK repeats a create whose reply was lost, and so leaks the first session.
  service.fail("create", "lose");
  await sessions.create();
  assert.deepEqual(service.statuses(), ["RUNNING", "RUNNING"]);
});

test("tabhand's requests are the SDK's", async (t) => {
  const { service, tabhand } = await setUp(t);
  const sent = () => {
    const spell = ({ method, step, id, body }) => ({ method, step, id: Boolean(id), body });
    return service.requests.splice(0).slice(0, 3).map(spell);
  };
  const flags = ["--proxies", "--verified", "--region", "eu-central-1", "--remote-timeout", "900"];
  const context = ["--remote-context", CONTEXT, "--persist-context"];
  const more = ["--browserbase", '{"browserSettings": {"blockAds": true}}'];
  await tabhand("--remote", ...flags, ...context, ...more, "get", "url");
  await tabhand("stop");
  const ours = sent();

  const { sessions } = client(service);
  const { id } = await sessions.create({
    keepAlive: true,
    proxies: true,
    region: "eu-central-1",
    api_timeout: 900,
    browserSettings: { verified: true, blockAds: true, context: { id: CONTEXT, persist: true } },
    userMetadata: { tabhand: ours[0].body.userMetadata.tabhand },
  });
  await sessions.update(id, { status: "REQUEST_RELEASE" });
  await sessions.retrieve(id);
  assert.deepEqual(ours, sent());
});
