// Where the programs and pages are.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const TABHAND = join(ROOT, "bindings-node/lib/bin/tabhand");

export function peer(path: string): string {
  return join(ROOT, "tests/bench/node_modules", path);
}

export function rustDocs(): string {
  const sysroot = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
  return join(sysroot, "share/doc/rust/html");
}
