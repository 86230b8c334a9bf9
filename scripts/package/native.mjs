// Builds the addon and the executable, and copies them to bindings-node/lib/native/PLATFORM.
// TABHAND_PROFILE names the cargo profile (default release).

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Where the package is put together. TABHAND_LIB moves it, to leave a built checkout alone. */
export const LIB = process.env.TABHAND_LIB || join(ROOT, "bindings-node", "lib");

const WINDOWS = process.platform === "win32";
const EXECUTABLE = WINDOWS ? "tabhand.exe" : "tabhand";
const ADDON = WINDOWS
  ? "tabhand_node.dll"
  : `libtabhand_node.${process.platform === "darwin" ? "dylib" : "so"}`;

/**
 * Runs a program in the checkout, and ends this one if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [ifMissing] What to tell the user if there is no such program.
 */
export function run(program, args, ifMissing) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2] });
  if (error) console.error(ifMissing ?? `Can't run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {boolean} compile False if the caller has already run cargo.
 * @returns {string} The executable's path.
 */
export function stageNative(compile) {
  const profile = process.env.TABHAND_PROFILE || "release";
  if (compile) {
    const packages = ["-p", "tabhand", "-p", "tabhand-node"];
    const advice = "Building tabhand from source needs Rust. Install it from https://rustup.rs.";
    run("cargo", ["build", "--locked", "--profile", profile, ...packages], advice);
  }
  const target = resolve(ROOT, process.env.CARGO_TARGET_DIR || "target");
  const built = join(target, profile === "dev" ? "debug" : profile);
  const folder = join(LIB, "native", `${process.platform}-${process.arch}`);
  // Writing over a file that a running process has mapped would crash it.
  rmSync(join(LIB, "native"), { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(built, ADDON), join(folder, "tabhand.node"));
  copyFileSync(join(built, EXECUTABLE), join(folder, EXECUTABLE));
  return join(folder, EXECUTABLE);
}
