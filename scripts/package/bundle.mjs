// Turns the TypeScript layer into the package's entry points and types, in bindings-node/lib.

import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync, transformSync } from "esbuild";
import { LIB, ROOT, run } from "./native.mjs";

const WASM = join(ROOT, "target", "wasm", "pkg");

export const SHIM = '#!/usr/bin/env node\nrequire("../command.cjs").forward();\n';

/**
 * @param {string} source
 * @param {string} name
 */
function bundleOne(source, name) {
  const isWeb = name.endsWith(".mjs");
  buildSync({
    absWorkingDir: ROOT,
    entryPoints: [source],
    outfile: join(LIB, name),
    bundle: true,
    format: isWeb ? "esm" : "cjs",
    // For the web, importing a Node built-in is a build error.
    platform: isWeb ? "browser" : "node",
    target: "es2022",
    alias: { "tabhand-wasm-glue": join(WASM, "tabhand.js") },
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  writeFileSync(join(LIB, name), text, { mode: text === SHIM ? 0o755 : 0o644 });
}

export function bundle() {
  for (const folder of ["bin", "types"]) {
    rmSync(join(LIB, folder), { recursive: true, force: true });
    mkdirSync(join(LIB, folder), { recursive: true });
  }
  write("package.json", '{ "type": "commonjs" }\n');
  write("bin/tabhand", SHIM);
  bundleOne("bindings-node/js/command.ts", "command.cjs");
  bundleOne("bindings-node/js/index.ts", "index.cjs");
  // One copy serves both module systems, so that `instanceof` holds across them.
  write("index.mjs", 'export * from "./index.cjs";\n');
  write("index.d.mts", 'export * from "./types/bindings-node/js/index.js";\n');

  // It is not bundled, so that it shares the package's one core.
  const adapter = readFileSync(join(ROOT, "bindings-node/js/ai.ts"), "utf8");
  const { code } = transformSync(adapter, { loader: "ts", target: "es2022" });
  write("ai.mjs", code.replace('"./index.js"', '"./index.mjs"'));
  write("ai.d.mts", 'export * from "./types/bindings-node/js/ai.js";\n');

  if (existsSync(join(WASM, "tabhand.wasm"))) {
    copyFileSync(join(WASM, "tabhand.wasm"), join(LIB, "tabhand.wasm"));
    bundleOne("bindings-wasm/js/backend.ts", "wasm-backend.cjs");
    bundleOne("bindings-wasm/js/required.ts", "wasm.cjs");
    bundleOne("bindings-wasm/js/index.ts", "wasm.mjs");
    bundleOne("bindings-wasm/js/manual.ts", "wasm-manual.mjs");
    write("wasm.d.mts", 'export * from "./types/bindings-wasm/js/manual.js";\n');
  }

  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  run(process.execPath, [tsc, "-p", "bindings-node/js", ...emit, "--outDir", join(LIB, "types")]);
}
