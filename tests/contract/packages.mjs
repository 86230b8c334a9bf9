// The built package, on the addon and on wasm.

export * as native from "../../bindings-node/lib/index.mjs";
export * as wasm from "../../bindings-node/lib/wasm.mjs";
