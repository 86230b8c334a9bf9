// `tabhand/wasm/manual`: the wasm build, loaded when the caller says. A service worker needs this,
// because it can't wait at the top level of a module.

import instantiate, { Core } from "tabhand-wasm-glue";
import { install } from "../../bindings-node/js/engine.js";
import { describe, TabhandError } from "../../bindings-node/js/error.js";

export * from "../../bindings-node/js/api.js";

/** What the package runs on. */
export const backend: "native" | "wasm" = "wasm";

/** The wasm file: its address, a `Response`, its bytes or a compiled `WebAssembly.Module`. */
export type WasmSource = string | URL | object;

let loading: Promise<void> | undefined;

/** Loads the wasm file, by default from beside this module. Later calls wait for the first. */
export function init(source?: WasmSource): Promise<void> {
  loading ??= load(source ?? new URL("./tabhand.wasm", import.meta.url)).catch((cause: unknown) => {
    loading = undefined;
    const hint = "Serve tabhand.wasm beside the module, or give it to `init`.";
    const message = `the wasm file didn't load: ${describe(cause)}`;
    throw new TabhandError("not_found", message, hint, { cause });
  });
  return loading;
}

async function load(source: WasmSource): Promise<void> {
  // `fetch` reads no files, so a host that runs modules from disk is asked for its own way.
  const onDisk = source instanceof URL && source.protocol === "file:";
  const files = onDisk ? globalThis.process?.getBuiltinModule?.("fs") : undefined;
  await instantiate({ module_or_path: files ? files.readFileSync(source as URL) : source });
  install({ kind: "wasm", Core });
}
