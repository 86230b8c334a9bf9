// `Session` in Node, on the addon and on wasm.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import * as native from "tabhand";
import * as wasm from "tabhand/wasm";
import WebSocket from "ws";
import { KEY, startStandIn } from "../browserbase/stand-in.mjs";
import { run, startChrome } from "./stage.mjs";

// The wasm build dials with the host's WebSocket, which Node 20 lacks.
globalThis.WebSocket ??= WebSocket;

const mark = async (session) =>
  (await session.eval("self.used ? 'old' : (self.used = 'new')")).result;

/** Starts a Chromium for each browser, and logs what it is asked. */
class Provider {
  log = [];
  addresses = [];
  refuses = false;

  constructor(t) {
    this.t = t;
  }

  async create() {
    this.log.push("create");
    return `b${this.addresses.push(await startChrome(this.t))}`;
  }

  // The first by its address, the others by a socket.
  connect(id) {
    const address = this.addresses[id.slice(1) - 1];
    return id === "b1" ? address : new WebSocket(address);
  }

  release(id) {
    this.log.push(`release ${id}`);
    if (this.refuses) throw new Error("not now");
    return new Map();
  }
}

for (const tabhand of [native, wasm]) {
  describe(`on ${tabhand.backend}`, () => {
    test("a provider is asked lazily, once, and again after a close", async (t) => {
      const provider = new Provider(t);
      const session = new tabhand.Session({ provider, onClose: () => provider.log.push("hook") });
      assert.equal((await session.status()).browserConnected, false);
      const marks = await Promise.all([1, 2, 3].map(() => mark(session)));
      assert.deepEqual(marks, ["new", "old", "old"]);
      await Promise.all([session.close(), session.close()]);
      assert.deepEqual(provider.log.splice(0), ["create", "release b1", "hook"]);

      assert.equal(await mark(session), "new");
      provider.refuses = true;
      await assert.rejects(session.close(), { code: "release_failed", message: /b2.*not now/ });
      assert.deepEqual((await session.status()).suspect, ["b2"]);
      provider.refuses = false;
      await session[Symbol.asyncDispose]();
      assert.deepEqual(provider.log, ["create", "release b2", "hook", "release b2"]);
    });

    test("an attached browser is only detached from, and hosts can be limited", async (t) => {
      const session = new tabhand.Session({ cdp: await startChrome(t), allowHosts: ["localhost"] });
      await assert.rejects(session.open("127.0.0.1"), { code: "blocked" });
      assert.equal(await mark(session), "new");
      assert.equal((await session.stop()).stopped, true);
      assert.equal(await mark(session), "old");
      await session.close();
    });

    test("wrong options fail the first call", async () => {
      for (const options of [{ provider: {} }, { onClose: 1 }]) {
        await assert.rejects(new tabhand.Session(options).status(), { code: "usage" });
      }
      const code = tabhand === wasm ? "unsupported" : "usage";
      await assert.rejects(new tabhand.Session({ heded: true }).status(), { code });
    });
  });
}

test("by default it launches, which wasm can't", async () => {
  await assert.rejects(new wasm.Session().status(), { code: "unsupported" });
  const session = new native.Session();
  assert.equal(await mark(session), "new");
  const { browserPid } = await session.status();
  await session.close();
  assert.throws(() => process.kill(browserPid, 0), { code: "ESRCH" });
  assert.equal(await mark(session), "new");
  await session.close();
});

test("a script that forgets its remote session still ends, and releases it", async (t) => {
  const service = await startStandIn();
  t.after(service.close);
  const env = { ...process.env, BROWSERBASE_API_KEY: KEY, BROWSERBASE_BASE_URL: service.url };
  const script = `import { Session } from "tabhand";
    await new Session({ remote: true, browserbase: { region: "eu-central-1" } }).eval("1");`;
  await run("node", ["--input-type=module", "-e", script], { env });
  assert.equal(service.requests[0].body.region, "eu-central-1");
  assert.deepEqual(service.statuses(), ["COMPLETED"]);
});
