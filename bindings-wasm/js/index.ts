// `tabhand/wasm`: the wasm build, ready as soon as it is imported.

import { init } from "./manual.js";

export * from "./manual.js";

await init();
