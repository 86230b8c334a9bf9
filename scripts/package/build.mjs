// Usage: node scripts/package/build.mjs [--compiled]
// Builds the npm package for this machine. It is npm's `prepare` step, so a git install runs it.
// With --compiled, the caller has already run cargo and wasm.sh.

import { renameSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./bundle.mjs";
import { LIB, run, stageNative } from "./native.mjs";

const compile = !process.argv.includes("--compiled");
const executable = stageNative(compile);
const posix = process.platform !== "win32";
if (compile && posix) run("bash", ["scripts/package/wasm.sh", "--if-possible"]);
bundle();
// A package for one platform needs no shim, and so no install script to replace one.
if (posix) renameSync(executable, join(LIB, "bin", "tabhand"));
