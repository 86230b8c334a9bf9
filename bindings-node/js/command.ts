// The `tabhand` command: a shim in front of the executable, and the step that removes the shim.

import { execFileSync, spawn } from "node:child_process";
import { chmodSync, copyFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe } from "./error.js";
import { executable, IS_WINDOWS, PLATFORM } from "./platform.js";

/** Runs the executable with this process's arguments, and ends as it ends. */
export function forward(): void {
  const fail = (error: unknown) => {
    console.error(`tabhand: no executable for ${PLATFORM}: ${describe(error).split("\n")[0]}`);
    process.exitCode = 1;
  };
  try {
    const child = spawn(executable(), process.argv.slice(2), { stdio: "inherit" });
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
    for (const signal of signals) process.on(signal, () => child.kill(signal));
    child.on("error", fail).on("exit", (code, signal) => {
      process.exitCode = code ?? 1;
      if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    });
  } catch (error) {
    fail(error);
  }
}

/** Puts the executable in the shim's place, which saves starting Node for each command. */
export function replaceShim(): void {
  // npm's wrappers on Windows, and Yarn's everywhere, run the file with Node whatever it is.
  if (IS_WINDOWS || process.env.npm_config_user_agent?.startsWith("yarn/")) return;
  const shim = join(__dirname, "bin", "tabhand");
  try {
    const source = executable();
    execFileSync(source, ["--version"], { stdio: "ignore" });
    // Renamed into place, since the shim may be a hard link into a package manager's store.
    copyFileSync(source, `${shim}.new`);
    chmodSync(`${shim}.new`, 0o755);
    renameSync(`${shim}.new`, shim);
  } catch {
    // The shim stays, and explains when it is run.
  }
}
