// Each language as a function that plays one vector on the browser at an address.

import { spawn } from "node:child_process";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import * as tabhand from "tabhand";
import { play } from "./play-vector.mjs";
import { PYTHON, ROOT, startPlaywright } from "./stage.mjs";

const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR || "target");

function lineByLine(t, program, args) {
  const child = spawn(program, args, { cwd: ROOT, stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (vector) => {
    child.stdin.write(`${JSON.stringify(vector)}\n`);
    return JSON.parse((await lines.next()).value);
  };
}

const python = (flavour) => (t, address) =>
  lineByLine(t, PYTHON, ["tests/python/play_vectors.py", flavour, address]);

export const PLAYERS = {
  Rust: (t, address) => lineByLine(t, join(TARGET, "debug/play-vectors"), [address]),

  async Node(t, address) {
    const browser = await tabhand.connect(address);
    t.after(() => browser.close());
    return (vector) => play(tabhand, browser, vector);
  },

  Python: python("blocking"),

  "Python with asyncio": python("aio"),

  async "wasm in a web page"(t, address, site) {
    const page = await (await startPlaywright(t)).newPage();
    await page.goto(`${site}/tests/vectors/shop.html`);
    await page.evaluate(async (address) => {
      const library = await import("/bindings-node/lib/wasm.mjs");
      const { play } = await import("/tests/node/play-vector.mjs");
      const browser = await library.connect(address);
      window.play = async (line) => JSON.stringify(await play(library, browser, JSON.parse(line)));
    }, address);
    return async (vector) =>
      JSON.parse(await page.evaluate((line) => window.play(line), JSON.stringify(vector)));
  },
};
