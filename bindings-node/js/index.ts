// The `tabhand` package in Node: the addon, or the wasm build where the addon won't load.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Backend } from "./core.js";
import { install } from "./engine.js";
import { describe, TabhandError } from "./error.js";
import { closeAll } from "./generated/internal.js";
import { nativeFolder, PLATFORM } from "./platform.js";

export * from "./api.js";

function load(): Backend {
  try {
    const { Core } = require(join(nativeFolder(), "tabhand.node"));
    return { kind: "native", Core, readFile: async (path) => new Uint8Array(await readFile(path)) };
  } catch (error) {
    const cause = `the addon for ${PLATFORM} didn't load (${describe(error).split("\n")[0]})`;
    const fallback = loadWasm(cause);
    const warning = `${cause}, so tabhand runs on wasm, which can connect but not launch`;
    process.emitWarning(warning, { code: "TABHAND_WASM_FALLBACK" });
    return fallback;
  }
}

function loadWasm(cause: string): Backend {
  try {
    return require(join(__dirname, "wasm-backend.cjs")).loadSync();
  } catch (error) {
    const hint = "Install tabhand again, with its optional dependencies.";
    throw new TabhandError("unsupported", `${cause}, nor did the wasm build`, hint, {
      cause: error,
    });
  }
}

const engine = install(load());

/** What the package runs on. */
export const backend: "native" | "wasm" = engine.backend.kind;

// An idle browser doesn't keep a script alive, so one that is still open is closed at the end.
let swept = engine.number();
process.on("beforeExit", () => {
  if (engine.number() > swept + 1) {
    closeAll().catch((error: unknown) => process.emitWarning(`tabhand: ${describe(error)}`));
  }
  swept = engine.number();
});
