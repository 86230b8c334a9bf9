// `require("tabhand/wasm")`.

import { install } from "../../bindings-node/js/engine.js";
import { loadSync } from "./backend.js";

export * from "../../bindings-node/js/api.js";

/** What the package runs on. */
export const backend: "native" | "wasm" = "wasm";

install(loadSync());
