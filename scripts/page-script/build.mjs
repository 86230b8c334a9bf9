// Bundles the scripts that run in pages. The bundles are committed, so `cargo build` needs no Node.
// With --check it writes nothing, and fails if a bundle differs from what its source gives.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const FOLDER = fileURLToPath(new URL("../../core/driver/page-script", import.meta.url));

/** Each bundle's name ends in `bundle.js`, and its entry point exports `main`. */
const ENTRY_POINTS = {
  "bundle.js": "src/main.ts",
  "hooks.bundle.js": "src/hooks/main.ts",
  "eval-value.bundle.js": "src/eval-value.ts",
  "file-picker.bundle.js": "src/file-picker.ts",
  "sent-files.bundle.js": "src/sent-files.ts",
  "clock.bundle.js": "src/clock.ts",
  "databases.bundle.js": "src/databases/main.ts",
};

/**
 * One function expression, as `Runtime.callFunctionOn` takes it, which gives `main(this)` and
 * defines no global. It is minified, because it is sent to every document and compiled there.
 * @param {string} entryPoint
 */
function bundle(entryPoint) {
  const { outputFiles } = buildSync({
    absWorkingDir: FOLDER,
    stdin: {
      contents: `import { main } from "./${entryPoint}"; mainResult = main(mainArgument);`,
      resolveDir: FOLDER,
    },
    bundle: true,
    format: "esm",
    target: "es2023",
    minify: true,
    lineLimit: 200,
    write: false,
  });
  return `function () {
// Generated from ${entryPoint} by \`make page-script\`. Don't edit.
"use strict";
const mainArgument = this;
let mainResult;

${outputFiles[0].text}return mainResult;
}
`;
}

for (const [name, entryPoint] of Object.entries(ENTRY_POINTS)) {
  const [path, text] = [join(FOLDER, name), bundle(entryPoint)];
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale: run \`make page-script\``);
    process.exitCode = 1;
  }
}
