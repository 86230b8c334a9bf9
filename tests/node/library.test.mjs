// How the Node package behaves, on the addon and on wasm.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, test } from "node:test";
import * as native from "tabhand";
import * as wasm from "tabhand/wasm";
import WebSocket from "ws";
import { ROOT, run, scratch, startChrome } from "./stage.mjs";

const require = createRequire(import.meta.url);
const script = (code, ...args) => run("node", ["--input-type=module", "-e", code, ...args]);

for (const tabhand of [native, wasm]) {
  describe(`on ${tabhand.backend}`, () => {
    test("a connected browser", async (t) => {
      const address = await startChrome(t);
      const browser = await tabhand.connect(new WebSocket(address));

      await t.test("takes wrong arguments as usage errors", async () => {
        const loop = {};
        loop.self = loop;
        for (const call of [
          () => browser.click(),
          () => browser.click(5),
          () => browser.click("a", "b"),
          () => browser.click("a", { buton: "left" }),
          () => browser.click("a", { timeout: Number.NaN }),
          () => browser.click("a", { signal: "stop" }),
          () => browser.eval(() => 1),
          () => browser.fill("a", 1n),
          () => browser.batch([loop]),
          () => browser.run(5),
          () => browser.run("diff", []),
          () => tabhand.connect(null),
          () => tabhand.connect({ send() {} }, { timout: 1 }),
        ]) {
          await assert.rejects(call, { name: "TabhandError", code: "usage", hint: /./ }, `${call}`);
        }
      });

      await t.test("runs calls in the order in which they were made", async () => {
        const numbers = [...Array(30).keys()];
        await Promise.all(numbers.map((n) => browser.eval(`(self.seen ??= []).push(${n})`)));
        assert.deepEqual(await browser.eval("seen"), { result: numbers });
      });

      await t.test("stops a call at its signal, and goes on", async () => {
        const signal = AbortSignal.timeout(100);
        const endless = browser.wait("text", "never", { signal, timeout: 3_600_000 });
        await assert.rejects(endless, { name: "TimeoutError" });
        await assert.rejects(browser.diff({ signal }), { name: "TimeoutError" });
        assert.deepEqual(await browser.eval("1 + 1"), { result: 2 });
      });

      await t.test("gives a screenshot as bytes", async () => {
        const bytes = await browser.screenshot();
        assert.deepEqual(bytes.subarray(0, 4), new Uint8Array([0x89, 0x50, 0x4e, 0x47]));
      });

      await t.test("fails waiting and later calls once closed", async () => {
        const waiting = assert.rejects(browser.wait("text", "never"), { code: "browser_gone" });
        await browser[Symbol.asyncDispose]();
        await waiting;
        await assert.rejects(browser.snapshot(), { code: "browser_gone" });
        await browser.close();
      });
    });

    test("a transport that fails is an ordinary error, and is closed", async () => {
      const fail = () => {
        throw new Error("unplugged");
      };
      for (const [send, message] of [
        [fail, /unplugged/],
        [async () => fail(), /unplugged/],
        [(own) => own.onclose("hung up"), /hung up/],
        [(own) => own.onmessage("<html>"), /unreadable/],
        [(own) => own.onmessage({ id: 1 }), /neither text nor bytes/],
      ]) {
        const transport = { send: () => send(transport) };
        const closed = new Promise((resolve) => {
          transport.close = () => fail(resolve());
        });
        await assert.rejects(tabhand.connect(transport), { code: "browser_gone", message });
        await closed;
      }
    });

    test("a transport that never answers times out", async () => {
      await assert.rejects(tabhand.connect({ send() {} }, { timeout: 50 }), { code: "timeout" });
    });
  });
}

test("wasm can't launch", () => assert.rejects(wasm.launch(), { code: "unsupported" }));

test("import and require give the same things", () => {
  assert.equal(require("tabhand").TabhandError, native.TabhandError);
  assert.deepEqual(Object.keys(require("tabhand")).sort(), Object.keys(native));
  assert.deepEqual(Object.keys(require("tabhand/wasm")).sort(), Object.keys(native));
  assert.equal(native.version(), require("tabhand/package.json").version);
});

test("a screenshot goes to a file in the working directory, and comes back too", async (t) => {
  const browser = await native.launch();
  t.after(() => browser.close());
  process.chdir(scratch());
  const bytes = await browser.screenshot({ path: "é.png" });
  assert.deepEqual(new Uint8Array(readFileSync("é.png")), bytes);
});

test("a script ends by itself and leaves no profile, closed or not", async () => {
  for (const ending of ["await browser.close()", ""]) {
    const home = scratch();
    const start = "const browser = await launch({ home: process.argv[1] })";
    await script(
      `import { launch } from "tabhand"; ${start}; await browser.diff(); ${ending}`,
      home,
    );
    assert.deepEqual(readdirSync(join(home, "tmp")), []);
  }
});

test("without its addon the package runs on wasm, says so, and ends by itself", async (t) => {
  const lib = scratch();
  const filter = (path) => !/[/\\](native|bin)$/.test(path);
  cpSync(join(ROOT, "bindings-node/lib"), lib, { recursive: true, filter });
  const code = `import WebSocket from "ws";
    const { backend, connect } = await import(process.argv[1]);
    const browser = await connect(new WebSocket(process.argv[2]));
    console.log(backend, (await browser.eval("6 * 7")).result);
    await browser.close();`;
  const { stdout, stderr } = await script(code, join(lib, "index.mjs"), await startChrome(t));
  assert.equal(stdout, "wasm 42\n");
  assert.match(stderr, /TABHAND_WASM_FALLBACK.*runs on wasm/);

  rmSync(join(lib, "tabhand.wasm"));
  await assert.rejects(script(code, join(lib, "index.mjs")), /nor did the wasm build/);
});
