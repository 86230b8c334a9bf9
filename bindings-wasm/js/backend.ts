// The wasm build read from disk at once, for Node: the addon's fallback, and `require`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Core, initSync } from "tabhand-wasm-glue";
import type { Backend } from "../../bindings-node/js/core.js";

export function loadSync(): Backend {
  initSync({ module: readFileSync(join(__dirname, "tabhand.wasm")) });
  return { kind: "wasm", Core };
}
