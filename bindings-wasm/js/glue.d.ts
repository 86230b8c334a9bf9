// wasm-bindgen's glue, which the build writes and puts in under this name.

declare module "tabhand-wasm-glue" {
  export const Core: import("../../bindings-node/js/core.js").CoreClass;
  export function initSync(options: { module: Uint8Array }): unknown;
  export default function init(options: { module_or_path: unknown }): Promise<unknown>;
}
